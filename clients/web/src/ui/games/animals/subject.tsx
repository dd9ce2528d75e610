import type { MessageInitShape } from "@bufbuild/protobuf";
import type { ComponentChildren } from "preact";
import { Kind } from "../../../gen/gyoji/api/animals/v1/card_pb.js";
import type { CommandSchema } from "../../../gen/gyoji/api/animals/v1/command_pb.js";
import type { Obstacle, Piece } from "../../../gen/gyoji/api/animals/v1/piece_pb.js";
import type { HandCard } from "../../../gen/gyoji/api/animals/v1/view_pb.js";
import { read, say } from "../../core/language.js";
import { CardFace } from "./CardFace.js";
import { cardKey, handKey, objectKey } from "./moves.js";
import { allPieces, nameOf, piecesOf, type Scene } from "./scene.js";
import { counterLabels, keywordName, keywordRules } from "./vocabulary.js";

/** Something that a card cannot do, with the move that would be refused. */
type Block = [Obstacle | undefined, MessageInitShape<typeof CommandSchema>["kind"]];

/** What the inspector shows. */
interface Subject {
  face: ComponentChildren;
  blocks: Block[];
  /** What the face leaves unsaid: its keywords' meanings, who wears it, what else it costs. */
  notes: string[];
  own?: boolean;
  dropped?: boolean;
}

/** With nothing pointed at, the card that moved last is shown, energy aside. */
export function subjectOf(scene: Scene): Subject | undefined {
  const { view, game, cards, pointing } = scene;
  const [latest] = allPieces(view)
    .filter(({ card }) => cards.get(card)?.definition?.kind !== Kind.ENERGY)
    .sort((a, b) => b.id - a.id);
  const shown = pointing.shown ?? (latest && objectKey(latest.id));
  const held = view.players.flatMap(({ hand }) => hand).find(({ card }) => handKey(card) === shown);
  if (held) return inHand(scene, held);
  const piece = allPieces(view).find(({ id }) => objectKey(id) === shown);
  if (piece) return inPlay(scene, piece);
  const card = [...cards.values()].find(({ id }) => cardKey(id) === shown);
  if (card) {
    return {
      face: <CardFace card={card} size="full" />,
      blocks: [],
      notes: meanings(scene, card.id),
    };
  }
  const player = view.players.find(({ id }) => objectKey(id) === shown);
  return (
    player && {
      face: <h2>{nameOf(scene, player.id)}</h2>,
      blocks: [[player.cannotAttack, { case: "attack", value: { attackerId: player.id } }]],
      notes: player.protections.map(({ source, prevents, untilTurn }) => {
        const from = read(cards.get(source)?.name);
        return say(
          `${from} takes ${prevents} off each damage${untilTurn ? ` until turn ${untilTurn} ends` : ""}.`,
          `${from}により、${untilTurn ? `ターン${untilTurn}の終わりまで` : ""}受けるダメージを毎回${prevents}軽減します。`,
        );
      }),
      own: player === view.players[game.viewerSeat ?? -1],
    }
  );
}

function inHand(scene: Scene, held: HandCard): Subject {
  const [card, value] = [scene.cards.get(held.card), { card: held.card }];
  const isEnergy = card?.definition?.kind === Kind.ENERGY;
  const notes = meanings(scene, held.card);
  if (held.costWithExtras !== undefined) {
    notes.unshift(
      say(
        `At the price of ${held.costWithExtras}, you also pay the cost that its text names.`,
        `コスト${held.costWithExtras}でプレイするには、テキストにある代償も支払います。`,
      ),
    );
  }
  return {
    face: <CardFace card={card} size="full" held={held} />,
    blocks: [[held.cannotPlay, isEnergy ? { case: "charge", value } : { case: "play", value }]],
    notes,
    own: true,
  };
}

function inPlay(scene: Scene, piece: Piece): Subject {
  const { view, game, cards } = scene;
  const me = view.players[game.viewerSeat ?? -1];
  const notes = meanings(scene, piece.card, piece.keywords);
  // The field's obstacles speak to whoever could use it, which was its owner before A3.8r.
  const fieldUser = game.revision >= 2 ? view.turnSeat : piece.seat;
  const bearers = view.players.flatMap((player) => [player, ...player.animals]);
  const bearer = bearers.find(({ equipment }) => equipment.includes(piece));
  if (bearer) {
    const name = nameOf(scene, bearer.id);
    notes.unshift(say(`Worn by ${name}.`, `${name}が装備しています。`));
  }
  return {
    face: (
      <CardFace
        card={cards.get(piece.card)}
        size="full"
        piece={piece}
        counters={counterLabels(scene.catalog, piece)}
      />
    ),
    blocks: [
      [piece.cannotAttack, { case: "attack", value: { attackerId: piece.id } }],
      ...piece.cannotUse.map(
        (obstacle): Block => [
          obstacle,
          { case: "useAbility", value: { objectId: piece.id, ability: obstacle.ability } },
        ],
      ),
    ],
    notes,
    own: piece === view.field ? fieldUser === game.viewerSeat : me && piecesOf(me).includes(piece),
    dropped: me?.dropZone.includes(piece),
  };
}

/** The rule of each keyword that a card has, has been given, or speaks of. */
function meanings({ cards, catalog }: Scene, card: string, given: number[] = []): string[] {
  const text = read(cards.get(card)?.text);
  return Object.entries(keywordRules(catalog)).flatMap(([number, rule]) => {
    const name = keywordName(Number(number));
    return given.includes(Number(number)) || (name && text.includes(name)) ? read(rule.text) : [];
  });
}
