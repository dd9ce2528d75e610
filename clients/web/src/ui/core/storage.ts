import { signal } from "@preact/signals";
import { isOnlyLooking } from "./setting.js";

const PREFIX = "gyoji.";

/** What the browser would not store, so that this tab at least can go on. */
const unsaved = new Map<string, unknown>();
export const storageFailed = signal(false);

type Shelf = "localStorage" | "sessionStorage";

function read<T>(key: string, shelf: Shelf = "localStorage"): T | undefined {
  if (isOnlyLooking) return undefined;
  try {
    return JSON.parse(window[shelf].getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Whether the browser stored it. */
function put(key: string, value: unknown, shelf: Shelf = "localStorage"): boolean {
  if (isOnlyLooking) return false;
  try {
    if (value === undefined) window[shelf].removeItem(PREFIX + key);
    else window[shelf].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    storageFailed.value = true;
    return false;
  }
}

export function load<T>(key: string, shelf?: Shelf): T | undefined {
  return unsaved.has(key) ? (unsaved.get(key) as T) : read(key, shelf);
}

/** Saves a value, or with `undefined` removes it. */
export function save(key: string, value: unknown, shelf?: Shelf): void {
  if (put(key, value, shelf)) unsaved.delete(key);
  else unsaved.set(key, value);
}

/** What all tabs add to, by id and oldest first. It is read afresh each time. */
export function entries<T>(key: string): Record<string, T> {
  const all = { ...read<Record<string, T>>(key), ...(unsaved.get(key) as Record<string, T>) };
  return Object.fromEntries(Object.entries(all).filter(([, entry]) => entry !== undefined));
}

/** A tab holds on to only its own unsaved entries, so that it never undoes another tab's. */
export function saveEntry(key: string, id: string, entry: unknown): void {
  unsaved.set(key, { ...(unsaved.get(key) as object), [id]: entry });
  if (put(key, entries(key))) unsaved.delete(key);
}

// Decks and seats that could not be stored would go with the tab.
addEventListener("beforeunload", (leaving) => {
  for (const key of ["decks", "games"])
    if (unsaved.has(key) && !put(key, entries(key))) leaving.preventDefault();
});

/** A signal that outlives the page. */
export function stored<T>(key: string, initial: T, shelf?: Shelf) {
  const value = signal(load<T>(key, shelf) ?? initial);
  value.subscribe((now) => save(key, now, shelf));
  return value;
}
