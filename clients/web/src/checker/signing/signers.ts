// What the signatures of a whole game prove, seat by seat.

import { type Claim, counted, demand, Unprovable } from "../claims.js";
import type { History } from "../history.js";
import type { Kept } from "../receipts.js";
import { checkIntent } from "./intents.js";
import { SeatKeys, seatOf } from "./seatKeys.js";

const MOST_LISTED = 20;

/** A public key, in hex, that is known to be that of a seat's player. */
export interface PinnedKey {
  seat: number;
  publicKey: string;
}

/** What one key signed. */
interface Tenure {
  seat: number;
  replacesAnother: boolean;
  versions: number[];
  countersigned: number;
}

/** `keepers` says who kept the receipt of each version's write. */
export async function checkSignatures(
  history: History,
  pinned: readonly PinnedKey[],
  keepers: ReadonlyMap<number, readonly Kept[]>,
): Promise<Claim[]> {
  if (history.isForeign) throw new Unprovable("The signatures are on actions not known here.");
  const tenures = await tenuresIn(history);
  for (const { seat, publicKey } of pinned) {
    demand(
      tenures.get(publicKey)?.seat === seat,
      `${history.who(seat)} never signed with the key ${publicKey}, which you gave as theirs. ` +
        "The key was swapped, or signed moves were switched off.",
    );
  }
  if (!history.creation.policy?.signedMoves) {
    throw new Unprovable(
      "The game does not have signed moves, so the operator could have invented any move that no receipt covers.",
    );
  }
  const claims = [...tenures]
    .sort(([, a], [, b]) => a.seat - b.seat)
    .flatMap(([key, tenure]) => {
      const who = history.who(tenure.seat);
      const own = pinned.flatMap(({ seat, publicKey }) => (seat === tenure.seat ? publicKey : []));
      const kept = tenure.versions.flatMap((version) => keepers.get(version) ?? []);
      return [signed(who, key, tenure), signer(who, key, tenure, own, kept)];
    });
  return [...claims, ...unsigned(history)];
}

async function tenuresIn(history: History): Promise<Map<string, Tenure>> {
  const keys = new SeatKeys();
  const tenures = new Map<string, Tenure>();
  for (const commit of history.commits) {
    const intent = await checkIntent(history, keys, commit);
    keys.follow(commit);
    const seat = seatOf(commit);
    if (!intent || seat === undefined) continue;
    const replacesAnother = keys.held.get(seat)?.length !== 1;
    const key = keys.of(seat);
    const tenure = tenures.get(key) ?? { seat, replacesAnother, versions: [], countersigned: 0 };
    tenure.versions.push(commit.version);
    tenure.countersigned = Math.max(tenure.countersigned, intent.version);
    tenures.set(key, tenure);
  }
  return tenures;
}

function signed(who: string, key: string, tenure: Tenure): Claim {
  const { seat, replacesAnother, versions, countersigned } = tenure;
  const [since, commits] = [versions[0], counted(versions.length, "commit")];
  const detail = replacesAnother
    ? `${who} took a new key at version ${since}. From there their ${commits} rest on that key, ${key}.`
    : `${who} signed their ${commits} from version ${since} to ${versions.at(-1)} with the key ${key}, ` +
      `and with them the history up to version ${countersigned}.`;
  return { name: "signatures", result: "proved", detail, seat, since };
}

function signer(
  who: string,
  key: string,
  { seat, versions: [since] }: Tenure,
  pinned: readonly string[],
  keepers: readonly Kept[],
): Claim {
  const it = `key of ${who} from version ${since}`;
  const about = { name: "signers", seat, since };
  const proved = (why: string): Claim => ({
    ...about,
    result: "proved",
    detail: `The ${it} ${why}`,
  });
  const doubted = (why: string): Claim => ({
    ...about,
    result: "not-proved",
    detail: `Nothing proves that the ${it} is theirs. ${why}`,
  });
  if (pinned.includes(key)) return proved("is one that you gave as theirs.");
  if (pinned.length > 0) return doubted("It is not one that you gave as theirs.");
  if (keepers.some((each) => each.seat === seat)) {
    return proved("signed a request in the receipts that you had from them, so it is theirs.");
  }
  const file = keepers.find(({ name }) => name)?.name;
  if (file) return doubted(`It is the key of whoever kept ${JSON.stringify(file)}.`);
  return doubted("That takes a pinned key, or receipts that you name as theirs.");
}

function unsigned(history: History): Claim[] {
  const { creation, commits } = history;
  const doubt = (detail: string): Claim => ({ name: "unsigned", result: "not-proved", detail });
  const claims: Claim[] = creation.seats.flatMap(({ bot }, seat) => {
    const detail = `${history.who(seat)} is a bot, so its moves are the server's word.`;
    return bot ? [{ ...doubt(detail), seat }] : [];
  });
  const others = commits.slice(1).filter((commit) => seatOf(commit) === undefined);
  for (const [areTimeouts, what] of [
    [true, "The timeouts at these versions are the server's word"],
    [
      false,
      "The remedies and other acts at these versions are the word of a judge, the host or the organiser",
    ],
  ] as const) {
    const versions = others
      .filter(({ action }) => (action?.kind.case === "timeOut") === areTimeouts)
      .map(({ version }) => version);
    const more = versions.length > MOST_LISTED ? ", …" : "";
    const listed = versions.slice(0, MOST_LISTED).join(", ") + more;
    if (listed) claims.push(doubt(`${what}: ${listed}.`));
  }
  return claims;
}
