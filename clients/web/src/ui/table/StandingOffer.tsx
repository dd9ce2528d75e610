import { useRef } from "preact/hooks";
import { type Event, type Game, type Offer, OfferKind } from "../../index.js";
import { useSettled } from "../core/hooks.js";
import { say } from "../core/language.js";
import { seatName, seatNames } from "../core/names.js";
import type { Controls } from "./useControls.js";

interface Props {
  game: Game;
  controls: Controls;
  events: Event[];
  /** The version that the viewer's own latest move made. */
  ownVersion?: number;
}

/** The offer that stands. One that lapses is said to have, until the viewer moves again. */
export function StandingOffer({ game, controls, events, ownVersion = 0 }: Props) {
  const last = useRef<{ offer: Offer; version: number } | undefined>(undefined);
  if (game.offer) last.current = { offer: game.offer, version: game.version };
  if (!last.current || game.outcome) return null;
  const { offer, version } = last.current;
  if (game.offer) return <Standing game={game} offer={offer} controls={controls} events={events} />;
  const answered = events.some(
    ({ kind, version: at }) =>
      at > version && kind.case === "match" && kind.value.kind.case === "offerAnswered",
  );
  if (answered || ownVersion > version + 1) return null;
  const who = seatName(game.seats, offer.seat);
  return (
    <p class="notice offer" aria-live="polite">
      {offer.kind === OfferKind.DRAW
        ? say(`${who}'s offer of a draw has lapsed.`, `${who}の引き分けの提案は失効しました。`)
        : say(`${who}'s request for a takeback has lapsed.`, `${who}の待ったは失効しました。`)}
    </p>
  );
}

/** With the answers, for a seat that is asked. */
function Standing({ game, offer, controls, events }: Props & { offer: Offer }) {
  // The answers appear unasked, perhaps under a finger that was on its way to a card.
  const ready = useSettled([offer.kind, offer.seat]) && controls.ready;
  const undone = events.find(({ version, text }) => version === offer.beforeVersion && text)?.text;
  const { viewerSeat, playStopped } = game;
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
  const button = (label: string, reply: "acceptOffer" | "declineOffer", warning = "") => (
    <button
      type="button"
      aria-disabled={!ready}
      onClick={() =>
        ready && controls.send({ label, command: { kind: { case: reply, value: {} } }, warning })
      }
    >
      {label}
    </button>
  );
  return (
    <p class="notice offer buttons" aria-live="polite">
      {isDraw
        ? say(`${who} offers a draw.`, `${who}が引き分けを提案しています。`)
        : say(
            `${who} asks to go back to before “${undone}”`,
            `${who}が「${undone}」の待ったを申し込んでいます。`,
          )}
      {say(" It lapses with the next move.", "次の行動で失効します。")}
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
