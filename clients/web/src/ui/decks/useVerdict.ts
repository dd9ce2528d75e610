import { useEffect } from "preact/hooks";
import type { CheckDeckResponse, Options } from "../../index.js";
import { api } from "../core/api.js";
import { useLoad, useSettled } from "../core/hooks.js";
import type { DeckInit } from "../lobby/seating.js";
import { type Fitted, fitTogether, hashesOf, type Pack } from "./packs.js";
import {
  changeDeck,
  countsOf,
  neededPacks,
  type SavedDeck,
  savedDeck,
  updateDeck,
} from "./savedDecks.js";

/** What a deck must be legal under. */
export interface Terms {
  kind: string;
  options: Options | undefined;
  /** The packs that it may draw on. */
  packs: Pack[];
  /** In their place, the hashes of the packs that a game has already pinned. */
  pinned?: string[];
}

export type Verdict = CheckDeckResponse & Fitted;

export async function checkDeck(terms: Terms, deck: DeckInit): Promise<Verdict> {
  const { kind, options, pinned } = terms;
  const fitted = await fitTogether(kind, pinned ? [] : terms.packs);
  const packs = pinned ?? hashesOf(fitted.packs);
  return { ...(await api().catalog.checkDeck({ options, packs, deck, draft: true })), ...fitted };
}

/** What the server says of a deck, once it has stopped changing. A saved list keeps what it learns. */
export function useVerdict(terms: Terms, deck: DeckInit, saved?: SavedDeck) {
  const asked = JSON.stringify([deck, terms.options, terms.pinned ?? hashesOf(terms.packs)]);
  const resting = useSettled([asked]) || Boolean(deck.name);
  const answer = useLoad(
    async () => (resting ? checkDeck(terms, deck) : undefined),
    [asked, resting],
  );
  const verdict = answer.value;
  useEffect(() => {
    const now = saved && savedDeck(saved.id)?.now;
    if (!verdict || !saved || now?.list === undefined || now.list !== saved.now.list) return;
    if (terms.pinned) return;
    const cards = countsOf(verdict.draft?.cards ?? verdict.cards);
    const gained = neededPacks({ cards, packs: verdict.packs }).filter(
      ({ hash }) => !hashesOf(now.packs).includes(hash),
    );
    const lost = verdict.replaced.flatMap(([old, by]) => (gained.includes(by) ? old.hash : []));
    const packs = [...now.packs.filter(({ hash }) => !lost.includes(hash)), ...gained];
    if (lost.length === 0) updateDeck(saved.id, () => ({ now: { ...now, cards, packs } }));
    // Two tabs with different editions of a pack must not take turns at the deck.
    else if (document.hasFocus()) changeDeck(saved.id, { ...now, cards, packs });
  }, [verdict]);
  return answer;
}
