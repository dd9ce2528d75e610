import type { CatalogCard } from "../../../gen/gyoji/api/animals/v1/catalog_pb.js";
import type { Catalog, DeckEntry, Options } from "../../../index.js";
import { read, say } from "../../core/language.js";
import { Picture } from "../../parts/Picture.js";
import type { PrintedCard } from "../look.js";
import { CardFace } from "./CardFace.js";
import { type Cards, cardsOf } from "./vocabulary.js";

/** A deck with all else that playing it takes, or with no deck one of every card. */
export function toPrint(catalog?: Catalog, deck?: DeckEntry[], options?: Options): PrintedCard[] {
  const cards = cardsOf(catalog);
  const printed = (card: CatalogCard | undefined, copies: number) => ({
    name: read(card?.name),
    copies,
    face: <CardFace card={card} size="full" />,
  });
  if (!deck) return [...cards.values()].map((card) => printed(card, 1));
  const places = (options?.game.case === "animals" && options.game.value.battleZoneSize) || 1;
  return [
    ...deck.map(({ id, count }) => printed(cards.get(id), count)),
    ...madeBy(deck, cards).map((id) => printed(cards.get(id), places)),
    { name: instantName(), copies: 1, face: <InstantEnergy /> },
  ];
}

/** The cards that a deck makes, and those that they make in turn. */
function madeBy(deck: DeckEntry[], cards: Cards): string[] {
  const makes = (id: string) => cards.get(id)?.makes ?? [];
  const made = new Set(deck.flatMap(({ id }) => makes(id)));
  for (const id of made) for (const next of makes(id)) made.add(next);
  return [...made];
}

const instantName = () => say("Instant Energy", "インスタントエナジー");

function InstantEnergy() {
  return (
    <span class="card full plain omnivore">
      <span class="name">{instantName()}</span>
      <Picture name="sparkles" />
    </span>
  );
}
