import { useState } from "preact/hooks";
import type { Game } from "../../../index.js";
import { useKeys } from "../../core/hooks.js";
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

  function spot({ key }: Item): SpotProps | undefined {
    const [first, ...others] = movesOf(key);
    if (!key || !first || !controls) return undefined;
    if (key !== picked) return { mark: "ready", onClick: () => setPick({ key, version }) };
    if (others.length > 0 || tapsToRead())
      return { mark: "selected", onClick: () => setPick(undefined) };
    const onClick = () => controls.send(first.action);
    return { mark: "selected", resting: !controls.ready, onClick };
  }

  const buttons = [...movesOf(picked), ...moves.filter(({ cards }) => cards.length === 0)];
  return { spot, buttons: buttons.map(({ action }) => action) };
}
