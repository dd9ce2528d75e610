"""Save what a release writes, for later ones to open: `python -m tests.released.freeze FOLDER`."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.v1.envelopes_pb2 import Command, Position
from gyoji.api.v1.game_pb2 import Policy
from gyoji_client import Client
from tests.examples import EXAMPLE, WITH_EIGHTS
from tests.servers import GYOJI, ServerProcess

SOURCES = ("wetlands.yaml", "wetlands-cards.csv", "wetlands.txt")
SIGNED = Policy(signed_moves=True)
YEAR = 365 * 86_400
MEADOW = b"""
id: meadow
name: {en: Meadow}
cards:
  - {id: pasture, name: {en: Pasture}, kind: field, terrain: grassland,
     abilities: {timing: continuous, effects: {boost: {attack: 2}, target: your_animals}}}
  - {id: homeward, name: {en: Homeward}, kind: event,
     abilities: {timing: on_use, effects: {return_to_hand: enemy_animal}}}
  - {id: larva, name: {en: Larva}, kind: animal, diet: omnivore, attack: 0, health: 2,
     abilities: {timing: optional, effects: {transform: adult}}}
  - {id: adult, name: {en: Adult}, kind: animal, diet: omnivore, attack: 3, health: 9}
  - {id: shell, name: {en: Shell}, kind: animal, diet: omnivore, attack: 2, health: 9,
     abilities: {timing: continuous, effects: {prevent: 2}}}
  - {id: cover, name: {en: Cover}, kind: event,
     abilities: {timing: on_use, effects: {prevent: 1, target: you}}}
"""


class Club:
    """A host's games, each played as its name says."""

    def __init__(self, host, judge):
        self.host, self.judge, self.games, self.dice = host, judge, {}, Random(2)

    def sit(self, name, kind, decks=None, **settings):
        created = self.host.create_game(kind, seed=name, labels={"name": name}, **settings)
        seats = [
            self.host.join(created, invite, name=f"Player {n + 1}", deck=decks and decks[n])
            for n, invite in enumerate(created.invites)
        ]
        self.games[name] = seats
        return seats

    def play(self, seats, moves=10_000, until=lambda game: False):
        game = seats[0].refresh()
        while game.waiting_for and moves:
            mover = seats[game.waiting_for[0]]
            if until(game := mover.refresh()):
                break
            game, moves = mover.play(self.dice.choice(game.legal_actions)).game, moves - 1
        for seat in seats:
            seat.refresh()
        return seats

    def play_all(self, pack):
        own = Deck(text=(EXAMPLE.parent / "wetlands.txt").read_text("utf-8"))
        self.play(self.sit("animals-own-cards", "animals", [own, "scavengers"], packs=[pack]))
        seats = self.sit("animals-in-mid-choice", "animals", ["scavengers"] * 2)
        self.play(seats, until=lambda game: game.version > 8 and game.HasField("choice"))

        seats = self.play(self.sit("animals-taken-back", "animals", ["ocean", "scavengers"]), 20)
        seats[0].ask_takeback()
        seats[1].refresh()
        seats[1].accept_offer()
        self.play(seats, 10)[1].offer_draw()
        seats[0].refresh()
        seats[0].accept_offer()

        clock = {"clock": YEAR, "increment": 5, "increment_per_turn": True, "turn_limit": YEAR}
        seats = self.sit(
            "animals-signed-and-timed", "animals", ["ocean"] * 2, policy=SIGNED, **clock
        )
        table = self.host.host(self.play(seats, 12)[0].game_id)
        table.pause(stop_play=True)
        table.add_time(0, 60)
        table.resume()
        seats[1] = self.host.resume(table.game_id, table.reissue(1))
        self.play(seats, 12)

        [player] = seats = self.play(
            self.sit("sheep-rewound", "sheep", policy=Policy(hold_record=True))
        )
        player.dispute(3, "The deck was not shuffled well.")
        judge = self.judge.judge(player.game_id)
        judge.rewind(player.game.version, reason="Let it be played again.", dispute=1)
        self.play(seats)
        judge.release()

        four = self.host.messages("eights").Options(players=4)
        seats = self.play(self.sit("eights-signed-one-conceding", four, policy=SIGNED), 6)
        seats[2].concede()
        self.play(seats)
        self.play(self.sit("eights-running", four), 9)
        self.play(self.sit("erased", "sheep"))

    def meet_revision_2(self):
        """A game guards only the rules that it meets, and random play misses these."""
        hand = ["bury_cards", "gain_three", "merge", "shelter", "duplicate"]
        position = Position(sheep={"hand": hand, "deck": ["gain_ones", "promote", "enemy_grows"]})
        [player] = seats = self.sit("sheep-buried-and-rewound", "sheep", position=position)
        player.play(Command(sheep={"play_card": {"card_id": "bury_cards"}}))
        player.play(Command(choose={"picks": ["shelter", "merge"]}))
        player.play(Command(sheep={"play_card": {"card_id": "gain_three"}}))
        self.judge.judge(player.game_id).rewind(player.game.version, reason="A slip.")
        self.play(seats, 2)

        deck = ["meat"] * 10
        players = [
            {"hand": ["homeward", "cover"], "animals": [{"card": "larva"}], "deck": deck},
            {"animals": [{"card": "shell"}], "deck": deck},
        ]
        field = {"card": "pasture", "seat": 1}
        position = Position(animals={"field": field, "players": players})
        packs = [self.host.put_pack("animals", MEADOW)]
        seats = self.sit(
            "animals-shared-field-known-card", "animals", position=position, packs=packs
        )
        for words in (
            ("Use", "Larva"),
            ("Attack", "Shell"),
            ("Play", "Cover"),
            ("Play", "Homeward"),
        ):
            actions = seats[0].refresh().legal_actions
            seats[0].play(next(a for a in actions if all(word in a.label for word in words)))
        self.play(seats, 0)

    def meet_mishaps(self):
        three = self.host.messages("eights").Options(players=3)
        seats = self.play(self.sit("eights-rejoined-and-put-out", three, policy=SIGNED), 4)
        table = self.host.host(seats[0].game_id)
        seats[1] = self.host.join(table.game_id, table.reinvite(1))
        self.play(seats, 4)[0].offer_draw()
        self.play(seats, 0)[1].decline_offer()
        judge = self.judge.judge(table.game_id)
        judge.open()
        judge.put_out(2, reason="They left the hall.")
        self.play(seats)

        strict = Policy(forfeit_no_shows=True)
        created = self.host.create_game("animals", policy=strict, expires_after=5)
        came = self.host.join(created, created.invites[0], name="Player 1", deck="ocean")
        while not came.finished:
            came.wait()
        self.judge.judge(came.game_id).open()
        self.games["animals-no-show"] = [came]

    def save(self, name, folder):
        seats = self.games[name]
        judge = self.judge.judge(seats[0].game_id)
        if not seats[0].finished:
            judge.open()
        game = judge.get(perspective="all")
        (folder / f"{name}.gyoji").write_bytes(judge.export())
        (folder / f"{name}.view.binpb").write_bytes(game.view.SerializeToString())
        return {
            "id": game.game_id,
            "version": game.version,
            "finished": seats[0].finished,
            "tokens": [seat.token for seat in seats],
            "player_keys": [seat.key for seat in seats],
        }


def freeze(folder, scratch):
    folder.mkdir()  # It fails if the folder is there: what was released is never made again.
    records, data = folder / "records", scratch / "data"
    records.mkdir()
    for name in SOURCES:
        shutil.copy(EXAMPLE.parent / name, folder)
    with ServerProcess(data, "--max-rate", 10**6, environment=WITH_EIGHTS) as server:
        manifest = {role: server.grant(role, f"the {role}") for role in ("judge", "host")}
        with (
            Client(server.address, token=manifest["host"], receipts=scratch) as host,
            Client(server.address, token=manifest["judge"]) as judge,
        ):
            manifest["keys"] = [key.public_key for key in host.signing_keys()]
            manifest["pack"] = host.put_pack("animals", (folder / SOURCES[0]).read_bytes())
            club = Club(host, judge)
            club.play_all(manifest["pack"])
            club.meet_revision_2()
            club.meet_mishaps()
            manifest["games"] = {name: club.save(name, records) for name in club.games}
    for name, game in manifest["games"].items():
        shutil.copy(scratch / f"{game['id']}.jsonl", records / f"{name}.receipts.jsonl")
    erased = manifest["games"]["erased"]["id"]
    subprocess.run([*GYOJI, "store", "erase", erased, "--yes", "--data", data], check=True)
    shutil.copytree(data / "keys", folder / "store/keys")
    shutil.copy(data / "gyoji.sqlite", folder / "store")
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        freeze(Path(sys.argv[1]), Path(temporary))
