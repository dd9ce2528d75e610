"""A stored game's commits in words, carried forward as the game goes on."""

from dataclasses import dataclass

from gyoji.api.v1.audit_service_pb2 import ListCommitsResponse
from gyoji_domain.audit.timeline import summarise, undone_by
from gyoji_domain.engine.match.referee import rewound_to
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.engine.voice import Language
from gyoji_domain.games import new_match
from gyoji_service.server.jobs.shared import Parts
from gyoji_service.store import Store
from gyoji_service.store.snapshot import Snapshot


@dataclass(frozen=True)
class Timeline(Parts):
    """A serialised page of one commit for each version, up to the one that has this chain hash."""

    hash: bytes


def timeline_to(
    head: Snapshot, known: Timeline | None, store: Store, viewer: Viewer, language: Language
) -> Timeline:
    """Blocks. Only the commits after those that are known are put into words."""
    game_id, done = head.match.game_id, len(known.parts) if known else 0
    commits = list(store.games.commits(game_id, done, head.version))
    if known:
        last = store.games.load(game_id, done)
        # A restore can replace what is known, and a rewind marks it as undone.
        if (
            not last
            or last.hash != known.hash
            or done > head.version
            or any(map(rewound_to, commits))
        ):
            return timeline_to(head, None, store, viewer, language)
        match, earlier = last.match.clone(), known.parts
    else:
        match, earlier = new_match(head.match.creation, store.packs.get), ()
    undone = undone_by(commits)
    summaries = (summarise(match, commit, undone, (viewer, language)) for commit in commits)
    later = [ListCommitsResponse(commits=one).SerializeToString() for one in summaries]
    return Timeline([*earlier, *later], head.hash)
