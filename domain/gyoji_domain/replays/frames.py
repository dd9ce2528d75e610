"""A record rendered beforehand, for a page that has no rules and no server."""

from collections.abc import Sequence

from gyoji.api.v1.audit_pb2 import ExplanationStep
from gyoji.api.v1.replay_pb2 import ReplayFrames, ReplayPage
from gyoji_domain.audit.explain import step
from gyoji_domain.audit.replay import OpenRecord, untrusted
from gyoji_domain.audit.timeline import summarise, undone_by
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match.rendering import label, show_events, show_game
from gyoji_domain.engine.match.secrecy import show_disputes
from gyoji_domain.engine.viewer import SPECTATOR, Viewer
from gyoji_domain.engine.voice import LANGUAGES, Language
from gyoji_domain.games import new_match, replay
from gyoji_domain.listing import listing
from gyoji_domain.replays.review import review

MOST_TABLES = 20_000
"""A page's versions times its places."""
MOST_BYTES = 128 * 2**20
"""Of its frames, before they are compressed."""


def replay_page(record: OpenRecord, viewer: Viewer) -> ReplayPage:
    """One viewer's track or, for one who sees all, every place's. Raises BadInput."""
    match, page = new_match(record.commits[0].action.create, record.packs), ReplayPage()
    # A page is passed on, so it has what its place sees, and not what its maker may also read.
    viewers: Sequence[Viewer] = [Viewer(viewer.seat, sees_hands=viewer.sees_hands)]
    if viewer.sees_all:
        viewers = [viewer, *map(Viewer, range(match.rules.seats)), SPECTATOR]
    if (tables := len(record.commits) * len(viewers)) > MOST_TABLES:
        raise _too_long(f"{tables:,} tables, and a page holds {MOST_TABLES:,}", viewer)
    room = MOST_BYTES
    with untrusted():
        page.kind.CopyFrom(listing(match.rules))
        wrap(page.catalog, match.rules.catalog())
        for each in viewers:
            for language in LANGUAGES:
                frames = _frames(record, each, language, page).SerializeToString()
                if (room := room - len(frames)) < 0:
                    raise _too_long(f"over {MOST_BYTES >> 20} MiB of frames", viewer)
                page.tracks.add(place=_place(each), language=language, frames=frames)
    if viewer.sees_all:
        page.review.CopyFrom(review(record))
    return page


def _frames(
    record: OpenRecord, viewer: Viewer, language: Language, page: ReplayPage
) -> ReplayFrames:
    """The rules that its events cite are added to the page."""
    match, frames = new_match(record.commits[0].action.create, record.packs), ReplayFrames()
    undone = undone_by(record.commits)
    for commit in record.commits:
        frames.commits.append(summarise(match, commit, viewer, language, undone))
        frames.games.append(show_game(match, viewer, language).SerializeToString())
        show_events(match, commit, viewer, language, frames.events)
    for event in frames.events:
        found = step(match, event, language)
        if found.HasField("rule") and event.rule not in page.rules:
            page.rules[event.rule].CopyFrom(found.rule)
        frames.grounds.append(
            ExplanationStep(
                working=found.working, card_name=found.card_name, card_text=found.card_text
            )
        )
    frames.disputes.extend(show_disputes(match.disputes, viewer))
    refusals = [each for each in frames.disputes if each.complaint.HasField("refused")]
    for then, _ in replay(record.commits, record.packs) if refusals else ():
        for dispute in refusals:
            if (move := dispute.complaint.refused).version == then.version:
                dispute.refused_move = label(then, dispute.seat, move.command, language)
    return frames


def _place(viewer: Viewer) -> str:
    if viewer.seat is not None:
        return str(viewer.seat)
    return "all" if viewer.sees_all else "broadcast" if viewer.sees_hands else "spectator"


def _too_long(size: str, viewer: Viewer) -> BadInput:
    advice = "Make one for a single seat or for spectators, or send" if viewer.sees_all else "Send"
    return BadInput(f"This game is too long for a page: it has {size}. {advice} the record itself.")
