"""The table of the Animal TCG."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rich.console import RenderableType

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji.api.animals.v1.piece_pb2 import Modifier, Obstacle, Piece
from gyoji.api.animals.v1.view_pb2 import HandCard, PlayerView, View
from gyoji.api.v1.game_pb2 import Game
from gyoji_cli.output import plain
from gyoji_cli.rendering.parts import Cards, copies, grid, listed
from gyoji_domain.engine.voice import Voice

_DIETS = {
    pb.DIET_CARNIVORE: ("red", "meat", "肉食"),
    pb.DIET_HERBIVORE: ("green", "plant", "植物"),
    pb.DIET_OMNIVORE: ("yellow", "any", "任意"),
    pb.DIET_PISCIVORE: ("bright_blue", "fish", "魚食"),
}
_KEYWORDS = {
    pb.KEYWORD_SWIFT: "俊足",
    pb.KEYWORD_RUSH: "突進",
    pb.KEYWORD_SWIM: "遊泳",
    pb.KEYWORD_BRAWL: "闘争",
    pb.KEYWORD_FLYING: "飛行",
    pb.KEYWORD_REACH: "到達",
    pb.KEYWORD_DIVE: "潜水",
    pb.KEYWORD_BITE: "咬合力",
    pb.KEYWORD_POISON: "毒",
    pb.KEYWORD_GUARD: "守護",
}


def draw(game: Game, cards: Cards, voice: Voice) -> Iterator[RenderableType]:
    view = game.view.animals
    painter = _Painter(view, cards, voice)
    own = game.viewer_seat if game.HasField("viewer_seat") else None
    for place, seat in enumerate(sorted(range(len(view.players)), key=lambda seat: seat == own)):
        if place:
            yield from painter.middle()
        # While a choice waits nothing can act, and saying so of each card would be noise.
        acting = seat == own and seat in game.waiting_for and not game.HasField("choice")
        yield from painter.side(seat, seat == own, acting)


class _Painter:
    def __init__(self, view: View, cards: Cards, voice: Voice) -> None:
        self.view, self.cards, self.voice, self.say = view, cards, voice, voice.say
        self._reasons_given: set[tuple[str, str]] = set()

    def middle(self) -> Iterator[RenderableType]:
        view, say = self.view, self.say
        who = plain(self.voice.player(view.turn_seat))
        rows = [(say(f"Turn {view.turn}", f"第{view.turn}ターン"), who)] if view.turn else []
        for title, piece in (
            (say("Field", "フィールド"), view.field),
            (say("Playing", "使用中"), view.playing),
        ):
            if piece.card:
                name = self._name(piece.card) + self._marks(piece)
                rows.append((title, f"{name}: {self.cards.text(piece.card)}"))
        for task in view.pause.agenda.tasks:
            if (attack := task.attack).target_id:
                fight = f"{self._object(attack.attacker_id)} -> {self._object(attack.target_id)}"
                rows.append((say("Attack", "攻撃中"), fight))
        yield ""
        if rows:
            yield grid((f"[magenta]{title}[/]", value) for title, value in rows)
            yield ""

    def side(self, seat: int, is_own: bool, acting: bool) -> Iterator[RenderableType]:
        player, say = self.view.players[seat], self.say
        name = plain(self.voice.player(seat)) + (say(" (you)", "（あなた）") if is_own else "")
        yield "  ".join(
            [
                f"[bold]{name}[/]",
                f"{say('life', 'ライフ')} [bold]{player.life}[/]",
                f"{say('hand', '手札')} {player.hand_size}",
                f"{say('deck', '山札')} {player.deck_size}",
            ]
        )
        zones = [
            (say("Energy", "エナジー"), self._energy(player)),
            (say("Wears", "装備"), self._worn(player, acting)),
            (say("Dropped", "ドロップ"), self.cards.names(p.card for p in player.drop_zone)),
            (say("Excluded", "排除"), self.cards.names(player.excluded)),
            (say("Protected", "軽減"), listed(self.voice, self._protections(player.protections))),
            (
                say("Deck top", "山札の上"),
                listed(self.voice, [*map(self.cards.name, player.deck_top)]),
            ),
            (say("Known in hand", "判明している手札"), self.cards.names(player.known_cards)),
        ]
        yield grid((f"  [dim]{title}[/]", value) for title, value in zones if value)
        if player.animals:
            yield f"  [dim]{say('Animals', '動物')}[/]"
            yield grid(self._animal(piece, acting) for piece in player.animals)
        if player.hand:
            counts = Counter(held.card for held in player.hand)
            yield f"  [dim]{say('Hand', '手札')}[/]"
            distinct = {held.card: held for held in player.hand}.values()
            yield grid(self._held(held, counts[held.card], acting) for held in distinct)

    def _energy(self, player: PlayerView) -> str:
        ready, say = player.ready_energy, self.say
        totals = Counter(self._definition(piece.card).colour for piece in player.energy)
        colours = (
            (pb.COLOUR_MEAT, ready.meat, _DIETS[pb.DIET_CARNIVORE]),
            (pb.COLOUR_PLANT, ready.plant, _DIETS[pb.DIET_HERBIVORE]),
            (pb.COLOUR_FISH, ready.fish, _DIETS[pb.DIET_PISCIVORE]),
        )
        parts = [
            f"[{style}]{say(en, ja)}[/] {count}/{totals[colour]}"
            for colour, count, (style, en, ja) in colours
            if totals[colour]
        ]
        instant = say("Instant Energy", "インスタントエナジー") if ready.instant else ""
        return listed(self.voice, [*parts, instant]) or "-"

    def _worn(self, player: PlayerView, acting: bool) -> str:
        if not player.equipment:
            return ""
        worn = Counter(self.cards.name(p.card) + self._marks(p) for p in player.equipment)
        names = listed(self.voice, (name + copies(count) for name, count in worn.items()))
        why = self._why(player.cannot_attack) if acting else ""
        return f"{names} ({self.say('attack', '攻撃力')} {player.attack}) {why}"

    def _animal(self, piece: Piece, acting: bool) -> list[str]:
        say = self.say
        states = (
            (piece.damage, say(f"{piece.damage} damage", f"ダメージ{piece.damage}")),
            (piece.exhausted, say("exhausted", "消耗")),
            (piece.just_arrived, say("just arrived", "登場したばかり")),
            (piece.submerged, say("submerged", "潜水中")),
            (piece.bound, say("bound", "拘束")),
            (piece.restrained, say("cannot attack", "攻撃不可")),
            (piece.silenced, say("no abilities", "生態なし")),
            (piece.poisoned, say("poisoned", "毒状態")),
        )
        notes = [f"[yellow]{word}[/]" for holds, word in states if holds]
        notes += [self._keyword(keyword) for keyword in piece.keywords]
        notes += [f"+{self.cards.name(worn.card)}{self._marks(worn)}" for worn in piece.equipment]
        notes += self._boosts(piece) + self._counters(piece)
        notes += self._protections((*piece.modifiers, *piece.auras))
        card = self.cards.by_id.get(piece.card)
        lines = [listed(self.voice, notes)]
        lines += [plain(self.voice.read(text)) for text in (card.ability_texts if card else ())]
        if acting:
            lines += map(self._why, (piece.cannot_attack, *piece.cannot_use))
        stats = f"[bold]{piece.attack}/{piece.health}[/]"
        # Labels tell the copies of a card in one battle zone apart by letters.
        twins = [a.id for a in self.view.players[piece.seat].animals if a.card == piece.card]
        letter = f" {chr(ord('A') + twins.index(piece.id))}" if len(twins) > 1 else ""
        return [f"    {self._name(piece.card)}{letter} #{piece.id}", stats, _lines(lines)]

    def _marks(self, piece: Piece) -> str:
        """What has been done to equipment or a field."""
        marks = listed(self.voice, self._boosts(piece) + self._counters(piece))
        return f" ({marks})" if marks else ""

    def _boosts(self, piece: Piece) -> list[str]:
        return [
            f"{change.attack:+}/{change.health:+} {self.cards.name(change.source)}"
            for change in (*piece.modifiers, *piece.auras)
            if change.attack or change.health
        ]

    def _counters(self, piece: Piece) -> list[str]:
        names = {name.en: self.voice.read(name) for name in self.cards.catalog.counters}
        return [f"{plain(names.get(c.name, c.name))} x{c.count}" for c in piece.counters]

    def _protections(self, changes: Iterable[Modifier]) -> list[str]:
        return [
            f"{self.say('damage ', 'ダメージ')}-{change.prevents} {self.cards.name(change.source)}"
            for change in changes
            if change.prevents
        ]

    def _held(self, held: HandCard, count: int, acting: bool) -> list[str]:
        card = self._definition(held.card)
        cost = "" if card.kind == pb.KIND_ENERGY else f"({held.cost})"
        what = ""
        if card.diet in _DIETS:
            cost = f"({held.cost} {self.say(*_DIETS[card.diet][1:])})"
            what = f"{card.attack}/{card.health}"
        text = "" if card.kind == pb.KIND_ENERGY else self.cards.text(held.card)
        lines = [text, self._why(held.cannot_play) if acting else ""]
        return [
            f"    {self._name(held.card)}{copies(count)}",
            f"{cost} {what}".strip(),
            _lines(lines),
        ]

    def _why(self, obstacle: Obstacle) -> str:
        if not obstacle.reason:
            return ""
        sentence = self.cards.catalog.reasons.get(obstacle.reason)
        reason = self.voice.read(sentence) if sentence else obstacle.reason
        if (obstacle.reason, obstacle.rule) in self._reasons_given:
            reason = self.say("As above.", "同上。")
        self._reasons_given.add((obstacle.reason, obstacle.rule))
        return f"[dim]{self.say('! ', '※')}{plain(f'{reason} ({obstacle.rule})')}[/]"

    def _keyword(self, keyword: pb.Keyword.ValueType) -> str:
        if keyword not in _KEYWORDS:
            return "?"
        english = pb.Keyword.Name(keyword).removeprefix("KEYWORD_").title()
        return self.say(english, _KEYWORDS[keyword])

    def _object(self, object_id: int) -> str:
        for seat, player in enumerate(self.view.players):
            if player.id == object_id:
                return plain(self.voice.player(seat))
            for piece in player.animals:
                if piece.id == object_id:
                    return f"{self._name(piece.card)} #{object_id}"
        return f"#{object_id}"

    def _name(self, card_id: str) -> str:
        diet = self._definition(card_id).diet
        return f"[{_DIETS[diet][0] if diet in _DIETS else 'default'}]{self.cards.name(card_id)}[/]"

    def _definition(self, card_id: str) -> pb.Card:
        card = self.cards.by_id.get(card_id)
        return card.definition if card else pb.Card()


def _lines(lines: list[str]) -> str:
    return "\n".join(filter(None, lines))
