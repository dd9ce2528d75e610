// Revealing a seat's sealed entropy. See docs/record-format.md.

import { type Client, Code, ConnectError } from "@connectrpc/connect";
import { type Game, GameStatus } from "../gen/gyoji/api/v1/game_pb.js";
import type { GameService } from "../gen/gyoji/api/v1/game_service_pb.js";
import type { Receipt } from "../gen/gyoji/api/v1/record_pb.js";
import { isTransient } from "./errors.js";
import type { ReceiptKeeper } from "./receipts.js";
import { entropyOf, signAction } from "./signing.js";

type Games = Client<typeof GameService>;

const PAUSES_FOR_THE_DEAL_MS = [0, 10, 30, 60, 100, 200, 400, 700];
const LONGEST_PAUSE_MS = 3000;
/** Another client of the seat has revealed, time is up, or the key that sealed it is lost. */
const NEEDLESS = [Code.FailedPrecondition, Code.Aborted, Code.InvalidArgument];

const isSealed = (game?: Game) =>
  game?.status === GameStatus.WAITING && game.seats[game.viewerSeat ?? -1]?.sealed;

/** Only on the server's signed word that nobody can still choose anything. */
export async function revealIfDue(
  games: Games,
  key: string | undefined,
  keeper: ReceiptKeeper,
  { game, receipt }: { game?: Game; receipt?: Receipt },
): Promise<void> {
  if (!key || !game || !receipt?.revealing || !isSealed(game)) return;
  // A verifier would set such a receipt aside, so it would cost the server nothing to lie.
  if (!keeper.keysInOrder.get(receipt.publicKey)) return;
  const entropy = entropyOf(key, game.gameId);
  const signed = signAction(key, game, receipt, { case: "reveal", value: entropy });
  try {
    await games.revealEntropy({ gameId: game.gameId, entropy, signed });
  } catch (error) {
    if (!NEEDLESS.includes(ConnectError.from(error).code)) throw error;
  }
}

/** Seats whose players are there reveal at once, so once all are taken the deal is near. */
export async function awaitTheDeal(games: Games, gameId: string): Promise<Partial<Shown>> {
  let shown: Partial<Shown> = {};
  for (const pause of PAUSES_FOR_THE_DEAL_MS) {
    await new Promise((wake) => setTimeout(wake, pause));
    shown = await games.getGame({ gameId });
    if (shown.game?.status !== GameStatus.WAITING) break;
  }
  return shown;
}

interface Shown {
  game: Game;
  receipt: Receipt;
}

/** Looks until the seat has revealed. Unlike a stream, this keeps no Node program from ending. */
export async function revealLater(games: Games, gameId: string): Promise<void> {
  for (let pause = 20; ; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    await new Promise((wake) => (setTimeout(wake, pause) as { unref?(): void }).unref?.());
    try {
      if (!isSealed((await games.getGame({ gameId })).game)) return;
    } catch (error) {
      if (!isTransient(error) && ConnectError.from(error).code !== Code.ResourceExhausted) return;
    }
  }
}
