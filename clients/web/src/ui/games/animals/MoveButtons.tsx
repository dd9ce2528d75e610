import { read, say } from "../../core/language.js";
import { RuleLink } from "../../parts/RuleText.js";
import { MoveButton } from "../../table/MoveButton.js";
import { choosesPayment } from "../../table/useControls.js";
import { type Move, objectKey } from "./moves.js";
import { allPieces, type Scene } from "./scene.js";

/** A button for each move and, if any of them costs energy, the way to choose which. */
export function MoveButtons({ scene, moves }: { scene: Scene; moves: Move[] }) {
  return (
    <>
      {moves.map(({ action }, index) => (
        <MoveButton key={index} action={action} controls={scene.controls} />
      ))}
      {moves.some(({ priced }) => priced) && <PaymentTick />}
    </>
  );
}

export function PaymentTick() {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={choosesPayment.value}
        onChange={(event) => (choosesPayment.value = event.currentTarget.checked)}
      />
      {say("Let me choose which energy pays", "支払うエナジーを自分で選ぶ")}
    </label>
  );
}

/** Why the game has stopped for this player out of turn, and all that they can do about it. */
export function Window({ scene }: { scene: Scene }) {
  const { view, game, cards, pointing } = scene;
  const moves = pointing.moves.filter(({ source }) => source);
  const texts = moves.flatMap(({ source, ability }) => {
    const card = cards.get(allPieces(view).find(({ id }) => objectKey(id) === source)?.card ?? "");
    const text = card?.abilityTexts[ability ?? -1];
    return text ? `${read(card?.name)}: ${read(text)}` : [];
  });
  return (
    <div class="window">
      <p>
        {say(
          "It is not your turn, but the game has stopped so that you can do any of these first. Pass to let it go on.",
          "相手のターンですが、先に次のことができるように進行が止まっています。パスすると進みます。",
        )}{" "}
        <RuleLink kind={game.kind} id="A6.11" />
      </p>
      {[...new Set(texts)].map((text) => (
        <small key={text}>{text}</small>
      ))}
      <div class="buttons">
        <MoveButtons scene={scene} moves={moves} />
      </div>
    </div>
  );
}
