import { api, gameKind } from "../core/api.js";
import { useLoad } from "../core/hooks.js";
import { say } from "../core/language.js";
import { go } from "../core/route.js";
import { seatCount } from "../lobby/RuleOptions.js";
import { startGame } from "../lobby/seating.js";
import { Dialog } from "../parts/Dialog.js";
import { Pending } from "../parts/Failure.js";
import { Form } from "../parts/Form.js";
import { RuleText } from "../parts/RuleText.js";

interface Props {
  kind: string;
  name: string;
  title: string;
  onClose: () => void;
}

/** A worked case from the rule book, whose position can be played against a bot. */
export function ScenarioDialog({ kind, name, title, onClose }: Props) {
  const scenario = useLoad(() => api().catalog.getScenario({ kind, name }), [kind, name]);
  const { options, position, packs, seat = 0, moves } = scenario.value ?? {};

  async function plan() {
    const described = await gameKind(kind);
    const [count, bot] = [seatCount(described, options), described.bots.at(-1)];
    const seats = Array.from({ length: count }, (_, other) => (other === seat ? {} : { bot }));
    const policy = { allowHints: true };
    return { request: { game: options?.game, position, packs, seats, policy } };
  }

  const play = async () => go(`${await startGame(plan)}&example=${encodeURIComponent(name)}`);

  return (
    <Dialog title={title} onClose={onClose}>
      {moves ? (
        <Form button={say("Play from this position", "この局面から遊ぶ")} action={play}>
          <p>
            {say(
              `You are Player ${seat + 1}. Try these moves, and see what comes of them.`,
              `あなたはプレイヤー${seat + 1}です。次の手を試して、結果を確かめてください。`,
            )}
          </p>
          <ol class="why">
            {moves.map(({ text, results, refusedBy }, index) => (
              <li key={index}>
                <strong>{text}</strong>
                <p>
                  {refusedBy
                    ? say("This is refused:", "この手は認められません：")
                    : results.join(" ")}
                </p>
                {refusedBy && <RuleText kind={kind} rule={refusedBy} />}
              </li>
            ))}
          </ol>
        </Form>
      ) : (
        <Pending error={scenario.error} />
      )}
    </Dialog>
  );
}
