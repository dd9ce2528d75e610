"""The game as the engine knows it."""

from collections.abc import Sequence
from typing import ClassVar

from google.protobuf.message import Message

from gyoji.api.common.v1.choice_pb2 import Choice
from gyoji.api.common.v1.deck_pb2 import DeckEntry
from gyoji.api.common.v1.text_pb2 import Text
from gyoji.api.sheep.v1.catalog_pb2 import Catalog
from gyoji.api.sheep.v1.command_pb2 import TurnUp
from gyoji.api.sheep.v1.event_pb2 import PositionSet
from gyoji.api.sheep.v1.options_pb2 import Options
from gyoji.api.sheep.v1.position_pb2 import Position
from gyoji.api.sheep.v1.view_pb2 import View
from gyoji.api.v1.event_pb2 import TimedOut
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.errors import BadInput, BrokenInvariant, spell_out
from gyoji_domain.engine.rules import Rules
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.engine.voice import Voice
from gyoji_domain.sheep import legality, positions, protos, sentences, words
from gyoji_domain.sheep.amendments import amend
from gyoji_domain.sheep.cards import CARDS, COPIES_OF_A_RANK, FLOCK_PLACES, RANKS, deck_list
from gyoji_domain.sheep.effects import shuffle_after_rewind
from gyoji_domain.sheep.evolve import EVOLVE
from gyoji_domain.sheep.menus import menu_for
from gyoji_domain.sheep.state import PLAYER, SheepState, SheepTable
from gyoji_domain.sheep.turn import DECIDE, set_up
from gyoji_domain.sheep.views import VISIBILITY, view_of


class SheepRules(Rules[SheepState, Position, View]):
    id = "sheep"
    messages: ClassVar[object] = protos
    title = Text(en="The Race of Thousand Sheep", ja="1000匹のひつじレース")
    summary = Text(
        en="A solitaire: grow your flock from one sheep to a thousand before the enemy does.",
        ja="1匹から始めた群れを、敵より先に1000匹へ育てるソリティア。",
    )
    primer = ("S4.1", "S1.2", "S2.1", "S4.2", "S4.3", "S4.4")
    seats = 1
    revision = 3
    concession_rule = "S4.6"
    timeout_rule = "S4.7"
    visibility = VISIBILITY

    def __init__(
        self, options: Options | None = None, packs: Sequence[bytes] | None = None
    ) -> None:
        if packs:
            raise BadInput("The game sheep takes no card packs. Use its `cards` option.")
        self.cards = deck_list(options.cards if options else ())
        self.options = Options(cards=self.cards)

    def catalog(self, card_ids: Sequence[str] | None = None) -> Catalog:
        catalog = Catalog(cards=[c for c in CARDS.values() if card_ids is None or c.id in card_ids])
        catalog.flock_places = FLOCK_PLACES
        for rank in RANKS:
            catalog.sheep.add(rank=rank, count=COPIES_OF_A_RANK)
        for card in catalog.cards:
            card.copies = self.cards.count(card.id)
        return catalog

    # Playing

    def revised_rules(self, event: Message, source: str) -> Sequence[str]:
        return ["S3.4"] if isinstance(event, TimedOut) else []

    def new_state(self) -> SheepState:
        return SheepState(self.revision)

    def start(self, table: SheepTable, decks: Sequence[Sequence[DeckEntry]]) -> None:
        set_up(table, self.cards)

    check = staticmethod(legality.check)
    legal = staticmethod(legality.legal)

    def decide(self, table: SheepTable, seat: int, command: Message) -> None:
        DECIDE[type(command)](table, command)

    def evolve(self, state: SheepState, event: Message) -> None:
        EVOLVE[type(event)](state, event)

    def waiting_for(self, state: SheepState) -> Sequence[int]:
        return (PLAYER,)

    def takes_no_turn(self, command: Message) -> bool:
        return isinstance(command, TurnUp) and self.revision >= 3

    def check_invariants(self, state: SheepState) -> None:
        if not 0 <= state.buried <= len(state.deck):
            raise BrokenInvariant(f"{state.buried} of {len(state.deck)} cards are buried.")
        if min(state.stock().values()) < 0:
            raise BrokenInvariant("More sheep cards are held than the stock had.")
        position = positions.position_of(state)
        faults = positions.impossibilities(position, self.cards)
        if not state.outcome:
            faults += positions.endings(position)
        if faults:
            raise BrokenInvariant("\n".join(map(spell_out, faults)))

    # Showing

    def view(self, state: SheepState, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def choice(self, state: SheepState, seat: int, voice: Voice) -> Choice | None:
        if seat != PLAYER or not state.question:
            return None
        return words.choice(state.question, menu_for(state, state.question), voice)

    def describe(self, event: Message, voice: Voice) -> str:
        return sentences.describe(event, voice)

    def working(self, event: Message, voice: Voice) -> str:
        return sentences.working(event, voice)

    def caption_moves(
        self, state: SheepState, seat: int, moves: Sequence[Message], voice: Voice, view: object
    ) -> list[tuple[str, str]]:
        return [(self.name_command(state, seat, move, voice), "") for move in moves]

    def name_command(self, state: SheepState, seat: int, command: Message, voice: Voice) -> str:
        return words.label(None if state.outcome else state.question, command, voice)

    # Positions

    def position(self, state: SheepState) -> Position:
        return positions.position_of(state)

    def check_position(self, position: Position) -> None:
        positions.check_playable(position, self.cards)

    def set_position(
        self, table: SheepTable, position: Position, rule: str, cause: int = 0
    ) -> None:
        table.emit(PositionSet(position=positions.filled_in(position, self.cards)), rule, "", cause)

    def imagine(self, view: View, stream: Stream) -> Position:
        return positions.imagine(view, stream)

    def reshuffle(self, table: SheepTable, rule: str, cause: int) -> None:
        shuffle_after_rewind(table, rule, cause)

    def amend(
        self, table: SheepTable, amendments: Sequence[Message], rule: str, cause: int
    ) -> None:
        amend(table, amendments, rule, cause)
