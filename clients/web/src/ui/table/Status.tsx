import { type Game, GameStatus } from "../../index.js";
import { say } from "../core/language.js";
import { myGames } from "../core/myGames.js";
import { hasStarted, placeName, seatNames, statusName } from "../core/names.js";
import { lookOf } from "../games/index.js";

export function isMyMove({ status, viewerSeat = -1, waitingFor }: Game): boolean {
  return status === GameStatus.RUNNING && waitingFor.includes(viewerSeat);
}

export function isOut({ viewerSeat, seats }: Game): boolean {
  return viewerSeat !== undefined && Boolean(seats[viewerSeat]?.out);
}

/** Whose move it is, what is being asked, or how the game ended. */
export function Status({ game, sending }: { game: Game; sending?: string }) {
  const { outcome } = game;
  return (
    <div class={`status ${isMyMove(game) ? "mine" : ""}`} role="status" tabIndex={-1}>
      {outcome && (
        <span class="seal" lang="ja" aria-hidden="true">
          {verdict(game)[0]}
        </span>
      )}
      <p>
        <strong>
          {sending ? say(`Sending: ${sending}…`, `送信中：${sending}…`) : headline(game)}
        </strong>
        {outcome && <span>{outcome.text}</span>}
        {!outcome && isOut(game) && (
          <span>
            {say(
              "You are out, and the others play on.",
              "あなたは脱落しました。対戦は続いています。",
            )}
          </span>
        )}
      </p>
    </div>
  );
}

export function headline(game: Game): string {
  if (game.outcome?.reason === "CANCELLED" && myGames()[game.gameId]?.isRematch)
    return say("The rematch was declined", "再戦は断られました");
  if (game.outcome) return verdict(game)[1];
  if (game.status === GameStatus.WAITING) return statusName(game.status);
  if (game.playStopped) return say("Play is stopped", "対戦は中断されています");
  if (isMyMove(game))
    return (
      game.choice?.prompt ?? lookOf(game.kind).prompt?.(game) ?? say("Your move", "あなたの番です")
    );
  const names = seatNames(game.seats, game.waitingFor);
  return say(`Waiting for ${names}`, `${names}の番です`);
}

/** The character on the seal, and its meaning. */
function verdict(game: Game): [string, string] {
  const { outcome, viewerSeat, seats, teams } = game;
  const winners = outcome?.winners ?? [];
  const isPlayer = viewerSeat !== undefined && hasStarted(seats);
  // Whoever was out when the others drew has lost.
  if (outcome?.draw && !isOut(game)) return ["分", say("A draw", "引き分け")];
  if (isPlayer && winners.includes(viewerSeat)) return ["勝", say("You win", "あなたの勝ち")];
  if (isPlayer) {
    const place = (teams.length || seats.length) > 2 && outcome?.places[viewerSeat];
    if (!place) return ["負", say("You lose", "あなたの負け")];
    return ["終", say(`You come ${placeName(place)}`, `あなたは${placeName(place)}`)];
  }
  if (winners.length === 0) return ["終", say("Game over", "対戦終了")];
  const names = seatNames(seats, winners);
  return ["勝", say(`${names} ${winners.length > 1 ? "win" : "wins"}`, `${names}の勝ち`)];
}

/** What conceding does. */
export function concessionWarning({ seats, teams, viewerSeat = -1 }: Game): string {
  const ours = teams.find((team) => team.seats.includes(viewerSeat))?.seats ?? [];
  const partners = seatNames(
    seats,
    ours.filter((seat) => seat !== viewerSeat),
  );
  if (partners) {
    return say(
      `You lose, and so does your team: ${partners}.`,
      `あなたも、味方の${partners}も負けになります。`,
    );
  }
  const sides = teams.length ? teams.map((team) => seats[team.seats[0] ?? 0]) : seats;
  return sides.filter((seat) => !seat?.out).length > 2
    ? say(
        "You are out of the game, and the others play on.",
        "あなたは脱落し、ほかの人は対戦を続けます。",
      )
    : say("The game ends, and you lose it.", "対戦は終了し、あなたの負けになります。");
}
