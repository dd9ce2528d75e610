"""The wording of a choice."""

from gyoji.api.animals.v1 import agenda_pb2
from gyoji.api.common.v1.choice_pb2 import PLACE_DECK, PLACE_HAND, PLACE_TABLE, Choice
from gyoji_domain.animals.legality.choices import (
    AMONG_HIDDEN_CARDS,
    IN_THE_DECK,
    Menu,
    ability_in_question,
)
from gyoji_domain.animals.play.abilities.resolving import effect_pick
from gyoji_domain.animals.presentation.names import Names
from gyoji_domain.animals.presentation.wording import Words
from gyoji_domain.animals.state.game import AnimalsState, card_of

IN_WORDS = (agenda_pb2.TOPIC_MAY, agenda_pb2.TOPIC_EFFECT)

_AGREEING = {"yes": ("Use it", "使う"), "no": ("Do not use it", "使わない")}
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


def choice(state: AnimalsState, menu: Menu, words: Words) -> Choice:
    rule, en, ja = _PROMPTS[menu.topic]
    prompt, names = words.say(en, ja), Names(state, words)
    if pause := state.pause:
        card, (_, ability) = pause.question.card, ability_in_question(state, pause)
        what = words.ability(card, ability.index) if ability else words.card(card)
        prompt = prompt.format(what=what, n=pause.question.maximum)
    shown = Choice(prompt=prompt, minimum=menu.minimum, maximum=menu.maximum, rule=rule)
    for pick, copies in menu.copies.items():
        added = shown.candidates.add(id=pick, label=candidate(names, pick), copies=copies)
        if menu.topic in AMONG_HIDDEN_CARDS:
            added.card_id = pick
            added.place = PLACE_DECK if menu.topic in IN_THE_DECK else PLACE_HAND
        elif menu.topic not in IN_WORDS:
            added.object_id, added.card_id = int(pick), card_of(state.things.get(int(pick)))
            added.place = PLACE_TABLE
    return shown


def candidate(names: Names, pick: str) -> str:
    """The name of any pick, though it may be none of the candidates."""
    if pause := names.state.pause:
        if pause.question.topic == agenda_pb2.TOPIC_MAY and pick in _AGREEING:
            return names.words.say(*_AGREEING[pick])
        for place in pause.question.effects:
            if pick == effect_pick(place):
                task = pause.agenda.tasks[-1].ability
                return names.words.effect(task.card, task.ability, place)
    if pick.isascii() and pick.isdigit() and len(pick) <= 10:
        return names[int(pick)]
    return names.words.card(pick)
