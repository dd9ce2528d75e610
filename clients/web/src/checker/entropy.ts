// What the players added to the game's chance, and when.

import type { Receipt } from "../gen/gyoji/api/v1/record_pb.js";
import { type Claim, counted, demand, Unprovable } from "./claims.js";
import { type History, whatIsLacking } from "./history.js";
import type { Kept } from "./receipts.js";
import { matchEvents, seatOf } from "./signing/seatKeys.js";
import { commitmentToEntropy } from "./statements.js";

interface Seating {
  entropies: string[];
  /** The seats that kept their entropy sealed until nobody else could join. */
  revealed: Set<number>;
  /** The seats that went out with their entropy still sealed. */
  unrevealed: number[];
  /** The index of the commit from which no seat is free. */
  settledAt: number;
  /** The index of the commit from which no entropy is sealed either. */
  dealtAt: number;
}

export function seating({ creation, commits }: History): Seating {
  const entropies = creation.seats.map(() => "");
  const free = new Set(creation.seats.flatMap(({ bot }, seat) => (bot ? [] : [seat])));
  const [sealed, revealed] = [new Map<number, string>(), new Set<number>()];
  const unrevealed: number[] = [];
  let [settledAt, dealtAt] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  for (const [index, commit] of commits.entries()) {
    const [action, seat, it] = [commit.action?.kind, seatOf(commit) ?? -1, `Version ${index + 1}`];
    if (action?.case === "join") {
      // A second joining, or a bot's, would let the server add entropy after seeing the players'.
      demand(free.delete(seat), `${it} takes a seat that is not free.`);
      const { entropy, entropyCommitment } = action.value;
      demand(!entropy || !entropyCommitment, `${it} has entropy that is both sealed and open.`);
      entropies[seat] = entropy;
      if (entropyCommitment) sealed.set(seat, entropyCommitment);
    } else if (action?.case === "reveal") {
      demand(free.size === 0, `${it} reveals entropy before the seats are settled.`);
      const isAsSealed = sealed.get(seat) === commitmentToEntropy(creation.gameId, action.value);
      demand(isAsSealed, `${it} reveals entropy that its seat had not sealed.`);
      entropies[seat] = action.value;
      sealed.delete(seat);
      revealed.add(seat);
    } else if (action?.case === "timeOut") {
      // The game can start without those who did not come, or did not reveal.
      for (const event of matchEvents(commit)) {
        for (const out of event.case === "seatsOut" ? event.value.seats : []) {
          free.delete(out);
          if (sealed.delete(out)) unrevealed.push(out);
        }
      }
    }
    if (free.size === 0) settledAt = Math.min(settledAt, index);
    if (free.size + sealed.size === 0) dealtAt = Math.min(dealtAt, index);
  }
  return { entropies, revealed, unrevealed, settledAt, dealtAt };
}

/** Rolls can all be right in a game whose creator knew them beforehand, so this stands apart. */
export function checkEntropy(history: History): string {
  if (whatIsLacking(history))
    throw new Unprovable("The entropy may be used in a way not known here.");
  if (history.creation.seeded) {
    throw new Unprovable("The game is seeded: whoever chose the seed could know every shuffle.");
  }
  const { entropies } = seating(history);
  const given = entropies.filter((entropy) => entropy.length > 0).length;
  if (given === 0) {
    throw new Unprovable("No player added entropy, so the server alone chose the game's chance.");
  }
  const silent = history.creation.seats.findIndex(({ bot }, seat) => !bot && !entropies[seat]);
  if (silent >= 0) {
    const who = history.who(silent);
    throw new Unprovable(`${who} added no entropy, so others could have chosen their deal.`);
  }
  return `The game's chance depends on the entropy recorded for ${counted(given, "seat")}.`;
}

/** One claim for each person's seat, once the game has been dealt by chance. */
export function checkSealedEntropy(
  history: History,
  kept: readonly Kept[],
  signers: readonly string[],
): Claim[] {
  if (whatIsLacking(history) || history.creation.seeded) return [];
  const { revealed, unrevealed, dealtAt } = seating(history);
  // A server can hand over to a key that it leaves out of the record, and lie under that one.
  const isAStrangers = ({ revealing, gameId, publicKey }: Receipt) =>
    revealing && gameId === history.record.gameId && !signers.includes(publicKey);
  function doubtAbout(seat: number): string | undefined {
    if (!revealed.has(seat) && !unrevealed.includes(seat)) return "it was not sealed";
    // The deal without a reveal is a second one to choose from.
    const silent = unrevealed.map((out) => history.who(out)).join(" and ");
    if (silent) return `the deal was made with no reveal from ${silent}`;
    return kept.some((each) => each.seat === seat && each.receipts.some(isAStrangers))
      ? "one of their receipts asks for it under a key that is not this record's"
      : undefined;
  }
  return history.creation.seats.flatMap(({ bot }, seat) => {
    if (bot || !Number.isFinite(dealtAt)) return [];
    const [who, doubt] = [history.who(seat), doubtAbout(seat)];
    const detail = doubt
      ? `Nothing proves that the entropy of ${who} guards the deal, since ${doubt}.`
      : `${who} kept their entropy sealed until the seats were settled, so without their help nobody could choose the deal.`;
    return { name: "sealed_entropy", result: doubt ? "not-proved" : "proved", detail, seat };
  });
}
