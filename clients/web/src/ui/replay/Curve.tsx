import type { Game, Review } from "../../index.js";
import { say } from "../core/language.js";
import { seatName } from "../core/names.js";

interface Props {
  review: Review;
  game: Game;
  version: number;
  onSeek: (version: number) => void;
}

/** Each seat's chance of winning. The drawing's units are versions across, and percent down. */
export function Curve({ review: { curve, costlyMoves }, game, version, onSeek }: Props) {
  const end = game.version;
  const now = curve.findLast((point) => point.version <= version);
  const title = say("Chance of winning", "勝率");
  const line = (seat: number) =>
    curve.map((point) => `${point.version},${100 * (1 - (point.seats[seat] ?? 0))}`).join(" ");

  function seek({ currentTarget, clientX }: { currentTarget: Element; clientX: number }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    onSeek(Math.min(end, Math.max(1, Math.round((end * (clientX - left)) / width))));
  }

  return (
    <figure class="curve">
      <figcaption>
        <b>{title}</b>
        {game.seats.map((_, seat) => (
          <span key={seat} data-line={seat % 4}>
            {seatName(game.seats, seat)} {now && `${Math.round(100 * (now.seats[seat] ?? 0))}%`}
          </span>
        ))}
      </figcaption>
      <svg
        viewBox={`0 0 ${end} 100`}
        preserveAspectRatio="none"
        role="img"
        aria-label={title}
        onPointerDown={seek}
      >
        <path class="even" d={`M0 50H${end}`} />
        {game.seats.map((_, seat) => (
          <polyline key={seat} data-line={seat % 4} points={line(seat)} />
        ))}
        {costlyMoves.map(({ version: at, seat }) => (
          <path key={at} class="slip" data-line={seat % 4} d={`M${at} 100v0`} />
        ))}
        <path class="now" d={`M${version} 0V100`} />
      </svg>
    </figure>
  );
}
