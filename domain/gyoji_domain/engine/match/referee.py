"""Turning an action into events. The server and `verify` both decide here."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from gyoji.api.common.v1.deck_pb2 import Deck, DeckEntry
from gyoji.api.v1 import event_pb2 as events
from gyoji.api.v1.dispute_pb2 import Complaint, Finding, Remedy
from gyoji.api.v1.envelopes_pb2 import Command, Concede
from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain.engine.envelopes import contents, unwrap, wrap
from gyoji_domain.engine.errors import BadInput, Refused
from gyoji_domain.engine.limits import MAX_COMMIT_BYTES
from gyoji_domain.engine.match import clocks, leaving, offers
from gyoji_domain.engine.match.checks import check, check_command, lateness_rule
from gyoji_domain.engine.match.match import Match, Past
from gyoji_domain.engine.table import Table

# A game that is resumed after a timeout would otherwise end again at once.
_REFILL_MS = 60_000
_ADDED_BY_CHAINING = 1024


def decide(match: Match, commit: Commit, past: Past) -> None:
    """Complete a commit that has its time, actor and action, and move the match on in place.

    Raises Refused, which leaves the match as it was, or BadInput, which may not.
    """
    if refusal := check(match, commit, past):
        raise Refused(refusal)
    commit.version = match.version + 1
    commit.charged_ms = clocks.charge(match, commit.time_ms, commit.excused_ms)
    match.begin(commit)
    # With fewer seats, one that goes out ends the game, and a move is spared this work.
    can_play_on = match.rules.seats > 2
    with Table(match.rules, match.state, match.chance, match.sequence) as table:
        _act(match, table, commit, past)
        if can_play_on:
            leaving.move_for_those_out(match, table)
    if can_play_on:
        leaving.place_those_out(match, table)
    for fact in table.facts:
        stored = commit.events.add(
            sequence=fact.sequence, rule=fact.rule, source=fact.source, cause=fact.cause
        )
        if fact.rolls:
            stored.rolls.extend(fact.rolls)
        if wrap(stored, fact.event).HasField("match"):
            match.evolve(fact.event)
    if commit.ByteSize() > MAX_COMMIT_BYTES - _ADDED_BY_CHAINING:
        raise BadInput(f"This would make a commit of more than {MAX_COMMIT_BYTES >> 20} MiB.")
    match.finish(commit)


def rewound_to(commit: Commit) -> int:
    """The first version that a decided commit takes back, by a rewind or by consent, or 0."""
    if commit.action.command.HasField("accept_offer") and len(commit.events) > 1:
        return commit.events[1].match.moves_taken_back.before_version
    return commit.action.remedy.rewind.before_version


def _act(match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
    action, seat, judge = commit.action, commit.actor.seat, commit.actor.judge
    match match.last_action:
        case "command":
            _move(match, table, seat, action.command)
        case "offer":
            offers.decide(match, table, seat, contents(action.command, "kind"), past)
        case "create":
            created = events.GameCreated(kind=match.rules.id, seed_commitment=match.commitment)
            table.note(created, "G1.1")
            _seat(match, table, [seat for seat, player in enumerate(match.players) if player])
        case "join":
            _seat(match, table, [seat])
        case "rejoin":
            table.note(events.PlayerRejoined(seat=seat), "G5.3")
            _take_key(match, table, seat, action.rejoin.public_key)
        case "replace_key":
            _take_key(match, table, seat, action.replace_key)
        case "cancel":
            table.end("CANCELLED", "G1.5")
        case "time_out":
            _time_out(match, table)
        case "dispute":
            _file(match, table, seat, action.dispute, past)
        case "open":
            table.note(events.GameOpened(judge=judge), "G3.2")
        case "remedy" | "put_out":
            _remedy(match, table, judge, action.remedy, past)
        case _:
            _administer(match, table, commit)


def _administer(match: Match, table: Table[Any], commit: Commit) -> None:
    """What a host can do as well as a judge."""
    action, host = commit.action, commit.actor.host
    by: dict[str, Any] = {"judge": commit.actor.judge, "host": host}
    # Whoever holds a player's token or invite on its way could look.
    opened = partial(table.note, events.GameOpened(**by), "G5.2" if host else "G3.2")
    match match.last_action:
        case "pause" | "stop_play":
            stops = match.last_action == "stop_play"
            with_play = stops or bool(match.stopped_by)
            switched = events.ClockSwitched(paused=stops or action.pause, with_play=with_play, **by)
            table.note(switched, "G2.5" if with_play else "G2.2")
        case "add_time":
            extra = action.add_time
            table.note(events.TimeAdded(seat=extra.seat, added_ms=extra.added_ms, **by), "G2.6")
        case "reissue":
            opened(cause=table.note(events.TokenReissued(seat=action.reissue.seat, **by), "G3.5"))
        case "reinvite":
            cause = table.note(events.InviteReissued(seat=action.reinvite.seat, **by), "G5.3")
            if action.reinvite.seat in match.vacated:
                opened(cause=cause)
        case "release":
            table.note(events.RecordReleased(**by), "G3.4")


def _move(match: Match, table: Table[Any], seat: int, command: Command) -> None:
    move = unwrap(command, table.rules.id)
    assert move is not None
    if isinstance(move, Concede):
        rule = table.rules.concession_rule
        cause = table.note(events.Conceded(seat=seat), rule)
        leaving.put_out(match, table, [seat], "CONCEDED", rule, cause)
    else:
        table.play(seat, move)


def _take_key(match: Match, table: Table[Any], seat: int, public_key: str) -> None:
    if match.keys and public_key != match.keys.of(seat):
        table.note(events.KeyReplaced(seat=seat, public_key=public_key), "G6.3")


def _seat(match: Match, table: Table[Any], seats: list[int]) -> None:
    for seat in seats:
        table.note(events.PlayerJoined(seat=seat, player_name=match.names[seat]), "G1.2")
    if match.started:
        _deal(match, table)


def _deal(match: Match, table: Table[Any]) -> None:
    if match.creation.HasField("position"):
        match.rules.set_position(table, contents(match.creation.position), "G1.6")
    else:
        match.rules.start(table, [_deck(match, seat) for seat in range(match.rules.seats)])


def _deck(match: Match, seat: int) -> Sequence[DeckEntry]:
    """A seat that nobody took is dealt its registered deck, or else the first starter deck."""
    if player := match.players[seat]:
        return player.deck
    registered, starters = match.creation.seats[seat].deck, match.rules.starter_decks()
    if registered or not starters:
        return registered
    return match.rules.read_deck(Deck(name=starters[0].name))


def _time_out(match: Match, table: Table[Any]) -> None:
    if not match.started and match.wait_ms is None:
        table.end("EXPIRED", "G1.5")
    if match.waiting_for:
        rule = lateness_rule(match)
        late = [seat for seat in match.waiting_for if clocks.time_of(match, seat) <= 0]
        cause = table.note(events.TimedOut(seats=late), rule)
        leaving.put_out(match, table, late, "TIMED_OUT", rule, cause)
        return
    absent = [seat for seat, player in enumerate(match.players) if player is None]
    cause = table.note(events.SeatsForfeited(seats=absent), "G1.8")
    if not match.started:
        present = [seat for seat in match.seats_in if seat not in absent]
        table.end("NO_SHOW", "G1.8", winners=present, cause=cause)
    # They are out before the deal, which could end the game in their favour.
    cause = table.note(events.SeatsOut(seats=absent), "G7.5", cause=cause)
    _deal(match, table)
    for seat in absent:
        match.rules.seat_out(table, seat, cause)


def _file(match: Match, table: Table[Any], seat: int, complaint: Complaint, past: Past) -> None:
    filed = events.DisputeFiled(number=len(match.disputes) + 1, seat=seat, complaint=complaint)
    if complaint.HasField("refused"):
        refused = complaint.refused
        refusal = check_command(past(refused.version), seat, refused.command)
        filed.finding.CopyFrom(
            Finding(reason=refusal.reason, rule=refusal.rule) if refusal else Finding(allowed=True)
        )
    table.note(filed, "G3.1")


def _remedy(match: Match, table: Table[Any], judge: str, remedy: Remedy, past: Past) -> None:
    rules, kind = match.rules, remedy.WhichOneof("kind")
    applied = events.RemedyApplied(judge=judge, remedy=remedy)
    applied.unplayed = kind == "set_result" and not match.started
    if kind == "rewind":
        then = past(remedy.rewind.before_version - 1)
        banks = clocks.banks_back_at(then, match)
        applied.remaining_ms.extend(_refilled(banks, past(then.version + 1)))
        cause = table.note(applied, "G3.3")
        leaving.bring_back(match, table, then, cause)
        offers.go_back(table, then, "G3.3", cause)
    elif kind == "amend":
        applied.remedy.amend.Clear()  # A change can name a hidden card.
        applied.remaining_ms.extend(_refilled(match.banks_ms, match))
        changes = [unwrap(change, rules.id, "game") for change in remedy.amend.changes]
        rules.amend(table, list(filter(None, changes)), "G3.3", table.note(applied, "G3.3"))
    else:
        cause = table.note(applied, "G3.3")
        if kind == "put_out":
            leaving.put_out(match, table, [remedy.put_out.seat], "PUT_OUT", "G3.3", cause)
        elif kind == "set_result":
            result = remedy.set_result
            table.end(
                "JUDGE_DECIDED",
                "G3.3",
                winners=result.winners,
                draw=result.draw,
                places=result.places,
                cause=cause,
            )


def _refilled(banks: Sequence[int], stopped: Match) -> list[int]:
    """The banks, with some time for any seat that had none left in that match."""
    least = min(_REFILL_MS, stopped.creation.clock.bank.ToMilliseconds())
    pairs = zip(banks, stopped.banks_ms, strict=True)
    return [bank if left > 0 else max(bank, least) for bank, left in pairs]
