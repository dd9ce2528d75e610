"""Showing a player their moves, and acting on what they type."""

import sys
from collections.abc import Callable, Iterable

from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji.api.v1.envelopes_pb2 import AcceptOffer, AskTakeback, DeclineOffer, OfferDraw
from gyoji.api.v1.event_pb2 import Event
from gyoji.api.v1.game_pb2 import GAME_STATUS_RUNNING, Game, LegalAction
from gyoji_cli.auditing.printing import citation, print_explanation
from gyoji_cli.output import console, plain
from gyoji_cli.playing.typed import (
    Leave,
    event_number,
    first_word,
    letters,
    read_line,
    signed_number,
    whole_number,
    words,
)
from gyoji_cli.rendering.game import (
    show_card,
    show_events,
    show_table,
    voice_of,
)
from gyoji_cli.rendering.parts import Cards, copies, grid, listed
from gyoji_client import Command, Denied, GyojiError, Move, Refused, Seat, Stale, Update
from gyoji_domain.engine.codec.envelopes import unwrap, wrap
from gyoji_domain.engine.match.narration import offer_text
from gyoji_domain.engine.voice import Language, Voice
from gyoji_domain.parsing import fold

_HELP = (
    ("3", "Make move 3.", "3番の手を選ぶ。"),
    ("3 137", "Make move 3 with the number 137.", "3番の手を、数を137にして選ぶ。"),
    ("pick a b b", "Answer a choice with your own picks.", "候補を自分で選んで答える。"),
    ("why 12", "Say why event e12 happened.", "イベント e12 の理由を示す。"),
    ("card NAME", "Read a card.", "カードを読む。"),
    ("hint", "Ask a bot what it would do.", "ボットにおすすめの手を聞く。"),
    ("table, log", "Show the table, or all events, again.", "盤面や履歴をもう一度表示する。"),
    ("dispute 12 TEXT", "Dispute event e12.", "イベント e12 に異議を申し立てる。"),
    ("dispute refusal TEXT", "Dispute your last refusal.", "直前の拒否に異議を申し立てる。"),
    ("draw", "Offer a draw.", "引き分けを提案する。"),
    ("takeback", "Ask to take back your last move.", "待ったを申し込む。"),
    ("accept, decline", "Answer an offer.", "提案に同意する、または断る。"),
    ("concede", "Give up.", "投了する。"),
    ("quit", "Leave. The game is kept.", "中断する。対局は保存される。"),
)
_RESUMED_VERSIONS = 3
"""How far back the log goes when a player sits down again."""


class Prompt:
    def __init__(self, seat: Seat, language: Language, told: int | None = None) -> None:
        self.seat = seat
        self.language = language
        self.catalog = seat.cards()
        self.say = Voice(language).say
        self.told = max(seat.game.version - _RESUMED_VERSIONS, 0) if told is None else told
        """The version up to which the player has been told the events."""
        self._drawn: object = None
        self._refused: tuple[Move, int] | None = None
        self._commands: dict[str, Callable[[str], object]] = {
            "pick": self._pick,
            "why": self._why,
            "card": self._card,
            "hint": self._hint,
            "table": self._redraw,
            "log": lambda _: show_events(seat.events()),
            "dispute": self._dispute,
            "draw": lambda _: self._play(Command(offer_draw=OfferDraw())),
            "takeback": lambda _: self._play(Command(ask_takeback=AskTakeback())),
            "accept": lambda _: self._play(Command(accept_offer=AcceptOffer())),
            "decline": lambda _: self._play(Command(decline_offer=DeclineOffer())),
            "concede": self._concede,
            **dict.fromkeys(("help", "?"), self._help),
            **dict.fromkeys(("quit", "exit", "q"), self._quit),
        }

    def run(self) -> None:
        """Play to the end. Raises Leave."""
        seat, update, waiting = self.seat, None, False
        while True:
            self._tell(update)
            if seat.finished:
                show_table(seat.game, self.catalog, self.language)
                return
            is_asked = seat.number in seat.game.offer.waiting_for and not seat.game.play_stopped
            is_dealt = seat.game.status == GAME_STATUS_RUNNING
            can_move = seat.number in seat.game.waiting_for or seat.game.legal_actions
            if is_asked or (is_dealt and can_move):
                update, waiting = self._converse(), False
                continue
            if not waiting:
                self._say_waiting()
            update, waiting = self._wait(), True

    def _tell(self, update: Update | None) -> None:
        version = self.seat.game.version
        events: Iterable[Event] = ()
        if update and update.game.version == version == self.told + 1:
            events = update.events
        elif version > self.told:
            events = (event for event in self.seat.events(self.told) if event.version <= version)
        show_events(events)
        self.told = version

    def _say_waiting(self) -> None:
        game = self.seat.game
        voice = voice_of(game, self.language)
        if not all(game.seats[seat].bot for seat in game.waiting_for) or not game.waiting_for:
            who = plain(listed(voice, map(voice.player, game.waiting_for)))
            who = who or self.say("the others" if game.seats[2:] else "an opponent", "対戦相手")
            text = self.say(f"Waiting for {who}.", f"{who}を待っています。")
            if game.seats[self.seat.number].out:
                text = self.say("You are out, and watching.", "対戦から抜け、観戦しています。")
            elif game.waiting_for and game.status != GAME_STATUS_RUNNING:
                text = self.say(f"The deal waits for {who}.", f"配札のため{who}を待っています。")
            elif game.play_stopped:
                text = self.say("Play is stopped.", "対戦は中断されています。")
            keys = self.say("Ctrl-C gives a prompt.", "Ctrl-C でコマンドを入力できます。")
            console.print(f"[dim]{text} {keys if sys.stdin.isatty() else ''}[/]")

    def _wait(self) -> Update | None:
        try:
            return self.seat.wait()
        except KeyboardInterrupt:
            if not sys.stdin.isatty():
                raise
        advice = self.say(
            "Type a command or help. Enter alone goes back to waiting.",
            "Enter で待機に戻ります。help で一覧。",
        )
        console.print(f"\n[dim]{advice}[/]")
        while line := read_line("> "):
            if update := self._obey(line):
                return update
        return None

    def _converse(self) -> Update | None:
        if self._drawn != _menu_of(self.seat.game):
            self._redraw()
        if self.seat.game.HasField("offer"):
            self._show_offer()
        asked = _question_in(self.seat.game)
        in_a_race = self.seat.game.waiting_for != [self.seat.number]
        line = read_line("> ", lambda: _question_in(self.seat.get()) != asked, in_a_race)
        if not line:
            self.seat.refresh()
        return self._obey(line) if line else None

    def _obey(self, line: str) -> Update | None:
        word, rest = first_word(line)
        actions, choice = self.seat.game.legal_actions, self.seat.game.choice
        number = whole_number(word) or 0
        try:
            if 1 <= number <= len(actions) and not rest:
                return self._play(actions[number - 1])
            if 1 <= number <= len(actions) and actions[number - 1].HasField("number"):
                return self._play_with_number(actions[number - 1], signed_number(rest))
            if choice.maximum > 1 and set(words(line)) <= set(letters(choice)):
                return self._pick(line)
            if word in self._commands:
                result = self._commands[word](rest)
                return result if isinstance(result, Update) else None
        except Stale:
            self._warn(self.say("The game moved on before your move.", "先に対局が進みました。"))
            return None
        except GyojiError as error:
            if error.reason in ("UNKNOWN_TOKEN", "COMMITMENT_CHANGED", "WRONG_RECEIPT"):
                raise
            self._warn(error.message)
            if error.rule and not isinstance(error, Denied):
                console.print(plain(citation(error.rule, Voice(self.language))))
            return None
        last = len(actions)
        numbers = self.say(f"1 to {last}, or ", f"1〜{last}の番号か、") if actions else ""
        self._warn(self.say(f"Type {numbers}help.", f"{numbers}help を入力してください。"))
        return None

    def _play(self, move: Move) -> Update:
        version = self.seat.game.version
        try:
            return self.seat.play(move)
        except Refused:
            self._refused = (move, version)
            raise

    def _play_with_number(self, action: LegalAction, number: int | None) -> Update | None:
        low, high = action.number.minimum, action.number.maximum
        move = unwrap(action.command, self.seat.game.kind)
        if move is None or number is None or not low <= number <= high:
            en = f"Give a whole number from {low} to {high}."
            self._warn(self.say(en, f"{low}〜{high}の整数を入力してください。"))
            return None
        setattr(move, action.number.field, number)
        return self._play(wrap(Command(), move))

    def _name(self, place: int, action: LegalAction) -> str:
        if not action.HasField("number"):
            return plain(action.label)
        low, high = action.number.minimum, action.number.maximum
        advice = self.say(
            f"or any number from {low} to {high}, as in: {place} {high}",
            f"{low}〜{high}の数も指定できます。例: {place} {high}",
        )
        return f"{plain(action.label)} [dim]({advice})[/]"

    def _redraw(self, _: str = "") -> None:
        game = self.seat.game
        show_table(game, self.catalog, self.language)
        self._drawn = _menu_of(game)
        console.print()
        if game.HasField("choice"):
            console.print(f"[bold]{plain(game.choice.prompt)}[/] [dim]{plain(game.choice.rule)}[/]")
        moves = enumerate(game.legal_actions, 1)
        console.print(grid(((f"[bold]{n:>3}[/]", self._name(n, move)) for n, move in moves)))
        if game.legal_actions and self.seat.number not in game.waiting_for:
            advice = self.say(
                "It is not your turn, but you may move.", "手番ではありませんが、割り込めます。"
            )
            console.print(f"[dim]{advice}[/]")
        if (choice := game.choice).maximum > 1:
            low, high = choice.minimum, choice.maximum
            many = str(low) if low == high else self.say(f"{low} to {high}", f"{low}〜{high}")
            order = self.say(", in order", "順に") if choice.ordered else ""
            console.print(
                self.say(
                    f"Or pick {many} yourself{order}, by typing their letters:",
                    f"または、記号を{order}{many}個入力して選べます:",
                )
            )
            offered = zip(letters(choice), choice.candidates, strict=True)
            rows = ((f"[bold]{key:>3}[/]", plain(c.label) + copies(c.copies)) for key, c in offered)
            console.print(grid(rows))

    def _show_offer(self) -> None:
        game = self.seat.game
        if self.seat.number in game.offer.waiting_for:
            advice = self.say("Type accept or decline.", "accept か decline で答えてください。")
        else:
            advice = self.say("A move ends the offer.", "手を選ぶと提案は消えます。")
        text = offer_text(game.offer, voice_of(game, self.language))
        console.print(f"[bold]{plain(text)}[/] {advice}", soft_wrap=True)

    def _pick(self, text: str) -> Update | None:
        choice = self.seat.game.choice
        ids = dict(zip(letters(choice), (c.id for c in choice.candidates), strict=True))
        if not ids:
            self._warn(self.say("No choice is waiting.", "いま選ぶものはありません。"))
        elif not set(words(text)) <= set(ids):
            keys = " ".join(ids)
            self._warn(self.say(f"Pick among: {keys}", f"次の記号から選んでください: {keys}"))
        else:
            return self._play(Command(choose=Choose(picks=[ids[key] for key in words(text)])))
        return None

    def _why(self, text: str) -> None:
        if (sequence := event_number(text)) is None:
            self._warn(self.say("Name an event: why 12", "イベントの番号が必要です: why 12"))
        else:
            why = self.seat.explain(sequence)
            print_explanation(why, Voice(self.language), self.seat.game.policy)

    def _card(self, text: str) -> None:
        voice = Voice(self.language)
        cards, wanted = Cards(self.catalog, voice), fold(text)
        names = {c.id: [*map(fold, (c.id, c.name.en, c.name.ja))] for c in cards.by_id.values()}
        found = [card for card in names if wanted in names[card]] or [
            card for card in names if wanted and any(wanted in name for name in names[card])
        ]
        if not found:
            self._warn(self.say("No card has that name.", "その名前のカードはありません。"))
        for card in found:
            show_card(cards, card, voice)

    def _hint(self, bot: str) -> None:
        hint, actions = self.seat.hint(bot), self.seat.game.legal_actions
        number = next((f"{n}  " for n, a in enumerate(actions, 1) if a.command == hint.command), "")
        console.print(f"{self.say('Hint', 'ヒント')}: {number}{plain(hint.label)}")

    def _dispute(self, text: str) -> None:
        subject, statement = first_word(text)
        if statement and subject == "refusal" and self._refused:
            filed = self.seat.dispute(self._refused[0], statement, at_version=self._refused[1])
        elif statement and (sequence := event_number(subject)) is not None:
            filed = self.seat.dispute(sequence, statement)
        else:
            usage = "dispute 12 TEXT / dispute refusal TEXT"
            self._warn(self.say(f"Say what and why: {usage}", f"対象と理由が必要です: {usage}"))
            return
        number = filed.number
        console.print(self.say(f"Dispute {number} is filed.", f"異議{number}を提出しました。"))

    def _concede(self, _: str) -> Update | None:
        question = self.say("Really concede? (y/n) ", "本当に投了しますか？ (y/n) ")
        sure = not sys.stdin.isatty() or first_word(read_line(question))[0] in ("y", "yes", "はい")
        return self.seat.concede() if sure else None

    def _help(self, _: str) -> None:
        console.print(grid((f"  [bold]{typed}[/]", self.say(en, ja)) for typed, en, ja in _HELP))

    def _quit(self, _: str) -> None:
        raise Leave

    def _warn(self, text: str) -> None:
        console.print(plain(text), style="yellow", soft_wrap=True)


def _question_in(game: Game) -> object:
    """What a player who is thinking must hear of at once. An independent move is not."""
    table = None if game.viewer_seat in game.independent else game.view
    return game.status, game.play_stopped, game.offer, game.choice, list(game.legal_actions), table


def _menu_of(game: Game) -> object:
    """The version alone would not do, since a restore gives its number to another table."""
    return game.version, game.view, game.choice, list(game.legal_actions)
