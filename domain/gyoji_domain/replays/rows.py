"""A record as rows of four tables. docs/replays.md describes the columns."""

import hashlib
import json
import re
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from gyoji.api.common.v1.deck_pb2 import DeckEntry
from gyoji.api.common.v1.outcome_pb2 import Outcome
from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED
from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain.audit.clock_accounts import instant
from gyoji_domain.audit.replay import OpenRecord, untrusted
from gyoji_domain.audit.timeline import shown, summarise, undone_by
from gyoji_domain.engine.codec.envelopes import unwrap
from gyoji_domain.engine.match.actions import handler_of
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.referee import rewound_to
from gyoji_domain.engine.table import Fact
from gyoji_domain.engine.viewer import ALL_SEEING
from gyoji_domain.engine.voice import Language
from gyoji_domain.games import new_match
from gyoji_domain.replays.review import appraisal_for


class GameRow(NamedTuple):
    game_id: str
    kind: str
    revision: int
    created_at: datetime
    ended_at: datetime | None
    finished: bool
    released: bool
    versions: int
    turns: int
    first_seat: int | None
    winners: list[int]
    draw: bool
    reason: str | None
    seeded: bool
    from_position: bool
    host: str | None
    labels: dict[str, str]
    options: str


class SeatRow(NamedTuple):
    game_id: str
    seat: int
    player_name: str
    player_id: str | None
    bot: str | None
    deck: str | None
    cards: dict[str, int]
    played: list[str]
    went_first: bool | None
    won: bool | None
    place: int | None
    score: int | None


class MoveRow(NamedTuple):
    game_id: str
    version: int
    turn: int
    seat: int
    made_at: datetime
    think_ms: int | None
    kind: str
    card: str | None
    text: str
    undone: bool
    data: str


class EventRow(NamedTuple):
    game_id: str
    sequence: int
    version: int
    turn: int
    seat: int | None
    kind: str
    card: str | None
    rule: str
    source: str | None
    cause: int | None
    text: str
    undone: bool
    data: str


Row = GameRow | SeatRow | MoveRow | EventRow
TABLES: dict[str, type[Row]] = {
    "games": GameRow,
    "seats": SeatRow,
    "moves": MoveRow,
    "events": EventRow,
}


def rows_of(record: OpenRecord, language: Language) -> list[Row]:
    """Raises BadInput."""
    with untrusted():
        walk = _Walk(record, language)
        for commit in record.commits:
            walk.take(commit)
        return [walk.game_row(), *walk.seat_rows(), *walk.rows]


class _Walk:
    """A match that moves through its record, and what has been noted on the way."""

    def __init__(self, record: OpenRecord, language: Language) -> None:
        self._record, self._language, self._undone = record, language, undone_by(record.commits)
        self._match = new_match(record.match.creation, record.packs)
        self._turn = 0
        self._first_seat: int | None = None
        self._ended_at: datetime | None = None
        self._thinking: dict[int, int] = {}
        """For how many milliseconds each seat that must move has been able to."""
        self._facts: list[Fact] = []
        self.rows: list[Row] = []

    def take(self, commit: Commit) -> None:
        match, seat = self._match, commit.actor.seat
        excused = max(0, commit.excused_ms)  # Nothing has verified the record's times.
        passed = 0 if match.paused else max(0, commit.time_ms - match.time_ms - excused)
        thinking = {each: ms + passed for each, ms in self._thinking.items()}
        [summary] = summarise(match, commit, self._undone, (ALL_SEEING, self._language))
        is_a_move, undone = handler_of(commit.action).is_a_move, bool(summary.undone_by)
        if commit.action.HasField("command"):
            move = unwrap(commit.action.command, match.rules.id)
            assert move is not None
            self.rows.append(
                MoveRow(
                    match.game_id,
                    commit.version,
                    self._turn,
                    seat,
                    instant(commit.time_ms),
                    thinking.pop(seat, None) if is_a_move else None,
                    _kind(move.DESCRIPTOR.name),
                    _card(move),
                    summary.text,
                    undone,
                    _json(move),
                )
            )
        is_rewound = bool(rewound_to(commit))
        self._thinking = {s: 0 if is_rewound else thinking.get(s, 0) for s in match.waiting_for}
        self._add_events(commit, undone)
        if summary.starts_turn and not undone and not is_rewound:
            self._turn += 1
            if self._turn == 1 and match.rules.seats > 1:
                self._first_seat = match.rules.whose_turn(match.state)
        is_over = match.status == GAME_STATUS_FINISHED
        self._ended_at = (self._ended_at or instant(commit.time_ms)) if is_over else None

    def _add_events(self, commit: Commit, undone: bool) -> None:
        match = self._match
        for event in shown(match, commit.version, commit.events, ALL_SEEING, self._language):
            bare = unwrap(event, match.rules.id)
            assert bare is not None
            seat = getattr(bare, "seat", None)
            self.rows.append(
                EventRow(
                    match.game_id,
                    event.sequence,
                    commit.version,
                    self._turn,
                    seat if type(seat) is int else None,
                    _kind(bare.DESCRIPTOR.name),
                    _card(bare),
                    event.rule,
                    event.source or None,
                    event.cause or None,
                    event.text,
                    undone,
                    _json(bare),
                )
            )
            if not undone:
                fact = Fact(event.sequence, bare, event.rule, event.source, event.cause, ())
                self._facts.append(fact)

    def game_row(self) -> GameRow:
        match, creation = self._match, self._match.creation
        outcome = match.state.outcome or Outcome()
        return GameRow(
            game_id=match.game_id,
            kind=match.rules.id,
            revision=match.rules.revision,
            created_at=instant(self._record.commits[0].time_ms),
            ended_at=self._ended_at,
            finished=match.status == GAME_STATUS_FINISHED,
            released=match.released,
            versions=match.version,
            turns=self._turn,
            first_seat=self._first_seat,
            winners=list(outcome.winners),
            draw=outcome.draw,
            reason=outcome.reason or None,
            seeded=creation.seeded,
            from_position=creation.HasField("position"),
            host=creation.host or None,
            labels=dict(creation.labels),
            options=_json(match.rules.options),
        )

    def seat_rows(self) -> list[SeatRow]:
        match, first, rows = self._match, self._first_seat, []
        outcome = match.state.outcome if match.started else None
        played = appraisal_for(self._record).summarise(self._facts).played
        for seat, (plan, player) in enumerate(
            zip(match.creation.seats, match.players, strict=True)
        ):
            cards = _counts(player.deck if player else plan.deck)
            rows.append(
                SeatRow(
                    game_id=match.game_id,
                    seat=seat,
                    player_name=match.names[seat],
                    player_id=(player and player.player_id) or plan.player_id or None,
                    bot=plan.bot or None,
                    deck=_deck_name(match, cards) if cards else None,
                    cards=cards,
                    played=list(played[seat]),
                    went_first=None if first is None else seat == first,
                    won=seat in outcome.winners if outcome else None,
                    place=outcome.places[seat] if outcome and outcome.places else None,
                    score=outcome.scores[seat] if outcome and outcome.scores else None,
                )
            )
        return rows


def _counts(deck: Sequence[DeckEntry]) -> dict[str, int]:
    return dict(sorted((entry.id, entry.count) for entry in deck))


def _deck_name(match: Match, cards: dict[str, int]) -> str:
    """A starter deck's, or else one that the same cards always get."""
    starters = (d.name for d in match.rules.starter_decks() if _counts(d.cards) == cards)
    return next(starters, f"deck-{hashlib.sha256(json.dumps(cards).encode()).hexdigest()[:8]}")


@cache
def _kind(type_name: str) -> str:
    return re.sub("(?<=[a-z0-9])(?=[A-Z])", "_", type_name).lower()


def _card(message: Message) -> str | None:
    card = getattr(message, "card", None) or getattr(message, "card_id", None)
    return card if card and isinstance(card, str) else None


def _json(message: Message) -> str:
    fields = MessageToDict(
        message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
    )
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
