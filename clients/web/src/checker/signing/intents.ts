// Whether one commit is what its seat signed.

import { create, equals } from "@bufbuild/protobuf";
import type { MatchEvent } from "../../gen/gyoji/api/v1/event_pb.js";
import { OfferKind } from "../../gen/gyoji/api/v1/game_pb.js";
import {
  ActionSchema,
  type Commit,
  type Intent,
  IntentSchema,
  type SeatPlan,
} from "../../gen/gyoji/api/v1/record_pb.js";
import { demand } from "../claims.js";
import { same, signedBy } from "../crypto.js";
import { formatOf } from "../formats.js";
import type { History } from "../history.js";
import { NEWEST_FORMAT } from "../known.js";
import { intentStatement } from "../statements.js";
import { decode } from "../wire.js";
import { keyBroughtBy, matchEvents, type SeatKeys, seatOf } from "./seatKeys.js";

const SEATS_ALONE = ["command", "dispute", "join", "rejoin", "replaceKey", "reveal"];

/** The commit's intent, if its maker is one who signs. `keys` are as before the commit. */
export async function checkIntent(
  history: History,
  keys: SeatKeys,
  commit: Commit,
): Promise<Intent | undefined> {
  const { gameId, policy, seats } = history.creation;
  const { action, signed } = commit;
  const [it, seat, brought] = [`Commit ${commit.version}`, seatOf(commit), keyBroughtBy(action)];
  if (policy?.signedMoves) {
    const isSeats = SEATS_ALONE.includes(action?.kind.case ?? "");
    demand(seat !== undefined || !isSeats, `${it} is a player's act, but no seat signed it.`);
    demand(
      !putsWordsInAMouth(commit, seats),
      `${it} has events that its action does not sign for.`,
    );
  }
  if (!policy?.signedMoves || seat === undefined || seats[seat]?.bot) {
    demand(
      !signed && !brought && action?.kind.case !== "replaceKey",
      `${it} has a key or a signature, though the record says that its maker does not sign.`,
    );
    return undefined;
  }
  demand(signed, `${it} is not signed, though the game has signed moves.`);
  const key = brought ?? keys.of(seat);
  const holds = await signedBy(key, intentStatement(signed.intent), signed.signature);
  demand(holds, `${it} is not signed by its seat's key.`);
  const intent = decode(IntentSchema, signed.intent);
  demand(
    intent &&
      formatOf(IntentSchema, intent) <= NEWEST_FORMAT &&
      intent.gameId === gameId &&
      intends(intent, commit, seats[seat]),
    `${it} is not what was signed: its action, its seat or its game differs.`,
  );
  demand(
    brought === undefined || mayTake(keys, commit, seat, brought),
    `${it} gives a seat a key that it was not allowed to take.`,
  );
  if (keys.isNew(key) && !intent.version && !intent.chainHash.length) return intent;
  const hash = intent.version < commit.version && history.hashes()[intent.version - 1];
  demand(hash && same(hash, intent.chainHash), `${it} was signed over another history.`);
  demand(
    keys.isNew(key) || intent.version >= keys.oldestVersion(seat, action, intent.simultaneous),
    `${it} was signed for an earlier point in the game, and was used twice or kept for later.`,
  );
  return intent;
}

function intends({ seat, action: meant }: Intent, commit: Commit, plan?: SeatPlan): boolean {
  const done = commit.action;
  const none = create(ActionSchema);
  if (done?.kind.case !== "join" && done?.kind.case !== "rejoin") {
    return seat === seatOf(commit) && equals(ActionSchema, meant ?? none, done ?? none);
  }
  if (seat !== undefined || meant?.kind.case !== "join") return false;
  // Whoever comes back to a seat keeps its name and entropy, and a host can fix a name.
  const source = done.kind.case === "join" ? done.kind.value : meant.kind.value;
  const { playerName } = plan?.playerName ? meant.kind.value : source;
  const { entropy, entropyCommitment } = source;
  const value = { playerName, entropy, entropyCommitment, publicKey: done.kind.value.publicKey };
  return equals(ActionSchema, meant, create(ActionSchema, { kind: { case: "join", value } }));
}

function mayTake(keys: SeatKeys, { action }: Commit, seat: number, key: string): boolean {
  if (action?.kind.case === "join") return !keys.held.has(seat) && keys.isNew(key);
  const keepsItsOwn = key === keys.of(seat) && action?.kind.case !== "replaceKey";
  return keys.held.has(seat) && keys.replaceable.has(seat) && (keepsItsOwn || keys.isNew(key));
}

function putsWordsInAMouth(commit: Commit, seats: { bot: string }[]): boolean {
  const action = commit.action?.kind;
  const command = (action?.case === "command" && action.value.kind.case) || "";
  const seat = seatOf(commit);
  return matchEvents(commit).some((event) => {
    const word = wordIn(event, seat);
    // The referee declines for a bot, in the commit that makes the offer.
    if (word?.[0] === "declineOffer" && seats[word[1] ?? -1]?.bot) return false;
    return word && (word[0] !== command || word[1] !== seat);
  });
}

/** The command that an event tells of, and whose it is. */
function wordIn(
  event: MatchEvent["kind"],
  actor?: number,
): [string, number | undefined] | undefined {
  switch (event.case) {
    case "conceded":
      return ["concede", event.value.seat];
    case "offerMade": {
      const { kind, seat = 0 } = event.value.offer ?? {};
      return [kind === OfferKind.DRAW ? "offerDraw" : "askTakeback", seat];
    }
    case "offerAnswered":
      return [event.value.accepted ? "acceptOffer" : "declineOffer", event.value.seat];
    case "movesTakenBack":
      return ["acceptOffer", actor];
    default:
      return undefined;
  }
}
