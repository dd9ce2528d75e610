"""Games that are full of personal text, and ways to look for it."""

from uuid import uuid4

from tests.service.api import CONCEDE
from tests.support.sdk_games import FLOCK

FOR_EVER = "9999-01-01"
LONG_LIVED = {"seed": "restored", "position": FLOCK}
"""A shuffled game of sheep can be lost at its first move."""


def secret():
    return f"private{uuid4().hex}"


async def personal_game(api, host, judge, word, player_id=None, **creation):
    """It has the word in a name, a label, a player id, a settled dispute and an open one."""
    seats = [{"player_id": player_id or f"id {word}"}]
    created = await api.CreateGame(
        token=host, sheep={}, seats=seats, labels={"note": word}, **LONG_LIVED | creation
    )
    seat = await api.sit(created, 0, player_name=word)
    for _ in range(2):
        await seat.FileDispute(complaint={"sequence": 1, "statement": f"{word} " * 40})
    await seat.as_(judge).ApplyRemedy(remedy={"dispute": 1, "reason": word, "uphold": {}})
    return seat


async def finished(api, **creation):
    seat = await api.sheep(**creation)
    await seat.move(CONCEDE)
    return seat


def files_with(word, folder):
    files = [file for file in folder.rglob("*") if file.is_file()]
    assert any(file.name == "gyoji.sqlite" for file in files)
    return [file.name for file in files if word.encode() in file.read_bytes()]
