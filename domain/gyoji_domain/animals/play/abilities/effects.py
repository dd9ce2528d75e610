"""What each kind of effect does."""

from collections.abc import Callable

from gyoji.api.animals.v1 import agenda_pb2
from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1 import event_pb2 as events
from gyoji_domain.animals.play.abilities.targeting import EffectContext
from gyoji_domain.animals.play.agenda import Grounds
from gyoji_domain.animals.play.board import harm, reactions, zones
from gyoji_domain.animals.state.game import MOST_CARDS, Player
from gyoji_domain.animals.state.pieces import Animal, Modifier, Piece, clamp, modifier_message

_HINDRANCES = {"bind": "A6.16", "restrain": "A9.13", "silence": "A9.13"}


def _damage(context: EffectContext) -> None:
    agenda, targets, amount = context.agenda, context.targets(), context.amount()
    for target in targets if amount else ():
        assert isinstance(target, Animal | Player)
        if not (dealt := harm.unprevented(agenda, target, amount, context.task.cause)):
            continue
        if isinstance(target, Animal):
            harm.hurt(agenda, target, dealt, None, context.grounds("A6.14"))
        else:
            event = events.LifeChanged(
                why=events.LIFE_CAUSE_EFFECT_DAMAGE, by_card=context.task.card
            )
            harm.change_life(agenda, target, -dealt, event, context.grounds("A6.14"))
        reactions.happen(agenda, target, pb.TIMING_ON_EFFECT_DAMAGE, agenda.table.sequence)


def _heal(context: EffectContext) -> None:
    targets, amount, grounds = context.targets(), context.amount(), context.grounds("A6.19")
    for target in targets:
        if isinstance(target, Animal):
            harm.heal(context.agenda, target, amount, grounds)
        elif isinstance(target, Player):
            event = events.LifeChanged(why=events.LIFE_CAUSE_HEALING, by_card=context.task.card)
            harm.change_life(context.agenda, target, amount, event, grounds)


def _modify(context: EffectContext) -> None:
    """Boost, grant, bind, restrain and silence."""
    agenda, effect, targets = context.agenda, context.effect, context.targets()
    attack, health = (
        context.evaluator.amount(effect.amount),
        context.evaluator.amount(effect.health),
    )
    binds, silences = effect.kind == "bind", effect.kind == "silence"
    if not (attack or health or effect.keyword or effect.kind in _HINDRANCES):
        return
    source, until = context.task.card, context.until_turn()
    modifier = modifier_message(
        Modifier(
            source, attack, health, effect.keyword, binds, until, 0, effect.restrains, silences
        )
    )
    rule = _HINDRANCES.get(effect.kind) or ("A6.19" if min(attack, health) < 0 else "A6.15")
    consequence = "A6.17" if binds else rule
    for piece in targets:
        assert isinstance(piece, Piece)
        agenda.state.spend(len(piece.modifiers))
        if not isinstance(piece, Animal):
            worn = events.EquipmentModified(
                object_id=piece.id, card=piece.card.id, modifier=modifier
            )
            zones.refit(agenda, piece, agenda.emit(worn, *context.grounds("A9.14")))
            continue
        event = events.AnimalModified(object_id=piece.id, card=piece.card.id, modifier=modifier)
        modified = agenda.emit(event, *context.grounds(rule))
        agenda.changes[piece.id] = agenda.changes[piece.card.id] = (consequence, source, modified)
        if binds or silences:
            zones.surface(agenda, piece, consequence, modified)


def _change_counters(context: EffectContext) -> None:
    agenda, pieces, amount = context.agenda, context.pieces(), context.amount()
    name, grounds = context.effect.counter, context.grounds("A9.15")
    change = amount if context.effect.kind == "add_counters" else -amount
    for piece in pieces:
        agenda.state.spend(len(piece.counters))
        had = piece.counters.get(name, 0)
        if (count := max(0, clamp(had + change))) != had:
            event = events.CountersChanged(
                object_id=piece.id, card=piece.card.id, name=name, change=count - had, count=count
            )
            agenda.changes[piece.id] = (*grounds[:2], agenda.emit(event, *grounds))


def _prevent(context: EffectContext) -> None:
    agenda, targets, amount = context.agenda, context.targets(), context.amount()
    protection = Modifier(context.task.card, until_turn=context.until_turn(), prevents=amount)
    modifier, grounds = modifier_message(protection), context.grounds("A9.6")
    for target in targets if amount else ():
        if isinstance(target, Animal):
            card = target.card.id
            agenda.state.spend(len(target.modifiers))
            agenda.emit(
                events.AnimalModified(object_id=target.id, card=card, modifier=modifier), *grounds
            )
        elif isinstance(target, Player):
            agenda.state.spend(len(target.protections))
            agenda.emit(events.PlayerProtected(seat=target.seat, modifier=modifier), *grounds)


def _transform(context: EffectContext) -> None:
    agenda, grounds = context.agenda, context.grounds("A9.4")
    card = agenda.state.cards[context.effect.card]
    animals = [target for target in context.targets() if isinstance(target, Animal)]
    context.follow(animals, [zones.transform(agenda, a, card, grounds) for a in animals])
    # A token can become a real card, and so a player's cards can grow in number.
    for player in agenda.state.players:
        if sum(map(len, (player.hand, player.deck, player.drop, player.excluded))) > MOST_CARDS:
            agenda.give_up("A8.6s")


def _draw(context: EffectContext) -> None:
    amount = context.amount()
    for player in context.players():
        zones.draw(context.agenda, player, amount, context.grounds())


def _discard(context: EffectContext) -> None:
    """Each player is a step, so that what the first has triggered is queued before the next ask."""
    task = context.task
    if not task.players_done:
        task.amount = context.amount()  # It may count a hand, so it is read only once.
    players = context.players()[task.players_done :]
    for player in players[:1]:
        count = min(task.amount, len(player.hand))
        picks = context.ask_hidden(player.seat, agenda_pb2.TOPIC_DISCARD, count, count)
        zones.discard(context.agenda, player.seat, picks, context.grounds())
    if players[1:]:
        task.players_done += 1


def _mill(context: EffectContext) -> None:
    amount = context.amount()
    for player in context.players():
        zones.mill(context.agenda, player, amount, context.grounds())


def _search(context: EffectContext) -> None:
    agenda, seat, grounds = context.agenda, context.task.seat, context.grounds("A6.22")
    player = agenda.state.players[seat]
    _take(context, agenda_pb2.TOPIC_SEARCH, len(player.deck), grounds)
    zones.note_empty_deck(agenda, player, zones.shuffle(agenda, seat, player.deck, grounds))


def _look(context: EffectContext) -> None:
    """Seeing the cards is a step of its own, since the step that asks may emit nothing first."""
    agenda, effect, task = context.agenda, context.effect, context.task
    player, grounds = agenda.state.players[task.seat], context.grounds("A9.8")
    seen = player.deck[: effect.top]
    if seen and not task.players_done:
        agenda.state.spend(len(seen))
        agenda.emit(events.CardsSeen(seat=task.seat, cards=seen, count=len(seen)), *grounds)
        task.players_done = 1
        return
    rest = len(seen) - _take(context, agenda_pb2.TOPIC_LOOK, len(seen), grounds)
    zones.note_empty_deck(agenda, player, agenda.table.sequence)
    if effect.rest == pb.REST_DROP:
        zones.mill(agenda, player, rest, grounds)
    elif effect.rest == pb.REST_BOTTOM and rest:
        agenda.emit(events.CardsPutUnder(seat=task.seat, count=rest), *grounds)


def _take(
    context: EffectContext, topic: agenda_pb2.Topic.ValueType, among: int, grounds: Grounds
) -> int:
    """Let the player take cards from among so many of their deck, and return how many they did."""
    agenda, effect, seat = context.agenda, context.effect, context.task.seat
    state, most = agenda.state, min(context.amount(), among)
    if effect.to == pb.ZONE_BATTLE:
        most = min(most, state.room(seat))
    picks = context.ask_hidden(seat, topic, 0, most)
    found = [zones.unnamed(state.cards[card], seat, pb.ZONE_DECK) for card in picks]
    if effect.to == pb.ZONE_BATTLE:
        zones.enter(agenda, found, events.MOVE_FOUND, grounds)
    else:
        is_secret = effect.to == pb.ZONE_HAND and effect.where is None
        move = zones.move_unseen if is_secret else zones.move
        for piece in found:
            move(agenda, piece, effect.to, events.MOVE_FOUND, grounds)
    return len(picks)


def _destroy(context: EffectContext) -> None:
    grounds = context.grounds("A8.1")
    zones.destroy(context.agenda, [(piece, grounds) for piece in context.pieces()])


def _exclude(context: EffectContext) -> None:
    grounds = context.grounds("A6.18")
    for piece in context.pieces():
        zones.remove(context.agenda, piece, pb.ZONE_EXCLUDED, events.MOVE_EXCLUDED, grounds)


def _return_to_hand(context: EffectContext) -> None:
    for piece in context.pieces():
        zones.remove(context.agenda, piece, pb.ZONE_HAND, events.MOVE_RETURNED, context.grounds())


def _revive(context: EffectContext) -> None:
    agenda, seat = context.agenda, context.task.seat
    room = max(0, agenda.state.room(seat))
    pieces = [piece for piece in context.pieces(room) if piece.seat == seat][:room]
    context.follow(pieces, zones.enter(agenda, pieces, events.MOVE_REVIVED, context.grounds()))


def _summon(context: EffectContext) -> None:
    agenda, seat, grounds = context.agenda, context.task.seat, context.grounds("A1.10")
    token = zones.unnamed(agenda.state.cards[context.effect.card], seat, pb.ZONE_UNSPECIFIED)
    count = min(context.amount(), agenda.state.room(seat))
    context.task.same_ids[:] = zones.enter(agenda, [token] * count, events.MOVE_SUMMONED, grounds)


def _charge(context: EffectContext) -> None:
    agenda, seat, selector = context.agenda, context.task.seat, context.effect.target
    state = agenda.state
    if selector.hidden:
        most = min(selector.count, len(state.players[seat].hand))
        picks = context.ask_hidden(seat, agenda_pb2.TOPIC_CHARGE, 0, most)
        pieces = [zones.unnamed(state.cards[card], seat, pb.ZONE_HAND) for card in picks]
    else:
        pieces = context.pieces()
    context.task.same_ids[:] = range(state.next_id, state.next_id + len(pieces))
    for piece in pieces:
        zones.move(agenda, piece, pb.ZONE_ENERGY, events.MOVE_GATHERED, context.grounds())


def _ready(context: EffectContext) -> None:
    for piece in context.pieces():
        context.agenda.emit(
            events.Readied(object_id=piece.id, card=piece.card.id), *context.grounds()
        )


def _exhaust(context: EffectContext) -> None:
    for piece in context.pieces():
        event = events.Exhausted(object_id=piece.id, card=piece.card.id)
        context.agenda.emit(event, *context.grounds())


def _change_cost(context: EffectContext) -> None:
    """The price was settled when the play was declared."""


EFFECTS: dict[str, Callable[[EffectContext], None]] = {
    "damage": _damage,
    "heal": _heal,
    "boost": _modify,
    "grant": _modify,
    "bind": _modify,
    "restrain": _modify,
    "silence": _modify,
    "add_counters": _change_counters,
    "remove_counters": _change_counters,
    "draw": _draw,
    "discard": _discard,
    "mill": _mill,
    "search": _search,
    "destroy": _destroy,
    "exclude": _exclude,
    "return_to_hand": _return_to_hand,
    "revive": _revive,
    "summon": _summon,
    "charge": _charge,
    "ready": _ready,
    "exhaust": _exhaust,
    "change_cost": _change_cost,
    "transform": _transform,
    "prevent": _prevent,
    "look": _look,
}
