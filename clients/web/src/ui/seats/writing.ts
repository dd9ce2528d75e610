import { computed, signal } from "@preact/signals";
import type { Gyoji } from "../../index.js";
import { api } from "../core/api.js";
import { route } from "../core/route.js";

const underWay = signal<{ label: string }[]>([]);

/** The name of the oldest write that is on its way, if any is. */
export const sending = computed(() => underWay.value[0]?.label);

let visit = new AbortController();

computed(() => [route.value.path, route.value.query.get("seat")].join()).subscribe(() => {
  visit.abort();
  visit = new AbortController();
  underWay.value = [];
});

/** Gives the client for a token, or with none a stranger's. */
export type Clients = (token?: string) => Gyoji;

/**
 * The path of all that a player writes. What was given up on might still have been done, so it is
 * sent until it is answered, and the page says so meanwhile. Only leaving the page stops it.
 */
export async function write<T>(
  label: string,
  calls: (as: Clients, left: AbortSignal) => Promise<T>,
): Promise<T> {
  const [left, mine] = [visit.signal, { label }];
  underWay.value = [...underWay.value, mine];
  try {
    const answer = await calls((token) => api(token, Number.POSITIVE_INFINITY, left), left);
    left.throwIfAborted();
    return answer;
  } finally {
    underWay.value = underWay.value.filter((other) => other !== mine);
  }
}
