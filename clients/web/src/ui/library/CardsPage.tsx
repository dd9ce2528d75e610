import { gameKind } from "../core/api.js";
import { useLoad } from "../core/hooks.js";
import { say } from "../core/language.js";
import { href } from "../core/route.js";
import { PackPicker, Replaced } from "../decks/PackPicker.js";
import { tabPacks, useCatalog } from "../decks/packs.js";
import { lookOf } from "../games/index.js";
import { Pending } from "../parts/Failure.js";
import { PictureCredit } from "../parts/Picture.js";
import { RuleText } from "../parts/RuleText.js";
import { Shelf } from "./Shelf.js";
import { useCardSearch } from "./useCardSearch.js";

export function CardsPage({ kind }: { kind: string }) {
  const { value, error } = useCatalog(kind, tabPacks(kind));
  const takesDecks = useLoad(() => gameKind(kind), [kind]).value?.needsDeck;
  const look = lookOf(kind);
  const cards = look.browse(value?.catalog);
  const glossary = look.glossary?.(value?.catalog) ?? [];
  const { filters, shown } = useCardSearch(cards);
  return (
    <main class="page stack">
      <Shelf section="cards" title={say("Cards", "カード")} kind={kind} />
      <div class="buttons">
        {takesDecks && (
          <a class="button primary" href={href(["decks"])}>
            {say("Build a deck", "デッキを作る")}
          </a>
        )}
        {look.toPrint && (
          <a class="button" href={href(["print", kind])}>
            {say("Print the cards", "カードを印刷")}
          </a>
        )}
      </div>
      {takesDecks && <PackPicker kind={kind} />}
      <Replaced packs={value?.replaced} />
      {glossary.length > 0 && (
        <details>
          <summary>{say("What the keywords mean", "キーワードの意味")}</summary>
          {glossary.map((rule) => (
            <RuleText key={rule.id} kind={kind} rule={rule} />
          ))}
        </details>
      )}
      {look.Reference && <look.Reference catalog={value?.catalog} />}
      {filters}
      {!value && <Pending error={error} />}
      {value && cards.length === 0 && (
        <p class="muted" role="status">
          {say("This game lists no cards.", "このゲームにはカードの一覧がありません。")}
        </p>
      )}
      <ul class="gallery large">
        {shown.map(({ id, face }) => (
          <li key={id}>{face}</li>
        ))}
      </ul>
      <PictureCredit />
    </main>
  );
}
