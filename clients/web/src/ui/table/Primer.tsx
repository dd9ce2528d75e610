import { api, gameKind } from "../core/api.js";
import { useLoad } from "../core/hooks.js";
import { read, say } from "../core/language.js";
import { href, route, setQuery } from "../core/route.js";
import { stored } from "../core/storage.js";
import { DialogButton } from "../parts/Dialog.js";
import { Icon } from "../parts/Icon.js";
import { RuleText } from "../parts/RuleText.js";

/** The kinds of game whose goal this player has put away. */
const learnt = stored<string[]>("learnt", []);

/** A line above the table: the moves to try in a rule's example, or else the goal for a newcomer. */
export function Primer({ kind }: { kind: string }) {
  const name = route.value.query.get("example");
  const load = async () => name && (await api().catalog.getScenario({ kind, name })).moves;
  const { value: moves } = useLoad(load, [kind, name]);
  const goal = useLoad(() => gameKind(kind), [kind]).value?.primer[0];
  if (name ? !moves : !goal || learnt.value.includes(kind)) return null;

  function putAway() {
    if (name) setQuery({ example: undefined });
    else learnt.value = [...learnt.value, kind];
  }

  return (
    <div class="primer">
      <p>
        {moves
          ? say("Try this. ", "試してみましょう。") + moves.map(({ text }) => text).join(" → ")
          : read(goal?.text)}
      </p>
      <HowToPlay kind={kind} style="link" />
      <button type="button" class="quiet" onClick={putAway}>
        <Icon name="cross" label={say("Got it", "わかりました")} />
      </button>
    </div>
  );
}

export function HowToPlay({ kind, style = "quiet" }: { kind: string; style?: string }) {
  const rules = useLoad(() => gameKind(kind), [kind]).value?.primer;
  const contents = () => (
    <>
      {rules?.map((rule) => (
        <RuleText key={rule.id} kind={kind} rule={rule} />
      ))}
      <a href={href(["rules", kind])} target="_blank" rel="noopener">
        {say("The whole rule book", "ルールの全文")}
      </a>
    </>
  );
  return <DialogButton title={say("How to play", "遊び方")} look={style} contents={contents} />;
}
