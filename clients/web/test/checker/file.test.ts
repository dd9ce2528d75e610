import { afterEach, expect, test, vi } from "vitest";
import { concat, u32, utf8 } from "../../src/checker/crypto.js";
import { checkRecord, UnreadableRecord } from "../../src/checker/index.js";
import { Forgery, faults, oldKey, present, sampleFile } from "./sample.js";

const file = sampleFile();
const withBody = (body: Uint8Array) =>
  concat([file.subarray(0, 8), u32(body.length), body, new Uint8Array(64)]);
const emptyLinks = (count: number) => new Uint8Array(2 * count).map((_, i) => (i % 2 ? 0 : 0x22));

afterEach(() => vi.unstubAllGlobals());

test.each([
  ["is empty", new Uint8Array(), /empty/],
  ["is of another kind", utf8('{"gameId": "sample"}'), /not a Gyoji record/],
  ["ends in its header", file.subarray(0, 9), /cut short/],
  ["lacks its last byte", file.subarray(0, -1), /cut short/],
  ["has a newline added", concat([file, utf8("\n")]), /follows the record's seal/],
  ["is of format 0", file.with(7, 0), /format is 0/],
  ["has a body that is no message", withBody(Uint8Array.of(0x22, 0x7f)), /cannot be decoded/],
  ["has too many commits", withBody(emptyLinks(200_002)), /more than 200000/],
  ["is too large", withBody(new Uint8Array(64 * 2 ** 20)), /64 MiB/],
])("a file that %s is refused with the reason", async (_, bytes, reason) => {
  const error = await checkRecord(bytes).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UnreadableRecord);
  expect(error.message).toMatch(reason);
});

test("a commit that is too large is refused", async () => {
  const forgery = new Forgery();
  present(forgery.record.links[1]).commit = new Uint8Array(8 * 2 ** 20 + 1);
  await expect(checkRecord(await forgery.seal())).rejects.toThrow(/8 MiB/);
});

test("a record with nothing in it is not sound", async () => {
  const failed = Object.keys(await faults(withBody(new Uint8Array())));
  expect(failed).toEqual(["seal", "handovers", "format", "commits"]);
});

test("a changed byte in any part of the file gives a refusal or a broken seal", async () => {
  for (let at = 0; at < file.length; at += at < 12 ? 1 : 23) {
    const changed = file.with(at, present(file[at]) ^ (1 << (at % 8)));
    const outcome = await faults(changed).catch((thrown) => thrown);
    if (outcome instanceof Error) expect(outcome).toBeInstanceOf(UnreadableRecord);
    else if (at === 6 || at === 7) expect((await checkRecord(changed)).sound).toBe(false);
    else expect(outcome, `byte ${at}`).toHaveProperty("seal");
  }
}, 60_000);

test("a file that is a view into a larger buffer is read from its own start", async () => {
  expect(await faults(concat([u32(7), file, u32(7)]).subarray(4, -4))).toEqual({});
});

test("a key may be pasted in capitals with space around it", async () => {
  expect(await faults(file, { keys: [` ${oldKey.publicKey.toUpperCase()}\r\n`] })).toEqual({});
});

test("a mistyped key is an error, and no verdict on the record", async () => {
  await expect(checkRecord(file, { keys: ["8a88"] })).rejects.toThrow(/"8a88" is not a public key/);
});

test("a page on plain HTTP, which has no `crypto.subtle`, checks a record all the same", async () => {
  vi.stubGlobal("crypto", {});
  expect((await checkRecord(file)).outcome).toBe("sound");
});
