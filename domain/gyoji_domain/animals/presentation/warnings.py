"""What a person is asked before a move that they may well regret."""

from collections.abc import Mapping

from google.protobuf.message import Message

from gyoji.api.animals.v1 import command_pb2 as commands
from gyoji.api.animals.v1.card_pb2 import KIND_ENERGY
from gyoji.api.animals.v1.view_pb2 import View
from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji_domain.animals.cards.definitions import Definition
from gyoji_domain.animals.presentation import prices
from gyoji_domain.animals.presentation.labels import all_pieces
from gyoji_domain.engine.voice import Voice

_HARMLESS = frozenset({commands.Attack, commands.Charge, commands.PassWindow, Choose})


def warning(cards: Mapping[str, Definition], view: View, command: Message, voice: Voice) -> str:
    if type(command) in _HARMLESS:
        return ""
    if isinstance(command, commands.EndTurn):
        player = view.players[view.turn_seat]
        if player.charged or all(cards[held.card].kind != KIND_ENERGY for held in player.hand):
            return ""
        return voice.say(
            "You have not charged an energy this turn, and you have one in your hand.",
            "手札にエナジーがありますが、このターンはまだチャージしていません。",
        )
    seat, life = _life_paid(cards, view, command)
    if not life or life < (left := view.players[seat].life):
        return ""
    return voice.say(
        f"This costs {life} life and you have {left}, so you will lose the game.",
        f"ライフを{life}失います。残りは{left}なので、この対戦に負けます。",
    )


def _life_paid(cards: Mapping[str, Definition], view: View, command: Message) -> tuple[int, int]:
    """Who pays life for a legal move, and how much."""
    seat, cost = view.turn_seat, None
    if isinstance(command, commands.Play):
        cost = prices.cost_of_playing(cards, view, command)
    elif isinstance(command, commands.UseAbility | commands.DropEquipment):
        piece = next(piece for piece in all_pieces(view) if piece.id == command.object_id)
        if isinstance(command, commands.DropEquipment):
            return piece.seat, cards[piece.card].health
        seat, cost = piece.seat, prices.cost_of_using(cards[piece.card], command)
        if piece.id == view.field.id:
            seat = view.turn_seat
    return seat, cost.life if cost else 0
