"""A judge's changes to the position. They trigger no ability."""

from collections.abc import Sequence

from google.protobuf.message import Message

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1 import event_pb2 as events
from gyoji.api.animals.v1.command_pb2 import MoveCard, SetDamage, SetLife
from gyoji.api.common.v1.text_pb2 import Fault, Text
from gyoji_domain.animals.play.agenda import Agenda, Grounds
from gyoji_domain.animals.play.board import zones
from gyoji_domain.animals.play.resolution import resolve
from gyoji_domain.animals.state.game import AnimalsState, Player, Thing
from gyoji_domain.animals.state.pieces import LARGEST, Animal, Piece
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.table import Table
from gyoji_domain.parsing import closest, quote

_TOO_LARGE = Text(en=f"Numbers stop at {LARGEST:,}.", ja=f"数の上限は{LARGEST:,}です。")
MOST_AMENDMENTS = 100

_KIND_FOR = {
    pb.ZONE_BATTLE: pb.KIND_ANIMAL,
    pb.ZONE_ENERGY: pb.KIND_ENERGY,
    pb.ZONE_FIELD: pb.KIND_FIELD,
    pb.ZONE_EQUIPMENT: pb.KIND_EQUIPMENT,
}
_FOR_ANY_CARD = (pb.ZONE_DECK, pb.ZONE_HAND, pb.ZONE_DROP, pb.ZONE_EXCLUDED)


def amend(table: Table[AnimalsState], amendments: Sequence[Message], rule: str, cause: int) -> None:
    state, grounds = table.state, (rule, "", cause)
    if not 1 <= len(amendments) <= MOST_AMENDMENTS:
        raise BadInput(f"Give from 1 to {MOST_AMENDMENTS} changes.")
    if state.pause is None:
        agenda = Agenda(table)
        if state.playing is not None:  # The game had ended in the middle of a play.
            zones.move(agenda, state.playing, pb.ZONE_DROP, events.MOVE_AMENDED, grounds)
        # A game that ended in the middle of a step may have stats to catch up on.
        agenda.changes.update({animal.id: grounds for animal in state.animals()})
    else:
        # What was asked is asked again, of the new position.
        agenda = Agenda.resuming(table, state.pause.agenda)
        agenda.emit(events.PlayResumed(seat=state.pause.seat), *grounds)
    for amendment in amendments:
        if isinstance(amendment, SetLife):
            _set_life(agenda, amendment, grounds)
        elif isinstance(amendment, SetDamage):
            _set_damage(agenda, amendment, grounds)
        elif isinstance(amendment, MoveCard):
            _move_card(agenda, amendment, grounds)
        else:
            raise BadInput("A change sets life, sets damage or moves a card.")
    resolve(agenda)
    if state.pause is not None and not state.turn:
        raise BadInput.saying(
            "This change would make a player choose. Make it after the redraws.",
            "この修正ではプレイヤーの選択が生じます。引き直しの後で行ってください。",
        )


def _player(state: AnimalsState, seat: int) -> Player:
    if seat > 1:
        raise BadInput("The seats are 0 and 1.")
    return state.players[seat]


def _set_life(agenda: Agenda, change: SetLife, grounds: Grounds) -> None:
    player, life = _player(agenda.state, change.seat), change.life
    if abs(life) > LARGEST:
        raise BadInput(_TOO_LARGE)
    why = events.LIFE_CAUSE_AMENDED
    event = events.LifeChanged(seat=player.seat, change=life - player.life, life=life, why=why)
    changed = agenda.emit(event, *grounds)
    agenda.blows.pop(player.id, None)
    if player.fallen:
        agenda.blows[player.id] = ("A8.3", changed)


def _set_damage(agenda: Agenda, change: SetDamage, grounds: Grounds) -> None:
    animal = agenda.state.things.get(change.object_id)
    if not isinstance(animal, Animal):
        raise BadInput(f"No animal in play has the id {change.object_id}.")
    if change.damage > LARGEST:
        raise BadInput(_TOO_LARGE)
    event = events.DamageSet(object_id=animal.id, card=animal.card.id, damage=change.damage)
    changed = agenda.emit(event, *grounds)
    agenda.blows.pop(animal.id, None)
    if animal.doomed:
        agenda.blows[animal.id] = ("A8.1", changed)


def _move_card(agenda: Agenda, change: MoveCard, grounds: Grounds) -> None:
    state, to, how = agenda.state, change.to_zone, events.MOVE_AMENDED
    piece = _named_card(state, change)
    player = state.players[piece.seat]
    if to not in _FOR_ANY_CARD and _KIND_FOR.get(to) != piece.card.kind:
        raise BadInput.saying("That card cannot go to that zone.", "そのゾーンには置けません。")
    if to == piece.zone and to != pb.ZONE_EQUIPMENT:
        raise BadInput.saying("The card is already in that zone.", "すでにそのゾーンにあります。")
    if to == pb.ZONE_BATTLE and state.room(piece.seat) <= 0:
        raise BadInput.saying("That battle zone is full.", "バトルゾーンに空きがありません。")
    if {piece.zone, to} == zones.HIDDEN:
        moved = zones.move_unseen(agenda, piece, to, how, grounds)
    elif to == pb.ZONE_FIELD:
        moved = zones.lay_field(agenda, piece, how, grounds)
    elif to == pb.ZONE_EQUIPMENT:
        moved = zones.move(agenda, piece, to, how, grounds, _bearer(state, change, piece))
    else:
        moved = zones.remove(agenda, piece, to, how, grounds)
    if to == pb.ZONE_DECK:
        zones.shuffle(agenda, piece.seat, player.deck, (grounds[0], "", moved))
    zones.note_empty_deck(agenda, player, moved)


def _named_card(state: AnimalsState, change: MoveCard) -> Piece:
    if change.object_id:
        piece = state.things.get(change.object_id)
        if not isinstance(piece, Piece):
            raise BadInput(f"No card has the id {change.object_id}.")
        return piece
    player = _player(state, change.seat)
    piles = {
        pb.ZONE_HAND: player.hand,
        pb.ZONE_DECK: player.deck,
        pb.ZONE_EXCLUDED: player.excluded,
    }
    if change.card and change.card not in state.cards:
        ids = {name: card.id for card in state.cards.values() for name in card.names.values()}
        meant = ids.get(closest(change.card, ids), "")
        raise BadInput(Fault(message=f"No card has the id {quote(change.card)}.", suggestion=meant))
    if change.card not in piles.get(change.from_zone, ()):
        raise BadInput("Name an object, or a card in that seat's hand, deck or excluded cards.")
    return zones.unnamed(state.cards[change.card], player.seat, change.from_zone)


def _bearer(state: AnimalsState, change: MoveCard, piece: Piece) -> Thing:
    bearer = state.things.get(change.bearer_id)
    if not isinstance(bearer, Animal | Player) or bearer.seat != piece.seat:
        raise BadInput.saying(
            "Name the equipment's owner, or one of their animals, as its bearer.",
            "装備先には、装備品の持ち主かその動物を選んでください。",
        )
    return bearer
