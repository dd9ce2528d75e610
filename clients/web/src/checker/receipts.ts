// Whether a record tells the story that the server signed while the game ran.

import type { Receipt } from "../gen/gyoji/api/v1/record_pb.js";
import { type Claim, counted, demand, Unprovable } from "./claims.js";
import { same, signedBy } from "./crypto.js";
import { Decks } from "./decks.js";
import { seating } from "./entropy.js";
import { type History, whatIsLacking } from "./history.js";
import { didAsAsked } from "./requests.js";
import { seatOf } from "./signing/seatKeys.js";
import { commitmentTo, receiptStatement, requestDigest } from "./statements.js";

/** Receipts that one person kept. */
export interface Kept {
  /** What to call them in a claim, such as the name of their file. */
  name?: string;
  /** The seat whose player you had them from. Only then do they tie a key to it. */
  seat?: number;
  receipts: readonly Receipt[];
}

/** What receipts that hold say besides. */
export interface Receipted {
  /** Who kept the receipt of each version's write. */
  keepers: Map<number, Kept[]>;
  /** The highest version with a receipt, if that is after the record's last. */
  continuesTo?: number;
}

/** Anyone can make up a receipt that the record's server did not sign, so it shows nothing. */
export async function setAside(
  all: readonly Kept[],
  signers: readonly string[],
): Promise<[signed: Kept[], claims: Claim[]]> {
  const signed: Kept[] = [];
  const claims: Claim[] = [];
  for (const kept of all) {
    const receipts: Receipt[] = [];
    for (const receipt of kept.receipts) {
      const { publicKey, signature } = receipt;
      if (!signers.includes(publicKey)) continue;
      if (await signedBy(publicKey, receiptStatement(receipt), signature)) receipts.push(receipt);
    }
    signed.push({ ...kept, receipts });
    const count = kept.receipts.length - receipts.length;
    const place = kept.name ? ` in ${JSON.stringify(kept.name)}` : "";
    const detail = `Receipts${place} that are spoilt, or that this record's server did not sign, were set aside, and show nothing: ${count}. If its key has been rotated, export the record again, or give the newer key as trusted.`;
    if (count > 0) claims.push({ name: "set_aside", result: "not-proved", detail });
  }
  return [signed, claims];
}

/** For receipts that the server signed. */
export function checkReceipts(history: History, kept: readonly Kept[], found: Receipted): string {
  const { gameId, packs } = history.record;
  const receipts = kept.flatMap((each) => each.receipts);
  if (receipts.length === 0) {
    throw new Unprovable(
      "No receipt was given, so the server could have rewritten the game before sealing it.",
    );
  }
  const { seed, seeded, seats } = history.creation;
  const commitment = commitmentTo(seed);
  // Only seeded games share a seed, so renaming a fair game does not shake off its receipts.
  const isOwn = (receipt: Receipt) =>
    receipt.gameId === gameId || (!seeded && receipt.seedCommitment === commitment);
  const own = receipts.filter(isOwn);
  demand(own.length > 0, "No receipt given is of this game, so it may not be the one played.");
  const hashes = history.hashes();
  const decks = new Decks(packs);
  let settledAt: number | undefined;
  for (const receipt of own) {
    const { version, refusal, timeMs } = receipt;
    const it = `The receipt for version ${version}`;
    demand(receipt.seedCommitment === commitment, `${it} commits to another seed.`);
    demand(receipt.seeded === seeded, `${it} differs on whether the game is seeded.`);
    if (version > hashes.length && receipt.gameId === gameId) continue;
    const hash = hashes[version - 1];
    demand(hash, `${it} is of a version that the record does not have.`);
    demand(same(receipt.chainHash, hash), `${it} is of a different history.`);

    const [digest, commit] = [requestDigest(receipt), history.decoded[version - 1]];
    if (commit && timeMs !== undefined) {
      const isTimely = refusal ? timeMs >= commit.timeMs : timeMs === commit.timeMs;
      demand(isTimely, `${it} tells another time than the record has.`);
    }
    if (receipt.revealing && !whatIsLacking(history)) {
      settledAt ??= seating(history).settledAt;
      demand(version > settledAt, `${it} says that the seats were settled, and they were not.`);
    }
    if (digest.length > 0 && !refusal) {
      demand(commit && same(commit.requestDigest, digest), `${it} is of another request.`);
      demand([undefined, seatOf(commit)].includes(receipt.seat), `${it} is of another seat.`);
      const asAsked = history.isForeign || didAsAsked(receipt, commit, decks, seats);
      demand(asAsked, `${it} asks for something other than was done.`);
    }
  }
  const within = own.filter(({ version }) => version <= hashes.length);
  for (const each of kept) {
    for (const { version, method, refusal } of each.receipts.filter(isOwn)) {
      if (version > hashes.length) found.continuesTo = Math.max(version, found.continuesTo ?? 0);
      else if (method && !refusal)
        found.keepers.set(version, [...(found.keepers.get(version) ?? []), each]);
    }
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
    hasOwnOptions && found.keepers.has(1) ? " The game's own options were not compared." : "";
  return `The record agrees with ${counted(within.length, "receipt")}, ${reach}.${unread}${options}`;
}
