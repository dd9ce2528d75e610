import type { MessageInitShape } from "@bufbuild/protobuf";
import type { ComponentChildren, ComponentType } from "preact";
import type { AmendmentSchema, Catalog, DeckEntry, Game, Options, Rule } from "../../index.js";
import type { Fields } from "../core/hooks.js";
import type { Controls } from "../table/useControls.js";

/** How one kind of game is drawn. It holds no rule: what may be done comes from the server. */
export interface Look {
  /** The kind of game that it is for, which is also its class in the style sheets. */
  name: string;
  Board: ComponentType<BoardProps>;
  /** The picture on its tile in the lobby. */
  Cover: ComponentType<{ catalog?: Catalog }>;
  browse(catalog: Catalog | undefined): BrowsedCard[];
  /** What else the card browser shows, above the cards. */
  Reference?: ComponentType<{ catalog?: Catalog }>;
  /** What to print for a deck, or with no deck the game's whole set. */
  toPrint?(catalog?: Catalog, deck?: DeckEntry[], options?: Options): PrintedCard[];
  /** The rules that explain the words on its cards. */
  glossary?(catalog: Catalog | undefined): Rule[];
  /** What the game wants of its viewer, when that is neither a choice nor simply a move. */
  prompt?(game: Game): string | undefined;
  amenders(game: Game, catalog: Catalog | undefined): Amender[];
}

export interface BoardProps {
  game: Game;
  catalog?: Catalog;
  /** Only for a seated player of a running game. */
  controls?: Controls;
  /** Only at a live table, where clocks run. */
  skewMs?: number;
  /** The status line, for the board to place. */
  children: ComponentChildren;
}

/** A card in the card browser. */
export interface BrowsedCard {
  id: string;
  name: string;
  /** All that it is called, in both languages, its English name first. A search tries these first. */
  names: string[];
  /** What else a search looks through. */
  words: string;
  traits: Trait[];
  face: ComponentChildren;
  /** For a deck's curve. */
  cost?: number;
  /** The class that gives its colours. */
  style?: string;
  /** Whether the deck builder leaves it out, as it does a token. */
  inNoDeck?: boolean;
}

/** One value of something by which cards can be filtered, such as a diet. */
export interface Trait {
  /** The filter's name in its form, and its title. */
  name: string;
  title: string;
  /** It also gives the order of the filter's list. */
  value: number;
  label: string;
}

export interface PrintedCard {
  name: string;
  copies: number;
  face: ComponentChildren;
}

export type AmendmentInit = MessageInitShape<typeof AmendmentSchema>;

/** One kind of change that a judge can make: its form, and how to read that. */
export interface Amender {
  name: string;
  fields: ComponentChildren;
  read(field: Fields): AmendmentInit;
}
