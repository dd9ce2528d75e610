"""A host's lists do as much work in a large store as in a small one."""

from base64 import b32encode

import pytest

from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING
from gyoji.api.v1.lobby_service_pb2 import GameSummary
from gyoji_service.store import open_store
from gyoji_service.store.read_models import queries
from gyoji_service.store.read_models.index import Index
from gyoji_service.store.read_models.projection import Projection, _Game
from gyoji_service.store.read_models.tags import ANY_GAME, Tag, has_label, has_player, waits_for

CUP, ANN = has_label("event", "cup"), has_player("ann")
# The terms, the kind and the status that are asked for, and how many games a page then has.
QUESTIONS = [
    ([ANY_GAME], "", 0, 5),
    ([waits_for("ann")], "", 0, 5),
    ([waits_for("bob")], "", 0, 0),
    ([ANY_GAME], "animals", 0, 0),
    ([ANN], "animals", 0, 0),
    ([CUP], "sheep", GAME_STATUS_FINISHED, 0),
    ([CUP, has_player("nobody")], "", 0, 0),
    ([CUP, ANN], "", 0, 5),
    ([CUP, ANN, has_label("number", "3")], "", 0, 1),
    ([ANN, *(has_label("event", str(number)) for number in range(17))], "", 0, 0),
]


def game_id(number):
    return b32encode(number.to_bytes(15))[4:].decode().lower()


def add_games(sql, numbers):
    projection = Projection(sql, set())
    for number in numbers:
        summary = GameSummary(
            game_id=game_id(number),
            kind="sheep",
            status=GAME_STATUS_RUNNING,
            player_ids=["ann", "bob"],
            waiting_for=[0],
            labels={"event": "cup", "number": str(number)},
        )
        game = _Game(number, "club", 0, None, None, None, summary, changed=True)
        projection._games[summary.game_id] = game
    projection.write()


def work(sql, is_postgres, query, *arguments):
    """The games that it finds, and the rows or the instructions that it takes."""
    if is_postgres:
        read = """SELECT SUM(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
            WHERE starts_with(relname, 'gyoji_')"""
        [(before,)], found, [(after,)] = sql.run(read), query(sql, *arguments), sql.run(read)
        return found, (after - before) * 10
    steps = []
    sql._connection.set_progress_handler(lambda: steps.append(1), 1)
    found = query(sql, *arguments)
    sql._connection.set_progress_handler(None, 1)
    return found, len(steps)


@pytest.mark.parametrize("has_statistics", [False, True])
def test_no_question_reads_more_than_a_few_games(tmp_path, db, has_statistics):
    with open_store(tmp_path / "data", db) as store:
        Index(store).catch_up()
        for start in range(1, 2000, 100):
            with store.database.transaction() as sql:
                add_games(sql, range(start, start + 100))
        with store.database.transaction() as sql:
            if has_statistics:
                sql.run("ANALYZE")
            for terms, kind, status, count in QUESTIONS:
                tags = [Tag("club", term, kind, status) for term in terms]
                found, cost = work(sql, db, queries.games_with, tags, 0, 5)
                assert (len(found), cost < 1500) == (count, True), (terms, cost)
            ids, tags = [game_id(7), game_id(1500)], [Tag("club", ANY_GAME)]
            found, cost = work(sql, db, queries.games_among, ids, tags, 0, 5)
            assert ([place for place, _ in found], cost < 1500) == ([1500, 7], True), cost
