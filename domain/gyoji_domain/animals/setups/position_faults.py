"""What can be wrong with a position, whoever wrote it."""

from collections.abc import Collection, Iterator
from itertools import islice

from google.protobuf.message import Message

from gyoji.api.animals.v1 import agenda_pb2
from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1.event_pb2 import ChoiceAsked, WindowOpened
from gyoji.api.animals.v1.piece_pb2 import Modifier, Piece
from gyoji.api.animals.v1.position_pb2 import Position, Side
from gyoji.api.common.v1.text_pb2 import Fault
from gyoji_domain.animals.play.agenda import MOST_OBJECTS, Agenda, tasks_in
from gyoji_domain.animals.play.resolution import resolve
from gyoji_domain.animals.setups.defaults import BASIC_ENERGY, filled, pieces_in
from gyoji_domain.animals.setups.invariants import impossibilities, unsettled
from gyoji_domain.animals.state import pieces
from gyoji_domain.animals.state.game import MOST_CARDS, AnimalsState
from gyoji_domain.animals.state.pieces import FIRST_CARD_ID, LARGEST
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.table import Table
from gyoji_domain.parsing.faults import quote
from gyoji_domain.parsing.near_miss import closest

MOST_BYTES = 1 << 20
MOST_PARTS = 10_000
"""Cards, modifiers, tasks and whatever else stands in a list. A real position has under 200."""
LARGEST_ID = 10**9
MOST_FAULTS = 20

_KEYWORDS = frozenset(pb.Keyword.values()) - {pb.KEYWORD_UNSPECIFIED}
_BLOW_RULES = frozenset({"A4.4", "A6.19", "A7.9", "A7.9r", "A8.1", "A8.3", "A8.4"})
_KINDS = {
    "animals": pb.KIND_ANIMAL,
    "energy": pb.KIND_ENERGY,
    "equipment": pb.KIND_EQUIPMENT,
    "field": pb.KIND_FIELD,
}


def check_position(
    table: Table[AnimalsState], position: Position, counter_names: Collection[str]
) -> None:
    """Raise BadInput unless play can go on from there. The table must be a spare one."""
    state = table.state
    if position.ByteSize() > MOST_BYTES:
        raise BadInput(f"A position can take at most {MOST_BYTES:,} bytes.")
    if _parts(position, MOST_PARTS) > MOST_PARTS:
        raise BadInput(f"A position can have at most {MOST_PARTS:,} items in all its lists.")
    if faults := list(islice(_faults(state, position, counter_names), MOST_FAULTS)):
        raise BadInput(*faults)
    filled(state, position)
    if state.steps > state.budget:
        raise BadInput("The continuous abilities here are too much work to apply (A8.6s).")
    problems = list(impossibilities(state))
    if state.pause is None:
        problems += unsettled(state)
    else:
        problems += _misfits(state, state.pause.agenda)
    if problems:
        raise BadInput(*problems)
    if state.pause is not None and not _asks_the_same(table, state.pause):
        message = "This is not what the agenda would ask in this position."
        raise BadInput(Fault(field="pause", message=message))


def _parts(message: Message, most: int) -> int:
    """The items in all its lists. The count stops soon after it passes `most`."""
    count = 0
    for field, value in message.ListFields():
        count += len(value) if field.is_repeated else 0
        for part in (value if field.is_repeated else [value]) if field.message_type else ():
            if count > most:
                return count
            count += _parts(part, most - count)
    return count


def _misfits(state: AnimalsState, work: agenda_pb2.Agenda) -> Iterator[str]:
    """Work that cannot be under way on this table."""
    playing = state.playing
    for place, task in enumerate(tasks_in(work)):
        if isinstance(task, agenda_pb2.PlayTask | agenda_pb2.TurnEndTask) and place:
            yield "A play or a turn's end can only be the agenda's first task."
            return
        if isinstance(task, agenda_pb2.PlayTask) and playing is not None:
            if (task.seat, task.card) != (playing.seat, playing.card.id):
                yield "The agenda plays another card than `playing`."
        elif isinstance(task, agenda_pb2.AbilityTask):
            named = [state.things.get(object_id) for object_id in task.same_ids]
            zones = {thing.zone for thing in named if isinstance(thing, pieces.Piece)}
            if len(zones) > 1 or len(set(task.same_ids)) < len(named):
                yield "An effect works on different objects of one zone: correct `same_ids`."
                return


def _asks_the_same(table: Table[AnimalsState], pause: agenda_pb2.Pause) -> bool:
    state = table.state
    steps = state.steps
    state.pause = None
    with table:
        agenda = Agenda.resuming(table, pause.agenda)
        state.steps = steps
        resolve(agenda)
    event = table.facts[0].event if table.facts else None
    return isinstance(
        event, ChoiceAsked if pause.HasField("question") else WindowOpened
    ) and _summary(state.pause) == _summary(pause)


def _summary(pause: agenda_pb2.Pause | None) -> object:
    """The question must be the innermost task's own, with no step taken on the way to it."""
    return pause and (pause.seat, pause.question, tasks_in(pause.agenda))


def _faults(
    state: AnimalsState, position: Position, counter_names: Collection[str]
) -> Iterator[Fault]:
    exact = position.next_id
    if len(position.players) > 2 or (exact and len(position.players) < 2):
        yield Fault(field="players", message="A game has two players.")
    if position.turn_seat > 1:
        yield Fault(field="turn_seat", message="The seats are 0 and 1.")
    if position.turn > LARGEST:
        yield Fault(field="turn", message=f"Numbers stop at {LARGEST:,}.")
    if exact and not FIRST_CARD_ID <= exact <= LARGEST_ID:
        yield Fault(field="next_id", message=f"Ids run from {FIRST_CARD_ID} to {LARGEST_ID:,}.")
    for seat, side in enumerate(position.players):
        yield from _side_faults(state, side, f"players[{seat}]", bool(exact))
    seen: set[int] = set()
    for path, piece in pieces_in(position):
        yield from _piece_faults(state, piece, path)
        yield from _counter_faults(piece, f"{path}.counters", counter_names)
        if piece.id in seen or (
            (piece.id or exact) and not FIRST_CARD_ID <= piece.id < (exact or LARGEST_ID)
        ):
            message = "Each card needs an id of its own, from 3 up and below any `next_id`."
            yield Fault(field=f"{path}.id", message=message)
        seen |= {piece.id} - {0}
    if position.HasField("pause") and not _is_sound(state, position.pause):
        yield Fault(field="pause", message="This names a seat, card or step that does not exist.")


def _side_faults(state: AnimalsState, side: Side, path: str, exact: bool) -> Iterator[Fault]:
    if abs(side.life) > LARGEST:
        yield Fault(field=f"{path}.life", message=f"Numbers stop at {LARGEST:,}.")
    if exact and not side.HasField("life"):
        yield Fault(field=f"{path}.life", message="Give the life, or leave `next_id` out.")
    if exact and (side.HasField("deck_size") or side.HasField("ready_energy")):
        message = "With `next_id` nothing is filled in: leave out `deck_size` and `ready_energy`."
        yield Fault(field=path, message=message)
    zones = (side.hand, side.animals, side.energy, side.equipment, side.drop_zone, side.excluded)
    cards = sum(map(len, zones)) + max(len(side.deck), side.deck_size)
    cards += sum(len(animal.equipment) for animal in side.animals)
    if cards + sum(getattr(side.ready_energy, name) for name in BASIC_ENERGY) > MOST_CARDS:
        yield Fault(field=path, message=f"A player can have at most {MOST_CARDS} cards.")
    if len(side.protections) > MOST_OBJECTS or not all(
        _protects(state, m) for m in side.protections
    ):
        message = f"A protection has a card as its source and prevents from 1 to {LARGEST:,}."
        yield Fault(field=f"{path}.protections", message=message)
    for name in ("hand", "deck", "excluded"):
        for place, card in enumerate(getattr(side, name)):
            yield from _card_faults(state, card, f"{path}.{name}[{place}]", 0)


def _protects(state: AnimalsState, given: Modifier) -> bool:
    alone = Modifier(source=given.source, until_turn=given.until_turn, prevents=given.prevents)
    known = not given.source or given.source in state.cards
    return given == alone and known and 0 < given.prevents <= LARGEST


def _card_faults(state: AnimalsState, card_id: str, path: str, kind: int) -> Iterator[Fault]:
    card = state.cards.get(card_id)
    if card is None:
        message = f"This game has no card {quote(card_id)}."
        yield Fault(field=path, message=message, suggestion=closest(card_id, state.cards))
    elif kind not in (0, card.kind) or (card.token and kind != pb.KIND_ANIMAL):
        yield Fault(field=path, message=f"The card {quote(card_id)} cannot be in this zone.")


def _piece_faults(state: AnimalsState, piece: Piece, path: str) -> Iterator[Fault]:
    zone = path.rpartition(".")[2].partition("[")[0]
    yield from _card_faults(state, piece.card, f"{path}.card", _KINDS.get(zone, 0))
    modifiers = [*piece.modifiers, *piece.auras]
    numbers = [piece.damage, piece.attack, piece.health]
    numbers += [number for m in modifiers for number in (m.attack, m.health, m.prevents)]
    if piece.seat > 1:
        yield Fault(field=f"{path}.seat", message="The seats are 0 and 1.")
    if max(map(abs, numbers)) > LARGEST:
        yield Fault(field=path, message=f"Numbers stop at {LARGEST:,}.")
    if not {*piece.keywords, *(k for m in modifiers for k in m.keywords)} <= _KEYWORDS:
        yield Fault(field=f"{path}.keywords", message="This is not a keyword.")
    if len(modifiers) > MOST_OBJECTS or any(
        m.source not in state.cards for m in modifiers if m.source
    ):
        yield Fault(field=f"{path}.modifiers", message="These are too many, or name no card.")
    is_a_boost = all(_only_boosts(modifier) for modifier in piece.modifiers)
    may_be_modified = zone == "equipment" and is_a_boost and not piece.auras
    has_more = piece.equipment or piece.damage or (modifiers and not may_be_modified)
    if zone != "animals" and has_more:
        message = "Only an animal in play has equipment, damage, or modifiers other than a boost."
        yield Fault(field=path, message=message)
    if piece.counters and zone not in ("animals", "equipment", "field"):
        yield Fault(field=f"{path}.counters", message="Only a card in play has counters.")


def _only_boosts(m: Modifier) -> bool:
    return m == Modifier(source=m.source, attack=m.attack, health=m.health, until_turn=m.until_turn)


def _counter_faults(piece: Piece, path: str, known: Collection[str]) -> Iterator[Fault]:
    counters = piece.counters
    for counter in counters:
        if counter.name not in known:
            message = f"No card of this game adds a counter called {quote(counter.name)}."
            yield Fault(field=path, message=message, suggestion=closest(counter.name, known))
    names = {counter.name for counter in counters}
    if len(names) < len(counters) or not all(0 < c.count <= LARGEST for c in counters):
        yield Fault(field=path, message=f"Name each once, with a count from 1 to {LARGEST:,}.")


def _is_sound(state: AnimalsState, pause: agenda_pb2.Pause) -> bool:
    work = pause.agenda
    if pause.seat > 1 or not work.tasks or not all(t.WhichOneof("kind") for t in work.tasks):
        return False
    tasks = tasks_in(work)
    for task in tasks:
        if not isinstance(task, agenda_pb2.TurnEndTask) and task.seat > 1:
            return False
        if (
            isinstance(task, agenda_pb2.PlayTask | agenda_pb2.AbilityTask)
            and task.card not in state.cards
        ):
            return False
        if isinstance(task, agenda_pb2.AbilityTask) and task.ability >= len(
            state.cards[task.card].abilities
        ):
            return False
    return len(tasks) <= 2 * MOST_OBJECTS and all(blow.rule in _BLOW_RULES for blow in work.blows)
