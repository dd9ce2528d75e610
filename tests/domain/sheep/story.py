"""A game of sheep on a position with only the pieces that matter."""

from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji.api.sheep.v1.command_pb2 import PlayCard, TurnUp
from gyoji.api.sheep.v1.options_pb2 import Options
from gyoji.api.sheep.v1.position_pb2 import Position
from gyoji_domain.engine.chance import Chance
from gyoji_domain.engine.table import Table
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.engine.voice import Voice
from gyoji_domain.sheep.rules import SheepRules

FILLER = "gain_three"


def shows(*rule_ids):
    """Say which rules a test shows."""

    def mark(test):
        test.rule_ids = rule_ids
        return test

    return mark


def choose(*picks):
    return Choose(picks=map(str, picks))


class Game:
    """Piles of event cards are written as words. Fillers make the cards up to 27."""

    def __init__(self, flock=(), *, key=b"story", rules=None, **position):
        named = []
        for pile in position.keys() & {"hand", "deck", "buried", "discard", "removed"}:
            position[pile] = position[pile].split()
            named += position[pile]
        self.rules = rules or SheepRules(Options(cards=named + [FILLER] * (27 - len(named))))
        self.table = Table(self.rules, self.rules.new_state(), Chance(key))
        written = Position(flock=flock, **position)
        self.rules.check_position(written)
        self.rules.set_position(self.table, written, "G1.6")

    @classmethod
    def dealt(cls, cards=(), key=b"story"):
        game = cls.__new__(cls)
        game.rules = SheepRules(Options(cards=cards))
        game.table = Table(game.rules, game.rules.new_state(), Chance(key))
        game.rules.start(game.table, [[]])
        return game

    def send(self, command):
        assert self.refusal(command) is None
        self.table.facts.clear()
        self.table.play(0, command)
        self.rules.check_invariants(self.table.state)
        return self

    def play(self, card_id):
        return self.send(PlayCard(card_id=card_id))

    def pick(self, *picks):
        return self.send(choose(*picks))

    def turn_up(self, rank):
        return self.send(TurnUp(rank=rank))

    def amend(self, *changes):
        self.table.facts.clear()
        self.table.state.outcome = None
        with self.table:
            self.rules.amend(self.table, changes, "G3.3", 0)
        self.rules.check_invariants(self.table.state)
        return self

    def label(self, command):
        return self.rules.name_command(self.table.state, 0, command, Voice())

    def refusal(self, command):
        refusal = self.rules.check(self.table.state, 0, command)
        return refusal and (refusal.reason, refusal.rule)

    def __getattr__(self, field):
        """A field of the player's view."""
        return getattr(self.view, field)

    @property
    def view(self):
        return self.rules.view(self.table.state, Viewer(0))

    @property
    def stock(self):
        return {pile.rank: pile.count for pile in self.view.stock}

    @property
    def choice(self):
        return self.rules.choice(self.table.state, 0, Voice())

    @property
    def offered(self):
        return [candidate.id for candidate in self.choice.candidates]

    @property
    def legal(self):
        return list(self.rules.legal(self.table.state, 0))

    @property
    def events(self):
        """The last command's events, each as its type and rule."""
        return [f"{type(fact.event).__name__} {fact.rule}" for fact in self.table.facts]

    @property
    def ending(self):
        outcome = self.table.state.outcome
        return outcome and ("won" if outcome.winners == [0] else "lost", outcome.rule)
