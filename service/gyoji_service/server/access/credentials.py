"""Ids, invites and tokens. Each is a keyed hash of its request, so a retry gets it again."""

import base64

from gyoji_service.store.keys import Keys

REMATCH_ATTEMPTS = 5


def game_id(keys: Keys, host: str, request_id: str) -> str:
    return _letters(keys.derive("game", host, request_id))[:20]


def rematch_ids(keys: Keys, game: str) -> list[str]:
    """Each is used only if those before it came to nothing."""
    return [_letters(keys.derive("rematch", game, n))[:20] for n in range(REMATCH_ATTEMPTS)]


def invite(keys: Keys, game: str, seat: int) -> str:
    return "invite_" + _letters(keys.derive("invite", game, seat))


def new_invite(keys: Keys, game: str, caller: str, request_id: str) -> str:
    return "invite_" + _letters(keys.derive("new invite", game, caller, request_id))


def organiser_token(keys: Keys, game: str) -> str:
    return "organiser_" + _letters(keys.derive("organiser", game))


def seat_token(keys: Keys, game: str, caller: str, request_id: str) -> str:
    return "seat_" + _letters(keys.derive("seat", game, caller, request_id))


def _letters(digest: bytes) -> str:
    return base64.b32encode(digest[:20]).decode().lower()
