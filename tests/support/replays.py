"""Games to look back at, and what a replay page holds."""

import base64
import gzip
import re
from functools import cache

from gyoji.api.v1.replay_pb2 import ReplayFrames, ReplayPage
from gyoji_domain.audit.timeline import retell
from gyoji_domain.bots import choose
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.viewer import Viewer
from tests.domain.audit.games import seated


def play_out(game, bots=("greedy", "greedy"), seed=b"bots"):
    stream = Stream(seed, "bots")
    while game.match.waiting_for:
        seat = game.match.waiting_for[0]
        view = game.rules.view(game.match.state, Viewer(seat))
        game.now_ms += 1000
        game.move(seat, choose(bots[seat], game.rules, seat, view, stream))
    return game


@cache
def ordinary(kind="animals", bots=("greedy", "greedy")):
    """A whole game. Do not change it."""
    return play_out(seated(kind), bots)


def data_in(html):
    packed = re.search(rb'id="replay-data">([^<]*)</script>', html)[1]
    return ReplayPage.FromString(gzip.decompress(base64.b64decode(packed)))


def frames_in(html):
    """By place and language."""
    tracks = data_in(html).tracks
    return {(t.place, t.language): ReplayFrames.FromString(t.frames) for t in tracks}


def timeline(commits, packs, viewer, language):
    return [summary for *_, summary in retell(list(commits), packs, viewer, language)]
