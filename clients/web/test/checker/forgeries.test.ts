import { clone, create } from "@bufbuild/protobuf";
import { describe, expect, test } from "vitest";
import { fromHex, hmacWith } from "../../src/checker/crypto.js";
import { checkRecord } from "../../src/checker/index.js";
import { handoverStatement } from "../../src/checker/statements.js";
import { Stream } from "../../src/checker/stream.js";
import {
  CommitSchema,
  type Joining,
  SeatPlanSchema,
  SigningKeySchema,
} from "../../src/gen/gyoji/api/v1/record_pb.js";
import {
  Forgery,
  faults,
  newKey,
  oldKey,
  present,
  sampleFile,
  stranger,
  vectors,
} from "./sample.js";

type Case = [what: string, forge: (forgery: Forgery) => unknown, claim: string, detail: RegExp];

const UNKNOWN_FIELD = [{ no: 99, wireType: 2, data: Uint8Array.of(0) }];
const saying = (words: RegExp) => expect.stringMatching(words);

/** Deals the last shuffle afresh, and honestly, from a stream of the forger's choice. */
async function redeal({ shuffle }: Forgery, stream: { seat?: number; count?: number }) {
  const underKey = hmacWith(fromHex(vectors.sample_record.chance_key));
  const roll = Object.assign(shuffle.roll, stream);
  shuffle.deck.order = await new Stream(underKey, roll).shuffle(shuffle.deck.order.toSorted());
}

function joinAgain(forgery: Forgery) {
  const { actor, action } = clone(CommitSchema, forgery.commit(2));
  Object.assign(forgery.commit(7), { actor, action });
}

describe("a server that chains and seals again", () => {
  test("gets the same file if it changes nothing", async () => {
    expect(await new Forgery().rechain()).toEqual(sampleFile());
  });

  // biome-ignore format: one case a line
  test.each<Case>([
    ["stacks a shuffle", (f) => f.shuffle.deck.order.reverse(), "rolls", /order that the seed does not/],
    ["leaves out a shuffle's roll", (f) => f.shuffle.event.rolls.pop(), "rolls", /exactly one roll/],
    ["gives a shuffle two rolls", (f) => f.shuffle.event.rolls.push(f.shuffle.roll), "rolls", /exactly one roll/],
    ["calls a shuffle's roll a pick", (f) => Object.assign(f.shuffle.roll, { size: 1, picked: 0 }), "rolls", /passes a pick off/],
    ["skips to a luckier count", (f) => redeal(f, { count: 9 }), "rolls", /counted 9/],
    ["uses a count again", (f) => redeal(f, { count: 0 }), "rolls", /counted 0/],
    ["invents a luckier seat", (f) => redeal(f, { seat: 5, count: 0 }), "rolls", /seat that is not there/],
    ["misstates a shuffle's size", (f) => f.shuffle.roll.size++, "rolls", /how many cards/],
    ["burns a shuffle's count on a pick", (f) => Object.assign(f.pick, { purpose: "shuffle" }), "rolls", /shuffles no deck/],
    ["changes a pick", (f) => Object.assign(f.pick, { picked: present(f.pick.picked) ^ 1 }), "rolls", /where the seed gives/],
    ["hides a pick's result", (f) => delete f.pick.picked, "rolls", /neither a shuffle nor a pick/],
    ["picks among nothing", (f) => Object.assign(f.pick, { size: 0 }), "rolls", /among nothing/],
    ["changes a player's entropy", (f) => Object.assign(f.commit(2).action?.kind.value as Joining, { entropy: "mine" }), "rolls", /seed does not give/],
    ["deals with a seat still free", (f) => f.creation.seats.push(create(SeatPlanSchema)), "rolls", /before every seat/],
    ["drops a commit", (f) => f.commits.splice(4, 1), "commits", /Commit 5 calls itself version 6/],
    ["drops an event", (f) => f.commit(5).events.pop(), "commits", /is due/],
    ["turns time back", (f) => Object.assign(f.commit(3), { timeMs: 1n }), "commits", /back in time/],
    ["excuses a negative time", (f) => Object.assign(f.commit(3), { excusedMs: -1n }), "commits", /negative/],
    ["hides a field deep in a commit", (f) => Object.assign(f.pick, { $unknown: UNKNOWN_FIELD }), "commits", /format 1 does not have/],
    ["hides a field in the record", (f) => Object.assign(f.record, { $unknown: UNKNOWN_FIELD }), "format", /field/],
    ["renames the game", (f) => Object.assign(f.record, { gameId: "other" }), "format", /another game/],
    ["shortens the seed", (f) => Object.assign(f.creation, { seed: Uint8Array.of(1) }), "format", /32 bytes/],
    ["slips in a pack", (f) => f.record.packs.push(Uint8Array.of(1)), "packs", /not those/],
    ["withholds a pack", (f) => f.creation.packs.push("00".repeat(32)), "packs", /not those/],
  ])("is caught if it %s", async (_, forge, claim, detail) => {
    const forgery = new Forgery();
    await forge(forgery);
    expect(await faults(await forgery.rechain())).toEqual({ [claim]: saying(detail) });
  });

  test.each([
    ["a seat that is taken", joinAgain],
    ["a bot", (f: Forgery) => Object.assign(present(f.creation.seats[0]), { bot: "random" })],
  ])("is caught if it adds entropy for %s", async (_, forge) => {
    const forgery = new Forgery();
    forge(forgery);
    const notFree = saying(/not free/);
    expect(await faults(await forgery.rechain())).toEqual({
      rolls: notFree,
      entropy: notFree,
      sealed_entropy: notFree,
    });
  });

  test("is caught if it shuffles one seat's deck with another's roll", async () => {
    const forgery = new Forgery();
    forgery.creation.seats.push(create(SeatPlanSchema, { bot: "random" }));
    present(forgery.events.flatMap(({ rolls }) => rolls)[0]).seat = 1;
    expect(await faults(await forgery.rechain())).toEqual({ rolls: saying(/another seat's roll/) });
  });

  test("is caught if it swaps the seed", async () => {
    const forgery = new Forgery();
    forgery.creation.seed = new Uint8Array(32);
    expect(Object.keys(await faults(await forgery.rechain()))).toEqual(["commitment", "rolls"]);
  });

  test("loses the claim to the players' entropy if it calls the game seeded", async () => {
    const forgery = new Forgery();
    forgery.creation.seeded = true;
    const { claims } = await checkRecord(await forgery.rechain());
    expect(claims.find(({ name }) => name === "entropy")?.result).toBe("not-proved");
  });
});

describe("a server that only seals again", () => {
  // biome-ignore format: one case a line
  test.each<Case>([
    ["drops a commit", (f) => f.record.links.splice(2, 1), "chain", /version 3/],
    ["swaps two commits", (f) => f.record.links.push(...f.record.links.splice(5, 1)), "chain", /version 6/],
    ["changes a hash", (f) => present(f.record.links[6]).hash.reverse(), "chain", /version 7/],
    ["drops the creation", (f) => f.record.links.shift(), "format", /does not begin/],
    ["garbles a commit", (f) => present(f.record.links[3]).commit.fill(0xff), "commits", /4 cannot be decoded/],
  ])("is caught if it %s", async (_, forge, claim, detail) => {
    const forgery = new Forgery();
    forge(forgery);
    expect(await faults(await forgery.seal())).toMatchObject({ [claim]: saying(detail) });
  });
});

describe("keys", () => {
  const keys = [oldKey.publicKey];

  test("the key from before a handover, or from after it, accepts the record", async () => {
    expect(await faults(sampleFile(), { keys })).toEqual({});
    expect(await faults(sampleFile(), { keys: [stranger.publicKey, newKey.publicKey] })).toEqual(
      {},
    );
  });

  test("a record sealed by a stranger holds together, but not against a pinned key", async () => {
    const forgery = new Forgery();
    forgery.record.keys = [create(SigningKeySchema, { publicKey: stranger.publicKey })];
    const file = await forgery.seal(stranger);
    expect(await faults(file)).toEqual({});
    expect(await faults(file, { keys })).toEqual({ key: saying(/None of the record's keys/) });
  });

  test("only the last key can seal", async () => {
    const file = await new Forgery().seal(oldKey);
    expect(Object.keys(await faults(file, { keys }))).toEqual(["seal", "key"]);
  });

  test("a stranger cannot endorse their own key", async () => {
    const forgery = new Forgery();
    const { publicKey } = stranger;
    const endorsement = stranger.sign(handoverStatement(publicKey));
    forgery.record.keys.push(create(SigningKeySchema, { publicKey, endorsement }));
    const failed = await faults(await forgery.seal(stranger), { keys });
    expect(Object.keys(failed)).toEqual(["handovers", "key"]);
  });

  test("the first key cannot be left out", async () => {
    const forgery = new Forgery();
    forgery.record.keys.shift();
    expect(await faults(await forgery.seal())).toEqual({ handovers: saying(/first key/) });
  });
});
