"""The saved games guard only what they hold, so between them they must hold everything."""

from functools import cache

import pytest

from gyoji.api.animals.v1.card_pb2 import Pack
from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain.audit.comparing import compare
from gyoji_domain.audit.formats import released_formats
from gyoji_domain.audit.record_file import read_record
from gyoji_domain.engine.reflection import parts
from gyoji_domain.games import GAMES, pack_hash
from tests.released.record_schema import reached, released_pool
from tests.released.saved import FORMATS, Saved

ONLY_IN_WHAT_A_VIEWER_IS_SENT = {
    "gyoji.api.animals.v1.DeckShuffled.deck_list",
    "gyoji.api.animals.v1.PositionSet.hidden",
    *(f"gyoji.api.animals.v1.HiddenCards.{x}" for x in ("hand_size", "deck_size", "deck_list")),
    "gyoji.api.sheep.v1.DeckShuffled.card_ids",
    "gyoji.api.sheep.v1.PositionSet.deck_list",
}
DECIDED_BY = {
    2: {"S1.7": "sheep-buried-and-rewound", "A3.8r": "animals-shared-field-known-card"},
    3: {
        "A1.8r": "animals-followed",
        "A1.12": "animals-seen-and-rewound",
        "A3.6": "animals-payment-named",
        "A4.6r": "animals-new-foe",
        "A6.1r": "animals-together",
        "A9.4": "animals-kept-age",
        "A9.8": "animals-rewound-into-a-look",
        "S3.4": "sheep-turned-up",
    },
}
"""By revision, the game that meets each ruling, and no other that the revision changed."""
CITED_BY = {
    3: {
        "A3.9": "animals-own-terrain",
        **dict.fromkeys(("A9.12", "A9.13", "A9.14", "A9.15"), "animals-new-cards"),
    },
}
"""Rulings about new kinds of card, which work alike under every revision."""


def each(rulings):
    cases = [(n, rule, name) for n, games in rulings.items() for rule, name in games.items()]
    return pytest.mark.parametrize(("revision", "rule", "name"), cases)


def record_of(format, name):
    return read_record(Saved(f"format-{format}").record(name)).record


def commits_of(record):
    return [Commit.FromString(link.commit) for link in record.links]


@cache
def fields_held():
    held = set()
    for format in FORMATS:
        for name in Saved(f"format-{format}").games:
            record = record_of(format, name)
            for message in (*commits_of(record), *map(Pack.FromString, record.packs)):
                held |= {f.full_name for part in parts(message) for f, _ in part.ListFields()}
    return held


def test_every_released_kind_of_action_command_event_and_remedy_is_in_a_saved_game():
    commit = released_pool(FORMATS[-1]).FindMessageTypeByName(Commit.DESCRIPTOR.full_name)
    oneofs = [oneof for message in reached([commit]) for oneof in message.oneofs]
    kinds = {field.full_name for oneof in oneofs if len(oneof.fields) > 1 for field in oneof.fields}
    assert sorted(kinds - fields_held()) == []


@pytest.mark.parametrize("format", FORMATS[2:])
def test_from_format_3_on_every_new_field_is_in_a_saved_game(format):
    brought = released_formats()[format]
    new = {
        message.fields_by_number[number].full_name
        for message in reached([Commit.DESCRIPTOR, Pack.DESCRIPTOR])
        for number in brought.get(message.full_name, ())
    }
    assert new
    assert sorted(new - fields_held() - ONLY_IN_WHAT_A_VIEWER_IS_SENT) == []


@each(DECIDED_BY)
def test_a_saved_game_would_have_gone_differently_without_a_ruling(revision, rule, name):
    record = record_of(revision, name)
    packs = {pack_hash(pack): pack for pack in record.packs}.__getitem__
    difference = compare(record.links, packs, revision - 1, "en")
    assert difference is not None
    assert difference.rule.id == rule


@each(CITED_BY)
def test_a_saved_game_cites_a_ruling(revision, rule, name):
    commits = commits_of(record_of(revision, name))
    assert rule in {event.rule for commit in commits for event in commit.events}


@pytest.mark.parametrize("revision", FORMATS[2:])
def test_from_revision_3_on_every_changed_ruling_has_its_game(revision):
    changed = set()
    for game in (GAMES["sheep"], GAMES["animals"]):
        old, new = (game.at_revision(n).rule_book().rules for n in (revision - 1, revision))
        changed |= {rule for rule in new if new[rule] != old.get(rule)}
    assert changed
    assert changed <= {*DECIDED_BY[revision], *CITED_BY[revision]}
