"""The twenty effects, in two tables: what happens at once, and what happens to the picks."""

from collections.abc import Callable
from dataclasses import dataclass

from google.protobuf.message import Message

from gyoji.api.sheep.v1 import event_pb2 as pb
from gyoji.api.sheep.v1.position_pb2 import PILE_DISCARD, PILE_HAND
from gyoji_domain.sheep import messages
from gyoji_domain.sheep.cards import ENEMY_STEP, GOAL, RANK_ABOVE, RANK_BELOW
from gyoji_domain.sheep.menus import MENUS, Picks, menu_for, why_idle
from gyoji_domain.sheep.state import PLAYER, Question, SheepState, SheepTable


@dataclass(slots=True)
class Effect:
    """One card's text being carried out."""

    table: SheepTable
    state: SheepState
    card_id: str
    cause: int
    copied: bool = False
    """Whether a mimic is doing it."""

    def begin(self) -> None:
        if act := _AT_ONCE.get(self.card_id):
            act(self)
        if self.card_id in MENUS:
            self.ask(Question(self.card_id))

    def ask(self, question: Question) -> None:
        """Wait for the player, unless there is at most one possible outcome (S2.7)."""
        menu = menu_for(self.state, question)
        if len(menu.answers) > 1:
            self.emit(messages.choice_asked(question), menu.rule)
        elif menu.answers:
            self.answer(question, menu.answers[0], forced=True)
        else:
            self.nothing(menu.rule)

    def answer(self, question: Question, picks: Picks, forced: bool = False) -> None:
        self.cause = self.emit(messages.choice_made(question, picks, forced), "S2.7")
        if question.merging:
            _finish_merge(self, question.merging, int(picks[0]))
        else:
            _WITH_PICKS[self.card_id](self, picks)

    def emit(self, event: Message, rule: str) -> int:
        return self.table.emit(event, rule, self.card_id, self.cause)

    def nothing(self, rule: str) -> None:
        self.emit(messages.NOTHING_HAPPENED, rule)

    def emit_decisive(self, event: Message, rule: str) -> None:
        """Emit an event that may end the game on the spot (S4.5)."""
        end_if_decided(self.table, self.emit(event, rule))

    def gain(self, rank: int, count: int, rule: str) -> None:
        room = min(count, self.state.free_places())
        if room:
            event = messages.sheep_gained(ranks=(rank,) * room, crowded_out=count - room)
            self.emit(event, rule if room == count else "S2.5")
        else:
            self.nothing("S1.2")

    def lose(self, ranks: tuple[int, ...], rule: str) -> None:
        self.emit_decisive(messages.sheep_lost(ranks=ranks), rule)


def end_if_decided(table: SheepTable, cause: int) -> None:
    state = table.state
    if GOAL in state.flock or GOAL in state.face_down:
        table.end("THOUSAND_SHEEP", "S4.1", winners=[PLAYER], cause=cause)
    if state.enemy >= GOAL:
        table.end("ENEMY_WON", "S4.2", cause=cause)
    if not state.flock and not state.face_down:
        table.end("NO_SHEEP", "S4.3", cause=cause)


def shuffle(table: SheepTable, cards: list[str], rule: str, source: str, cause: int) -> int:
    """Make these cards the deck."""
    order = table.shuffled(cards, PLAYER)
    return table.emit(pb.DeckShuffled(order=order, size=len(order)), rule, source, cause)


def shuffle_after_rewind(table: SheepTable, rule: str, cause: int) -> None:
    state = table.state
    if state.buried and state.revision >= 2:
        order = table.shuffled(state.secret_cards(), PLAYER)
        shuffled = pb.DeckShuffled(order=order, size=len(order), buried=state.buried)
        table.emit(shuffled, "S1.7", "", cause)
    elif state.deck:
        shuffle(table, state.deck, rule, "", cause)


def _ranks(picks: Picks) -> tuple[int, ...]:
    return tuple(map(int, picks))


def _gain_ones(effect: Effect, picks: Picks) -> None:
    if picks:
        effect.gain(1, len(picks), "S5.3")
    else:
        effect.nothing("S5.3r")


def _offspring(effect: Effect, picks: Picks) -> None:
    if lamb := RANK_BELOW.get(int(picks[0])):
        effect.gain(lamb, 3, "S5.4")
    else:
        effect.nothing("S5.4r")


def _promote(effect: Effect, picks: Picks) -> None:
    if ranks := _ranks(picks):
        effect.emit(pb.SheepPromoted(ranks=ranks, new_ranks=[RANK_ABOVE[r] for r in ranks]), "S5.5")
    else:
        effect.nothing("S5.5r")


def _finish_merge(effect: Effect, ranks: tuple[int, ...], new_rank: int) -> None:
    effect.emit_decisive(pb.SheepMerged(ranks=ranks, new_rank=new_rank), "S5.6")


def _lose_largest(effect: Effect) -> None:
    if flock := effect.state.flock:
        effect.lose((flock[0],), "S5.8")
    else:
        effect.nothing(why_idle(effect.state))


def _lose_random(effect: Effect) -> None:
    if flock := effect.state.flock:
        rank = flock[effect.table.pick(len(flock), "lose_random", PLAYER)]
        event = messages.sheep_lost(ranks=(rank,), drawn_among=len(flock))
        # The ruling decides only where a draw among ranks would have had other odds.
        uneven = len(set(map(flock.count, flock))) > 1
        effect.emit_decisive(event, "S5.9r" if uneven else "S5.9")
    else:
        effect.nothing(why_idle(effect.state))


def _lose_rank(effect: Effect, picks: Picks) -> None:
    rank = int(picks[0])
    effect.lose((rank,) * effect.state.flock.count(rank), "S5.10")


def _grow_enemy(effect: Effect, rule: str) -> None:
    event = messages.enemy_grew(amount=ENEMY_STEP, enemy=effect.state.enemy + ENEMY_STEP)
    effect.emit_decisive(event, rule)


def _remove_this_card(effect: Effect, rule: str) -> None:
    card_id, rule = ("mimic", "S5.20r") if effect.copied else (effect.card_id, rule)
    if card_id in effect.state.discard:  # A judge may have moved a mimic while its choice waited.
        effect.emit(pb.CardRemoved(card_id=card_id, from_pile=PILE_DISCARD), rule)


def _search_deck(effect: Effect, picks: Picks) -> None:
    taken = effect.emit(pb.CardTaken(card_id=picks[0]), "S5.16")
    if effect.state.deck:
        shuffle(effect.table, effect.state.deck, "S5.16", effect.card_id, taken)


def _recycle(effect: Effect) -> None:
    _grow_enemy(effect, "S5.17")
    returned = effect.emit(pb.DiscardsReturned(card_ids=effect.state.discard), "S5.17")
    shuffle(effect.table, effect.state.deck, "S5.17r", effect.card_id, returned)


def _burn_deck(effect: Effect) -> None:
    _remove_this_card(effect, "S5.18")
    if effect.state.deck:
        # Sorted, because the removed cards are open and the deck's order is not.
        effect.emit(pb.DeckRemoved(card_ids=sorted(effect.state.deck)), "S5.18")


def _mimic(effect: Effect, picks: Picks) -> None:
    copied = effect.emit(pb.EffectCopied(card_id=picks[0]), "S5.20")
    Effect(effect.table, effect.state, picks[0], copied, copied=True).begin()


_AT_ONCE: dict[str, Callable[[Effect], None]] = {
    "gain_three": lambda effect: effect.gain(3, 1, "S5.2"),
    "lose_largest": _lose_largest,
    "lose_random": _lose_random,
    "enemy_grows": lambda effect: _grow_enemy(effect, "S5.12"),
    "remove_card": lambda effect: _remove_this_card(effect, "S5.14"),
    "recycle": _recycle,
    "burn_deck": _burn_deck,
}

_WITH_PICKS: dict[str, Callable[[Effect, Picks], object]] = {
    "duplicate": lambda effect, picks: effect.gain(int(picks[0]), 1, "S5.1"),
    "gain_ones": _gain_ones,
    "offspring": _offspring,
    "promote": _promote,
    "merge": lambda effect, picks: effect.ask(Question("merge", _ranks(picks))),
    "lose_one": lambda effect, picks: effect.lose(_ranks(picks), "S5.7"),
    "lose_rank": _lose_rank,
    "cull_to_two": lambda effect, picks: effect.lose(_ranks(picks), "S5.11"),
    "discard_card": lambda effect, picks: effect.emit(pb.CardDiscarded(card_id=picks[0]), "S5.13"),
    "remove_card": lambda effect, picks: effect.emit(
        pb.CardRemoved(card_id=picks[0], from_pile=PILE_HAND), "S5.14"
    ),
    "bury_cards": lambda effect, picks: effect.emit(
        pb.CardsBuried(card_ids=picks), "S5.15" if len(picks) == 2 else "S5.15r"
    ),
    "search_deck": _search_deck,
    "shelter": lambda effect, picks: effect.emit(pb.SheepSheltered(rank=int(picks[0])), "S5.19"),
    "mimic": _mimic,
}
