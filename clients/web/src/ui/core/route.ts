import { signal } from "@preact/signals";

type Query = Record<string, string | number | undefined>;

function parse() {
  const [path = "", query] = location.hash.replace(/^#\/?/, "").split("?");
  return { path: path.split("/").filter(Boolean), query: new URLSearchParams(query) };
}

/** Where the visitor is. It all lives in the fragment, which browsers never send to a server. */
export const route = signal(parse());

addEventListener("hashchange", () => {
  route.value = parse();
});

export function href(path: string[], query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return `#/${path.join("/")}${given.length ? `?${search}` : ""}`;
}

export function absolute(hash: string): string {
  return new URL(hash, location.href).href;
}

export function go(hash: string): void {
  location.hash = hash;
}

/** Goes somewhere in place of this page, which the Back button then skips. */
export function replace(hash: string): void {
  // In a frame with `srcdoc`, a bare fragment would lead to the page around it.
  location.replace(absolute(hash));
  route.value = parse();
}

export function setQuery(changes: Query): void {
  const { path, query } = route.value;
  replace(href(path, { ...Object.fromEntries(query), ...changes }));
}
