// A place to look from is `all`, `spectator`, `broadcast` or a seat's number, as an address has it.

import type { Game, PerspectiveInit } from "../../index.js";
import { say } from "./language.js";
import { seatName } from "./names.js";

/** Anything else is the caller's own place. */
export function perspectiveOf(place = ""): PerspectiveInit | undefined {
  if (place === "all" || place === "spectator" || place === "broadcast")
    return { place: { case: place, value: true } };
  return /^\d\d?$/.test(place) ? { place: { case: "seat", value: Number(place) } } : undefined;
}

/** A game's places, each with its name. */
export function placesOf({ seats, policy }: Game): Map<string, string> {
  const places = new Map(seats.map((_, seat) => [String(seat), seatName(seats, seat)]));
  places.set("spectator", say("A spectator", "観戦者"));
  if (policy?.broadcastDelay) places.set("broadcast", say("The broadcast", "中継"));
  return places.set("all", say("All cards shown", "すべて公開"));
}

/** The broadcast's place, if the game has one. It is never offered to a player. */
export function broadcastFor({ policy, viewerSeat }: Game): string | undefined {
  return policy?.broadcastDelay && viewerSeat === undefined ? "broadcast" : undefined;
}
