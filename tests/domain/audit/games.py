"""Games to audit, and a forger who holds the server's key."""

import random
from functools import cache

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.v1.audit_pb2 import VERDICT_OUTCOME_NOT_SOUND, VERDICT_OUTCOME_SOUND
from gyoji.api.v1.dispute_pb2 import Complaint, Remedy
from gyoji.api.v1.envelopes_pb2 import Command, Options, Position
from gyoji.api.v1.game_pb2 import Policy, TimeControl
from gyoji.api.v1.record_pb2 import Action, Actor, Commit, Link, Record, SigningKey
from gyoji_domain.audit.record_file import read_record, take_apart, write_record
from gyoji_domain.audit.signatures import Signer, handover_statement
from tests.domain.audit import stranger
from tests.support.recorder import Recorder

SERVER, SUCCESSOR, OUTSIDER = (Signer(bytes([n]) * 32) for n in (1, 2, 3))
SEED = bytes(range(32))
NAMES = ("Alice", "Bob")


def seated(kind, seed=SEED, names=NAMES, decks=("carnivores", "ocean"), **creation):
    game = Recorder(Options(**{kind: {}}), seed=seed, game_id="game-1", **creation)
    for seat in range(game.rules.seats):
        deck = Deck(name=decks[seat]) if game.rules.starter_decks() else None
        game.join(seat, names[seat], deck, entropy=f"entropy {seat}")
    return game


def play_on(game, moves, seed=0):
    dice = random.Random(seed)
    for _ in range(moves):
        if not game.match.waiting_for:
            break
        seat = game.match.waiting_for[0]
        game.now_ms += 1500
        game.move(seat, dice.choice(game.rules.legal(game.match.state, seat)))
    return game


@cache
def eventful(kind, names=NAMES, statement="That cannot be right."):
    """A game with a clock, both kinds of dispute, and a rewind. Do not change it."""
    clock = TimeControl(bank={"seconds": 600}, increment={"seconds": 2})
    policy = Policy(hold_record=True)
    game = seated(kind, names=names, clock=clock, policy=policy, now_ms=1_700_000_000_000)
    play_on(game, 30 if kind == "animals" else 3)
    last = game.commits[-1]
    game.dispute(0, Complaint(statement=statement, sequence=last.events[-1].sequence))
    refused = {"command": Command(choose={"picks": ["nothing"]}), "version": last.version}
    game.dispute(0, Complaint(statement=statement, refused=refused))
    game.act(Actor(judge="Kimura"), Action(open=True))
    rewind = Remedy(reason=statement, dispute=1, rewind={"before_version": last.version})
    game.remedy("Kimura", rewind)
    play_on(game, 3, seed=1)
    if game.match.waiting_for:
        game.move(0, Command(concede={}))
    game.act(Actor(judge="Kimura"), Action(release=True))
    return game


def handed_over(*signers):
    keys = [SigningKey(public_key=signer.public_key) for signer in signers]
    for old, key in zip(signers, keys[1:], strict=False):
        key.endorsement = old.sign(handover_statement(key.public_key))
    return keys


def copy_of(game):
    """Its record and its commits, free to be changed."""
    record = read_record(game.seal(SERVER)).record
    return record, [Commit.FromString(link.commit) for link in record.links]


def forged(record, commits, seed=SEED, stated_format=0):
    """A file with those commits, chained afresh and sealed with the server's own key."""
    links, head = [], bytes(32)
    for version, commit in enumerate(commits, 1):
        stored = commit if isinstance(commit, bytes) else commit.SerializeToString()
        head = stranger.link(seed, version, head, stored)
        links.append(Link(commit=stored, hash=head))
    forgery = Record(game_id=record.game_id, keys=record.keys, packs=record.packs, links=links)
    return write_record(forgery, SERVER, stated_format)


def results(verdict):
    """The names of the claims that were proved, that failed, and that were not proved."""
    proved, wrong, unproved = ({c.name for c in verdict.claims if c.result == n} for n in (1, 2, 3))
    assert not proved & unproved
    return [proved, wrong, unproved]


def failed(verdict):
    assert (verdict.outcome == VERDICT_OUTCOME_NOT_SOUND) == bool(results(verdict)[1])
    assert verdict.sound == (verdict.outcome == VERDICT_OUTCOME_SOUND)
    return results(verdict)[1]


def buried_and_rewound(revision=None, game_id="game-1"):
    """Sheep: two cards are buried at version 4, and version 6 rewinds the move after that."""
    hand = ["bury_cards", "gain_three", "merge", "shelter", "duplicate"]
    position = Position(sheep={"hand": hand, "deck": ["gain_ones", "promote", "enemy_grows"]})
    game = Recorder(
        Options(sheep={}), seed=SEED, position=position, game_id=game_id, revision=revision
    )
    game.join(0, "Alice", entropy="entropy")
    game.move(0, Command(sheep={"play_card": {"card_id": "bury_cards"}}))
    game.move(0, Command(choose={"picks": ["shelter", "merge"]}))
    game.move(0, Command(sheep={"play_card": {"card_id": "gain_three"}}))
    game.remedy("Kimura", Remedy(reason="A slip.", rewind={"before_version": 5}))
    return game


UNKNOWN_FIELD = b"\xfa\x07\x00"


def too_new(what):
    """An honest record as a later Gyoji might write it, by what this one lacks."""
    record, commits = copy_of(buried_and_rewound(revision=1))
    if what == "revision":
        commits[0].action.create.revision = 99
    else:
        commits[-1].events[-1].ClearField("sheep")
        commits[-1].events[-1].MergeFromString(UNKNOWN_FIELD)
    if what == "game":
        commits[0].action.create.options.ParseFromString(UNKNOWN_FIELD)
        commits[0].events[0].match.game_created.kind = "eights"
    return forged(record, commits, stated_format=99 if what == "format" else 1)


def rechained_wrongly(data):
    """The file with one wrong hash in its chain, sealed again."""
    file = take_apart(data)
    file.record.links[2].hash = bytes(32)
    return write_record(file.record, SERVER, file.format)


def _receipt_with(game, signer, **changes):
    """Changed after the server signed it, and then signed by `signer`, if there is one."""
    receipt = game.receipt(SERVER)
    for name, value in changes.items():
        setattr(receipt, name, value)
    if signer:
        signer.sign_receipt(receipt)
    return receipt


WORTHLESS_RECEIPTS = {
    "a stranger's, of a later version": lambda game: _receipt_with(game, OUTSIDER, version=9999),
    "a stranger's, of another game": lambda game: _receipt_with(game, OUTSIDER, game_id="other"),
    "an edited hash": lambda game: _receipt_with(game, None, chain_hash=bytes(32)),
    "an edited time": lambda game: _receipt_with(game, None, time_ms=5),
    "an edited seat": lambda game: _receipt_with(game, None, seat=0),
    "one made a refusal": lambda game: _receipt_with(game, None, refusal="TOO_LATE"),
}
