"""`gyoji rules`."""

from pathlib import Path
from typing import Annotated

import typer

from gyoji.api.common.v1.rule_book_pb2 import Rule
from gyoji.api.v1.catalog_service_pb2 import GameKind
from gyoji_cli.arguments import UINT32, Kind, Lang
from gyoji_cli.auditing.printing import origin
from gyoji_cli.output import console, plain
from gyoji_cli.rendering.parts import grid
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.rule_book import RuleBook
from gyoji_domain.engine.voice import Voice
from gyoji_domain.games import game_named
from gyoji_domain.parsing import fold


def rules(
    kind: Kind,
    wanted: Annotated[
        str, typer.Argument(metavar="RULE", help="A rule's id, its start, or a word to find.")
    ] = "",
    revision: Annotated[
        int | None, typer.Option(metavar="N", help="An older revision of the rules.")
    ] = None,
    server: Annotated[
        str,
        typer.Option(metavar="HOST:PORT", help="Ask this server, for a game that it alone has."),
    ] = "",
    tls_ca: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Use TLS, and trust this PEM file.")
    ] = None,
    lang: Lang = "en",
) -> None:
    """Read a game's rule book, or part of it."""
    kind, voice = kind.lower(), Voice(lang)
    game, book = _served(kind, revision, server, tls_ca) if server else _installed(kind, revision)
    found = {rule for rule in book.rules if rule.lower().startswith(wanted.lower())} or {
        rule.id for rule in book.rules.values() if fold(wanted) in fold(voice.read(rule.text))
    }
    if not found:
        raise BadInput(f'No rule of {game.id} has the id or the word "{wanted}".')
    if not wanted:
        title, summary = plain(voice.read(game.title)), plain(voice.read(game.summary))
        number = voice.say(f"revision {game.revision}", f"リビジョン{game.revision}")
        console.print(f"[bold]{title}[/] ({number})\n{summary}\n")
    for section in book.sections:
        if rows := [_row(rule, voice) for rule in section.rules if rule.id in found]:
            console.print(f"[bold]{plain(voice.read(section.title))}[/]", grid(rows), "", sep="\n")
    if book.options and not wanted:
        console.print(f"[bold]{voice.say('Options', 'オプション')}[/]")
        console.print(grid((plain(o.name), plain(voice.read(o.description))) for o in book.options))


def _installed(kind: str, revision: int | None) -> tuple[GameKind, RuleBook]:
    game = game_named(kind, revision)
    about = GameKind(id=kind, title=game.title, summary=game.summary, revision=game.revision)
    return about, game.rule_book()


def _served(
    kind: str, revision: int | None, address: str, ca: Path | None
) -> tuple[GameKind, RuleBook]:
    from gyoji_cli.connecting import Server  # gRPC is slow to import.
    from gyoji_cli.setting_up import kind_named

    if revision is not None and not 1 <= revision <= UINT32:
        raise BadInput(f"There is no revision {revision}. Revisions count from 1.")
    with Server(address, None, ca).connect() as client:
        about, given = kind_named(client, kind), client.rule_book(kind, revision=revision or 0)
    about.revision, sections = given.revision, tuple(given.rule_book.sections)
    by_id = {rule.id: rule for section in sections for rule in section.rules}
    return about, RuleBook(sections, by_id, tuple(about.options), given.reasons)


def _row(rule: Rule, voice: Voice) -> tuple[str, str, str]:
    text = plain(voice.read(rule.text))
    if rule.scenarios:
        text += (
            f"\n[dim]{voice.say('Scenarios', 'シナリオ')}: {plain(', '.join(rule.scenarios))}[/]"
        )
    return plain(f"{rule.id:<6}"), f"[dim]{origin(rule, voice)}[/]", text
