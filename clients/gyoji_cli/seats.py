"""Tokens, keys and receipts, kept in the data folder where only their owner can read them."""

import hashlib
import hmac
import json
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self
from urllib.parse import quote

from filelock import BaseFileLock, FileLock, Timeout

if TYPE_CHECKING:
    from gyoji_client import Seat


@dataclass
class SavedSeat:
    game_id: str
    kind: str
    server: str
    """Empty for the data folder's own."""
    token: str
    commitment: str
    seat: int | None = None
    """None for the organiser."""
    invite: str = ""
    """The other seats', parted by spaces, to show again until they are taken."""
    asked_as: str = ""
    """The options that set the game up, by which the same command finds it again."""
    finished: bool = False
    key: str = ""
    """The secret that signs its moves, if the game has them signed."""

    @classmethod
    def of(cls, seat: "Seat", server: str) -> Self:
        kind, commitment = seat.game.kind, seat.game.seed_commitment
        return cls(seat.game_id, kind, server, seat.token, commitment, seat.number, key=seat.key)


class SavedSeats:
    def __init__(self, data: Path) -> None:
        self._data = data

    def save(self, seat: SavedSeat) -> None:
        _write(self._path(seat, "json"), json.dumps(asdict(seat)))

    def entropy_for(self, game_id: str, invite: str) -> str:
        """The same at every try, or a server could fail joins until it liked the deal."""
        if not (file := self._folder("seats") / "entropy").exists():
            _write(file, secrets.token_hex())
        return hmac.digest(
            file.read_bytes(), f"{game_id} {invite.strip()}".encode(), "sha256"
        ).hex()

    def key_of(self, server: str) -> str:
        """The public key with which that server last signed, or ""."""
        with suppress(OSError):
            return (self._data / "servers" / _file_name(server)).read_text("ascii", "replace")
        return ""

    def remember_key(self, server: str, key: str) -> None:
        with suppress(OSError):  # A command that only reads needs no folder.
            _write(self._folder("servers") / _file_name(server), key)

    def on(self, server: str) -> Iterator[SavedSeat]:
        """Newest first. A token is only ever offered to the server that it came from."""
        files = (self._data / "seats").glob("*.json")
        for file in sorted(files, key=lambda file: file.stat().st_mtime_ns, reverse=True):
            with suppress(ValueError, TypeError):  # A damaged file hides no other seat.
                seat = SavedSeat(**json.loads(file.read_bytes()))
                if seat.server == server:
                    yield seat

    def find(self, game_id: str, server: str) -> SavedSeat | None:
        """A player's seat if there is one, or else the organiser's."""
        seats = [seat for seat in self.on(server) if seat.game_id == game_id]
        return min(seats, key=lambda seat: seat.seat is None, default=None)

    def key_beside(self, token: str, server: str) -> str:
        return next((seat.key for seat in self.on(server) if seat.token == token), "")

    def occupy(self, seat: SavedSeat) -> BaseFileLock | None:
        """A lock to hold while playing, or None if another terminal plays this seat."""
        lock = FileLock(self._path(seat, "lock"), mode=0o600)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            return None
        return lock

    def receipts_folder(self) -> Path:
        return self._folder("receipts")

    def _path(self, seat: SavedSeat, suffix: str) -> Path:
        who = "organiser" if seat.seat is None else seat.seat
        return self._folder("seats") / f"{quote(seat.game_id, safe='')}-{who}.{suffix}"

    def _folder(self, name: str) -> Path:
        self._data.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self._data / name).mkdir(mode=0o700, exist_ok=True)
        return self._data / name


def _file_name(server: str) -> str:
    return hashlib.sha256(server.encode()).hexdigest()[:32]  # A list of nodes can be long.


def _write(path: Path, text: str) -> None:
    # A temporary file is owner-only, and renaming it leaves nothing half written.
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
        file.write(text)
    Path(file.name).replace(path)
