import { useState } from "preact/hooks";
import { say } from "../core/language.js";
import { playerName } from "../core/myGames.js";
import { route } from "../core/route.js";
import { Field } from "../parts/fields.js";

/** The form's field `name`. It starts as the address has it, or else as it was last typed. */
export function NameField() {
  const [name, setName] = useState(route.value.query.get("name") ?? playerName.value);
  return (
    <Field label={say("Your name", "あなたの名前")}>
      <input
        name="name"
        autocomplete="nickname"
        placeholder={say("Guest", "ゲスト")}
        value={name}
        onInput={({ currentTarget: { value } }) => {
          setName(value);
          playerName.value = value;
        }}
      />
    </Field>
  );
}
