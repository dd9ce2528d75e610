import type { GameKind } from "../../index.js";
import { api, gameKinds } from "../core/api.js";
import { useAction, useLoad, useTitle } from "../core/hooks.js";
import { read, say } from "../core/language.js";
import { go, href } from "../core/route.js";
import { lookOf } from "../games/index.js";
import { Failure, Pending } from "../parts/Failure.js";
import { MyGames } from "../seats/MyGames.js";
import { PublicGames } from "./PublicGames.js";
import { playBots } from "./seating.js";

export function Lobby() {
  const { value: kinds, error } = useLoad(gameKinds, []);
  useTitle("");
  return (
    <main class="page stack">
      <header class="hero">
        <h1>
          {say(
            "A fair table, and a referee who shows its working.",
            "すべての判定に、理由と証明を。",
          )}
        </h1>
        <p class="lede">
          {say(
            "Every shuffle is sealed before you sit down. Ask why of any ruling, dispute it, and check the whole game afterwards.",
            "シャッフルは着席の前に封印されます。どの判定にも理由を尋ね、物言いをつけ、対戦のあとで丸ごと検証できます。",
          )}
        </p>
      </header>
      {!kinds && <Pending error={error} />}
      <div class="columns">
        {kinds?.map((kind) => (
          <Tile key={kind.id} kind={kind} />
        ))}
      </div>
      {kinds && (
        <div class="columns">
          <MyGames kinds={kinds} />
          <PublicGames kinds={kinds} />
        </div>
      )}
    </main>
  );
}

function Tile({ kind }: { kind: GameKind }) {
  const { Cover, name: look } = lookOf(kind.id);
  const { value: cards } = useLoad(() => api().catalog.listCards({ kind: kind.id }), [kind]);
  const { run, busy, error } = useAction();
  const solo = kind.seats === 1;

  const playNow = async () => go(await playBots(kind));

  return (
    <section class="tile panel" aria-label={read(kind.title)}>
      <div class={`cover ${look}`} aria-hidden="true">
        <Cover catalog={cards?.catalog} />
      </div>
      <h2>{read(kind.title)}</h2>
      <p>{read(kind.summary)}</p>
      <div class="buttons">
        <button type="button" class="primary" disabled={busy} onClick={() => run(playNow)}>
          {solo ? say("Play now", "すぐに遊ぶ") : say("Play a bot", "ボットと対戦")}
        </button>
        {kind.maxSeats > 1 && (
          <a class="button" href={href(["new", kind.id], { against: "friend" })}>
            {say("Play a friend", "友だちと対戦")}
          </a>
        )}
        {kind.needsDeck && (
          <a class="button" href={href(["decks"])}>
            {say("Build a deck", "デッキを作る")}
          </a>
        )}
        <a class="button quiet" href={href(["new", kind.id])}>
          {say("Set up a game", "設定して始める")}
        </a>
      </div>
      <Failure error={error} />
    </section>
  );
}
