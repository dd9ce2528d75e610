import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { say } from "../core/language.js";
import { Icon } from "./Icon.js";

interface Props {
  title: string;
  /** It gets the value that the dialog was closed with, if any. */
  onClose: (value: string) => void;
  children: ComponentChildren;
}

/** The browser's own modal dialog, which traps and restores focus and closes on Escape. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      onClose={(event) => onClose(event.currentTarget.returnValue)}
    >
      <header>
        <h2>{title}</h2>
        <button type="button" class="quiet" onClick={() => dialog.current?.close()}>
          <Icon name="cross" label={say("Close", "閉じる")} />
        </button>
      </header>
      <div class="stack">{children}</div>
    </dialog>
  );
}

interface ButtonProps {
  title: string;
  /** What the button shows, if not the title. */
  label?: ComponentChildren;
  look?: string;
  disabled?: boolean;
  /** They are made only while it is open. */
  contents: (close: () => void) => ComponentChildren;
}

export function DialogButton({
  title,
  label = title,
  look = "quiet",
  disabled,
  contents,
}: ButtonProps) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <button type="button" class={look} disabled={disabled} onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && (
        <Dialog title={title} onClose={close}>
          {contents(close)}
        </Dialog>
      )}
    </>
  );
}
