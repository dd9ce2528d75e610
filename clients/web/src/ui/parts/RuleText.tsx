import { Origin, type Rule } from "../../index.js";
import { read, say } from "../core/language.js";
import { href, route } from "../core/route.js";
import { savedPage } from "../core/setting.js";

/** Away from the rule book it opens a new tab, so that no game or form is left behind. */
export function RuleLink({ kind, id }: { kind: string; id: string }) {
  if (savedPage) return <span class="rule-id">{id}</span>;
  return (
    <a
      class="rule-id"
      href={href(["rules", kind], { rule: id })}
      target={route.value.path[0] === "rules" ? undefined : "_blank"}
    >
      {id}
    </a>
  );
}

/** A rule, marked as its designer's or as Gyoji's, since a dispute can turn on which. */
export function RuleText({ kind, rule }: { kind: string; rule: Rule }) {
  const printed = rule.origin === Origin.PRINTED;
  return (
    <p class="rule">
      <RuleLink kind={kind} id={rule.id} />
      <span class={printed ? "origin printed" : "origin"}>
        {printed ? say("Printed", "原文") : say("Ruling", "裁定")}
      </span>
      <span>{read(rule.text)}</span>
    </p>
  );
}
