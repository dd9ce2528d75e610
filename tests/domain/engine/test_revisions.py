"""A game is bound to the revision of the rules that it pinned."""

import json

import pytest

from gyoji.api.v1.envelopes_pb2 import Options
from gyoji_domain.audit.comparing import compare
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.errors import BadInput, TooNew
from gyoji_domain.engine.match.rendering import show_game
from gyoji_domain.engine.rule_book import book_at
from gyoji_domain.engine.viewer import SPECTATOR
from gyoji_domain.games import GAMES, rules_for
from gyoji_domain.parsing.rule_books import read_rule_book
from gyoji_domain.scenarios.files import Scenario
from gyoji_domain.scenarios.playing import cut, play
from tests.support.recorder import Recorder

SHEEP = Options(sheep={})


def worded(text, **more):
    return {"en": text, "ja": text, **more}


@pytest.mark.parametrize("kind", GAMES)
def test_rules_are_the_newest_unless_a_revision_is_named(kind):
    options, packs = Options(**{kind: {}}), GAMES[kind].built_in_packs()
    old, new = rules_for(options, packs, 1), rules_for(options, packs)
    assert (old.revision, new.revision) == (1, 3)
    assert (old.new_state().clone().revision, new.new_state().clone().revision) == (1, 3)


def test_a_revision_that_does_not_exist_is_refused():
    with pytest.raises(TooNew, match="no revision 4 of the game sheep: its newest is 3"):
        rules_for(SHEEP, [], 4)
    with pytest.raises(BadInput, match="count from 1"):
        rules_for(SHEEP, [], 0)


@pytest.mark.parametrize(
    ("revision", "texts"),
    [(1, ["first"]), (2, ["second", "new"]), (3, ["second", "new"]), (4, ["third", "new"])],
)
def test_a_rule_book_has_the_rules_and_the_wording_of_its_revision(revision, texts):
    changed = worded("third", before={4: worded("second"), 2: worded("first")})
    entries = [{"X1": changed}, {"X2": worded("new", since=2)}]
    sections = [worded("title", rules=rules) for rules in entries]
    written = json.dumps({"sections": sections, "reasons": entries[0] | entries[1]})
    book = book_at(read_rule_book(written, "rule_book.yaml"), revision)
    assert [section.rules[0].text.en for section in book.sections] == texts
    assert [text.en for text in book.reasons.values()] == texts


@pytest.mark.parametrize("revision", [1, 2])
def test_a_game_shows_verifies_and_is_cut_under_its_own_revision(revision):
    game = Recorder(SHEEP, revision=revision)
    game.join(0)
    assert show_game(game.past(2), SPECTATOR, "en").revision == revision
    assert verify_record(game.seal()).sound
    scenario = Scenario(cut(game.commits, game.packs, 2))
    assert play(scenario).game.rules.revision == revision


def test_a_scenario_of_an_unknown_revision_is_refused_at_its_line():
    with pytest.raises(BadInput, match=r"line 2.*no revision 9"):
        Scenario("title: Later\nrevision: 9\nsheep: {}\n")


FIELDS = """
animals:
  cards:
    - {id: lea, name: Lea, kind: field, terrain: grassland, abilities: [%s]}
  position: %s
  steps: [{move: %s}]
"""


@pytest.mark.parametrize(
    ("played_under", "ability", "position", "move"),
    [
        (
            1,
            "{timing: continuous, effects: {boost: {attack: 1}, target: your_animals}}",
            "{players: [{hand: [lea]}, {animals: [lion]}]}",
            "play lea",
        ),
        (2, "{timing: optional, effects: {heal: 1}}", "{field: {card: lea, seat: 1}}", "use lea"),
    ],
)
def test_a_difference_that_a_field_makes_is_put_down_to_the_field_ruling(
    played_under, ability, position, move
):
    run = play(Scenario(f"revision: {played_under}" + FIELDS % (ability, position, move)))
    difference = compare(run.game.links, run.game.packs, 3 - played_under, "en")
    assert (run.misses, difference.version, difference.rule.id) == ([], 4, "A3.8r")
