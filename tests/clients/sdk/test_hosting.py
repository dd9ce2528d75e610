from itertools import islice
from pathlib import Path

import pytest

import gyoji_client as sdk
from gyoji.api.v1.envelopes_pb2 import Amendment
from gyoji.api.v1.lobby_service_pb2 import FEED_KIND_ENDED, FEED_KIND_STARTED
from gyoji_client import Client, Deck, Policy, SeatSetup
from tests.support.sdk_games import FLOCK, card, solitaire

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"


def test_a_host_pages_through_its_games_and_follows_its_feed(server):
    with Client(server.address, token=server.grant("host", "sdk-pages")) as host:
        made = [host.create_game("sheep", labels={"round": "1"}).game_id for _ in range(52)]
        seat = solitaire(host, seats=[SeatSetup(player_id="u17")])
        seat.concede()
        news = list(islice(host.feed(), 4))
        assert (news[1].kind, news[-1].kind) == (FEED_KIND_STARTED, FEED_KIND_ENDED)
        assert next(host.feed(2)) == news[2]
        assert [game.game_id for game in host.games(labels={"round": "1"})] == made[::-1]
        found = host.games(player_id="u17", status="finished")
        assert [game.game_id for game in found] == [seat.game_id]


def test_an_organiser_cancels_a_game_and_has_no_seat_in_it(client):
    created = client.create_game("animals", expires_after=60)
    with pytest.raises(sdk.Invalid, match="not a seat's"):
        client.resume(created.game_id, created.organiser_token)
    assert client.table(created.game_id, created.organiser_token).cancel().HasField("outcome")


def test_a_judge_takes_a_held_game_from_dispute_to_release(server, judge_token):
    with Client(server.address, token=judge_token) as client:
        seat = solitaire(client, position=FLOCK, clock=600, policy=Policy(hold_record=True))
        judge = client.judge(seat.game_id)
        seat.play(card("merge"))
        filed = seat.dispute(card("mimic"), "I had it.", at_version=2)
        assert filed in list(client.open_disputes())
        assert judge.pause().game.clock.paused
        assert not judge.resume().game.clock.paused
        assert judge.open().game.view.sheep.deck_order
        with pytest.raises(sdk.Stale):
            judge.rewind(3, reason="Before the move.", expected_version=2)
        assert not judge.rewind(3, reason="A slip.", dispute=1, expected_version=3).game.HasField(
            "choice"
        )
        change = Amendment(sheep={"set_enemy": {"enemy": 300}})
        assert judge.amend(change, reason="Fairer.").game.view.sheep.enemy == 300
        judge.uphold(reason="All is well.")
        token = judge.reissue(0)
        with pytest.raises(sdk.Denied):
            seat.get()
        seat = client.resume(seat.game_id, token)
        assert judge.set_result(0, reason="Won.").game.outcome.winners == [0]
        assert judge.release().game.record_released
        assert seat.disputes()[0].settlement.remedy.reason == "A slip."
        assert [commit.undone_by for commit in seat.commits()][:3] == [0, 0, 8]
        assert seat.verify().sound


def test_a_pack_that_was_sent_can_be_listed_and_built_with(client):
    source = (EXAMPLES / "wetlands.yaml").read_bytes()
    deck = Deck(text=(EXAMPLES / "wetlands.txt").read_text(encoding="utf-8"))
    assert client.review_pack("animals", "cards: 3").faults
    assert not client.review_pack("animals", source).faults
    pack = client.put_pack("animals", source)
    assert "shoebill" in [c.id for c in client.cards("animals", packs=[pack]).animals.cards]
    assert client.check_deck("animals", deck).faults
    assert sum(e.count for e in client.check_deck("animals", deck, packs=[pack]).cards) == 60


def test_a_rules_scenario_starts_a_game(client):
    rules = [r for section in client.rule_book("sheep").rule_book.sections for r in section.rules]
    scenario = client.scenario("sheep", next(r.scenarios[0] for r in rules if r.scenarios))
    assert client.create_game(scenario.options, position=scenario.position).game.from_position


def test_put_pack_gives_the_servers_notes(client):
    sheet = (EXAMPLES / "wetlands-cards.csv").read_text("utf-8").replace("Shoebill", "ハシビロコウ")
    guessed = client.put_pack("animals", sheet.encode("cp932"))
    assert any("Shift" in note.message for note in guessed.notes)
    plain = client.put_pack("animals", sheet)
    assert (plain, len(plain.notes)) == (guessed, len(guessed.notes) - 1)


def test_a_host_polls_and_asks_for_games_by_player_and_id(server):
    with Client(server.address, token=server.grant("host", "sdk-polls"), timeout=1) as host:
        seat, other = (solitaire(host, seats=[SeatSetup(player_id=id_)]) for id_ in ("u1", "u2"))
        items = host.poll_feed()
        assert list(items) == list(islice(host.feed(), 6))
        assert not host.poll_feed(items[-1].cursor, max_wait=1.5)  # Longer than the timeout.
        assert [game.game_id for game in host.games(waiting_for_player="u1")] == [seat.game_id]
        assert [game.player_ids for game in host.games(game_ids=[other.game_id])] == [["u2"]]
        assert list(host.games(game_ids=[])) == []
