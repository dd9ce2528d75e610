"""Holding a record to the receipts that a player kept."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import DecodeError, Message

from gyoji.api.common.v1.deck_pb2 import Deck, DeckEntry
from gyoji.api.v1 import audit_service_pb2 as audit
from gyoji.api.v1 import game_service_pb2 as game
from gyoji.api.v1 import judge_service_pb2 as judge
from gyoji.api.v1.envelopes_pb2 import Options
from gyoji.api.v1.game_pb2 import TimeControl
from gyoji.api.v1.record_pb2 import Commit, Creation, ExtraTime, KeptReceipts, Receipt, SeatPlan
from gyoji_domain.audit.clock_accounts import moment, seconds
from gyoji_domain.audit.findings import file_of
from gyoji_domain.audit.game_check import GameCheck
from gyoji_domain.audit.record_file import read_commit
from gyoji_domain.audit.signatures import is_signed_by_one_of, request_digest
from gyoji_domain.engine.codec.envelopes import contents, wrap
from gyoji_domain.engine.codec.payloads import same
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match.seeds import commitment_to, seed_from_text
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.games import guarded_rules

_REQUESTS: dict[str, Any] = {
    rpc.name: getattr(module, rpc.input_type.name)
    for module in (audit, game, judge)
    for service in module.DESCRIPTOR.services_by_name.values()
    for rpc in service.methods
}


class ReceiptCheck:
    """The receipts of one game against its links, once those have been checked.

    Without the rules, options and decks are not compared. Of a request in a `newer` format, only
    the digest is.
    """

    def __init__(self, checked: GameCheck, creation: Creation, newer: bool) -> None:
        self.checked, self.creation, self.newer = checked, creation, newer
        self.rules, self.links, self.findings = checked.rules, checked.links, checked.findings
        self.commitment = commitment_to(creation.seed)

    def run(
        self, kept: Sequence[KeptReceipts], keys: Collection[str]
    ) -> dict[int, list[KeptReceipts]]:
        """For each version whose write has a receipt that holds, who kept one."""
        findings = self.findings
        signed = [(receipt, each) for each in kept for receipt in self._signed(each, keys)]
        own = sorted((pair for pair in signed if self._is_own(pair[0])), key=lambda p: p[0].version)
        if signed and not own:
            # Or a forger could shake off every receipt with a new id and a new seed.
            findings.failed("receipts.unmatched", count=len(signed))
            return {}
        if len(own) < len(signed):
            findings.not_proved("strays.foreign", count=len(signed) - len(own))
        if not own:
            findings.not_proved("receipts.none")
        # Unless the chain holds, a matching hash means nothing.
        if not (own and all(self._holds(receipt) for receipt, _ in own) and self.checked.chained):
            return {}
        end, latest = len(self.links), own[-1][0].version
        within = [receipt for receipt, _ in own if receipt.version <= end]
        if within:
            findings.proved("receipts.hold", version=within[-1].version, count=len(within))
            if within[-1].version < end:
                case = "signed" if self.creation.policy.signed_moves else "beyond"
                findings.not_proved(f"remainder.{case}", version=within[-1].version)
        else:
            findings.not_proved("receipts.later")
        if latest > end:
            findings.verdict.continues_to = latest
            findings.lacking("ending.early", at=latest, count=end)
        self._tell_of_lateness(within)
        keepers: dict[int, list[KeptReceipts]] = {}
        for receipt, each in own:
            if receipt.method and not receipt.refusal and receipt.version <= end:
                keepers.setdefault(receipt.version, []).append(each)
        return keepers

    def _signed(self, kept: KeptReceipts, keys: Collection[str]) -> list[Receipt]:
        """Anyone can make up the others, so they are set aside and show nothing either way."""
        signed = [receipt for receipt in kept.receipts if is_signed_by_one_of(keys, receipt)]
        if count := len(kept.receipts) - len(signed):
            case = "unsigned_in" if kept.name else "unsigned"
            self.findings.not_proved(f"set_aside.{case}", count=count, file=file_of(kept))
        given_to = Counter(r.seat for r in signed if r.HasField("seat") and self._is_own(r))
        for seat, count in sorted(given_to.items()) if kept.HasField("seat") else ():
            if seat != kept.seat:
                facts = {"seats": [seat], "named": kept.seat, "file": file_of(kept)}
                self.findings.not_proved("strays.another_seat", **facts, count=count)
        return signed

    def _is_own(self, receipt: Receipt) -> bool:
        # Only seeded games share a seed, so renaming a fair game does not shake off its receipts.
        same_seed = receipt.seed_commitment == self.commitment
        return receipt.game_id == self.creation.game_id or (same_seed and not self.creation.seeded)

    def _holds(self, receipt: Receipt) -> bool:
        fail, version = self.findings.failed, receipt.version
        terms = self.checked.terms.get(version)
        is_a_write = (receipt.method or receipt.request) and not receipt.refusal
        if receipt.seed_commitment != self.commitment:
            fail("receipts.seed", 1, at=version)
        elif receipt.seeded != self.creation.seeded:
            fail("receipts.fairness", 1, at=version)
        elif version > len(self.links) and receipt.game_id == self.creation.game_id:
            return True
        elif [link.hash for link in self.links[version - 1 : version]] != [receipt.chain_hash]:
            fail("receipts.rewritten", version)
        elif is_a_write and not self._was_asked_for(receipt):
            fail("receipts.altered", version)
        elif terms and receipt.revealing and not terms.revealing:
            fail("sealed_entropy.premature", version)
        elif terms and receipt.HasField("time_ms") and not _tells_the_time(receipt, terms):
            fail("clocks.told_otherwise", version)
        else:
            return True
        return False

    def _tell_of_lateness(self, receipts: Sequence[Receipt]) -> None:
        """For each seat that was refused as late: when, and what it had last been told."""
        refusals = {receipt.seat: receipt for receipt in reversed(receipts) if receipt.refusal}
        for seat, refusal in sorted(refusals.items()):
            self.findings.proved("lateness.refused", seat=seat, time=moment(refusal.time_ms))
            told = [
                r for r in receipts if r.version < refusal.version and r.HasField("time_left_ms")
            ]
            if told:
                left, time = seconds(told[-1].time_left_ms), moment(told[-1].time_ms)
                self.findings.proved(
                    "lateness.told", seat=seat, at=told[-1].version, left=left, time=time
                )

    def _was_asked_for(self, receipt: Receipt) -> bool:
        try:
            commit = read_commit(self.links[receipt.version - 1].commit)
            if commit.request_digest != request_digest(receipt.method, receipt.request):
                return False
            if self.newer or receipt.method not in _REQUESTS:
                return self.newer
            request = _REQUESTS[receipt.method].FromString(receipt.request)
            return (
                self._carries_out(commit, receipt.method, request)
                and getattr(request, "game_id", receipt.game_id) == receipt.game_id
                and getattr(request, "signed", commit.signed) == commit.signed
                and (receipt.seat == commit.actor.seat or not receipt.HasField("seat"))
            )
        except (BadInput, DecodeError):
            return False

    def _carries_out(self, commit: Commit, method: str, request: Any) -> bool:
        action, kind = commit.action, commit.action.WhichOneof("kind") or ""
        done: Any = getattr(action, kind, None)
        agreements: dict[tuple[str, str], Callable[[], bool]] = {
            ("CreateGame", "create"): lambda: self._creates(request),
            ("JoinGame", "join"): lambda: self._joins(request, commit),
            ("JoinGame", "rejoin"): lambda: True,
            ("RevealEntropy", "reveal"): lambda: done == request.entropy,
            ("SubmitCommand", "command"): lambda: (
                same(done, request.command)
                # A concession is taken whatever version it names.
                and (request.expected_version < commit.version or done.HasField("concede"))
            ),
            ("CancelGame", "cancel"): lambda: True,
            ("ReplaceKey", "replace_key"): lambda: done == request.public_key,
            ("FileDispute", "dispute"): lambda: same(done, request.complaint),
            ("OpenGame", "open"): lambda: True,
            ("ApplyRemedy", "remedy"): lambda: same(done, request.remedy),
            ("SwitchClock", "pause"): lambda: (
                done == request.paused and not (request.paused and request.stop_play)
            ),
            ("SwitchClock", "stop_play"): lambda: request.paused and request.stop_play,
            ("AddTime", "add_time"): lambda: (
                done == ExtraTime(seat=request.seat, added_ms=_milliseconds(request.time))
            ),
            ("ReissueInvite", "reinvite"): lambda: done.seat == request.seat,
            ("ReissueToken", "reissue"): lambda: done.seat == request.seat,
            ("ReleaseRecord", "release"): lambda: True,
        }
        return (method, kind) in agreements and agreements[method, kind]()

    def _joins(self, request: game.JoinGameRequest, commit: Commit) -> bool:
        joining, seats, seat = commit.action.join, self.creation.seats, commit.actor.seat
        plan = seats[seat] if seat < len(seats) else SeatPlan()
        return (
            joining.player_name == (plan.player_name or request.player_name)
            and (joining.entropy, joining.player_id) == (request.entropy, request.player_id)
            and joining.entropy_commitment == request.entropy_commitment
            and self._is_deck(request.deck, joining.deck, commit.version)
            and (request.deck.ByteSize() > 0 or joining.deck == plan.deck)
        )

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
        packs = list(map(self.checked.packs, self.creation.packs))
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


def _tells_the_time(receipt: Receipt, terms: Receipt) -> bool:
    is_timely = (
        receipt.time_ms >= terms.time_ms if receipt.refusal else receipt.time_ms == terms.time_ms
    )
    return is_timely and (receipt.remaining_ms, receipt.time_left_ms) == (
        terms.remaining_ms,
        terms.time_left_ms,
    )


def _counts(deck: Iterable[DeckEntry]) -> list[tuple[str, int]]:
    return sorted((entry.id, entry.count) for entry in deck)


def _settings(clock: TimeControl) -> list[int]:
    times = (clock.bank, clock.increment, clock.turn_limit)
    return [*map(_milliseconds, times), clock.increment_per_turn]


def _milliseconds(time: Duration) -> int:
    return time.seconds * 1000 + time.nanos // 10**6
