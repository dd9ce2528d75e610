"""Replace all that a viewer cannot know, and what that viewer is shown must not change."""

import warnings
from collections.abc import Iterator, Sequence
from copy import copy
from random import Random
from typing import Any

from google.protobuf.message import Message

from gyoji_domain.engine.chance import Chance, Stream
from gyoji_domain.engine.codec.envelopes import contents, unwrap
from gyoji_domain.engine.match.rendering import Style
from gyoji_domain.engine.match.secrecy import redacted
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.table import Fact, Table
from gyoji_domain.engine.viewer import ALL_SEEING, Viewer
from gyoji_testing.fields import ancestry, leaves, outermost
from gyoji_testing.luck import NudgedTable
from gyoji_testing.odd_commands import kinds
from gyoji_testing.playouts import PlayedMove, moves_of, table_at, viewers, voices
from gyoji_testing.plug import Plug
from gyoji_testing.serving import FACTS_ALONE, Served

_NUDGED_SETUPS = 5
_NUDGES = 10
"""How often each of those setups is dealt again with other luck."""


def shown(rules: AnyRules, state: Any, viewer: Viewer, commands: list[Message]) -> dict[str, Any]:
    """Every output that the viewer can get from a state."""
    served, seat, outputs = Served(rules, state), viewer.seat, dict[str, Any]()
    for voice in voices(rules):
        game = served.update(viewer, Style(voice.language)).game
        outputs |= {
            "view": contents(game.view),
            "turn": (list(game.waiting_for), list(game.independent)),
            "bounds of a number": [action.number for action in game.legal_actions],
            "legal actions": [unwrap(action.command, rules.id) for action in game.legal_actions],
            f"{voice.language} labels": [(a.label, a.warning) for a in game.legal_actions],
            f"{voice.language} choice": game.choice,
        }
        if seat is not None:
            names = [rules.name_command(state, seat, command, voice) for command in commands]
            outputs[f"{voice.language} labels"] += names
    outputs["scores so far"] = list(rules.scores_so_far(state))
    if seat is not None:
        outputs["refusals"] = [rules.check(state, seat, command) for command in commands]
    return outputs


def told(table: Table[Any], viewer: Viewer) -> list[tuple[Any, ...]]:
    """A table's events, with their numbers and grounds, as the viewer gets them."""
    update = Served(table.rules, table.state, table.facts).update(viewer, FACTS_ALONE)
    return [
        (unwrap(event, table.rules.id), event.sequence, event.rule, event.source, event.cause)
        for event in update.events
    ]


def _count_rolls(facts: Sequence[Fact]) -> int:
    return sum(len(fact.rolls) for fact in facts)


class Secrecy(Plug):
    def twins(self, step: PlayedMove, viewer: Viewer, rng: Random) -> Iterator[Any]:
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

    def test_every_field_of_the_position_is_disguised_or_public(self) -> None:
        """The other checks cannot see a leak of a field that `disguise` leaves alone."""
        rng, used, changed = Random(13), set[str](), set[str]()
        for step in self.probed_steps() if self.has_secrets else ():
            used.update(real := leaves(step.rules.position(step.state)))
            for viewer in viewers(step.rules):
                self.disguise(position := step.rules.position(step.state), viewer, rng)
                twin = leaves(position)
                changed.update(path for path in {*real, *twin} if real[path] != twin[path])
        public = set(self.public_fields or ())
        left = [path for path in used - changed if public.isdisjoint(ancestry(path))]
        complaint = (
            f"`disguise` never changes {', '.join(outermost(left, changed | public))}, so a leak "
            "there would go unnoticed. Disguise each, or list it in `public_fields`."
        )
        assert not left or self.public_fields is None, complaint
        if left:
            warnings.warn(complaint, stacklevel=1)

    def test_a_live_update_is_the_viewers_own_whoever_was_sent_one_before(self) -> None:
        rng = Random(12)
        tables = [playout.setup.started(rng.randbytes(32)) for playout in self.playouts()[:5]]
        for step in self.probed_steps():
            tables.append(table := step.table())
            table.play(step.seat, step.command)
        for table in tables:
            rules, everyone = table.rules, [*viewers(table.rules), ALL_SEEING]
            served = Served(rules, table.state, table.facts)
            for viewer in rng.sample(everyone, len(everyone)):
                update = served.update(viewer, Style(rng.choice(voices(rules)).language))
                due = [redacted(rules, copy(fact.event), viewer) for fact in table.facts]
                sent = [unwrap(event, rules.id) for event in update.events]
                assert sent == due, f"a secret shows in the live events of {viewer}"
                assert contents(update.game.view) == rules.view(table.state, viewer)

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

    def test_moves_that_leave_a_viewer_the_same_view_give_them_the_same_events(self) -> None:
        """A sealed bid, or a card that is played face down, is a secret of the move itself."""
        rng = Random(9)
        for step in self.probed_steps():
            rules, real = step.rules, step.table()
            real.play(step.seat, step.command)
            if any(isinstance(fact.event, self.announcing) for fact in real.facts):
                continue
            listed = moves_of(rules, step.state, step.seat)
            alike = [command for command in listed if type(command) is type(step.command)]
            others = [viewer for viewer in viewers(rules) if viewer.seat != step.seat]
            for command in rng.sample(alike, min(2, len(alike))):
                twin = step.table()
                twin.play(step.seat, command)
                if rules.position(twin.state) != rules.position(real.state):
                    for viewer in others:
                        self._compare(real, twin, viewer, own_move=False)

    def test_luck_that_a_view_does_not_show_is_not_in_the_events(self) -> None:
        for real, twin in (*self._nudged_deals(), *self._nudged_moves()):
            for viewer in viewers(real.rules):
                self._compare(real, twin, viewer, own_move=False)

    def test_a_rewind_reshuffles_what_was_shuffled_and_not_dealt(self) -> None:
        for real, twin in self._nudged_deals() if self.reshuffles else ():
            rules, dealt = real.rules, real.rules.position(real.state)
            if dealt != rules.position(twin.state) and all(
                rules.view(real.state, viewer) == rules.view(twin.state, viewer)
                for viewer in viewers(rules)
            ):
                tables = [table_at(rules, dealt, Chance(bytes([key]))) for key in range(20)]
                for table in tables:
                    rules.reshuffle(table, "G3.3", table.sequence)
                assert any(rules.position(table.state) != dealt for table in tables), (
                    "a secret shows after a rewind: `reshuffle` leaves the unseen cards as they lie"
                )
                return

    def _nudged_deals(self) -> Iterator[tuple[Table[Any], Table[Any]]]:
        rng = Random(10)
        for setup in self.setups()[:_NUDGED_SETUPS]:
            real = setup.started(key := rng.randbytes(32))
            for _ in range(_NUDGES if (rolls := _count_rolls(real.facts)) else 0):
                yield real, setup.dealt(NudgedTable(setup.empty_table(key), rolls, rng))

    def _nudged_moves(self) -> Iterator[tuple[Table[Any], Table[Any]]]:
        rng = Random(11)
        lucky = [step for step in self.steps() if _count_rolls(step.facts)]
        for step in rng.choices(lucky, k=self.probes // 3) if lucky else ():
            real, twin = step.table(), NudgedTable(step.table(), _count_rolls(step.facts), rng)
            for table in (real, twin):
                table.play(step.seat, step.command)
            yield real, twin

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
        assert ours == theirs, (
            f"{leak}: {fork or (len(ours), len(theirs))}\nIf an event rightly tells more than the "
            "view keeps, list its type in `revealing`, or in `announcing` if it tells of a move."
        )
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
                    assert isinstance(fact.event, self.shuffling), "shuffle with `table.shuffle`"
                    event: Any = fact.event
                    assert len(event.order) == roll.size, f"{fact} lacks its order"
                    for viewer in viewers(rules):
                        order = redacted(rules, fact.event, viewer).order
                        assert not order, f"a secret shows: {viewer} sees a shuffle"

    def test_every_type_of_event_has_its_visibility_declared(self) -> None:
        undeclared = set(kinds(self.rules.messages.Event)) - set(self.rules.visibility.projections)
        assert not undeclared, f"no visibility is declared for {undeclared}"
