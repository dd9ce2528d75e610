import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Fields, useAction } from "../core/hooks.js";
import { Failure } from "./Failure.js";

interface Props {
  button: string;
  action: (field: Fields) => Promise<unknown>;
  onEdit?: (field: Fields) => void;
  /** Why it cannot be sent just now. */
  objection?: ComponentChildren;
  panel?: boolean;
  children: ComponentChildren;
}

/**
 * Fields, then what went wrong, then the button that sends them. The fields cannot change while
 * they are sent, and what went wrong goes when they do, so it is always about what they hold.
 */
export function Form({ button, action, onEdit, objection, panel, children }: Props) {
  const { run, clear, busy, error } = useAction();
  const [objections, setObjections] = useState(0);
  const isHeld = objections > 0 || Boolean(objection);
  const sender = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (error) sender.current?.previousElementSibling?.scrollIntoView({ block: "nearest" });
  }, [error]);

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    const fields = fieldsOf(event.currentTarget as HTMLFormElement);
    if (!isHeld) run(() => action(fields));
  }

  function onInput({ currentTarget: form }: { currentTarget: HTMLFormElement }) {
    clear();
    onEdit?.(fieldsOf(form));
  }

  return (
    <form
      class={panel ? "panel stack" : "stack"}
      inert={busy}
      onSubmit={onSubmit}
      onInput={onInput}
    >
      <Objections.Provider value={setObjections}>{children}</Objections.Provider>
      {objection || <Failure error={error} />}
      <button ref={sender} type="submit" class="primary" disabled={busy || isHeld}>
        {button}
      </button>
    </form>
  );
}

/** Counts the objections within it. */
export const Objections = createContext((_count: (before: number) => number) => {});

/** For as long as this is shown, the form that it is in cannot be sent. */
export function Objection({ children }: { children: ComponentChildren }) {
  const count = useContext(Objections);
  useLayoutEffect(() => {
    count((before) => before + 1);
    return () => count((before) => before - 1);
  }, []);
  return children;
}

function fieldsOf(form: HTMLFormElement): Fields {
  const data = new FormData(form);
  return (name) => String(data.get(name) ?? "").trim();
}
