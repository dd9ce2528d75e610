"""The messages that the engine asks of every game, gathered from this one's proto files."""

from gyoji.api.animals.v1.catalog_pb2 import Catalog
from gyoji.api.animals.v1.command_pb2 import Amendment, Command
from gyoji.api.animals.v1.event_pb2 import Event
from gyoji.api.animals.v1.options_pb2 import Options
from gyoji.api.animals.v1.position_pb2 import Position
from gyoji.api.animals.v1.view_pb2 import View

__all__ = ["Amendment", "Catalog", "Command", "Event", "Options", "Position", "View"]
