import { equals, fromJson, type JsonValue, toJson } from "@bufbuild/protobuf";
import { type Game, newKey, publicKeyOf, ReceiptSchema } from "../../index.js";
import { api, receipts } from "../core/api.js";
import { Explained, say } from "../core/language.js";
import { myGames, remember, seatKey } from "../core/myGames.js";
import { write } from "./writing.js";

const LARGEST_BYTES = 16 * 2 ** 20;

/** All that this browser holds of a game, as JSON. */
interface SeatFile {
  gameId: string;
  tokens: string[];
  /** In a game with signed moves, the secret key that goes with each token. */
  keys?: Record<string, string>;
  invites?: string[];
  receipts: JsonValue[];
}

export function seatFile(gameId: string): File {
  const { tokens = {}, keys, invites } = myGames()[gameId] ?? {};
  const kept = (receipts.get(gameId) ?? []).map((receipt) => toJson(ReceiptSchema, receipt));
  const saved: SeatFile = { gameId, tokens: Object.values(tokens), keys, invites, receipts: kept };
  return new File([JSON.stringify(saved, null, 1)], `${gameId}.seat.json`);
}

/** Takes up the seats in a file, and adds its receipts to those that are here. */
export async function openSeatFile(file: File): Promise<{ gameId: string; seat?: number }> {
  const { gameId, tokens, keys, invites, brought } = await read(file);
  const [seat] = await Promise.all(tokens.map((token) => resumeSeat(gameId, token, keys?.[token])));
  if (invites) remember(gameId, { invites });
  const kept = receipts.get(gameId) ?? [];
  const added = brought.filter((one) => !kept.some((old) => equals(ReceiptSchema, old, one)));
  receipts.set(gameId, [...added, ...kept]);
  return { gameId, seat };
}

/** Keeps a token, once the server has said whose seat it is. */
export async function resumeSeat(gameId: string, token: string, key?: string): Promise<number> {
  const { game } = await api(token).games.getGame({ gameId });
  if (game?.viewerSeat === undefined) {
    throw new Explained(
      say("That token is not for a seat of this game.", "この対戦の席のトークンではありません。"),
    );
  }
  if (game.policy?.signedMoves)
    await settleKey(game, game.viewerSeat, token, key || seatKey(token));
  remember(gameId, { kind: game.kind, tokens: { [game.viewerSeat]: token } });
  return game.viewerSeat;
}

/** Keeps the seat's key if it is at hand. With a token that was just reissued, makes a new one. */
async function settleKey({ gameId, seats }: Game, seat: number, token: string, given?: string) {
  const known = [given, ...Object.values(myGames()[gameId]?.keys ?? {})];
  const own = known.find((key) => key && publicKeyOf(key) === seats[seat]?.publicKey);
  if (!own && !seats[seat]?.mayReplaceKey) {
    throw new Explained(
      say(
        "This game has signed moves, so the seat's key is needed too. Open a saved seat, or ask a judge for a new token.",
        "署名付きの対戦のため、席の鍵も必要です。保存した席を開くか、ジャッジにトークンの再発行を頼んでください。",
      ),
    );
  }
  // A new key is kept before it is sent, since the answer can be lost.
  remember(gameId, { keys: { [token]: own ?? newKey() } });
  if (!own) await write(say("Return to my seat", "席に戻る"), (as) => as(token).replaceKey(gameId));
}

async function read(file: File) {
  try {
    if (file.size > LARGEST_BYTES) throw new RangeError();
    const {
      gameId,
      tokens,
      keys,
      invites,
      receipts: listed,
    }: SeatFile = JSON.parse(await file.text());
    const texts = [gameId, tokens[0], ...tokens, ...Object.values(keys ?? {}), ...(invites ?? [])];
    const isSound = Array.isArray(tokens) && texts.every((text) => typeof text === "string");
    if (!isSound) throw new TypeError();
    return {
      gameId,
      tokens,
      keys,
      invites,
      brought: listed.map((one) => fromJson(ReceiptSchema, one)),
    };
  } catch {
    throw new Explained(
      say(
        "That is not a saved seat. Its name ends in .seat.json.",
        "保存した席のファイルではありません。名前が .seat.json で終わるファイルを選んでください。",
      ),
    );
  }
}
