"""Replace all that a viewer cannot know, and what that viewer is shown must not change."""

from collections.abc import Iterator
from random import Random
from typing import Any

from google.protobuf.message import Message

from gyoji.api.common.v1.table_pb2 import Shuffled
from gyoji_domain.engine.chance import Chance, Stream
from gyoji_domain.engine.match.secrecy import redacted
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.table import Table
from gyoji_domain.engine.viewer import Viewer
from gyoji_testing.odd_commands import kinds
from gyoji_testing.playouts import Step, table_at, viewers, voices
from gyoji_testing.plug import Plug


def shown(rules: AnyRules, state: Any, viewer: Viewer, commands: list[Message]) -> dict[str, Any]:
    """Every output that the viewer can get from a state."""
    view = rules.view(state, viewer)
    outputs = {"view": view, "turn": list(rules.waiting_for(state))}
    if (seat := viewer.seat) is not None:
        listed = outputs["legal actions"] = list(rules.legal(state, seat))
        outputs["refusals"] = [rules.check(state, seat, command) for command in commands]
        for voice in voices(rules):
            outputs[f"{voice.language} choice"] = rules.choice(state, seat, voice)
            outputs[f"{voice.language} labels"] = rules.labels(view, listed + commands, voice)
    return outputs


def told(table: Table[Any], viewer: Viewer) -> list[tuple[Any, ...]]:
    """A table's events, with their numbers and grounds, as the viewer gets them."""
    return [
        (
            redacted(table.rules, f.event, viewer),
            *(f.sequence, f.rule, f.source, f.cause),
        )
        for f in table.facts
    ]


class Secrecy(Plug):
    def twins(self, step: Step, viewer: Viewer, rng: Random) -> Iterator[Any]:
        """Positions that the viewer cannot tell from the real one, made in two unrelated ways."""
        rules = step.rules
        yield rules.imagine(rules.view(step.state, viewer), Stream(rng.randbytes(32), "imagine"))
        real = rules.position(step.state)
        disguised = type(real).FromString(real.SerializeToString())
        self.disguise(disguised, viewer, rng)
        yield disguised

    def test_views_actions_labels_choices_and_refusals_do_not_depend_on_a_secret(self) -> None:
        rng, changed = Random(1), [0, 0]
        for step in self.probed_steps():
            rules = step.rules
            for viewer in viewers(rules):
                seat = viewer.seat
                commands = [] if seat is None else self.commands_to_try(step, seat, rng)
                real = shown(rules, step.state, viewer, commands)
                for way, position in enumerate(self.twins(step, viewer, rng)):
                    changed[way] += position != rules.position(step.state)
                    twin = table_at(rules, position, Chance(b"")).state
                    for what, output in shown(rules, twin, viewer, commands).items():
                        assert output == real[what], (
                            f"a secret shows in the {what} of {viewer}:\n{real[what]}\n{output}"
                        )
        assert all(changed) or not self.has_secrets, (
            "`imagine` or `disguise` never changed anything"
        )

    def test_events_and_their_number_tell_no_more_than_the_view_after_them(self) -> None:
        rng, compared = Random(2), 0
        for step in self.probed_steps():
            rules = step.rules
            real = table_at(rules, rules.position(step.state), step.chance.clone())
            real.play(step.seat, step.command)
            for viewer in viewers(rules):
                for position in self.twins(step, viewer, rng):
                    # The seed is a secret too.
                    key = rng.choice([step.chance.key, rng.randbytes(32)])
                    twin = table_at(rules, position, Chance(key, step.chance.counts.copy()))
                    if rules.check(twin.state, step.seat, step.command) is None:
                        twin.play(step.seat, step.command)
                        compared += self._compare(real, twin, viewer, viewer.seat == step.seat)
        assert compared, "no two games could be compared"

    def _compare(self, real: Table[Any], twin: Table[Any], viewer: Viewer, own_move: bool) -> bool:
        ours, theirs = told(real, viewer), told(twin, viewer)
        fork = next(((a, b) for a, b in zip(ours, theirs, strict=False) if a != b), None)
        if fork and any(isinstance(fact[0], self.revealing) for fact in fork):
            return False
        leak = f"a secret shows in the events of {viewer}"
        if fork and own_move:
            # An event may show a card, but whether it happens may not hang on one.
            assert type(fork[0][0]) is type(fork[1][0]), f"{leak}: {fork}"
        views = [(real.rules.view(t.state, viewer), t.state.outcome) for t in (real, twin)]
        if views[0] != views[1]:
            return False
        assert ours == theirs, f"{leak}: {fork or (len(ours), len(theirs))}"
        return True

    def test_setting_a_position_and_reshuffling_it_tell_no_secret(self) -> None:
        rng = Random(3)
        for step in self.probed_steps()[::3]:
            rules = step.rules
            for viewer in viewers(rules):
                stories, views = [], []
                for position in (rules.position(step.state), *self.twins(step, viewer, rng)):
                    table = table_at(rules, position, Chance(rng.randbytes(32)))
                    rules.reshuffle(table, "G3.3", table.sequence)
                    rules.check_invariants(table.state)
                    stories.append(told(table, viewer))
                    views.append(rules.view(table.state, viewer))
                if not views[0] == views[1] == views[2]:
                    # Whoever was looking at a deck's top sees its new top, and nothing else is new.
                    assert list(rules.waiting_for(step.state)) == [viewer.seat]
                    stories = [
                        [fact for fact in story if not isinstance(fact[0], self.revealing)]
                        for story in stories
                    ]
                assert stories[0] == stories[1] == stories[2], f"a secret shows to {viewer}"

    def test_a_seat_that_goes_out_tells_no_more_than_the_view_after_it(self) -> None:
        rng = Random(8)
        for step in self.probed_steps()[::3]:
            rules = step.rules
            for viewer in viewers(rules) if rules.seats > 2 else ():
                seat, tables = rng.randrange(rules.seats), []
                for position in (rules.position(step.state), *self.twins(step, viewer, rng)):
                    with table_at(rules, position, Chance(rng.randbytes(32))) as table:
                        tables.append(table)
                        rules.seat_out(table, seat, 0)
                for twin in tables[1:]:
                    self._compare(tables[0], twin, viewer, own_move=False)

    def test_a_shuffle_records_its_order_and_shows_it_to_nobody(self) -> None:
        for playout in self.playouts():
            rules = playout.setup.rules
            for fact in playout.table.facts:
                for roll in (roll for roll in fact.rolls if roll.purpose == "shuffle"):
                    if rules.messages is not None:
                        assert isinstance(fact.event, Shuffled), "shuffle with `table.shuffle`"
                    event: Any = fact.event
                    assert len(event.order) == roll.size, f"{fact} lacks its order"
                    for viewer in viewers(rules):
                        order = redacted(rules, fact.event, viewer).order
                        assert not order, f"a secret shows: {viewer} sees a shuffle"

    def test_every_type_of_event_has_its_visibility_declared(self) -> None:
        undeclared = set(kinds(self.event)) - set(self.visibility.projections)
        assert not undeclared, f"no visibility is declared for {undeclared}"
