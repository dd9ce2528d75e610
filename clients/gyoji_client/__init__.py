"""The Python SDK: `Client`, and `AsyncClient` with the same methods. See docs/clients.md."""

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.v1.envelopes_pb2 import Command
from gyoji.api.v1.game_pb2 import Game, LegalAction, Policy
from gyoji.api.v1.game_service_pb2 import SeatSetup
from gyoji_client._library import PackHash
from gyoji_client._requests import Move
from gyoji_client.blocking import Client, Host, Judge, Seat, Table
from gyoji_client.client import AsyncClient, Settings
from gyoji_client.errors import (
    CommitmentChanged,
    Denied,
    Exhausted,
    GyojiError,
    Invalid,
    NotFound,
    Refused,
    RolledBack,
    Stale,
    Unavailable,
)
from gyoji_client.host import AsyncHost
from gyoji_client.judge import AsyncJudge
from gyoji_client.keys import new_key, public_key_of
from gyoji_client.seat import AsyncSeat
from gyoji_client.table import AsyncTable, Update
from gyoji_client.tls import Tls

__all__ = [
    "AsyncClient",
    "AsyncHost",
    "AsyncJudge",
    "AsyncSeat",
    "AsyncTable",
    "Client",
    "Command",
    "CommitmentChanged",
    "Deck",
    "Denied",
    "Exhausted",
    "Game",
    "GyojiError",
    "Host",
    "Invalid",
    "Judge",
    "LegalAction",
    "Move",
    "NotFound",
    "PackHash",
    "Policy",
    "Refused",
    "RolledBack",
    "Seat",
    "SeatSetup",
    "Settings",
    "Stale",
    "Table",
    "Tls",
    "Unavailable",
    "Update",
    "new_key",
    "public_key_of",
]
