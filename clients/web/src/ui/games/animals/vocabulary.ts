import { Bearer, Colour, Diet, Keyword, Kind } from "../../../gen/gyoji/api/animals/v1/card_pb.js";
import type { CatalogCard } from "../../../gen/gyoji/api/animals/v1/catalog_pb.js";
import type { Modifier, Obstacle, Piece } from "../../../gen/gyoji/api/animals/v1/piece_pb.js";
import type { Catalog, Rule } from "../../../index.js";
import { read, say } from "../../core/language.js";
import { copyNumber } from "../../core/names.js";
import type { IconName } from "../../parts/Icon.js";

export type Cards = Map<string, CatalogCard>;

export function cardsOf(catalog: Catalog | undefined): Cards {
  return new Map(
    catalog?.game.case === "animals" ? catalog.game.value.cards.map((card) => [card.id, card]) : [],
  );
}

export function reasonText(catalog: Catalog | undefined, { reason }: Obstacle): string {
  return (catalog?.game.case === "animals" && read(catalog.game.value.reasons[reason])) || reason;
}

export function keywordRules(catalog: Catalog | undefined): Record<number, Rule> {
  return catalog?.game.case === "animals" ? catalog.game.value.keywordRules : {};
}

/** The letter that the server's labels give to one of several copies in a zone, or "". */
export function copyLetter(zone: Piece[], index: number): string {
  const cards = zone.map(({ card }) => card);
  if (cards.filter((card) => card === cards[index]).length < 2) return "";
  const copy = copyNumber(cards, index);
  return copy < 26 ? String.fromCharCode(65 + copy) : String(copy + 1);
}

/** How much these take off each damage. */
export function prevented(modifiers: Modifier[]): number {
  return modifiers.reduce((sum, { prevents }) => sum + prevents, 0);
}

/** Such as "egg ×2", for each kind of counter on a card. */
export function counterLabels(catalog: Catalog | undefined, { counters }: Piece): string[] {
  const names = catalog?.game.case === "animals" ? catalog.game.value.counters : [];
  return counters.map(
    ({ name, count }) => `${read(names.find(({ en }) => en === name)) || name} ×${count}`,
  );
}

/** What effects have added to a piece of equipment. */
export function boostOf({ modifiers }: Piece): { attack: number; health: number } {
  const sum = (stat: "attack" | "health") => modifiers.reduce((all, one) => all + one[stat], 0);
  return { attack: sum("attack"), health: sum("health") };
}

export function preventionName(amount: number): string {
  return say(`Prevents ${amount}`, `軽減${amount}`);
}

export function bearerName(wornBy: Bearer): string {
  if (wornBy === Bearer.ANIMAL) return say("For an animal", "動物用");
  return wornBy === Bearer.PLAYER
    ? say("For you", "プレイヤー用")
    : say("For you or an animal", "動物・プレイヤー用");
}

/** What a card's colour, pattern and icon stand for. */
export interface Family {
  name: string;
  style: string;
  icon: IconName;
  /** For a card that has no picture. None shows an animal that the card might not be. */
  picture: string;
}

export function familyOf({ definition }: CatalogCard): Family {
  const family = (name: string, icon: IconName, style: string, picture = "paw-print") => ({
    name,
    icon,
    style,
    picture,
  });
  switch (definition?.kind) {
    case Kind.ANIMAL:
      if (definition.diet === Diet.CARNIVORE)
        return family(say("Carnivore", "肉食"), "meat", "meat");
      if (definition.diet === Diet.HERBIVORE)
        return family(say("Herbivore", "植物食"), "plant", "plant");
      if (definition.diet === Diet.PISCIVORE)
        return family(say("Piscivore", "魚食"), "fish", "fish");
      return family(say("Omnivore", "雑食"), "bowl", "omnivore");
    case Kind.ENERGY: {
      const colour = colourOf(definition.colour);
      return family(
        say("Energy", "エナジー"),
        colour,
        colour,
        colour === "plant" ? "leaves" : colour,
      );
    }
    case Kind.FIELD:
      return family(say("Field", "フィールド"), "field", "terrain", "hills");
    case Kind.ITEM:
      return family(say("Item", "アイテム"), "item", "item", "backpack");
    case Kind.EQUIPMENT:
      return family(say("Equipment", "装備品"), "shield", "item", "shield");
    default:
      return family(say("Event", "イベント"), "event", "event", "sparkles");
  }
}

export function colourOf(colour: Colour | undefined) {
  if (colour === Colour.MEAT) return "meat";
  return colour === Colour.PLANT ? "plant" : "fish";
}

export function keywordName(keyword: Keyword): string {
  const names: Partial<Record<Keyword, string>> = {
    [Keyword.SWIFT]: say("Swift", "俊足"),
    [Keyword.RUSH]: say("Rush", "突進"),
    [Keyword.SWIM]: say("Swim", "遊泳"),
    [Keyword.BRAWL]: say("Brawl", "闘争"),
    [Keyword.FLYING]: say("Flying", "飛行"),
    [Keyword.REACH]: say("Reach", "到達"),
    [Keyword.DIVE]: say("Dive", "潜水"),
    [Keyword.BITE]: say("Bite", "咬合力"),
    [Keyword.POISON]: say("Poison", "毒"),
    [Keyword.GUARD]: say("Guard", "守護"),
  };
  return names[keyword] ?? "";
}
