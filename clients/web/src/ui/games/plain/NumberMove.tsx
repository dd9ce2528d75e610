import { useState } from "preact/hooks";
import { type LegalAction, type OpenNumber, withNumber } from "../../../index.js";
import { gameTypes } from "../../core/api.js";
import { useLoad } from "../../core/hooks.js";
import { say } from "../../core/language.js";
import { unpacked, wordsOf } from "../../core/payloads.js";
import type { Controls } from "../../table/useControls.js";

interface Props {
  action: LegalAction;
  number: OpenNumber;
  controls: Controls;
}

/** A move whose number the player fills in. Its button has the game's words for that number. */
export function NumberMove({ action, number: { field, minimum, maximum }, controls }: Props) {
  const listed = listedNumber(action, field);
  const [typed, setTyped] = useState(listed);
  const value = Number(typed || Number.NaN);
  const fits = Number.isInteger(value) && minimum <= value && value <= maximum;
  const command = fits ? withNumber(action, value, gameTypes.registry) : undefined;
  const isChanged = typed !== listed;
  const named = useLoad(async () => isChanged && command && controls.name(command), [typed]).value;
  const label = isChanged ? named || `${wordsOf(field)} ${typed}` : action.label;
  function submit(event: Event) {
    event.preventDefault();
    if (command) controls.send({ label, command });
  }
  return (
    <form class="numbered" onSubmit={submit}>
      <label>
        {wordsOf(field)} {say(`(${minimum} to ${maximum})`, `（${minimum}〜${maximum}）`)}
        <input
          type="number"
          required
          min={minimum}
          max={maximum}
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      </label>
      <button type="submit" class="primary move" aria-disabled={!controls.ready || !fits}>
        {label}
      </button>
    </form>
  );
}

function listedNumber({ command }: LegalAction, name: string): string {
  const holder = unpacked(command?.kind);
  const member = holder?.fields.find((each) => holder.isSet(each));
  const move = member?.fieldKind === "message" ? holder?.get(member) : undefined;
  const field = move?.fields.find((each) => each.name === name);
  return field ? String(move?.get(field)) : "";
}
