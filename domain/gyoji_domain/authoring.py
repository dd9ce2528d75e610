"""All that a game's own module imports. See docs/your-own-game.md."""

from gyoji.api.common.v1.choice_pb2 import Candidate, Choice, Choose
from gyoji.api.common.v1.table_pb2 import Shuffled
from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.codec.protos import load_proto
from gyoji_domain.engine.errors import BadInput, BrokenInvariant, Refusal
from gyoji_domain.engine.numbers import AnyNumber
from gyoji_domain.engine.rules import Rules
from gyoji_domain.engine.table import State, Table
from gyoji_domain.engine.teams import places_by
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.engine.visibility import Visibility, public, showing
from gyoji_domain.engine.voice import Voice

__all__ = [
    "AnyNumber",
    "BadInput",
    "BrokenInvariant",
    "Candidate",
    "Choice",
    "Choose",
    "Refusal",
    "Rules",
    "Shuffled",
    "State",
    "Stream",
    "Table",
    "Text",
    "Viewer",
    "Visibility",
    "Voice",
    "load_proto",
    "places_by",
    "public",
    "showing",
]
