"""All that a game's links can show by themselves, in a file or in a store."""

from collections.abc import Sequence

from gyoji.api.v1.record_pb2 import Commit, Creation, Link, Receipt
from gyoji_domain.audit.chain import CHAIN_START, link_hash
from gyoji_domain.audit.findings import Findings
from gyoji_domain.audit.formats import NEWEST_FORMAT, format_of, format_of_packs
from gyoji_domain.audit.receipt_terms import unsigned_receipt
from gyoji_domain.audit.record_file import LAST_TIME_MS, read_commit
from gyoji_domain.audit.redecide import check_rulings, open_match
from gyoji_domain.engine.codec.envelopes import kind_of
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match.match import Match, replaced
from gyoji_domain.engine.match.seeds import SEED_BYTES, commitment_to
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.voice import Voice
from gyoji_domain.games import GAMES, PackSource, has_standard_cards, names_unknown_game, pack_hash
from gyoji_domain.packages import MOST_SEATS
from gyoji_domain.parsing import quote


class GameCheck:
    """`stated_format` is a file's. A store states none, so what is unknown there may be newer."""

    def __init__(
        self, links: Sequence[Link], packs: PackSource, findings: Findings, stated_format: int = 0
    ) -> None:
        self.links, self.packs, self.findings = links, packs, findings
        self.stated_format = self.needed_format = stated_format
        self.chained = False
        self.legible = False
        """Whether every commit is in order, and holds only what this Gyoji knows."""
        self.excused_ms = 0
        self.rules: AnyRules | None = None
        self.terms: dict[int, Receipt | None] = {}
        """For each version that is asked about here, what a receipt should say of it."""
        self.misled: set[int] = set()
        """The seats that were asked to reveal under a key which the record does not own to."""

    def run(self, carried: Sequence[str] | None = None) -> Creation | None:
        """The game's creation, or None if not even that can be found."""
        findings, first = self.findings, self._first_commit()
        creation = first.action.create
        # Only the game itself knows which fields are its own.
        readable = self._check_commits(judge_fields=not names_unknown_game(creation))
        if not first.action.HasField("create"):
            findings.failed("format.empty", 1)
            return None
        if creation.game_id != findings.verdict.game_id:
            findings.failed("format.foreign", 1)
        if len(creation.seed) != SEED_BYTES:
            findings.failed("format.seed", 1)
        known = self.needed_format <= NEWEST_FORMAT and not names_unknown_game(creation)
        self.legible = known and readable == len(self.links)
        self._check_chain(creation.seed)
        self._check_commitment(first)
        pinned = self._check_packs(list(creation.packs), carried)
        if pinned and not self._fits(format_of_packs(creation, pinned)):
            findings.failed("format.exceeded", stated=self.stated_format)
        match = None
        if self._has_the_rules(first) and readable and pinned is not None:
            match = open_match(creation, pinned, findings)
        if match is None:
            findings.not_proved("rulings.unchecked", version=1)
            return creation
        self.rules = match.rules
        if not has_standard_cards(match):
            findings.not_proved("cards.custom")
        if names := [Voice(findings.language).read(name) for name in match.rules.replaced_cards]:
            findings.not_proved("cards.replaced", cards=", ".join(map(quote, names)))
        if check_rulings(match, self.links[:readable], findings, self._note_terms):
            if readable < len(self.links):
                findings.not_proved("rulings.unchecked", version=readable + 1)
            else:
                self._conclude(match)
        return creation

    def _note_terms(self, match: Match) -> None:
        if match.version in self.terms:
            self.terms[match.version] = unsigned_receipt(match, b"")

    def _first_commit(self) -> Commit:
        try:
            return read_commit(self.links[0].commit)
        except (BadInput, IndexError):
            return Commit()

    def _fits(self, needed: int) -> bool:
        """Notes the format that a part needs, and says whether the file's allows for it."""
        self.needed_format = max(self.needed_format, needed)
        return not self.stated_format or needed <= self.stated_format

    def _has_the_rules(self, first: Commit) -> bool:
        creation, lacking = first.action.create, self.findings.lacking
        game = GAMES.get(kind_of(creation.options))
        if names_unknown_game(creation):
            kind = first.events[0].match.game_created.kind if first.events else ""
            lacking("game.unknown", kind=quote(kind))
        elif game and creation.revision > game.revision:
            lacking("revision.unknown", found=creation.revision, known=game.revision)
        elif not self.stated_format and self.needed_format > NEWEST_FORMAT:
            lacking("format.stored")
        else:
            return self.stated_format <= NEWEST_FORMAT
        return False

    def _check_commits(self, judge_fields: bool) -> int:
        """How many commits, from the first, are well formed and in order."""
        fail, time_ms = self.findings.failed, 0
        for version, link in enumerate(self.links, 1):
            try:
                commit = read_commit(link.commit)
            except BadInput:
                fail("commits.unreadable", version)
                return version - 1
            if judge_fields and not self._fits(format_of(commit)):
                fail("commits.unknown", version)
            elif commit.version != version:
                fail("commits.misplaced", version, found=commit.version)
            elif not time_ms <= commit.time_ms <= LAST_TIME_MS or commit.excused_ms < 0:
                fail("commits.untimely", version)
            else:
                self._note_names(commit)
                self.excused_ms += min(commit.excused_ms, commit.time_ms - time_ms)
                time_ms = commit.time_ms
                continue
            return version - 1
        if self.links:
            self.findings.proved("commits.hold", count=len(self.links))
        return len(self.links)

    def _note_names(self, commit: Commit) -> None:
        action, findings = commit.action, self.findings
        if commit.version == 1:
            findings.names = [plan.player_name for plan in action.create.seats[:MOST_SEATS]]
        for event in commit.events if commit.version == 1 or action.HasField("join") else ():
            joined = event.match.player_joined
            if joined.player_name and joined.seat < len(findings.names):
                findings.names = replaced(tuple(findings.names), joined.seat, joined.player_name)

    def _check_chain(self, seed: bytes) -> None:
        head = CHAIN_START
        for version, link in enumerate(self.links, 1):
            head = link_hash(seed, version, head, link.commit)
            if head != link.hash:
                self.findings.failed("chain.broken", version)
                return
        self.chained = True
        self.findings.proved("chain.holds", hash=head.hex())

    def _check_commitment(self, first: Commit) -> None:
        commitment = commitment_to(first.action.create.seed)
        if first.events and first.events[0].match.game_created.seed_commitment == commitment:
            self.findings.proved("commitment.holds", commitment=commitment)
        else:
            self.findings.failed("commitment.broken", 1)

    def _check_packs(self, names: list[str], carried: Sequence[str] | None) -> list[bytes] | None:
        try:
            pinned = [self.packs(name) for name in names] if carried in (None, names) else None
        except (BadInput, LookupError):
            pinned = None
        if pinned is None or [pack_hash(pack) for pack in pinned] != names:
            self.findings.failed("packs.differ")
            return None
        if pinned:
            self.findings.proved("packs.hold")
        return pinned

    def _conclude(self, match: Match) -> None:
        """What follows once every ruling has been decided the same."""
        findings, creation = self.findings, match.creation
        findings.proved("rulings.hold", count=match.sequence, revision=creation.revision)
        if match.banks_ms:
            findings.proved("clocks.hold")
            if self.excused_ms:
                findings.not_proved("outages.excused", seconds=f"{self.excused_ms / 1000:,.1f}")
        self._judge_chance(match)
        if creation.HasField("position"):
            findings.not_proved("deal.position")

    def _judge_chance(self, match: Match) -> None:
        findings, creation = self.findings, match.creation
        people = [seat for seat, plan in enumerate(creation.seats) if not plan.bot]
        givers = {s: p for s, p in enumerate(match.players) if p and p.entropy}
        silent = [seat for seat in people if seat not in givers]
        if creation.seeded and givers:
            findings.not_proved("entropy.ignored", seats=list(givers))
        elif creation.seeded:
            findings.not_proved("entropy.seeded")
        elif not match.started:
            findings.not_proved("entropy.unstarted")
        elif silent or not people:
            findings.not_proved("entropy.missing", seats=silent or range(match.rules.seats))
        else:
            findings.proved("entropy.mixed")
        sealers = [s for s, p in enumerate(match.players) if p and p.entropy_commitment]
        unrevealed = [seat for seat in sealers if seat not in givers]
        for seat in people if match.started and not creation.seeded else ():
            if seat not in sealers:
                findings.not_proved("sealed_entropy.open", seat=seat)
            elif unrevealed:  # The deal without a reveal is a second one to choose from.
                findings.not_proved("sealed_entropy.unrevealed", seat=seat, others=unrevealed)
            elif seat in self.misled:
                findings.not_proved("sealed_entropy.misled", seat=seat)
            else:
                findings.proved("sealed_entropy.holds", seat=seat)
