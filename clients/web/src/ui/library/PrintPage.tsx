import { useState } from "preact/hooks";
import type { DeckEntry } from "../../index.js";
import { gameKind, starterDecks } from "../core/api.js";
import { useLoad, useTitle } from "../core/hooks.js";
import { read, say } from "../core/language.js";
import { route } from "../core/route.js";
import { deckChoice } from "../decks/choices.js";
import { DeckPicker } from "../decks/DeckPicker.js";
import { PackPicker } from "../decks/PackPicker.js";
import { useCatalog, withTabPacks } from "../decks/packs.js";
import { lookOf } from "../games/index.js";
import { Pending } from "../parts/Failure.js";
import { Switch } from "../parts/fields.js";
import { Sheets } from "./Sheets.js";

/** A deck, or a game's whole set of cards, for paper. */
export function PrintPage({ kind: id }: { kind: string }) {
  const game = useLoad(async () => {
    const kind = await gameKind(id);
    return { kind, starters: kind.needsDeck ? await starterDecks(kind) : undefined };
  }, [id]);
  const [whole, setWhole] = useState(route.value.query.has("all"));
  const ofTheDeck = whole ? [] : deckChoice(id, game.value?.starters ?? [], "own").packs;
  const cards = useCatalog(id, withTabPacks(id, ofTheDeck));
  const [deck, setDeck] = useState<DeckEntry[]>();
  const title = say("Print the cards", "カードを印刷");
  useTitle(title);
  if (!game.value) return <Pending error={game.error} />;
  const { kind, starters } = game.value;
  const byDeck = starters && !whole;
  const printed =
    cards.value && (deck || !byDeck)
      ? lookOf(id).toPrint?.(cards.value.catalog, byDeck ? deck : undefined, kind.defaults)
      : undefined;
  return (
    <main class="page stack printing">
      <h1>
        {title} <small>{read(kind.title)}</small>
      </h1>
      {starters && (
        <section class="panel stack">
          <Switch
            label={say("What to print", "印刷するもの")}
            name="what"
            options={[
              ["deck", say("A deck, with its tokens", "デッキとそのトークン")],
              ["all", say("One of every card", "全カードを1枚ずつ")],
            ]}
            value={whole ? "all" : "deck"}
            onChange={(what) => setWhole(what === "all")}
          />
          {byDeck && (
            <DeckPicker starters={starters} options={kind.defaults} kind={id} onCards={setDeck} />
          )}
          <PackPicker kind={id} />
        </section>
      )}
      {!cards.value && <Pending error={cards.error} />}
      {printed && (
        <Sheets cards={printed} glossary={lookOf(id).glossary?.(cards.value?.catalog) ?? []} />
      )}
    </main>
  );
}
