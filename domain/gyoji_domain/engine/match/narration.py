"""Sentences for what can happen in any game."""

from collections.abc import Sequence
from typing import Any

from google.protobuf.message import Message

from gyoji.api.common.v1.outcome_pb2 import GameEnded, Outcome
from gyoji.api.common.v1.table_pb2 import PositionReplaced, Shuffled
from gyoji.api.v1 import event_pb2 as events
from gyoji.api.v1.game_pb2 import OFFER_KIND_DRAW, Offer
from gyoji_domain.engine.match.secrecy import ENGINE_EVENTS
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.voice import Voice

# By whether they are now paused, and whether play goes with them.
_SWITCHES = {
    (True, False): ("paused the clocks", "時計を止めた"),
    (False, False): ("resumed the clocks", "時計を再開した"),
    (True, True): ("stopped play", "対戦を中断した"),
    (False, True): ("let play go on", "対戦を再開した"),
}


def sentence(event: Message, rules: AnyRules, voice: Voice) -> str:
    """A redacted event, the game's or the engine's, in words."""
    if type(event) in ENGINE_EVENTS.projections:
        return _narrate(event, rules, voice)
    return rules.describe(event, voice)


def _narrate(event: Message, rules: AnyRules, voice: Voice) -> str:
    say = voice.say
    match event:
        case events.GameCreated():
            title = voice.read(rules.title)
            return say(f"A game was created: {title}.", f"「{title}」の対戦が作成された。")
        case events.PlayerJoined():
            who = voice.player(event.seat)
            return say(f"{who} took a seat.", f"{who}が着席した。")
        case events.KeyReplaced():
            who = voice.player(event.seat)
            return say(f"{who} now signs with a new key.", f"{who}の署名鍵が新しくなった。")
        case events.EntropyRevealed():
            who = voice.player(event.seat)
            return say(f"{who} revealed their part of the shuffle.", f"{who}が乱数の種を開示した。")
        case events.Conceded():
            who = voice.player(event.seat)
            return say(f"{who} conceded.", f"{who}が投了した。")
        case events.TimedOut():
            who = named(event.seats, voice)
            return say(f"{who} ran out of time.", f"{who}の持ち時間が切れた。")
        case GameEnded():
            return outcome_text(event.outcome, rules, voice)
        case events.DisputeFiled():
            who, number = voice.player(event.seat), event.number
            said = event.complaint.statement
            return say(
                f"{who} filed dispute {number}" + (f": “{said}”" if said else "."),
                f"{who}が異議{number}を申し立てた。" + (f"「{said}」" if said else ""),
            )
        case events.GameOpened() if event.host:
            return _by(
                event, voice, "could see that seat's secrets", "その席の秘密を見られる状態になった"
            )
        case events.GameOpened():
            return _by(event, voice, "opened the game's secrets", "対戦の秘密を閲覧した")
        case events.RemedyApplied():
            return _remedy(event, voice)
        case events.ClockSwitched():
            return _by(event, voice, *_SWITCHES[event.paused, event.with_play])
        case events.TokenReissued():
            who = voice.player(event.seat)
            return _by(event, voice, f"gave {who} a new token", f"{who}のトークンを再発行した")
        case events.InviteReissued():
            who = voice.player(event.seat)
            return _by(event, voice, f"gave {who} a new invite", f"{who}の招待を再発行した")
        case events.PlayerRejoined():
            who = voice.player(event.seat)
            return say(f"{who} came back with a new invite.", f"{who}が新しい招待で席に戻った。")
        case events.TimeAdded():
            who, time = voice.player(event.seat), f"{event.added_ms / 1000:,.12g}"
            return _by(
                event, voice, f"gave {who} {time} s more", f"{who}の持ち時間を{time}秒増やした"
            )
        case events.RecordReleased():
            return _by(event, voice, "released the record", "記録を公開した")
        case events.SeatsForfeited(unrevealed=True):
            who = named(event.seats, voice)
            return say(
                f"{who} did not reveal their part of the shuffle in time.",
                f"{who}は期限までに乱数の種を開示しなかった。",
            )
        case events.SeatsForfeited():
            who = named(event.seats, voice)
            return say(f"{who} did not come in time.", f"{who}は期限までに着席しなかった。")
        case events.SeatsOut():
            who, are = named(event.seats, voice), "are" if len(event.seats) > 1 else "is"
            return say(f"{who} {are} out of the game.", f"{who}は対戦から抜けた。")
        case events.SeatsBack():
            who, are = named(event.seats, voice), "are" if len(event.seats) > 1 else "is"
            return say(f"{who} {are} back in the game.", f"{who}は対戦に戻った。")
        case events.RefereeMoved():
            who = voice.player(event.seat)
            return say(f"The referee moved for {who}.", f"{who}の代わりに自動で行動した。")
        case events.OfferMade():
            return offer_text(event.offer, voice)
        case events.OfferAnswered():
            who = voice.player(event.seat)
            if event.accepted:
                return say(f"{who} accepted.", f"{who}が同意した。")
            return say(f"{who} declined.", f"{who}が断った。")
        case Shuffled():
            return say(f"The {event.pile} was shuffled.", f"{event.pile}をシャッフルした。")
        case PositionReplaced():
            return say("The table was set.", "局面を設定した。")
        case events.MovesTakenBack():
            return say("The move was taken back.", "待ったが成立し、その行動の直前に戻った。")
    raise TypeError(f"no sentence for {type(event).__name__}")


def offer_text(offer: Offer, voice: Voice) -> str:
    who = voice.player(offer.seat)
    if offer.kind == OFFER_KIND_DRAW:
        return voice.say(f"{who} offered a draw.", f"{who}が引き分けを提案した。")
    return voice.say(f"{who} asked to take back their last move.", f"{who}が待ったを申し込んだ。")


def outcome_text(outcome: Outcome, rules: AnyRules | type[AnyRules], voice: Voice) -> str:
    result = _result(outcome, rules, voice)
    if not (outcome.places or outcome.scores):
        return result
    places, scores = outcome.places, outcome.scores
    seats = sorted(range(len(places)), key=lambda seat: places[seat]) or range(len(scores))
    lines = [
        (voice.say(f"{places[seat]}. ", f"{places[seat]}位 ") if places else "")
        + voice.player(seat)
        + (voice.say(f" ({scores[seat]})", f"({scores[seat]}点)") if scores else "")
        for seat in seats
    ]
    en, ja = ("Places", "順位") if places else ("Scores", "得点")
    return voice.say(f"{result} {en}: {', '.join(lines)}.", f"{result}{ja}:{'、'.join(lines)}。")


def named(seats: Sequence[int], voice: Voice) -> str:
    names = [voice.player(seat) for seat in seats]
    if len(names) < 3:
        return voice.say(" and ", "と").join(names)
    return voice.say(f"{', '.join(names[:-1])} and {names[-1]}", "、".join(names))


def _result(outcome: Outcome, rules: AnyRules | type[AnyRules], voice: Voice) -> str:
    why = voice.read(rules.rule_book().sentence(outcome.reason))
    if outcome.winners:
        who = named(outcome.winners, voice)
        return voice.say(f"{why} {who} won.", f"{why}{who}の勝ちです。")
    if outcome.draw:
        return voice.say(f"{why} The game is drawn.", f"{why}引き分けです。")
    if rules.seats == 1 and outcome.reason not in ("CANCELLED", "EXPIRED"):
        return voice.say(f"{why} {voice.player(0)} lost.", f"{why}{voice.player(0)}の負けです。")
    # A class's teams can be a property.
    is_co_operative = isinstance(rules.teams, Sequence) and len(rules.teams) == 1
    if is_co_operative and outcome.reason not in ("CANCELLED", "EXPIRED"):
        return voice.say(f"{why} Everyone lost.", f"{why}全員の負けです。")
    return why


def _remedy(event: events.RemedyApplied, voice: Voice) -> str:
    remedy = event.remedy
    version, who = remedy.rewind.before_version, voice.player(remedy.put_out.seat)
    deed = {
        "uphold": ("upheld the ruling", "裁定を維持した"),
        "rewind": (
            f"rewound the game to before version {version}",
            f"バージョン{version}の直前まで巻き戻した",
        ),
        "amend": ("amended the position", "局面を修正した"),
        "put_out": (f"put {who} out", f"{who}を失格にした"),
        "set_result": ("set the result", "結果を決定した"),
    }[remedy.WhichOneof("kind") or "uphold"]
    reason = voice.say(f" Reason: “{remedy.reason}”", f"理由:「{remedy.reason}」")
    return _by(event, voice, *deed) + reason


def _by(event: Any, voice: Voice, en: str, ja: str) -> str:
    """A deed of the judge or the host that the event names."""
    if host := getattr(event, "host", ""):
        return voice.say(f"The host {host} {en}.", f"ホスト{host}が{ja}。")
    return voice.say(f"Judge {event.judge} {en}.", f"ジャッジ{event.judge}が{ja}。")
