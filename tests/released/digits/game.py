"""Digits, a game as the first release required one to be written. It must keep working."""

import grpc

from gyoji.api.common.v1.choice_pb2 import Candidate, Choice, Choose
from gyoji_domain.engine.errors import BadInput, BrokenInvariant, Refusal
from gyoji_domain.engine.rule_book import load_rule_book
from gyoji_domain.engine.rules import Rules
from gyoji_domain.engine.table import State
from gyoji_domain.engine.viewer import SPECTATOR
from gyoji_domain.engine.visibility import Visibility, public, showing

pb = grpc.protos("tests/released/digits/tiny.proto")
DIGITS = "123456789"


def masked(position, viewer):
    seen = pb.Position.FromString(position.SerializeToString())
    if not viewer.sees_all:
        seen.deck[:] = "?" * len(seen.deck)
    seen.hands[:] = [h if viewer.knows(s) else "?" * len(h) for s, h in enumerate(position.hands)]
    return seen


class Digits(State):
    def __init__(self, position):
        self.outcome = None
        self.now = pb.Position.FromString(position.SerializeToString())

    def clone(self):
        twin = type(self)(self.now)
        twin.outcome = self.outcome
        return twin


class DigitsRules(Rules):
    id, seats, revision = "digits", 2, 1
    concession_rule = timeout_rule = "T3"
    visibility = Visibility(
        {
            pb.Shuffled: showing(),
            pb.Drew: showing("seat", to_owner=("card",)),
            pb.Played: public,
            pb.Passed: public,
            pb.Placed: lambda event, _: pb.Placed(position=masked(event.position, SPECTATOR)),
        }
    )

    def __init__(self, options=None, packs=None):
        self.options = options

    @classmethod
    def rule_book(cls):
        return load_rule_book(__package__) + load_rule_book("gyoji_domain.engine")

    def catalog(self, card_ids=None):
        return pb.Catalog()

    def new_state(self):
        return Digits(pb.Position(hands=["", ""], scores=[0, 0]))

    def start(self, table, decks):
        shuffled = table.emit(pb.Shuffled(order=table.shuffled(DIGITS, 0)), "T1")
        for seat in (0, 1, 0, 1):
            table.emit(pb.Drew(seat=seat, card=table.state.now.deck[0]), "T1", cause=shuffled)

    def check(self, state, seat, command):
        return None if command in DigitsRules.legal(self, state, seat) else Refusal("NOT_NOW", "T2")

    def decide(self, table, seat, command):
        now = table.state.now
        if isinstance(command, pb.Play):
            table.emit(pb.Played(card=command.card), "T2")
            return
        if command.picks and now.deck:
            table.emit(pb.Drew(seat=seat, card=now.deck[0]), "T2")
        passed = table.emit(pb.Passed(), "T2")
        if not now.hands[seat]:
            winner = int(now.scores[1] >= now.scores[0])
            table.end("HAND_EMPTY", "T3", winners=[winner], cause=passed)

    def evolve(self, state, event):
        now = state.now
        match event:
            case pb.Shuffled():
                now.deck[:] = event.order
            case pb.Drew():
                now.hands[event.seat] += now.deck.pop(0)
            case pb.Played():
                now.hands[now.turn] = now.hands[now.turn].replace(event.card, "", 1)
                now.scores[now.turn] += int(event.card)
                now.asked = True
            case pb.Passed():
                now.turn, now.asked = 1 - now.turn, False
            case pb.Placed():
                now.CopyFrom(event.position)

    def waiting_for(self, state):
        return [state.now.turn]

    def legal(self, state, seat):
        if seat != state.now.turn:
            return []
        if state.now.asked:
            return [Choose(picks=["draw"]), Choose()]
        return [pb.Play(card=card) for card in dict.fromkeys(state.now.hands[seat])]

    def check_invariants(self, state):
        if len(state.now.deck) + len("".join(state.now.hands)) > len(DIGITS):
            raise BrokenInvariant("There are too many cards.")

    def view(self, state, viewer):
        return masked(state.now, viewer)

    def redact(self, event, viewer):
        return self.visibility.redact(event, viewer)

    def choice(self, state, seat, voice):
        if seat != state.now.turn or not state.now.asked:
            return None
        draw = Candidate(id="draw", label=voice.say("Draw", "引く"), copies=1)
        return Choice(prompt=f"{draw.label}?", candidates=[draw], maximum=1, rule="T2")

    def describe(self, event, voice):
        return f"{voice.say('Event', '出来事')}: {type(event).__name__} {event}"

    def labels(self, view, commands, voice):
        return [f"{type(command).__name__} {command}" for command in commands]

    def position(self, state):
        return state.clone().now

    def check_position(self, position):
        if not len(position.hands) == len(position.scores) == self.seats:
            raise BadInput("Give two hands and two scores.")

    def set_position(self, table, position, rule, cause=0):
        table.emit(pb.Placed(position=position), rule, cause=cause)

    def imagine(self, view, stream):
        def guessed(cards):
            return "".join(DIGITS[stream.below(9)] if card == "?" else card for card in cards)

        position = Digits(view).now
        position.deck[:] = guessed(view.deck)
        position.hands[:] = [guessed(hand) for hand in view.hands]
        return position

    def reshuffle(self, table, rule, cause):
        table.emit(pb.Shuffled(order=table.shuffled(table.state.now.deck, 0)), rule, cause=cause)

    def amend(self, table, amendments, rule, cause):
        raise BadInput("This game has no amendments.")
