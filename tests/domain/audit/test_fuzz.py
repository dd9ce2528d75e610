"""Whatever is in a record or a scenario, its reader answers or says BadInput."""

import random
import re
from contextlib import suppress

import pytest
from google.protobuf.descriptor import FieldDescriptor

from gyoji_domain.audit.explain import explain
from gyoji_domain.audit.replay import open_record
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.reflection import parts
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.games import GAMES
from gyoji_domain.scenarios.files import Scenario, shipped
from gyoji_domain.scenarios.playing import cut, play
from tests.domain.audit.games import SERVER, copy_of, eventful, forged, seated
from tests.support.replays import timeline

ROUNDS = 80
NUMBERS = (0, 1, 2, 3, 7, 1000, 2**31 - 1)
WORDS = ("", "meat", "merge", "{0}", "\0", "A1.1", "羊")
SCRAPS = ("", "0", "-1", "4294967295", "[]", "{}", "~", "'", "\\", ": ", "\n", "merge", "meat", "²")


def read_in_every_way(data, dice):
    with suppress(BadInput):
        record = open_record(data)
        timeline(record.commits, record.packs, Viewer(0), "ja")
        explain(record.commits, record.packs, dice.randint(1, 20), Viewer(0), "en")
        cut(record.commits, record.packs, dice.randint(1, len(record.commits)))


def scramble(message, dice):
    """Give one field somewhere inside another value of its type."""
    part = dice.choice(list(parts(message)))
    if not part.DESCRIPTOR.fields:
        return
    field = dice.choice(part.DESCRIPTOR.fields)
    if field.message_type and not field.is_repeated and dice.random() < 0.5:
        getattr(part, field.name).SetInParent()
    elif field.message_type or field.type == FieldDescriptor.TYPE_BYTES:
        part.ClearField(field.name)
    else:
        pool = {FieldDescriptor.TYPE_STRING: WORDS, FieldDescriptor.TYPE_BOOL: (True, False)}
        value = dice.choice(pool.get(field.type, NUMBERS))
        if field.is_repeated:
            getattr(part, field.name).append(value)
        else:
            setattr(part, field.name, value)


@pytest.mark.parametrize("kind", GAMES)
def test_a_well_sealed_record_of_nonsense_gets_a_verdict(kind):
    dice, honest, unsound = random.Random(1), eventful(kind), 0
    for _ in range(ROUNDS):
        record, commits = copy_of(honest)
        scramble(dice.choice(commits[:3] if dice.random() < 0.3 else commits), dice)
        data = forged(record, commits)
        verdict = verify_record(data, [], [honest.receipt(SERVER)])
        assert verdict.sound == (commits == honest.commits)
        if [c.events for c in commits] != [c.events for c in honest.commits]:
            assert not verify_record(data).sound
        unsound += not verdict.sound
        read_in_every_way(data, dice)
    assert unsound > ROUNDS / 2


@pytest.mark.parametrize(
    ("count", "message"), [(2000, "grows beyond"), (30_000, "too many events")]
)
def test_a_record_stuffed_with_events_is_not_replayed(count, message):
    record, commits = copy_of(seated("sheep"))
    last = commits[-1].events
    for sequence in range(last[-1].sequence + 1, count):
        last.add(sequence=sequence).match.dispute_filed.SetInParent()
    with pytest.raises(BadInput, match=message):
        open_record(forged(record, commits))


def test_a_record_with_random_bytes_in_it_is_never_sound():
    dice, honest = random.Random(2), eventful("sheep").seal()
    for _ in range(ROUNDS * 3):
        data = bytearray(honest)
        for at in dice.sample(range(len(data)), dice.randint(1, 4)):
            data[at] ^= dice.randint(1, 255)
        with suppress(BadInput):
            assert not verify_record(bytes(data)).sound
        read_in_every_way(bytes(data), dice)


@pytest.mark.parametrize("kind", GAMES)
def test_a_mangled_scenario_plays_or_says_what_is_wrong(kind):
    dice, played, faults = random.Random(3), 0, []
    texts = [scenario.text for scenario in shipped(kind).values()]
    for _ in range(ROUNDS * 2):
        words = re.split(r"(\w+)", dice.choice(texts))
        words[dice.randrange(1, len(words), 2)] = dice.choice(dice.choice((SCRAPS, words[1::2])))
        try:
            play(Scenario("".join(words), "mangled.yaml"))
            played += 1
        except BadInput as error:
            faults += error.faults
    assert played > ROUNDS / 10
    assert {(fault.file, bool(fault.message)) for fault in faults} == {("mangled.yaml", True)}
