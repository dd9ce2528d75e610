"""`gyoji judge` with many disputes, and with one that is still open."""

import uuid

from gyoji_client import Client, Policy
from gyoji_client._transport import BlockingTransport
from tests.support.sdk_games import solitaire
from tests.support.terminal import gyoji


def test_the_open_disputes_are_listed_without_asking_about_any_game(server, monkeypatch):
    """So a game whose package is gone cannot hide the rest."""
    token, asked, call = server.grant("judge", uuid.uuid4().hex), [], BlockingTransport.call
    with Client(server.address) as client:
        seats = [solitaire(client) for _ in range(3)]
        for seat in seats:
            seat.dispute(1, "No.")

    def counted(transport, request, *rest):
        asked.append(getattr(request, "game_id", ""))
        return call(transport, request, *rest)

    monkeypatch.setattr(BlockingTransport, "call", counted)
    listed = gyoji("judge", "disputes", "--server", server.address, "--token", token).out
    assert all(f"{seat.game_id} dispute 1, filed by Ann" in listed for seat in seats)
    assert set(asked) == {""}


def test_a_release_over_an_open_dispute_must_be_insisted_on(server):
    judging = ("--server", server.address, "--token", server.grant("judge", uuid.uuid4().hex))
    with Client(server.address) as client:
        seat = solitaire(client, policy=Policy(hold_record=True))
        seat.concede()
        seat.dispute(1, "No.")
        assert "still open: 1." in gyoji("judge", "release", seat.game_id, *judging).err
        assert not seat.refresh().record_released
        assert gyoji("judge", "release", seat.game_id, "--anyway", *judging).status == 0
        assert seat.refresh().record_released


def test_a_judge_is_answered_in_japanese_if_they_ask(server):
    judging = ("--server", server.address, "--token", server.grant("judge", uuid.uuid4().hex))
    with Client(server.address) as client:
        seat = solitaire(client, clock=60)
        paused = gyoji("judge", "pause", seat.game_id, "--lang", "ja", *judging)
    assert "時計を止めた" in paused.out
