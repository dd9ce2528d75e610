"""The key files in a data folder: the store's secret, and the key that signs."""

import hmac
import secrets
from pathlib import Path

from gyoji.api.v1.record_pb2 import SigningKey
from gyoji.store.v1.store_pb2 import RegistryChange, StoreFounded
from gyoji_domain.audit.signatures import Signer, handover_statement
from gyoji_domain.engine.match.seeds import framed
from gyoji_service.store.errors import KeyMissing, StoreError
from gyoji_service.store.files import make_folder, write_durably
from gyoji_service.store.log import Log
from gyoji_service.store.registry import STORE_FORMAT, Registry

_KEY_BYTES = 32


class Keys:
    """Makes the keys for a new store, and refuses an existing store whose keys these are not."""

    def __init__(self, data: Path, log: Log, registry: Registry) -> None:
        self._folder = data / "keys"
        self._registry = registry
        with log.database.alone():
            registry.refresh()
            if not log.last_position():
                self._found()
        registry.need_founding()
        assert registry.founding is not None
        self._read_secret()
        if self.derive("secret check") != registry.founding.secret_check:
            raise self._wrong("its store.secret belongs to another store")
        self._signer = self._current_signer()

    @property
    def signer(self) -> Signer:
        """Raises KeyMissing rather than give a key that has been retired."""
        if self._signer.public_key != self._registry.keys[-1].public_key:
            try:
                self._signer = self._current_signer()
            except OSError as error:
                raise KeyMissing(str(error)) from error
        return self._signer

    def copy_to(self, data: Path) -> None:
        make_folder(data / "keys")
        for file in (*self._folder.glob("signing-*.key"), self._folder / "store.secret"):
            write_durably(data / "keys" / file.name, file.read_bytes())

    def derive(self, purpose: str, *parts: bytes | str | int) -> bytes:
        """A hash that only this store's nodes can make, and that all make alike."""
        mac = self._mac.copy()
        mac.update(framed(purpose, *parts))
        return mac.digest()

    def lineage(self, signer: Signer) -> list[SigningKey]:
        """The store's public keys from the first to this one."""
        keys = self._registry.keys
        return keys[: [key.public_key for key in keys].index(signer.public_key) + 1]

    def rotate(self) -> None:
        """Hand over to a new signing key. The old file stays, since older backups need it."""
        old, new = self.signer, self._new_signer()
        endorsement = old.sign(handover_statement(new.public_key))
        key = SigningKey(public_key=new.public_key, endorsement=endorsement)
        self._registry.record(RegistryChange(key_added=key))

    def _found(self) -> None:
        make_folder(self._folder)
        if not (secret := self._folder / "store.secret").exists():
            _write(secret, secrets.token_bytes(_KEY_BYTES))
        self._read_secret()
        signer = self._new_signer()
        founding = StoreFounded(format=STORE_FORMAT, secret_check=self.derive("secret check"))
        self._registry.record(
            RegistryChange(founded=founding),
            RegistryChange(key_added=SigningKey(public_key=signer.public_key)),
        )

    def _read_secret(self) -> None:
        self._mac = hmac.new(self._read(self._folder / "store.secret"), digestmod="sha256")

    def _new_signer(self) -> Signer:
        secret = secrets.token_bytes(_KEY_BYTES)
        signer = Signer(secret)
        _write(self._signing_file(signer.public_key), secret)
        return signer

    def _current_signer(self) -> Signer:
        public_key = self._registry.keys[-1].public_key
        signer = Signer(self._read(self._signing_file(public_key)))
        if signer.public_key != public_key:
            raise self._wrong("its signing key is not the one that the store names")
        return signer

    def _signing_file(self, public_key: str) -> Path:
        return self._folder / f"signing-{public_key[:16]}.key"

    def _read(self, path: Path) -> bytes:
        try:
            key = bytes.fromhex(path.read_text())
        except FileNotFoundError:
            raise self._wrong(f"it lacks {path.name}") from None
        except ValueError:
            key = b""
        if len(key) != _KEY_BYTES:
            raise self._wrong(f"{path.name} is damaged")
        return key

    def _wrong(self, why: str) -> StoreError:
        return StoreError(
            f"{self._folder} does not hold this store's keys: {why}."
            " Copy the keys folder from the store's first node, or from a backup."
        )


def _write(path: Path, key: bytes) -> None:
    write_durably(path, f"{key.hex()}\n".encode())
