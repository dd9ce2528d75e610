import { useState } from "preact/hooks";
import type { Fault } from "../../index.js";
import { say } from "../core/language.js";
import { Failure, Faults } from "../parts/Failure.js";
import { Objection } from "../parts/Form.js";
import { Field } from "../parts/fields.js";
import { bytesOf, Upload } from "./Upload.js";
import { checkDeck, type Terms } from "./useVerdict.js";

/** An edit that changes the length by more is a step of its own, such as a paste. */
const LONGEST_KEYSTROKE = 3;

interface Props {
  list: string;
  terms: Terms;
  /** The notes on the list, to which those on its file are added. */
  notes?: Fault[];
  onChange: (list: string, how?: "typing") => void;
}

/** What came of a file. It stands for as long as the list is this one. */
interface Reading {
  name: string;
  list: string;
  notes?: Fault[];
  /** Why it gave no list, if it gave none. */
  refusal?: { faults?: Fault[]; error?: unknown };
}

/** A deck as a list that is typed, pasted or uploaded. */
export function ListEditor({ list, terms, notes = [], onChange }: Props) {
  const [last, setLast] = useState<Reading>();
  const reading = last?.list === list ? last : undefined;
  const ofTheFile = reading?.notes?.filter((note) =>
    notes.every((n) => n.message !== note.message),
  );

  async function upload(chosen: File, encoding: string, isLatest: () => boolean) {
    setLast(undefined);
    const outcome = await readList(terms, chosen, encoding).catch(
      (error): Partial<Reading> => ({ refusal: { error } }),
    );
    if (!isLatest()) return;
    if (outcome.list) onChange(outcome.list);
    setLast({ name: chosen.name, list, ...outcome });
  }

  function onInput({ currentTarget, inputType }: InputEvent) {
    const { value } = currentTarget as HTMLTextAreaElement;
    const isSmall = Math.abs(value.length - list.length) <= LONGEST_KEYSTROKE;
    onChange(value, isSmall && inputType !== "insertFromPaste" ? "typing" : undefined);
  }

  return (
    <>
      <Field
        label={say(
          "Deck list: a count and a card on each line",
          "デッキリスト（1行に枚数とカード名）",
        )}
      >
        <textarea rows={8} required spellcheck={false} value={list} onInput={onInput} />
      </Field>
      <div class="buttons">
        <Upload
          stands={Boolean(reading && !reading.refusal?.error)}
          label={say("Upload a text or CSV file, or an .xlsx", "テキスト・CSV・.xlsxを読み込む")}
          onUpload={upload}
        />
      </div>
      {reading?.refusal ? (
        <Objection>
          <Failure error={reading.refusal.error} />
          <Faults faults={reading.refusal.faults} />
          <p>
            {say(`${reading.name} was not used.`, `${reading.name}は使われていません。`)}{" "}
            <button type="button" class="link" onClick={() => setLast(undefined)}>
              {say("Go on with the list above", "上のリストのまま続ける")}
            </button>
          </p>
        </Objection>
      ) : (
        <Faults faults={[...(ofTheFile ?? []), ...notes]} notes />
      )}
    </>
  );
}

/** The text of a deck's file, with the notes on how it was opened, or why it has none. */
export async function readList(
  terms: Terms,
  chosen: File,
  encoding = "",
): Promise<Partial<Reading>> {
  const { text, notes, faults } = await checkDeck(terms, { file: await bytesOf(chosen), encoding });
  return text.trim() ? { list: text, notes } : { refusal: { faults } };
}
