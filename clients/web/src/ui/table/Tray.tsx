import type { ComponentChildren } from "preact";
import type { Candidate, Choice } from "../../index.js";
import { say } from "../core/language.js";
import { Spot, type SpotProps } from "./Spot.js";
import type { Controls } from "./useControls.js";

/** More candidates than this are drawn without their pictures, so that all of them fit. */
const MOST_IN_FULL = 6;

interface Props {
  choice: Choice;
  controls: Controls;
  /** The candidates that are not to be seen on the table, such as cards in the deck. */
  candidates: Candidate[];
  draw: (candidate: Candidate) => ComponentChildren;
  /** For a board that does more with a click than pick. */
  spot?: (candidate: Candidate, copy: number) => SpotProps;
}

/** Where a choice is answered. Every candidate is laid out, however many there are. */
export function Tray({ choice, controls, candidates, draw, spot = controls.picks.spot }: Props) {
  const shownOf = ({ copies }: Candidate) => Math.min(copies || 1, choice.maximum);
  const isCrowded = candidates.reduce((sum, one) => sum + shownOf(one), 0) > MOST_IN_FULL;
  return (
    <div class={isCrowded ? "tray crowded" : "tray"}>
      {candidates.length > 0 && (
        <div class="row">
          {candidates.flatMap((candidate) =>
            Array.from({ length: shownOf(candidate) }, (_, copy) => (
              <Spot key={`${candidate.id} ${copy}`} {...spot(candidate, copy)}>
                {draw(candidate) ?? <span class="option">{candidate.label}</span>}
              </Spot>
            )),
          )}
        </div>
      )}
      <ConfirmPicks choice={choice} controls={controls} />
    </div>
  );
}

export function ConfirmPicks({
  choice: { minimum, maximum },
  controls: { picks, ready },
}: Pick<Props, "choice" | "controls">) {
  if (picks.atOnce) return null;
  const count = picks.ids.length;
  const range = minimum === maximum ? `${maximum}` : `${minimum}–${maximum}`;
  return (
    <button
      type="button"
      class="primary"
      disabled={count < minimum}
      aria-disabled={!ready}
      onClick={picks.confirm}
    >
      {count || minimum
        ? say(`Confirm ${count} (pick ${range})`, `${count}枚で決定（${range}枚）`)
        : (picks.noneLabel ?? say("Confirm with none", "選ばずに決定"))}
    </button>
  );
}
