import { language, say } from "../core/language.js";

export function LanguageSwitch() {
  const other = language.value === "en" ? "ja" : "en";
  return (
    <button type="button" class="quiet" lang={other} onClick={() => (language.value = other)}>
      {say("日本語", "English")}
    </button>
  );
}
