"""Messages in `other` are compared by what they say, and have plain words by default."""

import pytest
from crazy_eights import CrazyEights, pb

from gyoji.api.v1.event_pb2 import Event
from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain.audit.redecide import same_events
from gyoji_domain.authoring import Rules, Viewer, Voice
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.engine.visibility import Visibility, public


def encoded(**fields):
    return pb.Event(drew=pb.Drew(**fields)).SerializeToString()


@pytest.mark.parametrize(
    ("value", "is_the_same"),
    [
        (encoded(card="2♠") + encoded(seat=1), True),
        (encoded(seat=1, card="3♠"), False),
        (encoded(seat=1, card="2♠") + b"\xf8\x01\x01", False),
        (b"\xff", False),
    ],
)
def test_a_recorded_event_is_compared_decoded(value, is_the_same):
    expected = Commit(events=[wrap(Event(), pb.Drew(seat=1, card="2♠"))])
    recorded = Commit(events=expected.events)
    recorded.events[0].other.value = value
    assert recorded != expected
    assert same_events(expected, recorded) == is_the_same


def test_the_default_words_come_from_the_proto_file():
    rules, voice = CrazyEights(), Voice(names=["Ann", "Bob"])
    seen = [rules.redact(pb.Drew(seat=0, card="2♠"), Viewer(seat)) for seat in (0, 1)]
    told = [Rules.describe(rules, event, voice) for event in (*seen, pb.TurnedUp(card="3♠"))]
    assert told == ["Ann: Drew (card 2♠)", "Ann: Drew", "Turned up (card 3♠)"]
    moves = [pb.Play(card="8♥", suit="♠"), pb.Draw()]
    assert Rules.labels(rules, pb.View(), moves, voice) == ["Play (card 8♥, suit ♠)", "Draw"]


def test_the_default_words_give_a_zero_unless_it_stands_for_a_secret():
    rules, voice, player = CrazyEights(), Voice(), pb.PlayerView()
    assert Rules.labels(rules, pb.View(), [player], voice) == ["Player view (cards 0)"]
    assert Rules.describe(rules, player, voice) == "Player view"
    rules.visibility = Visibility({pb.PlayerView: public})
    assert Rules.describe(rules, player, voice) == "Player view (cards 0)"
