import type { Command } from "../../../gen/gyoji/api/sheep/v1/command_pb.js";
import type { View } from "../../../gen/gyoji/api/sheep/v1/view_pb.js";
import { type Candidate, Place } from "../../../index.js";
import { read, say } from "../../core/language.js";
import { copyNumber, seatName } from "../../core/names.js";
import { deckContents, Pile, spread } from "../../table/Pile.js";
import { SeatClock } from "../../table/SeatClock.js";
import { Spot, type SpotProps } from "../../table/Spot.js";
import { Tray } from "../../table/Tray.js";
import type { BoardProps } from "../look.js";
import { cardsOf, EventCard } from "./EventCard.js";
import { SheepCard } from "./SheepCard.js";

/** The places whose cards are laid out. Candidates from any other are shown in the tray. */
const LAID_OUT = [Place.TABLE, Place.HAND];

export function Board({ game, catalog, controls, skewMs, children }: BoardProps) {
  if (game.view?.game.case !== "sheep") return null;
  const view = game.view.game.value;
  const cards = cardsOf(catalog);
  const candidates = game.choice?.candidates ?? [];

  function pickable(id: string, place: Place, copy: number): SpotProps | undefined {
    const candidate = candidates.find((offered) => offered.id === id && offered.place === place);
    return candidate && controls?.picks.spot(candidate, copy);
  }

  function ready(wanted: (move: Command["kind"]) => boolean): SpotProps | undefined {
    const action = game.legalActions.find(
      ({ command }) => command?.kind.case === "sheep" && wanted(command.kind.value.kind),
    );
    return (
      action &&
      controls && { mark: "ready", resting: !controls.ready, onClick: () => controls.send(action) }
    );
  }

  const face = (id: string) => <EventCard card={cards.get(id)} />;
  const draw = ({ id, cardId }: Candidate) =>
    cardId ? face(cardId) : <SheepCard rank={Number(id)} />;
  const goal = view.stock.at(-1)?.rank;
  const places = catalog?.game.case === "sheep" ? catalog.game.value.flockPlaces : 0;
  const taken = view.flock.length + view.faceDown.length;

  return (
    <div class="mat meadow">
      <section class="pen" aria-label={say("The enemy", "敵のひつじ")}>
        <h2>
          {say("The enemy", "敵のひつじ")}
          <span class="count">
            <b>{view.enemy}</b> / {goal}
          </span>
          <progress
            value={view.enemy}
            max={goal}
            aria-label={say("The enemy's sheep", "敵のひつじの数")}
          />
        </h2>
        <div class="row">
          {view.enemyCards.map((rank, index) => (
            <SheepCard key={`${rank} ${index}`} rank={rank} side="enemy" />
          ))}
        </div>
      </section>
      <section class="pen flock" aria-label={say("The flock", "ひつじゾーン")}>
        <h2>
          <span>
            <bdi>{seatName(game.seats, 0)}</bdi> <SeatClock game={game} seat={0} skewMs={skewMs} />
          </span>
          <small>
            {say(
              `Goal: one [${goal}] card. ${taken} of ${places} places taken.`,
              `目標は[${goal}]のカード1枚。${places}枠のうち${taken}枠を使用中。`,
            )}
          </small>
          <Ladder view={view} />
        </h2>
        <div class="row">
          {view.flock.map((rank, index) => (
            <Spot
              key={`${rank} ${copyNumber(view.flock, index)}`}
              {...pickable(String(rank), Place.TABLE, copyNumber(view.flock, index))}
            >
              <SheepCard rank={rank} />
            </Spot>
          ))}
          {view.faceDown.map((rank, index) => (
            <Spot
              key={`down ${index}`}
              {...ready((move) => move.case === "turnUp" && move.value.rank === rank)}
            >
              <SheepCard rank={rank} side="face-down" />
            </Spot>
          ))}
          {Array.from({ length: places - taken }, (_, index) => (
            <span key={`free ${index}`} class="stall" />
          ))}
        </div>
      </section>
      <div class="dock">
        {children}
        {game.choice && controls && (
          <Tray
            choice={game.choice}
            controls={controls}
            candidates={candidates.filter(({ place }) => !LAID_OUT.includes(place))}
            draw={draw}
          />
        )}
        {controls && candidates.some(({ cardId }) => cardId) && (
          <p class="reading">
            {read(cards.get(controls.picks.ids.at(-1) ?? "")?.text) ||
              say("Tap a card to read it.", "カードをタップすると効果を読めます。")}
          </p>
        )}
      </div>
      <section class="hand row" aria-label={say("Hand", "手札")}>
        {view.hand.map((id, index) => (
          <Spot
            key={`${id} ${index}`}
            {...(pickable(id, Place.HAND, copyNumber(view.hand, index)) ??
              ready((move) => move.case === "playCard" && move.value.cardId === id))}
          >
            <EventCard card={cards.get(id)} />
          </Spot>
        ))}
      </section>
      <div class="piles">
        <Pile
          icon="deck"
          name={say("Deck", "山札")}
          count={view.deck.length}
          {...deckContents(view.deck, view.deckOrder, face)}
        />
        {view.buried.length > 0 && (
          <Pile
            icon="item"
            name={say("At its bottom", "山札の底")}
            count={view.buried.length}
            cards={spread(view.buried, face, true)}
          />
        )}
        <Pile
          icon="tray"
          name={say("Discards", "捨て札")}
          count={view.discard.length}
          cards={spread(view.discard, face)}
        />
        <Pile
          icon="cross"
          name={say("Removed", "取り除いた札")}
          count={view.removed.length}
          cards={spread(view.removed, face)}
        />
      </div>
    </div>
  );
}

/** The ranks, filled in as far as the flock's largest card. */
function Ladder({ view }: { view: View }) {
  const best = Math.max(0, ...view.flock, ...view.faceDown);
  return (
    <span class="ladder">
      {view.stock.map(({ rank, count }) => (
        <span
          key={rank}
          class={rank <= best ? "reached" : ""}
          title={say(`${count} in the stock`, `置き場に${count}枚`)}
        >
          {rank}
        </span>
      ))}
    </span>
  );
}
