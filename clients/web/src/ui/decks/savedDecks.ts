// The decks that this browser keeps. Every change to one can be undone, even after a reload.

import { signal } from "@preact/signals";
import { type DeckEntry, randomId } from "../../index.js";
import { say } from "../core/language.js";
import { entries, load, save, saveEntry, storageFailed } from "../core/storage.js";
import type { DeckInit } from "../lobby/seating.js";
import { type Pack, tabPacks } from "./packs.js";

export type Counts = [id: string, count: number][];

export interface Contents {
  /** A list as it was typed or uploaded. It is the deck until a card is added or taken out. */
  list?: string;
  /** With a `list`, what the server read there, once it has. */
  cards?: Counts;
  packs: Pack[];
}

export interface SavedDeck {
  id: string;
  kind: string;
  /** Empty for the list that a form offers to paste into. */
  name: string;
  now: Contents;
  /** What Undo and Redo lead to, nearest last. A small step is one tap. */
  earlier: (Contents & { small?: boolean })[];
  later: Contents[];
  deleted?: boolean;
}

export const LONGEST_NAME = 64;
const MOST_STEPS = 40;

const changes = signal(0);
addEventListener("storage", () => changes.value++);

/** Oldest first. */
export function savedDecks(): SavedDeck[] {
  changes.value;
  return Object.values(entries("decks"));
}

function keep(id: string, deck: SavedDeck | undefined) {
  saveEntry("decks", id, deck);
  changes.value++;
}

export const savedDeck = (id: string) => savedDecks().find((deck) => deck.id === id);

export function addDeck(kind: string, name: string, now: Contents): string {
  const id = randomId();
  keep(id, { id, kind, name: name && unusedName(name), now, earlier: [], later: [] });
  return id;
}

export const removeDeck = (id: string) => keep(id, undefined);

/** For what is no step of its own, such as a new name. */
export function updateDeck(id: string, update: (deck: SavedDeck) => Partial<SavedDeck>): void {
  const deck = savedDeck(id);
  if (deck) keep(id, { ...deck, ...update(deck) });
}

let typingIn: string | undefined;

/**
 * A run of typing is one step. When there are too many, the oldest taps are merged first. What was
 * undone becomes a step too, or one tap after many of Undo would lose the deck.
 */
export function changeDeck(id: string, contents: Contents, how?: "tap" | "typing"): void {
  const goesOn = how === "typing" && typingIn === id;
  typingIn = how === "typing" ? id : undefined;
  updateDeck(id, ({ name, now, earlier, later }) => {
    const steps = [...earlier, ...later.slice(0, 1).map((undone) => ({ ...undone, small: false }))];
    if (!goesOn) steps.push({ ...now, small: how === "tap" });
    while (steps.length > MOST_STEPS) {
      const merged = steps.findIndex(({ small }, index) => small && steps[index - 1]?.small);
      steps.splice(Math.max(merged, 0), 1);
    }
    return {
      name: name || (contents.list === undefined ? unusedName(usualName()) : ""),
      now: contents,
      earlier: steps,
      later: [],
    };
  });
}

export function stepThrough(id: string, from: "earlier" | "later"): void {
  const to = from === "earlier" ? "later" : "earlier";
  typingIn = undefined;
  updateDeck(id, (deck) => ({
    now: deck[from].at(-1) ?? deck.now,
    [from]: deck[from].slice(0, -1),
    [to]: [...deck[to], deck.now],
  }));
}

export const usualName = () => say("My deck", "わたしのデッキ");

export const nameOf = (deck?: SavedDeck) => deck?.name || say("My own list", "自分のリスト");

/** Someone else's name for a deck, cut to what could have been typed here. */
export const fittingName = (name: string) =>
  [...name.trim()].slice(0, LONGEST_NAME).join("") || usualName();

function unusedName(wanted: string): string {
  const taken = new Set(savedDecks().map(({ name }) => name));
  const stem = fittingName(wanted);
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem.replace(/ \d+$/, "")} ${number}`;
  return name;
}

export const countsOf = (entries: DeckEntry[]): Counts =>
  entries.map(({ id, count }) => [id, count]);

export const sizeOf = (cards: Counts = []) => cards.reduce((sum, [, count]) => sum + count, 0);

/** The deck as a request has it. One that is empty is a blank list, which is not to give none. */
export function requested({ list, cards = [] }: Contents): DeckInit {
  if (list !== undefined || cards.length === 0) return { text: list || "\n" };
  return { cards: cards.map(([id, count]) => ({ id, count })) };
}

/** Its packs, but for those that are known to give it no card. */
export function neededPacks({ cards, packs }: Contents): Pack[] {
  const isUsed = (ids: string[]) => cards?.some(([id]) => ids.includes(id)) ?? true;
  return packs.filter((pack) => !pack.cards?.length || isUsed(pack.cards));
}

// Gyoji 0.2.0 kept one list, which had no name.
const onlyList = load<string>("deck");
if (onlyList?.trim()) addDeck("animals", "", { list: onlyList, packs: tabPacks("animals") });
if (onlyList !== undefined && !storageFailed.value) save("deck", undefined);
