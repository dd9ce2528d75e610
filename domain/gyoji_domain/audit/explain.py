"""Why an event happened: its chain of causes, back to a command."""

from collections.abc import Iterable, Sequence

from gyoji.api.v1.audit_pb2 import Explanation, ExplanationStep
from gyoji.api.v1.event_pb2 import Event
from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain.audit.replay import untrusted
from gyoji_domain.audit.timeline import shown, summarise, undone_by
from gyoji_domain.engine.codec.envelopes import unwrap
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match.evolving import apply_commit
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.secrecy import ENGINE_EVENTS
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.engine.voice import Language, Voice
from gyoji_domain.games import PackSource, new_match


def explain(
    commits: Iterable[Commit], packs: PackSource, sequence: int, viewer: Viewer, language: Language
) -> Explanation:
    """Raises BadInput if the game has no such event."""
    history = list(commits)
    chain = _causes(history, sequence)
    first, last = chain[0][0], chain[-1][0]
    explanation = Explanation()
    with untrusted():
        match = new_match(history[0].action.create, packs)
        for commit in history[:last]:
            if commit.version == first:
                [origin] = summarise(match, commit, undone_by(history), (viewer, language))
                explanation.origin.CopyFrom(origin)
            else:
                apply_commit(match, commit)
        for version, stored in chain:
            [event] = shown(match, version, [stored], viewer, language)
            explanation.steps.append(step(match, event, language))
    return explanation


def step(match: Match, event: Event, language: Language) -> ExplanationStep:
    whole = ExplanationStep(event=event, rule=match.rules.rule_book().rules.get(event.rule))
    whole.MergeFrom(grounds(match, event, language))
    return whole


def grounds(match: Match, event: Event, language: Language) -> ExplanationStep:
    """The card and the working. The event has been redacted, so that they can add no secret."""
    rules, voice, found = match.rules, Voice(language, match.names), ExplanationStep()
    bare = unwrap(event, rules.id)
    if bare is not None and type(bare) not in ENGINE_EVENTS.projections:
        found.working = rules.working(bare, voice)
    if event.source:
        for card in getattr(rules.catalog([event.source]), "cards", ()):
            found.card_name, found.card_text = voice.read(card.name), voice.read(card.text)
    return found


def _causes(history: Sequence[Commit], sequence: int) -> list[tuple[int, Event]]:
    """The event and all that led to it, each with its version, the earliest first."""
    events = [(commit.version, event) for commit in history for event in commit.events]
    if not 1 <= sequence <= len(events):
        raise BadInput(f"There is no event {sequence}: this game has events 1 to {len(events)}.")
    chain = [events[sequence - 1]]
    while 0 < (cause := chain[-1][1].cause) < sequence:
        sequence = cause
        chain.append(events[sequence - 1])
    return chain[::-1]
