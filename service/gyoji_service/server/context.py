"""What a call brings beside its request, whichever protocol it came by."""

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from grpc import StatusCode

from gyoji_domain.engine.voice import Language
from gyoji_service.server.errors import ApiError
from gyoji_service.server.shares import Party

_LONGEST_TOKEN = 128
_LANGUAGES_READ = 256
"""Characters of `accept-language`, in which the preferred come first."""
_LANGUAGE_RANGE = re.compile(r"\s*(en|ja)(?:[-_][\w-]+)?\s*(?:;\s*q=([01](?:\.\d*)?))?\s*", re.I)


@dataclass
class Call:
    authorization: str = ""
    language: Language = "en"
    address: str = ""
    """The caller's, without its port."""
    party: Party = field(init=False)
    """Whom it counts against: its address, until its token shows better."""
    cut_off: bool = False
    """Set just before a stream that is not being read is cancelled."""

    def __post_init__(self) -> None:
        self.party = Party(self.address)

    @cached_property
    def token(self) -> str:
        if not self.authorization:
            return ""
        scheme, _, token = self.authorization.strip().partition(" ")
        if scheme.lower() != "bearer" or not 0 < len(token.strip()) <= _LONGEST_TOKEN:
            message = "Send a token as `authorization: Bearer TOKEN`, or leave the header out."
            raise ApiError(StatusCode.UNAUTHENTICATED, "BAD_AUTHORIZATION", message)
        return token.strip()


def preferred_language(accept_language: str) -> Language:
    return _preferred(accept_language[:_LANGUAGES_READ])


@lru_cache(maxsize=256)
def _preferred(accept_language: str) -> Language:
    ranges = filter(None, map(_LANGUAGE_RANGE.fullmatch, accept_language.split(",")))
    weighed = [(float(found[2] or 1), found[1].lower()) for found in ranges]
    weight, language = max(weighed, key=lambda entry: entry[0], default=(0, "en"))
    return "ja" if weight and language == "ja" else "en"
