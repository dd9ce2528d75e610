"""Games, turns, moves and views go to other processes."""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from operator import methodcaller
from pathlib import Path

import pytest

from gyoji_domain.local import LocalGame, Refused, deal, step_through

OLD_RECORD = Path(__file__).parents[2] / "released/format-1/records/animals-ocean-carnivores.gyoji"


def play_on(game, moves):
    for _ in range(moves):
        if game.outcome is None:
            turn = game.turn()
            game.apply(turn.legal[turn.stream.below(len(turn.legal))])
    return game


def again(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.mark.parametrize("kind", ["sheep", "animals", "eights", "spades", "hearts"])
@pytest.mark.parametrize("moves", [0, 9, 2000])
def test_a_pickled_game_plays_on_to_the_same_record(parlour, kind, moves):
    game = play_on(deal(kind, 1), moves)
    twin = again(game)
    assert (twin.position(), twin.outcome) == (game.position(), game.outcome)
    assert twin.events(0) == game.events(0)
    assert play_on(twin, 40).record() == play_on(game, 40).record()


def test_a_pickled_turn_imagines_the_same_deal(parlour):
    turn = play_on(deal("spades", 1), 4).turn()
    turn.stream.below(7)
    twin = again(turn)
    assert (twin.view, twin.legal, twin.numbers) == (turn.view, turn.legal, turn.numbers)
    assert again(twin.imagine()).position() == turn.imagine().position()


def test_a_step_of_a_record_keeps_its_revision():
    game = list(step_through(OLD_RECORD.read_bytes()))[20].game
    twin = again(game)
    assert (twin.rules.revision, twin.position()) == (1, game.position())


def test_a_fresh_process_takes_them_and_gives_back_views_and_refusals(parlour):
    games = [deal("hearts", 1), deal("animals", 1, options={"battle_zone_size": 3})]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        player = games[0].view(0).players[0]
        assert pool.submit(methodcaller("ByteSize"), player).result() == player.ByteSize()
        assert list(pool.map(LocalGame.position, games)) == [game.position() for game in games]
        with pytest.raises(Refused, match="NOT_YOUR_MOVE") as refused:
            pool.submit(LocalGame.apply, games[0], games[0].legal()[0], 1).result()
    assert refused.value.refusal.rule == "G1.9"
