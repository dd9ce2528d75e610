"""The ways in which a player can pay for a move (A3.6)."""

from collections.abc import Iterator

from google.protobuf.message import Message

from gyoji.api.animals.v1.command_pb2 import Play, UseAbility
from gyoji_domain.animals.state import energy
from gyoji_domain.animals.state.game import AnimalsState


def ways_to_pay(state: AnimalsState, seat: int, command: Message) -> Iterator[Message]:
    """An allowed command that names its payment, once with each payment of that size."""
    if not isinstance(command, Play | UseAbility) or not command.payment.ByteSize():
        return
    price, ready = sum(energy.purse_of(command.payment)), state.players[seat].ready
    colour = state.cards[command.card].paid_with if isinstance(command, Play) else 0
    instant, meat, plant, fish = (
        held if not colour or kind in (colour, energy.INSTANT) else 0
        for kind, held in enumerate(ready)
    )
    for spark in range(instant + 1):
        for red in range(min(meat, price - spark), -1, -1):
            rest = price - spark - red
            for green in range(min(plant, rest), max(0, rest - fish) - 1, -1):
                way = type(command).FromString(command.SerializeToString())
                way.payment.CopyFrom(energy.energy_message((spark, red, green, rest - green)))
                yield way
