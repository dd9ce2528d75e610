"""Selectors, filters, amounts and conditions as English phrases."""

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.language import ALIVE, Thing, scope_of
from gyoji_domain.animals.cards.packs import words
from gyoji_domain.animals.cards.packs.place import given
from gyoji_domain.animals.cards.packs.scopes import BOUNDED, kind_in

_PILES = (Thing.DROPPED, Thing.ENERGY, Thing.HELD, Thing.IN_DECK)
_BORNE: dict[int, str] = {pb.BEARER_ANIMAL: "on an animal", pb.BEARER_PLAYER: "worn by a player"}
_STATES = {
    "exhausted": ("ready", "exhausted"),
    "damaged": ("undamaged", "damaged"),
    "extinct": ("non-extinct", "extinct"),
}


def join(*parts: str) -> str:
    return " ".join(filter(None, parts))


def listed(parts: list[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else "".join(parts)


def one(noun: str) -> str:
    if noun.startswith("other "):
        return f"an{noun}"
    return f"an {noun}" if noun[0].lower() in "aeiou" else f"a {noun}"


def counter(name: str) -> str:
    return f"{name} counter"


def within(low: int | None, high: int | None, below: str = "less") -> str:
    if low is None:
        return f"{high} or {below}" if high else "0"
    if high is None:
        return f"{low} or more"
    return f"exactly {low}" if low == high else f"{low} to {high}"


class Phrases(words.Writer):
    def noun(self, where: pb.Filter, kind: int = 0, many: bool = False, side: str = "") -> str:
        """Such as "damaged enemy birds with Flying"."""
        parts = given(where)
        states = [names[getattr(where, part)] for part, names in _STATES.items() if part in parts]
        kind = words.kind_of(where, kind)
        head = words.KINDS[kind].en
        if where.group:
            diet = words.DIETS[where.diet].en[:-1] + "ous" if where.diet else ""
            head = join(diet, words.GROUPS[where.group].en)
        elif where.diet:
            head = words.DIETS[where.diet].en
        elif kind in (pb.KIND_ENERGY, pb.KIND_EQUIPMENT):
            head = join(words.COLOURS[where.colour].en if where.colour else "", head, "card")
        if many and not head.endswith("fish"):
            head += "s"
        traits = [words.KEYWORDS[where.keyword].en] if where.keyword else []
        for stat in BOUNDED:
            low, high = words.bounds(where, f"min_{stat}", f"max_{stat}")
            if (low, high) != (None, None):
                traits.append(f"{stat} {within(low, high)}")
        named = f"named {self.cards[where.card].name.en}" if where.card else ""
        if where.tag:
            traits.append(f'the tag "{where.tag}"')
        if where.counter:
            traits.append(one(counter(where.counter)))
        others = [self.noun(other, kind, many) for other in where.any_of]
        either = f"({' or '.join(others if many else map(one, others))})" if others else ""
        having = f"with {listed(traits)}" if traits else ""
        return join(*states, side, head, named, _BORNE.get(where.bearer, ""), having, either)

    def members(self, selector: pb.Selector, many: bool, kind: int = 0, at: str = "in") -> str:
        """Such as "other cards in your drop zone", with no article or number."""
        kind = kind_in(self.things(selector.of)) or kind
        scope = scope_of(selector)
        side, zone = ("", f"{at} {scope.en}") if scope.holds in _PILES else (scope.en, "")
        noun = self.noun(selector.where, kind, many, side)
        return join("other" * selector.other, "random" * selector.random, noun, zone)

    def pronoun(self, scope: int) -> str:
        things = self.things(scope)
        match scope:
            case pb.SCOPE_BEARER:
                return "the bearer"
            case pb.SCOPE_THAT if self.timing == pb.TIMING_ON_KILL:
                return "the victor"
            case pb.SCOPE_THAT:
                nouns = {Thing.PLAYER: "player", Thing.ANIMAL | Thing.PLAYER: "target"}
                # After an effect, "that animal" is what the effect worked on.
                return f"{'the triggering' if self.same else 'that'} {nouns.get(things, 'animal')}"
            case pb.SCOPE_FOE if things is Thing.GONE:
                return "the destroyed animal"
            case pb.SCOPE_FOE if self.watched and things is Thing.ANIMAL:
                return f"the animal battling {self.pronoun(pb.SCOPE_THAT)}"
            case pb.SCOPE_FOE:
                return "the opposing animal" if things is Thing.ANIMAL else "the attack's target"
            case pb.SCOPE_FIELD:
                return "the field"
            case pb.SCOPE_SAME:
                noun = {Thing.ANIMAL: "animal", Thing.PLAYER: "player"}.get(things, "card")
                noun = "target" if things == Thing.ANIMAL | Thing.PLAYER else noun
                return f"those {noun}s" if self.same_is_many else f"that {noun}"
        return f"this {words.KINDS[kind_in(things)].en}"

    def qualifying(self, selector: pb.Selector) -> str:
        """What a card that is already known must be, such as "a damaged animal"."""
        noun = one(self.noun(selector.where, kind_in(self.things(selector.of))))
        player = "a player or" if self.may_be_player(selector.of) else ""
        return join(player, noun, "other than this card" * selector.other)

    def target(self, selector: pb.Selector, kind: int = 0, at: str = "in") -> str:
        if (scope := scope_of(selector)).holds is Thing.PLAYER:
            return scope.en
        if selector.of in words.PRONOUNS:
            if not (given(selector.where) or selector.other):
                return self.pronoun(selector.of)
            subject = "each that is" if self.is_many(selector) else "if it is"
            return f"{self.pronoun(selector.of)} ({subject} {self.qualifying(selector)})"
        if not scope.chooses and not kind:
            return f"each {self.members(selector, many=False)}"
        many = selector.count > 1
        player, players = ("the opponent",) * 2 if scope.side else ("a player", "the players")
        if scope.holds == ALIVE and (many or selector.random):
            animals = self.noun(selector.where, pb.KIND_ANIMAL, True, scope.en)
            targets = join("random" * selector.random, "targets" if many else "target")
            among = join(f"among {players} and", "other" * selector.other, animals)
            return join(str(selector.count) if many else "a", targets, among)
        members = self.members(selector, many, kind, at)
        if selector.of == pb.SCOPE_YOUR_HAND:
            return f"up to {selector.count or 1} {members}"
        chosen = f"{selector.count} {members}" if many else one(members)
        return f"{chosen} or {player}" if scope.holds == ALIVE else chosen

    def watched_one(self, selector: pb.Selector) -> str:
        if selector.of == pb.SCOPE_BOTH_PLAYERS:
            return "a player"
        if selector.of in words.PRONOUNS or Thing.PLAYER in scope_of(selector).holds:
            return self.target(selector)
        return one(self.members(selector, many=False))

    def tally(self, selector: pb.Selector) -> str:
        if selector.of not in words.PRONOUNS:
            return f"the number of {self.members(selector, many=True)}"
        if selector.of == pb.SCOPE_SAME and self.same_is_many:
            return f"the number of {self.target(selector)}"
        return f"(1 if {self.holds(selector, 'is')}, otherwise 0)"

    def holds(self, selector: pb.Selector, verb: str) -> str:
        if given(selector.where) or selector.other:
            return f"{self.pronoun(selector.of)} {verb} {self.qualifying(selector)}"
        return f"{self.pronoun(selector.of)} {verb} there"

    def quantity(self, amount: pb.Amount) -> str:
        if amount.HasField("per"):
            base = self.tally(amount.per)
        elif amount.counter:
            holder = self.pronoun(amount.of or pb.SCOPE_SELF)
            base = f"the number of {counter(amount.counter)}s on {holder}"
        elif amount.stat == pb.STAT_LIFE:
            base = "the opponent's life" if amount.of == pb.SCOPE_OPPONENT else "your life"
        else:
            total = "total" if amount.of == pb.SCOPE_SAME and self.same_is_many else ""
            link = "on" if amount.stat == pb.STAT_DAMAGE else "of"
            whose = self.pronoun(amount.of or pb.SCOPE_SELF)
            base = join("the", total, words.STATS[amount.stat].en, link, whose)
        times = {0: "", 1: "", 2: "twice"}.get(abs(amount.value), f"{abs(amount.value)} times")
        return join(times, base, f"(at most {amount.limit})" if amount.limit else "")

    def condition(self, condition: pb.Condition) -> str:
        if condition.field == pb.TERRAIN_ANY:
            return "there is a field"
        if condition.field:
            return f"the field is {words.TERRAINS[condition.field].en}"
        if condition.own_field:
            return f"the field is {condition.own_field}"
        if condition.turn:
            return (
                "it is your turn"
                if condition.turn == pb.TURN_YOURS
                else "it is the opponent's turn"
            )
        low, high = words.condition_bounds(condition)
        counted = condition.count
        if condition.HasField("amount"):
            return f"{self.quantity(condition.amount)} is {within(low, high)}"
        is_some, is_none = (low, high) == (1, None), high == 0
        if counted.of in words.PRONOUNS:
            if (is_some or is_none) and not self.is_many(counted):
                return self.holds(counted, "is" if is_some else "is not")
            return f"{self.tally(counted)} is {within(low, high)}"
        if is_some:
            return f"there is {one(self.members(counted, many=False))}"
        if low == high == 1:
            return f"there is exactly 1 {self.members(counted, many=False)}"
        how_many = "no" if is_none else within(low, high, "fewer")
        return f"there are {how_many} {self.members(counted, many=True)}"
