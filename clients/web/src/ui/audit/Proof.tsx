import type { Game } from "../../index.js";
import { api, STANDING_ONLY } from "../core/api.js";
import { download } from "../core/download.js";
import { useAction, useLoad } from "../core/hooks.js";
import { say } from "../core/language.js";
import { absolute, go, href } from "../core/route.js";
import { isOnlyLooking } from "../core/setting.js";
import { DialogButton } from "../parts/Dialog.js";
import { Failure, Pending } from "../parts/Failure.js";
import { Copyable } from "../parts/fields.js";
import { openRecord } from "../replay/openedRecord.js";
import { ServerVerdict } from "./Verdicts.js";

interface Props {
  game: Game;
  token?: string;
}

/** A button that opens a game's proof: the server's verdict, and the record once it can be had. */
export function Proof(props: Props) {
  return <DialogButton title={say("Proof", "証明")} contents={() => <Contents {...props} />} />;
}

function Contents({ game, token }: Props) {
  const { gameId, recordReleased, seedCommitment, policy } = game;
  const checked = useLoad(() => api(token).audit.verifyGame({ gameId }), [gameId]);
  const { value: rights } = useLoad(
    () => api(token).games.getGame({ gameId, omit: STANDING_ONLY }),
    [gameId],
    [game.version],
  );
  const { run, busy, error } = useAction();
  const fetchRecord = async () => new File([await api(token).record(gameId)], `${gameId}.gyoji`);

  async function inspect() {
    await openRecord(await fetchRecord());
    go(href(["record"]));
  }

  return (
    <>
      {checked.value?.verdict ? (
        <ServerVerdict verdict={checked.value.verdict} />
      ) : (
        <Pending error={checked.error} />
      )}
      {rights?.maySeeAll && (
        <div class="buttons">
          {!isOnlyLooking && (
            <button type="button" class="primary" disabled={busy} onClick={() => run(inspect)}>
              {say("Check the record in this browser", "このブラウザで記録を検証")}
            </button>
          )}
          <button
            type="button"
            disabled={busy}
            onClick={() => run(() => fetchRecord().then(download))}
          >
            {say("Save the record", "記録を保存")}
          </button>
        </div>
      )}
      {rights?.maySeeAll === false && (
        <p class="muted">
          {recordReleased
            ? say(
                "Only the players and the judges can have this record.",
                "この記録を入手できるのは、プレイヤーとジャッジだけです。",
              )
            : say(
                "The record holds every secret, so you can check it yourself only once it is released.",
                "記録にはすべての秘密が含まれるため、自分で検証できるのは公開された後です。",
              )}
        </p>
      )}
      <Failure error={error} />
      <Copyable label={say("The seed's hash", "シードのハッシュ")} text={seedCommitment} />
      {!policy?.barSpectators && (
        <Copyable
          label={say("Link for spectators", "観戦用リンク")}
          text={absolute(href(["game", gameId]))}
        />
      )}
    </>
  );
}
