"""Card packs, kept in the log under their hashes."""

from contextlib import suppress
from threading import Lock

from cachetools import LRUCache, cached

from gyoji.store.v1.store_pb2 import StoredPack
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.games import pack_hash
from gyoji_service.store.errors import Conflict, Damaged
from gyoji_service.store.log import Log
from gyoji_service.store.rows import Row, decoded

_CACHE_BYTES = 32 * 2**20
_LEAST_BYTES = 4 * 2**10  # For a pack's rows and their indexes.


def room_taken_by(pack: bytes) -> int:
    return max(len(pack), _LEAST_BYTES)


class Packs:
    def __init__(self, log: Log) -> None:
        self._log = log
        self.get = cached(LRUCache(_CACHE_BYTES, len), lock=Lock())(self._read)

    def put(self, kind: str, content: bytes, payer: int = 0) -> str:
        """Sending a pack again mends it, if its row is damaged."""
        name = pack_hash(content)
        copies, sound = self._copies(name)
        if sound is None:
            pack = StoredPack(kind=kind, content=content, payer=payer)
            with suppress(Conflict):
                self._log.append([Row(f"pack:{name}", copies + 1, pack)])
        return name

    def has(self, content: bytes) -> bool:
        return self._copies(pack_hash(content))[0] > 0

    def _read(self, name: str) -> bytes:
        copies, sound = self._copies(name) if name.isascii() and name.isalnum() else (0, None)
        if not copies:
            raise BadInput(f"No pack has the hash {name[:64]!r}. Send it with PutPack first.")
        if sound is None:
            raise Damaged(f"pack:{name}", copies)
        return sound

    def _copies(self, name: str) -> tuple[int, bytes | None]:
        """How many rows a pack has, and its content if the last of them is sound."""
        if stored := self._log.last_row(f"pack:{name}"):
            with suppress(Damaged, AttributeError):  # The second is a row of another kind.
                if pack_hash(content := decoded(stored).message.content) == name:
                    return stored.originator_version, content
            return stored.originator_version, None
        return 0, None
