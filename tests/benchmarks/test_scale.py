"""This benchmark writes the log itself, so a change to a commit can break it unnoticed."""

from gyoji_service.store import open_store
from tests.benchmarks.scale import game_id, rows_of_game


def test_the_games_that_it_writes_load(tmp_path):
    with open_store(tmp_path) as store:
        store.log.append([row for number in (0, 1) for row in rows_of_game(number)])
        loaded = [store.games.load(game_id(number)).match for number in (0, 1)]
    assert [(match.version, bool(match.waiting_for)) for match in loaded] == [(4, True), (4, False)]
