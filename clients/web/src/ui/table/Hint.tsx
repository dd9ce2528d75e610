import { useState } from "preact/hooks";
import type { Game, GetHintResponse } from "../../index.js";
import { api } from "../core/api.js";
import { useAction, useSettled } from "../core/hooks.js";
import { say } from "../core/language.js";
import { Failure } from "../parts/Failure.js";
import type { Controls } from "./useControls.js";

/** Asks a bot what it would do, and then offers to do it. */
export function Hint({
  game,
  token,
  controls,
}: {
  game: Game;
  token?: string;
  controls: Controls;
}) {
  const [hint, setHint] = useState<GetHintResponse>();
  const { run, busy, error } = useAction();
  const action = hint?.version === game.version ? hint.action : undefined;
  const settled = useSettled([action]);
  const ask = () =>
    run(async () => setHint(await api(token).games.getHint({ gameId: game.gameId })));
  return (
    <>
      <button
        type="button"
        class="hint"
        aria-disabled={!settled || !controls.ready}
        disabled={action && !action.command}
        onClick={() =>
          settled &&
          (action ? controls.send({ label: action.label, command: action.command }) : ask())
        }
      >
        {action && say(`Try: ${action.label}`, `おすすめ：${action.label}`)}
        {!action && (busy ? say("Thinking…", "考え中…") : say("Hint", "ヒント"))}
      </button>
      <Failure error={error} />
    </>
  );
}
