import { useState } from "preact/hooks";
import type { ReviewedMove } from "../../index.js";
import { api } from "../core/api.js";
import { useLoad } from "../core/hooks.js";
import { read, say } from "../core/language.js";
import { seatName } from "../core/names.js";
import { Failure, Pending } from "../parts/Failure.js";
import { Curve } from "./Curve.js";
import type { History, Source } from "./history.js";

interface Props {
  history: History;
  version: number;
  token?: string;
  onSeek: (version: number) => void;
}

/** The bots' opinion of a game: how it stood, what cost most, and what they would have played. */
export function LookingBack({ history, version, token, onSeek }: Props) {
  const { latest, commits, source } = history;
  const { value: review, error } = useLoad(
    async () =>
      history.review ?? (source && (await api(token).audit.reviewGame({ source })).review),
    [source?.value, latest.version],
  );
  const { curve = [], costlyMoves = [] } = review ?? {};
  const marked = costlyMoves.find((move) => move.version === version);
  const canAsk = source && commits[version - 1]?.action === "command";
  if (curve.length === 0 && !canAsk && !error) return null;
  return (
    <section class="looking-back panel" aria-label={say("Looking back", "振り返り")}>
      {review && curve.length > 0 && (
        <Curve review={review} game={latest} version={version} onSeek={onSeek} />
      )}
      <Failure error={error} />
      {costlyMoves.map(({ version: at, seat, played, cost }) => (
        <button
          key={at}
          type="button"
          class="link costly"
          aria-current={at === version}
          onClick={() => onSeek(at)}
        >
          {say(
            `Step ${at} cost ${seatName(latest.seats, seat)} ${Math.round(cost * 100)} points: ${read(played)}`,
            `${at}手目で${seatName(latest.seats, seat)}の勝率が${Math.round(cost * 100)}ポイント低下：${read(played)}`,
          )}
        </button>
      ))}
      {marked ? (
        <Advice move={marked} />
      ) : (
        canAsk && <AskTheBot key={version} source={source} version={version} token={token} />
      )}
    </section>
  );
}

function AskTheBot({ token, ...move }: { source: Source; version: number; token?: string }) {
  const [asked, setAsked] = useState(false);
  const { value, error } = useLoad(
    async () => (asked ? (await api(token).audit.reviewMove(move)).move : undefined),
    [asked],
  );
  if (asked) return value ? <Advice move={value} /> : <Pending error={error} />;
  return (
    <button type="button" class="link" onClick={() => setAsked(true)}>
      {say("What would the bot have played?", "ボットならどうした？")}
    </button>
  );
}

function Advice({ move: { agreed, suggested } }: { move: ReviewedMove }) {
  return (
    <p class="advice" role="status">
      {agreed
        ? say("The search bot would have done the same.", "探索ボットも同じ手を選びます。")
        : say(
            `From what that seat could see, the search bot would have played: ${read(suggested)}`,
            `その席から見える情報で、探索ボットが選ぶ手：${read(suggested)}`,
          )}
    </p>
  );
}
