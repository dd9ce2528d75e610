import { useState } from "preact/hooks";
import type { Catalog } from "../../../index.js";
import { say } from "../../core/language.js";
import { Picture } from "../../parts/Picture.js";

/** Every picture that a designer's card can name. */
export function Pictures({ catalog }: { catalog?: Catalog }) {
  const [open, setOpen] = useState(false);
  const names = open && catalog?.game.case === "animals" ? catalog.game.value.pictures : [];
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{say("Pictures for your own cards", "自作カードに使える絵")}</summary>
      <p class="muted">
        {say(
          "Give a card one of these names, as in",
          "カードに次のように絵の名前を指定してください：",
        )}{" "}
        <code>picture: panda</code>
      </p>
      <ul class="pictures event">
        {names.map((name) => (
          <li key={name}>
            <Picture name={name} />
            {name}
          </li>
        ))}
      </ul>
    </details>
  );
}
