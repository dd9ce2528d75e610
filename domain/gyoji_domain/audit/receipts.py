"""Holding a record to the receipts that a player kept."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import DecodeError, Message

from gyoji.api.common.v1.deck_pb2 import Deck, DeckEntry
from gyoji.api.v1 import game_service_pb2 as game
from gyoji.api.v1 import judge_service_pb2 as judge
from gyoji.api.v1.audit_service_pb2 import FileDisputeRequest
from gyoji.api.v1.envelopes_pb2 import Options
from gyoji.api.v1.game_pb2 import TimeControl
from gyoji.api.v1.record_pb2 import Commit, Creation, ExtraTime, Link, Receipt, SeatPlan
from gyoji_domain.audit.findings import Findings
from gyoji_domain.audit.record_file import read_commit
from gyoji_domain.audit.signatures import is_signed, receipt_statement, request_digest
from gyoji_domain.engine.codec.envelopes import contents, wrap
from gyoji_domain.engine.codec.payloads import same
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match.seeds import commitment_to, seed_from_text
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.games import PackSource, guarded_rules

# Each write's request, and the fields of `Action` that it can become.
_WRITES: dict[str, tuple[type[Message], *tuple[str, ...]]] = {
    "CreateGame": (game.CreateGameRequest, "create"),
    "JoinGame": (game.JoinGameRequest, "join", "rejoin"),
    "SubmitCommand": (game.SubmitCommandRequest, "command"),
    "CancelGame": (game.CancelGameRequest, "cancel"),
    "ReplaceKey": (game.ReplaceKeyRequest, "replace_key"),
    "FileDispute": (FileDisputeRequest, "dispute"),
    "OpenGame": (judge.OpenGameRequest, "open"),
    "ApplyRemedy": (judge.ApplyRemedyRequest, "remedy"),
    "SwitchClock": (judge.SwitchClockRequest, "pause", "stop_play"),
    "ReissueToken": (judge.ReissueTokenRequest, "reissue"),
    "ReleaseRecord": (judge.ReleaseRecordRequest, "release"),
    "AddTime": (judge.AddTimeRequest, "add_time"),
    "ReissueInvite": (judge.ReissueInviteRequest, "reinvite"),
}


class ReceiptCheck:
    """The receipts of one game against its links.

    Without `rules`, options and decks are not compared. Of a request in a `newer` format, only the
    digest is.
    """

    def __init__(
        self,
        creation: Creation,
        rules: AnyRules | None,
        links: Sequence[Link],
        packs: PackSource,
        findings: Findings,
        newer: bool,
    ) -> None:
        self.creation = creation
        self.commitment = commitment_to(creation.seed)
        self.rules = rules
        self.newer = newer
        self.links = links
        self.packs = packs
        self.findings = findings

    def run(self, receipts: Sequence[Receipt], keys: Collection[str], chained: bool) -> set[int]:
        """The versions whose writes have a receipt that holds.

        `chained` says whether the chain holds, without which a matching hash means nothing.
        """
        findings = self.findings
        own = [receipt for receipt in receipts if self._is_own(receipt)]
        own.sort(key=lambda receipt: receipt.version)
        if receipts and not own:
            # Or a forger could shake off every receipt with a new id and a new seed.
            findings.failed("receipts.unmatched", count=len(receipts))
            return set()
        if len(own) < len(receipts):
            findings.not_proved("strays.foreign", count=len(receipts) - len(own))
        if not own:
            findings.not_proved("receipts.none")
        if not (own and all(self._holds(receipt, keys) for receipt in own) and chained):
            return set()
        end = len(self.links)
        within = [receipt for receipt in own if receipt.version <= end]
        if within:
            findings.proved("receipts.hold", version=within[-1].version, count=len(within))
            if within[-1].version < end:
                case = "signed" if self.creation.policy.signed_moves else "beyond"
                findings.not_proved(f"remainder.{case}", version=within[-1].version)
        else:
            findings.not_proved("receipts.later")
        if own[-1].version > end:
            findings.verdict.continues_to = own[-1].version
            findings.lacking("ending.early", at=own[-1].version, count=end)
        return {receipt.version for receipt in within if receipt.method}

    def _is_own(self, receipt: Receipt) -> bool:
        # Only seeded games share a seed, so renaming a fair game does not shake off its receipts.
        same_seed = receipt.seed_commitment == self.commitment
        return receipt.game_id == self.creation.game_id or (same_seed and not self.creation.seeded)

    def _holds(self, receipt: Receipt, keys: Collection[str]) -> bool:
        fail, version = self.findings.failed, receipt.version
        # The server's key may have been rotated since the export.
        is_later = version > len(self.links) and receipt.game_id == self.creation.game_id
        if not is_signed(receipt.public_key, receipt.signature, receipt_statement(receipt)):
            fail("receipts.forged", at=version)
        elif receipt.public_key not in keys and not is_later:
            fail("receipts.stranger", at=version)
        elif receipt.seed_commitment != self.commitment:
            fail("receipts.seed", 1, at=version)
        elif receipt.seeded != self.creation.seeded:
            fail("receipts.fairness", 1, at=version)
        elif is_later:
            return True
        elif [link.hash for link in self.links[version - 1 : version]] != [receipt.chain_hash]:
            fail("receipts.rewritten", version)
        elif (receipt.method or receipt.request) and not self._was_asked_for(receipt):
            fail("receipts.altered", version)
        else:
            return True
        return False

    def _was_asked_for(self, receipt: Receipt) -> bool:
        try:
            commit = read_commit(self.links[receipt.version - 1].commit)
            if commit.request_digest != request_digest(receipt.method, receipt.request):
                return False
            if self.newer or receipt.method not in _WRITES:
                return self.newer
            request_type, *actions = _WRITES[receipt.method]
            action = commit.action.WhichOneof("kind") or ""
            request: Any = request_type.FromString(receipt.request)
            return (
                action in actions
                and (action == "create" or request.game_id == receipt.game_id)
                and getattr(request, "signed", commit.signed) == commit.signed
                and self._carries_out(commit, action, request)
            )
        except (BadInput, DecodeError):
            return False

    def _carries_out(self, commit: Commit, kind: str, request: Any) -> bool:
        action = commit.action
        agreements: dict[str, Callable[[], bool]] = {
            "create": lambda: self._creates(request),
            "join": lambda: (
                (action.join.player_name, action.join.entropy, action.join.player_id)
                == (
                    self._plan(commit).player_name or request.player_name,
                    request.entropy,
                    request.player_id,
                )
                and self._is_deck(request.deck, action.join.deck, commit.version)
                and (request.deck.ByteSize() > 0 or action.join.deck == self._plan(commit).deck)
            ),
            "command": lambda: (
                same(action.command, request.command)
                # A concession is taken whatever version it names.
                and (
                    request.expected_version < commit.version or action.command.HasField("concede")
                )
            ),
            "replace_key": lambda: action.replace_key == request.public_key,
            "dispute": lambda: same(action.dispute, request.complaint),
            "remedy": lambda: same(action.remedy, request.remedy),
            "pause": lambda: (
                action.pause == request.paused and not (request.paused and request.stop_play)
            ),
            "stop_play": lambda: request.paused and request.stop_play,
            "add_time": lambda: (
                action.add_time
                == ExtraTime(seat=request.seat, added_ms=_milliseconds(request.time))
            ),
            "reinvite": lambda: action.reinvite.seat == request.seat,
            "reissue": lambda: action.reissue.seat == request.seat,
        }
        return kind not in agreements or agreements[kind]()

    def _creates(self, request: game.CreateGameRequest) -> bool:
        creation = self.creation
        omitted = [game.SeatSetup()] * (len(creation.seats) - len(request.seats))
        return (
            (self.rules is None or self._has_options(self.rules, contents(request)))
            and bool(request.seed) == creation.seeded
            and (not creation.seeded or seed_from_text(request.seed) == creation.seed)
            and set(request.packs) <= set(creation.packs)
            and _settings(request.clock) == _settings(creation.clock)
            and request.policy == creation.policy
            and same(request.position, creation.position)
            and dict(request.labels) == dict(creation.labels)
            and len(request.seats) <= len(creation.seats)
            and all(map(self._is_seat, [*request.seats, *omitted], creation.seats))
        )

    def _has_options(self, rules: AnyRules, options: Message | None) -> bool:
        if options is None:
            return False
        packs = list(map(self.packs, self.creation.packs))
        asked = guarded_rules(wrap(Options(), options), packs, rules.revision)
        return (asked.id, asked.options) == (rules.id, rules.options)

    def _is_seat(self, setup: game.SeatSetup, plan: SeatPlan) -> bool:
        return (
            (setup.open, setup.bot, setup.player_id) == (plan.open, plan.bot, plan.player_id)
            and setup.player_name == plan.player_name
            and self._is_deck(setup.deck, plan.deck, 1)
            # The server picks a deck for a bot alone.
            and bool(setup.deck.ByteSize() or plan.bot or not plan.deck)
        )

    def _plan(self, joining: Commit) -> SeatPlan:
        seats, seat = self.creation.seats, joining.actor.seat
        return seats[seat] if seat < len(seats) else SeatPlan()

    def _is_deck(self, asked: Deck, taken: Iterable[DeckEntry], version: int) -> bool:
        if self.rules is None or not asked.ByteSize():
            return True
        try:
            same = _counts(self.rules.read_deck(asked)) == _counts(taken)
        except BadInput:
            if asked.text or asked.file:
                # An older Gyoji took some lists that this one refuses.
                self.findings.not_proved("list.refused", version=version)
                return True
            same = False
        if asked.name and not same:
            # A game pins its cards but not the starter decks, which may since have changed.
            self.findings.not_proved("starter.unknown", version=version)
            return True
        return same


def _counts(deck: Iterable[DeckEntry]) -> list[tuple[str, int]]:
    return sorted((entry.id, entry.count) for entry in deck)


def _settings(clock: TimeControl) -> list[int]:
    times = (clock.bank, clock.increment, clock.turn_limit)
    return [*map(_milliseconds, times), clock.increment_per_turn]


def _milliseconds(time: Duration) -> int:
    return time.seconds * 1000 + time.nanos // 10**6
