import type { ComponentChildren } from "preact";
import { say } from "../core/language.js";

/** One of the symbols that scripts/pictures.ts gathers, in a card's window. */
export function Picture({ name, children }: { name: string; children?: ComponentChildren }) {
  return (
    <span class="art">
      <svg class="picture" aria-hidden="true">
        <use href={`pictures.svg#${name}`} />
      </svg>
      {children}
    </span>
  );
}

const ARTISTS = "Lorc, Delapouite, Caro Asercion, Skoll, Sparker, Willdabeast, GeneralAce135";

/** What the pictures' licence asks for. */
export function PictureCredit() {
  const site = <a href="https://game-icons.net">game-icons.net</a>;
  const licence = <a href="https://creativecommons.org/licenses/by/3.0/">CC BY 3.0</a>;
  return (
    <small class="credit">
      {say(
        `Pictures: Gyoji's own, and recoloured icons made by ${ARTISTS} and others`,
        `絵：Gyojiの描き下ろしと、${ARTISTS}ほかによるアイコン（色を変更）`,
      )}{" "}
      · {site} · {licence}
    </small>
  );
}
