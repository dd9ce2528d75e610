import { useState } from "preact/hooks";
import { type Candidate, type Choice, type Game, Place } from "../../../index.js";
import { useKeys } from "../../core/hooks.js";
import { copyNumber } from "../../core/names.js";
import { unpacked } from "../../core/payloads.js";
import { type SpotProps, tapsToRead } from "../../table/Spot.js";
import type { Controls } from "../../table/useControls.js";
import { factsOf, type Item, keysIn } from "./facts.js";

/**
 * Ties each legal action to the cards in hand that its command names. Picking a card shows its
 * actions, and those that name none always show, so that every one can be reached.
 */
export function useMoves(
  { legalActions, choice, version }: Game,
  hand: Item[],
  controls?: Controls,
) {
  const [pick, setPick] = useState<{ key: string; version: number }>();
  useKeys({ Escape: () => setPick(undefined) });
  const picked = pick?.version === version ? pick.key : undefined;
  const held = new Set(hand.map(({ key }) => key));
  const moves = (controls ? legalActions : [])
    .filter(({ command }) => !choice || command?.kind.case !== "choose")
    .map((action) => {
      const command = unpacked(action.command?.kind);
      const named = command ? keysIn(factsOf(command)) : [];
      return { action, cards: named.filter((key) => held.has(key)) };
    });
  const movesOf = (key = "") => moves.filter(({ cards }) => cards.includes(key));

  const inHand = candidatesIn(hand, choice);

  function spot({ key }: Item, index: number): SpotProps | undefined {
    const candidate = inHand[index];
    if (candidate && controls) return controls.picks.spot(candidate, copyNumber(inHand, index));
    const [first, ...others] = movesOf(key);
    if (!key || !first || !controls) return undefined;
    if (key !== picked) return { mark: "ready", onClick: () => setPick({ key, version }) };
    if (others.length > 0 || first.action.number || tapsToRead())
      return { mark: "selected", onClick: () => setPick(undefined) };
    const onClick = () => controls.send(first.action);
    return { mark: "selected", resting: !controls.ready, onClick };
  }

  const buttons = [...movesOf(picked), ...moves.filter(({ cards }) => cards.length === 0)];
  const elsewhere = choice?.candidates.filter((candidate) => !inHand.includes(candidate)) ?? [];
  return { spot, buttons: buttons.map(({ action }) => action), elsewhere };
}

/** The candidate that each card in hand is. If there is any doubt, they all go in the tray. */
function candidatesIn(hand: Item[], choice: Choice | undefined): (Candidate | undefined)[] {
  const held = hand.map(({ value, parts = [] }) => {
    const ids = parts.filter(({ name }) => ["id", "card", "card_id"].includes(name));
    return [value, ...ids.map(({ items }) => items[0]?.value)].filter((id) => id !== undefined);
  });
  const isIt = (ids: unknown[]) => (each: Candidate) =>
    ids.some((id) => String(id) === each.id || (id && id === each.cardId));
  const offered = (choice?.candidates ?? []).filter(
    ({ place }) => place === Place.HAND || place === Place.UNSPECIFIED,
  );
  const matches = held.map((ids) => offered.filter(isIt(ids)));
  const isClear =
    matches.every((found) => found.length < 2) &&
    offered.every((each) => {
      const copies = matches.filter(([found]) => found === each).length;
      return copies >= (each.copies || 1) || (copies === 0 && !each.cardId);
    });
  return isClear ? matches.map(([found]) => found) : [];
}
