"""A record rendered beforehand, for a page that has no rules and no server."""

from collections.abc import Iterator, Sequence
from itertools import product

from gyoji.api.v1.envelopes_pb2 import View
from gyoji.api.v1.game_service_pb2 import WatchGameResponse
from gyoji.api.v1.record_pb2 import Commit
from gyoji.api.v1.replay_pb2 import ReplayFrames, ReplayPage
from gyoji_domain.audit.explain import grounds
from gyoji_domain.audit.replay import OpenRecord, untrusted
from gyoji_domain.audit.timeline import Reader, summarise, undone_by
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.rendering import Rendering, Style
from gyoji_domain.engine.viewer import SPECTATOR, Viewer
from gyoji_domain.engine.voice import LANGUAGES
from gyoji_domain.games import new_match
from gyoji_domain.listing import listing
from gyoji_domain.replays.review import review

MOST_TABLES = 20_000
"""A page's versions times its places."""
MOST_BYTES = 128 * 2**20
"""Of its frames, before they are compressed."""


def replay_page(record: OpenRecord, viewer: Viewer) -> ReplayPage:
    """One viewer's track or, for one who sees all, every place's. Raises BadInput."""
    rules, page = record.match.rules, ReplayPage()
    # A page is passed on, so it has what its place sees, and not what its maker may also read.
    viewers: Sequence[Viewer] = [Viewer(viewer.seat, sees_hands=viewer.sees_hands)]
    if viewer.sees_all:
        viewers = [viewer, *map(Viewer, range(rules.seats)), SPECTATOR]
    if (tables := len(record.commits) * len(viewers)) > MOST_TABLES:
        raise _too_long(f"{tables:,} tables, and a page holds {MOST_TABLES:,}", viewer)
    readers = list(product(viewers, LANGUAGES))
    with untrusted():
        page.kind.CopyFrom(listing(rules))
        wrap(page.catalog, rules.catalog())
        for (each, language), frames in zip(readers, _tracks(record, readers), strict=True):
            page.tracks.add(place=_place(each), language=language, frames=frames)
        for cited in {event.rule for commit in record.commits for event in commit.events}:
            if rule := rules.rule_book().rules.get(cited):
                page.rules[cited].CopyFrom(rule)
    if viewer.sees_all:
        page.review.CopyFrom(review(record))
    return page


def _tracks(record: OpenRecord, readers: Sequence[Reader]) -> list[bytes]:
    """Each reader's `ReplayFrames`, encoded."""
    match, undone = new_match(record.match.creation, record.packs), undone_by(record.commits)
    tracks, size = [ReplayFrames(disputes=record.disputes(*reader)) for reader in readers], 0
    for commit in record.commits:
        summaries = summarise(match, commit, undone, *readers)
        frames = _frames(match, commit, readers)
        for track, summary, frame in zip(tracks, summaries, frames, strict=True):
            frame.commits.append(summary)
            track.MergeFrom(frame)
            if (size := size + frame.ByteSize()) > MOST_BYTES:
                raise _too_long(f"over {MOST_BYTES >> 20} MiB of frames", readers[0][0])
    return [track.SerializeToString() for track in tracks]


def _frames(match: Match, commit: Commit, readers: Sequence[Reader]) -> Iterator[ReplayFrames]:
    """One version for each reader. A view has no words, and most events look alike to all."""
    rendering, views, known = Rendering(match, commit), dict[Viewer, View](), {}
    for viewer, language in readers:
        style = Style(language, view=viewer not in views)
        update = WatchGameResponse.FromString(rendering.update(viewer, style))
        update.game.view.CopyFrom(views.setdefault(viewer, update.game.view))
        frame = ReplayFrames(games=[update.game.SerializeToString()], events=update.events)
        for event in update.events:
            if (key := (event.SerializeToString(), language)) not in known:
                known[key] = grounds(match, event, language)
            frame.grounds.append(known[key])
        yield frame


def _place(viewer: Viewer) -> str:
    if viewer.seat is not None:
        return str(viewer.seat)
    return "all" if viewer.sees_all else "broadcast" if viewer.sees_hands else "spectator"


def _too_long(size: str, viewer: Viewer) -> BadInput:
    advice = "Make one for a single seat or for spectators, or send" if viewer.sees_all else "Send"
    return BadInput(f"This game is too long for a page: it has {size}. {advice} the record itself.")
