import {
  create,
  fromBinary,
  fromJson,
  type MessageInitShape,
  toBinary,
  toJson,
} from "@bufbuild/protobuf";
import { base64Decode, base64Encode } from "@bufbuild/protobuf/wire";
import { Code, ConnectError } from "@connectrpc/connect";
import {
  CreateGameRequestSchema,
  type DeckSchema,
  type Game,
  type GameKind,
  type JoinGameRequest,
  JoinGameRequestSchema,
  type JoinInit,
  newKey,
  type Options,
  prepareJoin,
  problemOf,
  randomId,
} from "../../index.js";
import { starterDecks } from "../core/api.js";
import { say } from "../core/language.js";
import { forget, myGames, playerName, remember, seatToken } from "../core/myGames.js";
import { href } from "../core/route.js";
import { entries, saveEntry, stored } from "../core/storage.js";
import { type Clients, write } from "../seats/writing.js";
import { changedOptions, seatCount } from "./RuleOptions.js";

export type CreateInit = MessageInitShape<typeof CreateGameRequestSchema>;
export type DeckInit = MessageInitShape<typeof DeckSchema>;

/** What this browser makes its entropy from, so that a second try sends the same. */
const chance = stored("chance", newKey());

const starting = () => say("Start the game", "対戦を始める");
const sitting = () => say("Take the seat", "席に着く");
const cancelling = () => say("Cancel the game", "対戦を取り消す");

/** A write is sent until it is answered, so only one that was left has no known outcome. */
const wasLeft = (error: unknown) => ConnectError.from(error).code === Code.Canceled;

interface Start extends Pick<JoinInit, "playerName" | "deck"> {
  request: CreateInit;
  seat?: number;
}

/**
 * Creates a game, takes a seat (or the first that no bot has), and gives its table's address.
 * Whatever must be asked first is asked in `plan`, so that leaving the page stops that too.
 */
export function startGame(plan: () => Start | Promise<Start>): Promise<string> {
  return write(starting(), async (as, left) => {
    const { request, seat = 0, ...player } = await plan();
    left.throwIfAborted();
    const requestId = randomId();
    const whole = { ...create(CreateGameRequestSchema, request), requestId };
    keepStart(requestId, base64Encode(toBinary(CreateGameRequestSchema, whole)));
    const { gameId, invites, game } = await sendStart(as, requestId);
    try {
      return await join(as, { ...player, gameId, invite: invites.slice(seat).find(Boolean) }, game);
    } catch (error) {
      // A refused name or deck must not leave a game that nobody will come to.
      // If that fails too, “My games” still offers to cancel it.
      if (!wasLeft(error)) await abandon(as, gameId).catch(() => {});
      throw error;
    }
  });
}

interface Wish {
  deck?: DeckInit;
  packs?: string[];
  options?: Options;
}

/** A game against bots of middling strength. Whoever is given no deck gets a starter by lot. */
export function playBots(kind: GameKind, { deck, packs, options = kind.defaults }: Wish = {}) {
  return startGame(async () => {
    const left = (await starterDecks(kind)).map(({ name }) => ({ name }));
    const anyDeck = () => left.splice(Math.random() * left.length, 1)[0];
    const bot = kind.bots[Math.floor(kind.bots.length / 2)];
    // Starters are built for the usual rules, and may break others.
    const botDeck = changedOptions(kind, options).length > 0 ? () => deck : anyDeck;
    const seats = Array.from({ length: seatCount(kind, options) }, (_, seat) =>
      seat ? { bot, deck: botDeck() } : {},
    );
    const request = { game: options?.game, seats, packs, policy: { allowHints: true } };
    return { request, deck: deck ?? anyDeck() };
  });
}

/** The requests to create a game whose answers have not come, by request id. */
export const unansweredStarts = () => entries<string>("starts");

function keepStart(requestId: string, request: string | undefined) {
  saveEntry("starts", requestId, request);
}

/** Sent again, a request gives the same game, and so the token that can cancel it. */
async function sendStart(as: Clients, requestId: string) {
  const request = fromBinary(
    CreateGameRequestSchema,
    base64Decode(unansweredStarts()[requestId] ?? ""),
  );
  try {
    const created = await as().games.createGame(request);
    const { gameId, game, invites, organiserToken } = created;
    remember(gameId, { kind: game?.kind, invites, organiserToken });
    keepStart(requestId, undefined);
    return created;
  } catch (error) {
    if (!wasLeft(error)) keepStart(requestId, undefined);
    throw error;
  }
}

export function cancelStart(requestId: string): Promise<void> {
  return write(cancelling(), async (as) => abandon(as, (await sendStart(as, requestId)).gameId));
}

async function abandon(as: Clients, gameId: string) {
  await as(myGames()[gameId]?.organiserToken).games.cancelGame({ gameId });
  forget(gameId);
}

/** As a seat, or else as the creator whose seat was never taken. */
export async function cancelGame(gameId: string, token = seatToken(gameId)): Promise<void> {
  const { organiserToken } = myGames()[gameId] ?? {};
  // Whoever withdraws a rematch must not be told that it was declined.
  remember(gameId, { isRematch: undefined });
  await write(cancelling(), (as) => as(token ?? organiserToken).games.cancelGame({ gameId }));
}

export function takeSeat(wanted: JoinInit, shown?: Game): Promise<string> {
  return write(sitting(), (as) => join(as, wanted, shown));
}

/** With no name given, it is the one last typed, unless the server will not have that. */
async function join(as: Clients, wanted: JoinInit, shown?: Game): Promise<string> {
  const name = (wanted.playerName ?? playerName.value) || say("Guest", "ゲスト");
  const named = { ...wanted, playerName: name };
  const joiningKey = shown?.policy?.signedMoves ? newKey() : undefined;
  const request = joiningKey
    ? await as().signJoin(named, joiningKey)
    : prepareJoin(named, chance.value);
  // It is saved before it is sent, because its invite is spent even if its answer is lost.
  remember(request.gameId, { joining: toJson(JoinGameRequestSchema, request), joiningKey });
  try {
    return await sendJoining(as, request, joiningKey, shown?.seedCommitment);
  } catch (error) {
    const isForName = problemOf(error)?.faults.some(({ field }) => field === "player_name");
    if (!isForName || wanted.playerName !== undefined) throw error;
    return join(as, { ...wanted, playerName: "" }, shown);
  }
}

async function sendJoining(
  as: Clients,
  request: JoinGameRequest,
  signedWith?: string,
  seedCommitment?: string,
) {
  const { gameId } = request;
  const settled = { joining: undefined, joiningKey: undefined };
  try {
    const { seat = 0, token, game, key = signedWith } = await as().join(request, seedCommitment);
    const keys = key ? { [token]: key } : undefined;
    const seated = { tokens: { [seat]: token }, keys, organiserToken: undefined };
    remember(gameId, { kind: game?.kind, ...seated, ...settled });
    return href(["game", gameId], { seat });
  } catch (error) {
    if (!wasLeft(error)) remember(gameId, settled);
    throw error;
  }
}

/** Sends again a request to join that a reload cut off, if there is one. */
export async function finishJoining(gameId: string): Promise<string | undefined> {
  const { joining, joiningKey } = myGames()[gameId] ?? {};
  if (!joining) return undefined;
  const request = fromJson(JoinGameRequestSchema, joining);
  return write(sitting(), (as) => sendJoining(as, request, joiningKey));
}
