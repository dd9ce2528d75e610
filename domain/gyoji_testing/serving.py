"""What a server would send about a table, made by the server's own rendering."""

from collections.abc import Sequence
from typing import Any

from gyoji.api.v1.game_service_pb2 import WatchGameResponse
from gyoji.api.v1.record_pb2 import Commit, Creation, SeatPlan
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.match.referee import add_events
from gyoji_domain.engine.match.rendering import Rendering, Style
from gyoji_domain.engine.racing import independent_among
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.table import Fact
from gyoji_domain.engine.viewer import Viewer

FACTS_ALONE = Style(text=False, view=False)


class Served:
    """A state and the facts that led to it, as one version of a game."""

    def __init__(self, rules: AnyRules, state: Any, facts: Sequence[Fact] = ()) -> None:
        # The rules are not behind the boundary, so a fault in their wording is raised here.
        match = Match(Creation(seats=[SeatPlan()] * rules.seats), rules)
        match.started, match.state = True, state
        match.waiting_for = () if state.outcome else tuple(rules.waiting_for(state))
        match.independent = independent_among(rules, state, match.waiting_for)
        add_events(commit := Commit(), facts)
        self._rendering = Rendering(match, commit)

    def update(self, viewer: Viewer, style: Style) -> WatchGameResponse:
        return WatchGameResponse.FromString(self._rendering.update(viewer, style))
