import { gameKinds } from "../core/api.js";
import { useLoad, useTitle } from "../core/hooks.js";
import { read, say } from "../core/language.js";
import { href } from "../core/route.js";

interface Props {
  section: string;
  title: string;
  kind: string;
}

/** The head of a reference page: its title, and a tab for each game. */
export function Shelf({ section, title, kind }: Props) {
  const { value: kinds } = useLoad(gameKinds, []);
  useTitle(title);
  return (
    <header class="shelf">
      <h1>{title}</h1>
      <nav aria-label={say("Games", "ゲーム")}>
        {kinds?.map(({ id, title: name }) => (
          <a key={id} href={href([section, id])} aria-current={id === kind && "page"}>
            {read(name)}
          </a>
        ))}
      </nav>
    </header>
  );
}

/** A text without its case, width or kind of kana. */
export function plain(words: string): string {
  return words
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
}

/** Whether a text has every word of a search. */
export function matches(text: string, search: string): boolean {
  return plain(search)
    .split(/\s+/)
    .every((word) => plain(text).includes(word));
}
