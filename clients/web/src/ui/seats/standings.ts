import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type Game, GameStatus, isTransient } from "../../index.js";
import { api, STANDING_ONLY } from "../core/api.js";
import { type Loading, useTick } from "../core/hooks.js";
import { language } from "../core/language.js";
import { type MyGame, myGames, remember, seatToken } from "../core/myGames.js";
import { otherPeople, seatNames } from "../core/names.js";

export const REFRESH_MS = 5000;
const MOST_WATCHED = 20;

/** How each of this browser's games stood when it was last asked about. */
export const standings = signal<Record<string, Loading<Game> | undefined>>({});

const asking = new Set<string>();

/** The games in which this browser has a seat, or is yet to take one, newest first. */
export function heldGames(): [gameId: string, mine: MyGame][] {
  return Object.entries(myGames())
    .filter(
      ([, mine]) =>
        mine?.joining || mine?.organiserToken || Object.keys(mine?.tokens ?? {}).length > 0,
    )
    .sort(([, a], [, b]) => b.since - a.since);
}

export async function refreshStanding(gameId: string): Promise<void> {
  if (asking.has(gameId)) return;
  asking.add(gameId);
  const { value, error }: Loading<Game> = await api(
    seatToken(gameId) ?? myGames()[gameId]?.organiserToken,
    0,
  )
    .games.getGame({ gameId, omit: STANDING_ONLY })
    .then(
      ({ game }) => ({ value: game }),
      (error) => ({ error }),
    );
  asking.delete(gameId);
  const mine = myGames()[gameId];
  if (!mine || isTransient(error)) return;
  standings.value = { ...standings.value, [gameId]: { value, error } };
  const over = Boolean(value?.outcome);
  if (value && over !== Boolean(mine.over)) remember(gameId, { over });
}

/** The seat of this browser's that a game waits for, if there is one. */
export function seatAwaited(gameId: string): number | undefined {
  const tokens = myGames()[gameId]?.tokens ?? {};
  return standings.value[gameId]?.value?.waitingFor.find((seat) => seat in tokens);
}

/** Who has asked for a rematch that this browser's seat has yet to answer, or "". */
export async function askingForRematch({ gameId, seats, viewerSeat }: Game): Promise<string> {
  const { rematch } = await api(seatToken(gameId), 0).games.getRematch({ gameId });
  const next = rematch?.game;
  if (next?.status !== GameStatus.WAITING || next.seats[viewerSeat ?? 0]?.taken) return "";
  return seatNames(seats, otherPeople(next.seats, viewerSeat));
}

/** Keeps the standings current, and counts the games in which a person or a clock is kept waiting. */
export function useGamesAwaitingMe(except: string | undefined): number {
  const watched = () =>
    heldGames()
      .filter(([gameId, { over }]) => !over && gameId !== except)
      .slice(0, MOST_WATCHED)
      .map(([gameId]) => gameId);
  useEffect(() => {
    if (except) standings.value = { ...standings.value, [except]: undefined };
    watched().forEach(refreshStanding);
  }, [useTick(REFRESH_MS, true), except, language.value]);
  const known = standings.value;
  return watched().filter((gameId) => {
    const game = known[gameId]?.value;
    const pressing = game && (game.clock || game.seats.filter(({ bot }) => !bot).length > 1);
    return pressing && seatAwaited(gameId) !== undefined;
  }).length;
}
