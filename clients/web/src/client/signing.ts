// A player's own key, for games with signed moves. See docs/record-format.md.

import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { ed25519 } from "@noble/curves/ed25519.js";
import { frame, fromHex, hmacWith, toHex } from "../checker/crypto.js";
import { intentStatement } from "../checker/statements.js";
import type { Game } from "../gen/gyoji/api/v1/game_pb.js";
import {
  type ActionSchema,
  IntentSchema,
  type Receipt,
  type SignedIntent,
  SignedIntentSchema,
} from "../gen/gyoji/api/v1/record_pb.js";

export type ActionInit = NonNullable<MessageInitShape<typeof ActionSchema>["kind"]>;

/** A version as it was seen. Its receipt will do. */
export type Seen = Pick<Receipt, "version" | "chainHash">;

/** A secret key. Keep it as carefully as a token. */
export const newKey = (): string => `secret_${toHex(ed25519.utils.randomSecretKey())}`;

/** The half that others may know, in hex. */
export const publicKeyOf = (key: string): string => toHex(ed25519.getPublicKey(secretOf(key)));

/** Made from the key, so that there is nothing more to keep. */
export const entropyOf = (key: string, gameId: string): string =>
  toHex(hmacWith(secretOf(key))(frame(["gyoji entropy v1", gameId])));

export function sign(key: string, meant: MessageInitShape<typeof IntentSchema>): SignedIntent {
  const intent = toBinary(IntentSchema, create(IntentSchema, meant));
  const signature = ed25519.sign(intentStatement(intent), secretOf(key));
  return create(SignedIntentSchema, { intent, signature });
}

/** Signs an action for the seat from which `game` is seen. */
export function signAction(key: string, game: Game, seen: Seen, kind: ActionInit): SignedIntent {
  const { gameId, viewerSeat: seat, independent } = game;
  const { version, chainHash } = seen;
  const simultaneous = independent.includes(seat ?? -1);
  return sign(key, { gameId, seat, version, chainHash, action: { kind }, simultaneous });
}

function secretOf(key: string): Uint8Array {
  const hex = /^secret_([0-9a-f]{64})$/.exec(key.trim().toLowerCase())?.[1];
  if (hex) return fromHex(hex);
  throw new ConnectError(
    "A seat's key is `secret_` and 64 hexadecimal digits.",
    Code.InvalidArgument,
  );
}
