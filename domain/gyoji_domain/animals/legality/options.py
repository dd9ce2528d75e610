"""A seat's options: all that it might do, each with its obstacle, its price and its targets.

Legal commands, refusals, ways to pay, views, labels and warnings all read them.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from google.protobuf.message import Message

from gyoji.api.animals.v1 import command_pb2 as pb
from gyoji.api.animals.v1.agenda_pb2 import TOPIC_MAY
from gyoji.api.animals.v1.card_pb2 import KIND_ANIMAL, KIND_ENERGY, KIND_EQUIPMENT, SCOPE_SELF
from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji_domain.animals.cards.abilities import Ability, Cost, Effect
from gyoji_domain.animals.legality.choices import ability_in_question
from gyoji_domain.animals.play import costs, obstacles, refusals
from gyoji_domain.animals.play.plays import play_targets
from gyoji_domain.animals.state.budget import OverBudget
from gyoji_domain.animals.state.energy import Purse, usual_payment
from gyoji_domain.animals.state.game import AnimalsState, Player, Thing
from gyoji_domain.animals.state.pieces import Animal, Piece
from gyoji_domain.animals.state.selectors import Evaluator
from gyoji_domain.engine.errors import Refusal

AGREEING_SINCE = 3


class Price(NamedTuple):
    energy: int = 0
    life: int = 0
    """All that is lost by paying, with that of any equipment which comes off (A5.4)."""
    extras: Cost | None = None
    """An ability's cost, if that is part of the price."""


FREE = Price()


@dataclass(slots=True)
class Option:
    """It may be shared between calls, and is never changed."""

    obstacle: Refusal | None
    kind: type = Message
    """The class of its commands."""
    subject: Hashable = 0
    """What its command is about: a card id, an object id, or that and the place of an ability."""
    targets: Sequence[Thing] = ()
    prices: tuple[Price, ...] = ()
    payments: Sequence[Purse | None] = (None,)
    """How each price that the seat can afford is paid, unless it says otherwise (A3.6)."""
    colour: int = 0
    """The one that pays, or 0 for any."""
    aim: tuple[Evaluator, Effect] | None = None

    def find_targets(self) -> Sequence[Thing]:
        """An ability needs no target, so its own are left until they are wanted."""
        return Evaluator.candidates(*self.aim) if self.aim else self.targets


_TOO_DEAR = Option(refusals.NOT_ENOUGH_ENERGY)
_END_TURN = Option(None, pb.EndTurn)
_PASSES = Option(None, pb.PassWindow, False), Option(None, pb.PassWindow, True)


class Survey:
    """Works out one seat's options. Give it a state `with_budget`, which it spends."""

    __slots__ = ("_surcharges", "player", "seat", "state", "waiting")

    def __init__(self, state: AnimalsState, seat: int) -> None:
        self.state, self.seat, self.player = state, seat, state.players[seat]
        self.waiting = obstacles.to_turn_moves(state, seat)
        """What stops the seat from making the moves of its own turn."""
        self._surcharges: costs.Surcharges | None = None if state.lasting else ()

    def options(self) -> Iterator[Option]:
        """All but the answers to a choice, and any cards in hand that the budget does not reach."""
        state, player = self.state, self.player
        if self.waiting is None:
            found: list[Option] = []
            try:  # noqa: SIM105 (the hot path: a `try` costs nothing, a `with` two calls)
                self.hand(dict.fromkeys(player.hand), found)
            except OverBudget:
                pass
            yield from found
            for animal in player.animals:
                yield self.attack(animal)
            if player.equipment:
                yield self.attack(player)
        pieces: list[Piece] = [*player.animals, *player.equipment, *player.drop_users]
        for animal in player.animals:
            pieces += animal.equipment
        if state.field and state.field.card.at_will and state.user(state.field) == self.seat:
            pieces.append(state.field)
        for piece in pieces:
            for ability in piece.card.at_will:
                yield self.use(piece, ability)
        if self.waiting is None:
            yield _END_TURN
        elif obstacles.has_window(state, self.seat):
            yield from _PASSES
        for piece in player.equipment:
            yield self.drop(piece)

    def named_by(self, command: Message) -> Option:
        """The option that a command means. If it means none, the obstacle says why."""
        state, seat = self.state, self.seat
        match command:
            case pb.Charge(card=card) | pb.Play(card=card) if card not in self.player.hand:
                return _blocked(refusals.NOT_IN_HAND)
            case pb.Charge(card=card) if state.cards[card].kind != KIND_ENERGY:
                return _blocked(refusals.NOT_ENERGY)
            case pb.Charge(card=card):
                return self.charge(card)
            case pb.Play(card=card) if state.cards[card].kind == KIND_ENERGY:
                return _blocked(refusals.ENERGY_IS_CHARGED)
            case pb.Play(card=card):
                return self.hand([card], [])[0]
            case pb.Attack():
                thing = state.things.get(command.attacker_id)
                if isinstance(thing, Animal | Player) and thing.seat == seat:
                    return self.attack(thing)
                return _blocked(refusals.NOT_AN_ATTACKER)
            case pb.UseAbility():
                thing = state.things.get(command.object_id)
                if isinstance(thing, Piece) and (thing.seat == seat or state.is_shared(thing)):
                    for ability in thing.card.at_will:
                        if ability.index == command.ability:
                            return self.use(thing, ability)
                return _blocked(refusals.NO_SUCH_ABILITY)
            case pb.DropEquipment():
                thing = state.things.get(command.object_id)
                if isinstance(thing, Piece) and thing.seat == seat and thing.bearer:
                    return self.drop(thing)
                return _blocked(refusals.NOT_WORN)
            case pb.EndTurn():
                return _blocked(self.waiting) if self.waiting else _END_TURN
            case pb.PassWindow() if obstacles.has_window(state, seat):
                return _PASSES[command.rest_of_turn]
            case pb.PassWindow():
                return _blocked(refusals.NO_WINDOW)
            case Choose():
                return self.answer(command.picks)
            case pb.Agree() if state.revision >= AGREEING_SINCE:
                option = self.answer(["yes"])
                return option if option.kind is pb.Agree else _blocked(refusals.NOTHING_TO_PAY)
        return _blocked(refusals.UNKNOWN_COMMAND)

    def hand(self, card_ids: Iterable[str], found: list[Option]) -> list[Option]:
        """Add charging or playing each of these cards to those found. Raises OverBudget."""
        state, seat, ready, waiting = self.state, self.seat, self.player.ready, self.waiting
        if (added := self._surcharges) is None:
            added = self._surcharges = costs.surcharges(state, seat)
        to_entering = waiting or (None if state.room(seat) > 0 else refusals.BATTLE_ZONE_FULL)
        cards, most = state.cards, sum(ready)
        for card_id in card_ids:
            card = cards[card_id]
            if card.kind == KIND_ENERGY:
                found.append(self.charge(card_id))
                continue
            obstacle = to_entering if card.kind == KIND_ANIMAL else waiting
            if added or card.on_play:
                without, with_ability = costs.prices(state, seat, card, added)
                extras = card.on_play.cost if card.on_play else None
                terms = _terms(obstacle, ready, card.paid_with, without, with_ability, extras)
            elif card.cost <= most:
                terms = _terms(obstacle, ready, card.paid_with, card.cost)
            else:  # The usual case, and much the quickest.
                terms = _blocked(obstacle) if obstacle else _TOO_DEAR
            if terms.obstacle:
                found.append(terms)
                continue
            targets = None if card.kind == KIND_ANIMAL else play_targets(state, seat, card)
            if targets == []:
                obstacle = refusals.NO_BEARER if card.kind == KIND_EQUIPMENT else refusals.NO_TARGET
            prices, paid, colour = terms.prices, terms.payments, terms.colour
            found.append(Option(obstacle, pb.Play, card_id, targets or (), prices, paid, colour))
        return found

    def charge(self, card_id: str) -> Option:
        if self.waiting or self.player.charged:
            return _blocked(self.waiting or refusals.ALREADY_CHARGED)
        return _charge(card_id)

    def attack(self, attacker: Animal | Player) -> Option:
        state = self.state
        if obstacle := self.waiting or obstacles.to_attacking(state, attacker):
            return _blocked(obstacle)
        if targets := obstacles.attack_targets(state, attacker):
            return Option(None, pb.Attack, attacker.id, targets)
        return _blocked(obstacles.to_reaching(state, attacker, state.players[1 - self.seat]))

    def use(self, piece: Piece, ability: Ability) -> Option:
        try:
            obstacle = obstacles.to_using_now(self.state, self.seat, piece, ability)
        except OverBudget:
            obstacle = refusals.TOO_COSTLY
        price = self._price(piece, ability)
        payment = usual_payment(self.player.ready, price.energy, 0)
        aim = (Evaluator(self.state, self.seat, piece.id), ability.aim) if ability.aim else None
        subject = piece.id, ability.index
        return Option(obstacle, pb.UseAbility, subject, (), (price,), (payment,), 0, aim)

    def drop(self, equipment: Piece) -> Option:
        if equipment.bearer != self.player.id:
            return _blocked(refusals.ON_AN_ANIMAL)
        state, price = self.state, Price(life=equipment.bonus()[1])
        obstacle = None if obstacles.has_window(state, self.seat) else obstacles.to_any_move(state)
        return Option(obstacle, pb.DropEquipment, equipment.id, prices=(price,))

    def answer(self, picks: Sequence[str]) -> Option:
        """Agreeing to an ability has its price. Whether the picks fit is for the `menu` to say."""
        seat, pause = self.seat, self.state.pause
        if "yes" in picks and pause and (pause.seat, pause.question.topic) == (seat, TOPIC_MAY):
            user, ability = ability_in_question(self.state, pause)
            price = self._price(user, ability)
            can_name_payment = price.energy and self.state.revision >= AGREEING_SINCE
            return Option(None, pb.Agree if can_name_payment else Choose, prices=(price,))
        return Option(None, Choose)

    def _price(self, user: Thing | None, ability: Ability | None) -> Price:
        if ability is None or (cost := ability.cost) is None:
            return FREE
        life, itself = cost.life, cost.sacrifice and cost.sacrifice.scope == SCOPE_SELF
        if itself and isinstance(user, Piece) and user.bearer == self.player.id:
            life += user.bonus()[1]
        return Price(cost.energy, life, cost)


@cache
def _blocked(obstacle: Refusal) -> Option:
    return Option(obstacle)


@lru_cache(maxsize=256)
def _charge(card_id: str) -> Option:
    return Option(None, pb.Charge, card_id)


@lru_cache(maxsize=16384)
def _terms(
    obstacle: Refusal | None,
    ready: Purse,
    colour: int,
    without: int | None,
    with_ability: int | None = None,
    extras: Cost | None = None,
) -> Option:
    """Playing any card of these `costs.Prices`. If they are equal the player is asked (A6.13)."""
    prices = [] if without is None else [Price(without)]
    if with_ability is not None and with_ability != without:
        prices.append(Price(with_ability, extras.life if extras else 0, extras))
    payments = [paid for price in prices if (paid := usual_payment(ready, price.energy, colour))]
    if not obstacle and not prices:
        obstacle = refusals.ADDED_COST
    elif not obstacle and not payments:
        short = all(price.energy > sum(ready) for price in prices)
        obstacle = refusals.NOT_ENOUGH_ENERGY if short else refusals.WRONG_COLOUR
    return Option(obstacle, pb.Play, 0, (), tuple(prices), payments, colour)
