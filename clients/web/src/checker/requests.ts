// Whether a commit's action is what the request in a receipt asked for.

import { create, type DescMessage, equals, type MessageShape } from "@bufbuild/protobuf";
import type { Duration } from "@bufbuild/protobuf/wkt";
import { OptionsSchema as AnimalsOptionsSchema } from "../gen/gyoji/api/animals/v1/options_pb.js";
import { FileDisputeRequestSchema } from "../gen/gyoji/api/v1/audit_service_pb.js";
import { ComplaintSchema, RemedySchema } from "../gen/gyoji/api/v1/dispute_pb.js";
import { CommandSchema, PositionSchema } from "../gen/gyoji/api/v1/envelopes_pb.js";
import { PolicySchema, type TimeControl } from "../gen/gyoji/api/v1/game_pb.js";
import * as games from "../gen/gyoji/api/v1/game_service_pb.js";
import * as judging from "../gen/gyoji/api/v1/judge_service_pb.js";
import {
  type Commit,
  type Creation,
  type Receipt,
  type SeatPlan,
  type SignedIntent,
  SignedIntentSchema,
} from "../gen/gyoji/api/v1/record_pb.js";
import { same } from "./crypto.js";
import type { Decks } from "./decks.js";
import { seedOfText } from "./statements.js";
import { decode } from "./wire.js";

export function didAsAsked(
  { gameId, method, request }: Receipt,
  commit: Commit,
  decks: Decks,
  seats: readonly SeatPlan[],
): boolean {
  const action = commit.action?.kind;
  const asked = <Schema extends DescMessage>(schema: Schema) => {
    const sent = schema.name === `${method}Request` ? decode(schema, request) : undefined;
    if (!sent || ("gameId" in sent && sent.gameId !== gameId)) return undefined;
    const { signed } = sent as { signed?: SignedIntent };
    return agree(SignedIntentSchema, signed, commit.signed) ? sent : undefined;
  };

  switch (action?.case) {
    case "create": {
      const creating = asked(games.CreateGameRequestSchema);
      return !!creating && createdAsAsked(creating, action.value, decks);
    }
    case "join": {
      const joining = asked(games.JoinGameRequestSchema);
      const who = commit.actor?.who;
      const plan = who?.case === "seat" ? seats[who.value] : undefined;
      const tied = plan?.deck ?? [];
      return (
        !!joining &&
        (plan?.playerName || joining.playerName) === action.value.playerName &&
        joining.entropy === action.value.entropy &&
        joining.entropyCommitment === action.value.entropyCommitment &&
        joining.playerId === action.value.playerId &&
        decks.agree(joining.deck, action.value.deck, tied)
      );
    }
    case "command": {
      const move = asked(games.SubmitCommandRequestSchema);
      return (
        !!move &&
        // A concession is taken whatever version it names.
        (move.expectedVersion < commit.version || action.value.kind.case === "concede") &&
        agree(CommandSchema, move.command, action.value)
      );
    }
    case "dispute": {
      const filing = asked(FileDisputeRequestSchema);
      return !!filing && agree(ComplaintSchema, filing.complaint, action.value);
    }
    case "remedy": {
      const ruling = asked(judging.ApplyRemedyRequestSchema);
      return !!ruling && agree(RemedySchema, ruling.remedy, action.value);
    }
    case "pause": {
      const switching = asked(judging.SwitchClockRequestSchema);
      return switching?.paused === action.value && !(switching.paused && switching.stopPlay);
    }
    case "stopPlay": {
      const switching = asked(judging.SwitchClockRequestSchema);
      return !!switching?.paused && switching.stopPlay;
    }
    case "addTime": {
      const adding = asked(judging.AddTimeRequestSchema);
      return adding?.seat === action.value.seat && ms(adding.time) === Number(action.value.addedMs);
    }
    case "reinvite":
      return asked(judging.ReissueInviteRequestSchema)?.seat === action.value.seat;
    case "rejoin":
      return !!asked(games.JoinGameRequestSchema);
    case "reissue":
      return asked(judging.ReissueTokenRequestSchema)?.seat === action.value.seat;
    case "reveal":
      return asked(games.RevealEntropyRequestSchema)?.entropy === action.value;
    case "replaceKey":
      return asked(games.ReplaceKeyRequestSchema)?.publicKey === action.value;
    case "cancel":
      return !!asked(games.CancelGameRequestSchema);
    case "open":
      return !!asked(judging.OpenGameRequestSchema);
    case "release":
      return !!asked(judging.ReleaseRecordRequestSchema);
    default:
      return false;
  }
}

function createdAsAsked(asked: games.CreateGameRequest, made: Creation, decks: Decks): boolean {
  const seedAgrees = asked.seed
    ? made.seeded && same(made.seed, seedOfText(asked.seed))
    : !made.seeded;
  const seatsAgree = made.seats.every((plan, seat) => {
    const setup = asked.seats[seat] ?? create(games.SeatSetupSchema);
    const { bot, deck } = setup;
    const parts = ["open", "bot", "playerId", "playerName"] as const;
    const holderAgrees = parts.every((part) => setup[part] === plan[part]);
    // The server picks a deck for a bot alone.
    return holderAgrees && decks.agree(deck, plan.deck, bot ? plan.deck : []);
  });
  return (
    seedAgrees &&
    seatsAgree &&
    asked.seats.length <= made.seats.length &&
    optionsAgree(asked, made) &&
    labelsAgree(asked.labels, made.labels) &&
    clocksAgree(asked.clock, made.clock) &&
    agree(PolicySchema, asked.policy, made.policy) &&
    agree(PositionSchema, asked.position, made.position) &&
    // The creation lists the built-in packs too.
    asked.packs.every((pack) => made.packs.includes(pack))
  );
}

/** The creation writes out the defaults, which only the rules know. All else must be as asked. */
function optionsAgree({ game: asked }: games.CreateGameRequest, { options }: Creation): boolean {
  const made = options?.game;
  if (asked.case === "sheep" && made?.case === "sheep") {
    const { cards } = asked.value;
    return cards.length === 0 || same(cards.toSorted(), made.value.cards.toSorted());
  }
  if (asked.case === "other" && made?.case === "other") {
    return asked.value.typeUrl === made.value.typeUrl;
  }
  if (asked.case === "animals" && made?.case === "animals") {
    const battleZoneSize = asked.value.battleZoneSize ?? made.value.battleZoneSize;
    return equals(AnimalsOptionsSchema, { ...asked.value, battleZoneSize }, made.value);
  }
  return false;
}

function labelsAgree(asked: Creation["labels"], made: Creation["labels"]): boolean {
  const names = Object.keys({ ...asked, ...made });
  return names.every((name) => asked[name] === made[name]);
}

/** Clocks are recorded in whole milliseconds, and with an increment even if it is zero. */
function clocksAgree(asked: TimeControl | undefined, made: TimeControl | undefined): boolean {
  const parts = ["bank", "increment", "turnLimit"] as const;
  return (
    parts.every((part) => ms(asked?.[part]) === ms(made?.[part])) &&
    !asked?.incrementPerTurn === !made?.incrementPerTurn
  );
}

const ms = (time?: Duration) =>
  Number(time?.seconds ?? 0) * 1000 + Math.floor((time?.nanos ?? 0) / 1e6);

/** A message that is left out says the same as an empty one. */
function agree<Schema extends DescMessage>(
  schema: Schema,
  asked: MessageShape<Schema> | undefined,
  done: MessageShape<Schema> | undefined,
): boolean {
  return equals(schema, asked ?? create(schema), done ?? create(schema));
}
