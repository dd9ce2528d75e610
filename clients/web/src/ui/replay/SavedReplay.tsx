import { useMemo } from "preact/hooks";
import { checkRecord } from "../../checker/index.js";
import type { ReplayPage } from "../../index.js";
import { download } from "../core/download.js";
import { useLoad, useTitle } from "../core/hooks.js";
import { language, say } from "../core/language.js";
import { matchName } from "../core/names.js";
import { route } from "../core/route.js";
import { PictureCredit } from "../parts/Picture.js";
import { gameIdOf } from "./claims.js";
import { savedHistory } from "./history.js";
import { CheckerVerdict } from "./RecordChecks.js";
import { Viewer } from "./Viewer.js";

/** A replay in one file, drawn from the frames that it holds. */
export function SavedReplay({ page }: { page: ReplayPage }) {
  const places = page.tracks.map(({ place }) => place);
  const place = places.find((place) => place === route.value.query.get("as")) ?? places[0] ?? "";
  const history = useMemo(() => savedHistory(page, place), [place, language.value]);
  useTitle(matchName(history.latest.seats));
  return (
    <main>
      <Viewer history={history} allows={(place) => places.includes(place)} opensAt={page.opensAt} />
      <div class="page stack">
        {page.record.length > 0 ? (
          <Evidence record={page.record} />
        ) : (
          <p class="muted">
            {say(
              "This page holds only what could be seen from one place. It has no record, and so proves nothing.",
              "このページには、ひとつの視点から見えたものだけが入っています。記録を含まないため、何も証明しません。",
            )}
          </p>
        )}
        <PictureCredit />
      </div>
    </main>
  );
}

function Evidence({ record }: Pick<ReplayPage, "record">) {
  const name = `${gameIdOf(record)}.gyoji`;
  return (
    <>
      <CheckerVerdict check={useLoad(() => checkRecord(record), [record])} />
      <p>
        {say(
          "The verdict is on the record inside this page. The tables and the log above were drawn when the page was written, and are not themselves proved. Anyone could have edited this file, so to be sure, save the record and check it yourself:",
          "この判定は、ページに含まれる記録についてのものです。上の卓とログはページの作成時に描かれたもので、それ自体は証明されていません。このファイルは誰でも編集できるため、確かめるには記録を保存して自分で検証してください：",
        )}{" "}
        <code>gyoji verify {name}</code>
      </p>
      <div class="buttons">
        <button type="button" onClick={() => download(new File([record.slice()], name))}>
          {say("Save the record", "記録を保存")}
        </button>
      </div>
    </>
  );
}
