import { useEffect, useState } from "preact/hooks";
import { type Game, type GameKind, GameStatus } from "../../index.js";
import { useLoad, useTick } from "../core/hooks.js";
import { language, read, say, sayTime } from "../core/language.js";
import { forget, type MyGame, seatToken } from "../core/myGames.js";
import { hasStarted, matchName, otherPeople } from "../core/names.js";
import { href } from "../core/route.js";
import { cancelGame, cancelStart, unansweredStarts } from "../lobby/seating.js";
import { Confirm } from "../parts/Confirm.js";
import { explanationOf } from "../parts/messages.js";
import { headline, isOut } from "../table/Status.js";
import { OpenSeat } from "./SavedSeats.js";
import {
  askingForRematch,
  heldGames,
  REFRESH_MS,
  refreshStanding,
  seatAwaited,
  standings,
} from "./standings.js";
import { write } from "./writing.js";

const AT_FIRST = 5;

export function MyGames({ kinds }: { kinds: GameKind[] }) {
  const [shown, setShown] = useState(AT_FIRST);
  const [cutOff, setCutOff] = useState(() => Object.keys(unansweredStarts()));
  const known = standings.value;
  const held = heldGames();
  // However old it is, a game that waits for the player is shown.
  const listed = held.filter(([id], index) => index < shown || seatAwaited(id) !== undefined);
  return (
    <section class="panel" aria-label={say("My games", "自分の対戦")}>
      <h2>{say("My games", "自分の対戦")}</h2>
      <ul class="listing">
        {cutOff.map((id) => (
          <CutOff
            key={id}
            requestId={id}
            onGone={() => setCutOff(Object.keys(unansweredStarts()))}
          />
        ))}
        {listed.map(([gameId, mine]) => (
          <li key={gameId}>
            <Standing
              gameId={gameId}
              mine={mine}
              title={read(kinds.find(({ id }) => id === mine.kind)?.title)}
            />
            <Forget gameId={gameId} game={known[gameId]?.value} />
          </li>
        ))}
      </ul>
      {held.length > listed.length && (
        <button type="button" class="link" onClick={() => setShown(shown * 2)}>
          {say("Show more", "もっと見る")}
        </button>
      )}
      <div class="keeping">
        <p class="muted">
          {say(
            "Only this browser holds your seats, and it can forget them. Save one from its table.",
            "席はこのブラウザだけが覚えており、消えることがあります。対戦の画面から保存できます。",
          )}
        </p>
        <OpenSeat />
      </div>
    </section>
  );
}

function Standing({ gameId, mine, title }: { gameId: string; mine: MyGame; title: string }) {
  useEffect(() => void refreshStanding(gameId), [gameId, language.value]);
  const { value: game, error } = standings.value[gameId] ?? {};
  const seat = seatAwaited(gameId);
  const keen = useRematchOffer(game);
  const news = game ? headline(game) : explanationOf(error);
  const invite = mine.organiserToken && mine.invites?.find(Boolean);
  const place = mine.joining || invite ? ["join", gameId, invite || ""] : ["game", gameId];
  return (
    <a href={href(place, { seat })}>
      <b>{game && game.seats.length > 1 ? matchName(game.seats) : title || gameId}</b>
      <small>
        {keen && (
          <mark class="calling">
            {say(`${keen} would like a rematch`, `${keen}が再戦を希望しています`)}
          </mark>
        )}
        {seat === undefined ? news : <mark>{say("Your move", "あなたの番です")}</mark>}
        {news && " · "}
        {sayTime(mine.since)}
      </small>
    </a>
  );
}

/** Who would like a rematch of a game, which is asked for as long as it is listed here. */
function useRematchOffer(game: Game | undefined): string | undefined {
  const { outcome, hosted, seats = [], viewerSeat } = game ?? {};
  const canCome =
    outcome && !hosted && hasStarted(seats) && otherPeople(seats, viewerSeat).length > 0;
  const tick = useTick(canCome ? REFRESH_MS : undefined);
  const ask = async () => (game && canCome ? askingForRematch(game) : undefined);
  return useLoad(ask, [Boolean(canCome)], [tick]).value;
}

/** A game that may have been created, though this browser never heard so. */
function CutOff({ requestId, onGone }: { requestId: string; onGone: () => void }) {
  return (
    <li>
      <div>
        <b>{say("A game that you were starting", "始めようとしていた対戦")}</b>
        <small>{say("The connection was cut.", "途中で接続が切れました。")}</small>
      </div>
      <Confirm
        label={say("Cancel the game", "対戦を取り消す")}
        warning={say("Nobody will be able to join it.", "この対戦には誰も参加できなくなります。")}
        action={() => cancelStart(requestId).finally(onGone)}
      />
    </li>
  );
}

/** An unfinished game is ended first, unless its seat lives on elsewhere. */
function Forget({ gameId, game }: { gameId: string; game?: Game }) {
  const waiting = game?.status === GameStatus.WAITING;
  const ending = waiting
    ? say("Cancel the game and forget it", "対戦を取り消して削除")
    : say("Concede and forget it", "投了して削除");
  const keeping = say("Only forget it: I have saved my seat", "削除だけする（席は保存済み）");

  async function action(verb: string) {
    if (game && verb === ending) {
      const concession = { kind: { case: "concede", value: {} } } as const;
      await (waiting
        ? cancelGame(gameId)
        : write(verb, (as) => as(seatToken(gameId)).submit(game, concession)));
    }
    forget(gameId);
    standings.value = { ...standings.value, [gameId]: undefined };
  }

  return (
    <Confirm
      label={say("Forget", "削除")}
      warning={say(
        "This browser will drop its seat and its receipts. Unless you saved the seat, only a judge can give it back.",
        "このブラウザから席とレシートを削除します。席を保存していなければ、取り戻せるのはジャッジだけです。",
      )}
      verbs={game && !game.outcome && !isOut(game) ? [ending, keeping] : undefined}
      action={action}
    />
  );
}
