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
            at.fault(
                f'"{scope_word(selector.of)}" chooses, so it cannot be counted.',
                f"「{scope_word(selector.of)}」は選ぶための指定なので、数えられません。",
                counted_as,
            )
        elif things is Thing.PLAYER:
            at.fault("Players cannot be counted.", "プレイヤーは数えられません。")
        elif things is Thing.GONE:
            at.fault(
                'Cards that have left cannot be counted. Their "stat" can still be read.',
                "離れたカードは数えられません。「stat」を読むことはできます。",
            )
        elif things in (Thing.HELD, Thing.IN_DECK) and given(selector.where):
            (at / "where").fault(
                "Hands and decks are hidden, so only their size counts (A6.22).",
                "手札と山札は非公開なので、数えられるのは枚数だけです（A6.22）。",
            )
        elif things:
            self.selector(selector, at, chooses=False)

    def amount(self, amount: pb.Amount, at: Place, signed: bool = False) -> None:
        if amount.value < 0 and not signed:
            at.fault(
                "Only boost and change_cost take a number below 0.",
                "負の数を使えるのは、boost と change_cost だけです。",
            )
        if len(read := [part for part in given(amount) if part in ("per", "stat", "counter")]) > 1:
            (at / read[1]).fault(
                f'Give "{read[0]}" or "{read[1]}", not both.',
                f"「{read[0]}」と「{read[1]}」は、どちらか一方だけを書いてください。",
            )
        elif amount.HasField("per"):
            self.counted(amount.per, at / "per")
        elif amount.counter:
            self.counter(amount.counter, at / "counter")
            self.holder(amount.of or pb.SCOPE_SELF, at / "of")
        elif amount.stat:
            self.stat(amount, at / "of" if amount.of else at / "stat")
        elif amount.limit:
            (at / "limit").fault(
                'A limit needs "per", "stat" or "counter".',
                "limit には「per」「stat」「counter」のいずれかが必要です。",
            )
        if amount.of and not (amount.stat or amount.counter):
            (at / "of").fault(
                '"of" says whose "stat" is read, and there is none.',
                "「of」は誰の「stat」を読むかの指定ですが、「stat」がありません。",
            )

    def holder(self, scope: int, at: Place) -> None:
        """Whose counters are read. A card that has left play gives those that it last had."""
        things = self.present(scope, at)
        had_some = things & (STAYING | Thing.GONE | Thing.DROPPED)
        if things and not (had_some and scope in PRONOUNS):
            at.fault(
                'Counters are read of "self", "bearer", "foe", "that", "same" or "field", '
                "which must be a card.",
                "カウンターは、「self」「bearer」「foe」「that」「same」「field」のうち、"
                "カードであるものから読みます。",
            )

    def stat(self, amount: pb.Amount, at: Place) -> None:
        if amount.stat == pb.STAT_LIFE:
            if amount.of not in (pb.SCOPE_UNSPECIFIED, pb.SCOPE_YOU, pb.SCOPE_OPPONENT):
                at.fault(
                    'Life is read of "you" or "opponent".',
                    "ライフは「you」か「opponent」から読みます。",
                )
        elif amount.of in (pb.SCOPE_UNSPECIFIED, pb.SCOPE_SELF):
            is_equipment = self.card.kind == pb.KIND_EQUIPMENT and amount.stat != pb.STAT_DAMAGE
            if not (
                self.card.kind == pb.KIND_ANIMAL or is_equipment or amount.stat == pb.STAT_COST
            ):
                at.fault(
                    'This card has no such stat. Say whose it is, with "of".',
                    "このカードにその数値はありません。誰の数値かを「of」に書いてください。",
                )
        elif amount.of in (pb.SCOPE_BEARER, pb.SCOPE_FOE, pb.SCOPE_SAME):
            self.present(amount.of, at)
        elif amount.of == pb.SCOPE_THAT:
            if self.present(amount.of, at) is Thing.PLAYER:
                at.fault(
                    'A player has only "life", which is read of "you" or "opponent".',
                    "プレイヤーの数値は「life」だけで、「you」か「opponent」から読みます。",
                )
        else:
            at.fault(
                'A card\'s stat is read of "self", "bearer", "foe", "that" or "same".',
                "カードの数値は、「self」「bearer」「foe」「that」「same」のいずれかから読みます。",
            )

    def condition(self, condition: pb.Condition, at: Place) -> None:
        parts = given(condition)
        bounds = [part for part in parts if part in ("at_least", "at_most")]
        if len(parts) - len(bounds) != 1:
            at.fault(
                'Give exactly one of "field", "count", "amount" and "turn".',
                "「field」「count」「amount」「turn」のうち、1つだけを書いてください。",
            )
        elif condition.turn == pb.TURN_OPPONENTS and self.timing in OF_A_TURN:
            (at / "turn").fault(
                "This timing comes on your own turns only (A9.3).",
                "このタイミングは、自分のターンにしか来ません（A9.3）。",
            )
        elif "count" in parts:
            self.counted(condition.count, at / "count")
        elif "amount" in parts:
            self.amount(condition.amount, at / "amount")
            if is_constant(condition.amount):
                (at / "amount").fault(
                    'A fixed number is no condition. Give "per", "stat" or "counter".',
                    "決まった数は条件になりません。"
                    "「per」「stat」「counter」のいずれかを書いてください。",
                )
        elif bounds:
            (at / bounds[0]).fault(
                'Only "count" and "amount" take bounds.',
                "範囲を付けられるのは、「count」と「amount」だけです。",
            )
        elif condition.own_field:
            self.own_terrain(condition.own_field, at / "own_field")
        if "at_most" in bounds and max(condition.at_least, 0) > condition.at_most:
            (at / "at_most").fault(
                "No number is within these bounds.", "この範囲に入る数はありません。"
            )

    def own_terrain(self, name: str, at: Place) -> None:
        if name not in (own := terms_in(self.cards).terrains):
            at.fault(
                f"No field has the terrain {quote(name)}.",
                f"地形が{quote(name)}のフィールドはありません。",
                misspelt(name, [*own, *enum_words(pb.Terrain.DESCRIPTOR)]),
            )
