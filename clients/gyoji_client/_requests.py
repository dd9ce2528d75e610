"""From friendly arguments to the API's messages."""

import secrets
from collections.abc import Iterable
from datetime import timedelta
from typing import Literal, TypeAlias

from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import Message

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.v1.catalog_service_pb2 import PackSource
from gyoji.api.v1.envelopes_pb2 import Command, Options
from gyoji.api.v1.game_pb2 import LegalAction, Perspective
from gyoji.api.v1.game_service_pb2 import Omit
from gyoji_client._payloads import packed
from gyoji_client.errors import invalid

Move: TypeAlias = LegalAction | Command | Message
"""The last is the `Command` of a game from another package."""
Place: TypeAlias = int | Literal["all", "spectator", "broadcast"] | None
"""From where to look: a seat's number, everything, a spectator's place, or the caller's own."""
Time: TypeAlias = float | timedelta
"""A length of time. A number is seconds."""


def unguessable() -> str:
    return secrets.token_hex(16)


def command_of(move: Move) -> Command:
    if isinstance(move, LegalAction):
        return move.command
    return move if isinstance(move, Command) else packed(Command(), move)


def deck_of(deck: Deck | str | None) -> Deck | None:
    return Deck(name=deck) if isinstance(deck, str) else deck


def duration_of(time: Time) -> Duration:
    duration = Duration()
    try:
        duration.FromTimedelta(time if isinstance(time, timedelta) else timedelta(seconds=time))
    except (ValueError, OverflowError):
        raise invalid("BAD_TIME", f"{time} is not a length of time that can be sent.") from None
    return duration


def omit_of(parts: Iterable[str]) -> Omit | None:
    named = dict.fromkeys([parts] if isinstance(parts, str) else parts, True)
    if unknown := sorted(named.keys() - Omit.DESCRIPTOR.fields_by_name):
        raise invalid("BAD_OMIT", f'"{unknown[0]}" cannot be omitted. Give "text", "view" or both.')
    return Omit(**named) if named else None


def perspective_of(place: Place) -> Perspective | None:
    if place is None:
        return None
    if place in ("all", "spectator", "broadcast"):
        return Perspective(**{str(place): True})
    if isinstance(place, int) and 0 <= place < 2**32:
        return Perspective(seat=place)
    raise invalid("BAD_PLACE", 'Look from a seat, or from "all", "spectator" or "broadcast".')


def options_of(kind: str | Message) -> Options | None:
    """From a built-in game's name, any game's own `Options`, or the envelope around them."""
    if isinstance(kind, Options):
        return kind
    options, games = Options(), [f for f in Options.DESCRIPTOR.fields if f.name != "other"]
    for game in games:
        if kind == game.name:
            getattr(options, game.name).SetInParent()
            return options
        if isinstance(kind, Message) and kind.DESCRIPTOR is game.message_type:
            getattr(options, game.name).CopyFrom(kind)
            return options
    if isinstance(kind, Message) and kind.DESCRIPTOR.name == "Options":
        return packed(options, kind)
    return None


def pack_of(kind: str, pack: str | bytes, file_name: str, encoding: str) -> PackSource:
    if isinstance(pack, str):
        return PackSource(kind=kind, file_name=file_name, text=pack)
    return PackSource(kind=kind, file_name=file_name, file=pack, encoding=encoding)
