import { Group, Kind } from "../../../gen/gyoji/api/animals/v1/card_pb.js";
import type { CatalogCard } from "../../../gen/gyoji/api/animals/v1/catalog_pb.js";
import type { Catalog } from "../../../index.js";
import { read, say } from "../../core/language.js";
import type { BrowsedCard, Trait } from "../look.js";
import { CardFace } from "./CardFace.js";
import { cardsOf, familyOf, keywordName } from "./vocabulary.js";

/** Animals come first, since they are what a deck is built round. */
export function browse(catalog: Catalog | undefined): BrowsedCard[] {
  const kindOf = ({ definition }: CatalogCard) => definition?.kind ?? Kind.UNSPECIFIED;
  return [...cardsOf(catalog).values()]
    .sort((a, b) => kindOf(a) - kindOf(b))
    .map((card) => {
      const { id, name, text, nicknames, definition } = card;
      const { scientificName, fact, token, cost } = definition ?? {};
      return {
        id,
        name: read(name),
        names: [name?.en ?? "", name?.ja ?? "", ...nicknames],
        words: [id, scientificName, text?.en, text?.ja, fact?.en, fact?.ja].join(" "),
        traits: traitsOf(card),
        cost: kindOf(card) === Kind.ENERGY ? undefined : cost,
        style: familyOf(card).style,
        inNoDeck: token,
        face: <CardFace card={card} size="full" />,
      };
    });
}

function traitsOf(card: CatalogCard): Trait[] {
  if (!card.definition) return [];
  const { kind, diet, group, cost, keywords, extinct } = card.definition;
  const isAnimal = kind === Kind.ANIMAL;
  const trait = (name: string, title: string, value: number, label: string | false | undefined) =>
    label ? [{ name, title, value, label }] : [];
  const fate = extinct ? say("Extinct", "絶滅した") : say("Living", "いまもいる");
  return [
    trait("family", say("Diet or kind", "食性・種類"), kind * 10 + diet, familyOf(card).name),
    trait("group", say("Group", "なかま"), group, groupName(group)),
    trait("cost", say("Cost", "コスト"), cost, kind !== Kind.ENERGY && String(cost)),
    trait("extinct", say("Extinction", "絶滅"), Number(extinct), isAnimal && fate),
    ...keywords.map((one) => trait("keyword", say("Keyword", "キーワード"), one, keywordName(one))),
  ].flat();
}

function groupName(group: Group): string | undefined {
  const names: Partial<Record<Group, string>> = {
    [Group.MAMMAL]: say("Mammals", "哺乳類"),
    [Group.BIRD]: say("Birds", "鳥類"),
    [Group.REPTILE]: say("Reptiles", "爬虫類"),
    [Group.AMPHIBIAN]: say("Amphibians", "両生類"),
    [Group.FISH]: say("Fishes", "魚類"),
    [Group.INVERTEBRATE]: say("Invertebrates", "無脊椎動物"),
    [Group.DINOSAUR]: say("Dinosaurs", "恐竜"),
  };
  return names[group];
}
