"""A match as one viewer may see it. Every game, event and label that is sent is made here."""

from collections.abc import MutableSequence, Sequence
from itertools import islice
from typing import Any, NamedTuple

from google.protobuf.message import Message

from gyoji.api.v1.envelopes_pb2 import Command
from gyoji.api.v1.event_pb2 import Event
from gyoji.api.v1.game_pb2 import GAME_STATUS_RUNNING, Clock, Game
from gyoji.api.v1.game_service_pb2 import WatchGameResponse
from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain.engine.envelopes import unwrap, wrap
from gyoji_domain.engine.match import clocks, offers
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.narration import narrate, outcome_text
from gyoji_domain.engine.match.secrecy import ENGINE_EVENTS
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.viewer import SPECTATOR, Viewer
from gyoji_domain.engine.voice import Language, Voice

_MOST_WAYS_TO_PAY = 500
_ANY_VOICE = Voice()
_HOUSE_COMMANDS: dict[str | None, tuple[str, str]] = {
    "concede": ("Concede", "投了する"),
    "offer_draw": ("Offer a draw", "引き分けを提案する"),
    "ask_takeback": ("Ask for a takeback", "待ったを申し込む"),
    "accept_offer": ("Accept the offer", "提案に同意する"),
    "decline_offer": ("Decline the offer", "提案を断る"),
}


class Style(NamedTuple):
    """The language of an update, and which parts it has."""

    language: Language = "en"
    text: bool = True
    view: bool = True


class Rendering:
    """A commit rendered once, as a spectator sees it. Others get a copy with their secrets."""

    __slots__ = ("_commit", "_cut", "_match", "_update", "_voice", "_with_view")

    def __init__(self, match: Match, commit: Commit, style: Style) -> None:
        self._match, self._commit, self._with_view = match, commit, style.view
        self._voice = voice = Voice(style.language, match.names) if style.text else None
        self._cut: list[int] = []
        """The places of the events from which something was left out."""
        update = WatchGameResponse()
        _open_game(match, voice, style.view, update.game)
        add, version = update.events.add, commit.version
        for place, stored in enumerate(commit.events):
            if not _show_event(match.rules, stored, version, SPECTATOR, voice, add()):
                self._cut.append(place)
        self._update = update.SerializeToString()

    def copy_for(self, viewer: Viewer, response: Any) -> None:
        """Fill in `game` and `events`, which every response numbers as `WatchGameResponse` does."""
        response.MergeFromString(self._update)
        if viewer.seat is None and viewer == SPECTATOR:
            return
        match, commit, voice = self._match, self._commit, self._voice
        _add_secrets(match, viewer, voice, self._with_view, response.game)
        for place in range(len(commit.events)) if viewer.sees_all else self._cut:
            shown = response.events[place]
            shown.Clear()
            _show_event(match.rules, commit.events[place], commit.version, viewer, voice, shown)


def show_game(match: Match, viewer: Viewer, language: Language, into: Game | None = None) -> Game:
    """The game at the match's version. `into` saves a copy when it is part of an answer."""
    voice = Voice(language, match.names)
    game = _open_game(match, voice, True, Game() if into is None else into)
    _add_secrets(match, viewer, voice, True, game)
    return game


def show_clock(match: Match, now_ms: int, excused_ms: int) -> Clock:
    clock = Clock(control=match.creation.clock, paused=match.paused)
    clock.server_time.FromMilliseconds(now_ms)
    used = clocks.charge(match, now_ms, excused_ms)
    for seat, bank in enumerate(match.banks_ms):
        clock.remaining.add().FromMilliseconds(bank - used if seat in match.waiting_for else bank)
    for seat, left in enumerate(clocks.turn_left(match)):
        clock.turn_remaining.add().FromMilliseconds(left - used * (seat in match.waiting_for))
    if match.started and (due := clocks.deadline(match, excused_ms)) is not None:
        clock.deadline.FromMilliseconds(due)
    return clock


def show_events(
    match: Match, commit: Commit, viewer: Viewer, language: Language, into: MutableSequence[Event]
) -> None:
    """Add a commit's events to a list. The match may be at that version or any later one."""
    voice = Voice(language, match.names)
    for stored in commit.events:
        _show_event(match.rules, stored, commit.version, viewer, voice, shown := Event())
        into.append(shown)


def label(match: Match, seat: int, command: Command, language: Language) -> str:
    """The name of a seat's move at the match's version. It can tell that seat's secrets."""
    rules, voice = match.rules, Voice(language, match.names)
    move = unwrap(command, rules.id)
    if move is None:
        return voice.say("An unknown move", "不明な手")
    if words := _HOUSE_COMMANDS.get(command.WhichOneof("kind")):
        return voice.say(*words)
    return rules.name_command(match.state, seat, move, voice)


def show_ways_to_pay(
    match: Match, seat: int, command: Command, language: Language, into: Any
) -> None:
    """Add to a list each way of paying for a move that is allowed."""
    rules, move = match.rules, unwrap(command, match.rules.id)
    if move is not None and command.WhichOneof("kind") not in _HOUSE_COMMANDS:
        ways = list(islice(rules.ways_to_pay(match.state, seat, move), _MOST_WAYS_TO_PAY))
        _list_moves(match, seat, None, ways, Voice(language, match.names), into)


def _open_game(match: Match, voice: Voice | None, with_view: bool, game: Game) -> Game:
    rules = match.rules
    match.heading = match.heading or _heading(match).SerializeToString()
    game.MergeFromString(match.heading)
    game.version = match.version
    game.status = match.status
    game.waiting_for.extend(match.waiting_for)
    game.record_released = match.released
    if keys := match.keys:
        for seat, shown in enumerate(game.seats):
            shown.public_key, shown.may_replace_key = keys.of(seat), seat in keys.replaceable
    if with_view:
        wrap(game.view, rules.view(match.state, SPECTATOR))
    if (outcome := match.state.outcome) is not None:
        game.outcome.CopyFrom(outcome)
        if voice:
            game.outcome.text = outcome_text(outcome, rules, voice)
    elif match.stopped_by:
        game.play_stopped = True
    if match.offer is not None:
        game.offer.CopyFrom(match.offer)
    if match.banks_ms:
        game.clock.CopyFrom(show_clock(match, match.time_ms, excused_ms=0))
    return game


def _heading(match: Match) -> Game:
    """The parts of a game that no move changes."""
    creation = match.creation
    game = Game(
        game_id=match.game_id,
        kind=match.rules.id,
        revision=match.rules.revision,
        seed_commitment=match.commitment,
        seeded=creation.seeded,
        from_position=creation.HasField("position"),
        options=creation.options,
        packs=creation.packs,
        policy=creation.policy,
        opened_to=match.opened_to,
        imported=match.imported,
        hosted=bool(creation.host),
    )
    for seat, plan in enumerate(creation.seats):
        game.seats.add(
            taken=match.players[seat] is not None,
            player_name=match.names[seat],
            out=seat in match.out,
            bot=plan.bot,
            open=plan.open,
            deck_registered=bool(plan.deck),
            name_fixed=bool(plan.player_name),
            offers_left=offers.left(match, len(game.seats)),
        )
    return game


def _add_secrets(
    match: Match, viewer: Viewer, voice: Voice | None, with_view: bool, game: Game
) -> None:
    if viewer.seat is None and not viewer.sees_all:
        return
    view = None
    if with_view:
        wrap(game.view, view := match.rules.view(match.state, viewer))
    if viewer.seat is not None:
        game.viewer_seat = viewer.seat
        if match.status == GAME_STATUS_RUNNING and not (
            match.stopped_by or viewer.seat in match.out
        ):
            _show_moves(match, viewer.seat, view, voice, game)


def _show_event(
    rules: AnyRules, stored: Event, version: int, viewer: Viewer, voice: Voice | None, shown: Event
) -> bool:
    """Returns whether nothing had to be left out."""
    event = unwrap(stored, rules.id)
    assert event is not None
    if type(event) in ENGINE_EVENTS.projections:
        seen = ENGINE_EVENTS.redact(event, viewer)
        if voice:
            shown.text = narrate(seen, rules, voice)
    else:
        seen = rules.redact(event, viewer)
        if voice:
            shown.text = rules.describe(seen, voice)
    shown.sequence, shown.version, shown.cause = stored.sequence, version, stored.cause
    shown.rule, shown.source = stored.rule, stored.source
    wrap(shown, seen)
    if viewer.sees_all:
        shown.rolls.extend(stored.rolls)
    return seen is event


def _show_moves(
    match: Match, seat: int, view: Message | None, voice: Voice | None, game: Game
) -> None:
    rules, state = match.rules, match.state
    moves = rules.legal(state, seat)
    if moves and voice:
        _list_moves(match, seat, view, moves, voice, game.legal_actions)
    elif moves:
        add = game.legal_actions.add
        for move in moves:
            wrap(add().command, move)
    if (choice := rules.choice(state, seat, voice or _ANY_VOICE)) is not None:
        game.choice.CopyFrom(choice)
        if voice is None:  # The one part that is worded all the same, since `choice` has to.
            game.choice.ClearField("prompt")
            for candidate in game.choice.candidates:
                candidate.ClearField("label")


def _list_moves(
    match: Match, seat: int, view: Message | None, moves: Sequence[Message], voice: Voice, into: Any
) -> None:
    rules, state = match.rules, match.state
    captions = rules.caption_moves(
        state, seat, moves, voice, lambda: view or rules.view(state, Viewer(seat))
    )
    for move, (name, warning) in zip(moves, captions, strict=True):
        wrap(into.add(label=name, warning=warning).command, move)
