import { useLayoutEffect, useState } from "preact/hooks";
import type { CheckDeckResponse, DeckEntry, Options, StarterDeck } from "../../index.js";
import { api } from "../core/api.js";
import type { Fields } from "../core/hooks.js";
import { useAction, useLoad, useSettled } from "../core/hooks.js";
import { read, say } from "../core/language.js";
import { stored } from "../core/storage.js";
import { Failure, Faults } from "../parts/Failure.js";
import { Field, Switch } from "../parts/fields.js";
import type { DeckInit } from "./seating.js";
import { Upload } from "./Upload.js";

const OWN = "*";

/** The last list that was pasted, so that neither a reload nor the next game needs it again. */
const ownList = stored("deck", "");

export function chosenDeck(field: Fields): DeckInit {
  return field("deck") === OWN ? { text: ownList.value } : { name: field("deck") };
}

/** What a deck must be legal under. */
interface Terms {
  options: Options | undefined;
  packs: string[];
}

interface Props extends Terms {
  /** Told the deck's cards, or nothing while there is no legal deck. */
  onCards?: (cards: DeckEntry[] | undefined) => void;
}

/** A starter deck, or a list that is pasted or uploaded. `chosenDeck` reads it from the form. */
export function DeckPicker({ starters, ...props }: Props & { starters: StarterDeck[] }) {
  const [name, setName] = useState(starters[0]?.name ?? OWN);
  const starter = starters.find((deck) => deck.name === name);
  return (
    <div class="stack">
      <Switch
        label={say("Your deck", "あなたのデッキ")}
        name="deck"
        options={[
          ...starters.map((deck) => [deck.name, read(deck.title)] as const),
          [OWN, say("My own list", "自分のリスト")],
        ]}
        value={name}
        onChange={setName}
      />
      {starter ? <Starter deck={starter} {...props} /> : <OwnDeck {...props} />}
    </div>
  );
}

const termsOf = ({ options, packs }: Terms) => JSON.stringify([options, packs]);

function useCards(verdict: CheckDeckResponse | undefined, onCards: Props["onCards"]) {
  useLayoutEffect(
    () => onCards?.(verdict?.faults.length === 0 ? verdict.cards : undefined),
    [verdict],
  );
}

/** A limit on copies can rule out a starter deck too. */
function Starter({
  deck: { name, description, cards },
  onCards,
  ...terms
}: Props & { deck: StarterDeck }) {
  const check = () => api().catalog.checkDeck({ ...terms, deck: { name } });
  const { value: checked } = useLoad(check, [name, termsOf(terms)]);
  useCards(checked, onCards);
  return (
    <>
      <DeckList summary={read(description)} cards={cards} />
      <Faults faults={checked?.faults} />
    </>
  );
}

function OwnDeck({ options, packs, onCards }: Props) {
  const text = ownList.value;
  const resting = useSettled([text]);
  const check = async () =>
    resting && text.trim()
      ? api().catalog.checkDeck({ options, packs, deck: { text } })
      : undefined;
  const { value: checked, error } = useLoad(check, [text, resting, termsOf({ options, packs })]);
  // What the server said in reading a file stands until its text is edited.
  const [uploaded, setUploaded] = useState<{ answer: CheckDeckResponse; list: string }>();
  const reading = uploaded?.list === text ? uploaded.answer : undefined;
  const uploading = useAction();
  const latest = reading?.text === "" ? reading : checked;
  const verdict = uploading.busy || uploading.error ? undefined : latest;
  useCards(verdict, onCards);

  async function upload(chosen: File, encoding: string) {
    setUploaded(undefined);
    const file = new Uint8Array(await chosen.arrayBuffer());
    const answer = await api().catalog.checkDeck({ options, packs, deck: { file, encoding } });
    // A file that cannot be read at all leaves the list as it was.
    ownList.value = answer.text || ownList.value;
    setUploaded({ answer, list: ownList.value });
  }

  return (
    <>
      <Field
        label={say(
          "Deck list: a count and a card on each line",
          "デッキリスト（1行に枚数とカード名）",
        )}
      >
        <textarea
          rows={8}
          required
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => {
            uploading.clear();
            ownList.value = currentTarget.value;
          }}
        />
      </Field>
      <div class="buttons">
        <Upload
          stands={Boolean(reading)}
          label={say("Upload a text or CSV file, or an .xlsx", "テキスト・CSV・.xlsxを読み込む")}
          onUpload={(file, encoding) => uploading.run(() => upload(file, encoding))}
        />
      </div>
      <Failure error={uploading.error ?? error} />
      <Faults faults={(reading ?? checked)?.notes} notes />
      <Faults faults={verdict?.faults} />
      {verdict?.faults.length === 0 && (
        <DeckList
          summary={say("This deck is legal.", "このデッキは使えます。")}
          cards={verdict.cards}
        />
      )}
    </>
  );
}

function DeckList({ summary, cards }: { summary: string; cards: DeckEntry[] }) {
  return (
    <details>
      <summary>{summary}</summary>
      <ul class="deck-list">
        {cards.map(({ id, count, name }) => (
          <li key={id}>
            <b>{count}</b> {read(name) || id}
          </li>
        ))}
      </ul>
    </details>
  );
}
