"""The stream that says what the store is: its format, its keys, and who holds named tokens."""

import hashlib
import re
import secrets
import threading
from contextlib import suppress
from typing import Any

from gyoji.api.v1.record_pb2 import SigningKey
from gyoji.store.v1.store_pb2 import Grant, RegistryChange, Role, StoreFounded, StoreUpgraded
from gyoji_service.store.errors import Conflict, Damaged, StoreError, translating_errors
from gyoji_service.store.log import Log
from gyoji_service.store.rows import REGISTRY, Row

STORE_FORMAT = 3
TOKEN_PREFIXES = {Role.ROLE_JUDGE: "judge_", Role.ROLE_HOST: "host_"}

_NAME = re.compile(r"\w[\w .@-]{0,63}(?<! )")


def token_hash(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()


class Registry:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._lock = threading.Lock()
        self._version = 0
        self._revoked: set[bytes] = set()
        self.head = 0, b""
        """The version and the bytes of the last change."""
        self.format = 0
        self.founding: StoreFounded | None = None
        self.keys: list[SigningKey] = []
        self.grants: dict[bytes, Grant] = {}
        """By the hash of the token."""
        self.refresh()

    def refresh(self) -> None:
        # Read outside the lock, so that a slow database holds up no other reader.
        with translating_errors():
            rows: Any = list(self._log.events.get(REGISTRY, gt=(after := self._version)))
        with self._lock:
            for expected, row in enumerate(rows, after + 1):
                if row.originator_version != expected or not isinstance(
                    row.message, RegistryChange
                ):
                    raise Damaged(REGISTRY, expected)
                if expected == self._version + 1:
                    self._apply(row.message)
                    self._version = expected
                    self.head = expected, row.message.SerializeToString()

    def reload(self) -> None:
        """Start again, since the log may have been restored. Tokens that came back are revoked."""
        fresh = Registry(self._log)
        with self._lock:
            fresh._revoked |= self._revoked
            vars(self).update(vars(fresh), _lock=self._lock)
        while returned := [self.grants.get(digest) for digest in self._revoked & {*self.grants}]:
            with suppress(Conflict):  # Other nodes are doing the same.
                self._write(*(RegistryChange(revoked=grant) for grant in returned if grant))
            self.refresh()

    def need_founding(self) -> None:
        """A copy gets the registry last, so one that lacks it was cut off."""
        if self.founding is None and self._log.last_position():
            raise StoreError(
                "This store is a copy that was interrupted. Make it again, in a new folder or"
                " an empty database."
            )
        if self.founding is None:
            raise StoreError("That database is not a Gyoji store: no server has ever run on it.")

    def upgrade(self) -> None:
        """Give an older store the newest format, which an older Gyoji refuses. It is for good."""
        if not 0 < self.format < STORE_FORMAT:
            return
        database = self._log.database
        database.claim()
        database.upgrade_tables()
        with database.alone():
            self.refresh()
            if self.format < STORE_FORMAT:
                self._write(RegistryChange(upgraded=StoreUpgraded(format=STORE_FORMAT)))

    def record(self, *changes: RegistryChange) -> None:
        """Raises Conflict if the registry has changed since it was refreshed."""
        self.upgrade()
        self._write(*changes)

    def holders(self, role: Role.ValueType) -> dict[str, Grant]:
        """By name, in order."""
        grants = sorted(self.grants.values(), key=lambda grant: grant.name)
        return {grant.name: grant for grant in grants if grant.role == role}

    def grant(self, role: Role.ValueType, name: str, host: str = "") -> str:
        """Make a named token. Only its hash is kept. `host` keeps a judge to that host's games."""
        if not _NAME.fullmatch(name):
            raise StoreError("A name is 1 to 64 letters, digits, spaces, dots, hyphens or @.")
        if name in self.holders(role):
            raise StoreError(f"{name} already has a token. Revoke it first to make a new one.")
        if host and host not in (hosts := self.holders(Role.ROLE_HOST)):
            raise StoreError(f"There is no host {host!r}. Hosts: {', '.join(hosts) or 'none'}.")
        token = TOKEN_PREFIXES[role] + secrets.token_hex(24)
        grant = Grant(role=role, name=name, token_hash=token_hash(token), host=host)
        self.record(RegistryChange(granted=grant))
        return token

    def revoke(self, role: Role.ValueType, name: str) -> None:
        if name not in (holders := self.holders(role)):
            known = ", ".join(holders) or "none"
            raise StoreError(f"{name!r} has no such token. Those who do: {known}.")
        self.record(RegistryChange(revoked=holders[name]))

    def _write(self, *changes: RegistryChange) -> None:
        numbered = enumerate(changes, self._version + 1)
        with translating_errors():
            self._log.events.put([Row(REGISTRY, version, change) for version, change in numbered])
        self.refresh()

    def _apply(self, change: RegistryChange) -> None:
        match change.WhichOneof("kind"):
            case "founded":
                self._set_format(change.founded.format)
                self.founding = change.founded
            case "upgraded":
                self._set_format(change.upgraded.format)
            case "key_added":
                self.keys = [*self.keys, change.key_added]
            case "granted":
                self.grants[change.granted.token_hash] = change.granted
            case "revoked":
                self.grants.pop(change.revoked.token_hash, None)
                self._revoked.add(change.revoked.token_hash)
            case _:
                raise StoreError("A newer Gyoji has changed this store's format. Upgrade Gyoji.")

    def _set_format(self, number: int) -> None:
        if number > STORE_FORMAT:
            raise StoreError(
                f"This store has format {number}, and this Gyoji reads up to format {STORE_FORMAT}."
                " Upgrade Gyoji."
            )
        self.format = number
