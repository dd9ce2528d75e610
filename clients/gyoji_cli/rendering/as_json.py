"""Output for programs: protobuf's JSON, with the field names of the .proto files."""

import json
from collections.abc import Iterable

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from gyoji.api.v1.event_pb2 import Event
from gyoji.api.v1.game_pb2 import Game
from gyoji.api.v1.game_service_pb2 import WatchGameResponse
from gyoji_domain.engine.codec.payloads import readable


def print_json(message: Message, indent: int | None = 2) -> None:
    fields = MessageToDict(
        readable(message),
        preserving_proto_field_name=True,
        always_print_fields_with_no_presence=True,
    )
    print(json.dumps(fields, indent=indent), flush=True)


def print_version(game: Game, events: Iterable[Event], indent: int | None = 2) -> None:
    print_json(WatchGameResponse(game=game, events=events), indent)
