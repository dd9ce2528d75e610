import { durationMs, timestampMs } from "@bufbuild/protobuf/wkt";
import type { Game, TimeControl } from "../../index.js";
import { useTick } from "../core/hooks.js";
import { say } from "../core/language.js";
import { Icon } from "../parts/Icon.js";

/** A seat's time. Without `skewMs`, as in a replay, it stands as it was. */
export function SeatClock({ game, seat, skewMs }: { game: Game; seat: number; skewMs?: number }) {
  const { remaining, turnRemaining, serverTime, deadline, paused } = game.clock ?? {};
  const running = skewMs !== undefined && deadline && serverTime && game.waitingFor.includes(seat);
  useTick(running ? 250 : undefined);
  const bank = remaining?.[seat];
  if (!bank) return null;
  const used = running ? Math.max(0, Date.now() + skewMs - timestampMs(serverTime)) : 0;
  const left = Math.min(durationMs(bank), durationMs(turnRemaining?.[seat] ?? bank));
  const seconds = Math.max(0, Math.ceil((left - used) / 1000));
  return (
    <span class={`clock ${running ? "running" : ""} ${seconds <= 20 ? "short" : ""}`} role="timer">
      <Icon
        name={paused ? "pause" : "clock"}
        label={paused ? say("Paused", "停止中") : say("Time left", "残り時間")}
      />
      {digits(seconds)}
    </span>
  );
}

/** What a game has when only its turns are limited. */
const LONGEST_BANK_SECONDS = 365 * 86_400;

/** A clock's terms, for someone who is about to play under them. */
export function clockTerms({ bank, increment, incrementPerTurn, turnLimit }: TimeControl): string {
  const each = incrementPerTurn ? say(" a turn", "（ターンごと）") : "";
  const [whole = 0, added = 0, turn = 0] = [bank, increment, turnLimit].map(
    (part) => part && durationMs(part) / 1000,
  );
  const terms = `${digits(whole)} + ${added}${each}`;
  if (!turn) return terms;
  const limit = digits(turn);
  if (whole >= LONGEST_BANK_SECONDS) {
    return say(`at most ${limit} in one turn`, `1ターン${limit}まで`);
  }
  return say(`${terms}, at most ${limit} in one turn`, `${terms}、1ターン${limit}まで`);
}

function digits(seconds: number): string {
  const two = (value: number) => String(Math.floor(value) % 60).padStart(2, "0");
  const start =
    seconds < 3600
      ? Math.floor(seconds / 60)
      : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
  return `${start}:${two(seconds)}`;
}
