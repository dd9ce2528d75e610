"""An ability resolving, one step at a time (A6)."""

from gyoji.api.animals.v1 import agenda_pb2
from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1 import event_pb2 as events
from gyoji_domain.animals.cards.abilities import AT_WILL, Ability, Cost
from gyoji_domain.animals.cards.language import TIMINGS
from gyoji_domain.animals.play import costs
from gyoji_domain.animals.play.abilities.effects import EFFECTS
from gyoji_domain.animals.play.abilities.targeting import EffectContext
from gyoji_domain.animals.play.agenda import Agenda
from gyoji_domain.animals.play.board import harm, zones
from gyoji_domain.animals.state.pieces import Animal, Piece
from gyoji_domain.animals.state.selectors import Evaluator

_AGREED = (*AT_WILL, pb.TIMING_ON_PLAY)


def ability_step(agenda: Agenda, task: agenda_pb2.AbilityTask) -> None:
    state, step = agenda.state, task.step
    ability = state.cards[task.card].abilities[task.ability]
    recalled = (task.foe_id, task.same_ids[:], agenda.departed, task.bearer_id, task.that_id)
    evaluator = Evaluator(state, task.seat, task.object_id, False, *recalled)
    if step == agenda_pb2.STEP_EFFECT:
        _next_effect(agenda, task, ability, evaluator)
    elif step == agenda_pb2.STEP_DISCARD and ability.cost:
        _discard(agenda, task, ability.cost)
    elif step == agenda_pb2.STEP_SACRIFICE and ability.cost:
        _sacrifice(agenda, task, ability.cost, evaluator)
        task.step = _first_step_of_effects(ability)
    elif step == agenda_pb2.STEP_CHOOSE_ONE:
        _choose_one(agenda, task, ability, evaluator)
    elif ability.timing in _AGREED or _goes_ahead(agenda, task, ability, evaluator):
        _begin(agenda, task, ability)
    else:
        agenda.tasks.pop()


def _goes_ahead(
    agenda: Agenda, task: agenda_pb2.AbilityTask, ability: Ability, evaluator: Evaluator
) -> bool:
    agenda.steps += 1 + len(ability.conditions)
    me = agenda.state.things.get(task.object_id)
    return (
        not (isinstance(me, Animal) and me.silenced)
        and evaluator.holds(ability.conditions)
        and (ability.cost is None or costs.can_pay(evaluator, ability.cost))
        and (not ability.asks or agenda.agree(task.seat, task.card, task.cause))
    )


def _begin(agenda: Agenda, task: agenda_pb2.AbilityTask, ability: Ability) -> None:
    """Announce it, and pay the parts of its cost that need no choice."""
    state, card, cost = agenda.state, task.card, ability.cost
    event = events.AbilityUsed(
        seat=task.seat,
        object_id=task.object_id,
        card=card,
        ability=ability.index,
        at_will=ability.timing in AT_WILL,
    )
    rule = "A9.1" if ability.watches else TIMINGS[ability.timing].rule
    task.cause = agenda.emit(event, rule, card, task.cause)
    task.step = agenda_pb2.STEP_DISCARD if cost else _first_step_of_effects(ability)
    me = state.things.get(task.object_id)
    if isinstance(me, Piece) and me.bearer:
        task.bearer_id = me.bearer
    if cost is None:
        return
    grounds = ("A6.12", card, task.cause)
    costs.pay(agenda, task, cost.energy, cost.energy, 0)
    if cost.exhaust and isinstance(me, Animal):
        agenda.emit(events.Exhausted(object_id=me.id, card=card), *grounds)
    if cost.life:
        paid = events.LifeChanged(why=events.LIFE_CAUSE_COST, by_card=card)
        harm.change_life(agenda, state.players[task.seat], -cost.life, paid, grounds)
    if cost.exclude_self and isinstance(me, Piece):
        zones.remove(agenda, me, pb.ZONE_EXCLUDED, events.MOVE_EXCLUDED, grounds)


def _discard(agenda: Agenda, task: agenda_pb2.AbilityTask, cost: Cost) -> None:
    if count := min(cost.discard, len(agenda.state.players[task.seat].hand)):
        grounds = ("A6.12", task.card, task.cause)
        question = agenda_pb2.Question(
            topic=agenda_pb2.TOPIC_DISCARD, card=task.card, minimum=count, maximum=count
        )
        zones.discard(agenda, task.seat, agenda.ask(task.seat, question, grounds), grounds)
    task.step = agenda_pb2.STEP_SACRIFICE


def _sacrifice(
    agenda: Agenda, task: agenda_pb2.AbilityTask, cost: Cost, evaluator: Evaluator
) -> None:
    if cost.sacrifice:
        grounds, among = ("A6.12", task.card, task.cause), costs.victims(evaluator, cost)
        count = cost.sacrifice.count
        victims = agenda.choose(task.seat, agenda_pb2.TOPIC_SACRIFICE, among, count, grounds)
        task.same_ids.extend(victim.id for victim in victims)
        zones.destroy(agenda, [(v, grounds) for v in victims if isinstance(v, Piece)])


def _first_step_of_effects(ability: Ability) -> agenda_pb2.Step.ValueType:
    return agenda_pb2.STEP_CHOOSE_ONE if ability.choose_one else agenda_pb2.STEP_EFFECT


def _choose_one(
    agenda: Agenda, task: agenda_pb2.AbilityTask, ability: Ability, evaluator: Evaluator
) -> None:
    """Among the effects whose conditions hold. With one or none, nobody is asked (A9.5)."""
    places = [n for n, effect in enumerate(ability.effects) if evaluator.holds(effect.conditions)]
    if len(places) > 1:
        question = agenda_pb2.Question(
            topic=agenda_pb2.TOPIC_EFFECT, card=task.card, effects=places, minimum=1, maximum=1
        )
        picks = agenda.ask(task.seat, question, ("A9.5", task.card, task.cause))
        places = [place for place in places if effect_pick(place) in picks]
    task.effect = places[0] if places else len(ability.effects)
    task.step = agenda_pb2.STEP_EFFECT


def effect_pick(place: int) -> str:
    """How an answer names the effect at that place."""
    return f"effect-{place + 1}"


def _next_effect(
    agenda: Agenda, task: agenda_pb2.AbilityTask, ability: Ability, evaluator: Evaluator
) -> None:
    if task.effect < len(ability.effects):
        effect, done = ability.effects[task.effect], task.players_done
        agenda.steps += 1 + len(effect.conditions)
        if done or evaluator.holds(effect.conditions):
            EFFECTS[effect.kind](
                EffectContext(agenda, task, effect, evaluator, TIMINGS[ability.timing].rule)
            )
        if task.players_done > done:
            return
        task.players_done = task.amount = 0
        task.effect += 1
    if ability.choose_one or task.effect >= len(ability.effects):
        agenda.tasks.pop()
