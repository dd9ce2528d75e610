"""What a game tells the conformance suite about itself, and the games that the checks share."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any

from google.protobuf.message import Message

from gyoji.api.common.v1.table_pb2 import Shuffled
from gyoji_domain.bots.trials import usual_decks
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.rules import AnyRules
from gyoji_domain.engine.viewer import Viewer
from gyoji_testing.odd_commands import OddCommands, just_outside
from gyoji_testing.playouts import PlayedMove, Playout, Setup, moves_of, play_many


class Plug:
    rules: type[AnyRules]
    """The game."""
    has_secrets = True
    """False if every viewer knows the whole position. It then needs no `disguise`."""
    public_fields: Sequence[str] | None = None
    """The position's fields that everyone knows, such as `players.score`. `disguise` must change
    all the others. Until this is set, those that it never changes are named in a warning."""
    revealing: tuple[type[Message], ...] = ()
    """Event types that rightly tell a viewer a secret which their view does not then keep."""
    announcing: tuple[type[Message], ...] = ()
    """Event types that rightly tell others more about a move than their views then keep."""
    shuffling: tuple[type[Message], ...] = (Shuffled,)
    """Event types whose `order` a checker can test against the seed, without the game's rules."""
    reshuffles = True
    """False if the deal hides something from everyone that a rewind must leave as it is."""
    accepts_every_fitting_answer = True
    """False if a choice can have conditions beyond its candidates, minimum and maximum."""

    games = 40
    """How many random games to play, going round the setups."""
    probes = 150
    """At how many of those games' steps to run the costly checks."""
    games_per_hash_seed = 4
    hypothesis_games = 10
    longest = 2000
    """A game with more commands than this is taken never to end."""

    def setups(self) -> Sequence[Setup]:
        """A `Setup` for each variant of the rules. By default, one for each number of seats."""
        game, variants = self.rules, []
        for seats in range(game.seat_range[0], game.seat_range[1] + 1) if game.seat_range else ():
            with suppress(BadInput):  # As when a game of pairs refuses an odd number.
                variants.append(game(game.messages.Options(**{game.seats_option: seats})))
        return [Setup(rules, usual_decks(rules)) for rules in variants or [game()]]

    def disguise(self, position: Any, viewer: Viewer, rng: Random) -> None:
        """Change, in place, all that the viewer cannot know. Use neither `view` nor `imagine`."""
        if self.has_secrets:
            raise NotImplementedError("Write `disguise`, or set `has_secrets = False`.")

    def is_another_way_to_pay(self, command: Message, listed: Sequence[Message]) -> bool:
        """Whether an accepted command differs from a listed one only in how it is paid for."""
        return False

    def odd_commands(
        self, rules: AnyRules, state: Any, seat: int, rng: Random
    ) -> Iterable[Message]:
        """Commands to try besides those that the suite makes up."""
        return ()

    def amendments(self, rules: AnyRules, state: Any, rng: Random) -> Iterable[Message]:
        """Some changes that a judge might try here. They may be bad input."""
        return ()

    @classmethod
    @cache
    def playouts(cls) -> list[Playout]:
        return play_many(cls(), cls.games)

    @classmethod
    @cache
    def steps(cls) -> list[PlayedMove]:
        return [step for playout in cls.playouts() for step in playout.steps]

    @classmethod
    @cache
    def probed_steps(cls) -> list[PlayedMove]:
        """Half at random, and half spread over the kinds of step, so that rare ones are in."""
        rng = Random(0)
        by_kind: dict[object, PlayedMove] = {}
        shuffled = rng.sample(cls.steps(), len(cls.steps()))
        for step in shuffled[cls.probes // 2 :]:
            by_kind.setdefault((type(step.command), *(f.rule for f in step.facts[:2])), step)
        return shuffled[: cls.probes // 2] + list(by_kind.values())[: cls.probes // 2]

    @classmethod
    @cache
    def _odd(cls) -> OddCommands:
        return OddCommands(cls.rules.messages.Command, [step.command for step in cls.steps()])

    def commands_to_try(self, step: PlayedMove, seat: int, rng: Random) -> list[Message]:
        """Includes the other seats' legal actions, which may name what this seat cannot see."""
        rules, state = step.rules, step.state
        listed = [c for anyone in range(rules.seats) for c in moves_of(rules, state, anyone)]
        return [
            *rng.sample(listed, min(8, len(listed))),
            *self._odd().around(listed, rng),
            *just_outside(rules.legal(state, seat)),
            *self.odd_commands(rules, state, seat, rng),
        ]
