import { seatToken } from "../core/myGames.js";
import { route } from "../core/route.js";
import { isOnlyLooking } from "../core/setting.js";
import { Pending } from "../parts/Failure.js";
import { OtherPlace } from "../replay/OtherPlace.js";
import { ReturnToSeat } from "../seats/ReturnToSeat.js";
import { SaveSeat } from "../seats/SavedSeats.js";
import { LiveTable } from "./LiveTable.js";
import { useLiveGame } from "./useLiveGame.js";

/** A game as its player sees it, or as a spectator does if this browser holds none of its seats. */
export function GamePage({ gameId }: { gameId: string }) {
  const { query } = route.value;
  const token = seatToken(gameId, query.get("seat"));
  const place = !token && query.get("as") === "broadcast" ? "broadcast" : undefined;
  const { live, error, advance } = useLiveGame(gameId, token, place);
  const wayBack = !isOnlyLooking && <ReturnToSeat gameId={gameId} />;
  if (error || !live) {
    return (
      <main class="page narrow stack">
        <Pending error={error} />
        {Boolean(error) && wayBack}
      </main>
    );
  }
  const shown = place ?? String(live.game.viewerSeat ?? "spectator");
  return (
    <LiveTable live={live} token={token} advance={advance}>
      <OtherPlace game={live.game} shown={shown} allowed={[shown]} />
      {token ? <SaveSeat gameId={gameId} /> : wayBack}
    </LiveTable>
  );
}
