"""What the server does with writes that are signed wrongly, sent twice, or sent to another node."""

from gyoji.api.v1.record_pb2 import Action, Intent
from gyoji_client.keys import Signer, new_key
from tests.service.api import CONCEDE, END_TURN, fails

SIGNED = {"animals": {}, "position": {"animals": {}}, "policy": {"signed_moves": True}}


def word(key, seen, seat=None, **action):
    return key.sign(
        Intent(
            game_id=seen.game_id,
            seat=seat,
            version=seen.version,
            chain_hash=seen.chain_hash,
            action=Action(**action),
        )
    )


async def sit(api, created, seat):
    key = Signer(new_key())
    signed = word(key, created.receipt, join={"public_key": key.public_key})
    return key, await api.sit(created, seat, public_key=key.public_key, signed=signed)


async def test_a_client_that_cannot_sign_is_told_so_and_keeps_its_invite(api):
    created = await api.CreateGame(**SIGNED)
    with fails("FAILED_PRECONDITION", "SIGNATURE_NEEDED"):
        await api.sit(created, 0)
    key, _ = await sit(api, created, 0)
    signed = word(Signer(new_key()), created.receipt, join={"public_key": key.public_key})
    with fails("INVALID_ARGUMENT", "BAD_SIGNATURE"):
        await api.sit(created, 1, public_key=key.public_key, signed=signed)
    with fails("INVALID_ARGUMENT", "SIGNATURE_UNWANTED"):
        await sit(api, await api.CreateGame(sheep={}), 0)


async def test_only_a_rightly_signed_write_is_made_and_only_once_on_any_node(shared_site):
    one, other = await shared_site.start(), await shared_site.start()
    created = await one.CreateGame(**SIGNED)
    (key, ann), (bos_key, bo) = await sit(other, created, 0), await sit(one, created, 1)
    seen = (await ann.at(one).GetGame()).receipt
    right = word(key, seen, 0, command=END_TURN)
    elsewhere = type(seen)(game_id=seen.game_id, version=3, chain_hash=bytes(32))
    for signed, code, reason in (
        (None, "FAILED_PRECONDITION", "SIGNATURE_NEEDED"),
        (word(bos_key, seen, 0, command=END_TURN), "INVALID_ARGUMENT", "BAD_SIGNATURE"),
        (word(key, seen, 0, command=CONCEDE), "INVALID_ARGUMENT", "WRONG_INTENT"),
        (word(key, elsewhere, 0, command=END_TURN), "ABORTED", "ROLLED_BACK"),
        ({"intent": bytes(30_000)}, "RESOURCE_EXHAUSTED", "TOO_LARGE"),
    ):
        with fails(code, reason):
            await ann.SubmitCommand(expected_version=3, command=END_TURN, signed=signed)
    move = {"request_id": "1", "expected_version": 3, "command": END_TURN, "signed": right}
    answer = await ann.SubmitCommand(**move)
    assert await ann.at(one).SubmitCommand(**move) == answer
    signed = word(bos_key, answer.receipt, 1, command=END_TURN)
    await bo.SubmitCommand(expected_version=4, command=END_TURN, signed=signed)
    with fails("ABORTED", "STALE_VERSION"):
        await ann.SubmitCommand(expected_version=5, command=END_TURN, signed=right)
    thief = Signer(new_key())
    signed = word(thief, answer.receipt, 0, replace_key=thief.public_key)
    with fails("FAILED_PRECONDITION", "KEY_NOT_ALLOWED"):
        await ann.ReplaceKey(public_key=thief.public_key, signed=signed)
    assert (await ann.VerifyGame()).verdict.sound
