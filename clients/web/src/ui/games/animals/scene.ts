import { Topic } from "../../../gen/gyoji/api/animals/v1/agenda_pb.js";
import type { Piece } from "../../../gen/gyoji/api/animals/v1/piece_pb.js";
import type { PlayerView, View } from "../../../gen/gyoji/api/animals/v1/view_pb.js";
import { read } from "../../core/language.js";
import { seatName } from "../../core/names.js";
import type { BoardProps } from "../look.js";
import type { Pointing } from "./usePointing.js";
import { type Cards, copyLetter } from "./vocabulary.js";

/** All that the parts of the board draw from. */
export interface Scene extends Omit<BoardProps, "children"> {
  view: View;
  cards: Cards;
  pointing: Pointing;
}

/** A player's cards in the open zones, the field aside. */
export function piecesOf({ animals, equipment, energy, dropZone }: PlayerView): Piece[] {
  return [
    ...animals.flatMap((animal) => [animal, ...animal.equipment]),
    ...equipment,
    ...energy,
    ...dropZone,
  ];
}

export function allPieces(view: View): Piece[] {
  return view.players.flatMap(piecesOf).concat(view.field ?? [], view.playing ?? []);
}

/** Whether the game has stopped for that seat to act out of turn. */
export function hasWindow({ pause }: View, seat: number | undefined): boolean {
  return pause !== undefined && !pause.question && pause.seat === seat;
}

/** Whether the question is one of using an ability, whose energy the player can choose (A3.6). */
export function asksForEnergy({ view: { pause }, game, cards }: Scene): boolean {
  const task = pause?.agenda?.tasks.at(-1)?.kind;
  if (game.revision < 3 || pause?.question?.topic !== Topic.MAY || task?.case !== "ability") {
    return false;
  }
  const { card, ability } = task.value;
  return Boolean(cards.get(card)?.definition?.abilities[ability]?.cost?.energy);
}

/** A player or a piece by name, with its letter if its battle zone has another like it. */
export function nameOf({ view, game, cards }: Scene, id: number): string {
  for (const [seat, { id: playerId, animals }] of view.players.entries()) {
    if (playerId === id) return seatName(game.seats, seat);
    const index = animals.findIndex((animal) => animal.id === id);
    const card = cards.get(animals[index]?.card ?? "");
    if (card) return `${read(card.name)} ${copyLetter(animals, index)}`.trim();
  }
  return read(cards.get(allPieces(view).find((piece) => piece.id === id)?.card ?? "")?.name);
}
