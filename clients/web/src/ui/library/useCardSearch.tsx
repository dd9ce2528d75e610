import { useState } from "preact/hooks";
import { say } from "../core/language.js";
import type { BrowsedCard, Trait } from "../games/look.js";
import { Field, Select } from "../parts/fields.js";
import { matches, plain } from "./Shelf.js";

/** A search box and a list for each trait that the cards have, with the cards that they leave. */
export function useCardSearch(cards: BrowsedCard[]) {
  const [search, setSearch] = useState("");
  const [chosen, setChosen] = useState<Record<string, string>>({});
  const traits = new Map<string, Trait[]>();
  for (const trait of cards.flatMap((card) => card.traits)) {
    const known = traits.get(trait.name) ?? [];
    if (known.every(({ value }) => value !== trait.value))
      traits.set(trait.name, [...known, trait]);
  }
  const has = ({ traits }: BrowsedCard, wanted: string, value: string) =>
    !value || traits.some((trait) => trait.name === wanted && String(trait.value) === value);
  const filtered = cards.filter((card) =>
    Object.entries(chosen).every(([name, value]) => has(card, name, value)),
  );
  const shown = search.trim()
    ? (readings(search)
        .map((word) => found(filtered, word))
        .find(({ length }) => length) ?? [])
    : filtered;
  const filters = (
    <>
      <div class="filters">
        <Field label={say("Search", "検索")}>
          <input
            type="search"
            placeholder={say("A name, or any word", "なまえや、ことばでさがす")}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        </Field>
        {[...traits].map(([name, values]) => (
          <Select
            key={name}
            label={values[0]?.title ?? ""}
            name={name}
            options={[
              ["", say("All", "すべて")],
              ...values
                .sort((a, b) => a.value - b.value)
                .map(({ value, label }) => [value, label] as const),
            ]}
            value={chosen[name] ?? ""}
            onChange={(value) => setChosen({ ...chosen, [name]: value })}
          />
        ))}
      </div>
      {cards.length > 0 && (
        <p class="muted" role="status">
          {say(`${shown.length} of ${cards.length} cards`, `${cards.length}枚中${shown.length}枚`)}
        </p>
      )}
    </>
  );
  return { filters, shown };
}

/** The word as it was typed, and then without what a child adds to it, as in おさるさん. */
function readings(search: string): string[] {
  const word = plain(search).trim();
  const unadorned = word.replace(/(.)(サン|チャン|クン)$/, "$1");
  return [...new Set([word, unadorned, unadorned.replace(/^オ(?=.)/, "")])];
}

/** First the cards that go by that word, then those whose names have it, then any that speak of it. */
function found(cards: BrowsedCard[], search: string): BrowsedCard[] {
  const bare = (text: string) => plain(text).replace(/[^\p{L}\p{N}]/gu, "");
  const word = bare(search);
  const forms = [word, word.replace(/s$/, ""), word.replace(/es$/, "")].filter(Boolean);
  const goesBy = (names: string[]) => names.some((name) => forms.includes(bare(name)));
  const tests = [
    ({ names }: BrowsedCard) =>
      goesBy(names.map((name) => name.split(" ").at(-1) ?? "").slice(0, 1)),
    ({ names }: BrowsedCard) => goesBy(names),
    ({ names }: BrowsedCard) => goesBy(names.flatMap((name) => name.split(" "))),
    ({ names }: BrowsedCard) => word && names.some((name) => bare(name).includes(word)),
    ({ names, words }: BrowsedCard) => matches([...names, words].join(" "), search),
  ];
  return [...new Set(tests.flatMap((test) => cards.filter(test)))];
}
