import { seatToken } from "../core/myGames.js";
import { route } from "../core/route.js";
import { isOnlyLooking } from "../core/setting.js";
import { Pending } from "../parts/Failure.js";
import { ReturnToSeat } from "../seats/ReturnToSeat.js";
import { SaveSeat } from "../seats/SavedSeats.js";
import { LiveTable } from "./LiveTable.js";
import { useLiveGame } from "./useLiveGame.js";

/** A game as its player sees it, or as a spectator does if this browser holds none of its seats. */
export function GamePage({ gameId }: { gameId: string }) {
  const token = seatToken(gameId, route.value.query.get("seat"));
  const { live, error, advance } = useLiveGame(gameId, token);
  const wayBack = !isOnlyLooking && <ReturnToSeat gameId={gameId} />;
  if (error || !live) {
    return (
      <main class="page narrow stack">
        <Pending error={error} />
        {Boolean(error) && wayBack}
      </main>
    );
  }
  return (
    <LiveTable live={live} token={token} advance={advance}>
      {token ? <SaveSeat gameId={gameId} /> : wayBack}
    </LiveTable>
  );
}
