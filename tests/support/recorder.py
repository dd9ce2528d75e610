"""A game with no server, and all that a server would add: time, requests, receipts and keys."""

from gyoji.api.v1.record_pb2 import Action, Actor, Commit, Creation, Record, SigningKey
from gyoji_domain.audit import recorder
from gyoji_domain.audit.receipt_terms import unsigned_receipt
from gyoji_domain.audit.record_file import write_record
from gyoji_domain.audit.signatures import request_digest


class Recorder(recorder.Recorder):
    """Time passes only when `now_ms` is raised."""

    def __init__(self, options, packs=(), seed="", position=None, revision=None, now_ms=0, **terms):
        self.now_ms, terms = now_ms, Creation(**terms)
        super().__init__(options, packs, seed, position=position, revision=revision, terms=terms)

    def dispute(self, seat, complaint):
        return self.act(Actor(seat=seat), Action(dispute=complaint))

    def remedy(self, judge, remedy):
        return self.act(Actor(judge=judge), Action(remedy=remedy))

    def act(self, actor, action, request=None, signed=None):
        """With the API's `request` for it, a write's receipt can be made."""
        commit = Commit(time_ms=self.now_ms, actor=actor, action=action, signed=signed)
        commit.request_digest = request_digest(*_call(request))
        return self.commit(commit)

    def receipt(self, signer, version=0, request=None, seat=None):
        """The receipt that a server would give for a version, by default the latest."""
        match = self.past(version) if version else self.match
        actor = self.commits[match.version - 1].actor
        if request is not None and actor.HasField("seat"):
            seat = actor.seat
        receipt = unsigned_receipt(match, self.links[match.version - 1].hash, seat)
        receipt.method, receipt.request = _call(request)
        signer.sign_receipt(receipt)
        return receipt

    def seal(self, signer=None, keys=()):
        if signer is None:
            return super().seal()
        record = Record(
            game_id=self.match.game_id,
            keys=keys or [SigningKey(public_key=signer.public_key)],
            packs=map(self.packs, self.match.creation.packs),
            links=self.links,
        )
        return write_record(record, signer)


def _call(request):
    if request is None:
        return "", b""
    return request.DESCRIPTOR.name.removesuffix("Request"), request.SerializeToString()
