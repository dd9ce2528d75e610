"""The example notifier is killed again and again while games go on, and misses nothing."""

import random
import subprocess
import sys
import time
from contextlib import suppress

from gyoji_client import Client, Exhausted, Refused, SeatSetup
from tests.docs.pages import DOCS
from tests.support.sdk_games import duel
from tests.support.servers import clean_environment

PLAYERS = ("ann", "bob")


def act(seats, chance):
    """Do something in a game, and give the notices that it calls for."""
    before, luck = seats[0].refresh(), chance.random()
    if before.HasField("outcome"):
        return []
    is_taken_back, offer = False, before.offer
    seat = seats[(offer.waiting_for or before.waiting_for)[0]]
    seat.refresh()
    if offer.waiting_for and luck < 0.7:
        is_taken_back = bool(offer.before_version)
        seat.accept_offer() if is_taken_back else seat.decline_offer()
    elif luck < 0.25:
        with suppress(Refused, Exhausted):
            chance.choice([seat.offer_draw, seat.ask_takeback])()
    else:
        seat = seats[before.waiting_for[0]]
        seat.play(chance.choice(seat.refresh().legal_actions))
    game, notices = seats[0].refresh(), []
    if is_taken_back or game.waiting_for != before.waiting_for:
        notices += turns(game)
    if not offer.waiting_for:
        notices += [notice(game, seat, "an offer to answer") for seat in game.offer.waiting_for]
    return notices


def turns(game):
    return [notice(game, seat, "your move") for seat in game.waiting_for]


def notice(game, seat, news):
    return f"{PLAYERS[seat]}: {news} in {game.game_id} at version {game.version}"


def test_the_notifier_misses_no_turn_or_offer_however_it_is_killed(server, tmp_path):
    key, chance = server.grant("host", "slow-club"), random.Random(1)
    cursor, told = tmp_path / "cursor", tmp_path / "told"
    command = [sys.executable, DOCS / "examples/notifier.py", cursor, "--server", server.address]
    setups = [SeatSetup(player_id=player) for player in PLAYERS]
    with Client(server.address, token=key, stream=False) as club, told.open("a") as output:
        process = {"env": clean_environment(GYOJI_HOST_KEY=key), "stdout": output}
        games = [duel(club, seats=setups, seed=str(number)) for number in range(6)]
        due = [line for seats in games for line in turns(seats[0].game)]

        def play(until):
            while len(due) < until:
                due.extend(act(chance.choice(games), chance))

        for _ in range(10):
            play(len(due) + 8)
            size = told.stat().st_size
            with subprocess.Popen(command, **process) as notifier:
                try:
                    while told.stat().st_size == size:
                        assert notifier.poll() is None
                        time.sleep(0.0002)
                    # Now it is working through what it missed, and later it is waiting for more.
                    play(len(due) + chance.choice([0, 0, 1, 3]))
                finally:
                    notifier.kill()
        subprocess.run([*command, "--once"], check=True, **process)
    assert sum("offer" in line for line in due) >= 10
    assert set(told.read_text().splitlines()) == set(due)


def test_a_takeback_that_passes_the_turn_is_told_once(server, tmp_path):
    key = server.grant("host", "tidy-club")
    with Client(server.address, token=key, stream=False) as club:
        seats = duel(club, seats=[SeatSetup(player_id=player) for player in PLAYERS])
        for seat in seats:
            seat.refresh()
            seat.choose()  # Keep the opening hand.
        [number] = seats[0].refresh().waiting_for
        mover, other = seats[number], seats[1 - number]
        mover.play(mover.refresh().legal_actions[-1])
        assert mover.game.waiting_for == [other.number]
        mover.ask_takeback()
        other.refresh()
        other.accept_offer()
    command = [sys.executable, DOCS / "examples/notifier.py", tmp_path / "cursor", "--once"]
    told = subprocess.check_output(
        [*command, "--server", server.address], env=clean_environment(GYOJI_HOST_KEY=key), text=True
    )
    assert told.splitlines().count(notice(other.game, number, "your move")) == 1
