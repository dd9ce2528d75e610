import { useState } from "preact/hooks";
import type { GameKind, StarterDeck } from "../../index.js";
import type { Fields } from "../core/hooks.js";
import { read, say } from "../core/language.js";
import { seatName } from "../core/names.js";
import { route } from "../core/route.js";
import { Select, Switch } from "../parts/fields.js";

interface Props {
  kind: GameKind;
  starters: StarterDeck[];
  /** How many play, the game's creator among them. */
  count: number;
}

const seatsAfterTheFirst = (count: number) => Array.from({ length: count - 1 }, (_, n) => n + 1);

/** Who takes each of the other seats. */
export function Rivals(props: Props) {
  return seatsAfterTheFirst(props.count).map((seat) => <Rival key={seat} seat={seat} {...props} />);
}

function Rival({ kind, starters, count, seat }: Props & { seat: number }) {
  const [against, setAgainst] = useState(route.value.query.get("against") ?? "bot");
  return (
    <>
      <Switch
        label={count === 2 ? say("Opponent", "対戦相手") : seatName([], seat)}
        name={`against-${seat}`}
        options={[
          ["bot", say("A bot", "ボット")],
          ["friend", say("A friend, by link", "友だち（リンクで招待）")],
          ["anyone", say("Anyone in the lobby", "ロビーで募集")],
        ]}
        value={against}
        onChange={setAgainst}
      />
      {against === "bot" && (
        <div class="columns">
          <Select
            label={say("Bot, strongest first", "ボット（強い順）")}
            name={`bot-${seat}`}
            options={kind.bots.toReversed().map((bot) => [bot, bot])}
          />
          {starters.length > 0 && (
            <Select
              label={say("The bot's deck", "ボットのデッキ")}
              name={`botDeck-${seat}`}
              options={starters.map(({ name, title }) => [name, read(title)])}
            />
          )}
        </div>
      )}
    </>
  );
}

/** How each seat is filled. The first is the creator's. */
export function chosenSeats(count: number, field: Fields) {
  const rivals = seatsAfterTheFirst(count).map((seat) => {
    const [against, name] = [field(`against-${seat}`), field(`botDeck-${seat}`)];
    return {
      open: against === "anyone",
      bot: field(`bot-${seat}`),
      deck: name ? { name } : undefined,
    };
  });
  return [{ open: false }, ...rivals];
}
