import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { useAction, useSettled } from "../core/hooks.js";
import { say } from "../core/language.js";
import { Dialog } from "./Dialog.js";
import { Failure } from "./Failure.js";

interface Question {
  title: string;
  text: string;
  verbs: string[];
  answer: (verb: string) => void;
}

const waiting = signal<Question>();

/** Asks before what cannot be undone. Gives the verb that was pressed, or "" for going back. */
export function ask(title: string, text: string, verbs = [title]): Promise<string> {
  withdrawQuestion();
  return new Promise((resolve) => {
    function answer(verb: string) {
      waiting.value = undefined;
      resolve(verb);
    }
    waiting.value = { title, text, verbs, answer };
  });
}

/** Goes back from the open question, which events have overtaken. */
export function withdrawQuestion(): void {
  waiting.value?.answer("");
}

/** Shows what `ask` asks. Leaving the page is going back. */
export function Questions() {
  const question = waiting.value;
  // The second half of the click that asked must not answer.
  const settled = useSettled([question]);
  useEffect(() => withdrawQuestion, []);
  if (!question) return null;
  const { title, text, verbs, answer } = question;
  const button = (label: string, verb: string) => (
    <button
      key={label}
      type="button"
      class={verb && verb === verbs[0] ? "primary" : ""}
      aria-disabled={!settled}
      onClick={({ currentTarget }) => settled && currentTarget.closest("dialog")?.close(verb)}
    >
      {label}
    </button>
  );
  return (
    <Dialog key={question} title={title} onClose={answer}>
      <p>{text}</p>
      <div class="buttons">
        {verbs.map((verb) => button(verb, verb))}
        {button(say("Go back", "やめる"), "")}
      </div>
    </Dialog>
  );
}

interface Props {
  label: string;
  warning: string;
  verbs?: string[];
  action: (verb: string) => Promise<unknown>;
}

/** A button that asks first. */
export function Confirm({ label, warning, verbs, action }: Props) {
  const { run, busy, error } = useAction();
  const asking = useRef(false);
  // Its question goes with it.
  useEffect(() => () => void (asking.current && withdrawQuestion()), []);
  async function onClick() {
    asking.current = true;
    const verb = await ask(label, warning, verbs);
    asking.current = false;
    if (verb) await run(() => action(verb));
  }
  return (
    <>
      <button type="button" class="quiet" disabled={busy} onClick={onClick}>
        {label}
      </button>
      <Failure error={error} />
    </>
  );
}
