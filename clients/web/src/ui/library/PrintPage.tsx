import { useState } from "preact/hooks";
import type { DeckEntry } from "../../index.js";
import { api, gameKind } from "../core/api.js";
import { useLoad, useTitle } from "../core/hooks.js";
import { read, say } from "../core/language.js";
import { route } from "../core/route.js";
import { lookOf } from "../games/index.js";
import { DeckPicker } from "../lobby/DeckPicker.js";
import { PackPicker, packsFor } from "../lobby/PackPicker.js";
import { Pending } from "../parts/Failure.js";
import { Switch } from "../parts/fields.js";
import { Sheets } from "./Sheets.js";

/** A deck, or a game's whole set of cards, for paper. */
export function PrintPage({ kind: id }: { kind: string }) {
  const packs = packsFor(id);
  const game = useLoad(async () => {
    const kind = await gameKind(id);
    const starters = kind.needsDeck
      ? await api().catalog.listStarterDecks({ kind: id })
      : undefined;
    return { kind, starters: starters?.decks };
  }, [id]);
  const cards = useLoad(() => api().catalog.listCards({ kind: id, packs }), [id, packs.join()]);
  const [whole, setWhole] = useState(route.value.query.has("all"));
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
            <DeckPicker
              starters={starters}
              options={kind.defaults}
              packs={packs}
              onCards={setDeck}
            />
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
