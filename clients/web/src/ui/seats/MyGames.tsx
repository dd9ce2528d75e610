import { useEffect, useState } from "preact/hooks";
import { type Game, type GameKind, GameStatus } from "../../index.js";
import { api } from "../core/api.js";
import { language, read, say, sayTime } from "../core/language.js";
import { forget, type MyGame, seatToken } from "../core/myGames.js";
import { matchName } from "../core/names.js";
import { href } from "../core/route.js";
import { Confirm } from "../parts/Confirm.js";
import { explanationOf } from "../parts/messages.js";
import { headline, isOut } from "../table/Status.js";
import { OpenSeat } from "./SavedSeats.js";
import { heldGames, refreshStanding, seatAwaited, standings } from "./standings.js";

const AT_FIRST = 5;

export function MyGames({ kinds }: { kinds: GameKind[] }) {
  const [shown, setShown] = useState(AT_FIRST);
  const known = standings.value;
  const held = heldGames();
  // However old it is, a game that waits for the player is shown.
  const listed = held.filter(([id], index) => index < shown || seatAwaited(id) !== undefined);
  return (
    <section class="panel" aria-label={say("My games", "自分の対戦")}>
      <h2>{say("My games", "自分の対戦")}</h2>
      <ul class="listing">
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
  const news = game ? headline(game) : explanationOf(error);
  return (
    <a href={href([mine.joining ? "join" : "game", gameId], { seat })}>
      <b>{game && game.seats.length > 1 ? matchName(game.seats) : title || gameId}</b>
      <small>
        {seat === undefined ? news : <mark>{say("Your move", "あなたの番です")}</mark>}
        {news && " · "}
        {sayTime(mine.since)}
      </small>
    </a>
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
    const client = api(seatToken(gameId));
    if (game && verb === ending) {
      await (waiting
        ? client.games.cancelGame({ gameId })
        : client.submit(game, { kind: { case: "concede", value: {} } }));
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
