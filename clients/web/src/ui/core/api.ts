import { fromBinary, toBinary } from "@bufbuild/protobuf";
import { base64Decode, base64Encode } from "@bufbuild/protobuf/wire";
import { signal } from "@preact/signals";
import { GameTypes } from "../../client/types.js";
import {
  type GameKind,
  Gyoji,
  ReceiptSchema,
  type ReceiptStore,
  type StarterDeck,
} from "../../index.js";
import { watchedFetch } from "./connection.js";
import { Explained, language, say } from "./language.js";
import { myGames, seatKey } from "./myGames.js";
import { savedPage } from "./setting.js";
import { load, save, stored } from "./storage.js";

/** The receipts of the games played here, kept to be checked against their records. */
export const receipts: ReceiptStore = {
  get: (gameId) =>
    load<string[]>(`receipts.${gameId}`)?.map((text) =>
      fromBinary(ReceiptSchema, base64Decode(text)),
    ),
  set(gameId, kept) {
    if (!myGames()[gameId]) return;
    save(
      `receipts.${gameId}`,
      kept.map((receipt) => base64Encode(toBinary(ReceiptSchema, receipt))),
    );
  },
};

/** A key that the server took up with no handover, until the visitor has read of it. */
export const strangeKey = stored("strangeKey", "");

/** To `omit` where no table is drawn. */
export const STANDING_ONLY = { text: true, view: true };

/** The server that served this page. Once `until` is aborted, the client sends nothing more. */
export function api(token?: string, retries?: number, until?: AbortSignal): Gyoji {
  const url = new URL(".", location.href).href;
  return new Gyoji(url, {
    token,
    key: seatKey(token),
    language: language.peek(),
    receipts,
    retries,
    serverKey: load("serverKey"),
    onNewKey(key, isInOrder) {
      if (!isInOrder) strangeKey.value = key;
      save("serverKey", key);
    },
    async fetch(input, init) {
      until?.throwIfAborted();
      return watchedFetch(input, init);
    },
  });
}

/** The kinds of game, once they have come. Whatever reads this is drawn again then. */
export const listedKinds = signal<GameKind[]>();

export const gameTypes = new GameTypes(async () =>
  savedPage?.kind ? [savedPage.kind] : (await api().catalog.listGameKinds({})).kinds,
);

export async function gameKinds(): Promise<GameKind[]> {
  listedKinds.value = await gameTypes.learn();
  return listedKinds.value;
}

export async function gameKind(id: string): Promise<GameKind> {
  const kind = (await gameKinds()).find((kind) => kind.id === id);
  if (!kind)
    throw new Explained(
      say(`This server has no game "${id}".`, `このサーバーに「${id}」はありません。`),
    );
  return kind;
}

/** None, for a game to which players bring no deck. */
export async function starterDecks({ id, needsDeck }: GameKind): Promise<StarterDeck[]> {
  return needsDeck ? (await api().catalog.listStarterDecks({ kind: id })).decks : [];
}
