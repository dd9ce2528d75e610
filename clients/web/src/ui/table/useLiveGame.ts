import { durationMs, timestampMs } from "@bufbuild/protobuf/wkt";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import {
  type Catalog,
  type Event,
  type Game,
  isRolledBack,
  problemOf,
  type Receipt,
} from "../../index.js";
import { api } from "../core/api.js";
import { language } from "../core/language.js";
import { perspectiveOf } from "../core/places.js";
import { PACE_MS } from "./News.js";

/** The table is drawn with the events of so many, and the rest of a long log comes after. */
const FIRST_VERSIONS_TOLD = 100;

export interface LiveGame {
  game: Game;
  /** The receipt of `game`, by which the server knows the history that a move is made on. */
  receipt?: Receipt;
  /** Whether the server has taken back moves that this table had shown. */
  rolledBack: boolean;
  events: Event[];
  catalog?: Catalog;
  /** The server's time less this machine's. */
  skewMs: number;
  connected: boolean;
  /** From where it is seen, if not from the token's own place. */
  place?: string;
}

/** Follows a game. Nothing but the token is kept here, so a reload or a restart loses nothing. */
export function useLiveGame(gameId: string, token?: string, place?: "all" | "broadcast") {
  const [live, setLive] = useState<LiveGame>();
  const [error, setError] = useState<unknown>();
  const shown = useRef<Receipt | undefined>(undefined);
  const cards = useRef<Promise<{ catalog?: Catalog }>>(Promise.resolve({}));
  shown.current = live?.receipt;

  /** Takes the next version, from the stream or from a move's answer, whichever comes first. */
  function advance({ game, events, receipt }: { game?: Game; events: Event[]; receipt?: Receipt }) {
    setLive((old) =>
      old && game?.version === old.game.version + 1
        ? { ...old, game, receipt, events: [...old.events, ...events] }
        : old,
    );
  }

  async function follow(signal: AbortSignal, rolledBack = false): Promise<void> {
    try {
      await followFromNow(signal, rolledBack);
    } catch (failure) {
      if (problemOf(failure)?.reason === "NOT_YET_BROADCAST" && !signal.aborted) {
        setError(failure);
        await new Promise((wake) => setTimeout(wake, 2000));
        return follow(signal, rolledBack);
      }
      if (!isRolledBack(failure)) throw failure;
      await follow(signal, true);
    }
  }

  async function followFromNow(signal: AbortSignal, rolledBack: boolean) {
    // An outage is waited out, and the table stays as it was meanwhile.
    const client = api(token, Number.POSITIVE_INFINITY);
    const perspective = perspectiveOf(place);
    let { game, receipt } = await client.games.getGame({ gameId, perspective }, { signal });
    if (!game) return;
    const afterVersion = game.version;
    const delay = place === "broadcast" && game.policy?.broadcastDelay;
    const timeNow = game.clock?.serverTime ? timestampMs(game.clock.serverTime) : Date.now();
    const skewMs = delay ? -durationMs(delay) : timeNow - Date.now();
    const skipped = Math.max(0, afterVersion - FIRST_VERSIONS_TOLD);
    const [history, { catalog }] = await Promise.all([
      client.events(gameId, perspective, skipped),
      cards.current,
    ]);
    if (signal.aborted) return;
    const events = history.filter((event) => event.version <= afterVersion);
    setError(undefined);
    setLive({ game, receipt, rolledBack, events, catalog, skewMs, connected: true, place });
    async function tellTheRest() {
      const whole = await client.events(gameId, perspective);
      const earlier = whole.filter((event) => event.version <= skipped);
      // The table may have been drawn afresh meanwhile, with a log of its own.
      setLive((old) =>
        old && old.events[0] === events[0] ? { ...old, events: [...earlier, ...old.events] } : old,
      );
    }
    // Moves do not wait for it, since a clock may be running.
    if (skipped) tellTheRest().catch((failure) => signal.aborted || setError(failure));
    let resumed = false;
    function onConnection(connected: boolean) {
      resumed ||= !connected;
      setLive((old) => old && { ...old, connected });
    }
    for await (const update of client.watch(gameId, {
      afterVersion,
      seen: receipt,
      perspective,
      signal,
      onConnection,
    })) {
      // The stream vouches only for what it has sent, and a move's answer may have come before it.
      if (resumed && shown.current && shown.current.version > game.version) {
        const { version, chainHash } = shown.current;
        await client.games.getGame({ gameId, seen: { version, chainHash } }, { signal });
      }
      resumed = false;
      const { clock, serverTime } = update.heartbeat ?? {};
      if (clock && serverTime) {
        const skewMs = timestampMs(serverTime) - Date.now();
        setLive((old) => old && { ...old, game: { ...old.game, clock }, skewMs });
      }
      if (!update.game) continue;
      if (isBotsMove(game)) await new Promise((wake) => setTimeout(wake, PACE_MS));
      if (signal.aborted) return;
      game = update.game;
      advance(update);
    }
  }

  // One seat's table must never be shown, or played, with another's token.
  useLayoutEffect(() => {
    setLive(undefined);
    setError(undefined);
  }, [gameId, token, place === "broadcast"]);

  useEffect(() => {
    const leaving = new AbortController();
    // The cards are the largest part, so they set off first. `follow` tells of any failure.
    const { catalog } = api(token, Number.POSITIVE_INFINITY);
    cards.current = catalog.listCards({ gameId }, { signal: leaving.signal });
    cards.current.catch(() => {});
    follow(leaving.signal).catch((failure) => leaving.signal.aborted || setError(failure));
    return () => leaving.abort();
  }, [gameId, token, place, language.value]);

  return { live, error, advance };
}

/** Never in a timed game, where the wait would be on the player's clock. */
function isBotsMove({ clock, waitingFor, seats }: Game): boolean {
  if (clock || document.hidden) return false;
  return waitingFor.length > 0 && waitingFor.every((seat) => seats[seat]?.bot);
}
