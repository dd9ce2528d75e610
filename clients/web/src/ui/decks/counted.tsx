// Cards with how many of each a deck has, and the buttons that change that.

import { useRef, useState } from "preact/hooks";
import { say } from "../core/language.js";
import type { BrowsedCard } from "../games/look.js";
import { Dialog } from "../parts/Dialog.js";
import { Icon } from "../parts/Icon.js";

interface Props {
  browsed: BrowsedCard[];
  counts: Map<string, number>;
  /** Absent until the deck's cards are known. */
  onAdd?: (id: string, more: number) => void;
}

/** Whole cards, each of which is added by a tap. */
export function Gallery({ browsed, ...counting }: Props) {
  return (
    <ul class="gallery large">
      {browsed.map(({ id, name, face }) => (
        <li key={id} class={counting.counts.has(id) ? "taken" : ""}>
          <button type="button" class="spot" onClick={() => counting.onAdd?.(id, 1)}>
            {face}
            {counting.counts.has(id) && <span class="mark">×{counting.counts.get(id)}</span>}
          </button>
          <Counter id={id} name={name} {...counting} />
        </li>
      ))}
    </ul>
  );
}

/** The deck's own cards, cheapest first. A tap on a name shows the card. */
export function DeckRows({ browsed, ...counting }: Props) {
  const [reading, setReading] = useState<BrowsedCard>();
  const known = new Map(browsed.map((card) => [card.id, card]));
  const rank = (id: string) => known.get(id)?.cost ?? Number.MAX_SAFE_INTEGER;
  // A card that is taken out keeps its row, so that no other comes under the finger.
  const seen = useRef(new Set<string>()).current;
  for (const id of counting.counts.keys()) seen.add(id);
  const ids = [...seen].sort((a, b) => rank(a) - rank(b) || a.localeCompare(b));
  if (ids.length === 0) {
    return (
      <p class="muted">
        {say(
          "Tap your favourite cards to add them. Then fill the deck up.",
          "好きなカードをタップして入れましょう。残りは「おまかせ」でそろえられます。",
        )}
      </p>
    );
  }
  return (
    <>
      <ul class="rows">
        {ids.map((id) => {
          const card = known.get(id);
          return (
            <li key={id} class={counting.counts.has(id) ? "" : "gone"}>
              <button
                type="button"
                class={`chip ${card?.style ?? "event"}`}
                onClick={() => setReading(card)}
              >
                <span>{card?.name ?? id}</span>
                {card?.cost !== undefined && (
                  <small>{say(`Cost ${card.cost}`, `コスト${card.cost}`)}</small>
                )}
              </button>
              <Counter id={id} name={card?.name ?? id} {...counting} />
            </li>
          );
        })}
      </ul>
      {reading && (
        <Dialog title={reading.name} onClose={() => setReading(undefined)}>
          <div class="one-card">{reading.face}</div>
        </Dialog>
      )}
    </>
  );
}

function Counter({
  id,
  name,
  counts,
  onAdd,
}: Omit<Props, "browsed"> & { id: string; name: string }) {
  const count = counts.get(id) ?? 0;
  return (
    <span class="counter-buttons">
      <button type="button" disabled={!onAdd || !count} onClick={() => onAdd?.(id, -1)}>
        <Icon name="dash" label={say(`One ${name} fewer`, `${name}を1枚減らす`)} />
      </button>
      <b>{count}</b>
      <button type="button" disabled={!onAdd} onClick={() => onAdd?.(id, 1)}>
        <Icon name="plus" label={say(`One more ${name}`, `${name}を1枚増やす`)} />
      </button>
    </span>
  );
}
