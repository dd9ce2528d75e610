import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Game } from "../../index.js";
import { gameKind } from "../core/api.js";
import { useLoad } from "../core/hooks.js";
import { read, say } from "../core/language.js";
import { lastKind } from "../core/myGames.js";
import { broadcastTerms, replacedCardsName, safeguardsName } from "../core/names.js";
import { Tags } from "../parts/Tags.js";

/** A game's title, everything that a player should know of how it is held, and its buttons. */
export function GameHeading({ game, children }: { game: Game; children?: ComponentChildren }) {
  const { value: kind } = useLoad(() => gameKind(game.kind), [game.kind]);
  useEffect(() => {
    lastKind.value = game.kind;
  }, [game.kind]);
  const judges = game.openedTo.join(", ");
  const tags = [
    safeguardsName(game.policy),
    broadcastTerms(game.policy),
    game.seeded && say("Seed chosen by its creator", "作成者がシードを指定"),
    game.fromPosition && say("From a set position", "指定局面から開始"),
    replacedCardsName(game.replacedCards),
    judges && say(`Opened to ${judges}`, `${judges}が秘密を閲覧済み`),
  ];
  return (
    <header class="game-heading">
      <h1>{read(kind?.title)}</h1>
      <Tags of={tags} />
      <div class="buttons">{children}</div>
    </header>
  );
}
