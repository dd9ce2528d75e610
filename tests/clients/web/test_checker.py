"""The TypeScript checker, run by Node, on records that a real server sealed."""

import random
from contextlib import suppress

import pytest

from gyoji.api.animals.v1.options_pb2 import Options as AnimalsOptions
from gyoji.api.common.v1.deck_pb2 import DeckEntry
from gyoji.api.sheep.v1.position_pb2 import PILE_DECK
from gyoji.api.sheep.v1.position_pb2 import Position as SheepPosition
from gyoji.api.v1.dispute_pb2 import Remedy
from gyoji.api.v1.envelopes_pb2 import Command, Options, Position
from gyoji_client import Client, Deck, Policy, SeatSetup, Stale
from tests.clients.web.checker import verdict_of
from tests.domain.audit import games

UNDEALT = dict.fromkeys(("entropy", "signatures", "rulings"), "not-proved")
UNSIGNED = dict.fromkeys(("sealed_entropy", "signatures", "rulings"), "not-proved")


@pytest.fixture(scope="module")
def client(server):
    with Client(server.address) as connection:
        yield connection


@pytest.fixture(scope="module")
def check(package, client):
    """Whether a file is sound under the server's key, and the claims that were not proved."""
    keys = [key.public_key for key in client.signing_keys()]

    def verdict_on(file, receipts):
        verdict = verdict_of(package, file, keys, receipts)
        doubts = [claim for claim in verdict["claims"] if claim["result"] != "proved"]
        print(*verdict["claims"], sep="\n")  # Shown if the test fails.
        return verdict["sound"], {claim["name"]: claim["result"] for claim in doubts}

    return verdict_on


def play(seats, moves=5000):
    """Random moves, until the game ends or enough are made."""
    chooser = random.Random(7)
    while moves:
        game = seats[0].refresh()
        if seats[0].finished:
            return
        mover = next((seat for seat in seats if seat.number in game.waiting_for), None)
        if mover is None:
            seats[0].wait()
            continue
        command = chooser.choice(mover.refresh().legal_actions).command
        if command.HasField("choose"):
            chooser.shuffle(command.choose.picks)
        with suppress(Stale):  # A bot moved meanwhile.
            mover.play(command)
            moves -= 1


def finish(created, seats, *others):
    """The record, and every receipt of the game."""
    play(seats)
    assert seats[0].finished
    kept = [receipt for holder in (*seats, *others) for receipt in holder.receipts]
    return seats[0].export(), [created.receipt, *kept]


@pytest.fixture(scope="module")
def sheep(client):
    created = client.create_game("sheep")
    return finish(created, [client.join(created, created.invites[0], name="\ufeff羊飼い")])


@pytest.fixture(scope="module")
def animals(client):
    first, second, *_ = client.starter_decks("animals")
    created = client.create_game("animals")
    # Seat 1 joins first, since entropy counts in the order of the seats.
    bo = client.join(created, created.invites[1], name="Bo", deck=Deck(cards=second.cards[::-1]))
    ann = client.join(created, created.invites[0], name="Ann", deck=first.name)
    return finish(created, [ann, bo])


@pytest.mark.parametrize("kind", ["sheep", "animals"])
@pytest.mark.slow
def test_a_whole_game_proves_everything_but_the_rulings(check, kind, request):
    assert check(*request.getfixturevalue(kind)) == (True, UNSIGNED)


@pytest.mark.parametrize("kind", ["sheep", "animals"])
def test_a_record_with_a_changed_name_is_not_sound(check, kind, request):
    file, receipts = request.getfixturevalue(kind)
    name = b"\n\x03Ann" if kind == "animals" else "飼い".encode()
    tampered = file.replace(name, name[:-1] + bytes([name[-1] ^ 1]), 1)
    sound, doubts = check(tampered, receipts)
    failed = {claim for claim, result in doubts.items() if result == "failed"}
    assert (sound, failed) == (False, {"seal", "key", "chain", "receipts"})


def test_a_seeded_game_is_sound_but_owes_nothing_to_the_players_entropy(check, client):
    created = client.create_game("sheep", seed="千匹の羊")
    game = finish(created, [client.join(created, created.invites[0])])
    assert check(*game) == (True, UNDEALT)


def test_a_judged_game_against_a_bot_agrees_with_every_kind_of_receipt(check, client, server):
    # The requests are loosely worded, since the record holds them tidied and the receipts do not.
    starter = client.starter_decks("animals")[0]
    deck = Deck(cards=[DeckEntry(id=entry.name.ja, count=entry.count) for entry in starter.cards])
    created = client.create_game(
        Options(animals=AnimalsOptions(damage_heals=True)),
        seats=[SeatSetup(bot="random"), SeatSetup(open=True, deck=deck)],
        clock=600.0005,
        policy=Policy(hold_record=True),
    )
    seat = client.join(created, name=" Ann ")
    judge = client.judge(created.game_id, server.grant("judge", "Kimura"))
    play([seat], moves=4)
    moved = max(r.version for r in seat.receipts if r.method == "SubmitCommand")
    seat.dispute(3, " That cannot be right. ")
    judge.pause()
    judge.open()
    judge.rewind(moved, reason=" It was not. ", dispute=1)
    judge.resume()
    judge.set_result(1, reason="Time is up.")
    judge.reissue(1)
    judge.release()
    receipts = [created.receipt, *seat.receipts, *judge.receipts]
    assert check(judge.export(), receipts) == (True, UNSIGNED)


def test_a_game_from_a_position_agrees_with_its_receipts(check, client):
    position = SheepPosition(flock=[3, 1, 10], hand=["merge", "gain_three"], rest=PILE_DECK)
    created = client.create_game("sheep", position=Position(sheep=position))
    game = finish(created, [client.join(created, created.invites[0])])
    assert check(*game) == (True, UNSIGNED)


def test_a_cancelled_game_is_sound(check, client, server):
    created = client.create_game("animals")
    organiser = client.table(created.game_id, created.organiser_token)
    organiser.cancel()
    judge = client.judge(created.game_id, server.grant("judge", "Shikimori"))
    judge.open()
    file = judge.export()
    assert check(file, [created.receipt, *organiser.receipts]) == (True, UNDEALT)


def outcome_of(package, file):
    verdict = verdict_of(package, file)
    assert verdict["sound"] == (verdict["outcome"] == "sound")
    return verdict["outcome"], {c["name"] for c in verdict["claims"] if c["result"] == "failed"}


def test_a_shuffle_above_buried_cards_is_checked_and_needs_format_2(package):
    game = games.buried_and_rewound()
    assert outcome_of(package, game.seal()) == ("sound", set())
    record, commits = games.copy_of(game)
    understated = games.forged(record, commits, stated_format=1)
    assert outcome_of(package, understated) == ("not-sound", {"commits"})
    commits[-1].events[-1].sheep.deck_shuffled.order.sort()
    assert outcome_of(package, games.forged(record, commits)) == ("not-sound", {"rolls"})


def test_a_shuffle_between_seen_cards_is_checked_and_needs_a_rewind(package):
    deck = ["meat", "plant", "fish", "lion"] * 3
    sides = [{"deck": deck, "seen_top": 1, "seen_bottom": 2}, {"deck": deck}]
    position = Position(animals={"players": sides})
    game = games.Recorder(Options(animals={}), seed=games.SEED, position=position)
    for seat in (0, 1):
        game.join(seat, entropy="entropy")
    game.move(0, Command(animals={"end_turn": {}}))
    game.remedy("Kimura", Remedy(reason="A slip.", rewind={"before_version": 4}))
    assert outcome_of(package, game.seal()) == ("sound", set())

    record, commits = games.copy_of(game)
    [shuffled] = [e.animals.deck_shuffled for e in commits[-1].events if e.rule == "A1.12"]
    shuffled.order[1:-2] = sorted(shuffled.order[1:-2])
    assert outcome_of(package, games.forged(record, commits)) == ("not-sound", {"rolls"})

    record, commits = games.copy_of(games.seated("animals"))
    deal = next(event for event in commits[-1].events if event.animals.HasField("deck_shuffled"))
    deal.animals.deck_shuffled.seen_top, deal.rolls[0].size = deal.rolls[0].size, 0
    assert outcome_of(package, games.forged(record, commits)) == ("not-sound", {"rolls"})


@pytest.mark.parametrize("what", ["format", "game", "revision"])
def test_a_record_that_is_too_new_cannot_be_checked_unless_its_chain_is_broken(package, what):
    file = games.too_new(what)
    assert outcome_of(package, file) == ("cannot-be-checked", set())
    assert outcome_of(package, games.rechained_wrongly(file)) == ("not-sound", {"chain"})


def test_a_later_format_with_another_layout_cannot_be_checked(package):
    assert outcome_of(package, b"GYOJI\0\0\x63 any other layout") == ("cannot-be-checked", set())


def test_a_hosted_game_with_offers_verifies_with_every_receipt(package, server):
    with Client(server.address, token=server.grant("host", "checked club")) as club:
        created = club.create_game(
            AnimalsOptions(first_seat=1),
            seats=[SeatSetup(player_name="Ann")],
            clock=600,
            increment=5,
            increment_per_turn=True,
            turn_limit=300.0005,
            policy=Policy(forfeit_no_shows=True, hold_record=True),
        )
        ann, bob = (club.join(created, i, name="B", deck="ocean") for i in created.invites)
        host = club.host(created.game_id)
        host.pause(stop_play=True)
        host.add_time(1, 1.2345)
        host.resume()
        back = club.join(created, host.reinvite(0))
        steps = [(back, "choose"), (bob, "choose"), (bob, "ask_takeback"), (back, "accept_offer")]
        for seat, step in [*steps, (back, "offer_draw"), (bob, "accept_offer")]:
            seat.refresh()
            getattr(seat, step)()
        host.release()
        receipts = [created.receipt, *(r for one in (ann, bob, back, host) for r in one.receipts)]
        record = host.export()
        assert club.verify_record(record, receipts=receipts).sound
    verdict = verdict_of(package, record, receipts=receipts)
    proved = {claim["name"] for claim in verdict["claims"] if claim["result"] == "proved"}
    assert verdict["sound"], verdict
    assert {"receipts", "rolls"} <= proved
