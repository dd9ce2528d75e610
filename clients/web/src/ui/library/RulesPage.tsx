import { useEffect, useState } from "preact/hooks";
import { api, gameKind } from "../core/api.js";
import { useLoad } from "../core/hooks.js";
import { read, say } from "../core/language.js";
import { route } from "../core/route.js";
import { Pending } from "../parts/Failure.js";
import { Field } from "../parts/fields.js";
import { RuleText } from "../parts/RuleText.js";
import { ScenarioDialog } from "./ScenarioDialog.js";
import { matches, Shelf } from "./Shelf.js";

export function RulesPage({ kind }: { kind: string }) {
  const { value, error } = useLoad(
    async () => api().catalog.getRuleBook({ kind: (await gameKind(kind)).id }),
    [kind],
  );
  const [search, setSearch] = useState("");
  const [scenario, setScenario] = useState<string>();
  const cited = route.value.query.get("rule");
  useEffect(
    () => document.querySelector(".cited")?.scrollIntoView({ block: "center" }),
    [value, cited],
  );
  const titleOf = (name: string) => read(value?.scenarioTitles[name]) || name;
  const sections = value?.ruleBook?.sections.map(({ title, rules }) => ({
    title: read(title),
    rules: rules.filter(({ id, text }) => matches(`${id} ${text?.en} ${text?.ja}`, search)),
  }));
  return (
    <main class="page narrow stack">
      <Shelf section="rules" title={say("Rules", "ルール")} kind={kind} />
      <Field label={say("Search", "検索")}>
        <input type="search" onInput={(event) => setSearch(event.currentTarget.value)} />
      </Field>
      <p class="muted">
        {say(
          "A printed rule is the game designer's. A ruling is Gyoji's, where the designer's text is silent or can be read two ways.",
          "「原文」はゲームの作者が定めたルール、「裁定」は原文に定めがないか解釈が分かれる点についてのGyojiの判断です。",
        )}
      </p>
      {!sections && <Pending error={error} />}
      {sections?.map(
        ({ title, rules }) =>
          rules.length > 0 && (
            <section key={title} class="panel">
              <h2>{title}</h2>
              <ul class="rules">
                {rules.map((rule) => (
                  <li key={rule.id} class={rule.id === cited ? "cited" : ""}>
                    <RuleText kind={kind} rule={rule} />
                    {rule.scenarios.map((name) => (
                      <button
                        key={name}
                        type="button"
                        class="link"
                        onClick={() => setScenario(name)}
                      >
                        {say("Example: ", "例：") + titleOf(name)}
                      </button>
                    ))}
                  </li>
                ))}
              </ul>
            </section>
          ),
      )}
      {scenario && (
        <ScenarioDialog
          kind={kind}
          name={scenario}
          title={titleOf(scenario)}
          onClose={() => setScenario(undefined)}
        />
      )}
    </main>
  );
}
