import { type Game, type Offer, OfferKind } from "../../index.js";
import { say } from "../core/language.js";
import { seatName, seatNames } from "../core/names.js";
import type { Controls } from "./useControls.js";

/** The offer that stands, with the answers for a seat that is asked. */
export function StandingOffer({ game, controls }: { game: Game; controls: Controls }) {
  const { offer, viewerSeat, playStopped } = game;
  if (!offer) return null;
  const who = seatName(game.seats, offer.seat);
  const isDraw = offer.kind === OfferKind.DRAW;
  const isAsked = viewerSeat !== undefined && offer.waitingFor.includes(viewerSeat) && !playStopped;
  const warning = isDraw
    ? say("The game ends in a draw.", "対戦は引き分けで終了します。")
    : say(
        `The game goes back to before the last move of ${who}, and the decks are reshuffled. Nobody forgets the cards that they have seen.`,
        `${who}の最後の行動の直前に戻り、山札をシャッフルし直します。すでに見たカードは知られたままです。`,
      );
  const condition =
    offer.waitingFor.length > 1 ? say("If everyone agrees: ", "全員が同意した場合：") : "";
  const button = (label: string, reply: "acceptOffer" | "declineOffer", warning?: string) => (
    <button
      type="button"
      aria-disabled={!controls.ready}
      onClick={() =>
        controls.send({ label, command: { kind: { case: reply, value: {} } }, warning })
      }
    >
      {label}
    </button>
  );
  return (
    <p class="notice offer buttons" aria-live="polite">
      {isDraw
        ? say(`${who} offers a draw.`, `${who}が引き分けを提案しています。`)
        : say(`${who} asks to take back a move.`, `${who}が待ったを申し込んでいます。`)}
      {game.seats.length > 2 && <Consents game={game} offer={offer} />}
      {isAsked && button(say("Accept", "同意する"), "acceptOffer", condition + warning)}
      {isAsked && button(say("Decline", "断る"), "declineOffer")}
    </p>
  );
}

function Consents({ game: { seats }, offer }: { game: Game; offer: Offer }) {
  const agreed = seats.flatMap(({ out }, seat) =>
    out || seat === offer.seat || offer.waitingFor.includes(seat) ? [] : [seat],
  );
  const [yes, pending] = [seatNames(seats, agreed), seatNames(seats, offer.waitingFor)];
  return (
    <span>
      {yes && say(` Agreed: ${yes}.`, `同意済み：${yes}。`)}
      {say(` Yet to answer: ${pending}.`, `返答待ち：${pending}。`)}
    </span>
  );
}
