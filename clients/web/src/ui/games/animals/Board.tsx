import { Terrain } from "../../../gen/gyoji/api/animals/v1/card_pb.js";
import type { View } from "../../../gen/gyoji/api/animals/v1/view_pb.js";
import type { Candidate } from "../../../index.js";
import { read, say } from "../../core/language.js";
import { Icon } from "../../parts/Icon.js";
import { Tray } from "../../table/Tray.js";
import type { BoardProps } from "../look.js";
import { CardFace } from "./CardFace.js";
import { Inspector } from "./Inspector.js";
import { MoveButtons, PaymentTick, Window } from "./MoveButtons.js";
import { PlayerBar } from "./PlayerBar.js";
import { asksForEnergy, hasWindow, nameOf, type Scene } from "./scene.js";
import { usePointing } from "./usePointing.js";
import { cardsOf } from "./vocabulary.js";
import { BattleZone, Chip, DeckTop, Hand } from "./zones.js";

export function Board(props: BoardProps) {
  const shown = props.game.view?.game;
  return shown?.case === "animals" ? <Table {...props} view={shown.value} /> : null;
}

function Table({ children, view, ...props }: BoardProps & { view: View }) {
  const { game, controls } = props;
  const cards = cardsOf(props.catalog);
  const pointing = usePointing(game, view, controls);
  const scene: Scene = { ...props, view, cards, pointing };
  const near = game.viewerSeat ?? 0;
  const far = 1 - near;
  const terrain = cards.get(view.field?.card ?? "")?.definition?.terrain ?? Terrain.UNSPECIFIED;
  // The label says whose card it is, and which copy, wherever that is in doubt.
  const draw = ({ cardId, label }: Candidate) =>
    cards.has(cardId) ? (
      <span class="captioned">
        <CardFace card={cards.get(cardId)} size="held" />
        {label !== read(cards.get(cardId)?.name) && <small>{label}</small>}
      </span>
    ) : undefined;
  return (
    <>
      <div class={`mat wilds on-${Terrain[terrain]?.toLowerCase()}`}>
        <Hand scene={scene} seat={far} />
        <PlayerBar scene={scene} seat={far} />
        <BattleZone scene={scene} seat={far} />
        <div class="dock">
          {view.turn > 0 && (
            <span class="tag turn">{say(`Turn ${view.turn}`, `ターン${view.turn}`)}</span>
          )}
          {view.field && <Chip scene={scene} piece={view.field} />}
          {view.playing && <Chip scene={scene} piece={view.playing} />}
          <AttackUnderWay scene={scene} />
          {children}
          <MoveButtons scene={scene} moves={pointing.moves.filter(({ source }) => !source)} />
          {controls && hasWindow(view, game.viewerSeat) && <Window scene={scene} />}
          <DeckTop scene={scene} />
          {game.choice && controls && asksForEnergy(scene) && <PaymentTick />}
          {game.choice && controls && (
            <Tray
              choice={game.choice}
              controls={controls}
              candidates={pointing.unplaced}
              draw={draw}
              spot={pointing.candidateSpot}
            />
          )}
        </div>
        <BattleZone scene={scene} seat={near} />
        <div class="near">
          <PlayerBar scene={scene} seat={near} />
          <Hand scene={scene} seat={near} />
        </div>
      </div>
      <Inspector scene={scene} />
    </>
  );
}

/** Who is attacking whom, while the game waits in the middle of an attack. */
function AttackUnderWay({ scene }: { scene: Scene }) {
  const attack = scene.view.pause?.agenda?.tasks
    .flatMap(({ kind }) => (kind.case === "attack" ? kind.value : []))
    .at(-1);
  if (!attack?.targetId) return null;
  return (
    <span class="tag">
      {nameOf(scene, attack.attackerId)} <Icon name="sword" label={say("attacks", "攻撃")} />{" "}
      {nameOf(scene, attack.targetId)}
    </span>
  );
}
