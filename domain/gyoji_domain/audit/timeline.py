"""Who did what and when, as far as one viewer may know."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from typing import Any

from gyoji.api.v1.audit_pb2 import CommitSummary
from gyoji.api.v1.event_pb2 import Event
from gyoji.api.v1.game_pb2 import GAME_STATUS_RUNNING
from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain.audit.clock_accounts import accounts
from gyoji_domain.audit.replay import untrusted
from gyoji_domain.audit.signing.intents import check_intent
from gyoji_domain.engine.match.evolving import apply_commit
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.referee import rewound_to
from gyoji_domain.engine.match.rendering import label, show_events
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.engine.voice import Language, Voice
from gyoji_domain.games import PackSource, new_match

Reader = tuple[Viewer, Language]


def retell(
    commits: Sequence[Commit], packs: PackSource, viewer: Viewer, language: Language
) -> Iterator[tuple[Match, Commit, CommitSummary]]:
    """As `games.replay`, with what each commit was."""
    undone = undone_by(commits)
    with untrusted():
        match = new_match(commits[0].action.create, packs)
        for commit in commits:
            yield match, commit, summarise(match, commit, undone, (viewer, language))[0]


def summarise(
    match: Match, commit: Commit, undone: Mapping[int, int], *readers: Reader
) -> list[CommitSummary]:
    """Apply the match's next commit, and tell each reader what it was."""
    action, seat = commit.action.WhichOneof("kind") or "", commit.actor.seat
    facts = CommitSummary(version=commit.version, actor=commit.actor, action=action)
    facts.time.FromMilliseconds(commit.time_ms)
    if commit.HasField("signed"):
        facts.signed = check_intent(match.creation, match.keys, commit, hashes=None) is None
    facts.undone_by = undone.get(commit.version, 0)
    # A move's label can tell its seat's secrets. The others get its first event, which is redacted.
    told = {language for viewer, language in readers if viewer.knows_all_of(seat)}
    labels = {
        language: label(match, seat, commit.action.command, language)
        for language in (told if action == "command" else ())
    }
    before = copy(match)  # Its clocks are replaced, never changed in place.
    turn = match.rules.whose_turn(match.state) if match.status == GAME_STATUS_RUNNING else None
    apply_commit(match, commit)
    if match.status == GAME_STATUS_RUNNING and (match.after_play or not before.started):
        facts.starts_turn = turn_begins(match.rules, match.state, turn)
    summaries = [copy(facts) for _ in readers]
    for summary, (viewer, language) in zip(summaries, readers, strict=True):
        voice = Voice(language, match.names)
        summary.clocks.extend(accounts(before, commit, match, voice))
        if labels and viewer.knows_all_of(seat):
            summary.text = f"{voice.player(seat)}: {labels[language]}"
        elif commit.events:
            summary.text = shown(match, commit.version, commit.events[:1], viewer, language)[0].text
    return summaries


def turn_begins(rules: AnyRules, state: Any, last_turn: int | None) -> bool:
    """Whether a running game has come to a new turn, given what `whose_turn` last said."""
    if (turn := rules.whose_turn(state)) is not None:
        return turn != last_turn
    return all(rules.choice(state, seat, Voice()) is None for seat in rules.waiting_for(state))


def shown(
    match: Match, version: int, events: Iterable[Event], viewer: Viewer, language: Language
) -> list[Event]:
    """Stored events of one version as the viewer may see them, each with its sentence."""
    told: list[Event] = []
    show_events(match, Commit(version=version, events=events), viewer, language, told)
    return told


def undone_by(commits: Sequence[Commit]) -> dict[int, int]:
    """For each version that no longer counts, the rewind or takeback that undid it."""
    undone = {}
    rewinds: list[tuple[int, int]] = []  # The first version that each undid, and its own.
    for commit in reversed(commits):
        while rewinds and commit.version < rewinds[-1][0]:
            rewinds.pop()
        remedy = commit.action.remedy.WhichOneof("kind")
        is_play = commit.action.WhichOneof("kind") in ("command", "time_out")
        if rewinds and (is_play or remedy not in (None, "uphold")):
            undone[commit.version] = rewinds[-1][1]
        if version := rewound_to(commit):
            # A later rewind into what this one undid brings the moves before that point back.
            floor = rewinds[-1][0] if rewinds else 0
            rewinds.append((max(version, floor), commit.version))
    return undone
