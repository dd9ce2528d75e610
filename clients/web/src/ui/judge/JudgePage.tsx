import { timestampDate } from "@bufbuild/protobuf/wkt";
import { pages } from "../../index.js";
import { api } from "../core/api.js";
import { type Fields, useLoad, useTick, useTitle } from "../core/hooks.js";
import { say, sayTime } from "../core/language.js";
import { judgeToken } from "../core/myGames.js";
import { rivalry } from "../core/names.js";
import { go, href } from "../core/route.js";
import { Pending } from "../parts/Failure.js";
import { Form } from "../parts/Form.js";
import { Field } from "../parts/fields.js";
import { JudgedGame } from "./JudgedGame.js";

export function JudgePage({ gameId }: { gameId: string }) {
  const token = judgeToken.value;
  if (token && gameId) return <JudgedGame gameId={gameId} token={token} />;
  return (
    <main class="page narrow stack">
      <h1>{say("The judge's desk", "ジャッジ席")}</h1>
      {token ? <Docket token={token} /> : <SignIn />}
    </main>
  );
}

function SignIn() {
  useTitle(say("Judge", "ジャッジ"));
  async function send(field: Fields) {
    await api(field("token")).audit.listDisputes({ pageSize: 1 });
    judgeToken.value = field("token");
  }
  return (
    <Form panel button={say("Sign in", "サインイン")} action={send}>
      <p>
        {say(
          "The server's operator makes a judge's token with",
          "ジャッジのトークンは、サーバーの管理者が次のコマンドで発行します：",
        )}{" "}
        <code>gyoji judge add NAME</code>
      </p>
      <Field label={say("Judge's token", "ジャッジのトークン")}>
        <input name="token" type="password" autocomplete="off" required />
      </Field>
    </Form>
  );
}

/** The open disputes of every game, oldest first. */
function Docket({ token }: { token: string }) {
  const list = () => pages((pageToken) => api(token).audit.listDisputes({ pageToken }));
  const { value, error } = useLoad(list, [token], [useTick(5000)]);
  const disputes = value?.flatMap((page) => page.disputes);
  useTitle(say("Open disputes", "未解決の異議"));
  async function visit(field: Fields) {
    const [, linked] = field("game").match(/#\/\w+\/([^/?]+)/) ?? [];
    go(href(["judge", linked ?? field("game")]));
  }
  return (
    <>
      <section class="panel">
        <h2>{say("Open disputes", "未解決の異議")}</h2>
        {!disputes && <Pending error={error} />}
        {disputes?.length === 0 && (
          <p class="muted">{say("Nothing waits for you.", "未解決の異議はありません。")}</p>
        )}
        <ul class="listing">
          {disputes?.map(({ gameId, number, complaint, seat, playerNames, fileTime }) => (
            <li key={`${gameId} ${number}`}>
              <div>
                <b>{rivalry(playerNames)}</b>
                <blockquote>{complaint?.statement}</blockquote>
                <small>
                  {[
                    playerNames[seat],
                    fileTime && sayTime(timestampDate(fileTime)),
                    say(`Dispute ${number} in game ${gameId}`, `対戦 ${gameId} の異議${number}`),
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </small>
              </div>
              <a class="button" href={href(["judge", gameId], { dispute: number })}>
                {say("Hear it", "審理する")}
              </a>
            </li>
          ))}
        </ul>
      </section>
      <Form panel button={say("Go to the game", "対戦を開く")} action={visit}>
        <Field label={say("Any game's id or link", "対戦のIDまたはリンク")}>
          <input name="game" required />
        </Field>
      </Form>
      <button type="button" class="quiet" onClick={() => (judgeToken.value = "")}>
        {say("Sign out", "サインアウト")}
      </button>
    </>
  );
}
