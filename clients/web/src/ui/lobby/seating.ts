import { fromJson, type MessageInitShape, toJson } from "@bufbuild/protobuf";
import {
  type CreateGameRequestSchema,
  type DeckSchema,
  type Game,
  isTransient,
  type JoinGameRequest,
  JoinGameRequestSchema,
  type JoinInit,
  newKey,
  prepareJoin,
} from "../../index.js";
import { api } from "../core/api.js";
import { say } from "../core/language.js";
import { forget, myGames, playerName, remember } from "../core/myGames.js";
import { href } from "../core/route.js";
import { stored } from "../core/storage.js";

export type CreateInit = MessageInitShape<typeof CreateGameRequestSchema>;
export type DeckInit = MessageInitShape<typeof DeckSchema>;

/** What this browser makes its entropy from, so that a second try sends the same. */
const chance = stored("chance", newKey());

/** Creates a game, takes a seat (or the first that no bot has), and gives its table's address. */
export async function startGame(request: CreateInit, deck?: DeckInit, seat = 0): Promise<string> {
  const created = await api().games.createGame(request);
  const { gameId, invites, game } = created;
  remember(gameId, { kind: game?.kind, invites });
  try {
    return await takeSeat({ gameId, invite: invites.slice(seat).find(Boolean), deck }, game);
  } catch (error) {
    // A refused name or deck must not leave a game that nobody will come to.
    if (!isTransient(error)) {
      forget(gameId);
      await api(created.organiserToken).games.cancelGame({ gameId });
    }
    throw error;
  }
}

/** The request is saved before it is sent, because its invite is spent even if its answer is lost. */
export async function takeSeat(wanted: JoinInit, shown?: Game): Promise<string> {
  const named = { playerName: playerName.value || say("Guest", "ゲスト"), ...wanted };
  const joiningKey = shown?.policy?.signedMoves ? newKey() : undefined;
  const request = joiningKey
    ? await api().signJoin(named, joiningKey)
    : prepareJoin(named, chance.value);
  remember(request.gameId, { joining: toJson(JoinGameRequestSchema, request), joiningKey });
  return sendJoining(request, joiningKey, shown?.seedCommitment);
}

async function sendJoining(request: JoinGameRequest, signedWith?: string, seedCommitment?: string) {
  const { gameId } = request;
  const settled = { joining: undefined, joiningKey: undefined };
  try {
    const { seat = 0, token, game, key = signedWith } = await api().join(request, seedCommitment);
    const keys = key ? { [token]: key } : undefined;
    remember(gameId, { kind: game?.kind, tokens: { [seat]: token }, keys, ...settled });
    return href(["game", gameId], { seat });
  } catch (error) {
    if (!isTransient(error)) remember(gameId, settled);
    throw error;
  }
}

/** Sends again a request to join that a reload cut off, if there is one. */
export async function finishJoining(gameId: string): Promise<string | undefined> {
  const { joining, joiningKey } = myGames()[gameId] ?? {};
  return joining ? sendJoining(fromJson(JoinGameRequestSchema, joining), joiningKey) : undefined;
}
