"""Working out the current stats and keywords of the animals in play."""

from collections.abc import Iterator
from operator import attrgetter

from gyoji.api.animals.v1.event_pb2 import StatsChanged
from gyoji_domain.animals.cards.definitions import Lasting
from gyoji_domain.animals.play.agenda import Agenda, Grounds
from gyoji_domain.animals.state.game import AnimalsState, Player
from gyoji_domain.animals.state.pieces import (
    Animal,
    Modifier,
    keyword_list,
    modifier_message,
)
from gyoji_domain.animals.state.selectors import Evaluator

Auras = dict[int, tuple[Modifier, ...]]

_AURA_STEPS, _IS_VOLATILE, _PROTECTS = map(attrgetter, ("aura_steps", "volatile", "protects"))


def working(state: AnimalsState) -> Iterator[tuple[Lasting, Evaluator]]:
    """The continuous abilities that are switched on, oldest card first."""
    state.spend(3 * len(state.lasting))
    for object_id in sorted(state.lasting):
        thing, card = state.things[object_id], state.lasting[object_id]
        if not (isinstance(thing, Animal) and thing.silenced):
            yield card.lasting, Evaluator(state, thing.seat, object_id, True)
        if card.sided and state.is_shared(thing):
            yield card.lasting_opposite, Evaluator(state, 1 - thing.seat, object_id, True)


def auras(state: AnimalsState) -> Auras:
    """What continuous abilities do to each animal."""
    found: dict[int, dict[str, Modifier]] = {}
    for lasting, evaluator in working(state):
        source = lasting.source
        state.spend(5 * len(lasting.auras))
        for conditions, effect in lasting.auras:
            if not evaluator.holds(conditions):
                continue
            attack, health = evaluator.amount(effect.amount), evaluator.amount(effect.health)
            prevents = 0
            if effect.kind == "prevent":
                attack, prevents = 0, max(0, attack)
            if attack or health or effect.keyword or prevents or effect.restrains:
                aura = Modifier(
                    source, attack, health, effect.keyword, False, 0, prevents, effect.restrains
                )
                for thing in evaluator.select(effect.target):
                    by_source = found.setdefault(thing.id, {})
                    if earlier := by_source.get(source):
                        state.spend(4)
                    by_source[source] = earlier.plus(aura) if earlier else aura
    return {object_id: tuple(by_source.values()) for object_id, by_source in found.items()}


def prevention(state: AnimalsState, victim: Animal | Player) -> tuple[Modifier, ...]:
    """All that may prevent damage to it. A player has no stats, so their auras are not kept."""
    if isinstance(victim, Animal):
        return victim.modifiers + victim.auras
    if state.lasting and any(map(_PROTECTS, state.lasting.values())):
        return victim.protections + auras(state).get(victim.id, ())
    return victim.protections


def refresh(agenda: Agenda) -> None:
    """Emit an event for each animal whose values have changed, if any can have."""
    state, table, changes = agenda.state, agenda.table, agenda.changes
    last, cards = table.sequence, state.lasting.values()
    if not changes and (last == agenda.refreshed or not any(map(_IS_VOLATILE, cards))):
        agenda.refreshed = last
        return
    if cards:
        agenda.steps += sum(map(_AURA_STEPS, cards))
        agenda.stop_if_endless()
    found = auras(state) if any(map(_AURA_STEPS, cards)) else {}
    for animal in state.animals():
        now = found.get(animal.id, ())
        if now == animal.auras and animal.id not in changes:
            continue
        state.steps += len(animal.modifiers) + len(animal.equipment) + 12 * len(now)
        attack, health, keywords = values = animal.values(now)
        if now == animal.auras and values == (animal.attack, animal.health, animal.keywords):
            continue
        event = StatsChanged(
            object_id=animal.id,
            card=animal.card.id,
            attack=attack,
            health=health,
            keywords=keyword_list(keywords),
            auras=map(modifier_message, now),
            old_attack=animal.attack,
            old_health=animal.health,
        )
        changed = agenda.emit(event, *_grounds(agenda, animal, now, last))
        if animal.doomed:
            agenda.blows.setdefault(animal.id, ("A6.19", changed))
        else:
            agenda.blows.pop(animal.id, None)
        if now:
            agenda.weigh()
    changes.clear()
    agenda.refreshed = table.sequence


def _grounds(agenda: Agenda, animal: Animal, now: tuple[Modifier, ...], last: int) -> Grounds:
    changes = agenda.changes
    changed = set(now) ^ set(animal.auras) if now != animal.auras else ()
    differing = [aura.source for aura in now + animal.auras if aura in changed]
    if not differing:
        return changes.get(animal.id, ("A6.9", "", last))
    source = next((card for card in differing if card in changes), differing[0])
    change = changes.get(source) or changes.get(animal.id) or next(reversed(changes.values()), None)
    return "A6.9", source, change[2] if change else last
