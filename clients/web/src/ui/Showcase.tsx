import { useEffect, useErrorBoundary } from "preact/hooks";
import { pageTitle } from "./core/hooks.js";
import { say } from "./core/language.js";
import { route } from "./core/route.js";
import { savedPage } from "./core/setting.js";
import { Failure } from "./parts/Failure.js";
import { LanguageSwitch } from "./parts/LanguageSwitch.js";
import { Outage } from "./parts/Outage.js";
import { ReplayPage } from "./replay/ReplayPage.js";
import { SavedReplay } from "./replay/SavedReplay.js";
import { GamePage } from "./table/GamePage.js";

/** All that there is in a saved replay or in a frame: pages on which nobody can act. */
export function Showcase() {
  const { path } = route.value;
  useEffect(() => {
    document.title = [pageTitle.value, "Gyoji"].filter(Boolean).join(" · ");
  }, [pageTitle.value]);
  return (
    <>
      <header class="masthead showcase">
        <b class="brand">
          Gyoji <span lang="ja">行司</span>
        </b>
        {!savedPage && (
          <a href={location.href} target="_blank" rel="noopener">
            {say("Open in a new tab", "新しいタブで開く")}
          </a>
        )}
        <LanguageSwitch />
      </header>
      <Page key={path.join("/")} path={path} />
      {!savedPage && <Outage />}
    </>
  );
}

function Page({ path: [section, id = ""] }: { path: string[] }) {
  const [error] = useErrorBoundary();
  if (error) return <Failure error={error} />;
  if (savedPage) return <SavedReplay page={savedPage} />;
  if (section === "replay") return <ReplayPage gameId={id} />;
  if (section === "game") return <GamePage gameId={id} />;
  return (
    <p class="notice" role="alert">
      {say(
        "Only a replay or a spectator's table can be shown inside another site.",
        "ほかのサイトの中に表示できるのは、リプレイと観戦画面だけです。",
      )}
    </p>
  );
}
