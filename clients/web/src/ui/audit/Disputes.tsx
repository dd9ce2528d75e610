import { timestampDate } from "@bufbuild/protobuf/wkt";
import type { Dispute, Event, Game, Remedy } from "../../index.js";
import { api } from "../core/api.js";
import { useLoad } from "../core/hooks.js";
import { say, sayTime } from "../core/language.js";
import { seatName } from "../core/names.js";
import { RuleLink } from "../parts/RuleText.js";

export type RemedyKind = NonNullable<Remedy["kind"]["case"]>;

export function remedyNames(): Record<RemedyKind, string> {
  return {
    uphold: say("The ruling stands", "裁定どおり"),
    rewind: say("Rewind", "巻き戻し"),
    amend: say("Amend", "局面の修正"),
    setResult: say("Set the result", "結果の決定"),
    putOut: say("Put a player out", "失格"),
  };
}

/** A game's disputes, asked for again after anything that is not ordinary play. */
export function useDisputes({ gameId }: Game, events: Event[], token?: string): Dispute[] {
  const news = events.flatMap(({ kind }) => (kind.case === "match" ? [kind.value.kind.case] : []));
  const isLogWhole = (events[0]?.version ?? 1) === 1;
  const mayHaveAny = news.includes("disputeFiled") || !isLogWhole;
  const list = async () =>
    mayHaveAny ? (await api(token).audit.listDisputes({ gameId })).disputes : [];
  return useLoad(list, [gameId, token], [news.length]).value ?? [];
}

/** What to say before a record is released over these disputes, or "". */
export function stillOpen(open: Dispute[]): string {
  const numbers = open.map(({ number }) => number).join(", ");
  const subject = open.length > 1 ? `Disputes ${numbers} are` : `Dispute ${numbers} is`;
  return numbers && say(`${subject} still open. `, `異議${numbers}が未解決です。`);
}

interface Props {
  game: Game;
  disputes: Dispute[];
  onAsk: (sequence: number) => void;
}

export function Disputes({ game, disputes, onAsk }: Props) {
  if (disputes.length === 0) return null;
  return (
    <section class="disputes panel" aria-label={say("Disputes", "異議")}>
      <h2>{say("Disputes", "異議")}</h2>
      {disputes.map(({ number, seat, complaint, finding, settlement, fileTime, refusedMove }) => {
        const subject = complaint?.subject;
        const remedy = settlement?.remedy?.kind.case;
        return (
          <article key={number}>
            <h3>
              {number}. {seatName(game.seats, seat)}{" "}
              <span class="tag">{remedy ? remedyNames()[remedy] : say("Open", "未解決")}</span>
            </h3>
            {fileTime && <small>{sayTime(timestampDate(fileTime))}</small>}
            {complaint && <blockquote>{complaint.statement}</blockquote>}
            {subject?.case === "sequence" && (
              <button type="button" class="link" onClick={() => onAsk(subject.value)}>
                {say("See the disputed ruling", "対象の裁定を見る")}
              </button>
            )}
            {subject?.case === "refused" && (
              <p>
                {say(
                  `${refusedMove ? `“${refusedMove}”` : "A move"} was refused at step ${subject.value.version}. `,
                  `${subject.value.version}手目で${refusedMove ? `「${refusedMove}」` : "手"}が拒否されました。`,
                )}
                {finding?.allowed
                  ? say("Decided again, it is allowed.", "再判定では合法です。")
                  : say("Decided again, it is refused by ", "再判定でも拒否されます：")}
                {finding?.rule && <RuleLink kind={game.kind} id={finding.rule} />}
              </p>
            )}
            {settlement && (
              <p>
                <b>{settlement.judge}:</b> {settlement.remedy?.reason}
              </p>
            )}
          </article>
        );
      })}
    </section>
  );
}
