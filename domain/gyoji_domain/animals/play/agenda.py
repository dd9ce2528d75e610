"""One action and all that it leads to: the agenda, while `decide` works through it."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any, NoReturn, TypeVar

from google.protobuf.message import Message

from gyoji.api.animals.v1 import agenda_pb2 as pb
from gyoji.api.animals.v1.card_pb2 import ZONE_DROP, ZONE_ENERGY
from gyoji.api.animals.v1.event_pb2 import ChoiceAsked, WindowOpened
from gyoji_domain.animals.cards.abilities import Ability
from gyoji_domain.animals.state.budget import STEPS_AN_EVENT, OverBudget
from gyoji_domain.animals.state.game import FOLLOWS_SINCE, IN_PLAY, AnimalsState, Thing
from gyoji_domain.animals.state.pieces import Animal, Piece
from gyoji_domain.animals.state.positions import counter_messages, read_counters
from gyoji_domain.animals.state.selectors import Values
from gyoji_domain.engine.limits import MAX_COMMIT_BYTES
from gyoji_domain.engine.table import Table

MOST_EVENTS = MOST_EFFECTS = 10_000
MOST_OBJECTS = 1_000
MOST_BYTES = MAX_COMMIT_BYTES - 2**20
"""Of one command's events. The rest is room for those that come before the next weighing."""
_WEIGHED_EVERY = 32
_BYTES_AROUND = 32
"""An event or a roll takes no more than this in a commit, beyond its message and its source."""

M = TypeVar("M", bound=Message)
Task = pb.PlayTask | pb.AbilityTask | pb.AttackTask | pb.TurnEndTask | pb.WindowTask
Grounds = tuple[str, str, int]
"""The rule, the source card and the cause of an event."""

_TASK_FIELDS: dict[type[Task], Any] = {
    pb.PlayTask: "play",
    pb.AbilityTask: "ability",
    pb.AttackTask: "attack",
    pb.TurnEndTask: "turn_end",
    pb.WindowTask: "window",
}
_SIDES_OF_AN_ATTACK = {pb.AttackTask: ("attacker_id", "target_id"), pb.AbilityTask: ("foe_id",)}
_PILES = (ZONE_ENERGY, ZONE_DROP)


class Paused(Exception):
    """Unwinds the rules once the agenda is safe in an event."""


class Agenda:
    """A step that asks something emits nothing before it asks, as the answer runs it again."""

    __slots__ = (
        "answer", "began", "blows", "brawls", "changes", "departed", "emit", "queue", "refreshed",
        "size", "slayers", "state", "steps", "table", "tasks", "triggered", "turn_started",
        "weighed",
    )  # fmt: skip

    def __init__(self, table: Table[AnimalsState]) -> None:
        self.table, self.state, self.emit = table, table.state, table.emit
        self.tasks: list[Task] = []
        self.queue: deque[pb.AbilityTask] = deque()
        self.brawls: list[pb.AttackTask] = []
        self.triggered: list[tuple[tuple[bool, bool, int, int], pb.AbilityTask]] = []
        """The abilities that the present step has triggered, each after its place in A8.2."""
        self.departed: dict[int, Values] = {}
        self.blows: dict[int, tuple[str, int]] = {}
        self.slayers: dict[int, Animal] = {}
        """Who dealt each fatal blow of the battle that the next check follows."""
        self.changes: dict[int | str, Grounds] = {}
        """What has happened to each animal and card in play since stats were last worked out."""
        self.turn_started = 0
        """The event of a turn's start, until the check after which its abilities trigger (A9.3)."""
        self.answer: Sequence[str] | None = None
        self.began = self.refreshed = self.weighed = table.sequence
        self.steps = self.size = 0
        self.state.open_budget()

    @classmethod
    def resuming(cls, table: Table[AnimalsState], saved: pb.Agenda) -> "Agenda":
        agenda, saved = cls(table), _copy(saved)
        agenda.tasks = [task_in(entry) for entry in saved.tasks]
        agenda.queue.extend(saved.queue)
        agenda.brawls.extend(saved.brawls)
        for last in saved.departed:
            numbers = last.attack, last.health, last.damage, last.cost
            agenda.departed[last.object_id] = Values(*numbers, 0, read_counters(last.counters))
        agenda.blows = {blow.object_id: (blow.rule, blow.cause) for blow in saved.blows}
        return agenda

    def trigger(self, piece: Piece, timing: int, cause: int, foe: int = 0) -> None:
        """Set off a card's own abilities of that timing."""
        for ability in piece.card.timed.get(timing, ()):
            self.set_off(piece, ability, piece.seat, cause, foe)

    def set_off(
        self, piece: Piece, ability: Ability, seat: int, cause: int, foe: int = 0, that: int = 0
    ) -> None:
        task = pb.AbilityTask(
            seat=seat,
            card=piece.card.id,
            object_id=piece.id,
            ability=ability.index,
            foe_id=foe,
            that_id=that,
            cause=cause,
        )
        waits, age = seat != self.state.turn_seat, piece.first_id or piece.id
        self.triggered.append(((waits, piece.zone not in IN_PLAY, age, ability.index), task))

    def queue_triggered(self) -> None:
        """The turn player's first, then cards in play by age, then others, then printed order."""
        self.triggered.sort(key=lambda entry: entry[0])
        self.queue.extend(task for _, task in self.triggered)
        self.triggered.clear()

    def cancel_waiting(self, object_id: int) -> None:
        """The abilities of that object that have not begun never will."""
        self.state.spend(len(self.triggered) + len(self.queue))
        self.triggered[:] = [entry for entry in self.triggered if entry[1].object_id != object_id]
        self.queue = deque(task for task in self.queue if task.object_id != object_id)

    def replace_fighter(self, old_id: int, new_id: int) -> None:
        """A transformed animal keeps its part in an attack, and so stays a `foe` (A9.4, A4.6r)."""
        tasks: list[Task] = [task for task in self.tasks if isinstance(task, pb.AttackTask)]
        if self.state.revision >= FOLLOWS_SINCE:
            tasks = [*self.tasks, *self.brawls, *self.queue, *(task for _, task in self.triggered)]
            self.state.spend(len(tasks))
        for task in tasks:
            for side in _SIDES_OF_AN_ATTACK.get(type(task), ()):
                if getattr(task, side) == old_id:
                    setattr(task, side, new_id)

    def stop_if_endless(self) -> None:
        state, sequence = self.state, self.table.sequence
        objects = len(state.things) + len(self.queue) + len(self.brawls)
        events = sequence - self.began
        if events > MOST_EVENTS or self.steps > MOST_EFFECTS or objects > MOST_OBJECTS:
            self.give_up("A8.6")
        state.steps += 2 + (objects >> 3)
        if sequence - self.weighed >= _WEIGHED_EVERY or state.steps > state.budget:
            self.weigh()

    def weigh(self) -> None:
        """Count the latest events against the budget, and against the size of a commit."""
        facts, count = self.table.facts, self.table.sequence - self.weighed
        self.weighed += count
        for fact in facts[len(facts) - count :]:
            around = _BYTES_AROUND * (1 + len(fact.rolls))
            self.size += fact.event.ByteSize() + len(fact.source) + around
        if self.size > MOST_BYTES:
            raise OverBudget
        self.state.spend(STEPS_AN_EVENT * count)

    def give_up(self, rule: str) -> NoReturn:
        self.table.end("ENDLESS", rule, draw=True, cause=self.table.sequence)

    def ask(self, seat: int, question: pb.Question, grounds: Grounds) -> Sequence[str]:
        """The answer, if it has come. Otherwise the game stops here."""
        if self.answer is None:
            event = ChoiceAsked()
            event.pause.question.CopyFrom(question)
            self.pause(seat, event, grounds)
        answer, self.answer = self.answer, None
        return answer

    def agree(self, seat: int, card: str, cause: int) -> bool:
        question = pb.Question(topic=pb.TOPIC_MAY, card=card, minimum=1, maximum=1)
        return self.ask(seat, question, ("A6.12", card, cause))[0] == "yes"

    def choose(
        self,
        seat: int,
        topic: pb.Topic.ValueType,
        among: Sequence[Thing],
        count: int,
        grounds: Grounds,
    ) -> list[Thing]:
        """So many of those open things. With one possible outcome nobody is asked (A6.20)."""
        if len(among) <= count or not count or self._interchangeable(among):
            return list(among[:count])
        ids = [thing.id for thing in among]
        question = pb.Question(
            topic=topic, card=grounds[1], candidate_ids=ids, minimum=count, maximum=count
        )
        picks = self.ask(seat, question, grounds)
        return [thing for thing in among if str(thing.id) in picks]

    def _interchangeable(self, things: Sequence[Thing]) -> bool:
        """Copies in an energy or drop zone, with nothing to tell one from another."""
        looks = set()
        for thing in things:
            if not isinstance(thing, Piece) or thing.zone not in _PILES or thing.card.at_will:
                return False
            exhausted = thing.id in self.state.players[thing.seat].exhausted
            looks.add((thing.card.id, thing.seat, thing.zone, exhausted))
        return len(looks) == 1

    def pause(self, seat: int, event: ChoiceAsked | WindowOpened, grounds: Grounds) -> NoReturn:
        event.pause.seat = seat
        self._write(event.pause.agenda)
        self.emit(event, *grounds)
        raise Paused

    def _write(self, saved: pb.Agenda) -> None:
        for task in self.tasks:
            getattr(saved.tasks.add(), _TASK_FIELDS[type(task)]).CopyFrom(task)
        saved.queue.extend(self.queue)
        saved.brawls.extend(self.brawls)
        for named in sorted(self.departed.keys() & _named_by((*self.tasks, *self.queue))):
            attack, health, damage, cost, _, counters = self.departed[named]
            saved.departed.add(
                object_id=named, attack=attack, health=health, damage=damage, cost=cost
            ).counters.extend(counter_messages(counters))
        for object_id, (rule, cause) in self.blows.items():
            saved.blows.add(object_id=object_id, rule=rule, cause=cause)
        saved.events = self.table.sequence - self.began + 1
        saved.steps = self.steps


def task_in(entry: pb.Task) -> Task:
    task: Task = getattr(entry, entry.WhichOneof("kind") or "window")
    return task


def tasks_in(saved: pb.Agenda) -> list[Task]:
    """Those under way and those that wait."""
    return [*map(task_in, saved.tasks), *saved.queue, *saved.brawls]


def forget_causes(saved: pb.Agenda) -> None:
    """For an agenda from another game, whose events this one does not have."""
    for task in tasks_in(saved):
        task.cause = 0
    for blow in saved.blows:
        blow.cause = 0


def _named_by(tasks: Iterable[Task]) -> set[int]:
    abilities = [task for task in tasks if isinstance(task, pb.AbilityTask)]
    return {
        named
        for a in abilities
        for named in (a.object_id, a.foe_id, a.that_id, a.bearer_id, *a.same_ids)
    }


def _copy(message: M) -> M:
    twin = type(message)()
    twin.CopyFrom(message)
    return twin
