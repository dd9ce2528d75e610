"""A card that was shown going into a hand stays known for as long as it must be there."""

from collections import Counter
from contextlib import suppress
from functools import reduce
from operator import and_
from random import Random

import pytest

from gyoji.api.animals.v1 import event_pb2 as events
from gyoji.api.animals.v1.card_pb2 import ZONE_DECK, ZONE_DROP, ZONE_EXCLUDED, ZONE_HAND
from gyoji.api.animals.v1.command_pb2 import Charge, MoveCard, Play
from gyoji.api.animals.v1.position_pb2 import Position
from gyoji.api.v1.dispute_pb2 import Remedy
from gyoji.api.v1.envelopes_pb2 import Options
from gyoji.api.v1.envelopes_pb2 import Position as AnyPosition
from gyoji_domain.animals.rules import AnimalsRules
from gyoji_domain.animals.state import known_cards
from gyoji_domain.audit.comparing import compare
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.viewer import SPECTATOR, Viewer
from gyoji_domain.engine.voice import Voice
from tests.domain.animals.shared_cards import shows
from tests.domain.animals.story import FOE, ME, Story
from tests.domain.audit.games import play_on, seated
from tests.support.recorder import Recorder

CARDS = """
- {id: homeward, kind: event, abilities: {timing: on_use, effects: {return_to_hand: your_animal}}}
- {id: call, kind: event, abilities: {timing: on_use, effects: {search: {where: {kind: animal}}}}}
- {id: rummage, kind: event, abilities: {timing: on_use, effects: {search: {}}}}
- {id: cub}
"""


def known(story, seat=ME):
    """The same for the owner, the opponent and a spectator."""
    views = [story.rules.view(story.state, Viewer(viewer)) for viewer in (ME, FOE, None)]
    [cards] = {tuple(view.players[seat].known_cards) for view in views}
    return list(cards)


def amend(story, card, origin, to):
    change = MoveCard(seat=ME, card=card, from_zone=origin, to_zone=to)
    story.rules.amend(story.table, [change], "G3.3", 0)
    story.rules.check_invariants(story.state)
    return story


@shows("A1.11")
def test_a_returned_card_is_known_until_a_card_of_its_name_is_played():
    story = Story({"hand": ["homeward", "cub", "meat"], "animals": ["cub"]}, cards=CARDS)
    assert known(story.play("homeward")) == ["cub"]
    assert known(story.charge("meat").end_turn().end_turn()) == ["cub"]
    assert (known(story.play("cub")), story.hand().count("cub")) == ([], 1)


@pytest.mark.parametrize(("search", "shown"), [("call", ["cub"]), ("rummage", [])])
def test_a_search_makes_known_only_what_it_shows(search, shown):
    story = Story({"hand": [search], "deck": ["cub", "meat", "meat"]}, cards=CARDS)
    assert known(story.play(search).choose("cub")) == shown


@pytest.mark.parametrize("gone", ["lion", "meat", "plant"])
def test_an_unseen_exit_costs_a_copy_of_every_known_card_whichever_left(gone):
    side = {"hand": ["lion", "lion", "meat", "plant"], "known_cards": ["lion", "meat", "lion"]}
    assert known(amend(Story(side), gone, ZONE_HAND, ZONE_DECK)) == ["lion"]
    assert known(Story(side | {"may_redraw": True}, {"may_redraw": True}).choose(gone)) == ["lion"]


def test_keeping_a_whole_hand_forgets_nothing():
    side = {"hand": ["lion"], "known_cards": ["lion"], "may_redraw": True}
    assert known(Story(side, {"may_redraw": True}).choose()) == ["lion"]


def test_a_judges_unseen_move_is_told_in_plain_english():
    story = amend(Story({"deck": ["lion", "meat"]}), "lion", ZONE_DECK, ZONE_HAND)
    seen = story.rules.redact(story.facts(events.CardMoved)[0].event, Viewer(FOE))
    sentence = story.rules.describe(seen, Voice("en", ["Bob"]))
    assert sentence == "A judge moves a card from Bob's deck to their hand."


def test_a_bot_imagines_the_known_cards_in_the_hand_and_makes_up_the_rest():
    story = Story({"hand": ["meat", "lion", "meat"], "known_cards": ["lion"]})
    streams = (Stream(b"", "imagine", count=n) for n in range(20))
    sides = [story.rules.imagine(story.view(FOE), stream).players[ME] for stream in streams]
    assert all(
        "lion" in side.hand and (len(side.hand), len(side.deck)) == (3, 20) for side in sides
    )
    assert len({tuple(side.hand) for side in sides}) > 1


def test_a_position_cannot_know_more_than_the_hand_holds_or_anything_under_revision_1():
    with pytest.raises(BadInput, match="must be in its hand"):
        Story({"hand": ["lion"], "known_cards": ["lion", "lion"]})
    position = Position(players=[{"hand": ["lion"], "known_cards": ["lion"]}])
    with pytest.raises(BadInput, match="Revision 1 of the rules has no"):
        AnimalsRules.at_revision(1)().check_position(position)


def test_a_rewind_restores_what_was_known_and_needs_format_2():
    side = {"hand": ["meat"], "known_cards": ["meat"]}
    position = AnyPosition(animals={"players": [side]})
    game = seated_at(position)
    charged = game.move(ME, game.rules.legal(game.match.state, ME)[0])
    assert not game.rules.view(game.match.state, SPECTATOR).players[ME].known_cards
    game.remedy("Kimura", Remedy(reason="A slip.", rewind={"before_version": charged.version}))
    replayed = game.past(game.match.version)
    assert game.rules.view(replayed.state, SPECTATOR).players[ME].known_cards == ["meat"]
    assert (game.seal()[7], verify_record(game.seal()).sound) == (2, True)


def seated_at(position, **creation):
    game = Recorder(Options(animals={}), position=position, **creation)
    game.join(ME)
    game.join(FOE)
    return game


def test_knowing_cards_changes_no_event_and_revision_1_knows_none():
    games = [seated("animals", decks=("omnivores", "herbivores"), revision=n) for n in (1, 2)]
    ever_known = [False, False]
    for move in range(200):
        for place, game in enumerate(games):
            ever_known[place] |= any(p.known for p in play_on(game, 1, move).match.state.players)
    assert ever_known == [False, True]
    assert games[0].commits[1:] == games[1].commits[1:]


def must_be_held(seen):
    """What a spectator can deduce: the cards in every hand that fits the events seen."""
    hands = {()}

    def without(hand, card):
        return tuple((Counter(hand) - Counter([card])).elements())

    for event in seen:
        unseen = event.count if isinstance(event, events.RedrawChosen) else 0
        if isinstance(event, events.CardMoved) and event.seat == ME:
            if event.to_zone == ZONE_HAND and event.card:
                hands = {tuple(sorted((*hand, event.card))) for hand in hands}
            elif event.from_zone == ZONE_HAND and event.card:
                hands = {without(hand, event.card) for hand in hands}
            elif event.from_zone == ZONE_HAND:
                unseen = 1
        for _ in range(unseen):
            hands = {without(hand, card) for hand in hands for card in (*hand, "another")}
    return sorted(reduce(and_, map(Counter, hands)).elements())


def check_that_exactly_what_was_seen_is_known():
    rng, cards, ever_known = Random(0), ["lion", "meat", "plant"], 0
    zones = [ZONE_HAND, ZONE_HAND, ZONE_DECK, ZONE_EXCLUDED, ZONE_EXCLUDED]
    for _ in range(25):
        side = {"hand": cards, "deck": cards * 10, "excluded": cards * 3, "may_redraw": True}
        story = Story(side, {"may_redraw": True})
        for step in range(30):
            if step == 15:
                story.choose(*rng.sample(story.hand(), min(len(story.hand()), rng.randrange(3))))
            with suppress(BadInput):  # The card is not there, or is there already.
                amend(story, rng.choice(cards), rng.choice(zones), rng.choice([*zones, ZONE_DROP]))
            seen = [story.rules.redact(fact.event, SPECTATOR) for fact in story.table.facts]
            assert known(story) == must_be_held(seen), "not what a spectator can deduce"
            ever_known += len(known(story)) > 1
    assert ever_known > 50


def test_exactly_what_a_spectator_can_deduce_is_known():
    check_that_exactly_what_was_seen_is_known()


@pytest.mark.parametrize("zone", [ZONE_HAND, ZONE_DECK])
def test_that_check_fails_for_rules_that_peek_at_an_unseen_card(zone, monkeypatch):
    honest = known_cards.follow

    def peeking(game, event):
        copy = events.CardMoved.FromString(event.SerializeToString())
        copy.secret &= copy.to_zone != zone
        honest(game, copy)

    monkeypatch.setattr(known_cards, "follow", peeking)
    with pytest.raises(AssertionError, match="not what a spectator can deduce"):
        check_that_exactly_what_was_seen_is_known()


def test_a_rewind_that_would_have_restored_a_known_card_is_put_down_to_this_rule():
    position = AnyPosition(
        animals={"players": [{"hand": ["homeward", "meat"], "animals": [{"card": "lion"}]}]}
    )
    pack = AnimalsRules.compile_pack(
        "id: mine\nname: Mine\ncards: {id: homeward, name: Homeward, kind: event,"
        " abilities: {timing: on_use, effects: {return_to_hand: your_animal}}}"
    )
    game = seated_at(position, packs=[pack], revision=1)
    game.move(ME, Play(card="homeward"))
    charged = game.move(ME, Charge(card="meat"))
    assert compare(game.links, game.packs, 2, "en") is None
    game.remedy("Kimura", Remedy(reason="A slip.", rewind={"before_version": charged.version}))
    difference = compare(game.links, game.packs, 2, "en")
    assert (difference.version, difference.rule.id) == (charged.version + 1, "A1.11")
