import { useLayoutEffect, useState } from "preact/hooks";
import type { View } from "../../../gen/gyoji/api/animals/v1/view_pb.js";
import { Place } from "../../../gen/gyoji/api/common/v1/choice_pb.js";
import type { Candidate, Game } from "../../../index.js";
import { useKeys, useSettled } from "../../core/hooks.js";
import { type SpotProps, tapsToRead } from "../../table/Spot.js";
import type { Controls } from "../../table/useControls.js";
import { cardKey, handKey, type Move, movesOf, objectKey } from "./moves.js";

interface Selection {
  key: string;
  /** Which copy, for a card in hand. */
  copy: number;
  target?: string;
  /** It is a candidate of the choice, which was tapped and is only being read. */
  candidate?: boolean;
}

export interface Pointing {
  /** The marks and handlers of one thing on the table. */
  spot(key: string, copy?: number): SpotProps;
  /** The same for a candidate in the tray. */
  candidateSpot(candidate: Candidate, copy: number): SpotProps;
  /** The same for a card that is only there to be read, even if a copy of it can be picked. */
  readingSpot(key: string, copy: number): SpotProps;
  /** Selects a thing, as from a pile that is then closed. */
  select(key: string): void;
  clear(): void;
  canAct(key: string): boolean;
  /** What the inspector shows: the target, the selected thing, or else the last one looked at. */
  shown?: string;
  selection?: Selection;
  /** A tap has just raised the inspector under the finger, so a tap now is the same one's second. */
  rising: boolean;
  moves: Move[];
  /** The moves of the selected thing. */
  offered: Move[];
  /** The candidates of a choice that have no place on the table. */
  unplaced: Candidate[];
}

/** Turns clicks into listed moves: first a card, then its target or one of its buttons. */
export function usePointing(game: Game, view: View, controls: Controls | undefined): Pointing {
  const [selection, setSelection] = useState<Selection>();
  const [looked, setLooked] = useState<string>();
  const clear = () => setSelection(undefined);
  useLayoutEffect(() => {
    clear();
    setLooked(undefined);
  }, [game.version]);
  useKeys({ Escape: clear });
  const settled = useSettled([selection?.key, selection?.copy, selection?.target]);
  const rising = !settled && Boolean(selection) && tapsToRead();

  const opponent = view.players.find((_, seat) => seat !== game.viewerSeat)?.id ?? 0;
  const moves = controls ? movesOf(game.legalActions, opponent) : [];
  const movesFrom = (key: string) => moves.filter(({ source }) => source === key);
  const selectedMoves = selection ? movesFrom(selection.key) : [];
  const offered = selectedMoves.filter(
    ({ target }) => !selection?.target || target === selection.target,
  );
  const candidates = game.choice?.candidates ?? [];
  const onTable = tableKeys(view, game.viewerSeat);
  const keyOf = ({ objectId, cardId, place }: Candidate) => {
    if (objectId) return objectKey(objectId);
    return place === Place.HAND ? handKey(cardId) : cardKey(cardId);
  };
  const sends = ({ action }: Move) => ({
    resting: !controls?.ready,
    onClick: () => controls?.send(action),
  });

  function candidateSpot(candidate: Candidate, copy: number): SpotProps {
    const [key, picking] = [keyOf(candidate), controls?.picks.spot(candidate, copy)];
    function onClick() {
      picking?.onClick?.();
      setSelection(tapsToRead() && candidate.cardId ? { key, copy, candidate: true } : undefined);
    }
    return { ...picking, onClick, onLook: () => setLooked(key), ...stillFor(key, copy) };
  }

  /** A double tap shows a card, and neither plays it nor puts it back. */
  function stillFor(key: string, copy: number): SpotProps | undefined {
    const tapped = selection?.key === key && selection.copy === copy;
    return rising && tapped ? { resting: true, onClick() {} } : undefined;
  }

  function marks(key: string, copy: number): SpotProps {
    const candidate = candidates.find((offer) => keyOf(offer) === key);
    if (candidate && controls) return candidateSpot(candidate, copy);
    const [aimed, alternative] = selectedMoves.filter(({ target }) => target === key);
    if (aimed && selection) {
      const narrow = () => setSelection({ ...selection, target: key });
      const mark = selection.target === key ? "picked" : "target";
      return { mark, ...(alternative || tapsToRead() ? { onClick: narrow } : sends(aimed)) };
    }
    if (selection?.key === key && selection.copy === copy) {
      // A second click plays a card from hand, if there is only one way to. A tap never does.
      const [only, other] = offered;
      const plays = only && !other && !only.target && key.startsWith(handKey(""));
      const again =
        stillFor(key, copy) ?? (plays && !tapsToRead() ? sends(only) : { onClick: clear });
      return { mark: "selected", ...again };
    }
    const onClick = () => setSelection({ key, copy });
    if (movesFrom(key).length > 0)
      return { mark: offered.some(({ target }) => target) ? undefined : "ready", onClick };
    return {
      mark: moves.length > 0 && key.startsWith(handKey("")) ? "blocked" : undefined,
      onClick,
    };
  }

  return {
    spot: (key, copy = 0) => ({ ...marks(key, copy), onLook: () => setLooked(key) }),
    candidateSpot,
    readingSpot: (key, copy) => ({
      onClick: () => setSelection({ key, copy }),
      onLook: () => setLooked(key),
    }),
    select: (key) => setSelection({ key, copy: 0 }),
    clear,
    canAct: (key) => movesFrom(key).length > 0,
    shown: selection?.target ?? selection?.key ?? looked,
    selection,
    rising,
    moves,
    offered,
    unplaced: candidates.filter((candidate) => !onTable.has(keyOf(candidate))),
  };
}

/** The things that are drawn with a place of their own. */
function tableKeys(view: View, viewerSeat: number | undefined): Set<string> {
  const objects = view.players.flatMap((player) => [
    player,
    ...player.equipment,
    ...player.animals.flatMap((animal) => [animal, ...animal.equipment]),
  ]);
  const hand = view.players[viewerSeat ?? -1]?.hand ?? [];
  return new Set([
    ...objects.concat(view.field ?? []).map(({ id }) => objectKey(id)),
    ...hand.map(({ card }) => handKey(card)),
  ]);
}
