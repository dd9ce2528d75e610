import { type Game, GameStatus } from "../../index.js";
import { api, gameKind } from "../core/api.js";
import type { Fields } from "../core/hooks.js";
import { say } from "../core/language.js";
import { seatName } from "../core/names.js";
import { go } from "../core/route.js";
import { startGame } from "../lobby/seating.js";
import { Form } from "../parts/Form.js";
import { Select } from "../parts/fields.js";
import type { Source } from "./history.js";

interface Props {
  game: Game;
  source: Source;
  token?: string;
}

/** Starts a new game from the moment shown, in the seat that is looked from or else is to move. */
export function PlayFromHere({ game, source, token }: Props) {
  const { version, seats, status, viewerSeat, waitingFor } = game;
  const seat = [viewerSeat, ...waitingFor].find((s) => s !== undefined && !seats[s]?.out) ?? 0;
  const name = seatName(seats, seat);

  async function plan(field: Fields) {
    const { options, position, packs } = await api(token).audit.getPosition({ source, version });
    const bot = (await gameKind(game.kind)).bots.at(-1);
    const plans = seats.map(({ out }, other) =>
      other !== seat && (out || field("rival") === "bot") ? { bot } : {},
    );
    const policy = { allowHints: field("rival") !== "friend" };
    return { request: { game: options?.game, position, packs, seats: plans, policy }, seat };
  }

  const play = async (field: Fields) => go(await startGame(() => plan(field)));

  const objection = status !== GameStatus.RUNNING && (
    <p class="muted">{say("Go to a moment in play.", "対戦中の場面を選んでください。")}</p>
  );
  return (
    <section class="from-here">
      <Form button={say("Play from here", "ここから遊ぶ")} action={play} objection={objection}>
        {seats.length > 1 && !objection && (
          <Select
            label={say(`In the seat of ${name}, against`, `${name}の席で、対戦相手は`)}
            name="rival"
            options={[
              ["bot", say("A bot", "ボット")],
              ["friend", say("A friend", "友だち")],
            ]}
          />
        )}
      </Form>
    </section>
  );
}
