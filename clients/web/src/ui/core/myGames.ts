import type { JsonValue } from "@bufbuild/protobuf";
import { entries, save, saveEntry, stored } from "./storage.js";

/** What this browser holds of one game. */
export interface MyGame {
  kind: string;
  since: number;
  /** The tokens of its seats, by seat. */
  tokens: Record<number, string>;
  /** In a game with signed moves, the secret key that goes with each token. */
  keys?: Record<string, string>;
  /** The key that signed `joining`. */
  joiningKey?: string;
  /** For a game created here, the invites to pass on. */
  invites?: string[];
  /** Until its creator has a seat, the token with which they can cancel it. */
  organiserToken?: string;
  /** Whether this browser took its seat as a rematch, and has not withdrawn. */
  isRematch?: boolean;
  /** A request to join whose answer has not come. Sent again, it gives the same token. */
  joining?: JsonValue;
  /** Whether it was over when last seen, so that it need not be watched. */
  over?: boolean;
}

export const playerName = stored("name", "");

/** The kind of game that was last at the table, whose cards and rules the menu leads to. */
export const lastKind = stored("kind", "animals", "sessionStorage");

/** A judge's token opens every game, so it goes when the tab is closed. */
export const judgeToken = stored("judge", "", "sessionStorage");

export const myGames = () => entries<MyGame>("games");

export function remember(gameId: string, changes: Partial<MyGame>): void {
  const known = myGames()[gameId] ?? { kind: "", since: Date.now(), tokens: {} };
  const tokens = { ...known.tokens, ...changes.tokens };
  const keys = changes.keys ? { ...known.keys, ...changes.keys } : known.keys;
  saveEntry("games", gameId, { ...known, ...changes, tokens, keys });
}

export function forget(gameId: string): void {
  save(`receipts.${gameId}`, undefined);
  saveEntry("games", gameId, undefined);
}

/** The token of the seat asked for, or else of the first seat that this browser holds. */
export function seatToken(gameId: string, seat?: string | null): string | undefined {
  const tokens = myGames()[gameId]?.tokens ?? {};
  return (seat && tokens[Number(seat)]) || Object.values(tokens)[0];
}

/** The key with which the seat of this token signs, if its game has signed moves. */
export function seatKey(token?: string): string | undefined {
  if (!token) return undefined;
  return Object.values(myGames()).find(({ keys }) => keys && Object.hasOwn(keys, token))?.keys?.[
    token
  ];
}
