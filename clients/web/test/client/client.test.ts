import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { create, type MessageInitShape, toBinary, toJsonString } from "@bufbuild/protobuf";
import { Code, ConnectError, createConnectRouter, type ServiceImpl } from "@connectrpc/connect";
import { createFetchHandler } from "@connectrpc/connect/protocol";
import { expect, onTestFinished, test, vi } from "vitest";
import { handoverStatement, receiptStatement } from "../../src/checker/statements.js";
import {
  AuditService,
  type ClientOptions,
  GameSchema,
  GameService,
  GameStatus,
  Gyoji,
  LobbyService,
  ProblemSchema,
  problemOf,
  ReceiptSchema,
  type SubmitCommandRequest,
  SubmitCommandRequestSchema,
} from "../../src/index.js";
import { newKey, oldKey, stranger } from "../checker/sample.js";

type Script = Partial<
  ServiceImpl<typeof AuditService> &
    ServiceImpl<typeof GameService> &
    ServiceImpl<typeof LobbyService>
>;
type Network = (answer: () => Promise<Response>) => Promise<Response>;

function signed(init: MessageInitShape<typeof ReceiptSchema>, key = oldKey) {
  const receipt = create(ReceiptSchema, {
    gameId: "g",
    publicKey: key.publicKey,
    ...init,
  } as object);
  return { ...receipt, signature: key.sign(receiptStatement(receipt)) };
}

/** A client of a scripted service, over a network that the test can break. */
function clientOf(service: Script, network?: Network, options?: ClientOptions) {
  const { handlers } = createConnectRouter()
    .service(AuditService, service)
    .service(GameService, service)
    .service(LobbyService, service);
  const deliver = network ?? ((answer) => answer());
  return new Gyoji("http://gyoji.invalid", {
    ...options,
    retries: 2,
    fetch: (url, init) => {
      const handler = handlers.find(({ requestPath }) => String(url).endsWith(requestPath));
      if (!handler) throw new Error(`no handler for ${url}`);
      return deliver(() => createFetchHandler(handler)(new Request(url, init)));
    },
  });
}

const game = create(GameSchema, { gameId: "g", version: 4 });
const refusal = (code: Code, reason: string) =>
  new ConnectError("no", code, undefined, [{ desc: ProblemSchema, value: { reason } }]);

test("a move whose answer is lost is sent again under the same id, and the next gets a new one", async () => {
  const ids: string[] = [];
  const submitCommand = ({ requestId }: { requestId: string }) => {
    ids.push(requestId);
    return {};
  };
  const client = clientOf({ submitCommand }, async (answer) => {
    const response = await answer();
    if (ids.length === 1) throw new TypeError("connection reset");
    return response;
  });
  await client.submit(game, {});
  await client.submit(game, {});
  expect(ids).toEqual([expect.stringMatching(/^[0-9a-f]{32}$/), ids[0], expect.any(String)]);
  expect(ids[2]).not.toBe(ids[0]);
});

test("a refusal is not retried, and its problem can be read", async () => {
  let calls = 0;
  const client = clientOf({
    submitCommand() {
      calls++;
      throw refusal(Code.Aborted, "STALE_VERSION");
    },
  });
  const error = await client.submit(game, {}).catch((caught) => caught);
  expect([calls, problemOf(error)?.reason]).toEqual([1, "STALE_VERSION"]);
});

test("a server that stays away gives UNAVAILABLE after the last retry", async () => {
  let calls = 0;
  const client = clientOf({}, () => Promise.reject(new TypeError(`refused ${++calls}`)));
  await expect(client.submit(game, {})).rejects.toMatchObject({ code: Code.Unavailable });
  expect(calls).toBe(3);
});

test("joining reads the commitment before it sends entropy, and notices a changed seed", async () => {
  const calls: string[] = [];
  const client = clientOf({
    getGame() {
      calls.push("read");
      return { game: { seedCommitment: "aa" } };
    },
    joinGame({ entropy }) {
      calls.push(entropy);
      return { receipt: signed({ seedCommitment: "bb" }) };
    },
  });
  for (const gameId of ["g", "g", "h"])
    await expect(client.join({ gameId })).rejects.toThrow(/seed/);
  const entropy = expect.stringMatching(/^[0-9a-f]{64}$/);
  expect(calls, "a second try sends the same").toEqual([
    "read",
    entropy,
    "read",
    calls[1],
    "read",
    entropy,
  ]);
  expect(calls[5]).not.toBe(calls[1]);
});

test("a watch that is cut in the middle of a message resumes with no gap or repeat", async () => {
  const client = clientOf(
    {
      async *watchGame({ afterVersion }) {
        for (const version of [afterVersion + 1, afterVersion + 2, afterVersion + 3]) {
          yield { game: { gameId: "g", version }, receipt: signed({ version }) };
        }
      },
    },
    async (answer) => {
      const response = await answer();
      // Two messages and a part of the third.
      return new Response((await response.arrayBuffer()).slice(0, 400), response);
    },
  );
  const versions: unknown[] = [];
  const connections: boolean[] = [];
  for await (const update of client.watch("g", { onConnection: (up) => connections.push(up) })) {
    if (versions.push(update.game?.version) === 5) break;
  }
  expect(versions).toEqual([1, 2, 3, 4, 5]);
  expect(connections).toEqual([true, false, true, false, true]);
  expect(client.receipts.get("g")?.map((receipt) => receipt.version)).toEqual([5]);
});

test("a client's omissions go with its moves and its watches", async () => {
  const asked: unknown[] = [];
  const service: Script = {
    submitCommand: ({ omit }) => {
      asked.push(omit);
      return {};
    },
    async *watchGame({ omit }) {
      asked.push(omit);
      yield { game, receipt: signed({ version: 4 }) };
    },
  };
  const client = clientOf(service, undefined, { omit: { view: true } });
  await client.submit(game, {});
  await client.watch("g").next();
  expect(asked).toMatchObject(Array(2).fill({ text: false, view: true }));
});

test("a watch that is refused ends with the refusal", async () => {
  const client = clientOf({
    watchGame() {
      throw refusal(Code.NotFound, "NO_SUCH_GAME");
    },
  });
  await expect(client.watch("g").next()).rejects.toMatchObject({ code: Code.NotFound });
});

test("a feed skips heartbeats, and resumes after the last item that it gave", async () => {
  const asked: (bigint | string)[] = [];
  const client = clientOf({
    async *watchFeed({ afterPosition, afterCursor }) {
      asked.push(afterCursor || afterPosition);
      const last = BigInt(afterCursor || afterPosition);
      for (const position of [last + 1n, last + 2n]) {
        yield { item: { position, cursor: `${position}` } };
      }
      yield { heartbeat: {} };
      throw refusal(Code.Unavailable, "SHUTTING_DOWN");
    },
  });
  const leaving = new AbortController();
  const positions: bigint[] = [];
  for await (const { position } of client.feed(7n, { signal: leaving.signal })) {
    if (positions.push(position) === 5) leaving.abort();
  }
  expect(positions).toEqual([8n, 9n, 10n, 11n, 12n]);
  expect(asked).toEqual([7n, "9", "11"]);
});

test("a feed without a host's key ends with the refusal", async () => {
  const client = clientOf({
    watchFeed() {
      throw refusal(Code.Unauthenticated, "TOKEN_NEEDED");
    },
  });
  await expect(client.feed().next()).rejects.toMatchObject({ code: Code.Unauthenticated });
});

function receiptFor(sent: SubmitCommandRequest, more = {}) {
  const request = toBinary(SubmitCommandRequestSchema, { ...sent, requestId: "" });
  return signed({ version: 4, method: "SubmitCommand", request, ...more });
}

test("a receipt for a request that was not sent is refused, wherever it comes", async () => {
  const receipt = receiptFor(create(SubmitCommandRequestSchema, { gameId: "g" }));
  const client = clientOf({
    getGame: () => ({ receipt }),
    submitCommand: () => ({ receipt }),
    async *watchGame() {
      yield { game, receipt };
    },
  });
  const refused = { code: Code.DataLoss, message: expect.stringMatching(/did not send/) };
  await expect(client.submit(game, {})).rejects.toMatchObject(refused);
  await expect(client.games.getGame({ gameId: "g" })).rejects.toMatchObject(refused);
  await expect(client.watch("g").next()).rejects.toMatchObject(refused);
  expect(client.receipts.get("g")).toBeUndefined();
});

test("the receipts of all writes are kept, and that of the latest version read", async () => {
  const client = clientOf({
    getGame: ({ atVersion }) => ({ receipt: signed({ version: atVersion }) }),
    submitCommand: (request) => ({ receipt: receiptFor(request, { version: 5 }) }),
  });
  await client.games.getGame({ atVersion: 4 });
  await client.submit(game, {});
  for (const atVersion of [6, 7, 2]) await client.games.getGame({ atVersion });
  expect(client.receipts.get("g")?.map((receipt) => receipt.version)).toEqual([5, 7]);
});

test("an imported game's receipt is not kept", async () => {
  const receipt = { gameId: "g", version: 4 };
  const client = clientOf({ getGame: () => ({ game: { ...game, imported: true }, receipt }) });
  await client.games.getGame({});
  expect(client.receipts.get("g")).toBeUndefined();
});

test.each([
  ["is missing", undefined],
  ["is not signed", { ...signed({ version: 4 }), signature: new Uint8Array() }],
  ["was changed", { ...signed({ version: 4 }), timeMs: 1n }],
  ["is of another version", signed({ version: 3 })],
])("a receipt that %s is refused as it comes", async (_, receipt) => {
  const client = clientOf({
    getGame: () => ({ game, receipt }),
    async *watchGame() {
      yield { game, receipt };
    },
  });
  await expect(client.games.getGame({})).rejects.toThrow(/has not signed/);
  await expect(client.watch("g").next()).rejects.toThrow(/has not signed/);
});

test("a new key of the server's is in order only after a handover", async () => {
  const signers = [oldKey, newKey, newKey, stranger];
  const endorsement = oldKey.sign(handoverStatement(newKey.publicKey));
  const keys = [{ publicKey: oldKey.publicKey }, { publicKey: newKey.publicKey, endorsement }];
  const told: unknown[] = [];
  const client = clientOf(
    {
      getGame: ({ atVersion }) => ({ receipt: signed({}, signers[atVersion]) }),
      listSigningKeys: () => ({ keys }),
    },
    undefined,
    { serverKey: oldKey.publicKey, onNewKey: (...news) => told.push(news) },
  );
  for (const atVersion of signers.keys()) await client.as("token").games.getGame({ atVersion });
  expect(told).toEqual([
    [newKey.publicKey, true],
    [stranger.publicKey, false],
  ]);
});

test("a refusal of a late move is kept, with what the server had said was left", async () => {
  const client = clientOf({
    getGame: ({ atVersion: version }) => ({
      receipt: signed({ version, seat: 0, timeLeftMs: version === 4 ? 900n : undefined }),
    }),
    submitCommand(request) {
      const receipt = receiptFor(request, { version: 5, refusal: "TOO_LATE" });
      const details = [{ desc: ProblemSchema, value: { reason: "TOO_LATE", receipt } }];
      throw new ConnectError("late", Code.FailedPrecondition, undefined, details);
    },
  });
  await client.games.getGame({ atVersion: 4 });
  await expect(client.submit(game, {})).rejects.toThrow(/late/);
  await client.games.getGame({ atVersion: 6 });
  expect(client.receipts.get("g")).toMatchObject([
    { timeLeftMs: 900n },
    { refusal: "TOO_LATE" },
    {},
  ]);
});

test("offers and their answers are commands on the version that was seen", async () => {
  const sent: unknown[] = [];
  const client = clientOf({
    submitCommand: ({ command, expectedVersion }) => {
      sent.push([command?.kind.case, expectedVersion]);
      return {};
    },
  });
  await client.offer(game, "draw");
  await client.offer(game, "takeback");
  await client.answer(game, "accept");
  await client.answer(game, "decline");
  const commands = ["offerDraw", "askTakeback", "acceptOffer", "declineOffer"];
  expect(sent).toEqual(commands.map((command) => [command, 4]));
});

test("every call about a game names it in a header, and no other call does", async () => {
  const named: (string | null)[] = [];
  const note = (_: unknown, { requestHeader }: { requestHeader: Headers }) => {
    named.push(requestHeader.get("gyoji-game"));
    return {};
  };
  const client = clientOf({
    submitCommand: note,
    getGame: note,
    listGames: note,
    async *watchGame(request, context) {
      yield { ...note(request, context), game: { gameId: request.gameId } };
    },
  });
  await client.submit(game, {});
  expect((await client.watch("w").next()).value?.game?.gameId).toBe("w");
  await client.lobby.listGames({});
  await client.games.getGame({ gameId: "no id: 羊" });
  expect(named).toEqual(["g", "w", null, null]);
});

test("a poll sends its cursor and its wait, and gives the items", async () => {
  const client = clientOf({
    pollFeed: ({ afterCursor, maxWait }) => ({
      items: [{ cursor: `${afterCursor} ${maxWait?.seconds}` }],
    }),
  });
  expect((await client.pollFeed("c", { maxWaitMs: 30_000 }))[0]?.cursor).toBe("c 30");
  await expect(client.pollFeed("c", { maxWaitMs: Number.NaN })).rejects.toThrow("length of time");
});

test.each([
  ["a signed seat", { policy: { signedMoves: true }, viewerSeat: 0 }, undefined, 1],
  ["one with its own store", { policy: { signedMoves: true }, viewerSeat: 0 }, new Map(), 0],
  ["a spectator", { policy: { signedMoves: true } }, undefined, 0],
  ["an unsigned seat", { viewerSeat: 0 }, undefined, 0],
])(
  "only a signed seat saves receipts by default, each once: %s",
  async (_, seen, receipts, count) => {
    const data = mkdtempSync(`${tmpdir()}/gyoji-`);
    vi.stubEnv("GYOJI_DATA", data);
    onTestFinished(() => {
      vi.unstubAllEnvs();
      rmSync(data, { recursive: true });
    });
    const receipt = signed({ version: 4 });
    const getGame = () => ({ game: { gameId: "g", version: 4, ...seen }, receipt });
    const client = clientOf({ getGame }, undefined, { receipts });
    await client.games.getGame({ gameId: "g" });
    await client.games.getGame({ gameId: "g" });
    const file = `${data}/receipts/g.jsonl`;
    const lines = existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : [];
    expect(lines).toEqual(Array(count).fill(toJsonString(ReceiptSchema, receipt)));
  },
);

test.each([
  ["the server's own key", oldKey, false, 1],
  ["a key that was not handed over", stranger, false, 0],
  ["nobody, in a game that is said to be imported", undefined, true, 0],
])("a reveal follows only on a word that is evidence: %s", async (_, signer, imported, count) => {
  const said = { gameId: "g", version: 4, revealing: true };
  const waiting = { status: GameStatus.WAITING, viewerSeat: 0, seats: [{ sealed: true }] };
  let reveals = 0;
  const client = clientOf(
    {
      getGame: () => ({
        game: { gameId: "g", version: 4, ...waiting, imported },
        receipt: signer ? signed(said, signer) : said,
      }),
      listSigningKeys: () => ({}),
      revealEntropy() {
        reveals++;
        return {};
      },
    },
    undefined,
    { key: `secret_${"1".repeat(64)}`, serverKey: oldKey.publicKey, onNewKey() {} },
  );
  await client.games.getGame({ gameId: "g" }).catch(() => {});
  expect(reveals).toBe(count);
});
