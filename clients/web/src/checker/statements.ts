// What is hashed and signed, formula by formula as docs/record-format.md gives it.

import type { Receipt } from "../gen/gyoji/api/v1/record_pb.js";
import { type Bytes, frame, type Hmac, hmacWith, sha256, toHex } from "./crypto.js";

export const sealStatement = (sealed: Uint8Array): Bytes =>
  frame(["gyoji seal v1", sha256(sealed)]);

export const handoverStatement = (newKey: string): Bytes => frame(["gyoji handover v1", newKey]);

export const seedOfText = (text: string): Bytes => sha256(frame(["gyoji seeded v1", text]));

export const commitmentTo = (seed: Uint8Array): string =>
  toHex(sha256(frame(["gyoji commitment v1", seed])));

export const commitmentToEntropy = (gameId: string, entropy: string): string =>
  toHex(sha256(frame(["gyoji sealed entropy v1", gameId, entropy])));

export const saltAt = (underSeed: Hmac, version: number): Bytes =>
  underSeed(frame(["gyoji salt v1", version]));

/** The chain's hash after each commit, so that of version 1 comes first. */
export function chainOf(seed: Uint8Array, commits: readonly Uint8Array[]): Bytes[] {
  const underSeed = hmacWith(seed);
  const hashes: Bytes[] = [];
  for (const commit of commits) {
    const before = hashes.at(-1) ?? new Uint8Array(32);
    const salt = saltAt(underSeed, hashes.length + 1);
    hashes.push(sha256(frame(["gyoji link v1", before, salt, commit])));
  }
  return hashes;
}

export function chanceKey(
  game: { seed: Uint8Array; seeded: boolean; gameId: string },
  entropies: readonly string[],
): Bytes {
  const underSeed = hmacWith(game.seed);
  return underSeed(frame(["gyoji chance v1", ...(game.seeded ? [] : [game.gameId, ...entropies])]));
}

export function requestDigest({ method, request }: Receipt): Bytes {
  if (method === "" && request.length === 0) return new Uint8Array();
  return sha256(frame(["gyoji request v1", method, request]));
}

export function receiptStatement(receipt: Receipt): Bytes {
  const { gameId, seedCommitment, version, chainHash } = receipt;
  const common = [gameId, seedCommitment, version, chainHash, requestDigest(receipt)];
  const mark = receipt.seeded ? "seeded" : "";
  const terms = [
    ...[receipt.seat, receipt.timeMs, receipt.timeLeftMs].map((number) => String(number ?? "")),
    receipt.remainingMs.join(","),
    receipt.revealing ? "revealing" : "",
    receipt.refusal,
  ];
  if (terms.some(Boolean)) return frame(["gyoji receipt v2", ...common, mark, ...terms]);
  return frame(["gyoji receipt v1", ...common, ...(mark ? [mark] : [])]);
}

export const intentStatement = (intent: Uint8Array): Bytes => frame(["gyoji intent v1", intent]);
