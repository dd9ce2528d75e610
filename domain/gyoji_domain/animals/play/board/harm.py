"""Damage, healing and life."""

from gyoji.api.animals.v1 import event_pb2 as events
from gyoji.api.animals.v1.card_pb2 import TIMING_ON_DAMAGE
from gyoji_domain.animals.play.agenda import Agenda, Grounds
from gyoji_domain.animals.play.board import reactions
from gyoji_domain.animals.play.board.stats import prevention
from gyoji_domain.animals.state.game import Player, Thing, card_of
from gyoji_domain.animals.state.pieces import Animal, clamp

_DAMAGE = (
    events.LIFE_CAUSE_ATTACK,
    events.LIFE_CAUSE_STRUCK_BACK,
    events.LIFE_CAUSE_BITE,
    events.LIFE_CAUSE_EFFECT_DAMAGE,
)


def unprevented(agenda: Agenda, victim: Animal | Player, amount: int, cause: int) -> int:
    """What is left of some damage once prevention has had its share (A9.6)."""
    for protection in prevention(agenda.state, victim):
        agenda.state.steps += 1
        if protection.prevents and (prevented := min(amount, protection.prevents)):
            event = events.DamagePrevented(
                object_id=victim.id, card=card_of(victim), amount=prevented, out_of=amount
            )
            agenda.emit(event, "A9.6", protection.source, cause)
            amount -= prevented
    return amount


def hurt(agenda: Agenda, animal: Animal, amount: int, by: Thing | None, grounds: Grounds) -> int:
    """Damage from an attack or battle or, with nobody to deal it, effect damage."""
    event = events.AnimalDamaged(
        object_id=animal.id,
        card=animal.card.id,
        amount=amount,
        damage=clamp(animal.damage + amount),
        health=animal.health,
        by_effect=by is None,
        by_id=by.id if by else 0,
        by_card=card_of(by) if by else grounds[1],
    )
    damaged = agenda.emit(event, *grounds)
    if agenda.state.watching_damage or TIMING_ON_DAMAGE in animal.card.timed:
        reactions.happen(agenda, animal, TIMING_ON_DAMAGE, damaged)
    if animal.doomed:
        agenda.blows.setdefault(animal.id, ("A4.4" if by else "A8.1", damaged))
    return damaged


def heal(agenda: Agenda, animal: Animal, most: int, grounds: Grounds) -> None:
    amount = min(most, animal.damage)
    if amount:
        left = animal.damage - amount
        card = animal.card.id
        event = events.AnimalHealed(object_id=animal.id, card=card, amount=amount, damage=left)
        agenda.emit(event, *grounds)
    if not animal.doomed:
        agenda.blows.pop(animal.id, None)


def change_life(
    agenda: Agenda, player: Player, change: int, event: events.LifeChanged, grounds: Grounds
) -> None:
    """The event says why; the numbers are filled in here."""
    if change:
        life = clamp(player.life + change)
        event.seat, event.change, event.life = player.seat, life - player.life, life
        fell_before = player.fallen
        changed = agenda.emit(event, *grounds)
        if agenda.state.watching_damage and event.why in _DAMAGE:
            reactions.happen(agenda, player, TIMING_ON_DAMAGE, changed)
        if player.fallen and not fell_before:
            agenda.blows[player.id] = ("A8.3", changed)
