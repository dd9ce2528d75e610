"""The games that hold what format 3 and revision 3 brought."""

import time

from gyoji.api.v1.envelopes_pb2 import Command, Position
from gyoji.api.v1.game_pb2 import Policy
from gyoji_client import Client, SeatSetup
from tests.released.games import SIGNED, YEAR, play_named

ANIMALS = {
    "ox": "attack: 0, health: 9",
    "grub": "attack: 1, health: 1, abilities: {timing: optional, effects: {transform: moth}}",
    "moth": "attack: 1, health: 2, abilities: {timing: on_turn_end, effects: {heal: 1}}",
    "wren": "attack: 1, health: 2, abilities: {timing: on_turn_end, effects: {heal: 2}}",
    "calf": """attack: 1, health: 1,
        abilities: {timing: optional, effects: [{transform: ox}, {boost: {attack: 2}}]}""",
    "shifter": "attack: 1, health: 1, abilities: {timing: on_battle, effects: {transform: ox}}",
    "chick": """attack: 0, health: 1, token: true, abilities: {timing: on_enter,
        watches: {of: your_animals, other: true}, effects: {boost: {attack: 1}}}""",
    "hen": """attack: 0, health: 1, abilities: [
        {timing: optional, effects: {add_counters: {name: egg, count: 2}}},
        {timing: on_destroyed, may: true, effects: {heal: {counter: egg}}}]""",
    "boar": "attack: 4, health: 9, abilities: {timing: on_damage, effects: {boost: {attack: 1}}}",
    "ghoul": "attack: 1, health: 1, abilities: {timing: drop_zone, effects: {revive: self}}",
    "lout": """attack: 3, health: 9, keywords: brawl,
        abilities: {timing: continuous, effects: {restrain: self}}""",
}
EVENTS = {
    "hatch": "{summon: {token: chick, count: 2}}",
    "peek": "{look: {top: 3, rest: top}}",
    "bury": "{look: {top: 2, count: 0}}",
    "sting": "{damage: 1, target: any_target, conditions: cave}",
    "muzzle": "[{silence: enemy_animals, duration: turn}, {restrain: enemy_animals}]",
    "hone": "{boost: {attack: 2}, target: {of: your_equipment, where: {bearer: player}}}",
    "raid": "{remove_counters: egg, target: {of: your_animals, where: {counter: egg}}}",
}
OTHERS = {"grotto": "kind: field, terrain: cave", "gear": "kind: equipment, attack: 1, health: 2"}
CARDS = {
    **{name: f"kind: animal, diet: omnivore, {rest}" for name, rest in ANIMALS.items()},
    **{
        name: f"kind: event, abilities: {{timing: on_use, effects: {effects}}}"
        for name, effects in EVENTS.items()
    },
    **OTHERS,
}
FARM = "id: farm\nname: Farm\ncards:\n" + "".join(
    f"  - {{id: {name}, name: Farm {name}, {rest}}}\n" for name, rest in CARDS.items()
)
BURYING = {"hand": ["bury", "hatch"]}
RIVER = {"card": "great-river"}
DECK = ["meat", "plant", "ox", "fish", "wren", "boar", "hen", "grub", "calf", "gear"]


def staged(club, name, *moves, mine, theirs=None, **table):
    """A position with the farm's cards, in which seat 0 makes some moves."""

    def side(animals=(), **rest):
        return {"animals": [{"card": card} for card in animals], "deck": DECK, **rest}

    position = Position(animals={"players": [side(**mine), side(**theirs or {})], **table})
    packs = [club.host.put_pack("animals", FARM.encode())]
    seats = club.sit(f"animals-{name}", "animals", position=position, packs=packs)
    for words in moves:
        play_named(seats[0], words)
    return club.play(seats, 0)


def meet_revision_3(club):
    staged(club, "followed", "Use calf", mine={"animals": ["calf"]})
    sides = {"mine": {"animals": ["shifter"]}, "theirs": {"animals": ["crested-porcupine"]}}
    staged(club, "new-foe", "Attack Porcupine", **sides)
    staged(club, "together", "Play hatch", mine={"hand": ["hatch"]})
    staged(club, "kept-age", "Use grub", "End the turn", mine={"animals": ["grub", "wren"]})
    staged(club, "own-terrain", "Play grotto", mine={"hand": ["grotto"]}, field=RIVER)

    seats = staged(club, "seen-and-rewound", "Play bury", mine=BURYING)
    rewind_to_before(club, seats, "End the turn")
    seats = staged(club, "seen-and-taken-back", "Play bury", "Play hatch", mine=BURYING)
    seats[0].ask_takeback()
    club.play(seats, 0)[1].accept_offer()
    club.play(seats, 0)
    seats = staged(club, "rewound-into-a-look", "Play peek", mine={"hand": ["peek"]})
    rewind_to_before(club, seats, "ox")

    mine = {"animals": ["swallowtail-caterpillar"], "ready_energy": {"meat": 2, "plant": 1}}
    seats = staged(club, "payment-named", mine=mine, turn_seat=1)
    play_named(seats[1], "End the turn")
    seats[0].refresh()
    seats[0].play(Command(animals={"agree": {"payment": {"plant": 1}}}))
    club.play(seats, 0)

    position = Position(sheep={"flock": [1], "face_down": [3], "hand": ["gain_three", "merge"]})
    clock = {"clock": YEAR, "increment": 5, "increment_per_turn": True, "turn_limit": 4}
    [player] = club.sit("sheep-turned-up", "sheep", position=position, **clock)
    time.sleep(2)  # Under revision 2, the turn's limit would then end that much later.
    player.play(Command(sheep={"turn_up": {"rank": 3}}))
    while not player.finished:
        player.wait()


def rewind_to_before(club, seats, words):
    play_named(seats[0], words)
    judge = club.judge.judge(seats[0].game_id)
    judge.open()
    judge.rewind(seats[0].game.version, reason="A slip.")
    club.play(seats, 0)


def use_the_new_cards(club):
    theirs = {"animals": ["ox"], "drop_zone": [{"card": "ghoul"}]}  # Which opens a window.
    staged(club, "restrained-brawl", "Play lout", mine={"hand": ["lout"]}, theirs=theirs)

    hand = ["raid", "sting", "hone", "lout", "muzzle"]
    seats = staged(
        club,
        "new-cards",
        *("Use hen", "Play raid", "Play sting boar", "Play hone", "Play lout"),
        mine={"hand": hand, "animals": ["hen", "grub"], "equipment": [{"card": "gear"}]},
        theirs={"animals": ["boar"]},
        field={"card": "grotto"},
    )
    for words in ("Use grub", "Play muzzle"):
        play_named(seats[0], words)
    rewind_to_before(club, seats, "End the turn")
    for words in ("Attack hen boar", "Use it", "End the turn"):
        play_named(seats[0], words)
    club.play(seats, 0)


def play_with_partners(club):
    def guess(seats, rounds):
        """Each has seen only the start of the round."""
        for _ in range(rounds):
            if seats[0].refresh().HasField("outcome"):
                break
            for seat in club.play(seats, 0):
                command = Command()
                number = club.dice.randint(-50, 50)
                command.other.Pack(club.host.messages("wager").Command(guess={"number": number}))
                seat.play(command)
        return club.play(seats, 0)

    guess(club.sit("wager-signed", "wager", policy=SIGNED), 5)
    guess(club.sit("wager-running", "wager"), 1)
    seats = guess(club.sit("wager-conceded", "wager"), 2)
    seats[1].concede()
    club.play(seats, 0)


def hold_an_event(club, address):
    shown = Policy(broadcast_delay={"nanos": 10**6}, signed_moves=True, release_at_end=True)
    registered = [SeatSetup(deck={"name": deck}) for deck in ("ocean", "carnivores")]
    club.play(club.sit("animals-broadcast", "animals", policy=shown, seats=registered), 12)

    replacing = b"cards: {id: wolverine, name: Wolverine, kind: field, terrain: cold}"
    packs = [club.host.put_pack("animals", replacing)]
    seats = club.sit("animals-held-from-players", "animals", seats=registered, packs=packs)
    club.play(seats, 4)[0].concede()
    club.host.host(seats[0].game_id).release()
    club.play(seats, 0)

    created = club.host.create_game("animals", policy=SIGNED, expires_after=5, turn_limit=2)
    with Client(address) as gone:
        gone.join(created, created.invites[0], name="Player 1", deck="ocean")
    came = club.host.join(created, created.invites[1], name="Player 2", deck="ocean")
    while not came.finished:
        came.wait()
    club.judge.judge(came.game_id).open()
    club.games["animals-unrevealed"] = [came]
