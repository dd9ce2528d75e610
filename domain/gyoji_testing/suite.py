"""The checks that every game must pass, on its own bare messages. `Plug` has the settings."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from inspect import getfile
from random import Random
from typing import Any

import pytest
from google.protobuf.message import Message

from gyoji.api.common.v1.choice_pb2 import Choice, Choose
from gyoji.api.common.v1.outcome_pb2 import GameEnded
from gyoji_domain.bots.trials import trials
from gyoji_domain.engine.choices import answers
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match.secrecy import ENGINE_EVENTS
from gyoji_domain.engine.numbers import as_they_stand, is_listed
from gyoji_domain.engine.racing import independent_among, may_interrupt
from gyoji_domain.engine.rule_book import has_rule_book
from gyoji_domain.engine.rules import AnyRules, package_of
from gyoji_domain.engine.table import Fact, Table, fold
from gyoji_domain.engine.teams import count_teams
from gyoji_domain.engine.viewer import ALL_SEEING
from gyoji_domain.engine.voice import Voice
from gyoji_domain.packages import vet
from gyoji_testing.odd_commands import kinds
from gyoji_testing.playouts import (
    PlayedMove,
    any_answer,
    digest,
    fingerprint,
    frozen,
    moves_of,
    play_many,
    print_digest,
    table_at,
    viewers,
    voices,
    whole,
)
from gyoji_testing.secrecy import Secrecy


def replayed(rules: AnyRules, state: Any, facts: Sequence[Fact]) -> Any:
    """Apply events from their bytes, as a store does."""
    return fold(
        rules, state, (type(f.event).FromString(f.event.SerializeToString()) for f in facts)
    )


def assert_that_it_folds_and_goes_on(start: Any, table: Table[Any]) -> None:
    rules, state = table.rules, table.state
    rules.check_invariants(state)
    folded = replayed(rules, start, table.facts)
    assert fingerprint(rules, folded) == fingerprint(rules, state), "the fold differs"
    assert state.outcome or any(rules.legal(state, seat) for seat in rules.waiting_for(state))


def fits(command: Message, choice: Choice | None) -> bool:
    if choice is None or not isinstance(command, Choose):
        return False
    copies = {candidate.id: candidate.copies for candidate in choice.candidates}
    return answers(command.picks, copies, choice.minimum, choice.maximum)


def cites(rules: AnyRules, rule: str) -> bool:
    """A game without a rule book has only ids."""
    return rule in rules.rule_book().rules if _has_a_book(rules) else bool(rule)


def explains(rules: AnyRules, reason: str) -> bool:
    return reason in rules.rule_book().reasons if _has_a_book(rules) else bool(reason)


def _has_a_book(rules: AnyRules) -> bool:
    return has_rule_book(package_of(type(rules)))


class Conformance(Secrecy):
    def test_a_server_would_take_the_game(self) -> None:
        vet(type(self.playouts()[0].setup.rules))

    def test_bots_know_of_any_interrupts(self) -> None:
        """Or on a server they would not leave people the time to make one."""
        for step in self.steps():
            rules, waited = step.rules, step.rules.waiting_for(step.state)
            if rules.has_interrupts is None and not trials(rules).has_interrupts:
                eager = may_interrupt(rules, step.state, waited, range(rules.seats))
                assert not eager, "the game has rare interrupts: set `has_interrupts = True`"

    def test_the_game_folds_and_goes_on_when_a_seat_goes_out(self) -> None:
        for step in self.probed_steps():
            rules = step.rules
            for seat in range(rules.seats if rules.seats > 2 else 0):
                table = step.table()
                with table:
                    rules.seat_out(table, seat, 0)
                assert_that_it_folds_and_goes_on(step.state.clone(), table)

    def test_an_eliminated_seat_never_comes_back_moves_or_wins(self) -> None:
        for playout in self.playouts():
            rules, gone = playout.setup.rules, set[int]()
            for step in playout.steps:
                before, gone = gone, set(rules.eliminated(step.state))
                assert before <= gone, "an eliminated seat came back"
                assert gone.isdisjoint(rules.waiting_for(step.state)), "an eliminated seat moves"
                left = set(range(rules.seats)) - gone
                assert not gone or count_teams(rules.teams, left) > 1, "a game went on for one seat"
            outcome = playout.table.state.outcome
            assert not outcome or gone.isdisjoint(outcome.winners), "an eliminated seat won"

    def test_a_move_leaves_the_seats_that_are_independent_of_it_their_moves(self) -> None:
        for step in self.probed_steps():
            rules, table = step.rules, step.table()
            seats = independent_among(rules, step.state, rules.waiting_for(step.state))
            table.play(step.seat, step.command)
            for seat in seats if step.seat in seats and not table.state.outcome else ():
                before, after = (moves_of(rules, s, seat) for s in (step.state, table.state))
                assert seat == step.seat or before == after, (
                    f"{step.command!r} changes the moves of seat {seat}, so it is not independent"
                )

    def test_the_scores_so_far_are_a_whole_number_for_each_seat(self) -> None:
        for step in self.probed_steps():
            scores = list(step.rules.scores_so_far(step.state))
            assert [*map(type, scores)] in ([], [int] * step.rules.seats), f"bad scores: {scores}"

    def test_every_game_ends_and_nothing_follows_its_end(self) -> None:
        for playout in self.playouts():
            assert playout.table.state.outcome, f"a game went on for {self.longest} commands"
            ends = [f.sequence for f in playout.table.facts if isinstance(f.event, GameEnded)]
            assert ends == [playout.table.sequence], "something followed the end"

    def test_the_fold_equals_the_live_state_after_every_command(self) -> None:
        for playout in self.playouts():
            rules = playout.setup.rules
            state = replayed(rules, rules.new_state(), playout.opening)
            for step in playout.steps:
                assert fingerprint(rules, replayed(rules, state, step.facts)) == step.after, (
                    f"the fold differs from the live state after {step.command!r}"
                )

    def test_the_invariants_hold_after_every_command(self) -> None:
        for playout in self.playouts():
            for state in (*(step.state for step in playout.steps), playout.table.state):
                playout.setup.rules.check_invariants(state)

    def test_games_that_hypothesis_steers_keep_the_invariants_and_fold(self) -> None:
        pytest.importorskip("hypothesis", reason="Install hypothesis for this check.")
        from hypothesis import HealthCheck, given, settings
        from hypothesis import strategies as st

        @settings(
            max_examples=self.hypothesis_games,
            derandomize=True,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(
            st.sampled_from(range(len(setups := list(self.setups())))),
            st.binary(min_size=32, max_size=32),
            st.lists(st.integers(0, 255), min_size=20, max_size=200),
        )
        def play(setup: int, key: bytes, moves: list[int]) -> None:
            rules, table = setups[setup].rules, setups[setup].started(key)
            for move in moves:
                if table.state.outcome is None:
                    seats = range(rules.seats)
                    actions = [(s, c) for s in seats for c in moves_of(rules, table.state, s)]
                    table.play(*actions[move % len(actions)])
                    rules.check_invariants(table.state)
            assert_that_it_folds_and_goes_on(rules.new_state(), table)

        play()

    def test_a_clone_is_untouched_by_its_original_and_plays_the_same(self) -> None:
        for step in self.steps():
            assert fingerprint(step.rules, step.state) == step.before, "a clone shares its state"
        for step in self.probed_steps():
            table = step.table()
            table.play(step.seat, step.command)
            assert whole(table.facts) == whole(step.facts), "a clone played differently"
            assert fingerprint(step.rules, step.state) == step.before, "a clone shares its state"

    def test_every_listed_action_is_accepted_and_can_be_played(self) -> None:
        rng = Random(4)
        for step in self.probed_steps():
            rules = step.rules
            for seat in range(rules.seats):
                listed = list(as_they_stand(rules.legal(step.state, seat)))
                assert len(set(map(frozen, listed))) == len(listed), "an action is listed twice"
                for command in (listed := moves_of(rules, step.state, seat)):
                    refusal = rules.check(step.state, seat, command)
                    assert refusal is None, f"{command!r} is listed but refused: {refusal}"
                for command in rng.sample(listed, min(5, len(listed))):
                    self._play_aside(step, seat, command)

    def _play_aside(self, step: PlayedMove, seat: int, command: Message) -> None:
        table = step.table()
        table.play(seat, command)
        assert table.facts, f"{command!r} was accepted and left no event"
        step.rules.check_invariants(table.state)

    def test_other_commands_are_refused_with_a_rule_and_a_reason_and_change_nothing(self) -> None:
        rng, refused = Random(5), 0
        for step in self.probed_steps():
            rules, state = step.rules, step.state.clone()
            for seat in range(rules.seats):
                listed, choice = list(rules.legal(state, seat)), rules.choice(state, seat, Voice())
                commands = self.commands_to_try(step, seat, rng)
                commands += [any_answer(choice, rng) for _ in range(3)] if choice else []
                for command in commands:
                    if refusal := rules.check(state, seat, command):
                        refused += 1
                        assert cites(rules, refusal.rule), f"{refusal} cites no rule"
                        assert explains(rules, refusal.reason), f"{refusal} has no sentence"
                        if self.accepts_every_fitting_answer:
                            assert not fits(command, choice), f"{command!r} fits, yet {refusal}"
                    elif not is_listed(command, listed):
                        assert fits(command, choice) or self.is_another_way_to_pay(
                            command, as_they_stand(listed)
                        ), f"{type(command).__name__} {command!r} is accepted but not listed"
                        self._play_aside(step, seat, command)
            assert fingerprint(rules, state) == step.before, "checking changed the state"
        assert refused, "nothing was ever refused"

    def test_every_command_has_a_label_and_every_choice_a_listed_answer(self) -> None:
        rng = Random(6)
        for step in self.probed_steps():
            rules, seat = step.rules, step.seat
            listed = moves_of(rules, step.state, seat)
            commands = listed + self.commands_to_try(step, seat, rng)
            for voice in voices(rules):
                labels = [rules.name_command(step.state, seat, c, voice) for c in commands]
                assert all(labels), "a command has an empty label"
                if choice := rules.choice(step.state, seat, voice):
                    assert choice.prompt, f"{choice} has no prompt"
                    assert cites(rules, choice.rule), f"{choice} cites no rule"
                    assert all(c.label and c.copies for c in choice.candidates), choice
                    replies = [command for command in listed if isinstance(command, Choose)]
                    assert replies, f"no answer to {choice} is listed"
                    assert all(fits(reply, choice) for reply in replies), f"misfits for {choice}"

    def test_every_event_cites_a_rule_a_known_card_and_an_earlier_cause(self) -> None:
        declared = {*kinds(self.rules.messages.Event), *ENGINE_EVENTS.projections}
        for playout in self.playouts():
            rules, book = playout.setup.rules, playout.setup.rules.rule_book()
            cards = {"", *(card.id for card in getattr(rules.catalog(), "cards", ()))}
            for sequence, fact in enumerate(playout.table.facts, 1):
                assert type(fact.event) in declared, f"{fact} is not in the game's `Event`"
                assert cites(rules, fact.rule), f"{fact} cites no rule"
                assert (fact.source or "") in cards, f"{fact} has an unknown source"
                cause = fact.cause or 0  # A server takes None for no cause too.
                assert 0 <= cause < fact.sequence == sequence, f"{fact} has no earlier cause"
            assert explains(rules, playout.table.state.outcome.reason), "an ending has no sentence"
            assert {rules.concession_rule, rules.timeout_rule} <= book.rules.keys()

    def test_every_type_of_event_is_described_in_each_language_to_every_viewer(self) -> None:
        examples: dict[type, dict[str, list[tuple[AnyRules, Message]]]] = {}
        for table in (*(playout.table for playout in self.playouts()), *self._remedied_tables()):
            for fact in table.facts:
                like = examples.setdefault(type(fact.event), {}).setdefault(fact.rule, [])
                if len(like) < 15:
                    like.append((table.rules, fact.event))
        for kind in kinds(self.rules.messages.Event):
            seen = [example for like in examples.get(kind, {}).values() for example in like]
            for rules, event in seen or [(self.steps()[0].rules, kind())]:
                for viewer in (*viewers(rules), ALL_SEEING):
                    redacted = rules.redact(event, viewer)
                    assert type(redacted) is kind, f"redacting changed the type of {event!r}"
                    spoken = voices(rules, ["{0} %s {"] * rules.seats)
                    sentences = {rules.describe(redacted, voice) for voice in spoken} - {""}
                    assert len(sentences) == len(spoken), f"{kind.__name__} lacks a sentence"
                    sums = {bool(rules.working(redacted, voice)) for voice in spoken}
                    assert len(sums) == 1, f"{kind.__name__} has working in one language only"

    def _remedied_tables(self) -> Iterator[Table[Any]]:
        """Tables that were set to a position and then amended, where the game allowed it."""
        rng = Random(7)
        for step in self.probed_steps():
            rules = step.rules
            table = table_at(rules, rules.position(step.state), step.chance.clone())
            if amendments := list(self.amendments(rules, step.state, rng)):
                try:
                    with table:
                        rules.amend(table, amendments, "G3.3", table.sequence)
                except BadInput:
                    continue
            yield table

    def test_a_game_that_a_judge_has_changed_folds_and_goes_on(self) -> None:
        for table in self._remedied_tables():
            assert_that_it_folds_and_goes_on(table.rules.new_state(), table)

    def test_a_game_resumes_from_its_position_even_in_the_middle_of_a_choice(self) -> None:
        for step in self.probed_steps():
            rules = step.rules
            table = table_at(rules, rules.position(step.state), step.chance.clone())
            assert fingerprint(rules, table.state) == step.before, "a position lost something"
            for seat in range(rules.seats):
                listed = list(rules.legal(table.state, seat))
                assert listed == list(rules.legal(step.state, seat)), "a position lost an action"
            table.facts.clear()
            table.play(step.seat, step.command)
            resumed, live = (
                [(type(f.event), f.rule, f.source) for f in facts]
                for facts in (table.facts, step.facts)
            )
            assert resumed == live, "a resumed game had other events"
            assert fingerprint(rules, table.state) == step.after, "a resumed game went elsewhere"

    def test_the_empty_table_and_the_finished_one_can_be_viewed(self) -> None:
        playout = self.playouts()[0]
        rules = playout.setup.rules
        for viewer in (*viewers(rules), ALL_SEEING):
            assert rules.view(rules.new_state(), viewer) != rules.view(playout.table.state, viewer)

    def test_the_events_are_the_same_under_any_hash_seed(self) -> None:
        main = f"from {print_digest.__module__} import print_digest; print_digest()"
        program = [sys.executable, "-c", main, getfile(type(self)), type(self).__name__]
        here = digest(self.playouts()[: self.games_per_hash_seed])
        assert digest(play_many(self, min(self.games, self.games_per_hash_seed))) == here, (
            "the same seed and moves gave another game: use `table.shuffle` and `table.pick`, "
            "and not `random`, a clock or anything that the rules remember"
        )
        for seed in ("1", "2"):
            env = {**os.environ, "PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)}
            run = subprocess.run(program, env=env, capture_output=True, text=True)
            assert run.stdout.strip() == here, f"the hash seed changes the game {run.stderr}"
