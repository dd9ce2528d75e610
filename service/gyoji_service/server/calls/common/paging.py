"""Page sizes, and page tokens that work only for the list that gave them."""

import base64
import hmac

from gyoji_service.server.errors import invalid
from gyoji_service.store.keys import Keys

_CHECK_BYTES = 10


def page_size(asked: int, default: int, largest: int) -> int:
    return min(asked or default, largest)


class Pages:
    """The tokens of one list, which `scope` names with all its filters."""

    def __init__(self, keys: Keys, *scope: str | int) -> None:
        self._keys = keys
        self._scope = scope

    def token(self, place: int) -> str:
        data = place.to_bytes(8)
        check = self._keys.derive("page", *self._scope, data)[:_CHECK_BYTES]
        return base64.urlsafe_b64encode(data + check).decode()

    def place(self, token: str) -> int:
        """0 for the first page."""
        if not token:
            return 0
        try:
            place = int.from_bytes(base64.urlsafe_b64decode(token)[:8])
            if hmac.compare_digest(token, self.token(place)):
                return place
        except ValueError:
            pass
        raise invalid(
            "`page_token` did not come from this list with these filters. Start again without it.",
            "BAD_PAGE_TOKEN",
        )
