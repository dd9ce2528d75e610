import type { Candidate, Game } from "../../../index.js";
import { say } from "../../core/language.js";
import { placeName, seatName } from "../../core/names.js";
import { unpacked } from "../../core/payloads.js";
import { MoveButton } from "../../table/MoveButton.js";
import { SeatClock } from "../../table/SeatClock.js";
import { Tray } from "../../table/Tray.js";
import type { BoardProps } from "../look.js";
import { Facts, Items, type Scene } from "./FactList.js";
import { factsOf, layOut } from "./facts.js";
import { cardsOf, PlainCard } from "./PlainCard.js";
import { useMoves } from "./useMoves.js";

export function Board({ game, catalog, controls, skewMs, children }: BoardProps) {
  const view = unpacked(game.view?.game);
  const { hand, seats, table } = layOut(view ? factsOf(view) : [], game);
  const { spot, buttons } = useMoves(game, hand, controls);
  const scene: Scene = { seats: game.seats, cards: cardsOf(catalog) };
  const draw = ({ cardId, label }: Candidate) =>
    cardId ? (
      <span class="captioned">
        <PlainCard id={cardId} card={scene.cards.get(cardId)} />
        {label !== (scene.cards.get(cardId)?.name ?? cardId) && <small>{label}</small>}
      </span>
    ) : undefined;
  return (
    <div class="mat plain">
      <ol class="seats" aria-label={say("Seats", "席")}>
        {seats.map((facts, seat) => (
          <li
            key={seat}
            aria-current={game.waitingFor.includes(seat)}
            class={game.seats[seat]?.out ? "out" : ""}
          >
            <SeatHeading game={game} seat={seat} skewMs={skewMs} />
            <Facts facts={facts} scene={scene} />
          </li>
        ))}
      </ol>
      <section class="middle" aria-label={say("The table", "場")}>
        <Facts facts={table} scene={scene} />
      </section>
      <div class="dock">
        {children}
        {game.choice && controls && (
          <Tray
            choice={game.choice}
            controls={controls}
            candidates={game.choice.candidates}
            draw={draw}
          />
        )}
      </div>
      {hand.length > 0 && (
        <section class="hand row" aria-label={say("Hand", "手札")}>
          <Items fact={{ name: "hand", isList: true, items: hand }} scene={scene} spot={spot} />
        </section>
      )}
      {/* Below the hand, so that picking a card never puts a button under the finger. */}
      {controls && (
        <div class="actions buttons">
          {buttons.map((action, index) => (
            <MoveButton key={`${action.label} ${index}`} action={action} controls={controls} />
          ))}
        </div>
      )}
    </div>
  );
}

function SeatHeading({ game, seat, skewMs }: { game: Game; seat: number; skewMs?: number }) {
  const [place, score] = [game.outcome?.places[seat], game.outcome?.scores[seat]];
  const tags = [
    seat === game.viewerSeat && say("You", "あなた"),
    game.seats[seat]?.out && say("Out", "脱落"),
    place && placeName(place),
    score !== undefined && say(`Score ${score}`, `${score}点`),
  ];
  return (
    <header>
      <h2>
        <bdi>{seatName(game.seats, seat)}</bdi>
      </h2>
      <SeatClock game={game} seat={seat} skewMs={skewMs} />
      {tags.filter(Boolean).map((tag) => (
        <span key={tag} class="tag">
          {tag}
        </span>
      ))}
    </header>
  );
}
