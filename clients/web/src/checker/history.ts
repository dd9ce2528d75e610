// What a record says happened, and whether it hangs together.

import {
  type Commit,
  CommitSchema,
  type Creation,
  type Record as GameRecord,
  RecordSchema,
} from "../gen/gyoji/api/v1/record_pb.js";
import { type Claim, counted, demand, Unprovable } from "./claims.js";
import { same, sha256, toHex } from "./crypto.js";
import type { RecordFile } from "./file.js";
import { formatOf, formatOfPacks } from "./formats.js";
import { NEWEST_FORMAT, REVISIONS } from "./known.js";
import { chainOf, commitmentTo } from "./statements.js";
import { decode } from "./wire.js";

const SEED_BYTES = 32;
const MOST_SEATS = 16;
/** The end of the year 9999. */
const LAST_TIME_MS = 253_402_300_799_999n;

/** A record with its commits decoded. A check that asks for a broken part is not proved. */
export class History {
  readonly format: number;
  readonly record: GameRecord;
  readonly decoded: readonly (Commit | undefined)[];
  #hashes?: Uint8Array[];

  constructor({ format, record }: RecordFile) {
    this.format = format;
    this.record = record;
    this.decoded = record.links.map((link) => decode(CommitSchema, link.commit));
  }

  /** Whether the options hold something, but no game that this checker knows. */
  get isOfUnknownGame(): boolean {
    const action = this.decoded[0]?.action?.kind;
    const options = action?.case === "create" ? action.value.options : undefined;
    return !options?.game.case && !!options?.$unknown?.length;
  }

  /** Whether the commits may hold actions and events that this checker cannot read. */
  get isForeign(): boolean {
    return this.format > NEWEST_FORMAT || this.isOfUnknownGame;
  }

  get creation(): Creation {
    const action = this.decoded[0]?.action?.kind;
    if (action?.case === "create" && action.value.seed.length === SEED_BYTES) return action.value;
    throw new Unprovable("This cannot be checked without the game's creation and its seed.");
  }

  get commits(): readonly Commit[] {
    if (this.decoded.every((commit) => commit !== undefined)) return this.decoded;
    throw new Unprovable("This cannot be checked, since a commit cannot be decoded.");
  }

  /** The name that a seat's player gave or was given, or "". */
  nameOf(seat: number): string {
    const joining = this.decoded.find(
      (commit) => commit?.action?.kind.case === "join" && commit.actor?.who.value === seat,
    )?.action?.kind;
    const given = joining?.case === "join" ? joining.value.playerName : "";
    return this.creation.seats[seat]?.playerName || given;
  }

  /** A seat's player in a sentence. A name is their own text, so it is quoted. */
  who(seat: number): string {
    const [name, nameless] = [this.nameOf(seat), `Player ${seat + 1}`];
    const isShared = this.creation.seats.some((_, n) => n !== seat && this.nameOf(n) === name);
    if (!name) return nameless;
    return JSON.stringify(name) + (isShared ? ` (${nameless})` : "");
  }

  /** The chain as the seed and the commits give it, whatever the links say. */
  hashes(): Uint8Array[] {
    const commits = this.record.links.map((link) => link.commit);
    this.#hashes ??= chainOf(this.creation.seed, commits);
    return this.#hashes;
  }
}

const lacking = (name: string, what: string): Claim => ({
  name,
  result: "not-proved",
  detail: `${what}. Install a newer gyoji-client, or open the record on a newer server.`,
});

export const newerFormat = (format: number): Claim =>
  lacking(
    "format",
    `The record has format ${format}, and this checker reads up to ${NEWEST_FORMAT}`,
  );

/** The format, game or revision that the record has and this checker lacks, if there is one. */
export function whatIsLacking({ format, decoded, isOfUnknownGame }: History): Claim | undefined {
  if (format > NEWEST_FORMAT) return newerFormat(format);
  if (isOfUnknownGame) return lacking("game", "The record is of a game that this checker lacks");
  const action = decoded[0]?.action?.kind;
  if (action?.case !== "create") return undefined;
  const { options, revision } = action.value;
  const known = REVISIONS[options?.game.case ?? ""];
  if (known === undefined || revision <= known) return undefined;
  return lacking(
    "revision",
    `The game has revision ${revision}, and this checker knows up to ${known}`,
  );
}

export function checkFormat({ format, record, decoded }: History): string {
  const beyond = `a field or a value that format ${format} does not have.`;
  demand(formatOf(RecordSchema, record) <= format, `The record has ${beyond}`);
  const action = decoded[0]?.action?.kind;
  demand(action?.case === "create", "The record does not begin with the creation of a game.");
  demand(action.value.gameId === record.gameId, "The first commit creates another game.");
  demand(action.value.seed.length === SEED_BYTES, `The seed is not ${SEED_BYTES} bytes long.`);
  demand(formatOfPacks(action.value, record.packs) <= format, `A card pack has ${beyond}`);
  return `This is a record of the game ${JSON.stringify(record.gameId)}.`;
}

export function checkCommits(history: History): string {
  const { format, decoded, isForeign } = history;
  const isTooNew = !!whatIsLacking(history);
  demand(decoded.length > 0, "The record has no commits.");
  let time = 0n;
  let events = 0;
  for (const [index, commit] of decoded.entries()) {
    const place = `Commit ${index + 1}`;
    demand(commit, `${place} cannot be decoded.`);
    const fits = isForeign || formatOf(CommitSchema, commit) <= format;
    demand(fits, `${place} has a field or a value that format ${format} does not have.`);
    demand(commit.version === index + 1, `${place} calls itself version ${commit.version}.`);
    demand(commit.timeMs >= time, `${place} goes back in time.`);
    demand(commit.timeMs <= LAST_TIME_MS, `${place} has a time after the year 9999.`);
    demand(commit.excusedMs >= 0n, `${place} excuses a negative time.`);
    demand(keepsPartnersTogether(commit, decoded[0]), `${place} parts a player from their team.`);
    time = commit.timeMs;
    for (const { sequence } of commit.events) {
      events += 1;
      demand(
        isTooNew || sequence === events,
        `${place} has event ${sequence} where ${events} is due.`,
      );
    }
  }
  const sizes = `${counted(decoded.length, "commit")} and ${counted(events, "event")}`;
  return `The record's ${sizes} are in order, with no gap.`;
}

/** Partners go out together, and share a result and a place. That needs no game's rules. */
function keepsPartnersTogether({ events }: Commit, first: Commit | undefined): boolean {
  const action = first?.action?.kind;
  const teams = action?.case === "create" ? action.value.teams.slice(0, MOST_SEATS) : [];
  const isShared = (of: (seat: number) => unknown) =>
    teams.every(({ seats }) => new Set(seats.slice(0, MOST_SEATS).map(of)).size < 2);
  return events.every(({ kind }) => {
    const event = kind.case === "match" ? kind.value.kind : undefined;
    if (event?.case === "seatsOut") return isShared((seat) => event.value.seats.includes(seat));
    const outcome = event?.case === "gameEnded" ? event.value.outcome : undefined;
    return !outcome || isShared((n) => `${outcome.winners.includes(n)} ${outcome.places[n]}`);
  });
}

export function checkChain(history: History): string {
  const hashes = history.hashes();
  const broken = history.record.links.findIndex(({ hash }, at) => !same(hash, hashes[at] ?? []));
  demand(broken < 0, `The chain breaks at version ${broken + 1}.`);
  return `The chain holds up to version ${hashes.length}.`;
}

export function checkCommitment({ creation, decoded }: History): string {
  const first = decoded[0]?.events[0]?.kind;
  const created = first?.case === "match" ? first.value.kind : undefined;
  demand(created?.case === "gameCreated", "The first event does not hold a commitment.");
  const commitment = commitmentTo(creation.seed);
  demand(commitment === created.value.seedCommitment, "The seed is not the one committed to.");
  return `The seed gives the commitment ${commitment}.`;
}

export function checkPacks({ record, creation }: History): string {
  const hashes = record.packs.map((pack) => toHex(sha256(pack)));
  demand(same(hashes, creation.packs), "The card packs are not those that the game began with.");
  return `The record has the ${counted(hashes.length, "card pack")} that the game began with.`;
}
