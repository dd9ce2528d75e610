"""What the clocks did at a commit, for a player who thinks that one cheated them."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from gyoji.api.v1.audit_pb2 import ClockAccount
from gyoji.api.v1.game_pb2 import TimeControl
from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain.audit.record_file import LAST_TIME_MS
from gyoji_domain.engine.match import clocks
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.voice import Voice


def accounts(before: Match, commit: Commit, after: Match, voice: Voice) -> Iterator[ClockAccount]:
    if not before.banks_ms or commit.action.WhichOneof("kind") not in ("command", "time_out"):
        return
    for seat in before.waiting_for:
        account = ClockAccount(
            seat=seat,
            control=before.creation.clock,
            bank_before_ms=before.banks_ms[seat],
            charged_ms=commit.charged_ms,
            excused_ms=commit.excused_ms,
            added_ms=before.added_ms[seat],
            bank_after_ms=after.banks_ms[seat],
        )
        account.text = _in_words(account, before, voice)
        yield account


def _in_words(account: ClockAccount, before: Match, voice: Voice) -> str:
    who, bank = voice.player(account.seat), seconds(account.bank_before_ms)
    charged, left = seconds(account.charged_ms), seconds(account.bank_after_ms)
    turn = "".join(map(seconds, clocks.turn_left(before)[account.seat :][:1]))
    excused, added = seconds(account.excused_ms), seconds(account.added_ms)
    parts = (
        (True, f"{who} had {bank} s, was charged {charged} s, and then had {left} s.",
         f"{who}の持ち時間は{bank}秒で、{charged}秒を消費し、残りは{left}秒。"),
        (turn, f"Of the turn's limit, {turn} s had been left.",
         f"ターンの制限時間の残りは{turn}秒だった。"),
        (before.paused, "The clocks were paused.", "時計は止まっていた。"),
        (account.excused_ms, f"An outage of {excused} s was not charged.",
         f"サーバーが停止していた{excused}秒は消費に含まない。"),
        (account.added_ms, f"Officials had added {added} s in all.",
         f"これまでに合計{added}秒が加えられている。"),
    )  # fmt: skip
    told = [voice.say(en, ja) for applies, en, ja in parts if applies]
    return voice.say(" ", "").join([*told, _control(account.control, voice)])


def _control(control: TimeControl, voice: Voice) -> str:
    bank, increment, limit = (
        seconds(time.ToMilliseconds())
        for time in (control.bank, control.increment, control.turn_limit)
    )
    en, ja = ("turn", "ターン") if control.increment_per_turn else ("move", "手")
    has_limit = control.HasField("turn_limit")
    return voice.say(
        f"The time control is {bank} s, plus {increment} s a {en}"
        + f", and at most {limit} s a turn" * has_limit
        + ".",
        f"持ち時間の設定は{bank}秒、1{ja}ごとに{increment}秒加算"
        + f"、1ターン{limit}秒まで" * has_limit
        + "。",
    )


def seconds(time_ms: int) -> str:
    return f"{time_ms / 1000:,.3f}".rstrip("0").rstrip(".")


def instant(time_ms: int) -> datetime:
    since_1970 = timedelta(milliseconds=min(max(time_ms, 0), LAST_TIME_MS))
    return datetime(1970, 1, 1, tzinfo=UTC) + since_1970


def moment(time_ms: int) -> str:
    return f"{instant(time_ms):%Y-%m-%d %H:%M:%S.%f}"[:-3] + " UTC"
