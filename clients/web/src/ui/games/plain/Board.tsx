import type { Candidate, Game } from "../../../index.js";
import { say } from "../../core/language.js";
import { placeName, seatName, seatNames } from "../../core/names.js";
import { unpacked } from "../../core/payloads.js";
import { Tags } from "../../parts/Tags.js";
import { MoveButton } from "../../table/MoveButton.js";
import { SeatClock } from "../../table/SeatClock.js";
import { Tray } from "../../table/Tray.js";
import type { BoardProps } from "../look.js";
import { Facts, Items, type Scene } from "./FactList.js";
import { factsOf, layOut } from "./facts.js";
import { NumberMove } from "./NumberMove.js";
import { OwnLook, prefersPlain, useOwnLook } from "./OwnLook.js";
import { cardsOf, PlainCard } from "./PlainCard.js";
import { useMoves } from "./useMoves.js";

export function Board({ game, catalog, controls, skewMs, children }: BoardProps) {
  const view = unpacked(game.view?.game);
  const { hand, seats, table } = layOut(view ? factsOf(view) : [], game);
  const { spot, buttons, elsewhere } = useMoves(game, hand, controls);
  const look = useOwnLook(game.kind);
  const isPlain = !view || !(look.module || look.isLoading);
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
            {isPlain && <Facts facts={facts} scene={scene} />}
          </li>
        ))}
      </ol>
      {isPlain ? (
        <section class="middle" aria-label={say("The table", "場")}>
          <Facts facts={table} scene={scene} />
        </section>
      ) : (
        look.module && (
          <OwnLook module={look.module} game={game} controls={controls} onFailure={look.fail} />
        )
      )}
      <div class="dock">
        {children}
        {game.choice && controls && (isPlain || !look.module?.drawsChoices) && (
          <Tray
            choice={game.choice}
            controls={controls}
            candidates={isPlain ? elsewhere : game.choice.candidates}
            draw={draw}
          />
        )}
      </div>
      {isPlain && hand.length > 0 && (
        <section class="hand row" aria-label={say("Hand", "手札")}>
          <Items fact={{ name: "hand", isList: true, items: hand }} scene={scene} spot={spot} />
        </section>
      )}
      {/* Below the hand, so that picking a card never puts a button under the finger. */}
      {isPlain && controls && (
        <div class="actions buttons">
          {buttons.map((action, index) => {
            const [key, { number }] = [`${action.label} ${index}`, action];
            return number && view ? (
              <NumberMove key={key} action={action} number={number} controls={controls} />
            ) : (
              <MoveButton key={key} action={action} controls={controls} />
            );
          })}
        </div>
      )}
      {look.isOffered && <LookSwitch hasFailed={look.hasFailed} />}
    </div>
  );
}

function LookSwitch({ hasFailed }: { hasFailed: boolean }) {
  if (hasFailed) {
    return (
      <small class="look-switch">
        {say(
          "This game's own look failed, so this is the plain table.",
          "このゲーム独自の表示に失敗したため、簡易表示にしています。",
        )}
      </small>
    );
  }
  function onChange({ currentTarget }: { currentTarget: HTMLInputElement }) {
    prefersPlain.value = currentTarget.checked;
  }
  return (
    <label class="tick look-switch">
      <input type="checkbox" checked={prefersPlain.value} onChange={onChange} />
      {say("Plain table", "簡易表示")}
    </label>
  );
}

function SeatHeading({ game, seat, skewMs }: { game: Game; seat: number; skewMs?: number }) {
  const [place, score] = [game.outcome?.places[seat], game.outcome?.scores[seat]];
  const team = game.teams.find(({ seats }) => seats.includes(seat))?.seats ?? [];
  const partners = game.teams.length > 1 ? team.filter((each) => each !== seat) : [];
  const names = seatNames(game.seats, partners);
  const tags = [
    seat === game.viewerSeat && say("You", "あなた"),
    names && say(`With ${names}`, `${names}の味方`),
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
      <Tags of={tags} />
    </header>
  );
}
