import { create, equals } from "@bufbuild/protobuf";
import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { useState } from "preact/hooks";
import {
  CreateGameRequestSchema,
  type GameKind,
  OptionsSchema,
  type StarterDeck,
} from "../../index.js";
import { gameKind, starterDecks } from "../core/api.js";
import { type Fields, useLoad, useTitle } from "../core/hooks.js";
import { read, say } from "../core/language.js";
import { leaveFields, leftIn } from "../core/leftFields.js";
import { go, setQuery } from "../core/route.js";
import { deckChoice } from "../decks/choices.js";
import { DeckPicker } from "../decks/DeckPicker.js";
import { PackPicker } from "../decks/PackPicker.js";
import { fitTogether, hashesOf, withTabPacks } from "../decks/packs.js";
import { Pending } from "../parts/Failure.js";
import { Form } from "../parts/Form.js";
import { Field, Select, Tick } from "../parts/fields.js";
import { linkedOptions, optionsQuery } from "./linkedOptions.js";
import { NameField } from "./NameField.js";
import { chosenSeats, Rivals, rivalFields } from "./Rivals.js";
import { changedOptions, chosenOptions, RuleOptions, SeatCount, seatCount } from "./RuleOptions.js";
import { startGame } from "./seating.js";

/** Minutes in the bank, and seconds gained with each move. */
const CLOCKS = [
  [3, 2],
  [10, 5],
  [30, 10],
] as const;

const SETTINGS = ["clock", "hints", "tournament"];
const MORE_SETTINGS = ["spectators", "broadcast", "openRecord", "signed", "holdRecord", "seed"];

export function NewGamePage({ kind: id }: { kind: string }) {
  const { value, error } = useLoad(async () => {
    const kind = await gameKind(id);
    return { kind, starters: await starterDecks(kind) };
  }, [id]);
  useTitle(read(value?.kind.title));
  return (
    <main class="page narrow">
      {value ? <NewGameForm {...value} /> : <Pending error={error} />}
    </main>
  );
}

function NewGameForm({ kind, starters }: { kind: GameKind; starters: StarterDeck[] }) {
  const [initial] = useState(linkedOptions(kind));
  const [options, setOptions] = useState(initial);
  const [tournament, setTournament] = useState(Boolean(leftIn("tournament")));
  const [seed] = useState(leftIn("seed"));
  const [isUnusual] = useState(
    changedOptions(kind, initial).length > 0 ||
      MORE_SETTINGS.some((name) => !["", "linked"].includes(leftIn(name))),
  );
  const count = seatCount(kind, options);

  async function plan(field: Fields) {
    const [minutes, seconds = 0] = CLOCKS[Number(field("clock"))] ?? [];
    const own = kind.needsDeck ? deckChoice(kind.id, starters, "own") : undefined;
    const { seats, packs: theirs } = chosenSeats({ kind, starters, count }, field);
    const wanted = withTabPacks(kind.id, [...theirs, ...(own?.packs ?? [])]);
    const request = create(CreateGameRequestSchema, {
      game: chosenOptions(kind, field),
      seats,
      clock: minutes && {
        bank: durationFromMs(minutes * 60_000),
        increment: durationFromMs(seconds * 1000),
      },
      seed: field("seed") || undefined,
      packs: hashesOf((await fitTogether(kind.id, wanted)).packs),
      policy: {
        listed: seats.some(({ open }) => open) || field("spectators") === "listed",
        barSpectators: field("spectators") === "barred",
        broadcastDelay: field("broadcast")
          ? durationFromMs(Number(field("broadcast")) * 60_000)
          : undefined,
        allowHints: Boolean(field("hints")),
        signedMoves: tournament || Boolean(field("signed")),
        openRecord: Boolean(field("openRecord")),
        holdRecord: tournament || Boolean(field("holdRecord")),
      },
    });
    return { request, playerName: field("name"), deck: own?.deck };
  }

  const send = async (field: Fields) => go(await startGame(() => plan(field)));

  function onEdit(field: Fields) {
    setTournament(Boolean(field("tournament")));
    const chosen = create(OptionsSchema, { game: chosenOptions(kind, field) });
    if (!options || !equals(OptionsSchema, chosen, options)) {
      setOptions(chosen);
      setQuery(optionsQuery(chosen));
    }
    // Last, since a new address starts with no fields.
    leaveFields([...SETTINGS, ...MORE_SETTINGS, ...rivalFields(count)], field);
  }

  return (
    <Form panel button={say("Start the game", "対戦を始める")} action={send} onEdit={onEdit}>
      <h1>{read(kind.title)}</h1>
      <NameField />
      <SeatCount kind={kind} count={count} />
      <Rivals kind={kind} starters={starters} count={count} />
      {kind.needsDeck && <DeckPicker kind={kind.id} starters={starters} options={options} />}
      {kind.needsDeck && <PackPicker kind={kind.id} />}
      <Select
        label={say("Clock", "持ち時間")}
        name="clock"
        options={[
          [-1, say("None", "なし")],
          ...CLOCKS.map(
            ([bank, gain], index) =>
              [
                index,
                say(
                  `${bank} minutes, and ${gain} seconds a move`,
                  `${bank}分（1手ごとに${gain}秒加算）`,
                ),
              ] as const,
          ),
        ]}
      />
      <Tick name="hints" label={say("Allow hints", "ヒントを使えるようにする")} />
      <Tick
        name="tournament"
        label={say(
          "Tournament game: every move is signed, and only a judge can release the record",
          "大会対戦にする（すべての手に署名し、記録はジャッジだけが公開できます）",
        )}
      />
      <details open={isUnusual}>
        <summary>{say("More settings", "詳しい設定")}</summary>
        <div class="stack">
          <Select
            label={say("Who may watch", "観戦できる人")}
            name="spectators"
            options={[
              ["linked", say("Anyone with the link", "リンクを知っている人")],
              ["listed", say("Anyone: list it in the lobby", "誰でも（ロビーに載せる）")],
              ["barred", say("Nobody: bar spectators", "なし（観戦禁止）")],
            ]}
          />
          <Select
            label={say("Broadcast every hand to spectators", "全員の手札を観戦者に中継する")}
            name="broadcast"
            options={[
              ["", say("No", "しない")],
              ...[5, 15, 60].map((n) => [n, say(`After ${n} minutes`, `${n}分遅れ`)] as const),
            ]}
          />
          <Tick
            name="openRecord"
            label={say(
              "Let spectators have the record afterwards",
              "終了後、観戦者にも記録を公開する",
            )}
          />
          {!tournament && (
            <>
              <Tick
                name="signed"
                label={say(
                  "Sign every move, so that none can be invented or denied",
                  "すべての手に署名する（捏造や否認を防ぎます）",
                )}
              />
              <Tick
                name="holdRecord"
                label={say(
                  "Hold the record until a judge releases it",
                  "ジャッジが公開するまで記録を保留する",
                )}
              />
            </>
          )}
          <RuleOptions kind={kind} options={initial} />
          <Field
            label={say(
              "A seed, for a puzzle or a test. Leave it empty for a fair game.",
              "シード（パズルやテスト用。公正な対戦では空欄）",
            )}
          >
            <input name="seed" defaultValue={seed} />
          </Field>
        </div>
      </details>
    </Form>
  );
}
