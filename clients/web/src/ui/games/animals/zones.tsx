import type { CatalogCard } from "../../../gen/gyoji/api/animals/v1/catalog_pb.js";
import type { Piece } from "../../../gen/gyoji/api/animals/v1/piece_pb.js";
import { read, say } from "../../core/language.js";
import { copyNumber, seatName } from "../../core/names.js";
import { Icon } from "../../parts/Icon.js";
import { Spot } from "../../table/Spot.js";
import { CardFace } from "./CardFace.js";
import { cardKey, handKey, objectKey } from "./moves.js";
import type { Scene } from "./scene.js";
import { boostOf, copyLetter, counterLabels, familyOf } from "./vocabulary.js";

const MOST_IN_A_ROW = 10;

interface Props {
  scene: Scene;
  seat: number;
}

export function BattleZone({ scene, seat }: Props) {
  const { view, game, cards, pointing } = scene;
  const animals = view.players[seat]?.animals ?? [];
  const name = seatName(game.seats, seat);
  return (
    <section class="battle-zone" aria-label={say(`${name}'s battle zone`, `${name}のバトルゾーン`)}>
      {animals.map((piece, index) => (
        <div key={piece.id} class="place">
          <Spot {...pointing.spot(objectKey(piece.id))}>
            <CardFace
              card={cards.get(piece.card)}
              size="piece"
              piece={piece}
              letter={copyLetter(animals, index)}
              counters={counterLabels(scene.catalog, piece)}
            />
          </Spot>
          {piece.equipment.map((worn) => (
            <Chip key={worn.id} scene={scene} piece={worn} />
          ))}
        </div>
      ))}
      {Array.from({ length: view.battleZoneSize - animals.length }, (_, index) => (
        <div key={`free ${index}`} class="place free" />
      ))}
    </section>
  );
}

/** A hand, if the viewer may see it. Otherwise the player's bar shows its size. */
export function Hand({ scene: { view, game, cards, pointing }, seat }: Props) {
  const hand = view.players[seat]?.hand ?? [];
  const name = seatName(game.seats, seat);
  const ids = hand.map(({ card }) => card);
  const own = seat === game.viewerSeat;
  if (hand.length === 0 && !own) return null;
  return (
    <section
      class="hand row"
      style={{ "--held": Math.min(hand.length, MOST_IN_A_ROW) }}
      aria-label={say(`${name}'s hand`, `${name}の手札`)}
    >
      {hand.map((held, index) => {
        const copy = copyNumber(ids, index);
        return (
          <Spot key={`${held.card} ${copy}`} {...pointing.spot(handKey(held.card), copy)}>
            <CardFace card={cards.get(held.card)} size="held" held={held} />
          </Spot>
        );
      })}
    </section>
  );
}

/** The cards that a player is looking at, with those that they may not take, top card first. */
export function DeckTop({ scene: { view, cards, pointing } }: { scene: Scene }) {
  const seen = view.players.flatMap(({ deckTop }) => deckTop);
  if (seen.length === 0) return null;
  const title = say("Top of the deck", "山札の上");
  return (
    <section class="deck-top" aria-label={title}>
      <span class="tag">{title}</span>
      {seen.map((id, index) => (
        <Spot key={index} {...pointing.readingSpot(cardKey(id), index)}>
          <CardName card={cards.get(id)} />
        </Spot>
      ))}
    </section>
  );
}

/** A card in play that needs only its name: equipment, the field, or the card being played. */
export function Chip({ scene, piece }: { scene: Scene; piece: Piece }) {
  const { cards, catalog, pointing } = scene;
  const { attack, health } = boostOf(piece);
  const signed = (number: number) => (number < 0 ? `${number}` : `+${number}`);
  // The mat has a colour for each terrain but a designer's own.
  const marks = [
    read(cards.get(piece.card)?.definition?.ownTerrain),
    attack || health ? `${signed(attack)}/${signed(health)}` : "",
    ...counterLabels(catalog, piece),
  ];
  return (
    <Spot {...pointing.spot(objectKey(piece.id))}>
      <CardName card={cards.get(piece.card)} marks={marks.filter(Boolean)} />
    </Spot>
  );
}

function CardName({ card, marks = [] }: { card: CatalogCard | undefined; marks?: string[] }) {
  if (!card) return null;
  const family = familyOf(card);
  return (
    <span class={`chip ${family.style}`}>
      <Icon name={family.icon} label={family.name} />
      <span>{read(card.name)}</span>
      {marks.length > 0 && <span class="marks">({marks.join(say(", ", "、"))})</span>}
    </span>
  );
}
