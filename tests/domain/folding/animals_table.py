"""A client's own table of the Animal TCG, kept by nothing but what the protos' comments say."""

from collections import Counter
from copy import deepcopy

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1 import piece_pb2 as pieces
from gyoji.api.animals.v1.agenda_pb2 import TOPIC_LOOK
from gyoji.api.animals.v1.event_pb2 import LIFE_CAUSE_AMENDED, MOVE_AMENDED, MOVE_CHARGED
from gyoji.api.animals.v1.piece_pb2 import Piece
from gyoji.api.animals.v1.view_pb2 import View

COLOURS = {"meat": pb.COLOUR_MEAT, "plant": pb.COLOUR_PLANT, "fish": pb.COLOUR_FISH}
LISTS = {pb.ZONE_BATTLE: "animals", pb.ZONE_ENERGY: "energy", pb.ZONE_DROP: "drop_zone"}
SPOTS = {pb.ZONE_FIELD: "field", pb.ZONE_PLAYING: "playing"}


def zones_of(view):
    for player in view.players:
        yield from (player.animals, player.energy, player.drop_zone, player.equipment)
        yield from (animal.equipment for animal in player.animals)


def pieces_of(view):
    lone = [getattr(view, name) for name in SPOTS.values() if view.HasField(name)]
    return [*lone, *(piece for zone in zones_of(view) for piece in zone)]


def without_advice(view):
    """A view without the costs and obstacles, which only the rules can work out."""
    for player in view.players:
        player.ClearField("cannot_attack")
        for held in player.hand:
            held.CopyFrom(type(held)(card=held.card))
    for piece in pieces_of(view):
        piece.ClearField("cannot_attack")
        piece.ClearField("cannot_use")
    return view


def add_modifier(modifiers, new):
    for old in modifiers:
        if (old.source, old.until_turn) == (new.source, new.until_turn):
            for field, value in new.ListFields():
                if field.name == "keywords":
                    old.keywords[:] = sorted({*old.keywords, *value})
                elif isinstance(value, bool):
                    setattr(old, field.name, True)
                elif field.name not in ("source", "until_turn"):
                    total = getattr(old, field.name) + value
                    setattr(old, field.name, max(-(10**6), min(10**6, total)))
            return
    modifiers.append(new)


def see(player, top, bottom):
    top = max(0, top)
    is_all_seen = top + bottom >= player.deck_size
    player.seen_top, player.seen_bottom = (player.deck_size, 0) if is_all_seen else (top, bottom)


class AnimalsTable:
    def __init__(self, catalog, options, seat):
        self.cards = {card.id: card.definition for card in catalog.cards}
        self.seat, self.last_seen = seat, []
        self.table = self.empty(options.battle_zone_size)

    def empty(self, size):
        players = [{"id": seat + 1, "ready_energy": {}} for seat in (0, 1)]
        return View(players=players, battle_zone_size=size, next_id=3)

    def view(self, has_ended):
        view = deepcopy(self.table)
        for seat, player in enumerate(view.players):
            player.deck_list.sort()
            player.known_cards.sort()
            for worn in player.equipment:
                boosts = sum(modifier.attack for modifier in worn.modifiers)
                player.attack += max(0, self.cards[worn.card].attack + boosts)
            ready = Counter(self.cards[p.card].colour for p in player.energy if not p.exhausted)
            for name, colour in COLOURS.items():
                setattr(player.ready_energy, name, ready[colour])
            for animal in player.animals:
                animal.bound = any(modifier.binds for modifier in animal.modifiers)
                animal.silenced = any(modifier.silences for modifier in animal.modifiers)
                animal.restrained = any(m.restrains for m in (*animal.modifiers, *animal.auras))
            if (view.pause.seat, view.pause.question.topic) == (seat, TOPIC_LOOK):
                player.deck_top[:] = self.last_seen
        if not has_ended:
            redrawing = [seat for seat, player in enumerate(view.players) if player.may_redraw]
            waited_for = view.pause.seat if view.HasField("pause") else view.turn_seat
            view.waiting_for[:] = redrawing or [waited_for]
        return view

    def thing(self, object_id):
        return next(t for t in (*self.table.players, *pieces_of(self.table)) if t.id == object_id)

    def take_in(self, kind, e):
        table = self.table
        player = table.players[e.seat] if hasattr(e, "seat") else None
        thing = None
        if hasattr(e, "object_id") and (kind != "ability_used" or e.at_will):
            thing = self.thing(e.object_id)
        match kind:
            case "deck_shuffled":
                player.deck_size, player.deck_list[:] = e.size, e.deck_list
                player.seen_top, player.seen_bottom = e.seen_top, e.seen_bottom
            case "cards_drawn":
                self.move_hidden(e.seat, e.cards or [""] * e.count, pb.ZONE_DECK, pb.ZONE_HAND)
            case "redraw_offered":
                for each in table.players:
                    each.may_redraw, each.life = True, e.starting_life
            case "redraw_chosen":
                player.may_redraw = False
                self.move_hidden(e.seat, e.cards or [""] * e.count, pb.ZONE_HAND, pb.ZONE_DECK)
            case "first_player_picked":
                table.turn_seat, table.players[1 - e.seat].ready_energy.instant = e.seat, True
            case "turn_started":
                table.turn, table.turn_seat = e.turn, e.seat
                for each in table.players:
                    each.charged = each.attacked = each.passed = False
                for piece in pieces_of(table):
                    piece.just_arrived = False
                    piece.exhausted &= piece.id not in e.readied_ids
                    piece.ClearField("used_abilities")
            case "turn_ended":
                for expiry in e.expired:
                    had = self.thing(expiry.object_id)
                    is_card = isinstance(had, Piece)
                    (had.modifiers if is_card else had.protections).remove(expiry.modifier)
                for piece in pieces_of(table) if e.damage_cleared else ():
                    piece.damage = 0
            case "card_moved":
                self.move(e)
            case "energy_paid":
                player.ready_energy.instant &= not e.payment.instant
                for object_id in e.energy_ids:
                    self.thing(object_id).exhausted = True
            case "ability_used" if e.at_will:
                thing.used_abilities[:] = sorted([*thing.used_abilities, e.ability])
            case "animal_damaged" | "animal_healed":
                thing.damage = e.damage
            case "damage_set":
                thing.damage, thing.poisoned = e.damage, False
            case "animal_poisoned":
                thing.poisoned = True
            case "life_changed":
                player.life = e.life
                player.fallen = e.life <= 0 or (player.fallen and e.why != LIFE_CAUSE_AMENDED)
            case "animal_modified" | "equipment_modified":
                add_modifier(thing.modifiers, e.modifier)
            case "counters_changed":
                counts = {c.name: c.count for c in thing.counters} | {e.name: e.count}
                thing.ClearField("counters")
                thing.counters.extend(
                    pieces.Counter(name=c, count=n) for c, n in sorted(counts.items()) if n
                )
            case "player_protected":
                add_modifier(player.protections, e.modifier)
            case "stats_changed":
                thing.attack, thing.health, thing.keywords[:] = e.attack, e.health, e.keywords
                thing.ClearField("auras")
                thing.auras.extend(e.auras)
            case "animal_submerged" | "animal_surfaced":
                thing.submerged = kind == "animal_submerged"
            case "exhausted":
                setattr(thing, "exhausted" if e.card else "attacked", True)
            case "readied":
                thing.exhausted = False
            case "choice_asked" | "window_opened":
                table.pause.CopyFrom(e.pause)
            case "choice_made" | "play_resumed":
                table.ClearField("pause")
            case "window_passed":
                table.ClearField("pause")
                player.passed = e.rest_of_turn
            case "cards_seen":
                self.last_seen = e.cards[:]
                see(player, max(player.seen_top, e.count), player.seen_bottom)
            case "cards_put_under":
                see(player, player.seen_top - e.count, player.seen_bottom + e.count)
            case "animal_transformed":
                old, new = self.thing(e.old_id), self.new_piece(e, is_animal=True)
                new.first_id = e.first_id
                new.exhausted, new.just_arrived = old.exhausted, old.just_arrived
                new.equipment.extend(old.equipment)
                old.CopyFrom(new)
            case "position_set":
                self.lay_out(e.position, e.hidden)

    def new_piece(self, e, is_animal):
        self.table.next_id = e.new_id + 1
        piece, card = Piece(card=e.card, id=e.new_id, seat=e.seat), self.cards[e.card]
        if is_animal:
            piece.attack, piece.health, piece.just_arrived = card.attack, card.health, True
            piece.keywords[:] = sorted(card.keywords)
        return piece

    def move_hidden(self, seat, cards, origin, to, is_open=False):
        """Whatever a move does to a hand, a deck or the excluded cards."""
        player, is_own = self.table.players[seat], seat == self.seat
        for card in cards:
            player.hand_size += (to == pb.ZONE_HAND) - (origin == pb.ZONE_HAND)
            player.deck_size += (to == pb.ZONE_DECK) - (origin == pb.ZONE_DECK)
            if origin == pb.ZONE_DECK:
                see(player, player.seen_top - 1, player.seen_bottom)
            if origin == pb.ZONE_HAND:
                for known in set(player.known_cards):
                    if known == card or not is_open:
                        player.known_cards.remove(known)
                if is_own:
                    del player.hand[[held.card for held in player.hand].index(card)]
            elif origin == pb.ZONE_DECK and is_own:
                player.deck_list.remove(card)
            elif origin == pb.ZONE_EXCLUDED:
                player.excluded.remove(card)
            if to == pb.ZONE_HAND:
                player.known_cards.extend([card] * is_open)
                if is_own:
                    player.hand.add(card=card)
            elif to == pb.ZONE_DECK and is_own:
                player.deck_list.append(card)
            elif to == pb.ZONE_EXCLUDED:
                player.excluded.append(card)

    def move(self, e):
        table, player = self.table, self.table.players[e.seat]
        self.move_hidden(e.seat, [e.card], e.from_zone, e.to_zone, is_open=not e.secret)
        if (e.from_zone, e.move) == (pb.ZONE_DECK, MOVE_AMENDED):
            see(player, 0, 0)
        if e.from_zone in SPOTS:
            table.ClearField(SPOTS[e.from_zone])
        for zone in list(zones_of(table)):
            for place in [place for place, piece in enumerate(zone) if piece.id == e.old_id]:
                del zone[place]
        if not e.new_id:
            return
        piece = self.new_piece(e, is_animal=e.to_zone == pb.ZONE_BATTLE)
        piece.exhausted = e.exhausted
        player.charged |= e.move == MOVE_CHARGED
        if e.to_zone in SPOTS:
            getattr(table, SPOTS[e.to_zone]).CopyFrom(piece)
        elif e.to_zone in LISTS:
            getattr(player, LISTS[e.to_zone]).append(piece)
        else:
            self.thing(e.bearer_id).equipment.append(piece)

    def lay_out(self, position, hidden):
        def copy_shared_fields(source, target, but):
            shared = set(target.DESCRIPTOR.fields_by_name) - {but}
            fields = {f.name: value for f, value in source.ListFields() if f.name in shared}
            target.MergeFrom(type(target)(**fields))

        self.table = self.empty(self.table.battle_zone_size)
        copy_shared_fields(position, self.table, but="players")
        for player, side, unseen in zip(self.table.players, position.players, hidden, strict=True):
            copy_shared_fields(side, player, but="hand")
            copy_shared_fields(unseen, player, but="")
            player.ready_energy.instant = side.instant_energy
            for card in side.hand:
                player.hand.add(card=card)
