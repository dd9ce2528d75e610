import { ConnectError } from "@connectrpc/connect";
import { type Fault, problemOf } from "../../index.js";
import { language, read, say } from "../core/language.js";
import { explanationOf, fieldName } from "./messages.js";

/** What went wrong, if anything did. */
export function Failure({ error }: { error: unknown }) {
  if (!error) return null;
  const faults = problemOf(error)?.faults ?? [];
  if (faults.length > 0) return <Faults faults={faults} />;
  return (
    <div class="notice" role="alert">
      {explanationOf(error) ?? (
        <details>
          <summary>
            {say("That did not work. Details for a report", "うまくいきませんでした。報告用の詳細")}
          </summary>
          <code lang="en">{ConnectError.from(error).rawMessage}</code>
        </details>
      )}
    </div>
  );
}

/** With `notes`, they give advice or say how a file was read, and refuse nothing. */
export function Faults({ faults = [], notes }: { faults?: Fault[]; notes?: boolean }) {
  if (faults.length === 0) return null;
  const english = !notes && language.value === "ja" && faults.some(({ text }) => !text);
  return (
    <div class={notes ? "notice noted" : "notice"} role={notes ? "status" : "alert"}>
      {english && <p>次の問題があります（詳細は英語です）。</p>}
      <ul>
        {faults.map(
          ({ file, line, row, column, card, field, message, text, suggestion }, index) => (
            <li key={index}>
              <b>
                {[
                  file,
                  line && say(`${row ? "row" : "line"} ${line}`, `${line}行目`),
                  column && say(`column ${column}`, `${column}列`),
                  // A pack's faults are for its designer, who wrote these ids and fields.
                  ...(file || !text ? [card, field] : [fieldName(field)]),
                ]
                  .filter(Boolean)
                  .join(", ")}
              </b>{" "}
              {read(text) || message}{" "}
              {suggestion &&
                say(`Did you mean "${suggestion}"?`, `「${suggestion}」のことですか？`)}
            </li>
          ),
        )}
      </ul>
    </div>
  );
}

/** Stands in for something that is loading or could not be loaded. */
export function Pending({ error }: { error: unknown }) {
  return error ? (
    <Failure error={error} />
  ) : (
    <p class="loading">{say("Loading…", "読み込み中…")}</p>
  );
}
