"""Names for commands, and the wording of a choice."""

from collections.abc import Callable, Iterator, Sequence
from string import ascii_uppercase
from typing import Any

from google.protobuf.message import Message

from gyoji.api.animals.v1 import agenda_pb2
from gyoji.api.animals.v1 import command_pb2 as commands
from gyoji.api.animals.v1.piece_pb2 import Piece
from gyoji.api.animals.v1.view_pb2 import View
from gyoji.api.common.v1.choice_pb2 import PLACE_DECK, PLACE_HAND, PLACE_TABLE, Choice, Choose
from gyoji_domain.animals.cards.abilities import Cost
from gyoji_domain.animals.legality.choices import AMONG_HIDDEN_CARDS, IN_THE_DECK, Menu
from gyoji_domain.animals.play.abilities.resolving import effect_pick
from gyoji_domain.animals.presentation import prices
from gyoji_domain.animals.presentation.wording import Words

MOST_PICKS_NAMED = 60

_IN_WORDS = (agenda_pb2.TOPIC_MAY, agenda_pb2.TOPIC_EFFECT)

_PROMPTS: dict[int, tuple[str, str, str]] = {
    agenda_pb2.TOPIC_REDRAW: (
        "A2.2",
        "Choose the cards to return and draw again, or none.",
        "山札に戻して引き直すカードを選んでください（0枚でもかまいません）。",
    ),
    agenda_pb2.TOPIC_MAY: ("A6.12", "Use {what}?", "{what}を使いますか？"),
    agenda_pb2.TOPIC_TARGET: (
        "A6.20",
        "Choose {n} for {what} to work on.",
        "{what}の対象を{n}つ選んでください。",
    ),
    agenda_pb2.TOPIC_DISCARD: (
        "A6.20",
        "Choose {n} from your hand to drop for {what}.",
        "{what}でドロップする手札を{n}枚選んでください。",
    ),
    agenda_pb2.TOPIC_SACRIFICE: (
        "A6.12",
        "Choose {n} of your animals to destroy for {what}.",
        "{what}のために破壊する自分の動物を{n}体選んでください。",
    ),
    agenda_pb2.TOPIC_SEARCH: (
        "A6.22",
        "Choose up to {n} from your deck for {what}.",
        "{what}で山札から{n}枚まで選んでください。",
    ),
    agenda_pb2.TOPIC_LOOK: (
        "A9.8",
        "Choose up to {n} from the top of your deck for {what}.",
        "{what}で見た山札の上のカードから{n}枚まで選んでください。",
    ),
    agenda_pb2.TOPIC_EFFECT: (
        "A9.5",
        "Choose one effect of {what}.",
        "{what}の効果を1つ選んでください。",
    ),
    agenda_pb2.TOPIC_CHARGE: (
        "A6.20",
        "Choose up to {n} energy from your hand for {what}.",
        "{what}でエナジーゾーンに置く手札を{n}枚まで選んでください。",
    ),
    agenda_pb2.TOPIC_BRAWL: (
        "A7.4r",
        "Choose the animal that {what} brawls with.",
        "{what}が闘争でバトルする動物を選んでください。",
    ),
    agenda_pb2.TOPIC_BEARER: (
        "A5.1",
        "Choose who gets {what}.",
        "{what}を装備する先を選んでください。",
    ),
}


class Labeller:
    """It knows nothing but a view."""

    def __init__(self, words: Words, view: View) -> None:
        self.words, self.view = words, view
        self._names: dict[int, str] = {}
        self._cards: dict[int, str] = {}
        self._unread = iter((Labeller._name_animals, Labeller._name_other_pieces))

    def _name_animals(self) -> None:
        self._name([side.animals for side in self.view.players])

    def _name_other_pieces(self) -> None:
        view, w = self.view, self.words
        self._name([side.energy for side in view.players])
        self._name([side.drop_zone for side in view.players])
        self._name([[piece for piece in (view.field, view.playing) if piece.id]])
        for side in view.players:
            for bearer_id, worn in (
                (side.id, side.equipment),
                *((animal.id, animal.equipment) for animal in side.animals),
            ):
                self._name([worn])
                for piece in worn:
                    name, bearer = self._names[piece.id], self.thing(bearer_id)
                    self._names[piece.id] = w.say(f"{bearer}'s {name}", f"{bearer}の{name}")

    def _name(self, zones: Sequence[Sequence[Piece]]) -> None:
        """Cards of one name are told apart by whose zone they are in, and within it by letters."""
        w = self.words
        cards = [[piece.card for piece in zone] for zone in zones]
        on_both_sides = set(cards[0]).intersection(cards[1]) if cards[1:] else ()
        for seat, zone in enumerate(zones):
            for piece, card, letter in zip(zone, cards[seat], _letters(cards[seat]), strict=True):
                name = w.card(card)
                if letter:
                    name = w.say(f"{name} {letter}", f"{name}{letter}")
                if card in on_both_sides:
                    owner = w.player(seat)
                    name = w.say(f"{owner}'s {name}", f"{owner}の{name}")
                object_id = piece.id
                self._names[object_id], self._cards[object_id] = name, card

    def thing(self, object_id: int) -> str:
        if object_id in (1, 2):
            return self.words.player(object_id - 1)
        while object_id not in self._names and (name_more := next(self._unread, None)):
            name_more(self)
        return self._names.get(object_id) or f"#{object_id}"

    def label(self, command: Message) -> str:
        if name := _LABELS.get(type(command)):
            return name(self, command)
        return self.words.say("An unknown move", "不明な手")

    def _attack(self, command: commands.Attack) -> str:
        attacker = self.thing(command.attacker_id)
        target = self.thing(command.target_id or 2 - self.view.turn_seat)
        return self.words.say(f"Attack {target} with {attacker}", f"{attacker}で{target}を攻撃")

    def _play(self, command: commands.Play) -> str:
        w = self.words
        card, cost = w.card(command.card), prices.cost_of_playing(w.cards, self.view, command)
        return self._aimed(w.say(f"Play {card}", f"{card}をプレイ"), command, cost)

    def _charge(self, command: commands.Charge) -> str:
        card = self.words.card(command.card)
        return self.words.say(f"Charge {card}", f"{card}をチャージ")

    def _use(self, command: commands.UseAbility) -> str:
        w, owner = self.words, self.thing(command.object_id)
        card = self._cards.get(command.object_id, "")
        ability = w.ability(card, command.ability).replace(w.card(card), owner, 1)
        cost = prices.cost_of_using(w.cards.get(card), command)
        return self._aimed(w.say(f"Use {ability}", f"{ability}を使う"), command, cost)

    def _drop(self, command: commands.DropEquipment) -> str:
        w, worn = self.words, self.thing(command.object_id)
        printed = w.cards.get(self._cards.get(command.object_id, ""))
        if printed and (life := printed.health):
            return w.say(
                f"Drop {worn} (lose {life} life)", f"{worn}をドロップ（ライフを{life}失う）"
            )
        return w.say(f"Drop {worn}", f"{worn}をドロップ")

    def _pass(self, command: commands.PassWindow) -> str:
        if command.rest_of_turn:
            return self.words.say("Pass for the rest of the turn", "このターンの残りをすべてパス")
        return self.words.say("Pass", "パス")

    def _aimed(
        self, act: str, command: commands.Play | commands.UseAbility, cost: Cost | None
    ) -> str:
        w = self.words
        if command.target_id:
            target = self.thing(command.target_id)
            act = w.say(f"{act} on {target}", f"{target}に{act}")
        price = w.payment(command.payment)
        if cost:
            price = w.listed(filter(None, (price, *prices.extras(w, cost))))
        return w.say(f"{act} ({price})", f"{act}（{price}）") if price else act

    def _answer(self, command: Choose) -> str:
        w, view, picks = self.words, self.view, command.picks[:MOST_PICKS_NAMED]
        topic = view.pause.question.topic if view.turn else agenda_pb2.TOPIC_REDRAW
        names = w.listed(self._candidate(topic, pick) for pick in picks)
        if topic == agenda_pb2.TOPIC_REDRAW and picks:
            return w.say(f"Redraw {names}", f"{names}を引き直す")
        if topic == agenda_pb2.TOPIC_REDRAW:
            return w.say("Keep this hand", "この手札で始める")
        if not picks:
            return w.say("Choose nothing", "何も選ばない")
        return names if topic in _IN_WORDS else w.say(f"Choose {names}", f"{names}を選ぶ")

    def _candidate(self, topic: int, pick: str) -> str:
        if topic == agenda_pb2.TOPIC_MAY and pick in ("yes", "no"):
            return self.words.say(
                *(("Use it", "使う") if pick == "yes" else ("Do not use it", "使わない"))
            )
        for place in self.view.pause.question.effects:
            if pick == effect_pick(place):
                task = self.view.pause.agenda.tasks[-1].ability
                return self.words.effect(task.card, task.ability, place)
        if pick.isascii() and pick.isdigit() and len(pick) <= 10:
            return self.thing(int(pick))
        return self.words.card(pick)

    def choice(self, menu: Menu) -> Choice:
        rule, en, ja = _PROMPTS[menu.topic]
        most = self.view.pause.question.maximum
        prompt = self.words.say(en, ja).format(what=self._asker(), n=most)
        choice = Choice(prompt=prompt, minimum=menu.minimum, maximum=menu.maximum, rule=rule)
        for pick, copies in menu.copies.items():
            label = self._candidate(menu.topic, pick)
            candidate = choice.candidates.add(id=pick, label=label, copies=copies)
            if menu.topic in AMONG_HIDDEN_CARDS:
                candidate.card_id = pick
                candidate.place = PLACE_DECK if menu.topic in IN_THE_DECK else PLACE_HAND
            elif menu.topic not in _IN_WORDS:
                candidate.object_id, candidate.card_id = int(pick), self._cards.get(int(pick), "")
                candidate.place = PLACE_TABLE
        return choice

    def _asker(self) -> str:
        pause, w = self.view.pause, self.words
        card = pause.question.card
        for task in pause.agenda.tasks[-1:]:
            if task.HasField("ability"):
                return w.ability(card, task.ability.ability)
        if pause.question.topic == agenda_pb2.TOPIC_MAY and (on_play := w.cards[card].on_play):
            return w.ability(card, on_play.index)
        return w.card(card)


_LABELS: dict[type[Message], Callable[[Labeller, Any], str]] = {
    commands.Attack: Labeller._attack,
    commands.Play: Labeller._play,
    commands.Charge: Labeller._charge,
    commands.UseAbility: Labeller._use,
    commands.DropEquipment: Labeller._drop,
    commands.PassWindow: Labeller._pass,
    commands.EndTurn: lambda labeller, _: labeller.words.say("End the turn", "ターン終了"),
    Choose: Labeller._answer,
}


def _letters(cards: list[str]) -> list[str]:
    if len(set(cards)) == len(cards):
        return [""] * len(cards)
    seen: dict[str, int] = {}
    letters = []
    for card in cards:
        seen[card] = copy = seen.get(card, 0) + 1
        letters.append(ascii_uppercase[copy - 1 : copy] or str(copy))
    return [letter if seen[card] > 1 else "" for card, letter in zip(cards, letters, strict=True)]


def all_pieces(view: View) -> Iterator[Piece]:
    for side in view.players:
        for animal in side.animals:
            yield from (animal, *animal.equipment)
        yield from (*side.equipment, *side.drop_zone, *side.energy)
    yield from (view.field, view.playing)
