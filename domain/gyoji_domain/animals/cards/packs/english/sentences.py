"""Cards, abilities and effects as English sentences."""

from collections.abc import Sequence

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.language import TIMINGS, VERBS, Thing, target_of
from gyoji_domain.animals.cards.packs import words
from gyoji_domain.animals.cards.packs.english.phrases import Phrases, counter, join, listed, one

_REST: dict[int, str] = {
    pb.REST_BOTTOM: "put {} under your deck",
    pb.REST_TOP: "leave {} on top",
    pb.REST_DROP: "put {} into your drop zone",
}
_DURATIONS: dict[int, str] = {
    pb.DURATION_UNSPECIFIED: "",
    pb.DURATION_TURN: "until the end of this turn",
    pb.DURATION_NEXT_TURN: "until the end of the next turn",
}
_FOUND_GOES: dict[int, tuple[int, str]] = {
    pb.ZONE_BATTLE: (pb.KIND_ANIMAL, "your battle zone"),
    pb.ZONE_ENERGY: (pb.KIND_ENERGY, "your energy zone exhausted"),
    pb.ZONE_DROP: (0, "your drop zone"),
}
_BEARERS: dict[int, str] = {
    pb.BEARER_UNSPECIFIED: "you or one of your animals",
    pb.BEARER_ANIMAL: "one of your animals",
    pb.BEARER_PLAYER: "you",
}


def heading(card: pb.Card) -> list[str]:
    """The lines above a card's abilities."""
    tags = ", ".join(tag.en for tag in card.tags)
    return _nature(card) + [f"Tags: {tags}."] * bool(tags)


def _nature(card: pb.Card) -> list[str]:
    keywords = [words.KEYWORDS[keyword].en for keyword in card.keywords]
    match card.kind:
        case pb.KIND_ANIMAL:
            what = Phrases(card, pb.Ability(), {}).noun(pb.Filter(diet=card.diet, group=card.group))
            what = join("extinct" * card.extinct, what, "token" * card.token)
            return [_sentence(line) for line in (what, ", ".join(keywords)) if line]
        case pb.KIND_ENERGY:
            return [_sentence(f"{words.COLOURS[card.colour].en} energy")]
        case pb.KIND_FIELD:
            return [f"Field: {card.own_terrain.en or words.TERRAINS[card.terrain].en}."]
        case pb.KIND_EQUIPMENT:
            lines = [f"Equipment for {_BEARERS[card.worn_by]}."]
            if (card.attack or card.health) and card.worn_by != pb.BEARER_PLAYER:
                lines.append(f"An animal that bears it gets +{card.attack}/+{card.health}.")
            if card.attack and card.worn_by != pb.BEARER_ANIMAL:
                lines.append(f"While you wear it, you have +{card.attack} attack.")
            if card.health and card.worn_by != pb.BEARER_ANIMAL:
                life = f"{card.health} life"
                lines.append(
                    f"You gain {life} as you put it on, and lose {life} when it leaves you."
                )
            if keywords:
                lines.append(f"An animal that bears it has {listed(keywords)}.")
            return lines
    return [_sentence(words.KINDS[card.kind].en)]


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _cards(number: str) -> str:
    return "a card" if number == "1" else f"{number} cards"


class Sentences(Phrases):
    def ability(self, ability: pb.Ability) -> str:
        uses = {0: "once", 1: "once", 2: "up to twice"}.get(
            ability.uses_per_turn, f"up to {ability.uses_per_turn} times"
        )
        name = ability.name.en or ability.name.ja
        label = TIMINGS[self.timing].en.format(uses=uses) + ":"
        if self.watched:
            deed = TIMINGS[self.timing].watched
            deed = deed.replace("takes", "take") if self.watched == pb.SCOPE_YOU else deed
            label = f"Whenever {self.watched_one(ability.watches)} {deed}:"
        return join(f"{name} —" if name else "", label, self.body(ability))

    def option(self, ability: pb.Ability, place: int) -> str:
        self.pay(ability.cost)
        return _sentence(self.effect(ability.effects[place]))[:-1]

    def body(self, ability: pb.Ability) -> str:
        condition, cost = self.provided(ability.conditions), self.cost(ability.cost)
        self.pay(ability.cost)
        effects = []
        for effect in ability.effects:
            effects.append(self.effect(effect))
            self.follow(effect)
        if ability.choose_one:
            options = "; or ".join(f"({n}) {text}" for n, text in enumerate(effects, 1))
            effects = [f"choose one: {options}"]
        if not effects:
            return _sentence(join(condition, f"you must {cost} as an added cost"))
        if cost and self.timing in (pb.TIMING_OPTIONAL, pb.TIMING_DROP_ZONE):
            return _sentence("; then ".join([join(condition, cost, "as the cost"), *effects]))
        if cost:
            lead = f"{_sentence(join(condition, 'you may', cost))} If you do"
        elif ability.may:
            lead = _sentence(join(condition, "you may do this"))[:-1]
            return f"{lead}: {_sentence('; then '.join(effects))}"
        elif condition:
            lead = _sentence(condition)[:-2]
        else:
            return " ".join(map(_sentence, effects))
        # One sentence, so that the lead plainly governs every effect.
        link = "; and " if self.timing == pb.TIMING_CONTINUOUS else "; then "
        return f"{lead}, {link.join(effects)}."

    def provided(self, conditions: Sequence[pb.Condition]) -> str:
        word = "while" if self.timing == pb.TIMING_CONTINUOUS else "if"
        return f"{word} {listed([self.condition(c) for c in conditions])}," if conditions else ""

    def cost(self, cost: pb.Cost) -> str:
        parts = (
            (cost.energy, f"pay {words.circled(cost.energy)} energy"),
            (cost.exhaust, "exhaust this animal"),
            (cost.discard, f"drop {_cards(str(cost.discard))} from your hand"),
            (cost.life, f"pay {cost.life} life"),
            (cost.sacrifice.of, f"destroy {self.target(cost.sacrifice)}"),
            (cost.exclude_self, "exclude this card from your drop zone"),
        )
        return listed([text for is_due, text in parts if is_due])

    def effect(self, effect: pb.Effect) -> str:
        text = join(
            self.provided(effect.conditions), self.deed(effect), _DURATIONS[effect.duration]
        )
        meanings = [f"{x} is {self.quantity(amount)}" for x, amount in self.take_unknowns()]
        return f"{text}, where {' and '.join(meanings)}" if meanings else text

    def deed(self, effect: pb.Effect) -> str:
        selector = target_of(effect)
        target = self.target(selector)
        is_plural = self.is_many(selector) or selector.of == pb.SCOPE_YOU
        s = "" if is_plural else "s"
        match kind := effect.WhichOneof("kind"):
            case "damage":
                each = "each of " if self.is_many(selector) else ""
                return f"deal {self.number(effect.damage)} effect damage to {each}{target}"
            case "heal" if self.things(selector.of) is Thing.PLAYER:
                return f"{target} gain{s} {self.number(effect.heal)} life"
            case "heal":
                return f"heal {target} by {self.number(effect.heal)}"
            case "boost":
                return f"{target} get{s} {self.stat_change(effect.boost)}"
            case "grant" if self.timing == pb.TIMING_CONTINUOUS:
                return f"{target} has {words.KEYWORDS[effect.grant].en}"
            case "grant":
                return f"{target} gain{s} {words.KEYWORDS[effect.grant].en}"
            case "draw" | "discard" | "mill":
                return self.card_move(kind, self.number(getattr(effect, kind)), selector)
            case "search":
                return self.search(effect.search)
            case "look":
                return self.look(effect.look)
            case "prevent":
                return f"{target} take{s} {self.number(effect.prevent)} less damage each time"
            case "transform":
                card = self.cards[effect.transform]
                what = join(card.name.en, "token" * card.token, f"({card.attack}/{card.health})")
                return f"transform {'each of ' * self.is_many(selector)}{target} into {one(what)}"
            case "return_to_hand":
                owner = "their owners' hands" if is_plural else "its owner's hand"
                is_yours = words.is_yours(selector)
                returned = self.target(selector, at="from")
                return f"return {returned} to {'your hand' if is_yours else owner}"
            case "revive":
                revived = self.target(selector, pb.KIND_ANIMAL, "from")
                origin = " from your drop zone" if selector.of == pb.SCOPE_SELF else ""
                return f"put {revived}{origin} into your battle zone"
            case "charge":
                return f"put {self.target(selector, pb.KIND_ENERGY, 'from')} into your energy zone"
            case "summon":
                count = self.how_many(effect.summon)
                token = self.cards[effect.summon.token]
                what = f"{token.name.en} token"
                what = one(what) if count == "1" else f"{count} {what}s"
                return f"put {what} ({token.attack}/{token.health}) into your battle zone"
            case "add_counters" | "remove_counters":
                counters = getattr(effect, kind)
                count, what = self.how_many(counters), counter(counters.name.en)
                what = one(what) if count == "1" else f"{count} {what}s"
                each = "each of " * self.is_many(selector) + target
                return f"put {what} on {each}" if "add" in kind else f"remove {what} from {each}"
            case "change_cost":
                way = "less" if effect.change_cost.value < 0 else "more"
                subject = target if selector.of else "this card"
                return f"{subject} costs {self.number(effect.change_cost)} {way}"
            case "restrain" if self.may_be_player(selector.of):
                target += " (if an animal)"
        return VERBS[str(kind)].en.format(target=target, s=s)

    def card_move(self, kind: str, number: str, players: pb.Selector) -> str:
        is_you = players.of == pb.SCOPE_YOU
        s = "" if is_you or self.is_many(players) else "s"
        whose = "your" if is_you else "their"
        top = "card" if number == "1" else f"{number} cards"
        deed = {
            "draw": f"draw{s} {_cards(number)}",
            "discard": f"drop{s} {_cards(number)} from {whose} hand",
            "mill": f"put{s} the top {top} of {whose} deck into {whose} drop zone",
        }[kind]
        only = "" if self.things(players.of) is Thing.PLAYER else "(if a player)"
        return deed if is_you else join(self.target(players), only, deed)

    def search(self, search: pb.Search) -> str:
        return f"search your deck for {self.finding(search)} and shuffle"

    def look(self, look: pb.Look) -> str:
        seen = f"look at the top {'card' if look.top == 1 else f'{look.top} cards'} of your deck"
        rest = _REST[look.rest or pb.REST_BOTTOM]
        if not words.taken(look):
            return f"{seen} and {rest.format('it' if look.top == 1 else 'them')}"
        return f"{seen}, take {self.finding(look)} and {rest.format('the rest')}"

    def finding(self, finding: pb.Search | pb.Look) -> str:
        kind, zone = _FOUND_GOES.get(finding.to, (0, "your hand"))
        count = words.taken(finding)
        them = "them" if count > 1 else "it"
        show = f" show {them}," if finding.where.ByteSize() else ""
        sought = self.noun(finding.where, kind, count > 1)
        return f"up to {count} {sought},{show} put {them} into {zone}"
