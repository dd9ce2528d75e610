"""Records with odd bytes in them, chained and sealed afresh so that a checker must look inside."""

import hashlib

from nacl import bindings as sodium

from gyoji.api.v1.record_pb2 import Commit, Record
from gyoji_domain.audit.formats import NEWEST_FORMAT
from gyoji_domain.audit.record_file import read_record
from gyoji_domain.audit.signatures import seal_statement
from tests.domain.audit import stranger
from tests.domain.audit.games import SERVER, forged
from tests.domain.audit.test_fuzz import scramble

ORDER = 2**252 + 27742317777372353535851937790883648493
NEUTRAL = (1).to_bytes(32, "little")
OF_ORDER_TWO = (2**255 - 20).to_bytes(32, "little")
NUMBERS = (0, 1, 2, 99, 2**31, 2**32 + 1, 253_402_300_800_000, 2**63, 2**64 - 1)


def varint(number, width=0):
    """`width` pads it, which leaves its value the same."""
    groups = [number >> shift & 127 for shift in range(0, max(number.bit_length(), 1), 7)]
    groups += [0] * (width - len(groups))
    return bytes([group | 128 for group in groups[:-1]] + groups[-1:])


def delimited(number, value, length=None, width=0):
    return varint(number << 3 | 2) + varint(len(value) if length is None else length, width) + value


def odd_field(descriptor, dice):
    """A field of any wire type, mostly with a number that the message has."""
    number = dice.choice([*descriptor.fields_by_number] * 3 + [0, 99])
    value = dice.choice((b"", b"\x08\x01", b"\x80", b"\xff\xfe", b"text", b"\x0a\x01a\x18\x01"))
    return dice.choice(
        (
            varint(number << 3, dice.choice((0, 0, 5, 6))) + varint(dice.choice(NUMBERS)),
            varint(number << 3) + varint(1, dice.choice((2, 10, 11))),
            varint(number << 3 | 1) + bytes(8),
            delimited(number, value),
            delimited(number, value, width=dice.choice((2, 5, 6))),
            delimited(number, value, length=len(value) + dice.choice((1, 2, 2**32))),
            varint(number << 3 | 3) + value + varint(number << 3 | 4),
            varint(number << 3 | dice.choice((3, 4, 6))),
            varint(number << 3 | 5) + bytes(4),
        )
    )


def with_odd_field(message, dice):
    """Its bytes, with an odd field in it or in one of the messages within."""
    inner = [
        (field, value)
        for field, value in message.ListFields()
        if field.message_type and not field.message_type.GetOptions().map_entry
    ]
    if not inner or dice.random() < 0.35:
        parts = [message.SerializeToString(), odd_field(message.DESCRIPTOR, dice)]
        return b"".join(dice.sample(parts, 2))
    field, value = dice.choice(inner)
    *others, last = value if field.is_repeated else [value]
    parts = [other.SerializeToString() for other in others] + [with_odd_field(last, dice)]
    rest = type(message).FromString(message.SerializeToString())
    rest.ClearField(field.name)
    return b"".join(delimited(field.number, part) for part in parts) + rest.SerializeToString()


def sealed(body, stated_format=1, sign=SERVER.sign):
    head = b"GYOJI\0" + stated_format.to_bytes(2) + stranger.u32(len(body)) + body
    return head + sign(seal_statement(head))


def mutated(file, dice):
    opened = read_record(file)
    record, stated = opened.record, dice.choice([opened.format] * 9 + [1, 2, NEWEST_FORMAT + 1])
    commits = [Commit.FromString(link.commit) for link in record.links]
    # Mostly the last one, since in a signed game a change to any other breaks a later signature.
    del commits[dice.choice((len(commits), dice.randint(1, len(commits)))) :]
    at = dice.choice((-1, -1, dice.randrange(len(commits))))
    match dice.choice(("value", "value", "field", "field", "field", "byte", "body")):
        case "value":
            scramble(commits[at], dice)
        case "field":
            commits[at] = with_odd_field(commits[at], dice)
        case "byte":
            data = bytearray(commits[at].SerializeToString())
            data[dice.randrange(len(data))] ^= 1 << dice.randrange(8)
            commits[at] = bytes(data)
        case "body":
            return sealed(with_odd_field(record, dice), stated)
    return forged(record, commits, stated_format=stated)


def sealed_with_key(file, key, sign):
    record = Record.FromString(file[12:-64])
    record.keys[0].public_key = key.hex()
    return sealed(record.SerializeToString(), sign=sign)


def times_base(scalar):
    return sodium.crypto_scalarmult_ed25519_base_noclamp(scalar.to_bytes(32, "little"))


def by_hand(key, nonce, nonce_scalar, secret=7):
    """Signs with any point as the key and as the nonce."""

    def sign(statement):
        k = int.from_bytes(hashlib.sha512(nonce + key + statement).digest(), "little")
        return nonce + ((nonce_scalar + k * secret) % ORDER).to_bytes(32, "little")

    return sign


def edge_cases(file):
    """Odd files made from a sound one, each with the outcome that the format gives it."""
    record = read_record(file).record
    *commits, last = [link.commit for link in record.links]

    def ending(more):
        return forged(record, [*commits, last + more], stated_format=1)

    def unreduced(statement):
        signature = SERVER.sign(statement)
        return signature[:32] + (int.from_bytes(signature[32:], "little") + ORDER).to_bytes(
            32, "little"
        )

    key, nonce = times_base(7), times_base(5)
    twisted = sodium.crypto_core_ed25519_add(nonce, OF_ORDER_TWO)
    return {
        "a signature made by hand": (sealed_with_key(file, key, by_hand(key, nonce, 5)), "sound"),
        "a key of small order": (
            sealed_with_key(file, NEUTRAL, by_hand(NEUTRAL, nonce, 5, 0)),
            "not-sound",
        ),
        "a nonce of small order": (
            sealed_with_key(file, key, by_hand(key, NEUTRAL, 0)),
            "not-sound",
        ),
        "a nonce that needs the cofactor": (
            sealed_with_key(file, key, by_hand(key, twisted, 5)),
            "not-sound",
        ),
        "a scalar that is not reduced": (sealed(file[12:-64], sign=unreduced), "not-sound"),
        "the last moment of the year 9999": (
            ending(b"\x10" + varint(253_402_300_799_999)),
            "sound",
        ),
        "a time after the year 9999": (ending(b"\x10" + varint(253_402_300_800_000)), "not-sound"),
        "a known field of the wrong wire type": (ending(delimited(8, b"")), "not-sound"),
        "bytes as a varint": (ending(b"\x30\x00"), "not-sound"),
        "a padded varint": (ending(b"\x40" + varint(0, 10)), "sound"),
        "an unknown varint in the record": (sealed(file[12:-64] + b"\x78\x01"), "unreadable"),
        "unknown bytes in the record": (sealed(file[12:-64] + delimited(15, b"")), "not-sound"),
    }
