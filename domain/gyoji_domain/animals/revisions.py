"""What a comparison of one game under two revisions needs to know."""

from collections.abc import Iterator, Mapping

from google.protobuf.message import Message

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1 import event_pb2 as events
from gyoji.api.animals.v1.command_pb2 import Agree
from gyoji_domain.animals.cards.definitions import Definition

ADDED_DETAILS: Mapping[type[Message], tuple[str, ...]] = {
    events.RedrawOffered: ("starting_life",),
    events.TurnStarted: ("readied_ids",),
    events.TurnEnded: ("expired",),
    events.EnergyPaid: ("energy_ids",),
    events.AnimalTransformed: ("first_id",),
}
_ARRIVALS = {"summon", "revive", "search", "look"}


def met_by(event: Message, source_id: str, cards: Mapping[str, Definition]) -> Iterator[str]:
    """The changed rules that may lie behind an event which cites another, or a refused command."""
    if isinstance(event, Agree):
        yield "A3.6"
    elif isinstance(event, events.PositionSet):
        sides, field = event.position.players, event.position.field.card
        animals = [animal for side in sides for animal in side.animals]
        if any(side.known_cards for side in sides):
            yield "A1.11"
        if any(side.seen_top or side.seen_bottom for side in sides):
            yield "A1.12"
        if any(aura.source == field for animal in animals for aura in animal.auras):
            yield "A3.8r"
        if any(animal.first_id for animal in animals):
            yield "A9.4"
    elif source := cards.get(source_id):
        if isinstance(event, events.AbilityUsed) and source_id in _forms(cards):
            yield "A9.4"
        kinds = {effect.kind for ability in source.abilities for effect in ability.effects}
        if source.kind == pb.KIND_FIELD:
            yield "A3.8r"
        if kinds & {"revive", "transform"}:
            yield "A1.8r"
        if kinds & _ARRIVALS or pb.TIMING_ON_ENTER in source.reactions:
            yield "A6.1r"
        if any(a.timing in (pb.TIMING_ON_ATTACK, pb.TIMING_ON_BATTLE) for a in source.abilities):
            yield "A4.6r"


def _forms(cards: Mapping[str, Definition]) -> set[str]:
    """The cards that another can transform into."""
    abilities = (ability for card in cards.values() for ability in card.abilities)
    return {e.card for ability in abilities for e in ability.effects if e.kind == "transform"}
