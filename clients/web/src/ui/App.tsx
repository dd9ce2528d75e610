import { Fragment } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { strangeKey } from "./core/api.js";
import { pageTitle } from "./core/hooks.js";
import { say } from "./core/language.js";
import { lastKind } from "./core/myGames.js";
import { href, route } from "./core/route.js";
import { storageFailed } from "./core/storage.js";
import { DecksPage } from "./decks/DecksPage.js";
import { JudgePage } from "./judge/JudgePage.js";
import { CardsPage } from "./library/CardsPage.js";
import { PrintPage } from "./library/PrintPage.js";
import { RulesPage } from "./library/RulesPage.js";
import { JoinPage } from "./lobby/JoinPage.js";
import { Lobby } from "./lobby/Lobby.js";
import { NewGamePage } from "./lobby/NewGamePage.js";
import { Questions } from "./parts/Confirm.js";
import { Failure } from "./parts/Failure.js";
import { LanguageSwitch } from "./parts/LanguageSwitch.js";
import { Outage } from "./parts/Outage.js";
import { RecordPage } from "./replay/RecordPage.js";
import { ReplayPage } from "./replay/ReplayPage.js";
import { useGamesAwaitingMe } from "./seats/standings.js";
import { GamePage } from "./table/GamePage.js";

export function App() {
  const { path } = route.value;
  const sections = {
    "": say("Play", "対戦"),
    decks: say("Decks", "デッキ"),
    cards: say("Cards", "カード"),
    rules: say("Rules", "ルール"),
    record: say("Records", "記録"),
    judge: say("Judge", "ジャッジ"),
  };
  useTabTitle(path);
  return (
    <>
      <header class="masthead">
        <a class="brand" href={href([])}>
          <img src="fan.svg" alt="" />
          <b>
            Gyoji <span lang="ja">行司</span>
          </b>
        </a>
        <nav aria-label={say("Sections", "メニュー")}>
          {Object.entries(sections).map(([section, name]) => (
            <a
              key={section}
              href={href(
                ["cards", "rules"].includes(section) ? [section, lastKind.value] : [section],
              )}
              aria-current={section === (path[0] ?? "") && "page"}
            >
              {name}
            </a>
          ))}
        </nav>
        <LanguageSwitch />
      </header>
      {storageFailed.value && (
        <p class="notice unsaved" role="alert">
          {say(
            "This browser's storage is full or blocked, so closing this tab can lose your seat or your decks. Forget some old games, or allow storage.",
            "ブラウザの保存領域が使えないため、タブを閉じると席やデッキを失うことがあります。古い対戦を削除するか、保存を許可してください。",
          )}
        </p>
      )}
      {strangeKey.value && (
        <p class="notice" role="alert">
          {say(
            "The server's signing key has changed with no handover. It may be another server, and its receipts may be worthless.",
            "サーバーの署名鍵が、引き継ぎなしに変わりました。別のサーバーである可能性があり、レシートは証拠にならないかもしれません。",
          )}{" "}
          <button type="button" class="link" onClick={() => (strangeKey.value = "")}>
            {say("I understand", "確認しました")}
          </button>
        </p>
      )}
      <Fragment key={path.join("/")}>
        <Page path={path} />
        <Questions />
      </Fragment>
      <Outage />
    </>
  );
}

/** The page's title, after any news of a game elsewhere that waits for this player. */
function useTabTitle([section, id]: string[]) {
  const atTable = section === "game" ? id : undefined;
  const call = atTable
    ? say("● Your move in another game", "● 別の対戦であなたの番です")
    : say("● Your move", "● あなたの番です");
  const parts = [useGamesAwaitingMe(atTable) > 0 && call, pageTitle.value, "Gyoji"];
  const title = parts.filter(Boolean).join(" · ");
  useEffect(() => {
    document.title = title;
  }, [title]);
}

function Page({ path: [section, id = "", invite = ""] }: { path: string[] }) {
  const [error] = useErrorBoundary();
  useEffect(() => void window.scrollTo(0, 0), []);
  if (error) return <Failure error={error} />;
  switch (section) {
    case "new":
      return <NewGamePage kind={id} />;
    case "join":
      return <JoinPage gameId={id} invite={invite} />;
    case "game":
      return <GamePage gameId={id} />;
    case "replay":
      return <ReplayPage gameId={id} />;
    case "record":
      return <RecordPage />;
    case "judge":
      return <JudgePage gameId={id} />;
    case "decks":
      return <DecksPage id={id} />;
    case "cards":
      return <CardsPage kind={id || lastKind.value} />;
    case "print":
      return <PrintPage kind={id || lastKind.value} />;
    case "rules":
      return <RulesPage kind={id || lastKind.value} />;
    default:
      return <Lobby />;
  }
}
