import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Game } from "../../index.js";
import { gameKind } from "../core/api.js";
import { useLoad } from "../core/hooks.js";
import { read, say } from "../core/language.js";
import { lastKind } from "../core/myGames.js";
import { broadcastTerms, replacedCardsName, safeguardsName } from "../core/names.js";

/** A game's title, everything that a player should know of how it is held, and its buttons. */
export function GameHeading({ game, children }: { game: Game; children?: ComponentChildren }) {
  const { value: kind } = useLoad(() => gameKind(game.kind), [game.kind]);
  useEffect(() => {
    lastKind.value = game.kind;
  }, [game.kind]);
  const judges = game.openedTo.join(", ");
  const safeguards = safeguardsName(game.policy);
  const broadcast = broadcastTerms(game.policy);
  const replaced = replacedCardsName(game.replacedCards);
  return (
    <header class="game-heading">
      <h1>{read(kind?.title)}</h1>
      {safeguards && <span class="tag">{safeguards}</span>}
      {broadcast && <span class="tag">{broadcast}</span>}
      {game.seeded && (
        <span class="tag">{say("Seed chosen by its creator", "作成者がシードを指定")}</span>
      )}
      {game.fromPosition && (
        <span class="tag">{say("From a set position", "指定局面から開始")}</span>
      )}
      {replaced && <span class="tag">{replaced}</span>}
      {judges && <span class="tag">{say(`Opened to ${judges}`, `${judges}が秘密を閲覧済み`)}</span>}
      <div class="buttons">{children}</div>
    </header>
  );
}
