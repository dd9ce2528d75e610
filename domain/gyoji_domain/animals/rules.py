"""The Animal TCG, as the engine sees it."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from typing import ClassVar

from google.protobuf.message import Message

from gyoji.api.animals.v1.card_pb2 import Keyword, Pack
from gyoji.api.animals.v1.catalog_pb2 import Catalog
from gyoji.api.animals.v1.event_pb2 import CardsSeen, PositionSet
from gyoji.api.animals.v1.options_pb2 import Options
from gyoji.api.animals.v1.position_pb2 import Position
from gyoji.api.animals.v1.view_pb2 import View
from gyoji.api.common.v1.choice_pb2 import Choice
from gyoji.api.common.v1.deck_pb2 import Deck, DeckDraft, DeckEntry, StarterDeck
from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.animals import protos, revisions
from gyoji_domain.animals.cards import decks
from gyoji_domain.animals.cards import packs as card_packs
from gyoji_domain.animals.cards.packs.pictures import pictures
from gyoji_domain.animals.cards.packs.precedence import replaced
from gyoji_domain.animals.legality.checks import check
from gyoji_domain.animals.legality.choices import looked_at, menu
from gyoji_domain.animals.legality.legal import legal, waiting_for, ways_to_pay
from gyoji_domain.animals.play import turns
from gyoji_domain.animals.play.agenda import Agenda, forget_causes
from gyoji_domain.animals.play.board import zones
from gyoji_domain.animals.play.decisions import decide
from gyoji_domain.animals.presentation import prompts, sentences
from gyoji_domain.animals.presentation.labels import Labeller
from gyoji_domain.animals.presentation.secrecy import VISIBILITY
from gyoji_domain.animals.presentation.views import view_of
from gyoji_domain.animals.presentation.wording import Words
from gyoji_domain.animals.presentation.working import working
from gyoji_domain.animals.setups.amendments import amend
from gyoji_domain.animals.setups.defaults import filled
from gyoji_domain.animals.setups.imagining import Imagination
from gyoji_domain.animals.setups.invariants import broken_invariants
from gyoji_domain.animals.setups.position_faults import check_position
from gyoji_domain.animals.state import seen_cards
from gyoji_domain.animals.state.evolve import EVOLVERS
from gyoji_domain.animals.state.game import FIELD_SHARED_SINCE, AnimalsState
from gyoji_domain.animals.state.positions import position_of
from gyoji_domain.engine.chance import Chance, Stream
from gyoji_domain.engine.errors import BadInput, BrokenInvariant, fault_of
from gyoji_domain.engine.rules import Rules
from gyoji_domain.engine.table import Table
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.engine.voice import Voice

USUAL_ZONE_SIZE = 5
LARGEST_ZONE_SIZE = 20
STARTS_FROM_A_POSITION = "G1.6"
_DECKS_KEPT = 24
_LARGEST_DECK_KEPT = 2048


class AnimalsRules(Rules[AnimalsState, Position, View]):
    id = "animals"
    messages: ClassVar[object] = protos
    title = Text(en="Animal TCG", ja="動物TCG")
    summary = Text(
        en="Two players fight with 60-card decks of living and extinct animals.",
        ja="現生動物と絶滅動物の60枚デッキで戦う、2人用のカードゲーム。",
    )
    primer = ("A8.3", "A3.3", "A3.4", "A4.2", "A4.1", "A8.4")
    seats = 2
    has_interrupts = False  # Dropping equipment is one (A5.3), but only loses life.
    revision = 3
    concession_rule = "A8.7"
    timeout_rule = "A8.7"
    pack_type = Pack
    visibility = VISIBILITY
    added_details = revisions.ADDED_DETAILS
    earlier_packs = (("1256cd26f4e8eeb668a91568e875fd776f0b1c45f59a9bac0182c8a2575a6da3",),)

    options: Options

    def __init__(
        self, options: Options | None = None, packs: Sequence[bytes] | None = None
    ) -> None:
        self.options = _written_out(options or Options())
        pinned = self.built_in_packs() if packs is None else packs
        self._card_set = card_packs.CardSet(pinned)
        self._has_other_packs = tuple(pinned) != tuple(self.built_in_packs())
        self.cards, self.definitions = self._card_set.cards, self._card_set.definitions

    def memory_estimate(self) -> int:
        return super().memory_estimate() + self._card_set.size

    @classmethod
    def built_in_packs(cls) -> Sequence[bytes]:
        return card_packs.built_in_packs()

    @classmethod
    def compile_pack(cls, source: bytes | str, file: str = "") -> bytes:
        return card_packs.compile_pack(source, file)

    @classmethod
    def cards_in_pack(cls, pack: bytes) -> Sequence[str]:
        return [card.id for card in Pack.FromString(pack).cards]

    def revised_rules(self, event: Message, source: str) -> Sequence[str]:
        return list(revisions.met_by(event, source, self.definitions))

    def catalog(self, card_ids: Sequence[str] | None = None) -> Catalog:
        entry = partial(self._card_set.entry, shared_field=self.revision >= FIELD_SHARED_SINCE)
        if card_ids is None:
            book = self.rule_book()
            ids: dict[int, str] = {number: f"A7.{number}" for number in Keyword.values()}
            keywords = {n: book.rules[rule] for n, rule in ids.items() if rule in book.rules}
            entries = map(entry, self.cards)
            return Catalog(
                cards=entries,
                reasons=book.reasons,
                keyword_rules=keywords,
                pictures=pictures(),
                counters=[Text(en=en, ja=ja) for en, ja in self.cards.counters.items()],
            )
        return Catalog(cards=[entry(card) for card in card_ids if card in self.cards])

    @cached_property
    def replaced_cards(self) -> Sequence[Text]:  # type: ignore[override]
        if not self._has_other_packs:
            return ()
        return replaced(
            card_packs.CardSet(self.built_in_packs()).cards.values(), self.cards.values()
        )

    def starter_decks(self) -> Sequence[StarterDeck]:
        return decks.starter_decks(self.cards)

    def read_deck(self, deck: Deck) -> list[DeckEntry]:
        if deck.text or deck.file or deck.ByteSize() > _LARGEST_DECK_KEPT:
            return decks.read_deck(deck, self.cards, self.options.max_copies)
        return list(Deck.FromString(self._read_again(deck.SerializeToString())).cards)

    @cached_property
    def _read_again(self) -> Callable[[bytes], bytes]:
        """The same few decks are read over and over. A list is not kept, since it has notes."""
        cards, max_copies = self.cards, self.options.max_copies

        @lru_cache(maxsize=_DECKS_KEPT)
        def read(deck: bytes) -> bytes:
            entries = decks.read_deck(Deck.FromString(deck), cards, max_copies)
            return Deck(cards=entries).SerializeToString()

        return read

    def advise_on_deck(self, cards: Sequence[DeckEntry]) -> Sequence[Text]:
        return decks.advise(cards, self.definitions)

    def draft_deck(self, deck: Deck) -> DeckDraft:
        return decks.draft(deck, self.cards, self.definitions, self.options.max_copies)

    def new_state(self) -> AnimalsState:
        options = self.options
        return AnimalsState(
            self.definitions, options.battle_zone_size, options.damage_heals, self.revision
        )

    def start(self, table: Table[AnimalsState], decks: Sequence[Sequence[DeckEntry]]) -> None:
        turns.deal(Agenda(table), decks)

    check = staticmethod(check)
    decide = staticmethod(decide)
    waiting_for = staticmethod(waiting_for)
    moving_independently = staticmethod(waiting_for)  # Both are waited for only to redraw.
    legal = staticmethod(legal)
    ways_to_pay = staticmethod(ways_to_pay)

    def evolve(self, state: AnimalsState, event: Message) -> None:
        state.open_view = None
        EVOLVERS[type(event)](state, event)

    def whose_turn(self, state: AnimalsState) -> int | None:
        return state.turn_seat if state.turn else None

    def check_invariants(self, state: AnimalsState) -> None:
        if broken := broken_invariants(state):
            raise BrokenInvariant(" ".join(broken))

    def view(self, state: AnimalsState, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def choice(self, state: AnimalsState, seat: int, voice: Voice) -> Choice | None:
        asked = menu(state, seat)
        return prompts.choice(state, asked, self._words(voice)) if asked else None

    def describe(self, event: Message, voice: Voice) -> str:
        return sentences.describe(self._words(voice), event)

    def working(self, event: Message, voice: Voice) -> str:
        return working(self._words(voice), event)

    def caption_moves(
        self, state: AnimalsState, seat: int, moves: Sequence[Message], voice: Voice, view: object
    ) -> list[tuple[str, str]]:
        return list(map(Labeller(state, seat, self._words(voice)).caption, moves))

    def name_command(self, state: AnimalsState, seat: int, command: Message, voice: Voice) -> str:
        return Labeller(state, seat, self._words(voice)).caption(command)[0]

    def _words(self, voice: Voice) -> Words:
        return Words(self.definitions, self.cards, voice)

    def position(self, state: AnimalsState) -> Position:
        return position_of(state)

    def check_position(self, position: Position) -> None:
        check_position(Table(self, self.new_state(), Chance(b"")), position, self.cards.counters)

    def set_position(
        self, table: Table[AnimalsState], position: Position, rule: str, cause: int = 0
    ) -> None:
        whole = filled(self.new_state(), position)
        if rule == STARTS_FROM_A_POSITION and whole.HasField("pause"):
            forget_causes(whole.pause.agenda)
        table.emit(PositionSet(position=whole), rule, "", cause)

    def imagine(self, view: View, stream: Stream) -> Position:
        return self._imagination.position(view, stream)

    @cached_property
    def _imagination(self) -> Imagination:
        return Imagination(self.definitions, self.options.max_copies)

    def reshuffle(self, table: Table[AnimalsState], rule: str, cause: int) -> None:
        for player in table.state.players:
            _look_again(
                table, player.seat, zones.shuffle_unseen(Agenda(table), player, rule, cause)
            )

    def amend(
        self, table: Table[AnimalsState], amendments: Sequence[Message], rule: str, cause: int
    ) -> None:
        amend(table, amendments, rule, cause)
        if self.revision >= seen_cards.SINCE_REVISION:
            for seat in range(self.seats):
                _look_again(table, seat, cause)


def _look_again(table: Table[AnimalsState], seat: int, cause: int) -> None:
    """Show a player the cards that they are choosing among, which may have changed (A9.8)."""
    if seen := looked_at(table.state, seat):
        table.emit(CardsSeen(seat=seat, cards=seen, count=len(seen)), "A9.8", "", cause)


def _written_out(options: Options) -> Options:
    size = options.battle_zone_size if options.HasField("battle_zone_size") else USUAL_ZONE_SIZE
    faults = []
    if not 1 <= size <= LARGEST_ZONE_SIZE:
        en = f"A battle zone must hold from 1 to {LARGEST_ZONE_SIZE} animals, not {size}."
        ja = f"バトルゾーンの枠の数は1から{LARGEST_ZONE_SIZE}までです。{size}にはできません。"
        faults.append(fault_of(Text(en=en, ja=ja), field="battle_zone_size"))
    if options.max_copies > decks.DECK_SIZE:
        en = f"The limit on copies must be from 1 to {decks.DECK_SIZE}, or 0 for no limit."
        ja = f"同名カードの上限は1から{decks.DECK_SIZE}まで、制限なしなら0です。"
        faults.append(fault_of(Text(en=en, ja=ja), field="max_copies"))
    if options.first_seat > 1:
        en = f"The seat that goes first must be 0 or 1, not {options.first_seat}."
        ja = f"先攻の席は0か1です。{options.first_seat}にはできません。"
        faults.append(fault_of(Text(en=en, ja=ja), field="first_seat"))
    if faults:
        raise BadInput(*faults)
    return Options(
        max_copies=options.max_copies,
        battle_zone_size=size,
        damage_heals=options.damage_heals,
        first_seat=options.first_seat if options.HasField("first_seat") else None,
    )
