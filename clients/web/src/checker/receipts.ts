// Whether a record tells the story that the server signed while the game ran.

import type { Receipt } from "../gen/gyoji/api/v1/record_pb.js";
import { counted, demand, Unprovable } from "./claims.js";
import { same, signedBy } from "./crypto.js";
import { Decks } from "./decks.js";
import type { History } from "./history.js";
import { didAsAsked } from "./requests.js";
import { commitmentTo, receiptStatement, requestDigest } from "./statements.js";

/** What receipts that hold say besides. */
export interface Receipted {
  /** The versions whose writes have a receipt. */
  writes: Set<number>;
  /** The highest version with a receipt, if that is after the record's last. */
  continuesTo?: number;
}

export async function checkReceipts(
  history: History,
  receipts: readonly Receipt[],
  trusted: readonly string[],
  found: Receipted,
): Promise<string> {
  const { gameId, keys, packs } = history.record;
  if (receipts.length === 0) {
    throw new Unprovable(
      "No receipt was given, so the server could have rewritten the game before sealing it.",
    );
  }
  const { seed, seeded, seats } = history.creation;
  const commitment = commitmentTo(seed);
  // Only seeded games share a seed, so renaming a fair game does not shake off its receipts.
  const own = receipts.filter(
    (receipt) => receipt.gameId === gameId || (!seeded && receipt.seedCommitment === commitment),
  );
  demand(own.length > 0, "No receipt given is of this game, so it may not be the one played.");
  const signers = new Set([...trusted, ...keys.map(({ publicKey }) => publicKey)]);
  const hashes = history.hashes();
  const decks = new Decks(packs);
  for (const receipt of own) {
    const { version, publicKey, signature } = receipt;
    const it = `The receipt for version ${version}`;
    const signed = await signedBy(publicKey, receiptStatement(receipt), signature);
    demand(signed, `${it} has a signature that does not hold.`);
    // The server's key may have been rotated since the export.
    const isLater = version > hashes.length && receipt.gameId === gameId;
    demand(
      isLater || signers.has(publicKey),
      `${it} is from a key that is neither the record's nor trusted.`,
    );
    demand(receipt.seedCommitment === commitment, `${it} commits to another seed.`);
    demand(receipt.seeded === seeded, `${it} differs on whether the game is seeded.`);
    if (isLater) continue;
    const hash = hashes[version - 1];
    demand(hash, `${it} is of a version that the record does not have.`);
    demand(same(receipt.chainHash, hash), `${it} is of a different history.`);

    const digest = requestDigest(receipt);
    if (digest.length > 0) {
      const commit = history.decoded[version - 1];
      demand(commit && same(commit.requestDigest, digest), `${it} is of another request.`);
      const asAsked = history.isForeign || didAsAsked(receipt, commit, decks, seats);
      demand(asAsked, `${it} asks for something other than was done.`);
    }
  }
  const within = own.filter(({ version }) => version <= hashes.length);
  for (const { version, method } of own) {
    if (version > hashes.length) found.continuesTo = Math.max(version, found.continuesTo ?? 0);
    else if (method) found.writes.add(version);
  }
  if (within.length === 0) {
    throw new Unprovable("Every receipt is of a version after the record's last.");
  }
  const latest = within.reduce((most, { version }) => Math.max(most, version), 0);
  const reach = `up to version ${latest} of ${hashes.length}`;
  const unread = decks.someUnread
    ? " Decks and cards sent by name or as text were not compared."
    : "";
  const hasOwnOptions = history.creation.options?.game.case === "other";
  const options =
    hasOwnOptions && found.writes.has(1) ? " The game's own options were not compared." : "";
  return `The record agrees with ${counted(within.length, "receipt")}, ${reach}.${unread}${options}`;
}
