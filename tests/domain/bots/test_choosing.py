"""What holds for every bot in every game."""

from collections import Counter
from functools import cache
from importlib import import_module
from random import Random
from unittest.mock import patch

import pytest

from gyoji.api.common.v1.choice_pb2 import Candidate, Choice
from gyoji_domain.bots import BOTS, choose, search
from gyoji_domain.bots.appraisal import Appraisal, appraisal_of
from gyoji_domain.bots.greedy import nearby
from gyoji_domain.engine.chance import Chance, Stream
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.table import Table
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.games import GAMES
from gyoji_testing import Setup
from tests.domain.animals.random_decks import random_deck
from tests.domain.animals.story import Story
from tests.released.saved import PACKAGES


def dealt(rules, number):
    rng = Random(number)
    decks = [random_deck(rules, rng) if rules.starter_decks() else [] for _ in range(rules.seats)]
    return Setup(rules, decks).started(rng.randbytes(8))


def ask(bot, rules, state, key=b"", playouts=6):
    seat = rules.waiting_for(state)[0]
    view = rules.view(state, Viewer(seat))
    return seat, choose(bot, rules, seat, view, Stream(key, "bot"), playouts)


@cache
def moments(game):
    """States from the whole length of some games."""
    rules, states = GAMES[game](), []
    for number in range(3):
        table = dealt(rules, number)
        while not table.state.outcome:
            states.append(table.state.clone())
            table.play(*ask("greedy", rules, table.state, len(states).to_bytes(2)))
    return rules, Random(0).sample(states, 40)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("bot", BOTS)
def test_a_move_is_legal_and_the_same_whatever_is_hidden(bot, game):
    rules, states = moments(game)
    disguised = 0
    for state in states:
        seat, move = ask(bot, rules, state)
        assert rules.check(state, seat, move) is None
        twin = Table(rules, rules.new_state(), Chance(b"other luck"))
        view = rules.view(state, Viewer(seat))
        rules.set_position(twin, rules.imagine(view, Stream(b"other secrets", "")), "")
        disguised += rules.position(twin.state) != rules.position(state)
        assert ask(bot, rules, twin.state) == (seat, move)
    assert disguised > len(states) / 2


def test_random_picks_evenly_among_the_legal_moves():
    story = Story(me={"animals": ["1/1"]}, foe={"animals": ["2/2"]})
    moves = [ask("random", story.rules, story.state, key.to_bytes(2))[1] for key in range(300)]
    times = Counter((type(move), str(move)) for move in moves)
    assert len(times) == 3
    assert all(70 < count < 130 for count in times.values())


@pytest.mark.parametrize("budget", [1, 7, 20])
def test_search_keeps_to_its_budget(budget):
    story = Story(me={"animals": ["3/3", "2/4"]}, foe={"animals": ["2/2", "3/1"]})
    with patch.object(search, "after", wraps=search.after) as playout:
        ask("search", story.rules, story.state, playouts=budget)
    assert budget // 2 <= playout.call_count <= budget


def test_search_makes_fewer_playouts_on_a_crowded_table():
    herd = {"animals": ["2/3"] * 20, "life": 200}
    story = Story(me=herd, foe=herd, options={"battle_zone_size": 20})
    with patch.object(search, "after", wraps=search.after) as playout:
        seat, move = ask("search", story.rules, story.state, playouts=12)
    assert playout.call_count == 1
    assert story.rules.check(story.state, seat, move) is None


@pytest.mark.parametrize("bot", BOTS)
def test_a_game_that_tells_the_bots_nothing_is_still_played_to_its_end(bot, monkeypatch):
    monkeypatch.syspath_prepend(PACKAGES)
    rules = import_module("tally").Tally()
    assert type(appraisal_of(rules)) is Appraisal
    table = dealt(rules, 0)
    for step in range(200):
        if table.state.outcome:
            break
        seat, move = ask(bot, rules, table.state, bytes([step]))
        assert rules.check(table.state, seat, move) is None
        table.play(seat, move)
    assert table.state.outcome


def test_an_unknown_bot_is_refused_with_the_names_of_the_real_ones():
    story = Story()
    with pytest.raises(BadInput, match="random, greedy, search"):
        ask("clever", story.rules, story.state)


def test_a_seat_whose_move_it_is_not_is_refused():
    story = Story()
    with pytest.raises(BadInput, match="not waiting for seat 1"):
        choose("greedy", story.rules, 1, story.view(1), Stream(b"", ""))


def test_nearby_answers_keep_to_the_bounds_and_the_copies():
    candidates = [Candidate(id="a", copies=2), Candidate(id="b", copies=1)]
    choice = Choice(candidates=candidates, minimum=1, maximum=2)
    assert set(nearby(["b"], choice)) == {("b", "a"), ("a",)}
    assert set(nearby(["a", "a"], choice)) == {("a",), ("a", "b")}
