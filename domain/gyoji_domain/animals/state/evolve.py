"""What each event does to the state."""

from collections.abc import Callable
from typing import Any

from google.protobuf.message import Message

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1 import event_pb2 as events
from gyoji_domain.animals.cards.definitions import keyword_mask
from gyoji_domain.animals.state import known_cards, seen_cards
from gyoji_domain.animals.state.energy import INSTANT, plus, purse_of
from gyoji_domain.animals.state.game import AnimalsState, Player
from gyoji_domain.animals.state.pieces import (
    Animal,
    Marked,
    Modifier,
    Piece,
    outlasting,
    with_modifier,
)
from gyoji_domain.animals.state.positions import load_position


def _deck_shuffled(state: AnimalsState, event: events.DeckShuffled) -> None:
    player = state.players[event.seat]
    player.deck = event.order[:]
    _see(player, event.seen_top, event.seen_bottom)


def _see(player: Player, top: int, bottom: int) -> None:
    player.seen = seen_cards.within(len(player.deck), top, bottom)


def _cards_drawn(state: AnimalsState, event: events.CardsDrawn) -> None:
    player, count = state.players[event.seat], event.count
    player.hand += player.deck[:count]
    del player.deck[:count]
    if seen := player.seen:
        _see(player, seen.top - count, seen.bottom)


def _redraw_offered(state: AnimalsState, event: events.RedrawOffered) -> None:
    for player in state.players:
        player.may_redraw = True


def _redraw_chosen(state: AnimalsState, event: events.RedrawChosen) -> None:
    player = state.players[event.seat]
    player.may_redraw = False
    known_cards.lose_sight(player, event.count)
    for card in event.cards:
        player.hand.remove(card)
        player.deck.append(card)


def _first_player_picked(state: AnimalsState, event: events.FirstPlayerPicked) -> None:
    state.turn_seat = event.seat
    second = state.players[1 - event.seat]
    second.ready = (1, *second.ready[1:])


def _turn_started(state: AnimalsState, event: events.TurnStarted) -> None:
    state.turn, state.turn_seat = event.turn, event.seat
    state.uses.clear()
    for player in state.players:
        player.charged = player.passed = False
        player.exhausted.discard(player.id)
    player = state.players[state.turn_seat]
    if player.exhausted:
        player.exhausted.clear()
        ready = [player.ready[INSTANT], 0, 0, 0]
        for piece in player.energy:
            ready[piece.card.colour] += 1
        player.ready = tuple(ready)


def _turn_ended(state: AnimalsState, event: events.TurnEnded) -> None:
    damage_cleared = event.damage_cleared
    for animal in state.players[0].animals + state.players[1].animals:
        if animal.modifiers:
            animal.modify(outlasting(animal.modifiers, state.turn))
        if animal.equipment:
            _expire_on(state, animal.equipment)
        if damage_cleared:
            animal.damage = 0
    for player in state.players:
        if player.protections:
            player.protections = outlasting(player.protections, state.turn)
        if player.equipment:
            _expire_on(state, player.equipment)


def _expire_on(state: AnimalsState, equipment: tuple[Piece, ...]) -> None:
    for worn in equipment:
        if worn.modifiers:
            state.changeable(worn.id).modifiers = outlasting(worn.modifiers, state.turn)


def _card_moved(state: AnimalsState, event: events.CardMoved) -> None:
    seat, card, zone = event.seat, event.card, event.to_zone
    player = state.players[seat]
    if zone == pb.ZONE_HAND or (player.known and event.from_zone == pb.ZONE_HAND):
        known_cards.follow(state, event)
    if old_id := event.old_id:
        state.take(old_id)
    elif event.from_zone == pb.ZONE_HAND:
        player.hand.remove(card)
    elif event.from_zone == pb.ZONE_DECK:
        player.deck.remove(card)
        if event.move == events.MOVE_AMENDED:  # Where the card lay is a secret.
            player.seen = None
        elif seen := player.seen:
            _see(player, seen.top - 1, seen.bottom)
    elif event.from_zone == pb.ZONE_EXCLUDED:
        place = player.excluded.index(card)
        player.excluded = player.excluded[:place] + player.excluded[place + 1 :]
    if new_id := event.new_id:
        state.next_id = new_id + 1
        if zone == pb.ZONE_BATTLE:
            state.put(Animal(new_id, state.cards[card], seat, state.turn))
        else:
            state.put(Piece(new_id, state.cards[card], seat, zone, event.bearer_id))
        if zone == pb.ZONE_ENERGY:
            player.charged |= event.move == events.MOVE_CHARGED
            if event.exhausted:
                state.exhaust(new_id)
    elif zone == pb.ZONE_HAND:
        player.hand.append(card)
    elif zone == pb.ZONE_DECK:
        player.deck.append(card)
    elif zone == pb.ZONE_EXCLUDED:
        player.excluded += (card,)


def _cards_seen(state: AnimalsState, event: events.CardsSeen) -> None:
    if state.revision >= seen_cards.SINCE_REVISION:
        player = state.players[event.seat]
        top, bottom = player.seen or seen_cards.NOTHING
        _see(player, max(top, event.count), bottom)


def _cards_put_under(state: AnimalsState, event: events.CardsPutUnder) -> None:
    player = state.players[event.seat]
    player.deck = player.deck[event.count :] + player.deck[: event.count]
    if seen := player.seen:
        _see(player, seen.top - event.count, seen.bottom + event.count)


def _animal_transformed(state: AnimalsState, event: events.AnimalTransformed) -> None:
    old, animals = state.animal(event.old_id), state.players[event.seat].animals
    place, exhausted = animals.index(old), state.is_exhausted(old)
    state.take(old.id)
    state.put(Animal(event.new_id, state.cards[event.card], old.seat, old.arrived))
    animals.insert(place, animals.pop())
    animals[place].first_id = event.first_id
    state.next_id = event.new_id + 1
    for worn in old.equipment:
        state.take(worn.id)
        moved = Marked(worn)
        moved.bearer = event.new_id
        state.put(moved)
    if exhausted:
        state.exhaust(event.new_id)


def _energy_paid(state: AnimalsState, event: events.EnergyPaid) -> None:
    player = state.players[event.seat]
    paid, ready = purse_of(event.payment), player.ready
    player.ready = (ready[0] - paid[0], ready[1] - paid[1], ready[2] - paid[2], ready[3] - paid[3])
    player.exhausted.update(event.energy_ids[:] or player.cards_to_pay(paid))


def _ability_used(state: AnimalsState, event: events.AbilityUsed) -> None:
    if event.at_will:
        use = (event.object_id, event.ability)
        state.uses[use] = state.uses.get(use, 0) + 1


def _damage_changed(state: AnimalsState, event: events.AnimalDamaged) -> None:
    state.animal(event.object_id).damage = event.damage


def _animal_poisoned(state: AnimalsState, event: events.AnimalPoisoned) -> None:
    state.animal(event.object_id).poisoned = True


def _damage_set(state: AnimalsState, event: events.DamageSet) -> None:
    animal = state.animal(event.object_id)
    animal.damage, animal.poisoned = event.damage, False


def _life_changed(state: AnimalsState, event: events.LifeChanged) -> None:
    player = state.players[event.seat]
    player.life = event.life
    if player.life <= 0 or event.why == events.LIFE_CAUSE_AMENDED:
        player.fallen = player.life <= 0


def _animal_modified(state: AnimalsState, event: events.AnimalModified) -> None:
    animal = state.animal(event.object_id)
    animal.modify(with_modifier(animal.modifiers, Modifier.read(event.modifier)))


def _equipment_modified(state: AnimalsState, event: events.EquipmentModified) -> None:
    worn = state.changeable(event.object_id)
    worn.modifiers = with_modifier(worn.modifiers, Modifier.read(event.modifier))


def _counters_changed(state: AnimalsState, event: events.CountersChanged) -> None:
    piece = state.changeable(event.object_id)
    counters = {**piece.counters, event.name: event.count}
    piece.counters = {name: count for name, count in counters.items() if count}


def _player_protected(state: AnimalsState, event: events.PlayerProtected) -> None:
    player = state.players[event.seat]
    player.protections = with_modifier(player.protections, Modifier.read(event.modifier))


def _stats_changed(state: AnimalsState, event: events.StatsChanged) -> None:
    animal = state.animal(event.object_id)
    animal.attack, animal.health = event.attack, event.health
    animal.keywords = keyword_mask(event.keywords)
    animal.set_auras(tuple(map(Modifier.read, event.auras)))


def _dive_changed(
    state: AnimalsState, event: events.AnimalSubmerged | events.AnimalSurfaced
) -> None:
    state.animal(event.object_id).submerged = isinstance(event, events.AnimalSubmerged)


def _exhausted(state: AnimalsState, event: events.Exhausted) -> None:
    state.exhaust(event.object_id)


def _readied(state: AnimalsState, event: events.Readied) -> None:
    thing = state.things[event.object_id]
    player = state.players[thing.seat]
    player.exhausted.remove(thing.id)
    if isinstance(thing, Piece) and thing.zone == pb.ZONE_ENERGY:
        player.ready = plus(player.ready, thing.card.colour, 1)


def _paused(state: AnimalsState, event: events.ChoiceAsked | events.WindowOpened) -> None:
    state.pause = event.pause


def _resumed(state: AnimalsState, event: Message) -> None:
    state.pause = None


def _window_passed(state: AnimalsState, event: events.WindowPassed) -> None:
    state.pause = None
    state.players[event.seat].passed = event.rest_of_turn


def _position_set(state: AnimalsState, event: events.PositionSet) -> None:
    load_position(state, event.position)


def _announced(state: AnimalsState, event: Message) -> None:
    """The event tells what is going on; those that follow it change the state."""


EVOLVERS: dict[type[Message], Callable[[AnimalsState, Any], None]] = {
    events.DeckShuffled: _deck_shuffled,
    events.CardsDrawn: _cards_drawn,
    events.RedrawOffered: _redraw_offered,
    events.RedrawChosen: _redraw_chosen,
    events.FirstPlayerPicked: _first_player_picked,
    events.TurnStarted: _turn_started,
    events.TurnEndDeclared: _announced,
    events.TurnEnded: _turn_ended,
    events.CardMoved: _card_moved,
    events.EnergyPaid: _energy_paid,
    events.AbilityUsed: _ability_used,
    events.AttackDeclared: _announced,
    events.AttackStopped: _announced,
    events.TargetsRolled: _announced,
    events.AnimalDamaged: _damage_changed,
    events.AnimalPoisoned: _animal_poisoned,
    events.AnimalHealed: _damage_changed,
    events.DamageSet: _damage_set,
    events.LifeChanged: _life_changed,
    events.AnimalModified: _animal_modified,
    events.StatsChanged: _stats_changed,
    events.AnimalSubmerged: _dive_changed,
    events.AnimalSurfaced: _dive_changed,
    events.Exhausted: _exhausted,
    events.Readied: _readied,
    events.ChoiceAsked: _paused,
    events.ChoiceMade: _resumed,
    events.WindowOpened: _paused,
    events.WindowPassed: _window_passed,
    events.PlayResumed: _resumed,
    events.PositionSet: _position_set,
    events.AnimalTransformed: _animal_transformed,
    events.PlayerProtected: _player_protected,
    events.DamagePrevented: _announced,
    events.CardsSeen: _cards_seen,
    events.CardsPutUnder: _cards_put_under,
    events.EquipmentModified: _equipment_modified,
    events.CountersChanged: _counters_changed,
}
