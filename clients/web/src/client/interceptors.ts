import { isMessage } from "@bufbuild/protobuf";
import { Code, ConnectError, type Interceptor } from "@connectrpc/connect";
import { FileDisputeRequestSchema } from "../gen/gyoji/api/v1/audit_service_pb.js";
import type { Game } from "../gen/gyoji/api/v1/game_pb.js";
import {
  CancelGameRequestSchema,
  type GetGameResponse,
  GetGameResponseSchema,
  ReplaceKeyRequestSchema,
  SubmitCommandRequestSchema,
} from "../gen/gyoji/api/v1/game_service_pb.js";
import type { Receipt } from "../gen/gyoji/api/v1/record_pb.js";
import { backOff } from "./backoff.js";
import { isTransient, problemOf } from "./errors.js";
import { randomId } from "./random.js";
import { answers, type ReceiptKeeper } from "./receipts.js";
import { type ActionInit, signAction } from "./signing.js";
import type { GameTypes } from "./types.js";

const ATTEMPT_MS = 60_000;

export function sendHeaders(token?: string, language?: string): Interceptor {
  return (next) => (request) => {
    if (token) request.header.set("authorization", `Bearer ${token}`);
    if (language) request.header.set("accept-language", language);
    return next(request);
  };
}

/** Names the game that a call is about, so that a balancer can keep each game on one node. */
export const nameTheGame: Interceptor = (next) => async (request) => {
  const name = (message: object) => {
    const gameId = "gameId" in message ? String(message.gameId) : "";
    if (/^\w{1,64}$/.test(gameId)) request.header.set("gyoji-game", gameId);
  };
  if (!request.stream) {
    name(request.message);
    return next(request);
  }
  // Over `fetch` a stream has only one request, so it can be read before the headers go.
  const { value: only } = await request.message[Symbol.asyncIterator]().next();
  name(only);
  async function* again() {
    yield only;
  }
  return next({ ...request, message: again() });
};

/** A game's own message can be neither written nor read as JSON without its type. */
export function learnFirst(types: GameTypes): Interceptor {
  return (next) => async (request) => {
    await types.learn();
    return next(request);
  };
}

/** Gives an id to each write that has none. It goes outside `retry`, so that retries share it. */
export const fillRequestId: Interceptor = (next) => (request) => {
  if (request.stream || !("requestId" in request.message) || request.message.requestId) {
    return next(request);
  }
  const message = { ...request.message, requestId: randomId() };
  return next({ ...request, message });
};

/** Signs each of a seat's writes that is not signed. It goes outside `retry`, as the id does. */
export function signWrites(
  key: string | undefined,
  look: (gameId: string, atVersion: number) => Promise<GetGameResponse>,
): Interceptor {
  return (next) => async (request) => {
    const write = key && !request.stream && unsignedWrite(request.message);
    if (!write || request.stream) return next(request);
    const { game, receipt } = await look(write.gameId, write.version ?? 0);
    const signed = game && receipt && signAction(key, game, receipt, write.action);
    const message = { ...request.message, signed };
    return next({ ...request, message });
  };
}

/** With no version, it is signed over the latest. */
function unsignedWrite(
  sent: object,
): { gameId: string; action: ActionInit; version?: number } | undefined {
  if ("signed" in sent && sent.signed) return undefined;
  if (isMessage(sent, SubmitCommandRequestSchema)) {
    const version = sent.command?.kind.case === "concede" ? 0 : sent.expectedVersion;
    return { ...sent, action: { case: "command", value: sent.command ?? {} }, version };
  }
  if (isMessage(sent, FileDisputeRequestSchema)) {
    return { ...sent, action: { case: "dispute", value: sent.complaint ?? {} } };
  }
  if (isMessage(sent, CancelGameRequestSchema))
    return { ...sent, action: { case: "cancel", value: true } };
  if (!isMessage(sent, ReplaceKeyRequestSchema)) return undefined;
  return { ...sent, action: { case: "replaceKey", value: sent.publicKey } };
}

/** Sends a lost call again, which is safe because the server knows a write by its id. */
export function retry(retries: number): Interceptor {
  return (next) => async (request) => {
    if (request.stream) return next(request);
    for (let failures = 0; ; failures++) {
      // By hand, because Safari has `AbortSignal.any` only from 17.4.
      const attempt = new AbortController();
      const hangUp = () =>
        attempt.abort(
          request.signal.reason ?? new ConnectError("No answer came.", Code.Unavailable),
        );
      const patience = setTimeout(hangUp, ATTEMPT_MS);
      request.signal.addEventListener("abort", hangUp);
      if (request.signal.aborted) hangUp();
      try {
        return await next({ ...request, signal: attempt.signal });
      } catch (error) {
        if (request.signal.aborted || !(attempt.signal.aborted || isTransient(error))) throw error;
        if (failures >= retries) throw ConnectError.from(error, Code.Unavailable);
      } finally {
        clearTimeout(patience);
        request.signal.removeEventListener("abort", hangUp);
      }
      await backOff(failures, request.signal);
    }
  };
}

export function keepReceipts(keeper: ReceiptKeeper, types: GameTypes): Interceptor {
  return (next) => async (request) => {
    if (request.stream) return next(request);
    const { input: schema, output } = request.method;
    const sent = { schema, message: request.message, registry: types.registry };
    async function accept(answer: { receipt?: Receipt; game?: Game }) {
      // The server may have encoded a game's own message anew, and only its type can tell.
      if (answer.receipt && !answers(answer.receipt, sent)) await types.learn().catch(() => {});
      await keeper.accept(answer, sent);
    }
    const response = await next(request).catch(async (error) => {
      await accept({ receipt: problemOf(error)?.receipt });
      throw error;
    });
    if (output.field.receipt) await accept(response.message as object);
    return response;
  };
}

/** Whenever a seat looks at its game, it does what the deal waits for. */
export function afterLooking(act: (shown: GetGameResponse) => Promise<void>): Interceptor {
  return (next) => async (request) => {
    const response = await next(request);
    if (isMessage(response.message, GetGameResponseSchema)) await act(response.message);
    return response;
  };
}
