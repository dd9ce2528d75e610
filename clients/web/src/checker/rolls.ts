// Whether every use of chance came from the seed and the players' entropy.

import type { Roll } from "../gen/gyoji/api/common/v1/roll_pb.js";
import type { Event } from "../gen/gyoji/api/v1/event_pb.js";
import { counted, demand, Unprovable } from "./claims.js";
import { type Hmac, hmacWith, same } from "./crypto.js";
import { seating } from "./entropy.js";
import { type History, whatIsLacking } from "./history.js";
import { chanceKey } from "./statements.js";
import { Stream } from "./stream.js";

const SHUFFLE = "shuffle";
const GOES_BACK = ["remedyApplied", "movesTakenBack"];

interface Shuffled {
  seat: number;
  size: number;
  order: string[];
  /** How many cards at each end of the order stayed as they lay. */
  seenTop?: number;
  seenBottom?: number;
}

export function checkRolls(history: History): string {
  if (whatIsLacking(history))
    throw new Unprovable("The rolls follow rules that are not known here.");
  const { creation, commits } = history;
  const { entropies, dealtAt } = seating(history);
  const underKey = hmacWith(chanceKey(creation, entropies));
  const counts = new Map<string, number>();
  let shuffles = 0;
  let picks = 0;
  let unread = 0;
  for (const [index, commit] of commits.entries()) {
    for (const event of commit.events) {
      const place = `Event ${event.sequence}, in version ${index + 1},`;
      const deck = shuffledDeck(event);
      const isOwn = event.kind.case === "other";
      const shuffleRolls = event.rolls.filter(({ purpose }) => purpose === SHUFFLE).length;
      if (deck)
        demand(shuffleRolls === 1, `${place} is a shuffle without exactly one roll for it.`);
      else if (!isOwn)
        demand(shuffleRolls === 0, `${place} has a shuffle's roll but shuffles no deck.`);
      if (deck?.seenTop || deck?.seenBottom)
        demand(commit.events.some(goesBack), `${place} leaves cards unshuffled with no rewind.`);

      for (const roll of event.rolls) {
        demand(index >= dealtAt, `${place} uses chance before every seat's entropy is in.`);
        demand(roll.seat < creation.seats.length, `${place} rolls for a seat that is not there.`);
        const name = `${roll.seat} ${roll.purpose}`;
        const due = counts.get(name) ?? 0;
        demand(
          roll.count === due,
          `${place} has a roll counted ${roll.count} where ${due} is due.`,
        );
        counts.set(name, due + 1);
        if (deck && roll.purpose === SHUFFLE) {
          checkShuffle(underKey, roll, deck, place);
          shuffles += 1;
        } else if (isOwn && roll.purpose === SHUFFLE) {
          unread += 1;
        } else {
          checkPick(underKey, roll, place);
          picks += 1;
        }
      }
    }
  }
  const rolled = `${counted(shuffles, "shuffle")} and ${counted(picks, "pick")}`;
  if (unread > 0) {
    throw new Unprovable(
      `The seed gives ${rolled}, but the game keeps the result of ${counted(unread, "shuffle")} in events that only its rules can read.`,
    );
  }
  return `The seed gives every recorded roll: ${rolled}.`;
}

function goesBack({ kind }: Event): boolean {
  return kind.case === "match" && GOES_BACK.includes(kind.value.kind.case ?? "");
}

function shuffledDeck({ kind: game }: Event): Shuffled | undefined {
  if (game.case === "shuffled") return game.value;
  if (game.case !== "sheep" && game.case !== "animals") return undefined;
  const { kind } = game.value;
  // A solitaire's shuffle names no seat.
  return kind.case === "deckShuffled" ? { seat: 0, ...kind.value } : undefined;
}

function checkShuffle(underKey: Hmac, roll: Roll, deck: Shuffled, place: string) {
  demand(roll.picked === undefined, `${place} passes a pick off as its shuffle.`);
  demand(roll.seat === deck.seat, `${place} shuffles with another seat's roll.`);
  const { seenTop = 0, seenBottom = 0 } = deck;
  const sizesAgree =
    seenTop + roll.size + seenBottom === deck.size && deck.size === deck.order.length;
  demand(sizesAgree, `${place} disagrees with itself on how many cards were shuffled.`);
  const shuffled = deck.order.slice(seenTop, seenTop + roll.size);
  const order = new Stream(underKey, roll).shuffle(shuffled.toSorted(byCodePoint));
  demand(same(order, shuffled), `${place} has an order that the seed does not give.`);
}

/** The order of the UTF-8 bytes. The default, by UTF-16 units, differs beyond U+FFFF. */
function byCodePoint(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

function checkPick(underKey: Hmac, roll: Roll, place: string) {
  demand(roll.picked !== undefined, `${place} has a roll that is neither a shuffle nor a pick.`);
  demand(roll.size > 0, `${place} picks among nothing.`);
  const picked = new Stream(underKey, roll).below(roll.size);
  demand(roll.picked === picked, `${place} picks ${roll.picked} where the seed gives ${picked}.`);
}
