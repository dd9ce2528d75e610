import type { Game, Seat } from "../../index.js";
import { say } from "../core/language.js";
import { myGames } from "../core/myGames.js";
import { seatName, seatNames, statusName } from "../core/names.js";
import { absolute, href } from "../core/route.js";
import { isOnlyLooking } from "../core/setting.js";
import { cancelGame } from "../lobby/seating.js";
import { Confirm } from "../parts/Confirm.js";
import { Copyable } from "../parts/fields.js";

/** Before the start: who is here, and the links that bring the others. */
export function WaitingRoom({ game, token }: { game: Game; token?: string }) {
  const { gameId, seats } = game;
  const invites = myGames()[gameId]?.invites ?? [];
  const seated = game.viewerSeat !== undefined;
  const isSettled = game.waitingFor.length > 0;
  const firstOpen = seats.findIndex(({ taken, open }) => open && !taken);
  return (
    <section class="waiting panel stack">
      <img src="fan.svg" alt="" />
      <h2>{statusName(game.status)}</h2>
      {game.teams.length > 1 && (
        <p>
          {say("Teams: ", "チーム：")}
          {game.teams.map((team) => seatNames(seats, team.seats)).join(" / ")}
        </p>
      )}
      {seats.map(({ taken, open }, seat) => {
        const [name, invite] = [seatName(seats, seat), invites[seat]];
        if (game.waitingFor.includes(seat)) {
          return (
            <p key={seat}>
              {say(
                `The deal waits for ${name} to come back to the table.`,
                `配札のため、${name}が卓に戻るのを待っています。`,
              )}
            </p>
          );
        }
        if (taken)
          return <p key={seat}>{say(`${name} is seated.`, `${name}が着席しています。`)}</p>;
        if (isSettled) return null;
        if (!open && !invite) {
          return (
            <p key={seat} class="muted">
              {say(`${name} has been invited.`, `${name}は招待済みです。`)}
            </p>
          );
        }
        // One link serves every open seat.
        if (open && seat !== firstOpen) return null;
        const link = href(["join", gameId, open ? "" : (invite ?? "")]);
        return seated ? (
          <Copyable key={seat} label={linkLabel(seats, seat)} text={absolute(link)} />
        ) : (
          <a
            key={seat}
            class="button primary"
            href={link}
            target={isOnlyLooking ? "_blank" : undefined}
          >
            {say("Take a seat", "席に着く")}
          </a>
        );
      })}
      <p class="muted">
        {say(
          "The shuffles are already sealed, under this hash:",
          "シャッフルのシードは、このハッシュで封印されています：",
        )}{" "}
        <code>{game.seedCommitment}</code>
      </p>
      {seated && !game.hosted && !isSettled && (
        <Confirm
          label={say("Cancel the game", "対戦を取り消す")}
          warning={say("Its invites will stop working.", "招待リンクは使えなくなります。")}
          action={() => cancelGame(gameId, token)}
        />
      )}
    </section>
  );
}

function linkLabel(seats: Seat[], seat: number): string {
  if (seats.length <= 2) return say("Invite link: it works once", "招待リンク（1回だけ有効）");
  if (seats[seat]?.open) return say("Invite link for the open seats", "空いている席への招待リンク");
  return say(
    `Invite link for seat ${seat + 1}: it works once`,
    `席${seat + 1}への招待リンク（1回だけ有効）`,
  );
}
