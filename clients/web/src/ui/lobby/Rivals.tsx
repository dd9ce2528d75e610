import { useState } from "preact/hooks";
import type { GameKind, StarterDeck } from "../../index.js";
import type { Fields } from "../core/hooks.js";
import { say } from "../core/language.js";
import { leftIn } from "../core/leftFields.js";
import { seatName } from "../core/names.js";
import { route } from "../core/route.js";
import { chooseDeck, deckChoice } from "../decks/choices.js";
import type { Pack } from "../decks/packs.js";
import { Select, Switch } from "../parts/fields.js";

interface Props {
  kind: GameKind;
  starters: StarterDeck[];
  /** How many play, the game's creator among them. */
  count: number;
}

const seatsAfterTheFirst = (count: number) => Array.from({ length: count - 1 }, (_, n) => n + 1);

export const rivalFields = (count: number) =>
  seatsAfterTheFirst(count).flatMap((seat) => [`against-${seat}`, `bot-${seat}`]);

/** Who takes each of the other seats. */
export function Rivals(props: Props) {
  return seatsAfterTheFirst(props.count).map((seat) => <Rival key={seat} seat={seat} {...props} />);
}

function Rival({ kind, starters, count, seat }: Props & { seat: number }) {
  const [against, setAgainst] = useState(
    leftIn(`against-${seat}`) || (route.value.query.get("against") ?? "bot"),
  );
  const { options, value } = deckChoice(kind.id, starters, seat);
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
              options={options}
              value={value}
              onChange={(now) => chooseDeck(kind.id, seat, now)}
            />
          )}
        </div>
      )}
    </>
  );
}

/** How each seat is filled, with the packs that the bots' decks need. The first is the creator's. */
export function chosenSeats({ kind, starters, count }: Props, field: Fields) {
  const packs: Pack[] = [];
  const rivals = seatsAfterTheFirst(count).map((seat) => {
    const chosen = field(`botDeck-${seat}`) ? deckChoice(kind.id, starters, seat) : undefined;
    packs.push(...(chosen?.packs ?? []));
    const open = field(`against-${seat}`) === "anyone";
    return { open, bot: field(`bot-${seat}`), deck: chosen?.deck };
  });
  return { seats: [{ open: false }, ...rivals], packs };
}
