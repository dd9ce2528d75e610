import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { Decks } from "../../src/checker/decks.js";
import { checkRecord } from "../../src/checker/index.js";
import { didAsAsked } from "../../src/checker/requests.js";
import { receiptStatement, seedOfText } from "../../src/checker/statements.js";
import { PackSchema } from "../../src/gen/gyoji/api/animals/v1/card_pb.js";
import { DeckEntrySchema, DeckSchema } from "../../src/gen/gyoji/api/common/v1/deck_pb.js";
import { AuditService } from "../../src/gen/gyoji/api/v1/audit_service_pb.js";
import { GameService } from "../../src/gen/gyoji/api/v1/game_service_pb.js";
import { JudgeService } from "../../src/gen/gyoji/api/v1/judge_service_pb.js";
import {
  type ActionSchema,
  CommitSchema,
  type Receipt,
  ReceiptSchema,
  SeatPlanSchema,
} from "../../src/gen/gyoji/api/v1/record_pb.js";
import {
  Forgery,
  faults,
  oldKey,
  present,
  sampleFile,
  sampleReceipts,
  stranger,
} from "./sample.js";

const receipts = sampleReceipts();
const ofMove = present(receipts.find(({ version }) => version === 3));
const created = {
  version: 1,
  chainHash: present(new Forgery().record.links[0]).hash,
  method: "",
  request: new Uint8Array(),
};
const blaming = (detail: RegExp) => ({ receipts: expect.stringMatching(detail) });

async function signed(changes: Partial<Receipt>, key = oldKey): Promise<Receipt> {
  const receipt = { ...ofMove, ...changes, publicKey: key.publicKey };
  return { ...receipt, signature: key.sign(receiptStatement(receipt)) };
}

test("a rewritten game holds together, but not against a receipt", async () => {
  const forgery = new Forgery();
  forgery.commit(3).action = forgery.commit(4).action;
  const file = await forgery.rechain();
  expect(await faults(file)).toEqual({});
  expect(await faults(file, { receipts })).toEqual(blaming(/version 3 is of a different history/));
});

test("a game with its end cut off is sound only as far as it goes", async () => {
  const forgery = new Forgery();
  forgery.commits.pop();
  const file = await forgery.rechain();
  expect(await faults(file)).toEqual({});
  expect(await checkRecord(file, { receipts })).toMatchObject({
    outcome: "cannot-be-checked",
    continuesTo: 7,
  });
});

test("a server that signs for one move and records another is caught", async () => {
  const forgery = new Forgery();
  forgery.commit(3).action = forgery.commit(4).action;
  const file = await forgery.rechain();
  const receipt = await signed({ chainHash: present(forgery.record.links[2]).hash });
  expect(await faults(file, { receipts: [receipt] })).toEqual(blaming(/other than was done/));
});

test.each([
  ["tells another time", () => signed({ timeMs: 1n }), /another time/],
  ["is of another seat", () => signed({ seat: 1 }), /another seat/],
  ["calls for entropy too soon", () => signed({ ...created, revealing: true }), /were not/],
  ["names another seed", () => signed({ seedCommitment: "00".repeat(32) }), /another seed/],
  ["is of version 0", () => signed({ version: 0 }), /does not have/],
  ["holds another request", () => signed({ request: Uint8Array.of(24, 1) }), /another request/],
])("a receipt that %s does not agree", async (_, make, detail) => {
  expect(await faults(sampleFile(), { receipts: [await make()] })).toEqual(blaming(detail));
});

test("a receipt may come from a trusted key that the record does not name", async () => {
  const keys = [oldKey.publicKey, stranger.publicKey];
  expect(await faults(sampleFile(), { keys, receipts: [await signed({}, stranger)] })).toEqual({});
});

test("the receipts of other games are left out, but one must be this game's", async () => {
  const other = await signed({ gameId: "other", seedCommitment: "00".repeat(32), version: 99 });
  expect(await faults(sampleFile(), { receipts: [other] })).toEqual(blaming(/No receipt given/));
  expect(await faults(sampleFile(), { receipts: [other, ...receipts] })).toEqual({});
});

test("a fair game under another id still answers to its receipts", async () => {
  const renamed = await signed({ gameId: "other", version: 99 });
  const found = await faults(sampleFile(), { receipts: [renamed, ...receipts] });
  expect(found).toEqual(blaming(/99 is of a version/));
});

test("a game that is marked as seeded after the fact fails against any receipt", async () => {
  for (const gameId of [ofMove.gameId, "other"]) {
    const forgery = new Forgery();
    forgery.creation.seeded = true;
    forgery.creation.gameId = forgery.record.gameId = gameId;
    const found = await faults(await forgery.rechain(), { receipts: [ofMove] });
    expect(found).toHaveProperty("receipts");
  }
});

test("one player's entropy proves nothing for a player who gave none", async () => {
  const forgery = new Forgery();
  forgery.creation.seats.push(create(SeatPlanSchema));
  const { claims } = await checkRecord(await forgery.rechain());
  expect(claims.find(({ name }) => name === "entropy")?.detail).toMatch(
    /Player 2 added no entropy/,
  );
});

type Action = NonNullable<MessageInitShape<typeof ActionSchema>["kind"]>;
type Write = [method: string, request: object, action: Action, otherRequests: object[]];

const animals = (value: object) => ({ case: "animals", value }) as const;
const sheep = (...cards: string[]) => ({ case: "sheep" as const, value: { cards } });
const ants = (count: number) => ({ id: "ant", count });

const PACK = toBinary(PackSchema, create(PackSchema, { cards: [{ id: "ant" }, { id: "bee" }] }));

const WRITES: Write[] = [
  [
    "CreateGame",
    { game: animals({}), seats: [{ bot: "random" }], packs: ["custom"] },
    {
      case: "create",
      value: {
        options: { game: animals({ battleZoneSize: 5 }) },
        seats: [{ bot: "random", deck: [ants(2)] }, {}],
        packs: ["built-in", "custom"],
        policy: {},
      },
    },
    [
      { game: sheep() },
      { game: animals({ battleZoneSize: 4 }) },
      { game: animals({ damageHeals: true }) },
      { seed: "puzzle" },
      { labels: { round: "1" } },
      { clock: { bank: { seconds: 1n } } },
      { policy: { listed: true } },
      { position: { game: animals({}) } },
      { packs: ["other"] },
      { seats: [] },
      { seats: [{ bot: "random" }, { open: true }] },
      { seats: [{ bot: "random" }, { playerId: "p" }] },
      { seats: [{ bot: "random" }, {}, {}] },
      { seats: [{ bot: "random", deck: { cards: [ants(3)] } }] },
    ],
  ],
  [
    "CreateGame",
    { game: sheep("b", "a"), seed: "puzzle", clock: { bank: { seconds: 1n, nanos: 500_000 } } },
    {
      case: "create",
      value: {
        options: { game: sheep("a", "b") },
        clock: { bank: { seconds: 1n }, increment: {} },
        seeded: true,
        seed: seedOfText("puzzle"),
      },
    },
    [
      { game: sheep("a", "a") },
      { seed: "other" },
      { seed: undefined },
      { clock: undefined },
      { clock: { bank: { seconds: 1n }, increment: { nanos: 1_000_000 } } },
    ],
  ],
  [
    "JoinGame",
    { playerName: "Ann", entropy: "e", deck: { cards: [ants(1), ants(2)] } },
    { case: "join", value: { playerName: "Ann", entropy: "e", deck: [ants(3)] } },
    [
      { playerName: "Bo" },
      { entropy: "f" },
      { playerId: "p" },
      { deck: { cards: [ants(2)] } },
      { deck: undefined },
      { gameId: "other" },
    ],
  ],
  [
    "SubmitCommand",
    { expectedVersion: 4, command: { kind: { case: "choose", value: {} } } },
    { case: "command", value: { kind: { case: "choose", value: {} } } },
    [{ expectedVersion: 5 }, { command: { kind: { case: "concede", value: {} } } }],
  ],
  [
    "FileDispute",
    { complaint: { statement: "a" } },
    { case: "dispute", value: { statement: "a" } },
    [{ complaint: { statement: "b" } }],
  ],
  [
    "ApplyRemedy",
    { remedy: { reason: "a" } },
    { case: "remedy", value: { reason: "a" } },
    [{ remedy: { reason: "b" } }],
  ],
  ["SwitchClock", { paused: false }, { case: "pause", value: false }, [{ paused: true }]],
  ["ReissueToken", { seat: 1 }, { case: "reissue", value: { seat: 1 } }, [{ seat: 0 }]],
  ["CancelGame", {}, { case: "cancel", value: true }, []],
  ["OpenGame", {}, { case: "open", value: true }, []],
  ["ReleaseRecord", {}, { case: "release", value: true }, []],
];

function agrees(method: string, request: object, kind: Action) {
  const calls = [GameService, AuditService, JudgeService].flatMap((service) => service.methods);
  const { input } = present(calls.find(({ name }) => name === method));
  const bytes = toBinary(input, create(input, { ...request }));
  const commit = create(CommitSchema, { version: 5, action: { kind } });
  return didAsAsked(
    create(ReceiptSchema, { method, request: bytes }),
    commit,
    new Decks([PACK]),
    [],
  );
}

test("a concession may name any version", async () => {
  const command = { kind: { case: "concede", value: {} } } as const;
  const request = { expectedVersion: 99, command };
  expect(await agrees("SubmitCommand", request, { case: "command", value: command })).toBe(true);
});

test("an empty seed asks for a fair game, and a person's seat gets no deck unasked", async () => {
  const made = (...deck: ReturnType<typeof ants>[]) =>
    agrees(
      "CreateGame",
      { game: sheep(), seed: "" },
      { case: "create", value: { options: { game: sheep() }, seats: [{ deck }] } },
    );
  expect([await made(), await made(ants(3))]).toEqual([true, false]);
});

test.each(WRITES)("%s agrees only with what it asked", async (method, request, action, others) => {
  for (const [, , done] of WRITES) {
    expect(await agrees(method, request, done), done.case).toBe(done === action);
  }
  for (const [index, change] of others.entries()) {
    expect(await agrees(method, { ...request, ...change }, action), `change ${index}`).toBe(false);
  }
});

test.each([
  ["by id agrees", { cards: [ants(3)] }, true, false],
  ["with another card does not agree", { cards: [ants(2), { id: "bee", count: 1 }] }, false, false],
  [
    "with a card's name is read in part",
    { cards: [ants(2), { id: "アリ", count: 1 }] },
    true,
    true,
  ],
  ["with a card's name must have its size", { cards: [{ id: "Ant", count: 4 }] }, false, true],
  ["by its name is not read", { name: "insects" }, true, true],
  ["as text is not read", { text: "3 Ant" }, true, true],
])("a deck sent %s", (_, sent, agreement, unread) => {
  const decks = new Decks([PACK]);
  expect(decks.agree(create(DeckSchema, sent), [create(DeckEntrySchema, ants(3))])).toBe(agreement);
  expect(decks.someUnread).toBe(unread);
});
