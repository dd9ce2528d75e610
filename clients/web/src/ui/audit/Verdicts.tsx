import type { Outcome } from "../../checker/index.js";
import { ClaimResult, type Event, type Verdict, VerdictOutcome } from "../../index.js";
import { say } from "../core/language.js";
import { Icon } from "../parts/Icon.js";

export interface Finding {
  name: string;
  result: "proved" | "failed" | "not-proved";
  text: string;
}

interface Props {
  outcome: Outcome;
  findings: Finding[];
  continuesTo?: number;
  summary?: string;
}

/** A verdict, and each thing that it rests on. */
export function Findings({ outcome, findings, continuesTo, summary }: Props) {
  const isTooNew = findings.some(
    ({ name, result }) => result === "not-proved" && ["format", "game", "revision"].includes(name),
  );
  const unchecked =
    continuesTo && !isTooNew
      ? say(
          `Sound as far as it goes. The game went on to step ${continuesTo}.`,
          `記録の範囲では問題なし。対戦は${continuesTo}手目まで続いています。`,
        )
      : say("Cannot be checked", "検証できません");
  const icons = {
    proved: <Icon name="check" label={say("Proved", "証明済み")} />,
    failed: <Icon name="cross" label={say("Failed", "不合格")} />,
    "not-proved": <Icon name="dash" label={say("Not proved", "未証明")} />,
  };
  const [look, icon, words] = (
    {
      sound: ["", "check", say("Sound", "問題なし")],
      "not-sound": ["failed", "cross", say("Not sound", "問題あり")],
      "cannot-be-checked": ["unchecked", "dash", unchecked],
    } as const
  )[outcome];
  return (
    <>
      <p class={`verdict ${look}`}>
        <Icon name={icon} />
        {words}
      </p>
      {summary && <p>{summary}</p>}
      <ul class="findings">
        {findings.map(({ result, text }, index) => (
          <li key={index} class={result}>
            {icons[result]}
            <span title={text}>{text.replace(/\b([0-9a-f]{16})[0-9a-f]{48}\b/g, "$1…")}</span>
          </li>
        ))}
      </ul>
    </>
  );
}

export function ServerVerdict({ verdict }: { verdict: Verdict }) {
  const results: Partial<Record<ClaimResult, Finding["result"]>> = {
    [ClaimResult.PROVED]: "proved",
    [ClaimResult.FAILED]: "failed",
  };
  const findings = verdict.claims.map(({ name, result, text }) => ({
    name,
    result: results[result] ?? "not-proved",
    text,
  }));
  const tooNew = verdict.outcome === VerdictOutcome.CANNOT_BE_CHECKED;
  const outcome = verdict.sound ? "sound" : tooNew ? "cannot-be-checked" : "not-sound";
  return (
    <>
      <Findings
        outcome={outcome}
        findings={findings}
        continuesTo={verdict.continuesTo}
        summary={verdict.summary}
      />
      {verdict.expected.length + verdict.recorded.length > 0 && (
        <div class="columns">
          <Events
            title={say(
              `The rules give, at step ${verdict.badVersion}`,
              `${verdict.badVersion}手目のルール上の結果`,
            )}
            events={verdict.expected}
          />
          <Events title={say("The record holds", "記録の内容")} events={verdict.recorded} />
        </div>
      )}
    </>
  );
}

function Events({ title, events }: { title: string; events: Event[] }) {
  return (
    <div>
      <h3>{title}</h3>
      <ol>
        {events.map((event, index) => (
          <li key={index}>{event.text || event.rule}</li>
        ))}
      </ol>
    </div>
  );
}
