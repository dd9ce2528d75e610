"""Creating a game, taking its seats, and replacing a seat's key, token or invite (G1, G5, G6)."""

import re
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any

from gyoji.api.common.v1.deck_pb2 import Deck, DeckEntry
from gyoji.api.v1 import event_pb2 as events
from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_WAITING
from gyoji.api.v1.record_pb2 import Action, Commit, Creation, Joining
from gyoji_domain.engine.codec.envelopes import contents, kind_of
from gyoji_domain.engine.errors import BadInput, Refusal
from gyoji_domain.engine.match import clocks
from gyoji_domain.engine.match.actions.disputes import note_opening
from gyoji_domain.engine.match.actions.handler import OFFICIALS, Handler, by
from gyoji_domain.engine.match.match import Match, Past, replaced
from gyoji_domain.engine.match.refusals import GAME_OVER, NO_SUCH_SEAT, SEAT_OUT, WRONG_ACTOR
from gyoji_domain.engine.match.seeds import SEED_BYTES, commitment_to_entropy
from gyoji_domain.engine.table import Table

_HASH = re.compile("[0-9a-f]{64}")


class Create(Handler):
    roles = ("organiser",)

    def check(self, match: Match, commit: Commit, past: Past) -> None:
        creation, rules = match.creation, match.rules
        if len(creation.seed) != SEED_BYTES or len(creation.seats) != rules.seats:
            raise BadInput(f"A game needs a seed of {SEED_BYTES} bytes and {rules.seats} seats.")
        # A game that is older than its package's teams has none.
        if match.teams and match.teams != tuple(map(tuple, rules.teams)):
            raise BadInput(f"These are not the teams of the game {rules.id}.")
        if creation.HasField("position"):
            if kind_of(creation.position) != rules.id:
                raise BadInput(f"The position must be one of the game {rules.id}.")
            rules.check_position(contents(creation.position))
        for plan in creation.seats:
            if plan.bot or plan.deck:
                _check_deck(match, plan.deck)

    def take_in(self, match: Match, commit: Commit) -> None:
        creation = match.creation
        match.names = tuple(plan.player_name for plan in creation.seats)
        match.window_ms = (
            max(0, creation.expires_ms - match.time_ms) if creation.expires_ms else None
        )
        if creation.policy.forfeit_no_shows:
            match.wait_ms = match.window_ms
        for seat, plan in enumerate(creation.seats):
            if plan.bot:
                _seat(match, seat, Joining(player_name=_bot_name(creation, seat), deck=plan.deck))

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        created = events.GameCreated(kind=match.rules.id, seed_commitment=match.commitment)
        table.note(created, "G1.1")
        _welcome(match, table, [seat for seat, player in enumerate(match.players) if player])


def _bot_name(creation: Creation, seat: int) -> str:
    """Two bots of a kind are numbered by seat. In a game for two, stored events say otherwise."""
    bots = [plan.bot for plan in creation.seats]
    is_numbered = len(bots) > 2 and bots.count(bots[seat]) > 1
    return f"{bots[seat]} bot" + f" {seat + 1}" * is_numbered


class Join(Handler):
    roles = ("seat",)

    def check(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        seat, deck = commit.actor.seat, commit.action.join.deck
        if match.players[seat]:
            return Refusal("SEAT_TAKEN", "G1.2")
        if match.status != GAME_STATUS_WAITING or match.revealing:
            return Refusal("ALREADY_STARTED", "G1.2")
        if not _is_well_sealed(match, commit.action.join):
            return Refusal("BAD_ENTROPY_COMMITMENT", "G6.4", malformed=True)
        if (registered := match.creation.seats[seat].deck) and registered != deck:
            return Refusal("WRONG_DECK", "G1.2")
        _check_deck(match, deck)
        return None

    def take_in(self, match: Match, commit: Commit) -> None:
        _seat(match, commit.actor.seat, commit.action.join)

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        _welcome(match, table, [commit.actor.seat])

    def survives_a_timeout(self, after: Match) -> bool:
        return False


def _is_well_sealed(match: Match, joining: Joining) -> bool:
    sealed = joining.entropy_commitment
    return not sealed or bool(match.keys and not joining.entropy and _HASH.fullmatch(sealed))


def _check_deck(match: Match, deck: Sequence[DeckEntry]) -> None:
    if not match.creation.HasField("position"):
        match.rules.read_deck(Deck(cards=deck))
    elif deck:
        raise BadInput("A game that starts from a position takes no decks. Leave the deck out.")


def _seat(match: Match, seat: int, player: Joining) -> None:
    match.players = replaced(match.players, seat, player)
    name = match.creation.seats[seat].player_name or player.player_name
    match.names = replaced(match.names, seat, name)
    if match.status == GAME_STATUS_WAITING and not match.revealing and all(match.players):
        settle_seats(match)


def settle_seats(match: Match) -> None:
    """Nobody else can join. The game starts, unless entropy has yet to be revealed."""
    if not match.sealed:
        match.start()
        return
    match.revealing = True
    match.wait_ms = clocks.time_of(match, match.sealed[0]) if match.banks_ms else match.window_ms


def _welcome(match: Match, table: Table[Any], seats: Iterable[int]) -> None:
    for seat in seats:
        table.note(events.PlayerJoined(seat=seat, player_name=match.names[seat]), "G1.2")
    if match.started:
        deal(match, table, {})


def deal(match: Match, table: Table[Any], absent: Mapping[int, int]) -> None:
    """`absent` are the seats that go out in this commit, each with the event that says so."""
    absent = {seat: 0 for seats in match.departures for seat in seats} | dict(absent)
    if match.creation.HasField("position"):
        match.rules.set_position(table, contents(match.creation.position), "G1.6")
    else:
        match.rules.start(table, [_deck(match, seat) for seat in range(match.rules.seats)])
    for seat, cause in absent.items():
        match.rules.seat_out(table, seat, cause)


def _deck(match: Match, seat: int) -> Sequence[DeckEntry]:
    """A seat that nobody took is dealt its registered deck, or else the first starter deck."""
    if player := match.players[seat]:
        return player.deck
    registered, starters = match.creation.seats[seat].deck, match.rules.starter_decks()
    if registered or not starters:
        return registered
    return match.rules.read_deck(Deck(name=starters[0].name))


class Reveal(Handler):
    roles = ("seat",)

    def check(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        player, entropy = match.players[commit.actor.seat], commit.action.reveal
        if not (player and match.revealing and commit.actor.seat in match.sealed):
            return Refusal("NOTHING_TO_REVEAL", "G6.4")
        if (
            not entropy
            or commitment_to_entropy(match.game_id, entropy) != player.entropy_commitment
        ):
            return Refusal("WRONG_ENTROPY", "G6.4", malformed=True)
        return None

    def take_in(self, match: Match, commit: Commit) -> None:
        player = copy(match.players[commit.actor.seat]) or Joining()
        player.entropy = commit.action.reveal
        match.players = replaced(match.players, commit.actor.seat, player)
        if not match.sealed:
            match.start()

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        table.note(events.EntropyRevealed(seat=commit.actor.seat), "G6.4")
        if match.started:
            deal(match, table, {})

    def survives_a_timeout(self, after: Match) -> bool:
        return False

    def is_a_way_out(self, action: Action) -> bool:
        return True


class Cancel(Handler):
    roles = ("seat", "judge", "organiser")

    def check(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        if match.status != GAME_STATUS_WAITING:
            return Refusal("ALREADY_STARTED", "G1.5")
        if match.revealing:
            return Refusal("SEATS_SETTLED", "G6.4")
        return WRONG_ACTOR if match.creation.host and commit.actor.HasField("seat") else None

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        table.end("CANCELLED", "G1.5")

    def is_a_way_out(self, action: Action) -> bool:
        return True


class ReplaceKey(Handler):
    roles = ("seat",)

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        _take_key(match, table, commit.actor.seat, commit.action.replace_key)


def _take_key(match: Match, table: Table[Any], seat: int, public_key: str) -> None:
    if match.keys and public_key != match.keys.of(seat):
        table.note(events.KeyReplaced(seat=seat, public_key=public_key), "G6.3")


class ReissueToken(Handler):
    roles = OFFICIALS

    def check(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        seat = commit.action.reissue.seat
        return None if _is_for_a_person(match, seat) and match.players[seat] else NO_SUCH_SEAT

    def take_in(self, match: Match, commit: Commit) -> None:
        seat = commit.action.reissue.seat
        _set_token(match, seat, commit.action.reissue.token_hash)
        match.revoked_at = replaced(match.revoked_at, seat, match.version)

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        reissued = events.TokenReissued(seat=commit.action.reissue.seat, **by(commit))
        # Whoever holds a player's token or invite on its way could look.
        note_opening(table, commit, table.note(reissued, "G3.5"))


class ReissueInvite(Handler):
    roles = OFFICIALS

    def check(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        if not _is_for_a_person(match, seat := commit.action.reinvite.seat):
            return NO_SUCH_SEAT
        if match.players[seat] or (match.status == GAME_STATUS_WAITING and not match.revealing):
            return None
        return GAME_OVER if match.status == GAME_STATUS_FINISHED else SEAT_OUT

    def take_in(self, match: Match, commit: Commit) -> None:
        seat = commit.action.reinvite.seat
        match.invites = replaced(match.invites, seat, commit.action.reinvite.invite_hash)
        if match.players[seat]:
            _set_token(match, seat, b"")
            match.vacated |= {seat}
            match.revoked_at = replaced(match.revoked_at, seat, match.version)

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        seat = commit.action.reinvite.seat
        cause = table.note(events.InviteReissued(seat=seat, **by(commit)), "G5.3")
        if seat in match.vacated:
            note_opening(table, commit, cause)


class Rejoin(Handler):
    roles = ("seat",)

    def check(self, match: Match, commit: Commit, past: Past) -> Refusal | None:
        return None if commit.actor.seat in match.vacated else Refusal("SEAT_TAKEN", "G5.3")

    def take_in(self, match: Match, commit: Commit) -> None:
        _set_token(match, commit.actor.seat, commit.action.rejoin.token_hash)

    def decide(self, match: Match, table: Table[Any], commit: Commit, past: Past) -> None:
        table.note(events.PlayerRejoined(seat=commit.actor.seat), "G5.3")
        _take_key(match, table, commit.actor.seat, commit.action.rejoin.public_key)


def _is_for_a_person(match: Match, seat: int) -> bool:
    return seat < match.rules.seats and not match.creation.seats[seat].bot


def _set_token(match: Match, seat: int, token_hash: bytes) -> None:
    player = copy(match.players[seat]) or Joining()
    player.token_hash = token_hash
    _seat(match, seat, player)
    match.vacated -= {seat}
