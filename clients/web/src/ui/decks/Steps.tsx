import { say } from "../core/language.js";
import { Icon } from "../parts/Icon.js";
import { type SavedDeck, stepThrough } from "./savedDecks.js";

/** Undo and Redo. */
export function Steps({ deck }: { deck: SavedDeck }) {
  return (["earlier", "later"] as const).map((to) => (
    <button
      key={to}
      type="button"
      disabled={deck[to].length === 0}
      onClick={() => stepThrough(deck.id, to)}
    >
      <Icon name={to === "earlier" ? "undo" : "redo"} />
      {to === "earlier" ? say("Undo", "元に戻す") : say("Redo", "やり直す")}
    </button>
  ));
}
