import { useLayoutEffect } from "preact/hooks";
import type { DeckEntry, StarterDeck } from "../../index.js";
import { read, say } from "../core/language.js";
import { href } from "../core/route.js";
import { optionsQuery } from "../lobby/linkedOptions.js";
import { Failure, Faults } from "../parts/Failure.js";
import { Switch } from "../parts/fields.js";
import { chooseDeck, deckChoice, OWN_LIST, ownList } from "./choices.js";
import { ListEditor } from "./ListEditor.js";
import { Replaced } from "./PackPicker.js";
import { withTabPacks } from "./packs.js";
import { Steps } from "./Steps.js";
import { addDeck, changeDeck, savedDeck } from "./savedDecks.js";
import { type Terms, useVerdict } from "./useVerdict.js";

interface Props extends Omit<Terms, "packs"> {
  starters: StarterDeck[];
  /** Told the deck's cards, or nothing while there is no legal deck. */
  onCards?: (cards: DeckEntry[] | undefined) => void;
}

/** A starter deck, a saved one, or a list that is pasted or uploaded. `deckChoice` says which. */
export function DeckPicker({ starters, onCards, ...given }: Props) {
  const { kind, pinned } = given;
  const { value, options, starter, saved, deck, packs } = deckChoice(kind, starters, "own");
  const terms = { ...given, packs: withTabPacks(kind, packs) };
  const list = value === OWN_LIST ? "" : saved?.now.list;
  const { value: checked, error } = useVerdict(terms, deck, saved);
  const verdict = list?.trim() === "" ? undefined : checked;
  const isLegal = verdict?.faults.length === 0;
  useLayoutEffect(() => onCards?.(isLegal ? verdict.cards : undefined), [verdict]);
  const lacking = packs.filter(({ hash }) => pinned?.includes(hash) === false);
  const names = lacking.map(({ name }) => name).join(", ");

  function onEdit(list: string, how?: "typing") {
    // Looked up now, since a file's answer can come after a keystroke has made the deck.
    const target = saved ? savedDeck(saved.id) : ownList(kind);
    if (target) changeDeck(target.id, { list, packs: target.now.packs }, how);
    else addDeck(kind, "", { list, packs: [] });
  }

  return (
    <div class="stack">
      <Switch
        label={say("Your deck", "あなたのデッキ")}
        name="deck"
        options={options}
        value={value}
        onChange={(now) => chooseDeck(kind, "own", now)}
      />
      {list === undefined ? (
        <Faults faults={verdict?.notes} notes />
      ) : (
        <ListEditor
          key={saved?.name ? saved.id : OWN_LIST}
          list={list}
          terms={terms}
          notes={verdict?.notes}
          onChange={onEdit}
        />
      )}
      <Failure error={error} />
      <Replaced packs={verdict?.replaced} />
      {verdict && !isLegal && names && (
        <p class="notice" role="alert">
          {say(
            `This deck needs the card pack ${names}, which this game does not have.`,
            `このデッキにはカードパック「${names}」が必要ですが、この対戦にはありません。`,
          )}
        </p>
      )}
      {isLegal && names && (
        <p class="notice noted" role="status">
          {say(
            `This game does not have your card pack ${names}. It has cards of the same ids, which may be different, and you would play with those.`,
            `この対戦にはカードパック「${names}」がありません。代わりに、この対戦にある同じIDのカードを使います。内容が違うことがあります。`,
          )}
        </p>
      )}
      <Faults faults={verdict?.faults} />
      {(starter || isLegal) && (
        <details class="legal">
          <summary>
            {read(starter?.description) || say("This deck is legal.", "このデッキは使えます。")}
          </summary>
          <ul class="deck-list">
            {(starter ?? verdict)?.cards.map(({ id, count, name }) => (
              <li key={id}>
                <b>{count}</b> {read(name) || id}
              </li>
            ))}
          </ul>
        </details>
      )}
      <div class="buttons">
        {saved && list !== undefined && <Steps deck={saved} />}
        <a
          class="button quiet"
          href={href(saved ? ["decks", saved.id] : ["decks"], optionsQuery(given.options))}
        >
          {saved
            ? say("Open it in the deck builder", "このデッキを編集する")
            : say("Build a deck", "デッキを作る")}
        </a>
      </div>
    </div>
  );
}
