import { useAction, useLoad, useTitle } from "../core/hooks.js";
import { say } from "../core/language.js";
import { perspectiveOf } from "../core/places.js";
import { href, replace, route } from "../core/route.js";
import { Failure } from "../parts/Failure.js";
import { FileButton } from "../parts/fields.js";
import { fileHistory } from "./history.js";
import { MOST_KEPT_BYTES, openedRecord, openRecord } from "./openedRecord.js";
import { RecordChecks } from "./RecordChecks.js";
import { Viewer } from "./Viewer.js";

/** Opens a record file from any server, checks it twice and replays it. */
export function RecordPage() {
  const file = openedRecord.value;
  const { run, error } = useAction();
  useTitle(say("Records", "記録"));
  const open = (chosen: File) =>
    run(async () => {
      await openRecord(chosen);
      replace(href(["record"]));
    });

  return (
    <main>
      <div class="page stack">
        <h1>{say("Check a record", "記録を検証する")}</h1>
        <p class="lede">
          {say(
            "A record holds a whole game. Open one to have it checked twice, by the server and by this browser, and to replay it.",
            "記録ファイルには対戦のすべてが入っています。開くと、サーバーとこのブラウザがそれぞれ検証し、リプレイを表示します。",
          )}
        </p>
        <div class="buttons">
          <FileButton label={say("Open a record file", "記録ファイルを開く")} onFile={open} />
          <b>{file?.name}</b>
        </div>
        <Failure error={error} />
        {file && file.bytes.length > MOST_KEPT_BYTES && (
          <p class="muted">
            {say(
              "This file is too large for the browser to keep. After a reload, open it again.",
              "このファイルは大きすぎてブラウザに保存できません。再読み込みの後は、開き直してください。",
            )}
          </p>
        )}
        {file && <RecordChecks record={file.bytes} />}
      </div>
      {file && <FileReplay record={file.bytes} />}
    </main>
  );
}

function FileReplay({ record }: { record: Uint8Array }) {
  const wanted = route.value.query.get("as") ?? "";
  const everything = () => fileHistory(record, "all");
  const load = () =>
    perspectiveOf(wanted) ? fileHistory(record, wanted).catch(everything) : everything();
  // What keeps a file from being replayed is told by the checks above it.
  const { value: history } = useLoad(load, [record], [wanted]);
  return history ? <Viewer history={history} allows={() => true} /> : null;
}
