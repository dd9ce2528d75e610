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
  /** The heading that it is filed under. */
  family: string;
  /** What a search looks through, in both languages. */
  words: string;
  face: ComponentChildren;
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
