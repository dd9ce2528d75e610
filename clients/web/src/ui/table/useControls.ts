import { create, equals } from "@bufbuild/protobuf";
import { useEffect, useState } from "preact/hooks";
import {
  type CommandInit,
  CommandSchema,
  type Gyoji,
  type Problem,
  problemOf,
  type RefusedCommand,
  RefusedCommandSchema,
  type SubmitCommandResponse,
} from "../../index.js";
import { api } from "../core/api.js";
import { useAction, useSettled } from "../core/hooks.js";
import { say } from "../core/language.js";
import { stored } from "../core/storage.js";
import { ask, withdrawQuestion } from "../parts/Confirm.js";
import { write } from "../seats/writing.js";
import { isOut } from "./Status.js";
import type { LiveGame } from "./useLiveGame.js";
import { type Picks, usePicks } from "./usePicks.js";

/** Whether the player is asked how to pay, whenever there is more than one way. */
export const choosesPayment = stored("payment", false);

/** A legal action, or an answer that has been put together for a choice. */
export interface Action {
  label: string;
  command?: CommandInit;
  /** Left out, the server is asked whether there is one. */
  warning?: string;
}

/** What a board may do for a seated player. */
export interface Controls {
  /** False while a move is on its way, and for a moment after the moves on offer have changed. */
  ready: boolean;
  /** Sends a move for the table as it is now shown. It does nothing unless `ready`. */
  send(action: Action): Promise<void>;
  /** Asks the server why a move is not allowed, and shows the answer. */
  askWhyNot(command: CommandInit): void;
  /** The game's words for a move. */
  name(command: CommandInit): Promise<string>;
  picks: Picks;
}

export interface Refusal {
  refused: RefusedCommand;
  label: string;
  problem: Problem;
}

export function useControls(
  { game, receipt }: LiveGame,
  token: string | undefined,
  advance: (answer: SubmitCommandResponse) => void,
) {
  const { run, clear, busy, error } = useAction();
  const [refusal, setRefusal] = useState<Refusal>();
  const [ownVersion, setOwnVersion] = useState<number>();
  const { gameId, version } = game;
  const offered = game.legalActions.map(({ label }) => label).join();
  // The same "Slap" can be on offer for one card after another.
  const view = game.view?.game;
  const isIndependent = game.independent.includes(game.viewerSeat ?? -1);
  const table = view?.case === "other" && !isIndependent ? view.value.value.join() : "";
  const ready = useSettled([offered, table, ownVersion]) && !busy;
  const isOver = Boolean(game.outcome) || isOut(game);
  useEffect(() => {
    // A judge can take the end back, and what went wrong before it is no news then either.
    clear();
    if (isOver && busy) withdrawQuestion();
  }, [isOver]);

  const check = (client: Gyoji, command?: CommandInit) =>
    client.games.checkCommand({ gameId, command, atVersion: version });

  function showRefusal(move: CommandInit | undefined, label: string, problem: Problem) {
    const command = create(CommandSchema, move);
    setRefusal({ refused: create(RefusedCommandSchema, { command, version }), label, problem });
  }

  /** The action with the server's warning, and with a way to pay if the player chooses that. */
  async function completed(action: Action): Promise<Action | undefined> {
    const command = create(CommandSchema, action.command);
    const listed = game.legalActions.find(
      (legal) => legal.command && equals(CommandSchema, legal.command, command),
    );
    const known = listed ?? ("warning" in action ? action : undefined);
    if (known && !(listed && choosesPayment.value)) return { ...action, warning: known.warning };
    const { warning, waysToPay } = await write(action.label, (as) => check(as(token), command));
    if (waysToPay.length < 2 || !choosesPayment.value) return { ...action, warning };
    const chosen = await ask(
      say("How do you pay?", "どう支払いますか？"),
      say("Each of these pays the price.", "どれを選んでもコストを支払えます。"),
      waysToPay.map(({ label }) => label),
    );
    return waysToPay.find(({ label }) => label === chosen);
  }

  async function submit(wanted: Action) {
    const action = await completed(wanted);
    if (!action || (action.warning && !(await ask(action.label, action.warning)))) return;
    const { command, label } = action;
    try {
      const answer = await write(label, (as) => as(token).submit(game, command, receipt));
      advance(answer);
      setOwnVersion(answer.game?.version);
    } catch (failure) {
      const problem = problemOf(failure);
      if (!problem?.rule || problem.reason === "STALE_VERSION") throw failure;
      if (problem.reason !== "GAME_OVER") showRefusal(command, label, problem);
    }
  }

  async function send(action: Action) {
    if (ready) await run(() => submit(action));
  }

  const askWhyNot = (command: CommandInit) =>
    run(async () => {
      const { label, problem } = await check(api(token), command);
      if (problem) showRefusal(command, label, problem);
    });

  const name = async (command: CommandInit) => (await check(api(token), command)).label;
  const controls: Controls = { ready, send, askWhyNot, name, picks: usePicks(game, ready, send) };
  const dismiss = () => setRefusal(undefined);
  return { controls, ownVersion, error: isOver ? undefined : error, refusal, dismiss };
}
