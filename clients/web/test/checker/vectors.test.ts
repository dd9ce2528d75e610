import { readFileSync } from "node:fs";
import { create, fromBinary, fromJson } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { frame, fromHex, hmacWith, signedBy, toHex } from "../../src/checker/crypto.js";
import { readFile } from "../../src/checker/file.js";
import { History } from "../../src/checker/history.js";
import { checkRecord } from "../../src/checker/index.js";
import * as formula from "../../src/checker/statements.js";
import { Stream } from "../../src/checker/stream.js";
import { entropyOf, publicKeyOf, sign } from "../../src/client/signing.js";
import { IntentSchema, ReceiptSchema } from "../../src/gen/gyoji/api/v1/record_pb.js";
import { present, sampleFile, sampleReceipts, vectors } from "./sample.js";

function streamOf(vector: { key: string; purpose: string; seat: number; count: number }) {
  return new Stream(hmacWith(fromHex(vector.key)), vector);
}

test("every group of vectors has values, and a test here", () => {
  const groups = "frames seeded commitments chance_keys streams below shuffles chain receipts";
  expect(Object.keys(vectors).join(" ")).toBe(
    `${groups} handover seal sample_record intent signed_record sealed_entropy two_seats must_fail`,
  );
  for (const group of Object.values<object>(vectors)) expect(Object.keys(group)).not.toEqual([]);
});

test("parts are framed as published", () => {
  for (const { parts, framed } of vectors.frames) expect(toHex(frame(parts))).toBe(framed);
});

test("a text gives the published seed", () => {
  for (const { text, seed } of vectors.seeded) {
    expect(toHex(formula.seedOfText(text))).toBe(seed);
  }
});

test("a seed gives the published commitment", () => {
  for (const { seed, commitment } of vectors.commitments) {
    expect(formula.commitmentTo(fromHex(seed))).toBe(commitment);
  }
});

test("a seed and entropies give the published key", () => {
  for (const { seed, seeded, game_id, entropies, key } of vectors.chance_keys) {
    const game = { seed: fromHex(seed), seeded, gameId: game_id };
    expect(toHex(formula.chanceKey(game, entropies))).toBe(key);
  }
});

test("a stream gives the published words", () => {
  for (const vector of vectors.streams) {
    const stream = streamOf(vector);
    for (const word of vector.words) expect(stream.word()).toBe(word);
  }
});

test("a stream gives the published numbers below a bound", () => {
  for (const vector of vectors.below) {
    const stream = streamOf(vector);
    for (const number of vector.numbers) expect(stream.below(vector.bound)).toBe(number);
  }
});

test("a stream gives the published shuffles", () => {
  for (const vector of vectors.shuffles) {
    expect(streamOf(vector).shuffle(vector.items)).toEqual(vector.order);
  }
});

test("commits give the published salts and chain", () => {
  const seed = fromHex(vectors.chain.seed);
  const commits = [];
  for (const { version, commit, salt, hash } of vectors.chain.links) {
    commits.push(fromHex(commit));
    expect(toHex(formula.saltAt(hmacWith(seed), version))).toBe(salt);
    expect(toHex(present(formula.chainOf(seed, commits).at(-1)))).toBe(hash);
  }
});

test("the published receipts have their digests, statements and signatures", async () => {
  for (const vector of vectors.receipts) {
    const receipt = create(ReceiptSchema, {
      gameId: vector.game_id,
      seedCommitment: vector.seed_commitment,
      version: vector.version,
      chainHash: fromHex(vector.chain_hash),
      method: vector.method,
      request: fromHex(vector.request),
    });
    const statement = formula.receiptStatement(receipt);
    expect(toHex(formula.requestDigest(receipt))).toBe(vector.request_digest);
    expect(toHex(statement)).toBe(vector.statement);
    expect(await signedBy(vector.public_key, statement, fromHex(vector.signature))).toBe(true);
  }
});

test("the published handover holds", async () => {
  const { public_key, new_public_key, statement, endorsement } = vectors.handover;
  expect(toHex(formula.handoverStatement(new_public_key))).toBe(statement);
  expect(await signedBy(public_key, fromHex(statement), fromHex(endorsement))).toBe(true);
});

test("the published seal holds", async () => {
  const { public_key, sealed, statement, seal } = vectors.seal;
  expect(toHex(formula.sealStatement(fromHex(sealed)))).toBe(statement);
  expect(await signedBy(public_key, fromHex(statement), fromHex(seal))).toBe(true);
});

test("the sample record holds the published game", () => {
  const sample = vectors.sample_record;
  const history = new History(readFile(sampleFile()));
  const entropies = history.commits.flatMap(({ action }) =>
    action?.kind.case === "join" ? [action.kind.value.entropy] : [],
  );
  expect(history.record.gameId).toBe(sample.game_id);
  expect(history.commits).toHaveLength(sample.versions);
  expect(formula.commitmentTo(history.creation.seed)).toBe(sample.seed_commitment);
  expect(toHex(formula.chanceKey(history.creation, entropies))).toBe(sample.chance_key);
  expect(toHex(present(history.hashes().at(-1)))).toBe(sample.chain_hash);
});

test("the sample record proves everything but the rulings", async () => {
  const options = { keys: [vectors.sample_record.trusted_key], receipts: sampleReceipts() };
  const { sound, claims } = await checkRecord(sampleFile(), options);
  expect(sound).toBe(true);
  expect(claims.filter(({ result }) => result !== "proved")).toEqual([
    { name: "signatures", result: "not-proved", detail: expect.stringMatching(/not have signed/) },
    expect.objectContaining({ name: "sealed_entropy", result: "not-proved", seat: 0 }),
    { name: "rulings", result: "not-proved", detail: expect.stringMatching(/rulings are not/) },
  ]);
});

test("without a key and receipts, the origin and the history are not proved", async () => {
  const { sound, claims } = await checkRecord(sampleFile());
  const open = claims.filter(({ result }) => result === "not-proved").map(({ name }) => name);
  expect({ sound, open }).toEqual({
    sound: true,
    open: ["key", "receipts", "signatures", "sealed_entropy", "rulings"],
  });
});

test("a player's key signs an intent as published", () => {
  const { secret_key, public_key, intent, statement, signature } = vectors.intent;
  const key = `secret_${secret_key}`;
  expect(publicKeyOf(key)).toBe(public_key);
  expect(toHex(formula.intentStatement(fromHex(intent)))).toBe(statement);
  expect(toHex(sign(key, fromBinary(IntentSchema, fromHex(intent))).signature)).toBe(signature);
});

test("the signed record ties each published key to its seat", async () => {
  const { file, player_keys } = vectors.signed_record;
  const playerKeys = player_keys.map((publicKey: string) => ({ seat: 0, publicKey }));
  const { sound, claims } = await checkRecord(fromHex(file), { playerKeys });
  const tied = claims.filter(({ name, result }) => name === "signers" && result === "proved");
  expect([sound, ...tied.map(({ since }) => since)]).toEqual([true, 2, 5]);
});

test("a player's key gives the published entropy and its commitment", () => {
  const { secret_key, game_id, entropy, entropy_commitment } = vectors.sealed_entropy;
  expect(entropyOf(`secret_${secret_key}`, game_id)).toBe(entropy);
  expect(formula.commitmentToEntropy(game_id, entropy)).toBe(entropy_commitment);
});

const published = (file: string) =>
  readFileSync(new URL(`../../../../docs/${file}`, import.meta.url));

test("the record of two seats is sound, and both kept their entropy sealed", async () => {
  const { file, trusted_key, receipts: kept } = vectors.two_seats;
  const receipts = [];
  for (const { receipt, statement } of kept) {
    receipts.push(fromJson(ReceiptSchema, receipt));
    expect(toHex(formula.receiptStatement(present(receipts.at(-1))))).toBe(statement);
  }
  const { sound, claims } = await checkRecord(published(file), { keys: [trusted_key], receipts });
  const proved = claims.filter(({ result }) => result === "proved");
  expect(sound).toBe(true);
  expect(proved.map(({ name }) => name)).toContain("receipts");
  const sealed = proved.filter(({ name }) => name === "sealed_entropy");
  expect(sealed.map(({ player }) => player)).toEqual(["Ann", "Bo"]);
});

test("each record that must fail does, unless that takes the rules", async () => {
  for (const { file, fails_without_rules: name } of vectors.must_fail) {
    const { claims } = await checkRecord(published(file));
    expect(claims.find(({ result }) => result === "failed")?.name ?? null, file).toBe(name);
  }
});
