import { useLayoutEffect, useRef } from "preact/hooks";
import { say } from "../../core/language.js";
import { Icon } from "../../parts/Icon.js";
import { RuleLink } from "../../parts/RuleText.js";
import { ConfirmPicks } from "../../table/Tray.js";
import { MoveButtons } from "./MoveButtons.js";
import { handKey } from "./moves.js";
import { hasWindow, type Scene } from "./scene.js";
import { subjectOf } from "./subject.js";
import { reasonText } from "./vocabulary.js";

/** The card that is pointed at, in full, with what it can do and why it cannot do the rest. */
export function Inspector({ scene }: { scene: Scene }) {
  const { game, view, catalog, controls, pointing } = scene;
  const { selection } = pointing;
  const subject = subjectOf(scene);
  const myTurn = pointing.moves.length > 0 && !view.pause && view.turn > 0;
  const advice = myTurn
    ? say(
        "Pick a marked card to play it or attack with it.",
        "印のあるカードを選ぶと、プレイや攻撃ができます。",
      )
    : say("Point at a card to read it.", "カードを指すと詳しく読めます。");
  // An obstacle speaks to the card's owner about their turn. It would mislead in a choice or a window.
  const responding = hasWindow(view, game.viewerSeat) && !subject?.dropped;
  const explains = subject?.own && !game.choice && !responding && !selection?.target;
  // On a phone it must not cover what is being picked from, nor put a button under the finger.
  const fromHand = !selection?.candidate && selection?.key.startsWith(handKey(""));
  const aims = pointing.moves.some(({ source, target }) => source === selection?.key && target);
  const high = selection?.candidate ? subject?.own !== false : fromHand && !aims;
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const hand = fromHand && aims && document.querySelector(".near .hand");
    const rise = hand ? Math.max(0, innerHeight - hand.getBoundingClientRect().top) : 0;
    panel.current?.style.setProperty("--rise", `${rise}px`);
  }, [selection?.key]);
  return (
    <aside
      ref={panel}
      class={`inspector panel ${selection ? "open" : ""} ${high ? "high" : ""}`}
      aria-label={say("Card", "カード")}
      data-rising={pointing.rising || undefined}
    >
      {subject?.face ?? <p class="muted">{advice}</p>}
      {subject && (
        <div class="moves">
          {!selection && myTurn && <p class="muted">{advice}</p>}
          <MoveButtons scene={scene} moves={pointing.offered} />
          {selection?.candidate && game.choice && controls && (
            <ConfirmPicks choice={game.choice} controls={controls} />
          )}
          {subject.blocks.map(
            ([obstacle, kind], index) =>
              explains &&
              obstacle && (
                <p key={index} class="obstacle">
                  <RuleLink kind={game.kind} id={obstacle.rule} /> {reasonText(catalog, obstacle)}{" "}
                  {controls && selection && (
                    <button
                      type="button"
                      class="link"
                      onClick={() =>
                        controls.askWhyNot({ kind: { case: "animals", value: { kind } } })
                      }
                    >
                      {say("Ask the referee", "行司に尋ねる")}
                    </button>
                  )}
                </p>
              ),
          )}
          {subject.notes.map((note) => (
            <p key={note} class="note">
              {note}
            </p>
          ))}
        </div>
      )}
      {selection && (
        <button type="button" class="quiet close" onClick={pointing.clear}>
          <Icon name="cross" label={say("Put it down", "選択をやめる")} />
        </button>
      )}
    </aside>
  );
}
