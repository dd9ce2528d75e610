"""How a game of animals stands, for the bots. A point of an animal's attack is worth 1.

It reads stats and the shape of abilities, never a card's id, so it serves any pack.
"""

import math
from collections.abc import Sequence
from functools import cache
from operator import itemgetter

from google.protobuf.message import Message

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1.command_pb2 import Attack, Charge, DropEquipment, EndTurn, PassWindow
from gyoji.api.animals.v1.event_pb2 import MOVE_CHARGED, MOVE_PLAYED, CardMoved, TurnStarted
from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji_domain.animals.cards.definitions import (
    BITE,
    DIVE,
    FLYING,
    GUARD,
    POISON,
    REACH,
    SWIM,
    Definition,
)
from gyoji_domain.animals.play.obstacles import is_swift, to_reaching
from gyoji_domain.animals.state.budget import STEPS_AN_EVENT
from gyoji_domain.animals.state.energy import INSTANT
from gyoji_domain.animals.state.game import AnimalsState, Player
from gyoji_domain.animals.state.pieces import Animal, Modifier, Piece
from gyoji_domain.bots.appraisal import Appraisal, Summary
from gyoji_domain.engine.rule_book import load_data
from gyoji_domain.engine.table import Fact

_CARD_IN_HAND = 1.0
_HEALTH = 0.8
_ABILITY = 0.7
_KEYWORDS = {FLYING: 1.0, REACH: 0.3, BITE: 0.6, POISON: 2.0, GUARD: 0.8}
_PREVENTION, _PLENTY_OF_PREVENTION = 1.2, 4
_COUNTER, _PLENTY_OF_COUNTERS = 0.3, 6
_NEXT_ENERGY = (3.0, 3.0, 3.0, 2.6, 2.2, 1.8, 1.3, 0.8, 0.4, 0.2, 0.2, 0.2)
"""What one more energy is worth to a player who has so many."""
_LETHAL, _IN_DANGER = 200.0, 20.0
# More than this is worth no more, so that no pack can tempt a bot into an endless turn.
_PLENTY_OF_LIFE, _PLENTY_OF_A_STAT = 60, 40


class AnimalsAppraisal(Appraisal[AnimalsState]):
    playouts = 96
    breadth = 10
    horizon = 2
    weights = load_data(__package__, "weights.yaml")

    def score(self, state: AnimalsState, seat: int) -> float:
        me, foe = state.players[seat], state.players[1 - seat]
        my_animals, my_blow = _battle_zone(state, me)
        foes_animals, foes_blow = _battle_zone(state, foe)
        my_turn = state.turn_seat == seat
        score = my_animals + _possessions(me) + _hand(state, me)
        score -= foes_animals + _possessions(foe) + _CARD_IN_HAND * len(foe.hand)
        score += _safety(min(me.life, _PLENTY_OF_LIFE), foes_blow, not my_turn)
        score -= _safety(foe.life, my_blow, my_turn)
        if state.field is not None:
            score += (_CARD_IN_HAND + 0.3) * (1 if state.field.seat == seat else -0.3)
        return score

    def log_odds(self, state: AnimalsState, seat: int) -> float:
        return self.weigh(state, seat)

    def features(self, state: AnimalsState, seat: int) -> Sequence[tuple[str, float]]:
        """How the player whose turn begins stands, and how the other does."""
        mover, other = state.in_turn_order()
        sign = 1 if seat == mover.seat else -1
        features: list[tuple[str, float]] = [("base", sign)]
        for side, player, foe in (("mover", mover, other), ("other", other, mover)):
            standing = _standing(state, player, foe).items()
            features += [(f"{side} {name}", sign * value) for name, value in standing]
        return features

    def turn(self, state: AnimalsState) -> int:
        return state.turn

    def unsettled(self, state: AnimalsState) -> bool:
        return state.pause is not None

    def is_pass(self, move: Message) -> bool:
        return type(move) in (EndTurn, PassWindow)

    def instinct(self, state: AnimalsState, seat: int, moves: Sequence[Message]) -> Message | None:
        player = state.players[seat]
        if player.may_redraw:
            return Choose(picks=_unwanted([state.cards[card] for card in sorted(player.hand)]))
        if player.charged:
            return None
        charges = [move for move in moves if type(move) is Charge]
        if len(charges) > 1:
            return max(charges, key=lambda c: _need(state, player, state.cards[c.card].colour))
        return charges[0] if charges else None

    def worth_trying(
        self, state: AnimalsState, seat: int, moves: Sequence[Message]
    ) -> Sequence[Message]:
        return [move for move in moves if not _is_pointless(state, move)]

    def effort(self, state: AnimalsState, events: int) -> int:
        """Copying and scoring a table take steps too, by its size."""
        size = 40 + 2 * len(state.things)
        for player in state.players:
            size += 3 * len(player.hand) + len(player.protections)
            for animal in player.animals:
                size += 4 + len(animal.modifiers) + len(animal.auras)
        return state.steps + STEPS_AN_EVENT * events + size

    def summarise(self, facts: Sequence[Fact]) -> Summary:
        played: tuple[list[str], ...] = ([], [])
        turns, first_seat = 0, None
        for fact in facts:
            event = fact.event
            if type(event) is CardMoved:
                if event.move in (MOVE_PLAYED, MOVE_CHARGED):
                    played[event.seat].append(event.card)
            elif type(event) is TurnStarted:
                turns += 1
                if first_seat is None:
                    first_seat = event.seat
        return Summary(played, turns, first_seat)


APPRAISAL = AnimalsAppraisal


def _standing(state: AnimalsState, player: Player, foe: Player) -> dict[str, float]:
    animals, blow = _battle_zone(state, player)
    return {
        "animals": animals,
        "blow": min(blow, foe.life),
        "hand": _hand(state, player),
        "possessions": _possessions(player),
        "life": math.sqrt(max(0, min(player.life, _PLENTY_OF_LIFE))),
        "life left to foe": math.sqrt(max(0, foe.life - blow)),
        "lethal": blow >= foe.life,
    }


def _battle_zone(state: AnimalsState, player: Player) -> tuple[float, int]:
    """What the animals are worth, and what they can deal in this turn or else in the next."""
    on_turn = state.turn_seat == player.seat
    worth, blows = 0.0, []
    for animal in player.animals:
        attack, health, presence = animal.attack, animal.health, 1.0
        for modifier in animal.modifiers:
            if modifier.until_turn:
                attack -= modifier.attack
                health -= modifier.health
            if modifier.binds:
                presence *= 0.85 if modifier.until_turn else 0.1
            elif modifier.restrains:
                presence *= 0.9 if modifier.until_turn else 0.4
        if not state.damage_heals:
            health -= animal.damage
        body = _body(attack, health)
        if animal.card.becomes:
            grown = state.cards[animal.card.becomes]
            body = (body + _body(grown.attack, grown.health)) / 2
        if animal.modifiers or animal.auras:
            body += _protection(animal.modifiers + animal.auras)
        if animal.counters:
            body += _counters(animal)
        is_mute = animal.silenced and not animal.bound
        traits = 0.0 if is_mute else _traits(animal.card, animal.keywords)
        worth += presence * (1 + body + traits + animal.submerged)
        if animal.restrained:
            continue
        if not on_turn:
            blows.append((attack, animal))
        elif animal.id not in player.exhausted and (
            animal.arrived != state.turn or is_swift(state, animal)
        ):
            blows.append((animal.attack, animal))
    for opposing in state.players[1 - player.seat].animals:
        if opposing.keywords & GUARD:
            _spend_on_guard(state, blows, opposing)
    return worth, sum([attack for attack, _ in blows])


def _body(attack: int, health: int) -> float:
    return min(attack, _PLENTY_OF_A_STAT) + _HEALTH * min(health, _PLENTY_OF_A_STAT)


def _spend_on_guard(state: AnimalsState, blows: list[tuple[int, Animal]], guard: Animal) -> None:
    """Take out the blows that a guard will draw, or a bot would save them for the player."""
    health = guard.health - guard.damage
    prevented = sum(modifier.prevents for modifier in guard.modifiers + guard.auras)
    able = [blow for blow in blows if to_reaching(state, blow[1], guard) is None]
    able.sort(key=itemgetter(0))
    while able and health > 0:
        blow = next((blow for blow in able if blow[0] - prevented >= health), able[-1])
        able.remove(blow)
        blows.remove(blow)
        health -= max(0, blow[0] - prevented)


def _protection(modifiers: Sequence[Modifier]) -> float:
    """Prevention that is about to expire is worth little."""
    amount = sum(m.prevents * (0.3 if m.until_turn else 1) for m in modifiers if m.prevents)
    return _PREVENTION * min(amount, _PLENTY_OF_PREVENTION)


def _counters(piece: Piece) -> float:
    """Only those that the card's own abilities read, since another's may as well be a curse."""
    read = sum(piece.counters.get(name, 0) for name in piece.card.counters_read)
    return _COUNTER * min(read, _PLENTY_OF_COUNTERS)


def _traits(card: Definition, keywords: int = 0) -> float:
    return _ABILITY * card.standing_abilities + _keywords(keywords)


@cache
def _keywords(keywords: int) -> float:
    return sum(worth for bit, worth in _KEYWORDS.items() if keywords & bit)


def _safety(life: int, blow: int, now: bool) -> float:
    """What life is worth under a blow. The last points count most.

    A blow that can be dealt now counts almost in full, so that a bot weighs each battle against
    the attack on the player that it gives up, and makes that attack last.
    """
    left = life - blow * (0.9 if now else 0.4)
    worth = 0.15 * left + 4.5 * math.sqrt(max(left, 0))
    return worth if blow < life else worth - (_LETHAL if now else _IN_DANGER)


def _possessions(player: Player) -> float:
    worth = sum(_NEXT_ENERGY[: len(player.energy)]) + 0.9 * player.ready[INSTANT]
    worth += 0.03 * min(sum(player.ready), len(_NEXT_ENERGY)) + 0.3 * len(player.drop_users)
    for piece in player.equipment:
        worth += 1.2 * min(piece.bonus()[0], _PLENTY_OF_A_STAT) + _traits(piece.card)
        worth += _counters(piece)
    if player.protections:
        worth += _protection(player.protections)
    # Drawing the last card loses (A8.5).
    return worth - 60 / (len(player.deck) + 1)


def _hand(state: AnimalsState, player: Player) -> float:
    cards = [state.cards[card] for card in player.hand]
    colours: list[int] = [piece.card.colour for piece in player.energy]
    charged = len(colours)
    colours += [card.colour for card in cards if card.kind == pb.KIND_ENERGY]
    worth = 0.55 * sum(_NEXT_ENERGY[charged : len(colours)])
    swimmer = 0.3 if state.on_water else 0.0
    for card in cards:
        if card.kind != pb.KIND_ENERGY:
            means = colours.count(card.paid_with) if card.paid_with else len(colours)
            worth += _CARD_IN_HAND + 0.05 * (min(card.cost, 10) if card.cost <= means else -4)
            if card.keywords & (SWIM | DIVE):
                worth += swimmer
    return worth


def _is_pointless(state: AnimalsState, move: Message) -> bool:
    if type(move) is Attack:
        attacker, target = state.things[move.attacker_id], state.things[move.target_id]
        if isinstance(attacker, Animal) and isinstance(target, Animal):
            return not state.reacting and _only_dies(attacker, target)
    if type(move) is DropEquipment:
        piece = state.things[move.object_id]
        return not isinstance(piece, Player) and not piece.card.abilities
    return type(move) is PassWindow and move.rest_of_turn


def _only_dies(attacker: Animal, target: Animal) -> bool:
    """Whether the attacker would die for less than half of its target, and nothing else happen."""
    return (
        target.attack >= attacker.health - attacker.damage
        and 2 * attacker.attack < target.health - target.damage
        and not (attacker.keywords & POISON or attacker.card.abilities)
    )


def _unwanted(hand: Sequence[Definition]) -> list[str]:
    """An opening hand wants three or four energy, and things to spend them on."""
    energy = [card.id for card in hand if card.kind == pb.KIND_ENERGY]
    dearest_kept = min(len(energy) + 1, 4) if len(energy) > 1 else 0
    dear = [card.id for card in hand if card.kind != pb.KIND_ENERGY and card.cost > dearest_kept]
    return sorted(dear + energy[4:])


def _need(state: AnimalsState, player: Player, colour: int) -> float:
    """How much nearer one more energy of a colour brings the player's animals."""
    have = sum(piece.card.colour == colour for piece in player.energy)
    return sum(
        weight / (card.cost - have)
        for weight, pile in ((1.0, player.hand), (0.02, sorted(player.deck)))
        for card in map(state.cards.__getitem__, pile)
        if card.paid_with == colour and card.cost > have
    )
