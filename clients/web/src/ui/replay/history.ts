import { create, fromBinary } from "@bufbuild/protobuf";
import {
  type Catalog,
  type CommitSummary,
  type Dispute,
  type Event,
  ExplainEventResponseSchema,
  type Game,
  GameSchema,
  ReplayFramesSchema,
  type ReplayPage,
  type Review,
  type ReviewGameRequest,
} from "../../index.js";
import type { Explain } from "../audit/WhyDialog.js";
import { api } from "../core/api.js";
import { language } from "../core/language.js";
import { perspectiveOf } from "../core/places.js";

export type Source = ReviewGameRequest["source"];

/** A whole game from one place, whether it is on the server, in a record or in a saved page. */
export interface History {
  place: string;
  latest: Game;
  events: Event[];
  commits: CommitSummary[];
  catalog?: Catalog;
  /** For a file. Those of a stored game can change, and are asked for apart. */
  disputes?: Dispute[];
  /** How to name the game to the server, unless there is none. */
  source?: Source;
  /** For a saved page. Otherwise the server gives it. */
  review?: Review;
  gameAt(version: number): Promise<Game | undefined>;
  explain: Explain;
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
  const source: Source = { case: "gameId", value: gameId };
  const explain: Explain = (sequence) =>
    client.audit.explainEvent({ source, sequence, perspective });
  return { place, latest, events, commits, catalog, source, gameAt, explain };
}

export async function fileHistory(record: Uint8Array, place: string): Promise<History | undefined> {
  const [client, perspective] = [api(), perspectiveOf(place)];
  const source: Source = { case: "record", value: record };
  const steps = [];
  for await (const step of client.audit.replayRecord({ record, perspective })) steps.push(step);
  const games = steps.map((step) => step.game);
  const latest = games.at(-1);
  return (
    latest && {
      place,
      latest,
      events: steps.flatMap((step) => step.events),
      commits: steps.flatMap((step) => step.commit ?? []),
      catalog: steps[0]?.catalog,
      disputes: steps.at(-1)?.disputes,
      gameAt: async (version) => games[version - 1],
      source,
      explain: (sequence) => client.audit.explainEvent({ source, sequence, perspective }),
    }
  );
}

export function savedHistory(page: ReplayPage, place: string): History {
  const track = page.tracks.find((t) => t.place === place && t.language === language.peek());
  const frames = fromBinary(ReplayFramesSchema, track?.frames ?? new Uint8Array());
  const { games, events, commits, grounds, disputes } = frames;
  const gameAt = (version: number) =>
    fromBinary(GameSchema, games[version - 1] ?? new Uint8Array());

  function causesOf(event?: Event): Event[] {
    if (!event) return [];
    return [...(event.cause < event.sequence ? causesOf(events[event.cause - 1]) : []), event];
  }

  async function explain(sequence: number) {
    const chain = causesOf(events[sequence - 1]);
    const origin = commits[(chain[0]?.version ?? 0) - 1];
    const steps = chain.map((event) => {
      const { working, cardName, cardText } = grounds[event.sequence - 1] ?? {};
      return { event, working, cardName, cardText, rule: page.rules[event.rule] };
    });
    return create(ExplainEventResponseSchema, { explanation: { origin, steps } });
  }

  return {
    place,
    latest: gameAt(games.length),
    events,
    commits,
    catalog: page.catalog,
    disputes,
    review: page.review,
    gameAt: async (version) => gameAt(version),
    explain,
  };
}
