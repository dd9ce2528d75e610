import { useRef, useState } from "preact/hooks";
import { type Game, GameStatus, type Rematch as Planned } from "../../index.js";
import { api, gameKind } from "../core/api.js";
import { useAction, useLoad, useSettled, useTick } from "../core/hooks.js";
import { say } from "../core/language.js";
import { myGames, remember } from "../core/myGames.js";
import { otherPeople, seatNames } from "../core/names.js";
import { go, href } from "../core/route.js";
import { finishJoining, takeSeat } from "../lobby/seating.js";
import { Failure } from "../parts/Failure.js";
import { write } from "../seats/writing.js";

const POLL_MS = 2000;

/** What follows a finished game for one of its seats: a rematch, if the server allows one. */
export function Rematch({ game, seat, token }: { game: Game; seat: number; token?: string }) {
  const { gameId, seats } = game;
  const { games } = api(token);
  const { run, busy, error } = useAction();
  const { value: kind } = useLoad(() => gameKind(game.kind), [game.kind]);
  const [declined, setDeclined] = useState(false);
  const worthAsking = useRef(true);
  const tick = useTick(worthAsking.current ? POLL_MS : undefined);
  const asked = useLoad(() => games.getRematch({ gameId }), [gameId, token], [tick, busy]);
  const rematch = asked.value?.rematch;
  const next = rematch?.game;
  worthAsking.current =
    !asked.error &&
    otherPeople(seats, seat).length > 0 &&
    (!next || next.status === GameStatus.WAITING);
  const keen = otherPeople(next?.seats ?? [], seat);
  // The click that ended the game must not begin the next.
  const ready = useSettled([Boolean(asked.value)]) && !busy;

  const button = (label: string, action: (rematch: Planned) => Promise<unknown>, look = "") => (
    <button
      type="button"
      class={look}
      disabled={!ready}
      onClick={() =>
        run(async () => {
          const planned =
            rematch ??
            (await write(label, (as) => as(token).games.createRematch({ gameId }))).rematch;
          if (planned) await action(planned);
        })
      }
    >
      {label}
    </button>
  );

  async function sitDown({ game: next, invite, cards }: Planned) {
    const { gameId = "" } = next ?? {};
    const deck = cards.length > 0 ? { cards } : undefined;
    const joining = { gameId, invite, deck, playerName: seats[seat]?.playerName };
    remember(gameId, { isRematch: true });
    go((await finishJoining(gameId)) ?? (await takeSeat(joining, next)));
  }

  async function chooseDeck({ game: next, invite }: Planned) {
    const { gameId = "" } = next ?? {};
    remember(gameId, { isRematch: true });
    go(href(["join", gameId, invite], { name: seats[seat]?.playerName }));
  }

  async function decline({ game, organiserToken }: Planned) {
    await write(declining, (as) => as(organiserToken).games.cancelGame({ gameId: game?.gameId }));
    setDeclined(true);
  }

  const bringsDeck = kind?.needsDeck && !game.fromPosition && !seats[seat]?.deckRegistered;
  const seated = next?.seats[seat]?.taken;
  const mine = myGames()[next?.gameId ?? ""];
  const elsewhere = seated && !mine?.tokens?.[seat] && !mine?.joining;
  const invited = keen.length > 0 && !seated;
  const again = seats.length > 1 ? say("Rematch", "再戦する") : say("Play again", "もう一度遊ぶ");
  const declining = say("Decline", "断る");
  const names = seatNames(seats, keen);
  return (
    <>
      <p class={`rematch buttons ${invited ? "notice good" : ""}`} aria-live="polite">
        {invited && say(`${names} would like a rematch.`, `${names}が再戦を希望しています。`)}
        {declined && !next && say("You declined the rematch.", "再戦を断りました。")}
        {elsewhere &&
          say(
            "Your seat in the rematch was taken on another device. Save it there to play here.",
            "再戦の席には別の端末で着席しています。この端末で遊ぶには、その端末で席を保存してください。",
          )}
        {next && seated && !elsewhere && (
          <a
            class="button primary"
            href={
              mine?.joining
                ? href(["join", next.gameId, rematch.invite])
                : href(["game", next.gameId], { seat })
            }
          >
            {say("Go to the rematch", "再戦へ")}
          </a>
        )}
        {asked.value && !seated && (
          <>
            {button(again, sitDown, "primary")}
            {bringsDeck && button(say("With another deck", "デッキを変えて再戦"), chooseDeck)}
            {invited && button(declining, decline)}
          </>
        )}
        <a class="button" href={href(["new", game.kind])}>
          {say("New game", "新しい対戦")}
        </a>
      </p>
      <Failure error={error} />
    </>
  );
}
