import { download } from "../core/download.js";
import { say } from "../core/language.js";
import { go, href } from "../core/route.js";
import type { BrowsedCard } from "../games/look.js";
import { sameOptions } from "../lobby/linkedOptions.js";
import { DialogButton } from "../parts/Dialog.js";
import { Copyable } from "../parts/fields.js";
import { choiceOf, chooseDeck } from "./choices.js";
import { linkTo } from "./links.js";
import { addDeck, nameOf, neededPacks, type SavedDeck } from "./savedDecks.js";

/** The ways in which a deck leaves the builder. */
export function Sharing({ deck, browsed }: { deck: SavedDeck; browsed: BrowsedCard[] }) {
  const { list, cards } = deck.now;
  const copy = say(
    "Whoever opens this link gets a copy of the deck",
    "このリンクを開いた人は、デッキのコピーを受け取れます",
  );

  function takeTo(address: string) {
    chooseDeck(deck.kind, "own", choiceOf(deck));
    go(address);
  }

  function saveAsFile() {
    const nameOfCard = (id: string) => browsed.find((card) => card.id === id)?.name ?? id;
    const lines = [
      ...neededPacks(deck.now).map(({ name }) => `# ${say("Pack", "パック")}: ${name}\n`),
      ...(cards ?? []).map(([id, count]) => `${count} ${nameOfCard(id)}\n`),
    ];
    download(new File([list ?? lines.join("")], `${nameOf(deck)}.txt`));
  }

  const button = (label: string, onClick: () => void) => (
    <button type="button" disabled={!cards} onClick={onClick}>
      {label}
    </button>
  );
  return (
    <div class="buttons">
      {button(say("Play a friend", "友だちと対戦"), () =>
        takeTo(href(["new", deck.kind], { against: "friend", ...sameOptions() })),
      )}
      <DialogButton
        title={say("Send as a link", "リンクで送る")}
        look=""
        disabled={!cards}
        contents={() => <Copyable label={copy} text={linkTo(deck, cards ?? [])} />}
      />
      {button(say("Print", "印刷する"), () => takeTo(href(["print", deck.kind])))}
      {button(say("Download", "ダウンロード"), saveAsFile)}
      {button(say("Duplicate", "複製"), () =>
        go(href(["decks", addDeck(deck.kind, nameOf(deck), deck.now)], sameOptions())),
      )}
    </div>
  );
}
