"""Bounds on what callers send."""

import re
from collections.abc import Mapping

from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import Message

from gyoji_service.server.errors import ApiError, exhausted, invalid
from gyoji_service.server.settings import MAX_COMMAND_BYTES

NAME_LENGTH = 64
ID_LENGTH = 128
ENTROPY_LENGTH = 256
STATEMENT_LENGTH = 2000
DAY_MS = 86_400_000

_CREDENTIAL_LENGTH = 16
_LABELS = 16
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def text(field: str, value: str, longest: int) -> str:
    if len(value) > longest:
        en = f"has {len(value)} characters. Shorten it to {longest}."
        raise _bad_text(field, en, f"{len(value)}文字あります。{longest}文字以内にしてください。")
    return value


def name(field: str, value: str, longest: int = NAME_LENGTH) -> str:
    if _CONTROLS.search(text(field, value, longest)):
        en = "has a line break or another control character. Take it out."
        raise _bad_text(field, en, "改行などの制御文字は使えません。取り除いてください。")
    return value


def _bad_text(field: str, en: str, ja: str) -> ApiError:
    """Its fault leaves the field unnamed, for a form to put its own label there."""
    return invalid(f"`{field}` {en}").for_a_form(f"It {en}", ja, field)


def request_id(value: str, *, credential: bool = False) -> str:
    if credential and len(value) < _CREDENTIAL_LENGTH:
        raise invalid(
            f"`request_id` needs at least {_CREDENTIAL_LENGTH} characters that nobody can guess,"
            " since it can be used to get this answer again. Use a random UUID."
        )
    if not value:
        raise invalid("`request_id` is missing. Give each write a new one, such as a UUID.")
    return text("request_id", value, ID_LENGTH)


def small(field: str, message: Message, limit: int = MAX_COMMAND_BYTES) -> None:
    if (size := message.ByteSize()) > limit:
        raise exhausted("TOO_LARGE", f"`{field}` takes {size} bytes. Keep it within {limit}.")


def given(request: Message, field: str) -> None:
    """For a field whose default would do something that cannot be undone."""
    if not request.HasField(field):
        raise invalid(f"`{field}` is missing. Give it.")


def labels(chosen: Mapping[str, str]) -> None:
    if len(chosen) > _LABELS or "" in chosen:
        raise invalid(f"Give at most {_LABELS} `labels`, each with a name.")
    for key, value in chosen.items():
        name("labels", key)
        name("labels", value, ID_LENGTH)


def duration_ms(field: str, value: Duration, least_ms: int, most_days: int) -> int:
    milliseconds = value.seconds * 1000 + value.nanos // 1_000_000
    sound = value.seconds >= 0 and 0 <= value.nanos < 10**9
    if not (sound and least_ms <= milliseconds <= most_days * DAY_MS):
        raise invalid(f"`{field}` must be from {least_ms / 1000:g} seconds to {most_days} days.")
    return milliseconds
