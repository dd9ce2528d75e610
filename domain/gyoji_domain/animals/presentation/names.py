"""Names that tell the things on the table apart, such as "Ann's Wolf B". They are open to all."""

from collections.abc import Sequence
from string import ascii_uppercase

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.presentation.wording import Words
from gyoji_domain.animals.state.game import AnimalsState, Player
from gyoji_domain.animals.state.pieces import Animal, Piece

_ZONES = {pb.ZONE_BATTLE: "animals", pb.ZONE_ENERGY: "energy", pb.ZONE_DROP: "drop"}


class Names(dict[int, str]):
    """By object id. Each is worked out when it is first wanted."""

    def __init__(self, state: AnimalsState, words: Words) -> None:
        self.state, self.words = state, words

    def __missing__(self, object_id: int) -> str:
        thing = self.state.things.get(object_id)
        if isinstance(thing, Player):
            return self.words.player(thing.seat)
        self[object_id] = name = self._name(thing) if thing else f"#{object_id}"
        return name

    def _name(self, piece: Piece) -> str:
        """Cards of one name are told apart by whose zone they are in, and within it by letters."""
        state, w, owner = self.state, self.words, ""
        zone: Sequence[Piece | None] = (state.field, state.playing)
        if zone_name := _ZONES.get(piece.zone):
            zone = getattr(state.players[piece.seat], zone_name)
            opposite = getattr(state.players[1 - piece.seat], zone_name)
            if piece.card in [other.card for other in opposite]:
                owner = w.player(piece.seat)
        elif isinstance(bearer := state.things.get(piece.bearer), Animal | Player):
            zone, owner = bearer.equipment, self[bearer.id]
        name = w.card(piece.card.id)
        copies = [other for other in zone if other and other.card is piece.card]
        if len(copies) > 1 and piece in copies:
            place = copies.index(piece)
            letter = ascii_uppercase[place : place + 1] or place + 1
            name = w.say(f"{name} {letter}", f"{name}{letter}")
        return w.say(f"{owner}'s {name}", f"{owner}の{name}") if owner else name
