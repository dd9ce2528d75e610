import { signal } from "@preact/signals";
import { isOnlyLooking } from "./setting.js";

const PREFIX = "gyoji.";

/** What the browser would not store, so that this tab at least can go on. */
const unsaved = new Map<string, unknown>();
export const storageFailed = signal(false);

type Shelf = "localStorage" | "sessionStorage";

export function load<T>(key: string, shelf: Shelf = "localStorage"): T | undefined {
  if (isOnlyLooking || unsaved.has(key)) return unsaved.get(key) as T;
  try {
    return JSON.parse(window[shelf].getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Saves a value, or with `undefined` removes it. */
export function save(key: string, value: unknown, shelf: Shelf = "localStorage"): void {
  if (isOnlyLooking) return void unsaved.set(key, value);
  try {
    if (value === undefined) window[shelf].removeItem(PREFIX + key);
    else window[shelf].setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
    storageFailed.value = true;
  }
}

/** A signal that outlives the page. */
export function stored<T>(key: string, initial: T, shelf?: Shelf) {
  const value = signal(load<T>(key, shelf) ?? initial);
  value.subscribe((now) => save(key, now, shelf));
  return value;
}
