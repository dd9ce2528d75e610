import type { ComponentChildren } from "preact";
import { say } from "../core/language.js";
import { DialogButton } from "../parts/Dialog.js";
import { Icon, type IconName } from "../parts/Icon.js";

interface Props {
  icon: IconName;
  name: string;
  count: number;
  note?: string;
  /** Whether a card in it can act. */
  ready?: boolean;
  /** Its cards, if the viewer may look through them. */
  cards?: (close: () => void) => ComponentChildren;
}

/** A pile's size, which opens to show its cards. */
export function Pile({ icon, name, count, note, ready, cards }: Props) {
  const face = (
    <>
      <Icon name={icon} />
      <span>{name}</span> <b>{count}</b>
      {ready && <Icon name="play" label={say("Can act", "行動できます")} />}
    </>
  );
  if (!cards || count === 0) return <span class="pile">{face}</span>;
  const contents = (close: () => void) => (
    <>
      {note && <p class="muted">{note}</p>}
      <div class="gallery">{cards(close)}</div>
    </>
  );
  return (
    <DialogButton
      title={name}
      label={face}
      look={ready ? "pile ready" : "pile"}
      contents={contents}
    />
  );
}

/** A card that stands for all its copies. */
export function Copies({ count, children }: { count: number; children: ComponentChildren }) {
  return (
    <span class="spot">
      {children}
      {count > 1 && <span class="mark">×{count}</span>}
    </span>
  );
}

/** For a pile's `cards`: each one in its place, or else each different one with its copies. */
export function spread(ids: string[], draw: (id: string) => ComponentChildren, inOrder = false) {
  if (ids.length === 0) return undefined;
  return () =>
    (inOrder ? ids : [...new Set(ids)]).map((id, index) => (
      <Copies key={index} count={inOrder ? 1 : ids.filter((other) => other === id).length}>
        {draw(id)}
      </Copies>
    ));
}

/** A deck's `note` and `cards`. `order` is empty unless the viewer may know it. */
export function deckContents(
  list: string[],
  order: string[],
  draw: (id: string) => ComponentChildren,
) {
  return order.length > 0
    ? { note: say("Top card first.", "上から順に並んでいます。"), cards: spread(order, draw, true) }
    : { note: say("Its order is secret.", "並び順は秘密です。"), cards: spread(list, draw) };
}
