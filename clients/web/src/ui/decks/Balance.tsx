import type { DeckNeed } from "../../index.js";
import { read, say } from "../core/language.js";
import type { BrowsedCard } from "../games/look.js";
import { type Counts, sizeOf } from "./savedDecks.js";

/** The last bar has this cost and all above it. */
const DEAREST_BAR = 7;

interface Props {
  cards: Counts;
  browsed: BrowsedCard[];
  needs?: DeckNeed[];
}

/** How many cards a deck has at each cost, and the energy that the server says they need. */
export function Balance({ cards, browsed, needs = [] }: Props) {
  const known = new Map(browsed.map((card) => [card.id, card]));
  const barOf = (id: string) => Math.min(known.get(id)?.cost ?? Number.NaN, DEAREST_BAR);
  const bars = Array.from({ length: DEAREST_BAR + 1 }, (_, cost) =>
    sizeOf(cards.filter(([id]) => barOf(id) === cost)),
  );
  if (browsed.length > 0 && browsed.every(({ cost }) => cost === undefined)) return null;
  return (
    <div class="balance">
      <figure>
        <figcaption>{say("Cards at each cost", "コストごとの枚数")}</figcaption>
        <ol class="costs">
          {bars.map((count, cost) => (
            <li key={cost} style={{ "--share": count / Math.max(4, ...bars) }}>
              <span>{cost === DEAREST_BAR ? `${cost}+` : cost}</span>
              <b>{count || ""}</b>
            </li>
          ))}
        </ol>
      </figure>
      <figure>
        <figcaption>{say("Energy: has / needs", "エナジー（いま／めやす）")}</figcaption>
        <ul class="needs">
          {needs.map(({ id, name, held, wanted }) => (
            <li key={id} class={`chip ${known.get(id)?.style ?? "item"}`}>
              <span>{read(name)}</span> {held} / {wanted}
            </li>
          ))}
        </ul>
      </figure>
    </div>
  );
}
