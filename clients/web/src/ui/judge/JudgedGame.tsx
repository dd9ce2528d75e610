import { useEffect, useState } from "preact/hooks";
import { type Dispute, GameStatus } from "../../index.js";
import { stillOpen } from "../audit/Disputes.js";
import { api, STANDING_ONLY } from "../core/api.js";
import { useAction, useLoad } from "../core/hooks.js";
import { say } from "../core/language.js";
import { hasStarted, seatName } from "../core/names.js";
import { Confirm } from "../parts/Confirm.js";
import { Failure, Pending } from "../parts/Failure.js";
import { Copyable } from "../parts/fields.js";
import { LiveTable } from "../table/LiveTable.js";
import { useLiveGame } from "../table/useLiveGame.js";
import { RemedyForm } from "./RemedyForm.js";

/** The live table, with a judge's powers beside it. */
export function JudgedGame({ gameId, token }: { gameId: string; token: string }) {
  const [seesAll, setSeesAll] = useState(false);
  const { live, error, advance } = useLiveGame(gameId, token, seesAll ? "all" : undefined);
  const [newToken, setNewToken] = useState<{ name: string; token: string }>();
  const clocks = useAction();
  const opened = [live?.game.openedTo.length, live?.game.recordReleased];
  const { value: sight } = useLoad(
    () => api(token).games.getGame({ gameId, omit: STANDING_ONLY }),
    [gameId, token],
    opened,
  );
  useEffect(() => setSeesAll(sight?.maySeeAll ?? false), [sight]);
  if (error || !live) return <Pending error={error} />;

  const { judge } = api(token);
  const { seats, clock, outcome, playStopped, status, recordReleased } = live.game;
  const switching = (label: string, paused: boolean, stopPlay = false) => (
    <button
      type="button"
      class="quiet"
      onClick={() => clocks.run(() => judge.switchClock({ gameId, paused, stopPlay }))}
    >
      {label}
    </button>
  );
  const desk = (open: Dispute[]) => (
    <section class="panel stack">
      <h2>{say("The judge's desk", "ジャッジ席")}</h2>
      <div class="buttons powers">
        {!seesAll && (
          <Confirm
            label={say("Open the game", "対戦の秘密を閲覧する")}
            warning={say(
              "You will see every secret, and the players will see that you did.",
              "すべての秘密が見えるようになり、閲覧したことはプレイヤーに示されます。",
            )}
            action={() => judge.openGame({ gameId })}
          />
        )}
        {playStopped
          ? switching(say("Resume play", "対戦を再開"), false)
          : status === GameStatus.RUNNING && switching(say("Stop play", "対戦を中断"), true, true)}
        {clock &&
          !outcome &&
          !playStopped &&
          (clock.paused
            ? switching(say("Resume the clocks", "時計を再開"), false)
            : switching(say("Pause the clocks", "時計を止める"), true))}
        {outcome && !recordReleased && hasStarted(seats) && (
          <Confirm
            label={say("Release the record", "記録を公開する")}
            warning={
              stillOpen(open) +
              say(
                "The players learn the seed, so play can never resume.",
                "プレイヤーがシードを知るため、対戦は再開できなくなります。",
              )
            }
            action={() => judge.releaseRecord({ gameId })}
          />
        )}
        {seats.map(
          ({ taken, bot }, seat) =>
            taken &&
            !bot && (
              <Confirm
                key={seat}
                label={say(
                  `New token for ${seatName(seats, seat)}`,
                  `${seatName(seats, seat)}のトークンを再発行`,
                )}
                warning={say(
                  "The old token stops working, and the game is opened to you.",
                  "古いトークンは無効になり、あなたは対戦の秘密を閲覧したことになります。",
                )}
                action={async () => {
                  const reissued = await judge.reissueToken({ gameId, seat });
                  setNewToken({ name: seatName(seats, seat), token: reissued.token });
                }}
              />
            ),
        )}
      </div>
      <Failure error={clocks.error} />
      {newToken && (
        <Copyable
          label={say(
            `The new token, for ${newToken.name} alone`,
            `${newToken.name}の新しいトークン（本人だけに渡してください）`,
          )}
          text={newToken.token}
        />
      )}
      <RemedyForm live={live} token={token} open={open} />
    </section>
  );
  return <LiveTable live={live} token={token} advance={advance} desk={desk} />;
}
