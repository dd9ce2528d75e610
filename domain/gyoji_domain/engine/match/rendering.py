"""A match as one viewer may see it. Every game, event and label that is sent is made here.

There are three stages. The facts are always there: how the game stands, the redacted events and the
viewer's moves. The view and the words are made only for a caller who takes them.
"""

from collections.abc import MutableSequence, Sequence
from typing import Any, NamedTuple

from google.protobuf.message import Message

from gyoji.api.v1.envelopes_pb2 import Command
from gyoji.api.v1.event_pb2 import Event
from gyoji.api.v1.game_pb2 import GAME_STATUS_RUNNING, Clock, Game, LegalAction
from gyoji.api.v1.game_service_pb2 import WatchGameResponse
from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain.engine.codec.envelopes import unwrap, wrap
from gyoji_domain.engine.match import clocks
from gyoji_domain.engine.match.actions.commands import handler_of_command
from gyoji_domain.engine.match.actions.offers import offers_left
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.narration import outcome_text, sentence
from gyoji_domain.engine.match.secrecy import is_public, redacted
from gyoji_domain.engine.numbers import AnyNumber, Listed, as_they_stand
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.engine.voice import Language, Voice


class Style(NamedTuple):
    """The language of an update, and which stages it takes."""

    language: Language = "en"
    text: bool = True
    view: bool = True


class Rendering:
    """The updates that one commit gives. Each is made once, however many ask for it."""

    __slots__ = ("_commit", "_match", "_public_events", "_standing", "_updates")

    def __init__(self, match: Match, commit: Commit) -> None:
        self._match, self._commit = match, commit
        self._standing = _standing(match, Game()).SerializeToString()
        self._public_events: dict[tuple[int, Style], bytes] = {}
        self._updates: dict[tuple[Viewer, Style], bytes] = {}

    def update(self, viewer: Viewer, style: Style) -> bytes:
        """Its `game` and `events`, which every response numbers as `WatchGameResponse` does."""
        if (made := self._updates.get((viewer, style))) is None:
            made = self._updates[viewer, style] = b"".join(self._parts(viewer, style))
        return made

    def _parts(self, viewer: Viewer, style: Style) -> list[bytes]:
        """Encoded messages that are joined read as one, so a shared part is never copied."""
        match, commit, part = self._match, self._commit, WatchGameResponse()
        voice = Voice(style.language, match.names) if style.text else None
        (game := part.game).MergeFromString(self._standing)
        _add_stages(match, viewer, voice, style.view, game)
        parts = [part.SerializeToString()]
        # Whoever sees all is also shown the rolls, so shares with nobody.
        shared = {} if viewer.sees_all else self._public_events
        for place in range(len(events := commit.events)):
            if (encoded := shared.get((place, style))) is None:
                part = WatchGameResponse()
                is_shared = _show_event(
                    match, events[place], commit.version, viewer, voice, part.events.add()
                )
                encoded = part.SerializeToString()
                if is_shared:
                    shared[place, style] = encoded
            parts.append(encoded)
        return parts


def show_game(
    match: Match,
    viewer: Viewer,
    language: Language,
    into: Game | None = None,
    *,
    text: bool = True,
    view: bool = True,
) -> Game:
    """The game at the match's version. `into` saves a copy when it is part of an answer."""
    game = _standing(match, Game() if into is None else into)
    _add_stages(match, viewer, Voice(language, match.names) if text else None, view, game)
    return game


def show_events(
    match: Match, commit: Commit, viewer: Viewer, language: Language, into: MutableSequence[Event]
) -> None:
    """Add a commit's events to a list. The match may be at that version or any later one."""
    voice = Voice(language, match.names)
    for stored in commit.events:
        _show_event(match, stored, commit.version, viewer, voice, shown := Event())
        into.append(shown)


def show_clock(match: Match, now_ms: int, excused_ms: int) -> Clock:
    clock = Clock(control=match.creation.clock, paused=match.paused)
    clock.server_time.FromMilliseconds(now_ms)
    used = clocks.charge(match, now_ms, excused_ms)
    for seat, bank in enumerate(match.banks_ms):
        clock.remaining.add().FromMilliseconds(bank - used if seat in match.waiting_for else bank)
    for seat, left in enumerate(clocks.turn_left(match)):
        clock.turn_remaining.add().FromMilliseconds(left - used * (seat in match.waiting_for))
    due = clocks.deadline(match, excused_ms)
    if due is not None and (match.started or match.revealing):
        clock.deadline.FromMilliseconds(due)
    return clock


def label(match: Match, seat: int, command: Command, language: Language) -> str:
    """The name of a seat's move at the match's version. It can tell that seat's secrets."""
    voice, move = Voice(language, match.names), unwrap(command, match.rules.id)
    if move is None:
        return voice.say("An unknown move", "不明な手")
    if (own_name := handler_of_command(command).label) is not None:
        return voice.read(own_name)
    return match.rules.name_command(match.state, seat, move, voice)


def warning(match: Match, seat: int, command: Command, language: Language) -> str:
    """What a person should agree to before a move that is allowed."""
    move, worded = unwrap(command, match.rules.id), LegalAction()
    if move is not None and handler_of_command(command).label is None:
        _word_moves(match, seat, [move], Voice(language, match.names), None, [worded])
    return worded.warning


def show_ways_to_pay(
    match: Match, seat: int, command: Command, language: Language, into: Any
) -> None:
    """Add to a list each way of paying for a move that is allowed."""
    move = unwrap(command, match.rules.id)
    if move is not None and handler_of_command(command).label is None:
        ways = list(match.rules.ways_to_pay(match.state, seat, move))
        _list_moves(ways, into)
        _word_moves(match, seat, ways, Voice(language, match.names), None, into)


def _add_stages(
    match: Match, viewer: Viewer, voice: Voice | None, with_view: bool, game: Game
) -> None:
    """Add to the standing of a game all that depends on who looks, or on what they take."""
    moves = () if viewer.seat is None else _add_moves(match, viewer.seat, voice, game)
    view = match.rules.view(match.state, viewer) if with_view else None
    if view is not None:
        wrap(game.view, view)
    if voice and (outcome := match.state.outcome) is not None:
        game.outcome.text = outcome_text(outcome, match.rules, voice)
    if voice:
        _word_moves(match, game.viewer_seat, moves, voice, view, game.legal_actions)


# Facts


def _standing(match: Match, game: Game) -> Game:
    """Fill in what is the same for every viewer."""
    creation, keys = match.creation, match.keys
    game.game_id, game.kind, game.revision = match.game_id, match.rules.id, match.rules.revision
    game.version, game.status, game.record_released = match.version, match.status, match.released
    game.seed_commitment, game.seeded = match.commitment, creation.seeded
    game.from_position, game.imported = creation.HasField("position"), match.imported
    game.hosted = bool(creation.host)
    game.options.CopyFrom(creation.options)
    game.policy.CopyFrom(creation.policy)
    game.policy.hold_record = match.holds_record
    game.replaced_cards.extend(match.rules.replaced_cards)
    game.packs.extend(creation.packs)
    game.opened_to.extend(match.opened_to)
    game.waiting_for.extend(match.awaited)
    if match.independent:
        game.independent.extend(match.independent)
    if match.teams:
        game.teams.extend(creation.teams)
    for seat, plan in enumerate(creation.seats):
        shown = game.seats.add(
            taken=match.players[seat] is not None,
            player_name=match.names[seat],
            out=match.is_out(seat),
            bot=plan.bot,
            open=plan.open,
            deck_registered=bool(plan.deck),
            name_fixed=bool(plan.player_name),
            offers_left=offers_left(match, seat),
        )
        if keys:
            shown.public_key, shown.may_replace_key = keys.of(seat), seat in keys.replaceable
            shown.sealed = not match.started and seat in match.sealed
    if (outcome := match.state.outcome) is not None:
        game.outcome.CopyFrom(outcome)
    elif match.stopped_by:
        game.play_stopped = True
    if match.offer is not None:
        game.offer.CopyFrom(match.offer)
    if match.banks_ms:
        game.clock.CopyFrom(show_clock(match, match.time_ms, excused_ms=0))
    return game


def _add_moves(match: Match, seat: int, voice: Voice | None, game: Game) -> Sequence[Message]:
    game.viewer_seat = seat
    if match.status != GAME_STATUS_RUNNING or match.stopped_by or match.is_out(seat):
        return ()
    moves = _list_moves(match.rules.legal(match.state, seat), game.legal_actions)
    if (choice := match.rules.choice(match.state, seat, voice or Voice())) is not None:
        game.choice.CopyFrom(choice)
        if voice is None:  # A game gives its choice in words, or not at all.
            game.choice.ClearField("prompt")
            for candidate in game.choice.candidates:
                candidate.ClearField("label")
    return moves


def _list_moves(listed: Sequence[Listed], into: Any) -> Sequence[Message]:
    for move in (moves := as_they_stand(listed)):
        wrap(into.add().command, move)
    for action, entry in zip(into, listed, strict=True) if moves is not listed else ():
        if isinstance(entry, AnyNumber):
            number = action.number
            number.field, number.minimum, number.maximum = entry.field, entry.minimum, entry.maximum
    return moves


def _show_event(
    match: Match, stored: Event, version: int, viewer: Viewer, voice: Voice | None, shown: Event
) -> bool:
    """Fill in the redacted event. Returns whether it is the same for every viewer."""
    event = unwrap(stored, match.rules.id)
    assert event is not None
    seen = redacted(match.rules, event, viewer)
    shown.sequence, shown.version, shown.cause = stored.sequence, version, stored.cause
    shown.rule, shown.source = stored.rule, stored.source
    if viewer.sees_all:
        shown.rolls.extend(stored.rolls)
    if voice:
        shown.text = sentence(seen, match.rules, voice)
    wrap(shown, seen)
    return is_public(match.rules, event)


# Words


def _word_moves(
    match: Match, seat: int, moves: Sequence[Message], voice: Voice, view: Message | None, into: Any
) -> None:
    if moves:
        rules, state = match.rules, match.state
        captions = rules.caption_moves(
            state, seat, moves, voice, lambda: view or rules.view(state, Viewer(seat))
        )
        for action, (name, warning) in zip(into, captions, strict=True):
            action.label, action.warning = name, warning
