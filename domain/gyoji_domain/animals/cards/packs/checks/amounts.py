"""Whether the amounts and conditions of an ability can mean anything."""

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.abilities import OF_A_TURN
from gyoji_domain.animals.cards.language import STAYING, Thing, scope_of
from gyoji_domain.animals.cards.packs.checks.selectors import SelectorChecks, scope_word
from gyoji_domain.animals.cards.packs.place import Place, given
from gyoji_domain.animals.cards.packs.terms import terms_in
from gyoji_domain.animals.cards.packs.words import PRONOUNS, is_constant
from gyoji_domain.parsing import quote
from gyoji_domain.parsing.near_miss import misspelt
from gyoji_domain.parsing.shorthand import enum_words


class AmountChecks(SelectorChecks):
    def counted(self, selector: pb.Selector, at: Place) -> None:
        things = self.present(selector.of, at)
        if counted_as := scope_of(selector).counted_as:
            at.fault("counts_a_choice", counted_as, word=scope_word(selector.of))
        elif things is Thing.PLAYER:
            at.fault("counts_players")
        elif things is Thing.GONE:
            at.fault("counts_what_left")
        elif things in (Thing.HELD, Thing.IN_DECK) and given(selector.where):
            (at / "where").fault("counts_what_is_hidden")
        elif things:
            self.selector(selector, at, chooses=False)

    def amount(self, amount: pb.Amount, at: Place, signed: bool = False) -> None:
        if amount.value < 0 and not signed:
            at.fault("negative_amount")
        if len(read := [part for part in given(amount) if part in ("per", "stat", "counter")]) > 1:
            (at / read[1]).fault("two_readings", one=read[0], other=read[1])
        elif amount.HasField("per"):
            self.counted(amount.per, at / "per")
        elif amount.counter:
            self.counter(amount.counter, at / "counter")
            self.holder(amount.of or pb.SCOPE_SELF, at / "of")
        elif amount.stat:
            self.stat(amount, at / "of" if amount.of else at / "stat")
        elif amount.limit:
            (at / "limit").fault("limit_on_a_constant")
        if amount.of and not (amount.stat or amount.counter):
            (at / "of").fault("of_without_a_stat")

    def holder(self, scope: int, at: Place) -> None:
        """Whose counters are read. A card that has left play gives those that it last had."""
        things = self.present(scope, at)
        had_some = things & (STAYING | Thing.GONE | Thing.DROPPED)
        if things and not (had_some and scope in PRONOUNS):
            at.fault("counters_of_no_card")

    def stat(self, amount: pb.Amount, at: Place) -> None:
        if amount.stat == pb.STAT_LIFE:
            if amount.of not in (pb.SCOPE_UNSPECIFIED, pb.SCOPE_YOU, pb.SCOPE_OPPONENT):
                at.fault("life_of_no_player")
        elif amount.of in (pb.SCOPE_UNSPECIFIED, pb.SCOPE_SELF):
            is_equipment = self.card.kind == pb.KIND_EQUIPMENT and amount.stat != pb.STAT_DAMAGE
            if not (
                self.card.kind == pb.KIND_ANIMAL or is_equipment or amount.stat == pb.STAT_COST
            ):
                at.fault("no_such_stat")
        elif amount.of in (pb.SCOPE_BEARER, pb.SCOPE_FOE, pb.SCOPE_SAME):
            self.present(amount.of, at)
        elif amount.of == pb.SCOPE_THAT:
            if self.present(amount.of, at) is Thing.PLAYER:
                at.fault("stat_of_a_player")
        else:
            at.fault("stat_of_many")

    def condition(self, condition: pb.Condition, at: Place) -> None:
        parts = given(condition)
        bounds = [part for part in parts if part in ("at_least", "at_most")]
        if len(parts) - len(bounds) != 1:
            at.fault("not_one_condition")
        elif condition.turn == pb.TURN_OPPONENTS and self.timing in OF_A_TURN:
            (at / "turn").fault("turn_never_comes")
        elif "count" in parts:
            self.counted(condition.count, at / "count")
        elif "amount" in parts:
            self.amount(condition.amount, at / "amount")
            if is_constant(condition.amount):
                (at / "amount").fault("constant_condition")
        elif bounds:
            (at / bounds[0]).fault("needless_bounds")
        elif condition.own_field:
            self.own_terrain(condition.own_field, at / "own_field")
        if "at_most" in bounds and max(condition.at_least, 0) > condition.at_most:
            (at / "at_most").fault("empty_bounds")

    def own_terrain(self, name: str, at: Place) -> None:
        if name not in (own := terms_in(self.cards).terrains):
            at.fault(
                "unknown_terrain",
                misspelt(name, [*own, *enum_words(pb.Terrain.DESCRIPTOR)]),
                name=quote(name),
            )
