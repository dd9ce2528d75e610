import type { MessageInitShape } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import type { Dispute, Game, RemedySchema } from "../../index.js";
import { type RemedyKind, remedyNames, stillOpen } from "../audit/Disputes.js";
import { api } from "../core/api.js";
import type { Fields } from "../core/hooks.js";
import { say } from "../core/language.js";
import { seatName } from "../core/names.js";
import { route, setQuery } from "../core/route.js";
import { lookOf } from "../games/index.js";
import type { AmendmentInit } from "../games/look.js";
import { ask } from "../parts/Confirm.js";
import { Form } from "../parts/Form.js";
import { Field, Pick, Select, Switch } from "../parts/fields.js";
import type { LiveGame } from "../table/useLiveGame.js";
import { chosenResult, ResultFields } from "./ResultFields.js";
import { RewindPoint } from "./RewindPoint.js";
import { useSeenVersion } from "./useSeenVersion.js";

interface Props {
  live: LiveGame;
  token: string;
  open: Dispute[];
}

/** A blank form for each remedy. */
export function RemedyForm(props: Props) {
  const [applied, setApplied] = useState(0);
  function onApplied() {
    setQuery({ dispute: undefined });
    setApplied(applied + 1);
  }
  return <OneRemedy key={applied} {...props} onApplied={onApplied} />;
}

function OneRemedy({
  live: { game, events, catalog },
  token,
  open,
  onApplied,
}: Props & { onApplied: () => void }) {
  const [settles, setSettles] = useState(route.value.query.get("dispute") ?? "");
  const [kind, setKind] = useState<RemedyKind>("uphold");
  const [change, setChange] = useState("0");
  const seen = useSeenVersion(game, events);
  // That a ruling stands is true whatever has been played since.
  const overtaken = kind !== "uphold" && seen.notice;
  const subject = open.find(({ number }) => String(number) === settles)?.complaint?.subject;
  const disputedVersion = events.find(({ sequence }) => sequence === subject?.value)?.version;
  const amenders = lookOf(game.kind).amenders(game, catalog);
  const amender = amenders[Number(change)];
  const needless: Record<string, boolean> = {
    amend: amenders.length === 0,
    putOut: game.seats.length <= 2,
  };
  const verb = say("Apply the remedy", "救済措置を適用");

  async function send(field: Fields) {
    const [{ judge }, { gameId }] = [api(token), game];
    const remedy = {
      reason: field("reason"),
      dispute: Number(field("dispute")),
      kind: remedyOf(kind, game, field, amender?.read),
    };
    if (kind !== "uphold" && kind !== "rewind") {
      const { outcome } = await judge.checkRemedy({ gameId, remedy });
      const others = open.filter(({ number }) => number !== remedy.dispute);
      if (outcome && !(await ask(verb, endingWarning(game, outcome.text, others)))) return;
    }
    const expectedVersion = kind === "uphold" ? undefined : seen.version;
    await judge.applyRemedy({ gameId, remedy, expectedVersion });
    onApplied();
  }

  return (
    <Form button={verb} action={send} onEdit={seen.begin} objection={overtaken}>
      {(open.length > 0 || settles) && (
        <Pick
          label={say("Settles", "対象の異議")}
          name="dispute"
          options={[
            ...open.map(({ number, seat }) => {
              const filer = seatName(game.seats, seat);
              return [
                number,
                say(`Dispute ${number}, by ${filer}`, `異議${number}（${filer}）`),
              ] as const;
            }),
            [0, say("No dispute", "指定しない")],
          ]}
          initial={settles}
          onChange={setSettles}
        />
      )}
      <Switch
        label={say("Remedy", "救済措置")}
        name="kind"
        options={Object.entries(remedyNames()).filter(([name]) => !needless[name])}
        value={kind}
        onChange={(now) => setKind(now as RemedyKind)}
      />
      {kind === "rewind" && (
        <RewindPoint game={game} events={events} token={token} disputed={disputedVersion} />
      )}
      {kind === "amend" && (
        <>
          <Select
            label={say("Change", "修正の種類")}
            name="change"
            options={amenders.map(({ name }, index) => [index, name])}
            value={change}
            onChange={setChange}
          />
          <div key={change} class="stack">
            {amender?.fields}
          </div>
        </>
      )}
      {kind === "putOut" && (
        <Pick
          label={say("Player", "プレイヤー")}
          name="seat"
          options={game.seats.flatMap(({ out }, seat) =>
            out ? [] : [[seat, seatName(game.seats, seat)] as const],
          )}
        />
      )}
      {kind === "setResult" && <ResultFields seats={game.seats} />}
      <Field label={say("Reason, which everyone can read", "理由（全員に公開されます）")}>
        <textarea name="reason" rows={2} required />
      </Field>
    </Form>
  );
}

function endingWarning({ policy }: Game, outcome: string, open: Dispute[]): string {
  const ending = say(`This ends the game: ${outcome}`, `対戦は終了します。${outcome}`);
  if (policy?.holdRecord) return ending;
  return say(
    `${ending} ${stillOpen(open)}The record is released with the end, so play can never resume.`,
    `${ending}${stillOpen(open)}終了と同時に記録が公開されるため、対戦は再開できません。`,
  );
}

function remedyOf(
  kind: RemedyKind,
  game: Game,
  field: Fields,
  readChange?: (field: Fields) => AmendmentInit,
): MessageInitShape<typeof RemedySchema>["kind"] {
  switch (kind) {
    case "uphold":
      return { case: kind, value: {} };
    case "rewind":
      return { case: kind, value: { beforeVersion: Number(field("before")) } };
    case "amend":
      return { case: kind, value: { changes: readChange ? [readChange(field)] : [] } };
    case "putOut":
      return { case: kind, value: { seat: Number(field("seat")) } };
    case "setResult":
      return { case: kind, value: chosenResult(game.seats, field) };
  }
}
