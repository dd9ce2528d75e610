import { durationMs } from "@bufbuild/protobuf/wkt";
import { GameStatus, type Policy, type Seat, type Text } from "../../index.js";
import { read, say } from "./language.js";

export function seatName(seats: Seat[], index: number): string {
  const seat = seats[index];
  if (seat?.bot) {
    // The server numbers bots of one kind, and the log uses its names.
    const name = seat.bot + (/ \d+$/.exec(seat.playerName)?.[0] ?? "");
    return say(`${name} (bot)`, `${name}（ボット）`);
  }
  return seat?.playerName || say(`Seat ${index + 1}`, `席${index + 1}`);
}

export function matchName(seats: Seat[]): string {
  const names = seats.map((seat, index) => (seat.taken ? seatName(seats, index) : "…"));
  return rivalry(names);
}

export function rivalry(names: string[]): string {
  return names.length === 2 ? names.join(say(" vs ", " 対 ")) : names.join(say(", ", "、"));
}

/** Such as "Ann, Bob and Cy". */
export function seatNames(seats: Seat[], indices: number[]): string {
  const names = indices.map((index) => seatName(seats, index));
  const last = names.splice(Math.max(1, names.length - 1));
  return [names.join(say(", ", "、")), ...last].join(say(" and ", "と"));
}

/** The seats that people have taken, but for this one. */
export function otherPeople(seats: Seat[], own: number | undefined): number[] {
  return seats.flatMap(({ taken, bot }, seat) => (taken && !bot && seat !== own ? [seat] : []));
}

export function placeName(place: number): string {
  return say(`${place}${["st", "nd", "rd"][place - 1] ?? "th"}`, `${place}位`);
}

/** Whether the cards were dealt. A game can start without those who did not come. */
export function hasStarted(seats: Seat[]): boolean {
  return seats.every(({ taken, sealed, out }) => (taken && !sealed) || out);
}

/** How many times the item at an index has come before it. Unlike the index, others do not shift it. */
export function copyNumber<T>(items: readonly T[], index: number): number {
  return items.slice(0, index).filter((item) => item === items[index]).length;
}

export function statusName(status: GameStatus): string {
  if (status === GameStatus.WAITING) return say("Waiting for players", "参加者待ち");
  return status === GameStatus.RUNNING ? say("In play", "対戦中") : say("Finished", "終了");
}

/** A warning that a game's packs change built-in cards, or "". */
export function replacedCardsName(cards: Text[]): string {
  const names = cards.map(read).join(say(", ", "、"));
  return names && say(`Not the built-in cards: ${names}`, `標準と異なるカード：${names}`);
}

/** How closely a game is refereed, if more than usually. */
export function safeguardsName(policy?: Policy): string | undefined {
  const { signedMoves, holdRecord } = policy ?? {};
  if (signedMoves && holdRecord) {
    return say("Tournament: signed moves, held record", "大会対戦：署名付き・記録は保留");
  }
  if (signedMoves) return say("Signed moves", "署名付き");
  return holdRecord ? say("A judge releases the record", "記録はジャッジが公開") : undefined;
}

/** What a player must know of a game's broadcast, or "". */
export function broadcastTerms(policy?: Policy): string {
  if (!policy?.broadcastDelay) return "";
  const seconds = durationMs(policy.broadcastDelay) / 1000;
  const delay =
    seconds % 60
      ? say(`${seconds} s`, `${seconds}秒`)
      : say(`${seconds / 60} min`, `${seconds / 60}分`);
  return say(`Every hand is broadcast after ${delay}`, `全員の手札を${delay}遅れで中継`);
}
