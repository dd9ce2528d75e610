"""Deciding every commit of a game again, and comparing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from itertools import zip_longest

from gyoji.api.v1.event_pb2 import Event
from gyoji.api.v1.record_pb2 import Commit, Creation, Link
from gyoji_domain.audit.findings import Findings
from gyoji_domain.audit.record_file import read_commit
from gyoji_domain.audit.signing.intents import check_crossing
from gyoji_domain.audit.timeline import shown
from gyoji_domain.engine.boundary import RulesOverran
from gyoji_domain.engine.codec.payloads import same
from gyoji_domain.engine.errors import BadInput, Refused
from gyoji_domain.engine.match import referee
from gyoji_domain.engine.match.evolving import apply_commit
from gyoji_domain.engine.match.match import Match, Past
from gyoji_domain.engine.viewer import ALL_SEEING
from gyoji_domain.engine.voice import Voice
from gyoji_domain.games import guarded_rules
from gyoji_domain.parsing import quote

MAX_JUDGES = 2000
"""Of different names in one game. Each costs time in every commit that opens the game."""

_MOST_KEPT = 2000
_EVENTS_SHOWN = 200
_LONGEST_REASON = 300


def open_match(creation: Creation, packs: Sequence[bytes], findings: Findings) -> Match | None:
    """The match at version 0, or None after noting why there can be none."""
    try:
        return Match(creation, guarded_rules(creation.options, packs, creation.revision))
    except RulesOverran:
        raise
    except Exception as error:  # A forger chooses the options and the packs.
        findings.failed("rulings.undecidable", 1, why=_reason(error))
    return None


def check_rulings(
    match: Match, links: Sequence[Link], findings: Findings, on_each: Callable[[Match], None]
) -> bool:
    """Move the match through commits that can be decoded, as far as they are right.

    Raises BadInput if they name too many judges, which says nothing against them.
    """
    for commit, past in to_decide(match, links):
        if not _decides_the_same(match, commit, past, findings):
            return False
        on_each(match)
    return True


def to_decide(match: Match, links: Sequence[Link]) -> Iterator[tuple[Commit, Past]]:
    """Each commit and the past that it may look back to. The caller moves the match through it."""
    wanted: set[int] = set()
    judges: set[str] = set()
    for link in links:
        commit = read_commit(link.commit)
        wanted.update(_looks_back_to(commit))
        judges.add(commit.actor.judge)
    if len(judges - {""}) > MAX_JUDGES:
        game = quote(match.game_id)
        raise BadInput(
            f"The game {game} is too large to check: the limit is {MAX_JUDGES:,} judges."
        )
    past = _Past(links, wanted)
    for link in links:
        past.notice(match)
        yield read_commit(link.commit), past.at


def undecided(recorded: Commit) -> Commit:
    """What the referee was given."""
    return Commit(
        time_ms=recorded.time_ms,
        actor=recorded.actor,
        action=recorded.action,
        excused_ms=recorded.excused_ms,
    )


def same_events(expected: Commit, recorded: Commit) -> bool:
    ours, theirs = expected.events, recorded.events
    return ours == theirs or (len(ours) == len(theirs) and all(map(same, ours, theirs)))


def first_difference(expected: Commit, recorded: Commit) -> int:
    """The place of the first event that two commits with different events do not share."""
    pairs = enumerate(zip_longest(expected.events, recorded.events))
    return next(
        place for place, (ours, theirs) in pairs if not (ours and theirs and same(ours, theirs))
    )


class _Past:
    """The versions that are looked back to, in bounded memory however many they are."""

    def __init__(self, links: Sequence[Link], wanted: set[int]) -> None:
        self._links = links
        self._stride = 1 if len(wanted) <= _MOST_KEPT else len(links) // _MOST_KEPT + 1
        self._wanted = {version - version % self._stride for version in wanted}
        self._kept: dict[int, Match] = {}

    def notice(self, match: Match) -> None:
        if match.version in self._wanted:
            self._kept[match.version] = match.clone()

    def at(self, version: int) -> Match:
        start = version - version % self._stride
        match = self._kept[start].clone()
        for link in self._links[start:version]:
            apply_commit(match, read_commit(link.commit))
        return match


def _looks_back_to(commit: Commit) -> Iterable[int]:
    action = commit.action
    if version := referee.rewound_to(commit):
        return version, version - 1
    return (action.dispute.refused.version,) if action.dispute.HasField("refused") else ()


def _decides_the_same(match: Match, recorded: Commit, past: Past, findings: Findings) -> bool:
    version, expected = recorded.version, undecided(recorded)
    try:
        if refusal := check_crossing(match, recorded):
            raise Refused(refusal)
        referee.decide(match, expected, past)
    except Refused as refused:
        advice = match.rules.rule_book().sentence(refused.refusal.reason)
        why = f"{refused}: {Voice(findings.language).read(advice)}"
        findings.failed("rulings.refused", version, why=why)
    except RulesOverran:
        raise
    except Exception as error:  # Whatever a forged action does to the rules, it is not sound.
        findings.failed("rulings.undecidable", version, why=_reason(error))
    else:
        if expected.charged_ms != recorded.charged_ms:
            due, found = expected.charged_ms, recorded.charged_ms
            findings.failed("clocks.differ", version, due=due, found=found)
            return False
        if same_events(expected, recorded):
            return True
        place = first_difference(expected, recorded)
        sequence = match.sequence - len(expected.events) + place + 1
        findings.failed("rulings.differ", version, sequence=sequence)
        if findings.reveal:
            _set_side_by_side(match, expected, recorded, place, findings)
        return False
    if findings.reveal:
        _set_side_by_side(match, Commit(), recorded, 0, findings)
    return False


def _set_side_by_side(
    match: Match, expected: Commit, recorded: Commit, place: int, findings: Findings
) -> None:
    def told(event: Event) -> Event:
        try:
            return shown(match, recorded.version, [event], ALL_SEEING, findings.language)[0]
        except Exception:  # A forged event need not make a sentence.
            bare = copy(event)
            bare.ClearField("text")
            return bare

    start = max(0, place - _EVENTS_SHOWN // 2)
    window = slice(start, start + _EVENTS_SHOWN)
    findings.verdict.expected.extend(map(told, expected.events[window]))
    findings.verdict.recorded.extend(map(told, recorded.events[window]))


def _reason(error: Exception) -> str:
    return str(error)[:_LONGEST_REASON] if isinstance(error, BadInput) else ""
