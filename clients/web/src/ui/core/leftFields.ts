// A form's fields stay with its place in the history, for the Back button. They are not in its
// address, so that no link can set a seed or a policy unseen.

import type { Fields } from "./hooks.js";

/** A field as the visitor left it on this page. */
export const leftIn: Fields = (name) => history.state?.[name] ?? "";

export function leaveFields(names: string[], field: Fields): void {
  // Safari limits how often a page may do this, and most edits are to other fields.
  if (names.every((name) => field(name) === leftIn(name))) return;
  history.replaceState(Object.fromEntries(names.map((name) => [name, field(name)])), "");
}
