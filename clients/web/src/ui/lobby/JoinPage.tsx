import {
  type Game,
  type GameKind,
  GameStatus,
  problemOf,
  type Seat,
  type StarterDeck,
} from "../../index.js";
import { api, gameKind, starterDecks } from "../core/api.js";
import { type Fields, useLoad, useTitle } from "../core/hooks.js";
import { Explained, read, say } from "../core/language.js";
import { seatToken } from "../core/myGames.js";
import { hasStarted, matchName, replacedCardsName } from "../core/names.js";
import { href, replace } from "../core/route.js";
import { deckChoice } from "../decks/choices.js";
import { DeckPicker } from "../decks/DeckPicker.js";
import { ask } from "../parts/Confirm.js";
import { Pending } from "../parts/Failure.js";
import { Form } from "../parts/Form.js";
import { BAD_INVITE } from "../parts/messages.js";
import { ReturnToSeat } from "../seats/ReturnToSeat.js";
import { NameField } from "./NameField.js";
import { finishJoining, takeSeat } from "./seating.js";
import { loadCards, Terms, type TermsProps } from "./Terms.js";

/** Where an invite link, or an open game in the lobby, leads. */
export function JoinPage({ gameId, invite }: { gameId: string; invite: string }) {
  useTitle(say("Join a game", "対戦に参加"));
  const { value, error } = useLoad(async () => {
    const seated = await finishJoining(gameId);
    if (seated) return replace(seated);
    const returnTo = await gameToReturnTo(gameId, invite);
    if (returnTo) return { returnTo };
    const { game, invitedSeat } = await api(seatToken(gameId)).games.getGame({ gameId, invite });
    if (!game) return;
    const { status, viewerSeat } = game;
    if (viewerSeat !== undefined && (status !== GameStatus.WAITING || viewerSeat === invitedSeat)) {
      return replace(href(["game", gameId]));
    }
    if (invite && invitedSeat === undefined && status === GameStatus.WAITING)
      throw new Explained(say(...BAD_INVITE));
    const kind = await gameKind(game.kind);
    const seat =
      game.seats[invitedSeat ?? game.seats.findIndex(({ open, taken }) => open && !taken)];
    const starters = await startersFor(game, kind, seat);
    return { game, kind, seat, cards: await loadCards(game), starters };
  }, [gameId, invite]);
  if (value?.returnTo) return <ReturnForm game={value.returnTo} invite={invite} />;
  // Such a game can be seen for as long as it waits for players.
  const barred = problemOf(error)?.reason === "SPECTATORS_BARRED";
  const free = value?.game.status === GameStatus.WAITING && !value.seat?.taken;
  return (
    <main class="page narrow stack">
      {free && <JoinForm {...value} invite={invite} />}
      {(barred || (value && !free)) && <NoSeat gameId={gameId} game={value?.game} />}
      {!value && !barred && <Pending error={error} />}
    </main>
  );
}

/** Only a new invite to a seat that is taken serves as a token. */
async function gameToReturnTo(gameId: string, invite: string): Promise<Game | undefined> {
  if (!/^[\w-]+$/.test(invite)) return undefined;
  try {
    return (await api(invite).games.getGame({ gameId })).game;
  } catch (error) {
    if (problemOf(error)?.reason !== "UNKNOWN_TOKEN") throw error;
    return undefined;
  }
}

function ReturnForm({ game, invite }: { game: Game; invite: string }) {
  const send = async () => replace(await takeSeat({ gameId: game.gameId, invite }, game));
  return (
    <main class="page narrow stack">
      <Form panel button={say("Return to my seat", "席に戻る")} action={send}>
        <h1>{matchName(game.seats)}</h1>
        <p>
          {say(
            "This invite brings you back to your seat. It works once.",
            "この招待で自分の席に戻れます。使えるのは1回だけです。",
          )}
        </p>
      </Form>
    </main>
  );
}

/** Nothing, if the player brings no deck. */
async function startersFor({ fromPosition }: Game, kind: GameKind, seat?: Seat) {
  if (!kind.needsDeck || fromPosition || seat?.deckRegistered) return undefined;
  return starterDecks(kind);
}

function NoSeat({ gameId, game }: { gameId: string; game?: Game }) {
  const neverStarted = game?.outcome && !hasStarted(game.seats);
  return (
    <>
      <p class="notice" role="alert">
        {neverStarted
          ? game?.outcome?.text
          : say(
              "This invite has been used, and its seat is taken. If that was not you, tell whoever invited you.",
              "この招待は使用済みで、その席は埋まっています。心当たりがなければ、招待した人に伝えてください。",
            )}
      </p>
      {game && !neverStarted && (
        <a class="button" href={href(["game", gameId])}>
          {say("Watch as a spectator", "観戦する")}
        </a>
      )}
      {!neverStarted && <ReturnToSeat gameId={gameId} />}
    </>
  );
}

interface Props extends TermsProps {
  invite: string;
  /** The seat that would be taken. */
  seat?: Seat;
  starters?: StarterDeck[];
}

function JoinForm({ invite, seat, starters, ...terms }: Props) {
  const { game, kind } = terms;
  const verb = say("Take the seat", "席に着く");
  const fixedName = seat?.nameFixed && seat.playerName;
  const ownGame =
    game.viewerSeat !== undefined &&
    say(
      "You already have a seat in this game. If you take this one too, you play against yourself and nobody else can take it.",
      "あなたはすでにこの対戦に着席しています。この席にも着くと自分同士の対戦になり、ほかの人はこの席に着けません。",
    );
  async function send(field: Fields) {
    if (ownGame && !(await ask(verb, ownGame, [say("Play both seats", "両方の席に着く")]))) return;
    const deck = starters && deckChoice(kind.id, starters, "own").deck;
    const playerName = fixedName || field("name");
    replace(await takeSeat({ gameId: game.gameId, invite, deck, playerName }, game));
  }
  return (
    <Form panel button={verb} action={send}>
      <h1>{read(kind.title)}</h1>
      {ownGame && (
        <p class="notice">
          {ownGame}{" "}
          <a href={href(["game", game.gameId])}>{say("Back to my seat", "自分の席に戻る")}</a>
        </p>
      )}
      {game.replacedCards.length > 0 && (
        <p class="notice" role="alert">
          <b>{replacedCardsName(game.replacedCards)}</b>{" "}
          {say(
            "This game changes them in every deck, yours too.",
            "この対戦では、あなたのデッキでも置き換えられます。",
          )}
        </p>
      )}
      <Terms {...terms} />
      {fixedName ? (
        <p>{say(`You play as ${fixedName}.`, `${fixedName}として参加します。`)}</p>
      ) : (
        <NameField />
      )}
      {starters && (
        <DeckPicker kind={kind.id} starters={starters} options={game.options} pinned={game.packs} />
      )}
    </Form>
  );
}
