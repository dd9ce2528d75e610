"""What cards and abilities cost, and paying for them in energy."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1.agenda_pb2 import AbilityTask, PlayTask
from gyoji.api.animals.v1.event_pb2 import EnergyPaid
from gyoji_domain.animals.cards.abilities import Cost, Filter
from gyoji_domain.animals.cards.definitions import Definition
from gyoji_domain.animals.play.agenda import Agenda
from gyoji_domain.animals.play.board.stats import working
from gyoji_domain.animals.state import energy
from gyoji_domain.animals.state.game import DETAILS_SINCE, IN_PLAY, AnimalsState, Thing
from gyoji_domain.animals.state.pieces import Animal, Piece, clamp
from gyoji_domain.animals.state.selectors import Evaluator

Surcharges = Sequence[tuple[Filter | None, int]]
Prices = tuple[int | None, int | None]
"""What a card costs without its on-play ability and with it; None where it cannot be played so."""

_CHANGES_COSTS = attrgetter("changes_costs")


def surcharges(state: AnimalsState, seat: int) -> Surcharges:
    """What continuous abilities add to the costs of the cards in that hand."""
    if not any(map(_CHANGES_COSTS, state.lasting.values())):
        return ()
    found = []
    for lasting, evaluator in working(state):
        elsewhere = pb.SCOPE_ENEMY_HAND if evaluator.seat == seat else pb.SCOPE_YOUR_HAND
        for conditions, effects in lasting.cost_auras:
            state.spend(2 * len(effects))
            here = [effect for effect in effects if effect.target.scope != elsewhere]
            if here and evaluator.holds(conditions):
                found += [(effect.target.where, evaluator.amount(effect.amount)) for effect in here]
    return found


def prices(state: AnimalsState, seat: int, card: Definition, added: Surcharges) -> Prices:
    cost, ability = card.cost, card.on_play
    for where, more in added:
        state.spend(where.steps if where else 1)
        if where is None or where.admits(card):
            cost += more
    plain = clamp(cost) if cost > 0 else 0
    if ability is None:
        return plain, None
    evaluator = Evaluator(state, seat)
    if not evaluator.holds(ability.conditions):
        return plain, None
    without = plain if ability.asks else None
    if ability.cost and not can_pay(evaluator, ability.cost, leaving_hand=1):
        return without, None
    state.spend(len(ability.effects))
    cost += sum(evaluator.amount(e.amount) for e in ability.effects if e.kind == "change_cost")
    return without, max(0, clamp(cost))


def can_pay(evaluator: Evaluator, cost: Cost, leaving_hand: int = 0) -> bool:
    """It reads open facts only, so a pause for it gives nothing away (A6.11)."""
    state = evaluator.state
    player, me = state.players[evaluator.seat], state.things.get(evaluator.object_id)
    return not (
        cost.energy > sum(player.ready)
        or (cost.life and cost.life > player.life)
        or (cost.discard and cost.discard > len(player.hand) - leaving_hand)
        or (cost.exhaust and not (isinstance(me, Animal) and me.id not in player.exhausted))
        or (cost.exclude_self and not (isinstance(me, Piece) and me.zone == pb.ZONE_DROP))
        or (cost.sacrifice and len(victims(evaluator, cost)) < cost.sacrifice.count)
    )


def victims(evaluator: Evaluator, cost: Cost) -> list[Thing]:
    """What a cost could destroy."""
    found = evaluator.select(cost.sacrifice) if cost.sacrifice else []
    return [thing for thing in found if isinstance(thing, Piece) and thing.zone in IN_PLAY]


def pay(agenda: Agenda, task: PlayTask | AbilityTask, cost: int, printed: int, colour: int) -> None:
    """Pay with what the player named, or else as A3.6 says."""
    if not cost and not printed:
        return
    player = agenda.state.players[task.seat]
    ready, payment = player.ready, energy.purse_of(task.payment)
    if sum(payment) != cost or not energy.covers(ready, payment):
        # Only a judge's change in the middle of a play can leave a player short.
        payment = energy.usual_payment(ready, cost, colour) or ready
    rule = "A6.10" if isinstance(task, AbilityTask) else "A3.4"
    event = EnergyPaid()  # Merging and setting fields is quicker than passing them.
    event.MergeFrom(_paid(task.seat, payment, task.card, printed))
    if agenda.state.revision >= DETAILS_SINCE:
        event.energy_ids.extend(player.cards_to_pay(payment))
    agenda.emit(event, "A2.5" if payment[energy.INSTANT] else rule, "", task.cause)


@lru_cache(maxsize=4096)
def _paid(seat: int, payment: energy.Purse, card: str, printed: int) -> EnergyPaid:
    paid = energy.energy_message(payment)
    return EnergyPaid(seat=seat, payment=paid, card=card, printed_cost=printed)
