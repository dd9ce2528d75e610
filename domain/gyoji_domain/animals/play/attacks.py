"""An attack, step by step (A4.6)."""

from functools import lru_cache

from gyoji.api.animals.v1 import agenda_pb2
from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1 import event_pb2 as events
from gyoji_domain.animals.cards.definitions import BITE, BRAWL, FLYING, POISON, SWIFT
from gyoji_domain.animals.play.agenda import Agenda
from gyoji_domain.animals.play.board import harm, reactions, zones
from gyoji_domain.animals.play.obstacles import attack_targets, is_swift
from gyoji_domain.animals.play.windows import give_window
from gyoji_domain.animals.state.game import AnimalsState, Player, Thing, card_of
from gyoji_domain.animals.state.pieces import Animal

_exhausted = lru_cache(maxsize=4096)(events.Exhausted)


def declare_attack(agenda: Agenda, task: agenda_pb2.AttackTask, brawl: bool = False) -> None:
    state = agenda.state
    attacker, target = state.things[task.attacker_id], state.things[task.target_id]
    event = events.AttackDeclared(
        seat=attacker.seat,
        attacker_id=attacker.id,
        attacker_card=card_of(attacker),
        target_id=target.id,
        target_card=card_of(target),
        brawl=brawl,
    )
    rule = "A7.4" if brawl else _rule_that_allows(state, attacker, target)
    task.cause = declared = agenda.emit(event, rule, card_of(attacker) if brawl else "", task.cause)
    task.step = agenda_pb2.STEP_WINDOW
    if isinstance(attacker, Animal):
        zones.surface(agenda, attacker, "A7.7", declared)
        if attacker.seat == state.turn_seat:
            reactions.happen(agenda, attacker, pb.TIMING_ON_ATTACK, declared, target.id)


def _rule_that_allows(state: AnimalsState, attacker: Thing, target: Thing) -> str:
    if not isinstance(attacker, Animal):
        return "A5.2"
    if attacker.arrived == state.turn:
        return (
            "A7.1" if attacker.keywords & SWIFT else "A7.3" if is_swift(state, attacker) else "A7.2"
        )
    if isinstance(target, Animal) and target.keywords & FLYING:
        return "A7.5" if attacker.keywords & FLYING else "A7.6"
    return "A4.2"


def attack_step(agenda: Agenda, task: agenda_pb2.AttackTask) -> None:
    things, step = agenda.state.things, task.step
    attacker, target = things.get(task.attacker_id), things.get(task.target_id)
    if not step:
        _start_brawl(agenda, task, attacker)
        return
    if step == agenda_pb2.STEP_WINDOW:
        step = task.step = agenda_pb2.STEP_ON_BATTLE
        give_window(agenda, 1 - task.seat, task.cause)
        if agenda.tasks[-1] is not task:
            return
    battle = isinstance(attacker, Animal) and isinstance(target, Animal)
    if step == agenda_pb2.STEP_ON_BATTLE and battle and _goes_on(task, attacker):
        task.step = agenda_pb2.STEP_DAMAGE
        for one, other in ((attacker, target), (target, attacker)):
            if isinstance(one, Animal) and other:
                reactions.happen(agenda, one, pb.TIMING_ON_BATTLE, task.cause, other.id)
        if agenda.triggered:
            return
    agenda.tasks.pop()
    _strike(agenda, task, attacker, target)
    if isinstance(attacker, Animal | Player) and not agenda.state.is_exhausted(attacker):
        event = _exhausted(object_id=attacker.id, card=card_of(attacker))
        agenda.emit(event, "A4.5" if isinstance(attacker, Animal) else "A5.6", "", task.cause)


def _goes_on(task: agenda_pb2.AttackTask, attacker: Thing | None) -> bool:
    return isinstance(attacker, Animal) and (
        not attacker.restrained or (task.despite_restraint and not attacker.bound)
    )


def _start_brawl(agenda: Agenda, task: agenda_pb2.AttackTask, brawler: Thing | None) -> None:
    if isinstance(brawler, Animal) and brawler.keywords & BRAWL:
        among = [t for t in attack_targets(agenda.state, brawler) if isinstance(t, Animal)]
        grounds = ("A7.4r", brawler.card.id, task.cause)
        for target in agenda.choose(brawler.seat, agenda_pb2.TOPIC_BRAWL, among, 1, grounds):
            task.target_id, task.despite_restraint = target.id, brawler.restrained
            declare_attack(agenda, task, brawl=True)
            return
    agenda.tasks.pop()


def _strike(
    agenda: Agenda, task: agenda_pb2.AttackTask, attacker: Thing | None, target: Thing | None
) -> None:
    cause = task.cause
    able = _goes_on(task, attacker)
    if able and isinstance(attacker, Animal) and isinstance(target, Animal):
        _battle(agenda, attacker, target, cause)
    elif able and isinstance(attacker, Animal) and isinstance(target, Player):
        _hit_player(agenda, attacker, target, events.LIFE_CAUSE_ATTACK, "A4.3", cause)
    elif isinstance(attacker, Player) and isinstance(target, Animal):
        if dealt := harm.unprevented(agenda, target, attacker.attack, cause):
            harm.hurt(agenda, target, dealt, attacker, ("A5.6", "", cause))
        _hit_player(agenda, target, attacker, events.LIFE_CAUSE_STRUCK_BACK, "A5.6", cause)
    else:
        agenda.emit(events.AttackStopped(seat=task.seat), "A4.6", "", cause)


def _hit_player(
    agenda: Agenda,
    by: Animal,
    player: Player,
    why: events.LifeCause.ValueType,
    rule: str,
    cause: int,
) -> None:
    event = events.LifeChanged(why=why, by_id=by.id, by_card=by.card.id)
    harm.change_life(
        agenda,
        player,
        -harm.unprevented(agenda, player, by.attack, cause),
        event,
        (rule, "", cause),
    )


def _battle(agenda: Agenda, attacker: Animal, defender: Animal, cause: int) -> None:
    """Nothing is destroyed or worked out again between the two blows, so they land together."""
    blows = [
        (
            by,
            victim,
            victim.health - victim.damage,
            harm.unprevented(agenda, victim, by.attack, cause),
        )
        for by, victim in ((attacker, defender), (defender, attacker))
    ]
    hits = [
        harm.hurt(agenda, victim, dealt, by, ("A4.4", "", cause)) if dealt else cause
        for by, victim, _, dealt in blows
    ]
    for by, victim, _, _ in blows:
        if by.keywords & POISON:
            rule = "A7.9" if by is attacker else "A7.9r"
            struck = events.AnimalPoisoned(
                object_id=victim.id, card=victim.card.id, by_card=by.card.id
            )
            agenda.blows.setdefault(victim.id, (rule, agenda.emit(struck, rule, by.card.id, cause)))
        if victim.doomed:
            agenda.slayers[victim.id] = by
    for (by, victim, left, dealt), hit in zip(blows, hits, strict=True):
        if by.keywords & BITE and dealt > left:
            event = events.LifeChanged(
                why=events.LIFE_CAUSE_BITE,
                by_id=by.id,
                by_card=by.card.id,
                attack=dealt,
                health_left=left,
            )
            rule = "A7.8r" if left < victim.health or by.doomed else "A7.8"
            player = agenda.state.players[victim.seat]
            excess = harm.unprevented(agenda, player, dealt - left, hit)
            harm.change_life(agenda, player, -excess, event, (rule, by.card.id, hit))
