"""The state of a game."""

from collections.abc import Mapping
from typing import Self

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1.agenda_pb2 import Pause
from gyoji_domain.animals.cards.abilities import PLAYERS, WATER
from gyoji_domain.animals.cards.definitions import Definition
from gyoji_domain.animals.state.budget import MOST_STEPS, OverBudget, most_steps
from gyoji_domain.animals.state.energy import EMPTY, Purse, plus
from gyoji_domain.animals.state.pieces import FIRST_CARD_ID, Animal, Marked, Modifier, Piece, clamp
from gyoji_domain.animals.state.seen_cards import Seen
from gyoji_domain.engine.table import State

STARTING_LIFE = 20
FIELD_SHARED_SINCE = 2
FOLLOWS_SINCE = 3
"""From this revision references, age and a brawl follow a card into its new form (A1.8r, A9.4)."""
DETAILS_SINCE = 3
"""From this revision events name every object that they change."""
MOST_CARDS = 200
"""On one side. A game from real decks has 60, and tokens."""
IN_PLAY = frozenset({pb.ZONE_BATTLE, pb.ZONE_EQUIPMENT, pb.ZONE_FIELD})


class Player:
    __slots__ = (
        "animals", "charged", "deck", "drop", "drop_users", "energy", "equipment", "excluded",
        "exhausted", "fallen", "hand", "id", "known", "life", "may_redraw", "passed",
        "protections", "ready", "seat", "seen",
    )  # fmt: skip

    zone = PLAYERS

    def __init__(self, seat: int) -> None:
        self.seat, self.id = seat, seat + 1
        self.life = STARTING_LIFE
        self.deck: list[str] = []
        self.seen: Seen | None = None
        self.hand: list[str] = []
        self.known: tuple[str, ...] = ()
        """The part of the hand that everyone knows, sorted."""
        self.animals: list[Animal] = []
        self.energy: tuple[Piece, ...] = ()
        self.equipment: tuple[Piece, ...] = ()
        self.drop: tuple[Piece, ...] = ()
        self.drop_users: tuple[Piece, ...] = ()
        """The part of the drop zone that has drop-zone abilities."""
        self.excluded: tuple[str, ...] = ()
        self.exhausted: set[int] = set()
        """Animals, energy, and the player themselves once they have attacked."""
        self.ready: Purse = EMPTY
        self.protections: tuple[Modifier, ...] = ()
        self.charged = self.passed = self.may_redraw = self.fallen = False

    def clone(self) -> "Player":
        twin = Player.__new__(Player)
        twin.seat, twin.id, twin.life = self.seat, self.id, self.life
        twin.deck, twin.hand = self.deck.copy(), self.hand.copy()
        twin.known, twin.seen = self.known, self.seen
        twin.animals = [animal.clone() for animal in self.animals]
        twin.energy, twin.equipment, twin.excluded = self.energy, self.equipment, self.excluded
        twin.drop, twin.drop_users = self.drop, self.drop_users
        twin.exhausted, twin.ready = self.exhausted.copy(), self.ready
        twin.charged, twin.passed = self.charged, self.passed
        twin.may_redraw, twin.fallen = self.may_redraw, self.fallen
        twin.protections = self.protections
        return twin

    @property
    def attack(self) -> int:
        return clamp(sum(piece.bonus()[0] for piece in self.equipment))

    def cards_to_pay(self, payment: Purse) -> list[int]:
        """The oldest ready energy of each colour."""
        owed, exhausted, found = list(payment), self.exhausted, []
        for piece in self.energy:
            if owed[piece.card.colour] and piece.id not in exhausted:
                owed[piece.card.colour] -= 1
                found.append(piece.id)
        return found

    def all_equipment(self) -> list[Piece]:
        """Theirs and their animals'."""
        return [*self.equipment, *[piece for a in self.animals for piece in a.equipment]]


Thing = Piece | Player
"""Whatever has an object id."""


def card_of(thing: Thing | None) -> str:
    return thing.card.id if isinstance(thing, Piece) else ""


class AnimalsState(State):
    __slots__ = (
        "budget", "cards", "damage_heals", "field", "lasting", "next_id", "open_view", "pause",
        "players", "playing", "reacting", "revision", "steps", "things", "turn", "turn_seat",
        "uses", "watching_damage", "zone_size",
    )  # fmt: skip

    def __init__(
        self, cards: Mapping[str, Definition], zone_size: int, damage_heals: bool, revision: int
    ) -> None:
        self.cards, self.zone_size, self.damage_heals = cards, zone_size, damage_heals
        self.revision = revision
        """Of the rules. Code branches on it where a rule has changed."""
        self.steps, self.budget = 0, MOST_STEPS
        """The work of the present call, and the most that it may be. No part of the position."""
        self.clear()

    def clear(self) -> None:
        self.outcome = None
        self.players = (Player(0), Player(1))
        self.things: dict[int, Thing] = {player.id: player for player in self.players}
        self.lasting: dict[int, Definition] = {}
        """The cards in play that have continuous abilities, by object id."""
        self.reacting: tuple[int, ...] = ()
        """The object ids of the cards in play that have reactions."""
        self.watching_damage = 0
        """How many of those watch for damage of any kind. With none, nobody looks."""
        self.field: Piece | None = None
        self.playing: Piece | None = None
        self.pause: Pause | None = None
        self.uses: dict[tuple[int, int], int] = {}
        """How often each object has used each ability this turn."""
        self.turn = self.turn_seat = 0
        self.next_id = FIRST_CARD_ID
        self.open_view: tuple[bytes, ...] | None = None
        """What everyone sees, kept from the first viewer until the next event."""

    def clone(self) -> Self:
        twin = self.with_budget(MOST_STEPS)
        twin.players = (self.players[0].clone(), self.players[1].clone())
        twin.things = things = self.things.copy()
        for player in twin.players:
            things[player.id] = player
            for animal in player.animals:
                things[animal.id] = animal
        twin.lasting, twin.uses = self.lasting.copy(), self.uses.copy()
        return twin

    def with_budget(self, steps: int = 0) -> Self:
        """This very table, to read only. Each reader counts apart, so threads can share a state."""
        twin = object.__new__(type(self))
        twin.cards, twin.zone_size, twin.outcome = self.cards, self.zone_size, self.outcome
        twin.damage_heals, twin.revision = self.damage_heals, self.revision
        twin.players, twin.things, twin.uses = self.players, self.things, self.uses
        twin.lasting, twin.reacting, twin.open_view = self.lasting, self.reacting, None
        twin.watching_damage = self.watching_damage
        twin.field, twin.playing, twin.pause = self.field, self.playing, self.pause
        twin.turn, twin.turn_seat, twin.next_id = self.turn, self.turn_seat, self.next_id
        twin.steps, twin.budget = 0, steps or most_steps(self.revision)
        return twin

    def open_budget(self) -> None:
        """Deciding a command starts here."""
        self.steps, self.budget = 0, most_steps(self.revision)

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self.budget:
            raise OverBudget

    @property
    def on_water(self) -> bool:
        return self.field is not None and self.field.card.terrain in WATER

    def is_shared(self, thing: Thing) -> bool:
        """From revision 2 the field is both players' (A3.8r)."""
        return thing is self.field and self.revision >= FIELD_SHARED_SINCE

    def user(self, piece: Piece) -> int:
        """The seat that could now use a card's abilities."""
        return self.turn_seat if self.is_shared(piece) else piece.seat

    def in_turn_order(self) -> tuple[Player, Player]:
        return self.players[self.turn_seat], self.players[1 - self.turn_seat]

    def animals(self) -> list[Animal]:
        """The turn player's first."""
        return self.players[self.turn_seat].animals + self.players[1 - self.turn_seat].animals

    def animal(self, object_id: int) -> Animal:
        animal = self.things[object_id]
        assert isinstance(animal, Animal)
        return animal

    def room(self, seat: int) -> int:
        """How many more animals that battle zone holds (A1.6)."""
        return self.zone_size - len(self.players[seat].animals)

    def put(self, piece: Piece) -> None:
        """Add a new object to its zone, ready."""
        player, zone, card = self.players[piece.seat], piece.zone, piece.card
        self.things[piece.id] = piece
        if isinstance(piece, Animal):
            player.animals.append(piece)
        elif zone == pb.ZONE_PLAYING:
            self.playing = piece
        elif zone == pb.ZONE_ENERGY:
            player.energy += (piece,)
            player.ready = plus(player.ready, card.colour, 1)
        elif zone == pb.ZONE_DROP:
            player.drop += (piece,)
            if pb.TIMING_DROP_ZONE in card.timed:
                player.drop_users += (piece,)
        elif zone == pb.ZONE_FIELD:
            self.field = piece
        elif isinstance(bearer := self.things[piece.bearer], Animal | Player):
            bearer.equipment += (piece,)
        if pb.TIMING_CONTINUOUS in card.timed and zone in IN_PLAY:
            self.lasting[piece.id] = card
        if card.reactions and zone in IN_PLAY:
            self.reacting += (piece.id,)
            self.watching_damage += pb.TIMING_ON_DAMAGE in card.reactions

    def take(self, object_id: int) -> None:
        """Remove an object, and with it all that had happened to it (A1.8)."""
        piece = self.things.pop(object_id)
        assert isinstance(piece, Piece)
        player, zone = self.players[piece.seat], piece.zone
        if isinstance(piece, Animal):
            player.animals.remove(piece)
        elif zone == pb.ZONE_PLAYING:
            self.playing = None
        elif zone == pb.ZONE_ENERGY:
            player.energy = _without(player.energy, piece)
            if object_id not in player.exhausted:
                player.ready = plus(player.ready, piece.card.colour, -1)
        elif zone == pb.ZONE_DROP:
            player.drop = _without(player.drop, piece)
            player.drop_users = _without(player.drop_users, piece)
        elif zone == pb.ZONE_FIELD:
            self.field = None
        elif isinstance(bearer := self.things.get(piece.bearer), Animal | Player):
            bearer.equipment = _without(bearer.equipment, piece)
        player.exhausted.discard(object_id)
        self.lasting.pop(object_id, None)
        if piece.card.reactions and zone in IN_PLAY:
            self.watching_damage -= pb.TIMING_ON_DAMAGE in piece.card.reactions
            self.reacting = tuple([other for other in self.reacting if other != object_id])

    def changeable(self, object_id: int) -> Animal | Marked:
        """A card in play, as an object that no clone of this state shares."""
        old = self.things[object_id]
        assert isinstance(old, Piece)
        if isinstance(old, Animal):
            return old
        self.things[object_id] = new = Marked(old)
        if old is self.field:
            self.field = new
        elif isinstance(bearer := self.things.get(old.bearer), Animal | Player):
            bearer.equipment = tuple([new if worn is old else worn for worn in bearer.equipment])
        return new

    def exhaust(self, object_id: int) -> None:
        thing = self.things[object_id]
        player = self.players[thing.seat]
        if object_id not in player.exhausted:
            player.exhausted.add(object_id)
            if isinstance(thing, Piece) and thing.zone == pb.ZONE_ENERGY:
                player.ready = plus(player.ready, thing.card.colour, -1)

    def is_exhausted(self, thing: Thing) -> bool:
        return thing.id in self.players[thing.seat].exhausted


def _without(pieces: tuple[Piece, ...], piece: Piece) -> tuple[Piece, ...]:
    return tuple([other for other in pieces if other is not piece])
