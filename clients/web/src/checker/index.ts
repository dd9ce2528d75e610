// A checker of record files that shares no code with the server: it follows docs/record-format.md.

import type { Receipt } from "../gen/gyoji/api/v1/record_pb.js";
import { type Claim, claim, claimsOf } from "./claims.js";
import { checkEntropy, checkSealedEntropy } from "./entropy.js";
import { type RecordFile, readFile, readFormat, UnreadableRecord } from "./file.js";
import {
  checkChain,
  checkCommitment,
  checkCommits,
  checkFormat,
  checkPacks,
  History,
  newerFormat,
  whatIsLacking,
} from "./history.js";
import { checkHandovers, checkSeal, checkTrust, readKey } from "./keys.js";
import { NEWEST_FORMAT } from "./known.js";
import { checkReceipts, type Kept, type Receipted, setAside } from "./receipts.js";
import { checkRolls } from "./rolls.js";
import { checkSignatures, type PinnedKey } from "./signing/signers.js";

export type { Claim } from "./claims.js";
export { UnreadableRecord } from "./file.js";

export interface CheckOptions {
  /** The server's public keys that you trust, in hex. */
  keys?: readonly string[];
  /** The receipts that you kept. Those of other games are left out, but one must be this game's. */
  receipts?: readonly Receipt[];
  /** More receipts, with whose they are. */
  kept?: readonly Kept[];
  /** In a game with signed moves, the public keys that you know to be the players'. */
  playerKeys?: readonly PinnedKey[];
}

/** A record cannot be checked if nothing failed, but it is too new or a receipt is of a later version. */
export type Outcome = "sound" | "not-sound" | "cannot-be-checked";

export interface CheckResult {
  /** Whether the record was checked and nothing failed. The claims say what was not proved. */
  sound: boolean;
  outcome: Outcome;
  claims: Claim[];
  /** If a receipt is of a version after the record's last, the highest such version. */
  continuesTo?: number;
}

const RULINGS: Claim = {
  name: "rulings",
  result: "not-proved",
  detail:
    "This checker has no rules, so the rulings are not proved by it, nor the clocks, nor that " +
    "the right cards were shuffled, drawn or picked among. `gyoji verify` checks those.",
};

/**
 * Checks everything in a record file that needs no rules.
 *
 * @throws {UnreadableRecord} If the file is not a whole record.
 */
export async function checkRecord(
  file: Uint8Array,
  { keys = [], receipts = [], kept = [], playerKeys = [] }: CheckOptions = {},
): Promise<CheckResult> {
  const trusted = keys.map(readKey);
  const pinned = playerKeys.map(({ seat, publicKey }) => ({ seat, publicKey: readKey(publicKey) }));
  const format = readFormat(file);
  const opened = format > NEWEST_FORMAT ? await sealedAsKnown(file) : readFile(file);
  if (!opened) return { sound: false, outcome: "cannot-be-checked", claims: [newerFormat(format)] };
  const { record } = opened;
  const history = new History(opened);
  const lacking = whatIsLacking(history);

  const seal = await claim("seal", () => checkSeal(opened));
  const handovers = await claim("handovers", () => checkHandovers(record.keys));
  const signaturesHold = seal.result === "proved" && handovers.result === "proved";
  const form = await claim("format", () => checkFormat(history));
  const receipted: Receipted = { keepers: new Map() };
  const signers = [...trusted, ...record.keys.map(({ publicKey }) => publicKey)];
  const [signed, asides] = await setAside([{ receipts }, ...kept], signers);
  const claims = [
    ...(lacking ? [lacking] : []),
    seal,
    handovers,
    await claim("key", () => checkTrust(record.keys, trusted, signaturesHold)),
    ...(format > NEWEST_FORMAT && form.result !== "failed" ? [] : [form]),
    await claim("commits", () => checkCommits(history)),
    await claim("chain", () => checkChain(history)),
    await claim("commitment", () => checkCommitment(history)),
    await claim("packs", () => checkPacks(history)),
    await claim("receipts", () => checkReceipts(history, signed, receipted)),
    ...asides,
    ...(await claimsOf("signatures", () => checkSignatures(history, pinned, receipted.keepers))),
    await claim("rolls", () => checkRolls(history)),
    await claim("entropy", () => checkEntropy(history)),
    ...(await claimsOf("sealed_entropy", () => checkSealedEntropy(history, kept, signers))),
    { ...RULINGS },
  ];
  for (const each of claims) if (each.seat !== undefined) each.player = history.nameOf(each.seat);
  const { continuesTo } = receipted;
  if (continuesTo) claims.push(endsEarly(record.links.length, continuesTo));
  const failed = claims.some(({ result }) => result === "failed");
  const outcome = failed ? "not-sound" : lacking || continuesTo ? "cannot-be-checked" : "sound";
  return { sound: outcome === "sound", outcome, claims, continuesTo };
}

const endsEarly = (last: number, later: number): Claim => ({
  name: "ending",
  result: "not-proved",
  detail:
    `The record stops at version ${last}, and a receipt is of version ${later}. ` +
    "It was exported too early or cut short, so export it again.",
});

/** A later format that keeps the seal keeps the keys, the chain and the receipts too. */
async function sealedAsKnown(file: Uint8Array): Promise<RecordFile | undefined> {
  try {
    const opened = readFile(file);
    const seal = await claim("seal", () => checkSeal(opened));
    return seal.result === "proved" ? opened : undefined;
  } catch (error) {
    if (error instanceof UnreadableRecord) return undefined;
    throw error;
  }
}
