import { useState } from "preact/hooks";
import { api, gameKind } from "../core/api.js";
import { useLoad } from "../core/hooks.js";
import { say } from "../core/language.js";
import { href } from "../core/route.js";
import { lookOf } from "../games/index.js";
import { PackPicker, packsFor } from "../lobby/PackPicker.js";
import { Pending } from "../parts/Failure.js";
import { Switch } from "../parts/fields.js";
import { PictureCredit } from "../parts/Picture.js";
import { RuleText } from "../parts/RuleText.js";
import { matches, Shelf } from "./Shelf.js";

export function CardsPage({ kind }: { kind: string }) {
  const packs = packsFor(kind);
  const { value, error } = useLoad(
    () => api().catalog.listCards({ kind, packs }),
    [kind, packs.join()],
  );
  const takesPacks = useLoad(() => gameKind(kind), [kind]).value?.needsDeck;
  const [search, setSearch] = useState("");
  const [chosen, setChosen] = useState(-1);
  const look = lookOf(kind);
  const cards = look.browse(value?.catalog);
  const glossary = look.glossary?.(value?.catalog) ?? [];
  const families = [...new Set(cards.map(({ family }) => family))];
  const shown = cards.filter(
    ({ family, words }) => (chosen < 0 || family === families[chosen]) && matches(words, search),
  );
  return (
    <main class="page stack">
      <Shelf section="cards" title={say("Cards", "カード")} kind={kind} onSearch={setSearch}>
        <Switch
          label={say("Kind", "種類")}
          name="family"
          options={[[-1, say("All", "すべて")], ...families.entries()]}
          value={chosen}
          onChange={(index) => setChosen(Number(index))}
        />
        {look.toPrint && (
          <a class="button" href={href(["print", kind])}>
            {say("Print the cards", "カードを印刷")}
          </a>
        )}
      </Shelf>
      {takesPacks && <PackPicker kind={kind} />}
      {glossary.length > 0 && (
        <details>
          <summary>{say("What the keywords mean", "キーワードの意味")}</summary>
          {glossary.map((rule) => (
            <RuleText key={rule.id} kind={kind} rule={rule} />
          ))}
        </details>
      )}
      {look.Reference && <look.Reference catalog={value?.catalog} />}
      {value ? (
        <p class="muted" role="status">
          {cards.length > 0
            ? say(
                `${shown.length} of ${cards.length} cards`,
                `${cards.length}枚中${shown.length}枚`,
              )
            : say("This game lists no cards.", "このゲームにはカードの一覧がありません。")}
        </p>
      ) : (
        <Pending error={error} />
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
