"""A player's own key, for games with signed moves. See docs/record-format.md."""

import hashlib
import hmac
import re
import secrets

from nacl.signing import SigningKey

from gyoji.api.v1.record_pb2 import Intent, SignedIntent
from gyoji_client.errors import invalid

# The prefix keeps a secret key from being taken, and shown around, for a public one.
_KEY = re.compile("secret_([0-9a-f]{64})")


def new_key() -> str:
    """A secret key. Keep it as carefully as a token."""
    return f"secret_{secrets.token_hex(32)}"


def public_key_of(key: str) -> str:
    """The half that others may know, in hex."""
    return Signer(key).public_key


class Signer:
    def __init__(self, key: str) -> None:
        if not (found := _KEY.fullmatch(key.strip().lower())):
            raise invalid("BAD_KEY", "A seat's key is `secret_` and 64 hexadecimal digits.")
        self.key = found[0]
        self._key = SigningKey(bytes.fromhex(found[1]))
        self.public_key = bytes(self._key.verify_key).hex()

    def sign(self, intent: Intent) -> SignedIntent:
        data = intent.SerializeToString()
        signature = self._key.sign(framed("gyoji intent v1", data)).signature
        return SignedIntent(intent=data, signature=signature)

    def entropy(self, game_id: str) -> str:
        """Made from the key, so that there is nothing more to keep."""
        return hmac.digest(bytes(self._key), framed("gyoji entropy v1", game_id), "sha256").hex()

    def entropy_commitment(self, game_id: str) -> str:
        sealed = framed("gyoji sealed entropy v1", game_id, self.entropy(game_id))
        return hashlib.sha256(sealed).hexdigest()


def framed(*parts: bytes | str) -> bytes:
    encoded = (part.encode() if isinstance(part, str) else part for part in parts)
    return b"".join(len(part).to_bytes(4) + part for part in encoded)
