// A deck in a link. Its packs go by their hashes, which mean something to this server alone.

import { Explained, say } from "../core/language.js";
import { absolute, href } from "../core/route.js";
import { type Counts, fittingName, nameOf, neededPacks, type SavedDeck } from "./savedDecks.js";

const MOST_ENTRIES = 500;
const MOST_PACKS = 8;

export function linkTo(deck: SavedDeck, cards: Counts): string {
  const packs = neededPacks({ ...deck.now, cards });
  return absolute(
    href(["decks", "shared"], {
      kind: deck.kind,
      name: nameOf(deck),
      packs: packs.map(({ hash, name }) => `${hash} ${name}`).join("\n"),
      cards: cards.map(([id, count]) => `${count}*${id}`).join(" "),
      // Last, so that a link that was cut short is not taken for a smaller deck.
      end: "1",
    }),
  );
}

export function readLink(query: URLSearchParams) {
  const parts = (name: string, between: string, shape: RegExp) =>
    (query.get(name)?.split(between) ?? []).map((part) => shape.exec(part) ?? []);
  const cards = parts("cards", " ", /^([1-9]\d{0,3})\*(.{1,200})$/);
  const packs = parts("packs", "\n", /^(\w{64}) (.{1,200})$/);
  const isWhole = query.has("end") && [...cards, ...packs].every(({ length }) => length > 0);
  const isRepeated = new Set(cards.map(([, , id]) => id)).size < cards.length;
  if (!isWhole || isRepeated || cards.length > MOST_ENTRIES || packs.length > MOST_PACKS) {
    throw new Explained(
      say(
        "This link is not a whole deck. Ask for it again.",
        "このリンクからはデッキを読み取れません。途中で切れていないか確かめてください。",
      ),
    );
  }
  return {
    kind: query.get("kind") ?? "",
    name: fittingName(query.get("name") ?? ""),
    cards: cards.map(([, count, id = ""]): Counts[number] => [id, Number(count)]),
    packs: packs.map(([, hash = "", name = ""]) => ({ hash, name })),
  };
}
