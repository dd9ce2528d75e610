import type { Game } from "../../index.js";
import { say } from "../core/language.js";
import { placesOf } from "../core/places.js";
import { route } from "../core/route.js";

interface Props {
  game: Game;
  shown: string;
  allowed: string[];
}

/** A link may come from someone who can see more. This says that it then shows something else. */
export function OtherPlace({ game, shown, allowed }: Props) {
  const { query } = route.value;
  const wanted = query.get("as") ?? query.get("seat");
  if (!wanted || allowed.includes(wanted)) return null;
  const [asked, given] = [wanted, shown].map((place) => placesOf(game).get(place) ?? place);
  return (
    <p class="notice" role="alert">
      {say(
        `The link asks for the view “${asked}”, which you cannot have here. This is the view “${given}”.`,
        `リンクの視点「${asked}」は、ここでは表示できません。「${given}」の視点で表示しています。`,
      )}
    </p>
  );
}
