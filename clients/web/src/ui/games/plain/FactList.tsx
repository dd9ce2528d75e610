import type { Seat } from "../../../index.js";
import { copyNumber, seatName } from "../../core/names.js";
import { wordsOf } from "../../core/payloads.js";
import { Pile } from "../../table/Pile.js";
import { Spot, type SpotProps } from "../../table/Spot.js";
import type { Fact, Item } from "./facts.js";
import { type CardText, PlainCard, playingCard } from "./PlainCard.js";

/** A longer list is folded into a pile. */
const LONGEST_LAID_OUT = 6;

/** What is needed to draw anything on one table. */
export interface Scene {
  seats: Seat[];
  cards: Map<string, CardText>;
}

export function Facts({ facts, scene }: { facts: Fact[]; scene: Scene }) {
  return facts.map((fact) => {
    const { name, items } = fact;
    const drawn = () => <Items fact={fact} scene={scene} />;
    if (items.length > LONGEST_LAID_OUT) {
      return (
        <Pile key={name} icon="deck" name={wordsOf(name)} count={items.length} cards={drawn} />
      );
    }
    return (
      <span key={name} class="fact">
        <small>{wordsOf(name)}</small>
        <span class="things">{drawn()}</span>
      </span>
    );
  });
}

interface ItemsProps {
  fact: Fact;
  scene: Scene;
  spot?: (item: Item, index: number) => SpotProps | undefined;
}

export function Items({ fact, scene, spot }: ItemsProps) {
  const keys = fact.items.map(({ key, text }) => key ?? text);
  return fact.items.map((item, index) => (
    <Spot key={`${keys[index]} ${copyNumber(keys, index)}`} {...spot?.(item, index)}>
      <Thing fact={fact} item={item} scene={scene} />
    </Spot>
  ));
}

function Thing({ fact, item, scene }: { fact: Fact; item: Item; scene: Scene }) {
  const { value, text, parts } = item;
  if (parts) {
    return (
      <span class="group">
        <Facts facts={parts} scene={scene} />
      </span>
    );
  }
  if (typeof value === "number" && /(^|_)seats?$/.test(fact.name) && scene.seats[value]) {
    return <bdi class="figure">{seatName(scene.seats, value)}</bdi>;
  }
  if (typeof value === "string" && (fact.isList || scene.cards.has(value) || playingCard(value))) {
    return <PlainCard id={value} card={scene.cards.get(value)} />;
  }
  return <bdi class="figure">{text}</bdi>;
}
