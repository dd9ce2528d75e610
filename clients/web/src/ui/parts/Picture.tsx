import type { ComponentChildren } from "preact";
import { say } from "../core/language.js";
import { savedPage } from "../core/setting.js";

const RETRY_MS = 2000;

let wanted = false;

async function drawings(): Promise<string> {
  if (savedPage) return savedPage.pictures;
  const answer = await fetch("pictures.svg");
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.text();
}

/** Puts them in the page. A file would be asked for again for each new card, even in an outage. */
async function loadPictures(): Promise<void> {
  try {
    const symbols = new DOMParser().parseFromString(await drawings(), "image/svg+xml");
    symbols.documentElement.classList.add("unseen");
    document.body.prepend(symbols.documentElement);
  } catch {
    setTimeout(loadPictures, RETRY_MS);
  }
}

/** One of the symbols that scripts/pictures.ts gathers, in a card's window. */
export function Picture({ name, children }: { name: string; children?: ComponentChildren }) {
  if (!wanted) loadPictures();
  wanted = true;
  return (
    <span class="art">
      <svg class="picture" aria-hidden="true">
        <use href={`#${name}`} />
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
