import type { Catalog, CommitSummary, Dispute, Event, Game, PerspectiveInit } from "../../index.js";
import type { Explain } from "../audit/WhyDialog.js";
import { api } from "../core/api.js";

/** A whole game from one place, whether it is on the server or in a file. */
export interface History {
  latest: Game;
  events: Event[];
  commits: CommitSummary[];
  catalog?: Catalog;
  /** For a file. Those of a stored game can change, and are asked for apart. */
  disputes?: Dispute[];
  gameAt(version: number): Promise<Game | undefined>;
  explain: Explain;
}

/** A place is `all`, `spectator`, a seat's number, or nothing for the caller's own. */
function perspectiveOf(place: string): PerspectiveInit | undefined {
  if (place === "all" || place === "spectator") return { place: { case: place, value: true } };
  return /^\d\d?$/.test(place) ? { place: { case: "seat", value: Number(place) } } : undefined;
}

export async function storedHistory(
  latest: Game,
  token: string | undefined,
  place: string,
): Promise<History> {
  const [client, perspective, { gameId }] = [api(token), perspectiveOf(place), latest];
  const [events, commits, { catalog }] = await Promise.all([
    client.events(gameId, perspective),
    client.commits(gameId, perspective),
    client.catalog.listCards({ gameId }),
  ]);
  const seen = new Map<number, Game | undefined>();
  async function gameAt(atVersion: number) {
    if (!seen.has(atVersion))
      seen.set(atVersion, (await client.games.getGame({ gameId, atVersion, perspective })).game);
    return seen.get(atVersion);
  }
  const explain: Explain = (sequence) =>
    client.audit.explainEvent({ source: { case: "gameId", value: gameId }, sequence, perspective });
  return { latest, events, commits, catalog, gameAt, explain };
}

export async function fileHistory(record: Uint8Array, place: string): Promise<History | undefined> {
  const [client, perspective] = [api(), perspectiveOf(place)];
  const steps = [];
  for await (const step of client.audit.replayRecord({ record, perspective })) steps.push(step);
  const games = steps.map((step) => step.game);
  const latest = games.at(-1);
  return (
    latest && {
      latest,
      events: steps.flatMap((step) => step.events),
      commits: steps.flatMap((step) => step.commit ?? []),
      catalog: steps[0]?.catalog,
      disputes: steps.at(-1)?.disputes,
      gameAt: async (version) => games[version - 1],
      explain: (sequence) =>
        client.audit.explainEvent({
          source: { case: "record", value: record },
          sequence,
          perspective,
        }),
    }
  );
}
