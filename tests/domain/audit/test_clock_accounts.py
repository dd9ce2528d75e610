"""What an explanation says of the clocks. Every figure is worked out from G2 by hand."""

from gyoji.api.v1.audit_pb2 import ClockAccount
from gyoji.api.v1.game_pb2 import TimeControl
from gyoji.api.v1.record_pb2 import Action, Actor
from gyoji_domain.engine.viewer import ALL_SEEING
from tests.domain.audit.signed_games import JUDGE, SignedGame
from tests.support.replays import timeline

CONTROL = TimeControl(bank={"seconds": 60}, increment={"seconds": 2})


def test_a_move_and_a_timeout_account_for_the_bank_the_charge_and_added_time():
    game = SignedGame(clock=CONTROL)
    game.now_ms += 10_500
    game.turns(1).unsigned(JUDGE, Action(add_time={"seat": 1, "added_ms": 30_000}))
    game.now_ms += 100_000
    game.unsigned(Actor(), Action(time_out=True))
    *_, move, added, timeout = timeline(game.commits, game.packs, ALL_SEEING, "en")
    assert not added.clocks
    assert [account.text for account in (*move.clocks, *timeout.clocks)] == [
        "Ann had 60 s, was charged 10.5 s, and then had 51.5 s."
        " The time control is 60 s, plus 2 s a move.",
        "Bo had 90 s, was charged 90 s, and then had 0 s. Officials had added 30 s in all."
        " The time control is 60 s, plus 2 s a move.",
    ]
    timeout.clocks[0].ClearField("text")
    assert timeout.clocks[0] == ClockAccount(
        seat=1, control=CONTROL, bank_before_ms=90_000, charged_ms=90_000, added_ms=30_000
    )


def test_an_outage_is_told_apart_from_the_charge():
    game = SignedGame(clock=CONTROL)
    game.now_ms += 50_000
    game.turns(1)
    game.commits[-1].excused_ms, game.commits[-1].charged_ms = 45_000, 5_000
    [account] = timeline(game.commits, game.packs, ALL_SEEING, "en")[-1].clocks
    assert "charged 5 s, and then had 57 s. An outage of 45 s was not charged." in account.text
