import type { PlayerView } from "../../../gen/gyoji/api/animals/v1/view_pb.js";
import { say } from "../../core/language.js";
import { seatName } from "../../core/names.js";
import { Icon } from "../../parts/Icon.js";
import { deckContents, Pile, spread } from "../../table/Pile.js";
import { SeatClock } from "../../table/SeatClock.js";
import { Spot } from "../../table/Spot.js";
import { CardFace } from "./CardFace.js";
import { objectKey } from "./moves.js";
import type { Scene } from "./scene.js";
import { type Cards, colourOf, copyLetter, prevented, preventionName } from "./vocabulary.js";
import { Chip } from "./zones.js";

/** A player, with their life, equipment, energy, clock and piles. */
export function PlayerBar({ scene, seat }: { scene: Scene; seat: number }) {
  const { view, game, cards, pointing, skewMs } = scene;
  const player = view.players[seat];
  if (!player) return null;
  const name = seatName(game.seats, seat);
  const prevents = prevented(player.protections);
  const face = (id: string) => <CardFace card={cards.get(id)} size="held" />;
  const dropZone = (close: () => void) =>
    player.dropZone
      .map(({ id, card }, index) => {
        function onClick() {
          pointing.select(objectKey(id));
          close();
        }
        return (
          <Spot
            key={id}
            mark={pointing.canAct(objectKey(id)) ? "ready" : undefined}
            onClick={onClick}
          >
            <CardFace
              card={cards.get(card)}
              size="held"
              letter={copyLetter(player.dropZone, index)}
            />
          </Spot>
        );
      })
      .reverse();
  return (
    <section class="player-bar" aria-label={name}>
      <Spot {...pointing.spot(objectKey(player.id))} onLook={undefined}>
        <span class={view.turn && view.turnSeat === seat ? "player to-move" : "player"}>
          <bdi>{name}</bdi>
          {player.attack > 0 && (
            <b>
              <Icon name="sword" label={say("Attack", "攻撃力")} />
              {player.attack}
            </b>
          )}
          <b key={player.life} class="life">
            <Icon name="heart" label={say("Life", "ライフ")} />
            {player.life}
          </b>
        </span>
      </Spot>
      {player.equipment.map((piece) => (
        <Chip key={piece.id} scene={scene} piece={piece} />
      ))}
      {prevents > 0 && (
        <span class="tag protection">
          <Icon name="shield" /> {preventionName(prevents)}
        </span>
      )}
      <SeatClock game={game} seat={seat} skewMs={skewMs} />
      <EnergyZone player={player} cards={cards} />
      <div class="piles">
        <Pile icon="hand" name={say("Hand", "手札")} count={player.handSize} />
        {player.knownCards.length > 0 && (
          <Pile
            icon="search"
            name={say("Known in hand", "公開済みの手札")}
            count={player.knownCards.length}
            note={say(
              "Everyone saw these go into the hand, and they must still be there.",
              "全員の前で手札に加わり、今も手札にあるはずのカードです。",
            )}
            cards={spread(player.knownCards, face)}
          />
        )}
        <Pile
          icon="deck"
          name={say("Deck", "デッキ")}
          count={player.deckSize}
          {...deckContents(player.deckList, player.deckOrder, face)}
        />
        <Pile
          icon="tray"
          name={say("Drop", "ドロップ")}
          count={player.dropZone.length}
          ready={player.dropZone.some(({ id }) => pointing.canAct(objectKey(id)))}
          cards={dropZone}
        />
        {player.excluded.length > 0 && (
          <Pile
            icon="cross"
            name={say("Excluded", "排除")}
            count={player.excluded.length}
            cards={spread(player.excluded, face)}
          />
        )}
      </div>
    </section>
  );
}

/** For each colour, how much is ready out of how much there is. */
function EnergyZone({
  player: { energy, readyEnergy },
  cards,
}: {
  player: PlayerView;
  cards: Cards;
}) {
  const names = {
    meat: say("Meat energy", "肉食エナジー"),
    plant: say("Plant energy", "植物エナジー"),
    fish: say("Fish energy", "魚食エナジー"),
  };
  return (
    <span class="energy">
      {(["meat", "plant", "fish"] as const).map((colour) => {
        const held = energy.filter(
          ({ card }) => colourOf(cards.get(card)?.definition?.colour) === colour,
        ).length;
        if (held === 0) return null;
        return (
          <span
            key={colour}
            class={`chip ${colour} ${readyEnergy?.[colour] ? "" : "spent"}`}
            title={names[colour]}
          >
            <Icon name={colour} label={names[colour]} />
            <b>{readyEnergy?.[colour] ?? 0}</b>/{held}
          </span>
        );
      })}
      {readyEnergy?.instant && (
        <span class="chip omnivore">
          <Icon name="spark" />
          <span>{say("Instant", "インスタント")}</span>
        </span>
      )}
    </span>
  );
}
