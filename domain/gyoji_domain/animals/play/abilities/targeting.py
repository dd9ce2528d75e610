"""An effect as it is being done: its targets, its amounts and its questions."""

from collections.abc import Sequence
from dataclasses import dataclass

from gyoji.api.animals.v1 import agenda_pb2
from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1 import event_pb2 as events
from gyoji_domain.animals.cards.abilities import Effect
from gyoji_domain.animals.play.agenda import Agenda, Grounds
from gyoji_domain.animals.state.game import FOLLOWS_SINCE, Player, Thing
from gyoji_domain.animals.state.pieces import Piece
from gyoji_domain.animals.state.selectors import Evaluator

_EXTRA_TURNS = {pb.DURATION_TURN: 0, pb.DURATION_NEXT_TURN: 1}


@dataclass(slots=True)
class EffectContext:
    """One effect of an ability, as it is being done."""

    agenda: Agenda
    task: agenda_pb2.AbilityTask
    effect: Effect
    evaluator: Evaluator
    rule: str
    """The rule of the ability's timing, for an effect that has none of its own."""

    def grounds(self, rule: str = "") -> Grounds:
        return rule or self.rule, self.task.card, self.task.cause

    def amount(self) -> int:
        return max(0, self.evaluator.amount(self.effect.amount))

    def until_turn(self) -> int:
        duration = self.effect.duration
        return self.agenda.state.turn + _EXTRA_TURNS[duration] if duration else 0

    def players(self) -> list[Player]:
        return [p for p in self.evaluator.select(self.effect.target) if isinstance(p, Player)]

    def targets(self, most: int | None = None) -> list[Thing]:
        """Pick the targets, asking if need be, and remember them as `same`."""
        task, selector = self.task, self.effect.target
        found = self.evaluator.candidates(self.effect)
        if selector.chooses:
            count = selector.count if most is None else min(most, selector.count)
            found = self._random(found, count) if selector.random else self._chosen(found, count)
        # The evaluator keeps the earlier targets, which this effect's amounts may read.
        task.same_ids[:] = [thing.id for thing in found]
        return found

    def pieces(self, most: int | None = None) -> list[Piece]:
        return [thing for thing in self.targets(most) if isinstance(thing, Piece)]

    def follow(self, pieces: Sequence[Piece], new_ids: Sequence[int]) -> None:
        """Wherever the ability meant these cards, it now means their new forms (A1.8r)."""
        task = self.task
        task.same_ids[:] = new_ids
        if self.agenda.state.revision >= FOLLOWS_SINCE:
            now = {piece.id: new_id for piece, new_id in zip(pieces, new_ids, strict=True)}
            for reference in ("object_id", "that_id", "bearer_id"):
                if new_id := now.get(getattr(task, reference)):
                    setattr(task, reference, new_id)

    def _chosen(self, found: list[Thing], count: int) -> list[Thing]:
        task, named = self.task, []
        if task.target_id and not task.effect and count:
            named = [thing for thing in found if thing.id == task.target_id]
            found = [thing for thing in found if thing.id != task.target_id]
            count -= 1
        grounds = self.grounds("A6.20")
        return named + self.agenda.choose(task.seat, agenda_pb2.TOPIC_TARGET, found, count, grounds)

    def _random(self, found: list[Thing], count: int) -> list[Thing]:
        if len(found) <= count:
            return found
        agenda, seat = self.agenda, self.task.seat
        picked = [found.pop(agenda.table.pick(len(found), "target", seat)) for _ in range(count)]
        event = events.TargetsRolled(
            object_ids=[thing.id for thing in picked],
            cards=[thing.card.id if isinstance(thing, Piece) else "" for thing in picked],
        )
        agenda.emit(event, *self.grounds())
        return picked

    def ask_hidden(
        self, seat: int, topic: agenda_pb2.Topic.ValueType, fewest: int, most: int
    ) -> Sequence[str]:
        """Cards in a hand or deck. Whether this asks, and for how many, depends on no secret."""
        if most <= 0:
            return ()
        question = agenda_pb2.Question(
            topic=topic, card=self.task.card, minimum=fewest, maximum=most
        )
        return self.agenda.ask(seat, question, self.grounds("A6.20"))
