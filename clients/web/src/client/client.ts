import { create, type MessageInitShape, type Registry } from "@bufbuild/protobuf";
import { durationFromMs } from "@bufbuild/protobuf/wkt";
import {
  type CallOptions,
  type Client,
  Code,
  ConnectError,
  createClient,
} from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { commitmentToEntropy } from "../checker/statements.js";
import type { CommitSummary } from "../gen/gyoji/api/v1/audit_pb.js";
import { AuditService } from "../gen/gyoji/api/v1/audit_service_pb.js";
import { CatalogService } from "../gen/gyoji/api/v1/catalog_service_pb.js";
import type { CommandSchema } from "../gen/gyoji/api/v1/envelopes_pb.js";
import type { Event } from "../gen/gyoji/api/v1/event_pb.js";
import type { Game, PerspectiveSchema } from "../gen/gyoji/api/v1/game_pb.js";
import {
  GameService,
  type JoinGameRequest,
  JoinGameRequestSchema,
  type JoinGameResponse,
  type ReplaceKeyResponse,
  type SubmitCommandResponse,
  type WatchGameResponse,
} from "../gen/gyoji/api/v1/game_service_pb.js";
import { JudgeService } from "../gen/gyoji/api/v1/judge_service_pb.js";
import { type FeedItem, LobbyService } from "../gen/gyoji/api/v1/lobby_service_pb.js";
import { problemOf } from "./errors.js";
import {
  afterLooking,
  fillRequestId,
  keepReceipts,
  learnFirst,
  nameTheGame,
  retry,
  sendHeaders,
  signWrites,
} from "./interceptors.js";
import { randomId } from "./random.js";
import { type KeyOptions, ReceiptKeeper, type ReceiptStore } from "./receipts.js";
import { resume, type StreamOptions } from "./resume.js";
import { awaitTheDeal, revealIfDue, revealLater } from "./sealing.js";
import { entropyOf, newKey, publicKeyOf, type Seen, sign, signAction } from "./signing.js";
import { GameTypes } from "./types.js";

export type CommandInit = MessageInitShape<typeof CommandSchema>;
export type PerspectiveInit = MessageInitShape<typeof PerspectiveSchema>;
export type JoinInit = MessageInitShape<typeof JoinGameRequestSchema>;

export interface ClientOptions extends KeyOptions {
  /** A seat's, a judge's or a host's token. With none, the client is a spectator. */
  token?: string;
  /** In a game with signed moves, the seat's secret key, with which every write is then signed. */
  key?: string;
  /** The language of labels and sentences. */
  language?: "en" | "ja";
  /** The parts that `watch` and `submit` do without, which the server then does not make. */
  omit?: { text?: boolean; view?: boolean };
  /** How often a lost call is sent again. The default, 12, lasts about 20 seconds. */
  retries?: number;
  /** Where receipts go. By default that is memory, and a seat in a signed game also saves them. */
  receipts?: ReceiptStore;
  /** Binary messages, the default, or JSON, which is easier to read in a network panel. */
  format?: "binary" | "json";
  fetch?: typeof fetch;
}

export interface WatchOptions extends StreamOptions {
  /** The last version that the caller already has. */
  afterVersion?: number;
  /** The receipt of `afterVersion`, so that the stream continues no other history. */
  seen?: Seen;
  perspective?: PerspectiveInit;
}

/** A seat that has been taken. In a game with signed moves, keep `key` with the token. */
export type Joined = JoinGameResponse & { key?: string };

/** A server's five services. Unary calls get request ids and retries, and their receipts are kept. */
export class Gyoji {
  readonly games: Client<typeof GameService>;
  readonly audit: Client<typeof AuditService>;
  readonly catalog: Client<typeof CatalogService>;
  readonly lobby: Client<typeof LobbyService>;
  readonly judge: Client<typeof JudgeService>;
  readonly receipts: ReceiptStore;

  /** `url` is the server's HTTP address. */
  constructor(
    readonly url: string,
    private readonly options: ClientOptions = {},
    /** Only `as` gives these two. */
    private readonly gameTypes: GameTypes = new GameTypes(async () => {
      // In binary, since the answer holds options that JSON cannot be read into without it.
      const { catalog } = new Gyoji(url, { ...options, token: undefined, format: "binary" });
      return (await catalog.listGameKinds({})).kinds;
    }),
    private readonly keeper: ReceiptKeeper = new ReceiptKeeper(
      options,
      async () =>
        (await new Gyoji(url, { ...options, token: undefined }).audit.listSigningKeys({})).keys,
    ),
  ) {
    this.receipts = keeper.store;
    const transport = createConnectTransport({
      baseUrl: url,
      useBinaryFormat: options.format !== "json",
      jsonOptions: { registry: gameTypes.registry },
      fetch: options.fetch,
      interceptors: [
        ...(options.format === "json" ? [learnFirst(gameTypes)] : []),
        sendHeaders(options.token, options.language),
        nameTheGame,
        fillRequestId,
        signWrites(options.key, (gameId, atVersion) => this.games.getGame({ gameId, atVersion })),
        afterLooking((shown) => revealIfDue(this.games, options.key, keeper, shown)),
        keepReceipts(keeper, gameTypes),
        retry(options.retries ?? 12),
      ],
    });
    this.games = createClient(GameService, transport);
    this.audit = createClient(AuditService, transport);
    this.catalog = createClient(CatalogService, transport);
    this.lobby = createClient(LobbyService, transport);
    this.judge = createClient(JudgeService, transport);
  }

  /** The same client under another token and its key. They share their receipts. */
  as(token: string, key?: string): Gyoji {
    return new Gyoji(this.url, { ...this.options, token, key }, this.gameTypes, this.keeper);
  }

  /** The public key that has signed the latest receipts, to give as an option next time. */
  get serverKey(): string {
    return this.keeper.serverKey;
  }

  /** The messages of the server's games that are not built in, for `anyPack` and `anyUnpack`. */
  async types(): Promise<Registry> {
    await this.gameTypes.learn();
    return this.gameTypes.registry;
  }

  /**
   * Takes a seat. Pass a commitment that you have already read, or it is read now.
   * A game with signed moves is joined with this client's key, or else with a new one.
   * Its entropy is sealed, and revealed in the background, or by any later look with that key.
   */
  async join(request: JoinInit, seedCommitment?: string): Promise<Joined> {
    const commitment = seedCommitment ?? (await this.#lookFirst(request)).game?.seedCommitment;
    const joined = await this.#joinWith(prepareJoin(request), this.options.key);
    const { receipt, game } = joined;
    if (receipt?.seedCommitment !== commitment || receipt?.seeded !== game?.seeded) {
      throw new ConnectError(
        "The server changed its seed, or its word on it, after it saw your entropy.",
        Code.DataLoss,
      );
    }
    if (!joined.key || !game?.seats[joined.seat ?? 0]?.sealed) return joined;
    const { games } = this.as(joined.token, joined.key);
    if (receipt?.revealing) {
      const shown = await awaitTheDeal(games, game.gameId);
      return { ...joined, game: shown.game, receipt: shown.receipt };
    }
    void revealLater(games, game.gameId);
    return joined;
  }

  /** A game that bars spectators lets in the holder of a new invite to one of its seats. */
  #lookFirst({ gameId, invite }: JoinInit) {
    return this.games.getGame({ gameId }).catch((barred) => {
      if (!invite || problemOf(barred)?.reason !== "SPECTATORS_BARRED") throw barred;
      return this.as(invite.trim())
        .games.getGame({ gameId })
        .catch((error) => {
          throw problemOf(error)?.reason === "UNKNOWN_TOKEN" ? barred : error;
        });
    });
  }

  async #joinWith(request: JoinGameRequest, key?: string): Promise<Joined> {
    try {
      const sent = key && !request.signed ? await this.signJoin(request, key) : request;
      return Object.assign(await this.games.joinGame(sent), key && { key });
    } catch (error) {
      if (key || problemOf(error)?.reason !== "SIGNATURE_NEEDED") throw error;
      return this.#joinWith(request, newKey());
    }
  }

  /** As `prepareJoin`, for a game with signed moves. Save the key with the result. */
  async signJoin(wanted: JoinInit, key: string): Promise<JoinGameRequest> {
    const { gameId = "", playerName } = wanted;
    const entropyCommitment = commitmentToEntropy(gameId, entropyOf(key, gameId));
    const sealed = { entropy: "", entropyCommitment, publicKey: publicKeyOf(key) };
    const request = { ...prepareJoin(wanted), ...sealed };
    // If they may not look, joining will say what is wrong.
    const shown = await this.#lookFirst(request).catch((error) => {
      if (problemOf(error)?.reason !== "SPECTATORS_BARRED") throw error;
    });
    const action = { kind: { case: "join", value: { playerName, ...sealed } } } as const;
    return { ...request, signed: sign(key, { gameId, ...seenVersion(shown?.receipt), action }) };
  }

  /** Makes this client's key the seat's, as the first write with a token that was reissued. */
  replaceKey(gameId: string): Promise<ReplaceKeyResponse> {
    return this.games.replaceKey({ gameId, publicKey: publicKeyOf(this.options.key ?? "") });
  }

  /**
   * Makes a move in the game as it was seen. It is refused as stale if the game has moved on.
   * With the receipt that came with `game`, it is also refused if that version was rolled back.
   */
  submit(
    game: Game,
    command: CommandInit | undefined,
    seen?: Seen,
    options?: CallOptions,
  ): Promise<SubmitCommandResponse> {
    const { key, omit } = this.options;
    const canSignNow = key && seen && command && command.kind?.case !== "concede";
    return this.games.submitCommand(
      {
        gameId: game.gameId,
        expectedVersion: game.version,
        command,
        seen: seenVersion(seen),
        omit,
        signed: canSignNow
          ? signAction(key, game, seen, { case: "command", value: command })
          : undefined,
      },
      options,
    );
  }

  /** Offers a draw, or asks to take back this seat's last move. It then stands in `game.offer`. */
  offer(game: Game, kind: "draw" | "takeback", seen?: Seen): Promise<SubmitCommandResponse> {
    const command = kind === "draw" ? "offerDraw" : "askTakeback";
    return this.submit(game, { kind: { case: command, value: {} } }, seen);
  }

  /** Answers the offer that stands in `game`. */
  answer(game: Game, reply: "accept" | "decline", seen?: Seen): Promise<SubmitCommandResponse> {
    return this.submit(game, { kind: { case: `${reply}Offer`, value: {} } }, seen);
  }

  /**
   * Every version after `afterVersion`, once each and in order, and heartbeats, across outages.
   * If a restore takes one of them back it fails, and `isRolledBack` says so: get the game again.
   */
  async *watch(gameId: string, options: WatchOptions = {}): AsyncGenerator<WatchGameResponse> {
    let { afterVersion = 0, seen, perspective } = options;
    const open = (signal: AbortSignal) =>
      this.games.watchGame(
        { gameId, afterVersion, seen: seenVersion(seen), perspective, omit: this.options.omit },
        { signal },
      );
    for await (const update of resume(open, options)) {
      if (update.game) afterVersion = update.game.version;
      seen = update.receipt ?? seen;
      await this.keeper.accept(update);
      await revealIfDue(this.games, this.options.key, this.keeper, update);
      yield update;
    }
  }

  /**
   * A host's news after an item's `cursor` or `position`, once each and in order, across outages.
   * If a restore takes the cursor's item back it fails, and `isRolledBack` says so.
   */
  async *feed(after: bigint | string = 0n, options: StreamOptions = {}): AsyncGenerator<FeedItem> {
    let place = typeof after === "string" ? { afterCursor: after } : { afterPosition: after };
    const open = (signal: AbortSignal) => this.lobby.watchFeed(place, { signal });
    for await (const { item } of resume(open, options)) {
      if (!item) continue;
      place = { afterCursor: item.cursor };
      yield item;
    }
  }

  /** The next items of `feed`, in one call. If there are none, it waits up to 30 s for some. */
  async pollFeed(
    afterCursor = "",
    { maxWaitMs = 0, ...options }: CallOptions & { maxWaitMs?: number } = {},
  ): Promise<FeedItem[]> {
    if (!Number.isFinite(maxWaitMs)) {
      throw new ConnectError(`${maxWaitMs} is not a length of time.`, Code.InvalidArgument);
    }
    const request = { afterCursor, maxWait: durationFromMs(maxWaitMs) };
    return (await this.lobby.pollFeed(request, options)).items;
  }

  /** A game's whole history. */
  async events(gameId: string, perspective?: PerspectiveInit, afterVersion = 0): Promise<Event[]> {
    const all = await pages((pageToken) =>
      this.games.listEvents({ gameId, perspective, afterVersion, pageToken }),
    );
    return all.flatMap((page) => page.events);
  }

  /** A game's whole timeline. */
  async commits(gameId: string, perspective?: PerspectiveInit): Promise<CommitSummary[]> {
    const all = await pages((pageToken) =>
      this.audit.listCommits({ gameId, perspective, pageToken }),
    );
    return all.flatMap((page) => page.commits);
  }

  /** A game's record file, once the caller may have it. */
  async record(gameId: string): Promise<Uint8Array<ArrayBuffer>> {
    const chunks: BlobPart[] = [];
    for await (const { chunk } of this.audit.exportRecord({ gameId })) chunks.push(chunk.slice());
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  }
}

function seenVersion(seen?: Seen): Seen | undefined {
  return seen && { version: seen.version, chainHash: seen.chainHash };
}

const OWN_CHANCE = newKey();

/**
 * Adds a request id and entropy. Save the result before `join` to get the token even after a crash.
 * A second try has the same entropy, or a server could fail joins until it liked the deal. To keep
 * that up over a restart, keep a `secret` from `newKey`.
 */
export function prepareJoin(request: JoinInit, secret = OWN_CHANCE): JoinGameRequest {
  const given = create(JoinGameRequestSchema, request);
  const made = given.entropyCommitment
    ? ""
    : entropyOf(secret, `${given.gameId} ${given.invite.trim()}`);
  return { ...given, requestId: given.requestId || randomId(), entropy: given.entropy || made };
}

/** Every page of a listing. */
export async function pages<Page extends { nextPageToken: string }>(
  get: (pageToken: string) => Promise<Page>,
): Promise<Page[]> {
  let page = await get("");
  const all = [page];
  while (page.nextPageToken) {
    page = await get(page.nextPageToken);
    all.push(page);
  }
  return all;
}
