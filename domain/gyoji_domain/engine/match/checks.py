"""Whether the house rules and the game's rules allow a commit. Nothing here changes anything."""

from collections.abc import Sequence

from gyoji.api.common.v1.deck_pb2 import Deck, DeckEntry
from gyoji.api.v1.dispute_pb2 import Complaint, Remedy, SetResult
from gyoji.api.v1.envelopes_pb2 import Command, Concede
from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_RUNNING, GAME_STATUS_WAITING
from gyoji.api.v1.record_pb2 import Commit, ExtraTime, Joining
from gyoji_domain.engine.envelopes import contents, kind_of, unwrap
from gyoji_domain.engine.errors import BadInput, Refusal
from gyoji_domain.engine.match import clocks, offers
from gyoji_domain.engine.match.match import OFFER_ANSWERS, Match, Past
from gyoji_domain.engine.match.seeds import SEED_BYTES

DISPUTES_PER_SEAT = 10
LARGEST_TOPPED_UP_BANK_MS = 730 * 86_400_000

STALE = Refusal("STALE_VERSION", "G1.4")
WRONG_ACTOR = Refusal("WRONG_ACTOR", "G1.7")
TOO_MANY_DISPUTES = Refusal("TOO_MANY_DISPUTES", "G3.1")
_NO_SUCH_SEAT = Refusal("NO_SUCH_SEAT", "G1.2", malformed=True)
_NOT_STARTED = Refusal("NOT_STARTED", "G1.3")
_GAME_OVER = Refusal("GAME_OVER", "G1.3")
_SEAT_OUT = Refusal("SEAT_OUT", "G7.1")
_UNKNOWN_COMMAND = Refusal("UNKNOWN_COMMAND", "G1.3", malformed=True)
_NO_REMEDY = Refusal("NO_REMEDY", "G3.3", malformed=True)
_RECORD_RELEASED = Refusal("RECORD_RELEASED", "G3.4")

_ACTORS: dict[str | None, tuple[str | None, ...]] = {
    "command": ("seat",),
    "replace_key": ("seat",),
    "create": ("organiser",),
    "join": ("seat",),
    "cancel": ("seat", "judge", "organiser"),
    "time_out": (None,),
    "dispute": ("seat",),
    "rejoin": ("seat",),
    **dict.fromkeys(("open", "remedy"), ("judge",)),
    **dict.fromkeys(
        ("pause", "stop_play", "add_time", "reissue", "reinvite", "release"), ("judge", "host")
    ),
}


def check(match: Match, commit: Commit, past: Past) -> Refusal | None:
    """Why a commit's actor may not take its action at its time. Raises BadInput for a bad deck."""
    action, actor = commit.action, commit.actor
    kind = action.WhichOneof("kind")
    if actor.WhichOneof("who") not in _ACTORS.get(kind, ()) or (kind == "create") != (
        match.version == 0
    ):
        return WRONG_ACTOR
    if actor.HasField("host") and not (actor.host and actor.host == match.creation.host):
        return WRONG_ACTOR
    if actor.seat >= match.rules.seats:
        return _NO_SUCH_SEAT
    if match.version and clocks.is_overdue(match, commit.time_ms, commit.excused_ms):
        return None if kind == "time_out" else Refusal("TOO_LATE", lateness_rule(match))
    match kind:
        case "command":
            return check_command(match, actor.seat, action.command)
        case "create":
            _check_creation(match)
        case "join":
            return _check_joining(match, actor.seat, action.join)
        case "cancel" if match.status != GAME_STATUS_WAITING:
            return Refusal("ALREADY_STARTED", "G1.5")
        case "cancel" if match.creation.host and actor.HasField("seat"):
            return WRONG_ACTOR
        case "time_out":
            return Refusal("NOT_DUE", "G2.1")
        case "dispute":
            return _check_complaint(match, actor.seat, action.dispute)
        case "remedy":
            return _check_remedy(match, actor.judge, action.remedy, past)
        case "pause":
            return _check_pause(match, action.pause, actor.HasField("host"))
        case "stop_play" if match.status == GAME_STATUS_FINISHED:
            return _GAME_OVER
        case "stop_play" if match.stopped_by in ("judge", actor.WhichOneof("who")):
            return Refusal("ALREADY_STOPPED", "G2.5")
        case "add_time":
            return _check_extra_time(match, action.add_time)
        case "reinvite":
            return _check_reinvitation(match, action.reinvite.seat)
        case "rejoin" if actor.seat not in match.vacated:
            return Refusal("SEAT_TAKEN", "G5.3")
        case "reissue" if not _is_a_person(match, action.reissue.seat):
            return _NO_SUCH_SEAT
        case "release" if not match.started:
            return _NOT_STARTED
        case "release" if match.released:
            return _RECORD_RELEASED
        case "release" if match.status != GAME_STATUS_FINISHED:
            return Refusal("NOT_FINISHED", "G3.4")
        case "release" if actor.HasField("host") and _open_disputes(match):
            return Refusal("DISPUTE_OPEN", "G3.4")
    return None


def check_command(match: Match, seat: int, command: Command) -> Refusal | None:
    """Why a seat may not make a move, clocks and staleness aside."""
    move = unwrap(command, match.rules.id)
    if move is None:
        return _UNKNOWN_COMMAND
    if match.status != GAME_STATUS_RUNNING:
        return _NOT_STARTED if match.status == GAME_STATUS_WAITING else _GAME_OVER
    if seat in match.out:
        return _SEAT_OUT
    if isinstance(move, Concede):
        return None
    if match.stopped_by:
        return Refusal("PLAY_STOPPED", "G2.5")
    if isinstance(move, offers.COMMANDS):
        return offers.check(match, seat, move)
    return match.rules.check(match.state, seat, move)


def is_stale(match: Match, seat: int, command: Command, expected_version: int) -> bool:
    """Whether a command was chosen at a version that the game has left behind (G1.4)."""
    kind = command.WhichOneof("kind")
    if kind in ("concede", None):
        return False
    if kind in OFFER_ANSWERS and match.offer and expected_version < match.offer_closed_at:
        return True  # It may be meant for an earlier offer.
    return match.is_stale(seat, expected_version)


def lateness_rule(match: Match) -> str:
    """The rule of the time limit that runs out first."""
    if not match.started:
        return "G1.5" if match.wait_ms is None else "G1.8"
    left = clocks.time_left(match)
    is_a_bank = any(match.banks_ms[seat] == left for seat in match.waiting_for)
    return match.rules.timeout_rule if is_a_bank else "G2.3"


def _check_creation(match: Match) -> None:
    creation, rules = match.creation, match.rules
    if len(creation.seed) != SEED_BYTES or len(creation.seats) != rules.seats:
        raise BadInput(f"A game needs a seed of {SEED_BYTES} bytes and {rules.seats} seats.")
    if creation.HasField("position"):
        if kind_of(creation.position) != rules.id:
            raise BadInput(f"The position must be one of the game {rules.id}.")
        rules.check_position(contents(creation.position))
    for plan in creation.seats:
        if plan.bot or plan.deck:
            _check_deck(match, plan.deck)


def _check_joining(match: Match, seat: int, joining: Joining) -> Refusal | None:
    if match.players[seat]:
        return Refusal("SEAT_TAKEN", "G1.2")
    if match.status != GAME_STATUS_WAITING:
        return Refusal("ALREADY_STARTED", "G1.2")
    registered = match.creation.seats[seat].deck
    if registered and registered != joining.deck:
        return Refusal("WRONG_DECK", "G1.2")
    _check_deck(match, joining.deck)
    return None


def _check_deck(match: Match, deck: Sequence[DeckEntry]) -> None:
    if not match.creation.HasField("position"):
        match.rules.read_deck(Deck(cards=deck))
    elif deck:
        raise BadInput("A game that starts from a position takes no decks. Leave the deck out.")


def _check_complaint(match: Match, seat: int, complaint: Complaint) -> Refusal | None:
    if complaint.HasField("refused"):
        names_something = 1 <= complaint.refused.version <= match.version and bool(
            unwrap(complaint.refused.command, match.rules.id)
        )
    else:
        names_something = 1 <= complaint.sequence <= match.sequence
    if not (names_something and complaint.statement.strip()):
        return Refusal("NOTHING_TO_DISPUTE", "G3.1", malformed=True)
    if sum(dispute.seat == seat for dispute in match.disputes) >= DISPUTES_PER_SEAT:
        return TOO_MANY_DISPUTES
    return None


def _open_disputes(match: Match) -> list[int]:
    return [dispute.number for dispute in match.disputes if not dispute.HasField("settlement")]


def _check_remedy(match: Match, judge: str, remedy: Remedy, past: Past) -> Refusal | None:
    kind = remedy.WhichOneof("kind")
    if kind is None or not remedy.reason.strip():
        return _NO_REMEDY
    if remedy.dispute and remedy.dispute not in _open_disputes(match):
        return Refusal("NO_SUCH_DISPUTE", "G3.3")
    if kind == "uphold":
        return None
    outcome = match.state.outcome
    can_be_scored = kind == "set_result" and outcome is not None and outcome.reason != "CANCELLED"
    if not (match.started or can_be_scored):
        return _NOT_STARTED
    if kind == "set_result":
        return _check_result(match, remedy.set_result)
    if kind == "put_out":
        return _check_putting_out(match, remedy.put_out.seat)
    if match.released:
        return _RECORD_RELEASED
    if kind == "rewind":
        version = remedy.rewind.before_version
        if 1 < version <= match.version and _can_be_undone(past(version), past):
            return None
        return Refusal("BAD_REWIND", "G3.3", malformed=True)
    changes = remedy.amend.changes
    if not changes or not all(unwrap(change, match.rules.id, "game") for change in changes):
        return _NO_REMEDY
    return None if judge in match.opened_to else Refusal("NOT_OPENED", "G3.2")


def _can_be_undone(after: Match, past: Past) -> bool:
    """Whether the match's last commit was a part of play. The deal after a no-show is not."""
    if after.last_action == "time_out":
        return past(after.version - 1).started
    return after.last_action in ("command", "offer", "put_out")


def _check_putting_out(match: Match, seat: int) -> Refusal | None:
    if seat >= match.rules.seats:
        return _NO_SUCH_SEAT
    if match.status == GAME_STATUS_FINISHED:
        return _GAME_OVER
    return _SEAT_OUT if seat in match.out else None


def _check_result(match: Match, result: SetResult) -> Refusal | None:
    count, places = match.rules.seats, list(result.places)
    winners = set(result.winners) & set(range(count))
    verdicts = bool(winners) + result.draw + result.all_lose
    is_sound = len(winners) == len(result.winners) and verdicts == 1
    if places:
        first = {seat for seat, place in enumerate(places) if place == 1}
        is_sound = (
            len(places) == count
            and min(places) == 1
            and max(places) <= count
            and not result.all_lose
            and sorted(result.winners) in ([], [] if result.draw else sorted(first))
        )
    return None if is_sound else Refusal("BAD_RESULT", "G3.3", malformed=True)


def _check_pause(match: Match, paused: bool, by_host: bool) -> Refusal | None:
    if not (match.banks_ms or match.stopped_by):
        return Refusal("NO_CLOCK", "G2.2")
    if paused == match.paused:
        return Refusal("CLOCK_UNCHANGED", "G2.2")
    return Refusal("STOPPED_BY_JUDGE", "G2.5") if by_host and match.stopped_by == "judge" else None


def _check_extra_time(match: Match, extra: ExtraTime) -> Refusal | None:
    if not match.banks_ms:
        return Refusal("NO_CLOCK", "G2.6")
    if extra.seat >= match.rules.seats:
        return _NO_SUCH_SEAT
    if not 0 < extra.added_ms <= LARGEST_TOPPED_UP_BANK_MS - match.banks_ms[extra.seat]:
        return Refusal("BAD_EXTRA_TIME", "G2.6")
    return _GAME_OVER if match.status == GAME_STATUS_FINISHED else None


def _check_reinvitation(match: Match, seat: int) -> Refusal | None:
    if seat >= match.rules.seats or match.creation.seats[seat].bot:
        return _NO_SUCH_SEAT
    if match.players[seat] is not None or match.status == GAME_STATUS_WAITING:
        return None
    return _GAME_OVER if match.status == GAME_STATUS_FINISHED else _SEAT_OUT


def _is_a_person(match: Match, seat: int) -> bool:
    seats = match.creation.seats
    return seat < len(seats) and match.players[seat] is not None and not seats[seat].bot
