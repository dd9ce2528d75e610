"""What is shown alike for every game: the frame around the table, events, reasons, results."""

from collections.abc import Iterable, Iterator

from google.protobuf.duration_pb2 import Duration
from rich.console import RenderableType

from gyoji.api.animals.v1.card_pb2 import Card
from gyoji.api.v1.audit_pb2 import CommitSummary
from gyoji.api.v1.envelopes_pb2 import Catalog
from gyoji.api.v1.event_pb2 import Event
from gyoji.api.v1.game_pb2 import GAME_STATUS_WAITING, Game
from gyoji.api.v1.lobby_service_pb2 import GameSummary
from gyoji_cli.output import Line, console, plain, print_lines
from gyoji_cli.rendering import animals, any_game, sheep
from gyoji_cli.rendering.parts import Cards, grid, listed
from gyoji_domain.engine.match.narration import named
from gyoji_domain.engine.voice import Language, Voice

_DRAWINGS = {"sheep": sheep.draw, "animals": animals.draw}


def voice_of(game: Game, language: Language) -> Voice:
    return Voice(language, [seat.player_name for seat in game.seats])


def show_table(game: Game, catalog: Catalog, language: Language) -> None:
    voice = voice_of(game, language)
    out = listed(voice, [plain(voice.player(n)) for n, seat in enumerate(game.seats) if seat.out])
    marks = (
        voice.say(f"version {game.version}", f"バージョン{game.version}"),
        voice.say("seeded", "シード指定") if game.seeded else "",
        voice.say("from a position", "局面から開始") if game.from_position else "",
        voice.say("play stopped", "中断中") if game.play_stopped else "",
    )
    console.rule(f"{plain(game.kind)}: {listed(voice, marks)}", align="left", style="dim")
    if game.status != GAME_STATUS_WAITING:
        for part in _DRAWINGS.get(game.kind, any_game.draw)(game, Cards(catalog, voice), voice):
            console.print(part)
    if game.teams:
        teams = (plain(named(team.seats, voice)) for team in game.teams)
        console.print(grid([(f"[dim]{voice.say('Teams', 'チーム')}[/]", " / ".join(teams))]))
    if out:
        console.print(grid([(f"[dim]{voice.say('Out', '脱落')}[/]", out)]))
    if game.HasField("clock"):
        console.print(_clocks(game, voice))
    if game.HasField("outcome"):
        console.print(f"\n[bold]{plain(game.outcome.text)}[/] [dim]{plain(game.outcome.rule)}[/]")


def unusual_terms(game: Game | GameSummary, voice: Voice) -> Iterator[str]:
    """What a player should know before joining."""
    if names := listed(voice, map(voice.read, game.replaced_cards)):
        yield voice.say(f"Not the built-in cards: {names}.", f"標準と異なるカード：{names}。")
    if game.policy.HasField("broadcast_delay"):
        delay = game.policy.broadcast_delay.ToTimedelta()
        yield voice.say(
            f"Every hand is broadcast after {delay}.", f"全員の手札が{delay}遅れで中継されます。"
        )


def show_events(events: Iterable[Event]) -> None:
    print_lines(map(event_line, events))


def event_line(event: Event) -> Line:
    """One to a line, for `grep`. The number is what `why` and `dispute` take."""
    return (f"{f'e{event.sequence}':>5}", "dim"), (f"  {event.text} ", ""), (event.rule, "dim")


def show_commit(commit: CommitSummary, voice: Voice) -> None:
    print_lines([commit_line(commit, voice)])


def commit_line(commit: CommitSummary, voice: Voice) -> Line:
    """The heading of its events. The number is what `--at` and `--before` take."""
    by = commit.undone_by
    undone = voice.say(f" (taken back at v{by})", f"（v{by}で取り消し）") if by else ""
    return (f"{f'v{commit.version}':<5}  {commit.text}", "bold"), (undone, "")


def show_card(cards: Cards, card_id: str, voice: Voice) -> None:
    figures = fact = ""
    if isinstance(card := getattr(cards.by_id[card_id], "definition", None), Card):
        figures = f"({card.cost})" + (f" {card.attack}/{card.health}" if card.diet else "")
        fact = plain(f"{card.scientific_name}  {voice.read(card.fact)}".strip())
    text = "\n".join(filter(None, (cards.text(card_id), fact and f"[dim]{fact}[/]")))
    console.print(grid([filter(None, (f"[bold]{cards.name(card_id)}[/]", figures, text))]))


def _clocks(game: Game, voice: Voice) -> RenderableType:
    times = []
    for seat, left in enumerate(game.clock.remaining):
        time = _digits(left)
        if game.clock.turn_remaining and seat in game.waiting_for:
            turn = _digits(game.clock.turn_remaining[seat])
            time += voice.say(f" ({turn} this turn)", f"（このターン {turn}）")
        times.append(f"{plain(voice.player(seat))} {time}")
    paused = voice.say("paused", "停止中") if game.clock.paused else ""
    return grid([(f"[dim]{voice.say('Clock', '持ち時間')}[/]", listed(voice, [*times, paused]))])


def _digits(left: Duration) -> str:
    minutes, seconds = divmod(max(left.ToSeconds(), 0), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
