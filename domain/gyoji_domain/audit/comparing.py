"""Whether a game would have gone differently under another revision of its rules."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass

from google.protobuf.message import Message

from gyoji.api.common.v1.rule_book_pb2 import Rule
from gyoji.api.v1.event_pb2 import TimedOut
from gyoji.api.v1.record_pb2 import Commit, Link
from gyoji_domain.audit.record_file import read_commit
from gyoji_domain.audit.redecide import first_difference, same_events, to_decide, undecided
from gyoji_domain.audit.timeline import shown
from gyoji_domain.engine.codec.envelopes import unwrap
from gyoji_domain.engine.errors import BadInput, Refused
from gyoji_domain.engine.match import referee
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.viewer import ALL_SEEING
from gyoji_domain.engine.voice import Language, Voice
from gyoji_domain.games import PackSource, pinned_game, rules_for


@dataclass(frozen=True)
class Difference:
    """The first commit of a game that another revision decides otherwise."""

    game_id: str
    kind: str
    played_under: int
    version: int
    rule: Rule
    recorded: str
    """The first event that would not have happened so, or "" if only more would have happened."""
    instead: str
    """The event or the refusal in its place, or "" if there would have been none."""


def compare(
    links: Sequence[Link], packs: PackSource, revision: int, language: Language
) -> Difference | None:
    """For a game that is sound under its own revision. Raises BadInput if it has no other such."""
    creation = read_commit(links[0].commit).action.create
    if revision == creation.revision:
        return None
    match = Match(creation, rules_for(creation.options, list(map(packs, creation.packs)), revision))
    book, own_book = match.rules.rule_book(), pinned_game(creation).rule_book()

    def told(commit: Commit, place: int) -> str:
        events = shown(match, commit.version, commit.events[place:][:1], ALL_SEEING, language)
        return events[0].text if events else ""

    for recorded, past in to_decide(match, links):
        expected, place = undecided(recorded), 0
        try:
            referee.decide(match, expected, past)
        except Refused as refused:
            is_late = referee.lateness(match, expected)
            move = TimedOut() if is_late else unwrap(recorded.action.command, match.rules.id)
            cited = [refused.refusal.rule, *_revised(match.rules, move, "")]
            instead = Voice(language).read(book.sentence(refused.refusal.reason))
        except BadInput as bad:  # A deck, a position or an amendment.
            cited, instead = [], str(bad)
        else:
            if same_events(expected, recorded):
                continue
            both = [_without_details(commit, match.rules) for commit in (expected, recorded)]
            if same_events(*both):
                continue
            place = first_difference(*both)
            cited, instead = [], told(expected, place)
        for event in (*expected.events[place:], *recorded.events[place:]):
            bare = unwrap(event, match.rules.id)
            cited += [event.rule, *_revised(match.rules, bare, event.source)]
        # What differs first may only follow from the changed rule, so one that did change leads.
        changed = [rule for rule in cited if book.rules.get(rule) != own_book.rules.get(rule)]
        return Difference(
            game_id=match.game_id,
            kind=match.rules.id,
            played_under=creation.revision,
            version=recorded.version,
            rule={**own_book.rules, **book.rules}[(changed or cited)[0]],
            recorded=told(recorded, place),
            instead=instead,
        )
    return None


def _revised(rules: AnyRules, bare: Message | None, source: str) -> Sequence[str]:
    return () if bare is None else rules.revised_rules(bare, source)


def _without_details(commit: Commit, rules: AnyRules) -> Commit:
    """A game is no different for being told more fully."""
    plain = deepcopy(commit)
    for event in plain.events:
        if (bare := unwrap(event, rules.id)) is not None:
            for field in rules.added_details.get(type(bare), ()):
                bare.ClearField(field)
    return plain
