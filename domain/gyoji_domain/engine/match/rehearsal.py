"""Trying a commit's consequences before it is stored, for rules that Gyoji has not tested."""

from gyoji.api.v1.game_pb2 import GAME_STATUS_RUNNING
from gyoji.api.v1.game_service_pb2 import WatchGameResponse
from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain.engine.errors import BrokenInvariant
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.rendering import Rendering, Style
from gyoji_domain.engine.viewer import ALL_SEEING, Viewer
from gyoji_domain.engine.voice import LANGUAGES


def rehearse(match: Match, commit: Commit) -> None:
    """Raise whatever showing this version would: once stored, it could never be shown."""
    rules = match.rules
    if match.status == GAME_STATUS_RUNNING and not match.stopped_by:
        waiting = match.waiting_for
        if not (waiting and all(0 <= seat < rules.seats for seat in waiting)):
            raise BrokenInvariant(f"The game {rules.id} waits for the seats {list(waiting)}.")
        rules.check_invariants(match.state)
    for language in LANGUAGES:
        rendering = Rendering(match, commit, Style(language))
        for viewer in (*map(Viewer, range(rules.seats)), ALL_SEEING):
            rendering.copy_for(viewer, WatchGameResponse())
