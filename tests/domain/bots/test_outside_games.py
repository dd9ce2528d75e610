"""Bots in games that tell them nothing but scores."""

from collections import Counter
from statistics import mean
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.v1.envelopes_pb2 import Options
from gyoji_domain.bots import choose, interrupt
from gyoji_domain.bots.trials import standing
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.local import deal
from gyoji_domain.playtest import playing
from gyoji_domain.playtest.plan import NamedDeck, Plan
from tests.support.snap_games import A_JACK_IS_UP

pytestmark = pytest.mark.usefixtures("parlour")


def ask(way, bot, game, seat, number=0):
    return way(bot, game.rules, seat, game.view(seat), Stream(b"dice", "bot", seat, number))


@pytest.mark.parametrize("keeps_scores", [True, False], ids=["scores so far", "only at the end"])
def test_greedy_takes_far_fewer_points_at_hearts_than_random_players(monkeypatch, keeps_scores):
    """There are 26 in a deal, so a random player takes 6.5."""
    taken = []
    for number in range(60):
        game = deal("hearts", number, options={"target": 1})
        monkeypatch.setattr(game.rules, "keeps_scores", keeps_scores)
        while game.outcome is None:
            (seat,) = game.waiting_for
            bot = "greedy" if seat == number % 4 else "random"
            game.apply(ask(choose, bot, game, seat, 100 * number + len(game.moves)))
        taken.append(game.outcome.scores[number % 4])
    assert mean(taken) < 4.5


def test_bots_count_final_scores_that_were_secret_until_the_end(monkeypatch):
    game = deal("snap", 1, position=A_JACK_IS_UP | {"flips": 12, "scores": [5, 0]})
    game.apply(game.rules.messages.Flip())
    monkeypatch.setattr(game.rules, "scores_so_far", lambda state: [0, 0])
    ended = SimpleNamespace(outcome=game.outcome)
    assert standing(game.rules, ended, 0) > 0 > standing(game.rules, ended, 1)


def test_a_bot_plays_a_game_that_cannot_be_dealt_for_a_trial(parlour):
    class NeedsDecks(parlour["snap"]):
        def start(self, table, decks):
            raise IndexError

    view = deal("snap", 1, position=A_JACK_IS_UP).view(1)
    assert interrupt("greedy", NeedsDecks(), 1, view, Stream(b"dice", "bot")) is not None


def test_search_imagines_many_deals_in_a_game_to_a_hundred():
    game = deal("hearts", 1)
    with patch.object(game.rules, "imagine", wraps=game.rules.imagine) as imagine:
        ask(choose, "search", game, 0)
    assert imagine.call_count > 30


@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_a_bot_slaps_a_jack_and_lets_any_other_card_go(bot):
    for top, slaps in {"J♠": True, "2♠": False}.items():
        game = deal("snap", 1, position=A_JACK_IS_UP | {"top": top, "flips": 12})
        assert {ask(interrupt, bot, game, 1, n) is not None for n in range(5)} == {slaps}


def test_a_bot_does_not_take_what_its_partner_would_lose_by():
    position = A_JACK_IS_UP | {"top": "2♠", "scores": [0] * 4}
    game = deal("snap", 1, options={"players": 4, "team_size": 4}, position=position)
    assert ask(interrupt, "greedy", game, 1) is None


def test_random_names_any_number_and_greedy_a_good_one():
    game = deal("snap", 1)
    amounts = {ask(choose, "random", game, 0, n).amount for n in range(60)}
    assert len(amounts) > 50
    assert amounts <= set(range(-5, 501))

    hands = [[rank + suit for rank in ["9", "10", *"JQKA"]] for suit in "♠♥♦♣"]
    players = [{"hand": hands[0]}, *({"hand": hand, "bid": 0} for hand in hands[1:])]
    every_trump = deal("spades", 1, position={"players": players, "deal": 1})
    assert ask(choose, "greedy", every_trump, 0).tricks == 6


@pytest.mark.parametrize("waits_for_all", [False, True])
def test_in_a_playtest_every_seat_gets_to_slap(parlour, waits_for_all):
    rules = parlour["snap"](
        parlour["snap"].messages.Options(players=3, waits_for_all=waits_for_all)
    )
    no_decks = [(NamedDeck("", ()),) * 3]
    plan = Plan(wrap(Options(), rules.options), [], ["greedy"] * 3, no_decks, "1", check=True)
    results = [playing.play(plan, rules, number) for number in range(12)]
    assert all(max(result.outcome.scores[seat] for result in results) > 0 for seat in (1, 2))


@pytest.mark.parametrize("max_copies", [3, 4])
def test_an_imagined_deck_keeps_to_the_limit_on_copies(max_copies):
    rules = deal("animals", 0).rules
    cards = [card for card in rules.definitions.values() if not card.token]
    energy = next(card.id for card in cards if card.colour)
    others = [card.id for card in cards if not card.colour][:10]
    entries = [{"id": energy, "count": 30}, *({"id": card, "count": 3} for card in others)]
    for seed in range(25):
        decks = [Deck(cards=entries)] * 2
        game = deal("animals", seed, options={"max_copies": max_copies}, decks=decks)
        for number in range(2 * seed):
            if game.outcome is None:
                game.apply(ask(choose, "random", game, game.waiting_for[0], number))
        foe = game.turn(0).imagine().position().players[1]
        laid = [piece.card for piece in (*foe.animals, *foe.drop_zone, *foe.equipment)]
        copies = Counter([*foe.hand, *foe.deck, *laid])
        assert max(copies[card.id] for card in cards if not card.colour) <= max_copies
