import type { ExplainEventResponse, ExplanationStep, Game } from "../../index.js";
import { useLoad } from "../core/hooks.js";
import { say } from "../core/language.js";

import { Dialog } from "../parts/Dialog.js";
import { Pending } from "../parts/Failure.js";
import { RuleText } from "../parts/RuleText.js";
import { DisputeForm } from "./DisputeForm.js";

export type Explain = (sequence: number) => Promise<ExplainEventResponse>;

interface Props {
  game: Game;
  sequence: number;
  explain: Explain;
  /** The token of a seat that may dispute the event. */
  disputeAs?: string;
  onClose: () => void;
}

/** The chain of causes from a command down to one event. */
export function WhyDialog({ game, sequence, explain, disputeAs, onClose }: Props) {
  const { value, error } = useLoad(() => explain(sequence), [sequence]);
  const { origin, steps } = value?.explanation ?? {};
  return (
    <Dialog title={say("Why did this happen?", "なぜこうなった？")} onClose={onClose}>
      {steps ? (
        <ol class="why">
          <li>
            <small>{say(`Step ${origin?.version}`, `${origin?.version}手目`)}</small>
            <strong>{origin?.text}</strong>
            {origin?.clocks.map(({ seat, text }) => (
              <p key={seat} class="working">
                {text}
              </p>
            ))}
            {game.policy?.signedMoves && (
              <p class="muted">
                {origin?.signed
                  ? say("Signed with the player's key.", "プレイヤーの鍵で署名されています。")
                  : say("Not signed by a player.", "プレイヤーの署名はありません。")}
              </p>
            )}
          </li>
          {steps.map((step) => (
            <Step key={step.event?.sequence} kind={game.kind} step={step} />
          ))}
        </ol>
      ) : (
        <Pending error={error} />
      )}
      {disputeAs && (
        <DisputeForm
          gameId={game.gameId}
          token={disputeAs}
          subject={{ case: "sequence", value: sequence }}
        />
      )}
    </Dialog>
  );
}

function Step({ kind, step }: { kind: string; step: ExplanationStep }) {
  return (
    <li>
      <strong>{step.event?.text}</strong>
      {step.working && <p class="working">{step.working}</p>}
      {step.cardName && (
        <p>
          <b>{step.cardName}</b> {step.cardText}
        </p>
      )}
      {step.rule && <RuleText kind={kind} rule={step.rule} />}
    </li>
  );
}
