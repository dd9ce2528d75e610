import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { say } from "../core/language.js";
import { leftIn } from "../core/leftFields.js";

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child.
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function Tick({ name, label, ticked }: { name: string; label: string; ticked?: boolean }) {
  const [wasLeft] = useState(Boolean(leftIn(name)));
  return (
    <label class="tick">
      <input type="checkbox" name={name} defaultChecked={ticked ?? wasLeft} />
      {label}
    </label>
  );
}

/** Values with their labels, in order. */
export type Options = readonly (readonly [value: string | number, label: string])[];

interface ChoosingProps {
  label: string;
  name: string;
  options: Options;
  /** Leave it out to let the form hold the value. */
  value?: string | number;
  onChange?: (value: string) => void;
}

/** One of a fixed list, whose first is a harmless default. */
export function Select({ label, name, options, value, onChange }: ChoosingProps) {
  const [left] = useState(leftIn(name));
  // Its label does not wrap it, or the label's text would take in the options.
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        name={name}
        value={value}
        onInput={(event) => onChange?.(event.currentTarget.value)}
      >
        {optionsOf(options, left || undefined)}
      </select>
    </div>
  );
}

interface PickProps extends Omit<ChoosingProps, "value"> {
  /** What the visitor has already chosen elsewhere. */
  initial?: string;
  optional?: boolean;
}

/** One of a list that can change. It never picks, and it says so when its pick has gone. */
export function Pick({ label, name, options, initial = "", optional, onChange }: PickProps) {
  const [picked, setPicked] = useState(initial);
  const [, text] = options.find(([option]) => String(option) === picked) ?? [];
  const lastSeen = useRef(text);
  if (text || !picked) lastSeen.current = text;

  function pick(value: string) {
    setPicked(value);
    onChange?.(value);
  }

  return (
    <>
      <Field label={label}>
        <select
          name={name}
          value={text ? picked : ""}
          required={!optional}
          onInput={(event) => pick(event.currentTarget.value)}
        >
          {optionsOf([["", say("Choose…", "選んでください")], ...options])}
        </select>
      </Field>
      {!text && lastSeen.current && (
        <p class="notice" role="alert">
          {say(
            `You chose “${lastSeen.current}”, which is no longer there. Choose again.`,
            `選んでいた「${lastSeen.current}」はなくなりました。選び直してください。`,
          )}
        </p>
      )}
    </>
  );
}

function optionsOf(options: Options, initial?: string) {
  return options.map(([option, text]) => (
    <option key={option} value={option} selected={String(option) === initial || undefined}>
      {text}
    </option>
  ));
}

/** The largest number that any field of the API can carry. */
export const LARGEST = 2 ** 31 - 1;

interface NumberProps {
  label: string;
  name: string;
  initial?: number;
  signed?: boolean;
  optional?: boolean;
}

/** A whole number. The browser refuses one that could not be sent, and the server judges the rest. */
export function NumberField({ label, name, initial, signed, optional }: NumberProps) {
  return (
    <Field label={label}>
      <input
        name={name}
        type="number"
        min={signed ? -LARGEST : 0}
        max={LARGEST}
        defaultValue={initial}
        required={!optional}
      />
    </Field>
  );
}

/** Radio buttons drawn as a row of tabs. */
export function Switch({ label, name, options, value, onChange }: ChoosingProps) {
  return (
    <fieldset class="switch">
      <legend>{label}</legend>
      {options.map(([option, text]) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            value={option}
            checked={option === value}
            onInput={() => onChange?.(String(option))}
          />
          {text}
        </label>
      ))}
    </fieldset>
  );
}

export function FileButton({ label, onFile }: { label: string; onFile: (file: File) => void }) {
  function onChange({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const file = input.files?.[0];
    if (file) onFile(file);
    // So that choosing the same file again, once it is mended, counts as a change.
    input.value = "";
  }
  return (
    <label class="button">
      <input type="file" class="unseen" onChange={onChange} />
      {label}
    </label>
  );
}

/** A text to pass on. The clipboard works only over HTTPS or on localhost, so it is also shown. */
export function Copyable({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => setCopied(false), [text]);
  return (
    <div class="copyable">
      <Field label={label}>
        <input readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </Field>
      {navigator.clipboard && (
        <button
          type="button"
          onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true))}
        >
          {copied ? say("Copied", "コピー済み") : say("Copy", "コピー")}
        </button>
      )}
    </div>
  );
}
