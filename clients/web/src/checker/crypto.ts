// The notation of docs/record-format.md. A page on plain HTTP has no `crypto.subtle`, so none is used.

import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToNumberLE } from "@noble/curves/utils.js";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 as hash, sha512 } from "@noble/hashes/sha2.js";

export type Bytes = Uint8Array<ArrayBuffer>;

export const utf8 = (text: string): Bytes => new TextEncoder().encode(text);

export function u32(value: number): Bytes {
  const bytes = new Uint8Array(4);
  new DataView(bytes.buffer).setUint32(0, value);
  return bytes;
}

export function concat(parts: readonly Uint8Array[]): Bytes {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** Each part after its length, so that no two lists of parts give the same bytes. */
export function frame(parts: readonly (Uint8Array | string | number)[]): Bytes {
  return concat(
    parts.flatMap((part) => {
      if (typeof part === "number") return [u32(4), u32(part)];
      const bytes = typeof part === "string" ? utf8(part) : part;
      return [u32(bytes.length), bytes];
    }),
  );
}

export const toHex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export const fromHex = (hex: string): Bytes =>
  Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

export const same = <T>(a: ArrayLike<T>, b: ArrayLike<T>): boolean =>
  a.length === b.length && Array.from(a).every((item, index) => item === b[index]);

export const isPublicKey = (text: string): boolean => /^[0-9a-f]{64}$/.test(text);

export const sha256 = (message: Uint8Array): Bytes => hash(message) as Bytes;

export type Hmac = (message: Bytes) => Bytes;

export const hmacWith =
  (key: Uint8Array): Hmac =>
  (message) =>
    hmac(hash, key, message) as Bytes;

const LONGEST_STRETCH_MS = 50;
let lastPause = 0;

/** As `isSigned`. A long game has a thousand signatures, and the page must answer meanwhile. */
export async function signedBy(...signed: Parameters<typeof isSigned>): Promise<boolean> {
  if (performance.now() - lastPause > LONGEST_STRETCH_MS) {
    await new Promise((resume) => setTimeout(resume));
    lastPause = performance.now();
  }
  return isSigned(...signed);
}

/** Whether the key, given in hex, made this Ed25519 signature on the statement. */
export function isSigned(publicKey: string, statement: Bytes, signature: Uint8Array): boolean {
  if (!isPublicKey(publicKey) || signature.length !== 64) return false;
  try {
    return holdsStrictly(fromHex(publicKey), statement, signature);
  } catch {
    return false; // A point or the scalar is not in its one valid form.
  }
}

/** The library's own `verify` multiplies by the cofactor, and so accepts more than the format. */
function holdsStrictly(key: Bytes, statement: Bytes, signature: Uint8Array): boolean {
  const { Point } = ed25519;
  const [nonce, scalar] = [signature.subarray(0, 32), signature.subarray(32)];
  const [A, R] = [Point.fromBytes(key, false), Point.fromBytes(nonce, false)];
  if (A.isSmallOrder() || R.isSmallOrder()) return false;
  const k = Point.Fn.create(bytesToNumberLE(sha512(concat([nonce, key, statement]))));
  return Point.BASE.multiplyUnsafe(bytesToNumberLE(scalar)).equals(R.add(A.multiplyUnsafe(k)));
}
