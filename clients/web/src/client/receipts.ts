import {
  type DescMessage,
  equals,
  fromBinary,
  type Message,
  type Registry,
  toBinary,
} from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { type Receipt, ReceiptSchema } from "../gen/gyoji/api/v1/record_pb.js";

/** Where a client keeps receipts. A `Map` will do; give your own to keep them for good. */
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

/**
 * Refuses a receipt for any request but the one sent. A verifier takes a kept receipt's request
 * for its keeper's own, and so the key that signed it.
 */
function checkReceipt(receipt: Receipt, sent?: Sent): void {
  if (answers(receipt, sent)) return;
  throw new ConnectError(
    "The server gave a receipt for a request that you did not send. It changed yours, or is too old to understand it. Keep your earlier receipts.",
    Code.DataLoss,
  );
}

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

/** Keeps the receipt of every write, and of the latest version, whose hash covers all before it. */
export function keepReceipt(store: ReceiptStore, receipt: Receipt, sent?: Sent): void {
  checkReceipt(receipt, sent);
  if (!receipt.signature.length) return; // As for an imported game. It proves nothing.
  const kept = store.get(receipt.gameId) ?? [];
  const known = receipt.method
    ? kept.some((old) => equals(ReceiptSchema, old, receipt))
    : kept.some((old) => old.version >= receipt.version);
  if (known) return;
  const stillUseful = kept.filter((old) => old.method || old.version > receipt.version);
  store.set(receipt.gameId, [...stillUseful, receipt]);
}
