"""The games that a release saves. A game guards only the rules that it meets."""

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.v1.envelopes_pb2 import Amendment, Command, Position
from gyoji.api.v1.game_pb2 import Policy
from tests.support.examples import EXAMPLE

SIGNED = Policy(signed_moves=True)
HELD = Policy(hold_record=True)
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

SHORE = b"""
id: shore
name: {en: Shore}
cards:
  - {id: diver, name: {en: Diver}, kind: animal, diet: piscivore, attack: 1, health: 3,
     keywords: [dive]}
  - {id: bay, name: {en: Bay}, kind: field, terrain: sea}
  - {id: dunes, name: {en: Dunes}, kind: field, terrain: desert}
  - {id: echo, name: {en: Echo}, kind: animal, diet: omnivore, attack: 1, health: 1,
     abilities: {timing: drop_zone, effects: {revive: self}}}
"""


def play_ordinary_games(club, pack):
    own = Deck(text=(EXAMPLE.parent / "wetlands.txt").read_text("utf-8"))
    club.play(club.sit("animals-own-cards", "animals", [own, "scavengers"], packs=[pack]))
    seats = club.sit("animals-in-mid-choice", "animals", ["scavengers"] * 2)
    club.play(seats, until=lambda game: game.version > 8 and game.HasField("choice"))

    seats = club.play(club.sit("animals-taken-back", "animals", ["ocean", "scavengers"]), 20)
    seats[0].ask_takeback()
    seats[1].refresh()
    seats[1].accept_offer()
    club.play(seats, 10)[1].offer_draw()
    seats[0].refresh()
    seats[0].accept_offer()

    clock = {"clock": YEAR, "increment": 5, "increment_per_turn": True, "turn_limit": YEAR}
    seats = club.sit("animals-signed-and-timed", "animals", ["ocean"] * 2, policy=SIGNED, **clock)
    table = club.host.host(club.play(seats, 12)[0].game_id)
    table.pause(stop_play=True)
    table.add_time(0, 60)
    table.resume()
    seats[1] = club.host.resume(table.game_id, table.reissue(1))
    club.play(seats, 12)

    [player] = seats = club.play(club.sit("sheep-rewound", "sheep", policy=HELD))
    player.dispute(3, "The deck was not shuffled well.")
    judge = club.judge.judge(player.game_id)
    judge.rewind(player.game.version, reason="Let it be played again.", dispute=1)
    club.play(seats)
    judge.release()

    four = club.host.messages("eights").Options(players=4)
    seats = club.play(club.sit("eights-signed-one-conceding", four, policy=SIGNED), 6)
    seats[2].concede()
    club.play(seats)
    club.play(club.sit("eights-running", four), 9)
    club.play(club.sit("erased", "sheep"))


def meet_revision_2(club):
    """Random play misses these."""
    hand = ["bury_cards", "gain_three", "merge", "shelter", "duplicate"]
    position = Position(sheep={"hand": hand, "deck": ["gain_ones", "promote", "enemy_grows"]})
    [player] = seats = club.sit("sheep-buried-and-rewound", "sheep", position=position)
    player.play(Command(sheep={"play_card": {"card_id": "bury_cards"}}))
    player.play(Command(choose={"picks": ["shelter", "merge"]}))
    player.play(Command(sheep={"play_card": {"card_id": "gain_three"}}))
    club.judge.judge(player.game_id).rewind(player.game.version, reason="A slip.")
    club.play(seats, 2)

    deck = ["meat"] * 10
    players = [
        {"hand": ["homeward", "cover"], "animals": [{"card": "larva"}], "deck": deck},
        {"animals": [{"card": "shell"}], "deck": deck},
    ]
    field = {"card": "pasture", "seat": 1}
    position = Position(animals={"field": field, "players": players})
    packs = [club.host.put_pack("animals", MEADOW)]
    seats = club.sit("animals-shared-field-known-card", "animals", position=position, packs=packs)
    for words in ("Use Larva", "Attack Shell", "Play Cover", "Play Homeward"):
        play_named(seats[0], words)
    club.play(seats, 0)


def meet_mishaps(club):
    three = club.host.messages("eights").Options(players=3)
    seats = club.play(club.sit("eights-rejoined-and-put-out", three, policy=SIGNED), 4)
    table = club.host.host(seats[0].game_id)
    seats[1] = club.host.join(table.game_id, table.reinvite(1))
    club.play(seats, 4)[0].offer_draw()
    club.play(seats, 0)[1].decline_offer()
    judge = club.judge.judge(table.game_id)
    judge.open()
    judge.put_out(2, reason="They left the hall.")
    club.play(seats)

    strict = Policy(forfeit_no_shows=True)
    created = club.host.create_game("animals", policy=strict, expires_after=5)
    came = club.host.join(created, created.invites[0], name="Player 1", deck="ocean")
    while not came.finished:
        came.wait()
    club.judge.judge(came.game_id).open()
    club.games["animals-no-show"] = [came]


def meet_remedies(club):
    hand = ["gain_three", "merge", "shelter", "duplicate", "promote"]
    position = Position(sheep={"hand": hand, "deck": ["gain_ones", "bury_cards", "enemy_grows"]})
    seats = club.sit("sheep-amended", "sheep", position=position)
    judge = club.judge.judge(seats[0].game_id)
    judge.open()
    moved = {"card_id": "merge", "from_pile": "PILE_HAND", "to_pile": "PILE_DISCARD"}
    changes = [
        {"move_card": moved},
        {"set_flock": {"flock": [3, 30], "face_down": [10]}},
        {"set_enemy": {"enemy": 300}},
    ]
    judge.amend(*(Amendment(sheep=change) for change in changes), reason="The table was upset.")
    club.play(seats, 2)

    deck, diving = ["meat"] * 10, {"card": "diver", "submerged": True}
    players = [
        {"hand": ["dunes", "meat"], "animals": [diving], "deck": deck},
        {"drop_zone": [{"card": "echo"}], "deck": deck},
    ]
    position = Position(animals={"field": {"card": "bay"}, "players": players})
    packs = [club.host.put_pack("animals", SHORE)]
    seats = club.sit("animals-amended-and-scored", "animals", position=position, packs=packs)
    play_named(seats[0], "Play Dunes")
    judge = club.judge.judge(seats[0].game_id)
    judge.open()
    [diver] = seats[0].refresh().view.animals.players[0].animals
    moved = {"seat": 0, "card": "meat", "from_zone": "ZONE_HAND", "to_zone": "ZONE_DECK"}
    changes = [
        {"set_life": {"seat": 1, "life": 7}},
        {"set_damage": {"object_id": diver.id, "damage": 1}},
        {"move_card": moved},
    ]
    judge.amend(*(Amendment(animals=change) for change in changes), reason="The table was upset.")
    play_named(seats[0], "End the turn")
    play_named(seats[1], "Pass")
    seats[0].refresh()
    seats[0].dispute(Command(animals={"end_turn": {}}), "I could not end my turn.")
    judge.uphold(reason="It was not your turn.", dispute=1)
    judge.set_result(1, reason="The round is over.")
    club.play(seats, 0)

    tally = club.host.messages("tally")
    position, amendment = Position(), Amendment()
    position.other.Pack(tally.Position(total=5, turn=1))
    amendment.other.Pack(tally.Amendment(set_total={"total": 2}))
    seats = club.play(club.sit("tally-moved-for", "tally", position=position, policy=HELD), 3)
    conceded = seats[2].concede().game.version
    club.play(seats, 4)
    judge = club.judge.judge(seats[0].game_id)
    judge.open()
    judge.rewind(conceded, reason="They did not mean to concede.")
    judge.amend(amendment, reason="It was added up wrongly.")
    club.play(seats, 2)[0].concede()
    club.play(seats)
    judge.release()


def meet_early_ends(club):
    seats = club.sit("animals-timed-out", "animals", ["ocean"] * 2, clock=60, turn_limit=2)
    while not seats[0].finished:
        seats[0].wait()
    club.play(seats, 0)

    created = club.host.create_game("animals")
    came = club.host.join(created, created.invites[0], name="Player 1", deck="ocean")
    club.host.host(came.game_id).cancel()
    club.judge.judge(came.game_id).open()
    club.games["animals-cancelled"] = club.play([came], 0)


def play_named(seat, words):
    """The first legal move whose label has these words."""
    actions = seat.refresh().legal_actions
    named = [a for a in actions if all(word in a.label for word in words.split())]
    assert named, f"{words!r} is not among {[action.label for action in actions]}."
    seat.play(named[0])
