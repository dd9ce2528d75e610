/** One thing that a verdict speaks to. */
export interface Claim {
  /** A stable name, such as `chain`. */
  name: string;
  result: "proved" | "failed" | "not-proved";
  /** The same as an English sentence. It can quote the record, so show it as text. */
  detail: string;
  /** The seat that it is about, if it is about one. */
  seat?: number;
  /** What that seat's player called themselves, if anything. */
  player?: string;
  /** For a claim about a seat's key, the version from which the seat signed with it. */
  since?: number;
}

/** Ends a check. Its message says what does not hold. */
export class Fault extends Error {}

/** Ends a check that cannot be made with what was given. */
export class Unprovable extends Error {}

export function demand(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new Fault(otherwise);
}

/** Runs a check, which returns a sentence on what it proved. */
export async function claim(name: string, check: () => string | Promise<string>): Promise<Claim> {
  try {
    return { name, result: "proved", detail: await check() };
  } catch (error) {
    return claimEndedBy(name, error);
  }
}

/** Runs a check that gives claims of its own, unless it ends early. */
export async function claimsOf(
  name: string,
  check: () => Claim[] | Promise<Claim[]>,
): Promise<Claim[]> {
  try {
    return await check();
  } catch (error) {
    return [claimEndedBy(name, error)];
  }
}

function claimEndedBy(name: string, error: unknown): Claim {
  if (error instanceof Fault) return { name, result: "failed", detail: error.message };
  if (error instanceof Unprovable) return { name, result: "not-proved", detail: error.message };
  throw error;
}

export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;
