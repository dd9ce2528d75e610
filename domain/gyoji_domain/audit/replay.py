"""Opening a record file to look at it. Whether it is sound is for `verify` to say."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from gyoji.api.v1.dispute_pb2 import Dispute
from gyoji.api.v1.record_pb2 import Commit, Record
from gyoji_domain.audit.record_file import LAST_TIME_MS, read_commit, read_record
from gyoji_domain.engine.boundary import RulesOverran
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.rendering import label, show_game
from gyoji_domain.engine.match.secrecy import show_disputes
from gyoji_domain.engine.viewer import ALL_SEEING, Viewer
from gyoji_domain.engine.voice import Language
from gyoji_domain.games import PackSource, pack_hash, replay

# Replaying takes a record's word for what happened, so these bound the work on a forged one.
_MOST_SHOWN_BYTES = 256 * 2**20
_MOST_DISPUTES = 1000
_MOST_EVENTS_IN_A_COMMIT = 25_000


@dataclass(frozen=True)
class OpenRecord:
    record: Record
    commits: list[Commit]
    packs: PackSource
    match: Match
    """As the record leaves it."""
    disputed: Mapping[int, Match]
    """The versions at which a refusal is disputed."""

    def disputes(self, viewer: Viewer, language: Language) -> list[Dispute]:
        disputes = list(show_disputes(self.match.disputes, viewer))
        for dispute in disputes:
            if then := self.disputed.get((move := dispute.complaint.refused).version):
                dispute.refused_move = label(then, dispute.seat, move.command, language)
        return disputes


def open_record(data: bytes) -> OpenRecord:
    """A record whose commits `games.replay` can fold. Raises BadInput."""
    record = read_record(data).record
    if not record.links:
        raise BadInput("This record is damaged: it has no commits.")
    commits, packs, disputed, shown = list(_in_order(record)), packs_of(record), {}, 0
    complaints = [c.action.dispute for c in commits if c.action.HasField("dispute")]
    wanted = {complaint.refused.version for complaint in complaints[:_MOST_DISPUTES]}
    with untrusted():
        for match, _ in replay(commits, packs):
            shown += show_game(match, ALL_SEEING, "en").ByteSize()
            if shown > _MOST_SHOWN_BYTES or len(match.disputes) > _MOST_DISPUTES:
                raise BadInput("This record is damaged: its game grows beyond any real one.")
            if match.version in wanted:
                disputed[match.version] = match.clone()
    return OpenRecord(record, commits, packs, match, disputed)


def packs_of(record: Record) -> PackSource:
    packs = {pack_hash(pack): pack for pack in record.packs}

    def find(name: str) -> bytes:
        if name not in packs:
            raise BadInput("This record is damaged: it lacks a card pack that its game pins.")
        return packs[name]

    return find


@contextmanager
def untrusted() -> Iterator[None]:
    """For folding or showing events from a file: the rules assume that their events are true."""
    try:
        yield
    except (BadInput, RulesOverran):
        raise
    except Exception as error:
        raise BadInput(
            "This record is damaged: its events cannot be replayed. "
            "`gyoji verify` names the first commit at fault."
        ) from error


def _in_order(record: Record) -> Iterator[Commit]:
    sequence = 0
    for version, link in enumerate(record.links, 1):
        commit = read_commit(link.commit)
        if (
            commit.version != version
            or commit.action.HasField("create") != (version == 1)
            or not 0 <= commit.time_ms <= LAST_TIME_MS
            or any(event.sequence != n for n, event in enumerate(commit.events, sequence + 1))
        ):
            raise BadInput(f"This record is damaged: commit {version} is out of place.")
        if len(commit.events) > _MOST_EVENTS_IN_A_COMMIT:
            raise BadInput(f"This record is damaged: commit {version} has too many events.")
        sequence += len(commit.events)
        yield commit
