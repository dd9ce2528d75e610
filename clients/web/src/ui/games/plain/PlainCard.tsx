import type { Catalog } from "../../../index.js";
import { say } from "../../core/language.js";
import { unpacked } from "../../core/payloads.js";
import { factsOf, sentenceOf } from "./facts.js";

export interface CardText {
  name: string;
  text: string;
}

/** The cards of a game's catalog, if it has one, by id. */
export function cardsOf(catalog: Catalog | undefined): Map<string, CardText> {
  const message = unpacked(catalog?.game);
  const cards = message && factsOf(message).find(({ name }) => name === "cards")?.items;
  return new Map(
    cards?.map(({ parts = [] }) => {
      const told = new Map(parts.map((part) => [part.name, sentenceOf(part)]));
      const id = told.get("id") ?? "";
      return [id, { name: told.get("name") ?? id, text: told.get("text") ?? "" }];
    }),
  );
}

const SUITS: Record<string, string> = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** The rank and suit of an id such as `8♥`, `10S` or `TS`. */
export function playingCard(id: string) {
  const [, rank, suit] = /^(10|[2-9TJQKA])([SHDC♠♥♦♣])$/.exec(id) ?? [];
  return rank && suit ? { rank: rank === "T" ? "10" : rank, suit: SUITS[suit] ?? suit } : undefined;
}

/** Keeps a phone from drawing a suit's sign as an emoji. */
const AS_TEXT = "\ufe0e";

export function PlainCard({ id, card }: { id: string; card?: CardText }) {
  if (id === "?" && !card) {
    return <span class="plain-card back" role="img" aria-label={say("Face down", "裏向き")} />;
  }
  const playing = playingCard(id);
  if (!playing) {
    return (
      <span class="plain-card worded">
        <b>{card?.name ?? id}</b>
        {card?.text && <small>{card.text}</small>}
      </span>
    );
  }
  const { rank, suit } = playing;
  return (
    <span
      class="plain-card"
      data-suit={suit}
      role="img"
      aria-label={card?.name ?? id}
      title={card?.text}
    >
      <b>{rank}</b>
      <span>{suit + AS_TEXT}</span>
    </span>
  );
}
