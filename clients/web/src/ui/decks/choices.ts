// Which deck each form has chosen: a starter's name, or a star and the id of a saved deck.

import type { StarterDeck } from "../../index.js";
import { read } from "../core/language.js";
import { stored } from "../core/storage.js";
import type { DeckInit } from "../lobby/seating.js";
import type { Options } from "../parts/fields.js";
import type { Pack } from "./packs.js";
import { nameOf, neededPacks, requested, type SavedDeck, savedDecks } from "./savedDecks.js";

/** The list to paste into, which has no name and may not exist yet. */
export const OWN_LIST = "*";

export const ownList = (kind: string) =>
  savedDecks().find((deck) => deck.kind === kind && !deck.name && !deck.deleted);

/** Whose deck it is: the player's own, or that of the bot in a seat. */
type Whose = "own" | number;

const lastChosen = stored<Record<string, string>>("chosenDecks", {});

export function chooseDeck(kind: string, whose: Whose, value: string): void {
  lastChosen.value = { ...lastChosen.value, [`${kind} ${whose}`]: value };
}

export const choiceOf = ({ id }: SavedDeck) => `*${id}`;

export interface DeckChoice {
  value: string;
  options: Options;
  starter?: StarterDeck;
  saved?: SavedDeck;
  deck: DeckInit;
  packs: Pack[];
}

/** The decks on offer, and the one that was last chosen, or else the first. */
export function deckChoice(kind: string, starters: StarterDeck[], whose: Whose): DeckChoice {
  const mine = savedDecks().filter((deck) => deck.kind === kind && !deck.deleted);
  const own = ownList(kind);
  const options: Options = [
    ...starters.map(({ name, title }) => [name, read(title)] as const),
    ...mine.map((deck) => [choiceOf(deck), nameOf(deck)] as const),
    ...(own || whose !== "own" ? [] : [[OWN_LIST, nameOf()] as const]),
  ];
  const last = lastChosen.value[`${kind} ${whose}`];
  const wanted = last === OWN_LIST && own ? choiceOf(own) : last;
  const value = String((options.find(([option]) => option === wanted) ?? options[0])?.[0]);
  const starter = starters.find(({ name }) => name === value);
  const saved = mine.find((deck) => choiceOf(deck) === value);
  const contents = saved?.now ?? { packs: [] };
  const deck = starter ? { name: value } : requested(contents);
  return { value, options, starter, saved, deck, packs: neededPacks(contents) };
}
