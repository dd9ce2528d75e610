"""No pack or position makes a call costly, and ordinary games never notice the budget (A8.6s)."""

import gc
import weakref
from cProfile import Profile
from itertools import permutations
from random import Random

import pytest

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1.command_pb2 import EndTurn, Play
from gyoji.api.animals.v1.position_pb2 import Position
from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.v1.envelopes_pb2 import Options
from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain import games
from gyoji_domain.animals.cards.packs import binding
from gyoji_domain.animals.rules import AnimalsRules
from gyoji_domain.animals.state.budget import MOST_STEPS, MOST_STEPS_TO_SHOW
from gyoji_domain.animals.state.game import AnimalsState
from gyoji_domain.bots import choose
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.limits import MAX_COMMIT_BYTES
from gyoji_domain.engine.viewer import ALL_SEEING, Viewer
from gyoji_domain.engine.voice import Voice
from gyoji_testing.playouts import Setup, any_move
from tests.domain.animals.packs import costly
from tests.domain.animals.shared_cards import shows, tell_with

MOST_CALLS = 4 * MOST_STEPS


def bounded(call, *arguments):
    """The profiler counts function calls, and so also sees work that the budget forgets."""
    with Profile() as profile:
        result = call(*arguments)
    assert sum(entry.callcount for entry in profile.getstats()) < MOST_CALLS, call
    return result


def play_a_while(rules, table, rng, moves, measured=bounded):
    for number in range(moves):
        state = table.state
        if state.outcome is not None:
            return
        [seat] = rules.waiting_for(state)
        measured(rules.view, state, ALL_SEEING)
        listed = measured(rules.legal, state, seat)
        measured(rules.caption_moves, state, seat, listed, Voice(), None)
        measured(rules.choice, state, seat, Voice())
        move = rng.choice(listed)
        if number == 1:
            own = rules.view(state, Viewer(seat))
            move = measured(choose, "greedy", rules, seat, own, Stream(b"", "bot"))
        assert measured(rules.check, state, seat, move) is None
        measured(table.play, seat, move)


@pytest.mark.parametrize("seed", range(6))
def test_no_call_on_a_costly_pack_and_a_crowded_table_passes_its_bound(seed):
    rng = Random(seed)
    rules, position = costly.any_crowd(rng)
    try:
        bounded(rules.check_position, position)
    except BadInput as refused:
        assert "A8.6s" in str(refused) or "A8.1" in str(refused)  # noqa: PT017
    play_a_while(rules, bounded(costly.table_at, rules, position), rng, 4)


@shows("A8.6s")
@pytest.mark.parametrize("revision", [1, 2])
def test_a_hand_that_cannot_be_priced_is_not_listed_and_two_bots_finish_the_game(revision):
    rules, position = costly.taxes(revision)
    table = costly.table_at(rules, position)
    assert (
        bounded(rules.view, table.state, Viewer(0)).players[0].hand[0].cannot_play.rule == "A8.6s"
    )
    assert EndTurn() in bounded(rules.legal, table.state, 0)
    if revision > 1:
        assert bounded(rules.check, table.state, 0, Play(card="lion")).reason == "TOO_COSTLY"
    for _ in range(20):
        if table.state.outcome is None:
            [seat] = rules.waiting_for(table.state)
            view = rules.view(table.state, Viewer(seat))
            table.play(seat, choose("greedy", rules, seat, view, Stream(b"", "bot")))
    assert table.state.outcome.rule == "A8.4"


@shows("A8.6s")
@pytest.mark.parametrize("revision", [1, 2])
def test_a_move_whose_events_would_not_fit_a_commit_draws_the_game(revision):
    table = costly.table_at(*costly.auras(revision))
    table.facts.clear()
    table.play(0, Play(card="feast"))
    assert (table.state.outcome.draw, table.state.outcome.rule) == (True, "A8.6s")
    commit = Commit()
    for fact in table.facts:
        grounds = {"rule": fact.rule, "source": fact.source, "cause": fact.cause}
        wrap(commit.events.add(sequence=fact.sequence, **grounds), fact.event)
    assert commit.ByteSize() < MAX_COMMIT_BYTES


def test_a_reader_counts_its_steps_apart_from_any_other_that_shares_the_state(monkeypatch):
    """As if another thread listed moves, and so began a count, at every step of a check."""
    rules, position = costly.taxes()
    state, spend = costly.table_at(rules, position).state, AnimalsState.spend

    def interrupted(counting, steps):
        state.steps = 0
        spend(counting, steps)

    monkeypatch.setattr(AnimalsState, "spend", interrupted)
    assert rules.check(state, 0, Play(card="lion")).reason == "TOO_COSTLY"
    assert rules.view(state, Viewer(0)).players[0].hand[0].cannot_play.reason == "TOO_COSTLY"
    assert Play not in map(type, rules.legal(state, 0))


@shows("A8.6s")
def test_tokens_cannot_become_real_cards_without_end():
    effects = (
        "[{summon: {token: rat-pup, count: 4}}, {transform: lion, target: same}, {exclude: same}]"
    )
    cards = f"- {{id: it, abilities: {{timing: optional, uses_per_turn: 99, effects: {effects}}}}}"
    story = tell_with(cards, {"animals": ["it"]})
    while story.outcome is None:
        story.use("it")
    assert (story.outcome.rule, len(story.me.excluded)) == ("A8.6s", 184)


@pytest.mark.parametrize(
    "position",
    [
        Position(players=[{}] * 100_000),
        Position(players=[{"animals": [{"card": "lion", "used_abilities": [0] * 500_000}]}]),
    ],
    ids=["players", "uses"],
)
def test_a_position_with_endless_lists_is_refused_at_once(position):
    with pytest.raises(BadInput, match="10,000 items"):
        AnimalsRules().check_position(position)


def test_games_with_the_starter_decks_use_a_small_part_of_the_budget():
    rules, rng, most = AnimalsRules(), Random(0), 0
    for starter in rules.starter_decks():
        table = Setup(rules, [rules.read_deck(Deck(name=starter.name))] * 2).started(b"")
        while table.state.outcome is None:
            seat, move = any_move(rules, table.state, rng)
            most = max(most, table.state.steps)
            table.play(seat, move)
            most = max(most, table.state.steps)
    assert 0 < most < MOST_STEPS_TO_SHOW / 20


def pack_of(*cards):
    return pb.Pack(cards=cards).SerializeToString()


def test_games_share_a_pack_whatever_the_order_and_the_options():
    packs = [pack_of(costly.card(name)) for name in ("alpha", "beta", "gamma")]
    bound = [
        games.rules_for(Options(animals={"battle_zone_size": size}), order)
        for size, order in enumerate(permutations(packs), 1)
    ]
    assert len({id(rules.definitions["beta"]) for rules in bound}) == 1


def test_a_shared_pack_is_checked_and_worded_again_beside_other_cards():
    summon = {"timing": pb.TIMING_ON_ENTER, "effects": [{"summon": {"token": "young"}}]}
    parent = pack_of(costly.card("parent", abilities=[summon]))
    for attack in (1, 2):
        rules = AnimalsRules(
            None, [parent, pack_of(costly.card("young", token=True, attack=attack))]
        )
        assert f"({attack}/1000)" in rules.catalog(["parent"]).cards[0].text.en
    with pytest.raises(BadInput, match="not marked"):
        AnimalsRules(None, [parent, pack_of(costly.card("young"))])


def test_nothing_keeps_rules_or_packs_alive_beyond_the_caches_sizes(monkeypatch):
    monkeypatch.setattr(binding, "_BYTES_A_CARD", binding.MOST_BYTES_CACHED // 3)
    kept = []
    for number in range(12):
        rules = games.rules_for(Options(animals={}), [pack_of(costly.card(f"big-{number}"))])
        side = {"animals": [{"card": f"big-{number}"}], "deck": [f"big-{number}"] * 3}
        view = rules.view(costly.table_at(rules, Position(players=[side, side])).state, Viewer(0))
        choose("greedy", rules, 0, view, Stream(b"", "bot"))
        kept.append((weakref.ref(rules), rules.memory_estimate()))
    gc.collect()
    assert 0 < sum(size for rules, size in kept if rules()) <= games.MOST_BYTES_BOUND
    assert len([pack for pack in binding._in_use.values() if pack.size > 2**24]) <= 6
