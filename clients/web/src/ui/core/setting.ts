// Where the table finds itself. Only on its server's own page, in a tab of its own, can anyone act.

import { fromBinary } from "@bufbuild/protobuf";
import { ReplayPageSchema } from "../../index.js";

const { replayData } = globalThis as { replayData?: Uint8Array };

/** In a saved replay, which has no server, all that `unpack.ts` found in it. */
export const savedPage = replayData && fromBinary(ReplayPageSchema, replayData);

/** Another site could lay its own buttons over a frame, so a frame holds no token and no form. */
export const isOnlyLooking = Boolean(savedPage) || globalThis.self !== globalThis.top;
