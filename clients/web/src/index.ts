// Each game's own messages are under `gyoji-client/gen/`, such as `gen/sheep/v1/view_pb`.

export {
  type CheckOptions,
  type CheckResult,
  checkRecord,
  UnreadableRecord,
} from "./checker/index.js";
export * from "./client/client.js";
export { isRolledBack, isTransient, problemOf } from "./client/errors.js";
export { randomId } from "./client/random.js";
export type { ReceiptStore } from "./client/receipts.js";
export type { StreamOptions } from "./client/resume.js";
export { newKey, publicKeyOf, type Seen } from "./client/signing.js";
export { withNumber } from "./client/types.js";
export * from "./gen/gyoji/api/common/v1/choice_pb.js";
export * from "./gen/gyoji/api/common/v1/deck_pb.js";
export * from "./gen/gyoji/api/common/v1/outcome_pb.js";
export * from "./gen/gyoji/api/common/v1/roll_pb.js";
export * from "./gen/gyoji/api/common/v1/rule_book_pb.js";
export * from "./gen/gyoji/api/common/v1/table_pb.js";
export * from "./gen/gyoji/api/common/v1/text_pb.js";
export * from "./gen/gyoji/api/v1/audit_pb.js";
export * from "./gen/gyoji/api/v1/audit_service_pb.js";
export * from "./gen/gyoji/api/v1/catalog_service_pb.js";
export * from "./gen/gyoji/api/v1/dispute_pb.js";
export * from "./gen/gyoji/api/v1/envelopes_pb.js";
export * from "./gen/gyoji/api/v1/error_pb.js";
export * from "./gen/gyoji/api/v1/event_pb.js";
export * from "./gen/gyoji/api/v1/game_pb.js";
export * from "./gen/gyoji/api/v1/game_service_pb.js";
export * from "./gen/gyoji/api/v1/judge_service_pb.js";
export * from "./gen/gyoji/api/v1/lobby_service_pb.js";
export * from "./gen/gyoji/api/v1/record_pb.js";
export * from "./gen/gyoji/api/v1/replay_pb.js";
