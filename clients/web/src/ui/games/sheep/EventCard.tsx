import { type Card, Tone } from "../../../gen/gyoji/api/sheep/v1/catalog_pb.js";
import type { Catalog } from "../../../index.js";
import { read, say } from "../../core/language.js";
import { Picture } from "../../parts/Picture.js";

const PICTURES: Record<string, string> = {
  duplicate: "twins",
  gain_three: "hoofprints",
  gain_ones: "gate",
  offspring: "bottle",
  promote: "grass",
  merge: "crook",
  lose_one: "fence",
  lose_largest: "robber",
  lose_random: "wolf",
  lose_rank: "thermometer",
  cull_to_two: "snow",
  enemy_grows: "ram",
  discard_card: "signpost",
  remove_card: "bindle",
  bury_cards: "hay",
  search_deck: "dog",
  recycle: "cycle",
  burn_deck: "flames",
  shelter: "barn",
  mimic: "echo",
};

export function cardsOf(catalog: Catalog | undefined): Map<string, Card> {
  return new Map(
    catalog?.game.case === "sheep" ? catalog.game.value.cards.map((card) => [card.id, card]) : [],
  );
}

export function toneName(tone: Tone): string {
  if (tone === Tone.GROWTH) return say("Growth", "恵み");
  return tone === Tone.HARM ? say("Harm", "災い") : say("Trick", "工夫");
}

export function EventCard({ card, footnote }: { card?: Card; footnote?: string }) {
  if (!card) return null;
  return (
    <span class={`card sheep-event ${Tone[card.tone]?.toLowerCase()}`}>
      <span class="name">{read(card.name)}</span>
      <Picture name={PICTURES[card.id] ?? "sheep"} />
      <span class="type">{toneName(card.tone)}</span>
      <span class="text">{read(card.text)}</span>
      {footnote && <span class="fact">{footnote}</span>}
    </span>
  );
}
