import { useState } from "preact/hooks";
import type { Fault, GameKind } from "../../index.js";
import { gameKinds, starterDecks } from "../core/api.js";
import { useAction, useLoad, useSettled, useTitle } from "../core/hooks.js";
import { read, say } from "../core/language.js";
import { go, href } from "../core/route.js";
import { sameOptions } from "../lobby/linkedOptions.js";
import { Confirm } from "../parts/Confirm.js";
import { Failure, Faults, Pending } from "../parts/Failure.js";
import { FileButton } from "../parts/fields.js";
import { Builder } from "./Builder.js";
import { readList } from "./ListEditor.js";
import { tabPacks } from "./packs.js";
import { SharedDeck } from "./SharedDeck.js";
import {
  addDeck,
  type Contents,
  countsOf,
  nameOf,
  neededPacks,
  removeDeck,
  type SavedDeck,
  savedDeck,
  savedDecks,
  sizeOf,
  updateDeck,
  usualName,
} from "./savedDecks.js";

/** `#/decks` is all of them, `#/decks/ID` builds one, and `#/decks/shared` is a link's. */
export function DecksPage({ id }: { id: string }) {
  if (id === "shared") return <SharedDeck />;
  const deck = savedDeck(id);
  return deck && !deck.deleted ? <Builder deck={deck} /> : <AllDecks missing={Boolean(id)} />;
}

function AllDecks({ missing }: { missing: boolean }) {
  const { value: kinds, error } = useLoad(gameKinds, []);
  const title = say("Decks", "デッキ");
  useTitle(title);
  return (
    <main class="page narrow stack">
      <h1>{title}</h1>
      {missing && (
        <p class="notice" role="alert">
          {say(
            "This browser does not have that deck. To pass a deck on, use its “Send as a link”.",
            "そのデッキはこのブラウザにありません。デッキを渡すには「リンクで送る」を使ってください。",
          )}
        </p>
      )}
      {!kinds && <Pending error={error} />}
      {kinds?.map((kind) => kind.needsDeck && <DecksOf key={kind.id} kind={kind} />)}
      <p class="muted">
        {say(
          "Only this browser holds your decks, and it can forget them. Download a deck, or send yourself its link.",
          "デッキはこのブラウザだけが覚えており、消えることがあります。ダウンロードするか、リンクを控えておいてください。",
        )}
      </p>
    </main>
  );
}

function DecksOf({ kind }: { kind: GameKind }) {
  const { value: starters } = useLoad(() => starterDecks(kind), [kind]);
  const { run, error } = useAction();
  const [faults, setFaults] = useState<Fault[]>();
  const decks = savedDecks().filter((deck) => deck.kind === kind.id);
  const deleted = decks.filter((deck) => deck.deleted);
  // The second half of a double tap must not delete the deck that has moved up under it.
  const ready = useSettled([decks.length, deleted.length]);
  const packs = tabPacks(kind.id);
  const begin = (name: string, contents: Omit<Contents, "packs">) =>
    go(href(["decks", addDeck(kind.id, name, { ...contents, packs })], sameOptions()));

  async function open(file: File) {
    const { list, refusal } = await readList(
      { kind: kind.id, options: kind.defaults, packs },
      file,
    );
    setFaults(refusal?.faults);
    if (list) begin(file.name.replace(/(.)\.\w+$/, "$1"), { list });
  }

  return (
    <section class="panel stack" aria-label={read(kind.title)}>
      <h2>{read(kind.title)}</h2>
      {decks.length > deleted.length && (
        <ul class="listing">
          {decks.map((deck) => !deck.deleted && <Listed key={deck.id} deck={deck} ready={ready} />)}
        </ul>
      )}
      <div class="buttons">
        <button type="button" class="primary" onClick={() => begin(usualName(), { cards: [] })}>
          {say("New deck", "新しいデッキを作る")}
        </button>
        <FileButton
          label={say("Open a deck's file", "デッキのファイルを開く")}
          onFile={(file) => run(() => open(file))}
        />
      </div>
      <Failure error={error} />
      <Faults faults={faults} />
      <h3>{say("Or start from a starter deck", "スターターデッキから作る")}</h3>
      <div class="columns">
        {starters?.map(({ name, title, description, cards }) => (
          <button
            key={name}
            type="button"
            class="starter"
            onClick={() =>
              begin(say(`${read(title)}, my way`, `わたしの${read(title)}`), {
                cards: countsOf(cards),
              })
            }
          >
            {read(title)} <small>{read(description)}</small>
          </button>
        ))}
      </div>
      {deleted.length > 0 && (
        <details>
          <summary>
            {say(`Deleted decks (${deleted.length})`, `削除したデッキ（${deleted.length}）`)}
          </summary>
          <ul class="listing">
            {deleted.map((deck) => (
              <Deleted key={deck.id} deck={deck} />
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}

function Listed({ deck, ready }: { deck: SavedDeck; ready: boolean }) {
  const size = sizeOf(deck.now.cards);
  const facts = [
    deck.now.cards && say(size === 1 ? "1 card" : `${size} cards`, `${size}枚`),
    ...neededPacks(deck.now).map(({ name }) => name),
  ];
  return (
    <li>
      <a href={href(["decks", deck.id], sameOptions())}>
        <b>{nameOf(deck)}</b>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </a>
      <button
        type="button"
        class="quiet"
        disabled={!ready}
        onClick={() => addDeck(deck.kind, nameOf(deck), deck.now)}
      >
        {say("Duplicate", "複製")}
      </button>
      <button
        type="button"
        class="quiet"
        disabled={!ready}
        onClick={() => updateDeck(deck.id, () => ({ deleted: true }))}
      >
        {say("Delete", "削除")}
      </button>
    </li>
  );
}

function Deleted({ deck }: { deck: SavedDeck }) {
  return (
    <li>
      <b>{nameOf(deck)}</b>
      <button type="button" onClick={() => updateDeck(deck.id, () => ({ deleted: false }))}>
        {say("Bring it back", "元に戻す")}
      </button>
      <Confirm
        label={say("Delete for good", "完全に削除")}
        warning={say(
          `${nameOf(deck)} cannot be brought back after this.`,
          `「${nameOf(deck)}」は元に戻せなくなります。`,
        )}
        action={async () => removeDeck(deck.id)}
      />
    </li>
  );
}
