// Each seat's key, and how old a version it may sign over.

import type { Action, Commit } from "../../gen/gyoji/api/v1/record_pb.js";

const KINDS: Record<string, string> = {
  concede: "concession",
  offerDraw: "offer",
  askTakeback: "offer",
  acceptOffer: "answer",
  declineOffer: "answer",
  join: "key",
  rejoin: "key",
  replaceKey: "key",
};

/** Whoever makes the writes on the right, they outdate an intent of the kind on the left. */
const OUTDATED_BY: Record<string, string[]> = {
  move: ["upset", "departure", "move"],
  offer: ["upset", "departure", "move", "offer"],
  answer: ["upset", "departure", "move", "offer"],
  concession: ["upset"],
  reveal: ["settling"],
};

export class SeatKeys {
  /** Each seat's keys, the current one last. */
  readonly held = new Map<number, string[]>();
  /** The seats that were given a new token or invite, and have not written since. */
  readonly replaceable = new Set<number>();
  readonly #used = new Set<string>();
  /** The version of the last write of each kind, by anyone (`move`) and by each seat (`move 0`). */
  readonly #latest = new Map<string, number>();

  of(seat: number): string {
    return this.held.get(seat)?.at(-1) ?? "";
  }

  isNew(key: string): boolean {
    return !this.#used.has(key);
  }

  oldestVersion(seat: number, action: Action | undefined, simultaneous: boolean): number {
    const kind = kindOf(action);
    // A simultaneous intent can cross the other seats' moves, but not its own seat's.
    const marks = (OUTDATED_BY[kind] ?? []).map((other) =>
      other === "move" && simultaneous ? `move ${seat}` : other,
    );
    marks.push(`${kind} ${seat}`);
    if (kind === "concession") marks.push(`move before ${seat}`);
    return Math.max(1, ...marks.map((mark) => this.#latest.get(mark) ?? 0));
  }

  follow(commit: Commit): void {
    const { action, version } = commit;
    const [seat, kind, key] = [seatOf(commit), kindOf(action), keyBroughtBy(action)];
    const latest = this.#latest;
    if (seat !== undefined) {
      if (kind === "move") latest.set(`move before ${seat}`, latest.get(`move ${seat}`) ?? 0);
      latest.set(kind, version).set(`${kind} ${seat}`, version);
      this.replaceable.delete(seat);
      if (key && key !== this.of(seat)) {
        this.held.set(seat, [...(this.held.get(seat) ?? []), key]);
        this.#used.add(key);
      }
    } else if (action?.kind.case === "reissue" || action?.kind.case === "reinvite") {
      this.replaceable.add(action.kind.value.seat);
    }
    const happened = matchEvents(commit).map((event) => event.case);
    if (kind === "remedy" || happened.includes("movesTakenBack")) latest.set("upset", version);
    if (["join", "timeOut"].includes(action?.kind.case ?? "")) latest.set("settling", version);
    if (happened.includes("seatsOut")) latest.set("departure", version);
  }
}

export const seatOf = ({ actor }: Commit): number | undefined =>
  actor?.who.case === "seat" ? actor.who.value : undefined;

export const matchEvents = ({ events }: Commit) =>
  events.flatMap(({ kind }) => (kind.case === "match" ? [kind.value.kind] : []));

/** Undefined for an action of a kind that brings no key. */
export function keyBroughtBy(action: Action | undefined): string | undefined {
  const kind = action?.kind;
  if (kind?.case === "join" || kind?.case === "rejoin") return kind.value.publicKey;
  return kind?.case === "replaceKey" ? kind.value : undefined;
}

function kindOf(action: Action | undefined): string {
  const kind = action?.kind;
  if (kind?.case === "command") return KINDS[kind.value.kind.case ?? ""] ?? "move";
  return KINDS[kind?.case ?? ""] ?? kind?.case ?? "";
}
