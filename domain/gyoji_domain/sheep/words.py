"""The names of cards, questions and commands, in English and Japanese."""

from collections.abc import Iterable

from google.protobuf.message import Message

from gyoji.api.common.v1.choice_pb2 import Candidate, Choice, Choose
from gyoji.api.sheep.v1.command_pb2 import PlayCard, TurnUp
from gyoji_domain.engine.voice import Voice
from gyoji_domain.sheep.cards import CARDS, FLOCK_PLACES
from gyoji_domain.sheep.menus import Menu, place_of
from gyoji_domain.sheep.state import Question

_PROMPTS = {
    "duplicate": ("Which sheep do you copy?", "どのひつじを複製しますか？"),
    "gain_ones": ("How many [1] do you take?", "[1]を何枚得ますか？"),
    "offspring": ("Which sheep has lambs?", "どのひつじを親にしますか？"),
    "promote": ("Which sheep go up a rank?", "どのひつじをランクアップさせますか？"),
    "merge": ("Which sheep do you merge?", "どのひつじを合流させますか？"),
    "lose_one": ("Which sheep do you lose?", "どのひつじを捨てますか？"),
    "lose_rank": ("Which rank do you lose?", "どのランクを捨てますか？"),
    "cull_to_two": ("Which sheep do you lose, to keep two?", "2枚を残して、どれを捨てますか？"),
    "discard_card": ("Which card do you discard?", "どのカードを捨てますか？"),
    "remove_card": ("Which card leaves the game?", "どのカードを取り除きますか？"),
    "bury_cards": (
        "Which cards do you bury? The first picked is drawn first.",
        "どのカードを山札の底に送りますか？先に選んだものを先に引きます。",
    ),
    "search_deck": ("Which card do you take from the deck?", "山札のどのカードを取りますか？"),
    "shelter": ("Which sheep do you turn face down?", "どのひつじを裏返しますか？"),
    "mimic": ("Which card do you copy?", "どのカードをまねますか？"),
}

_ANSWERS = {
    "duplicate": ("Copy {}", "{}を複製する"),
    "gain_ones": ("Take {}", "{}を得る"),
    "offspring": ("Breed from {}", "{}を親にする"),
    "promote": ("Raise {}", "{}をランクアップさせる"),
    "merge": ("Merge {}", "{}を合流させる"),
    "lose_one": ("Lose {}", "{}を捨てる"),
    "lose_rank": ("Lose every {}", "{}をすべて捨てる"),
    "cull_to_two": ("Lose {}", "{}を捨てる"),
    "discard_card": ("Discard {}", "{}を捨てる"),
    "remove_card": ("Remove {}", "{}を取り除く"),
    "bury_cards": ("Bury {}", "{}の順に山札の底へ送る"),
    "search_deck": ("Take {}", "{}を取る"),
    "shelter": ("Turn {} face down", "{}を裏返す"),
    "mimic": ("Copy {}", "{}をまねる"),
}


def sheep(ranks: Iterable[int]) -> str:
    return "".join(f"[{rank}]" for rank in ranks)


def name(thing: str, voice: Voice) -> str:
    """A card id or a rank as it is written in a sentence. Anything else is quoted."""
    if thing in CARDS:
        card = voice.read(CARDS[thing].name)
        return voice.say(card, f"「{card}」")
    return f"[{thing[:20]}]" if thing.isdecimal() else repr(thing[:40])


def names(things: Iterable[str], voice: Voice) -> str:
    written = [name(thing, voice) for thing in things]
    all_sheep = all(text.startswith("[") for text in written)
    return ("" if all_sheep else voice.say(", ", "")).join(written)


def prompt(question: Question, voice: Voice) -> str:
    if merging := sheep(question.merging):
        return voice.say(f"Which card do {merging} become?", f"{merging}をどの1枚にしますか？")
    return voice.say(*_PROMPTS.get(question.card_id, ("", "")))


def choice(question: Question, menu: Menu, voice: Voice) -> Choice:
    return Choice(
        prompt=prompt(question, voice),
        candidates=[
            Candidate(
                id=pick,
                label=voice.read(CARDS[pick].name) if pick in CARDS else name(pick, voice),
                copies=copies,
                card_id=pick if pick in CARDS else "",
                place=place_of(question),
            )
            for pick, copies in menu.copies.items()
        ],
        minimum=menu.minimum,
        maximum=menu.maximum,
        ordered=menu.ordered,
        rule=menu.rule,
    )


def label(question: Question | None, command: Message, voice: Voice) -> str:
    if isinstance(command, PlayCard):
        card = name(command.card_id, voice)
        return voice.say(f"Play {card}", f"{card}を使う")
    if isinstance(command, TurnUp):
        return voice.say(f"Turn [{command.rank}] face up", f"[{command.rank}]を表に戻す")
    if not isinstance(command, Choose):
        return voice.say("An unknown command", "不明なコマンド")
    if not command.picks:
        return voice.say("Choose none", "何も選ばない")
    if question and question.merging:
        template = ("Make them one {}", "{}1枚にする")
    else:
        template = _ANSWERS.get(question.card_id if question else "", ("Choose {}", "{}を選ぶ"))
    more = "…" if len(command.picks) > FLOCK_PLACES else ""
    return voice.say(*template).format(names(command.picks[:FLOCK_PLACES], voice) + more)
