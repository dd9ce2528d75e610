import { useEffect, useState } from "preact/hooks";
import { GameStatus } from "../../index.js";
import { stillOpen, useDisputes } from "../audit/Disputes.js";
import { api } from "../core/api.js";
import { useAction, useLoad } from "../core/hooks.js";
import { say } from "../core/language.js";
import { hasStarted, seatName } from "../core/names.js";
import { Confirm } from "../parts/Confirm.js";
import { Failure, Pending } from "../parts/Failure.js";
import { Copyable } from "../parts/fields.js";
import { LiveTable } from "../table/LiveTable.js";
import { type LiveGame, useLiveGame } from "../table/useLiveGame.js";
import { RemedyForm } from "./RemedyForm.js";

/** The live table, with a judge's powers beside it. */
export function JudgedGame({ gameId, token }: { gameId: string; token: string }) {
  const [seesAll, setSeesAll] = useState(false);
  const { live, error, advance } = useLiveGame(gameId, token, seesAll ? "all" : undefined);
  const [newToken, setNewToken] = useState<{ name: string; token: string }>();
  const clocks = useAction();
  const opened = [live?.game.openedTo.length, live?.game.recordReleased];
  const { value: sight } = useLoad(
    () => api(token).games.getGame({ gameId }),
    [gameId, token],
    opened,
  );
  useEffect(() => setSeesAll(sight?.maySeeAll ?? false), [sight]);
  if (error || !live) return <Pending error={error} />;

  const { judge } = api(token);
  const { seats, clock, outcome, playStopped, status } = live.game;
  return (
    <LiveTable live={live} token={token} advance={advance} judge>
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
          {playStopped && (
            <button
              type="button"
              class="quiet"
              onClick={() => clocks.run(() => judge.switchClock({ gameId, paused: false }))}
            >
              {say("Resume play", "対戦を再開")}
            </button>
          )}
          {status === GameStatus.RUNNING && !playStopped && (
            <button
              type="button"
              class="quiet"
              onClick={() =>
                clocks.run(() => judge.switchClock({ gameId, paused: true, stopPlay: true }))
              }
            >
              {say("Stop play", "対戦を中断")}
            </button>
          )}
          {clock && !outcome && !playStopped && (
            <button
              type="button"
              class="quiet"
              onClick={() => clocks.run(() => judge.switchClock({ gameId, paused: !clock.paused }))}
            >
              {clock.paused
                ? say("Resume the clocks", "時計を再開")
                : say("Pause the clocks", "時計を止める")}
            </button>
          )}
          <Release live={live} token={token} />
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
        <RemedyForm live={live} token={token} />
      </section>
    </LiveTable>
  );
}

function Release({ live: { game, events }, token }: { live: LiveGame; token: string }) {
  const open = useDisputes(game, events, token).filter(({ settlement }) => !settlement);
  // It is mounted all along, so that the disputes are known by the time that it can be pressed.
  if (!game.outcome || game.recordReleased || !hasStarted(game.seats)) return null;
  const ending = say(
    "The players learn the seed, so play can never resume.",
    "プレイヤーがシードを知るため、対戦は再開できなくなります。",
  );
  return (
    <Confirm
      label={say("Release the record", "記録を公開する")}
      warning={stillOpen(open) + ending}
      action={() => api(token).judge.releaseRecord({ gameId: game.gameId })}
    />
  );
}
