import {
  type DescMessage,
  equals,
  fromBinary,
  type Message,
  type Registry,
  toBinary,
} from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { claim } from "../checker/claims.js";
import { isSigned } from "../checker/crypto.js";
import { checkHandovers } from "../checker/keys.js";
import { receiptStatement } from "../checker/statements.js";
import type { Game } from "../gen/gyoji/api/v1/game_pb.js";
import { type Receipt, ReceiptSchema, type SigningKey } from "../gen/gyoji/api/v1/record_pb.js";
import { saveReceipt } from "./saving.js";

/** Where a client keeps receipts. A `Map` will do, but keeps them only in memory. */
export interface ReceiptStore {
  get(gameId: string): Receipt[] | undefined;
  set(gameId: string, receipts: Receipt[]): unknown;
}

/** A request as it was sent. */
export interface Sent {
  schema: DescMessage;
  message: Message;
  /** The types by which games' own messages are compared. Any other is compared as bytes. */
  registry: Registry;
}

export interface KeyOptions {
  /** The server's public key, if you have kept it. Otherwise the first that signs is kept. */
  serverKey?: string;
  /**
   * Told of each key of the server's that is new to this client, and whether that is in order: it
   * is the first, or there was a handover. By default one that is not in order is logged.
   */
  onNewKey?: (key: string, isInOrder: boolean) => void;
}

/** Checks each receipt as it comes, and keeps those that are evidence. */
export class ReceiptKeeper {
  serverKey: string;
  /** Each key that has signed, and whether handovers lead to it from the first that was known. */
  readonly keysInOrder = new Map<string, boolean>();
  readonly store: ReceiptStore;
  readonly #signedGames = new Set<string>();

  constructor(
    private readonly options: KeyOptions & { receipts?: ReceiptStore },
    private readonly listKeys: () => Promise<SigningKey[]>,
  ) {
    this.store = options.receipts ?? new Map();
    this.serverKey = options.serverKey?.trim().toLowerCase() ?? "";
  }

  async accept({ receipt, game }: { receipt?: Receipt; game?: Game }, sent?: Sent): Promise<void> {
    // A server only shows an imported game, and vouches for nothing.
    const isAWrite = sent && "requestId" in sent.message;
    if (game?.imported && !isAWrite && !receipt?.revealing) return;
    if (!(receipt || game?.version)) return;
    const isAboutIt =
      !game || (game.gameId === receipt?.gameId && game.version === receipt.version);
    if (
      !receipt ||
      !isAboutIt ||
      !isSigned(receipt.publicKey, receiptStatement(receipt), receipt.signature)
    ) {
      throw refusal("that it has not signed, or of another version. Stop playing.");
    }
    // A verifier takes a kept receipt's request for its keeper's own, and so the key that signed it.
    if (!answers(receipt, sent)) {
      throw refusal(
        "for a request that you did not send. It changed yours, or is too old to understand it.",
      );
    }
    await this.#meet(receipt.publicKey);
    if (game?.policy?.signedMoves && game.viewerSeat !== undefined)
      this.#signedGames.add(game.gameId);
    const isSaved = !this.options.receipts && this.#signedGames.has(receipt.gameId);
    if (keep(this.store, receipt) && isSaved) saveReceipt(receipt);
  }

  async #meet(key: string): Promise<void> {
    const known = this.serverKey;
    if (this.keysInOrder.has(key)) return;
    const isInOrder =
      !known || key === known || (await handedOver(await this.listKeys(), known, key));
    this.keysInOrder.set(key, isInOrder && (this.keysInOrder.get(known) ?? true));
    this.serverKey = key;
    if (key !== known) (this.options.onNewKey ?? warnOfAChange)(key, isInOrder);
  }
}

async function handedOver(keys: SigningKey[], ...wanted: string[]): Promise<boolean> {
  const { result } = await claim("handovers", () => checkHandovers(keys));
  return result === "proved" && wanted.every((key) => keys.some((each) => each.publicKey === key));
}

function warnOfAChange(key: string, isInOrder: boolean): void {
  if (isInOrder) return;
  console.warn(
    `The server now signs with the key ${key}, to which its earlier key did not hand over. Its receipts may be worthless.`,
  );
}

const refusal = (why: string) =>
  new ConnectError(`The server gave a receipt ${why} Keep your earlier receipts.`, Code.DataLoss);

/** Whether a receipt is for that request, or for none. */
export function answers(receipt: Receipt, sent?: Sent): boolean {
  return !(receipt.method || receipt.request.length) || (!!sent && repeats(receipt, sent));
}

function repeats({ method, request }: Receipt, { schema, message, registry }: Sent): boolean {
  const bare = { ...message, requestId: "", invite: "", seen: undefined, omit: undefined };
  try {
    const expected = fromBinary(schema, toBinary(schema, bare));
    const told = fromBinary(schema, request);
    const isAlike = equals(schema, told, expected, { registry, unpackAny: true });
    return `${method}Request` === schema.name && isAlike;
  } catch {
    return false; // It does not decode.
  }
}

/** Of the other receipts the latest is enough, since its hash covers all before it. */
const saysMore = ({ method, revealing, seat, timeLeftMs }: Receipt): boolean =>
  Boolean(method) || revealing || (seat !== undefined && timeLeftMs !== undefined);

/** Says whether it was news. */
function keep(store: ReceiptStore, receipt: Receipt): boolean {
  const kept = store.get(receipt.gameId) ?? [];
  const known = saysMore(receipt)
    ? kept.some((old) => old.version === receipt.version && equals(ReceiptSchema, old, receipt))
    : kept.some((old) => old.version >= receipt.version);
  if (known) return false;
  const stillUseful = kept.filter((old) => saysMore(old) || old.version > receipt.version);
  store.set(receipt.gameId, [...stillUseful, receipt]);
  return true;
}
