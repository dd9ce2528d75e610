import { api } from "../core/api.js";
import { download } from "../core/download.js";
import { useAction } from "../core/hooks.js";
import { say } from "../core/language.js";
import { perspectiveOf, placesOf } from "../core/places.js";
import { Failure } from "../parts/Failure.js";
import type { History } from "./history.js";

/** Saves the replay as one file, which holds what the chosen place shows and no more. */
export function SavePage({ history, token }: { history: History; token?: string }) {
  const { latest, place, source } = history;
  const { run, busy, error } = useAction();
  const view = placesOf(latest).get(place);

  async function save() {
    const chunks = [];
    const parts = api(token).audit.exportPage({ source, perspective: perspectiveOf(place) });
    for await (const { chunk } of parts) chunks.push(chunk.slice());
    download(new File(chunks, `${latest.gameId}-${place}.html`, { type: "text/html" }));
  }

  return (
    <>
      <button
        type="button"
        class="quiet"
        title={
          place === "all"
            ? say("It holds every view, and the record", "すべての視点と記録が入ります")
            : say(`It holds only the view “${view}”`, `「${view}」の視点だけが入ります`)
        }
        disabled={busy}
        onClick={() => run(save)}
      >
        {say("Save as a page", "ページとして保存")}
      </button>
      <Failure error={error} />
    </>
  );
}
