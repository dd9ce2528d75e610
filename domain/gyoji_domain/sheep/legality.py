"""Which commands are allowed, and why the others are not."""

from google.protobuf.message import Message

from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji.api.sheep.v1.command_pb2 import PlayCard, TurnUp
from gyoji_domain.engine.choices import answers
from gyoji_domain.engine.errors import Refusal
from gyoji_domain.sheep.cards import CARDS, RANKS
from gyoji_domain.sheep.menus import Menu, Picks, menu_for
from gyoji_domain.sheep.messages import PLAY_CARD, TURN_UP, choose, shared
from gyoji_domain.sheep.state import PLAYER, Question, SheepState

_PICKS_CARDS = {"discard_card", "remove_card", "bury_cards", "search_deck", "mimic"}


def legal(state: SheepState, seat: int) -> list[Message]:
    if seat != PLAYER:
        return []
    commands: list[Message]
    if state.question:
        commands = [*_as_commands(menu_for(state, state.question).answers)]
    else:
        commands = [PLAY_CARD[card_id] for card_id in dict.fromkeys(state.hand)]
    if state.face_down:
        commands += [TURN_UP[rank] for rank in dict.fromkeys(state.face_down)]
    return commands


def check(state: SheepState, seat: int, command: Message) -> Refusal | None:
    if seat != PLAYER:
        return Refusal("NO_SUCH_SEAT", "G1.2", malformed=True)
    if isinstance(command, PlayCard):
        return _check_play(state, command.card_id)
    if isinstance(command, Choose):
        return _check_picks(state, command.picks[:])
    if isinstance(command, TurnUp):
        return _check_turn_up(state, command.rank)
    return Refusal("UNKNOWN_COMMAND", "S2.1", malformed=True)


@shared
def _as_commands(every_answer: tuple[Picks, ...]) -> tuple[Choose, ...]:
    return tuple(choose(picks=picks) for picks in every_answer)


def _check_play(state: SheepState, card_id: str) -> Refusal | None:
    if card_id not in CARDS:
        return Refusal("NO_SUCH_CARD", "S1.5", malformed=True)
    if state.question:
        return Refusal("CHOICE_WAITING", "S2.7")
    return None if card_id in state.hand else Refusal("NOT_IN_HAND", "S2.1")


def _check_turn_up(state: SheepState, rank: int) -> Refusal | None:
    if rank not in RANKS:
        return Refusal("NO_SUCH_RANK", "S1.1", malformed=True)
    return None if rank in state.face_down else Refusal("NOT_FACE_DOWN", "S3.2")


def _check_picks(state: SheepState, picks: list[str]) -> Refusal | None:
    if not state.question:
        return Refusal("NO_CHOICE", "S2.1")
    menu = menu_for(state, state.question)
    if answers(picks, menu.copies, menu.minimum, menu.maximum):
        return None
    for pick in picks:
        if pick not in menu.copies:
            return _not_on_menu(state, state.question, menu, pick)
    if len(picks) < menu.minimum:
        return Refusal("TOO_FEW_PICKS", menu.rule if picks else "S2.5")
    if len(picks) > menu.maximum:
        return Refusal("TOO_MANY_PICKS", menu.rule)
    return Refusal("TOO_MANY_COPIES", menu.rule)


def _not_on_menu(state: SheepState, question: Question, menu: Menu, pick: str) -> Refusal:
    """The most telling reason why this is no candidate."""
    rank = next((rank for rank in RANKS if str(rank) == pick), 0)
    if question.merging:
        if rank:
            return Refusal("WORTH_TOO_MUCH", "S5.6")
    elif question.card_id == "promote" and rank in state.flock:
        return Refusal("LARGEST_SHEEP", "S5.5r" if state.flock.count(rank) > 1 else "S5.5")
    elif question.card_id == pick == "mimic":
        return Refusal("MIMIC_OF_MIMIC", "S5.20r")
    elif rank in state.face_down and question.card_id not in {*_PICKS_CARDS, "gain_ones"}:
        return Refusal("FACE_DOWN", "S3.2")
    return Refusal("NOT_A_CANDIDATE", menu.rule)
