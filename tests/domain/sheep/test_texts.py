"""The rule book, the catalog and the sentences."""

import re
from importlib.resources import files

from gyoji.api.common.v1.choice_pb2 import PLACE_DECK, PLACE_HAND, PLACE_STOCK, PLACE_TABLE
from gyoji.api.common.v1.rule_book_pb2 import ORIGIN_RULING
from gyoji.api.sheep.v1.command_pb2 import PlayCard
from gyoji_domain.engine.rule_book import load_rule_book
from gyoji_domain.engine.voice import Voice
from gyoji_domain.sheep.menus import MENUS
from gyoji_domain.sheep.rules import SheepRules
from tests.domain.sheep.story import Game, choose

BOOK = load_rule_book("gyoji_domain.sheep")


def test_the_rulings_are_marked_as_ours():
    general = {"S1.5", "S1.6", "S1.7", "S2.7", "S3.3", "S3.4", "S4.5", "S4.6", "S4.7"}
    on_cards = {f"S5.{n}r" for n in (3, 4, 5, 6, 9, 10, 11, 13, 14, 15, 16, 17, 19, 20)}
    rulings = {rule.id for rule in BOOK.rules.values() if rule.origin == ORIGIN_RULING}
    assert rulings == general | on_cards


def test_every_rule_and_reason_that_the_code_can_cite_is_in_the_book():
    modules = [path for path in files("gyoji_domain.sheep").iterdir() if path.name.endswith(".py")]
    source = "".join(path.read_text("utf-8") for path in modules)
    book = SheepRules.rule_book()
    assert set(re.findall(r'"([SG]\d\.\d+r?)"', source)) <= book.rules.keys()
    reasons = set(re.findall(r'(?:Refusal|\.end)\("(\w+)"', source))
    assert BOOK.reasons.keys() <= reasons <= book.reasons.keys()


def test_each_cards_rule_says_what_the_card_says_in_both_languages():
    cards = SheepRules().catalog().cards
    assert [card.rule for card in cards] == [f"S5.{n}" for n in range(1, 21)]
    for card in cards:
        rule = BOOK.rules[card.rule].text
        assert rule.en == f"{card.name.en} ({card.id}). {card.text.en}"
        assert rule.ja == f"「{card.name.ja}」（{card.id}）：{card.text.ja}"


def test_a_merge_reads_as_a_story_with_its_arithmetic():
    game = Game([10, 10, 10, 1], hand="merge").play("merge")
    assert game.label(game.legal[0]) == "Merge [10][10][10][1]"
    game.pick(10, 10, 10, 1)
    assert game.choice.prompt == "Which card do [10][10][10][1] become?"
    chosen, merged, _ = (fact.event for fact in game.pick(30).table.facts)
    assert game.rules.describe(chosen, Voice("en", ["{Bo}"])) == "{Bo} chose [30]."
    assert game.rules.describe(merged, Voice("ja")) == "[10][10][10][1]が[30]1枚になった。"
    assert game.rules.working(merged, Voice()) == "10 + 10 + 10 + 1 = 31, enough for a [30]"


def test_moves_and_choices_are_worded_with_no_view(monkeypatch):
    monkeypatch.setattr("gyoji_domain.sheep.rules.view_of", None)
    game = Game([10, 3], hand="lose_one").play("lose_one")
    captions = game.rules.caption_moves(game.table.state, 0, game.legal, Voice(), None)
    assert captions == [("Lose [10]", ""), ("Lose [3]", "")]
    assert (game.label(game.legal[0]), game.choice.prompt) == (
        "Lose [10]",
        "Which sheep do you lose?",
    )


def test_the_label_of_a_wild_command_is_short_and_has_no_control_characters():
    game = Game()
    wild = [PlayCard(card_id="\x1b[2J" * 999), choose(*range(10**6, 10**6 + 999))]
    for label in map(game.label, wild):
        assert len(label) < 100
        assert label.isprintable()


def test_every_candidate_says_where_it_lies():
    def places(game):
        return {candidate.place for candidate in game.choice.candidates}

    def asked_by(card_id):
        hand = f"{card_id} duplicate promote"
        return Game([10, 3, 1], hand=hand, deck="merge shelter " * 3).play(card_id)

    asking = {
        PLACE_TABLE: "duplicate offspring promote merge lose_one lose_rank cull_to_two shelter",
        PLACE_HAND: "discard_card remove_card bury_cards mimic",
        PLACE_DECK: "search_deck",
        PLACE_STOCK: "gain_ones",
    }
    expected = {card_id: {place} for place, ids in asking.items() for card_id in ids.split()}
    assert {card_id: places(asked_by(card_id)) for card_id in MENUS} == expected
    assert places(asked_by("merge").pick(10, 3)) == {PLACE_STOCK}
    assert places(asked_by("mimic").pick("duplicate")) == {PLACE_TABLE}
