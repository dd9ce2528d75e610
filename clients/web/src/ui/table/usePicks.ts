import { useLayoutEffect, useState } from "preact/hooks";
import type { Candidate, Game } from "../../index.js";
import { say } from "../core/language.js";
import { type SpotProps, tapsToRead } from "./Spot.js";
import type { Action } from "./useControls.js";

export interface Picks {
  /** The id of each pick so far. */
  ids: string[];
  /** Whether the first pick is the answer, with no button to confirm it. */
  atOnce: boolean;
  /** Whether picks were dropped just now, because the question changed under them. */
  lapsed: boolean;
  /** What the game calls picking nothing, such as keeping a hand. */
  noneLabel?: string;
  /** The marks and handler for one copy of a candidate, on the table or in the tray. */
  spot(candidate: Candidate, copy: number): SpotProps;
  confirm(): void;
}

interface Pick {
  id: string;
  copy: number;
}

interface Draft {
  question: string;
  picks: Pick[];
  sent?: boolean;
  lapsedAt?: number;
}

/** The answer to a choice as it is put together. It stays in view until the server has taken it. */
export function usePicks(
  { choice, legalActions, version }: Game,
  ready: boolean,
  send: (action: Action) => Promise<void>,
): Picks {
  const { candidates = [], minimum = 0, maximum = 0 } = choice ?? {};
  // Picks last while the question stays the same, so an opponent's redraw does not clear them.
  const question = JSON.stringify([
    choice?.rule,
    minimum,
    maximum,
    candidates.map(({ id, copies }) => [id, copies]),
  ]);
  const [draft, setDraft] = useState<Draft>({ question, picks: [] });
  const picks = draft.question === question ? draft.picks : [];
  useLayoutEffect(() => {
    const lapsed = draft.picks.length > 0 && !draft.sent;
    setDraft({ question, picks: [], lapsedAt: lapsed ? version : undefined });
  }, [question]);

  const toBeRead = tapsToRead() && candidates.some(({ cardId }) => cardId);
  const atOnce = minimum === 1 && maximum === 1 && !toBeRead;
  const noneLabel = legalActions.find(
    ({ command }) => command?.kind.case === "choose" && command.kind.value.picks.length === 0,
  )?.label;

  async function answer(chosen: Pick[]) {
    if (!ready) return;
    const ids = chosen.map(({ id }) => id);
    const names = ids.map((id) => candidates.find((candidate) => candidate.id === id)?.label);
    const label = names.join(say(", ", "、")) || (noneLabel ?? "");
    setDraft({ question, picks: chosen, sent: true });
    await send({ label, command: { kind: { case: "choose", value: { picks: ids } } } });
    setDraft((now) => (now.sent ? { ...now, picks: [], sent: false } : now));
  }

  function spot({ id, copies }: Candidate, copy: number): SpotProps {
    const resting = !ready;
    const set = (now: Pick[]) => () => ready && setDraft({ question, picks: now });
    const order = picks.findIndex((pick) => pick.id === id && pick.copy === copy);
    if (order >= 0) {
      const onClick = set(picks.filter((_, index) => index !== order));
      return { mark: "picked", order: choice?.ordered ? order + 1 : 0, resting, onClick };
    }
    if (atOnce) return { mark: "target", resting, onClick: () => answer([{ id, copy }]) };
    const kept = maximum === 1 ? [] : picks;
    const room =
      kept.length < maximum && kept.filter((pick) => pick.id === id).length < (copies || 1);
    return room ? { mark: "target", resting, onClick: set([...kept, { id, copy }]) } : {};
  }

  const lapsed = draft.lapsedAt === version;
  const ids = picks.map(({ id }) => id);
  return { ids, atOnce, lapsed, noneLabel, spot, confirm: () => answer(picks) };
}
