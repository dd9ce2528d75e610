"""The `gyoji` command. Only the module of the command that was asked for is imported."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from contextvars import copy_context
from importlib import import_module
from typing import Annotated, NoReturn

import typer

# name: (`module.attribute` in gyoji_cli.commands, what it does)
COMMANDS = {
    "play": ("play.play", "Play a game, against a bot or a friend."),
    "games": ("games.games", "List the games that you have played or created."),
    "watch": ("watch.watch", "Follow a game as it is played."),
    "demo": ("demo.demo", "Play both games, kill the server, and show that nothing is lost."),
    "rules": ("rules.rules", "Read a game's rule book."),
    "serve": ("serve.serve", "Run a server."),
    "lobby": ("lobby.app", "List, create and cancel games, and follow a host's feed."),
    "host": ("host.app", "Pause, add time to, reseat and export a host's own games."),
    "export": ("export.export", "Save a game's record."),
    "replay": ("replay.replay", "Show a record, move by move or at one version."),
    "tabulate": ("tabulate.tabulate", "Turn records into Parquet tables, to query with SQL."),
    "verify": ("verify.verify", "Check a record or a whole store."),
    "explain": ("explain.explain", "Say why an event happened."),
    "audit": ("audit.audit", "Write a report on a record."),
    "dispute": ("dispute.dispute", "Dispute an event or a refusal."),
    "judge": ("judge.app", "Appoint judges, and settle disputes."),
    "scenario": ("scenario.app", "Run a what-if, or cut one from a record."),
    "cards": ("cards.app", "List cards and check card packs."),
    "deck": ("deck.app", "Show and check decks."),
    "pack": ("pack.app", "Check a card pack, or send it to a server."),
    "simulate": ("simulate.simulate", "Playtest with thousands of games between bots."),
    "store": ("store.app", "Look after a store."),
    "key": ("key.app", "Look after a server's keys."),
}

FAILED = 1
UNREADABLE = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> None:
    """Run one command, and exit. A user's mistake gives a sentence, never a traceback."""
    copy_context().run(_run, sys.argv[1:] if arguments is None else arguments)


def _run(arguments: Sequence[str]) -> None:
    gc.set_threshold(20_000)  # Importing and playing make many objects, and almost no cycles.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors in ("strict", "surrogateescape"):
            stream.reconfigure(errors="replace")
    try:
        try:
            build(arguments[0] if arguments else "")(arguments, prog_name="gyoji")
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(FAILED)
    except Exception as error:
        _report(error)


def build(wanted: str) -> typer.Typer:
    """The application, with the wanted command loaded and the others only named."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_gyoji)
    for name, (place, summary) in COMMANDS.items():
        if name != wanted:
            if wanted not in COMMANDS:
                app.command(name, help=summary, short_help=summary)(_named_only)
            continue
        module, attribute = place.split(".")
        command = getattr(import_module(f"gyoji_cli.commands.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, no_args_is_help=True)
        else:
            app.command(name)(command)
    return app


def _named_only() -> None:
    raise typer.BadParameter("The command's name must come first.")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("gyoji", version("gyoji"))
        raise typer.Exit


def _gyoji(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """A referee for card games that can prove every call it made. Try `gyoji play sheep`."""


def _report(error: Exception) -> NoReturn:
    try:
        import_module("gyoji_domain")
    except ImportError as clash:  # It says which installed packages do not go together.
        sys.exit(f"Error: {clash}")
    from gyoji_cli.arguments import CHOSEN_LANGUAGE
    from gyoji_domain.engine.errors import BadInput, spell_out

    if isinstance(error, BadInput):
        _fail(UNREADABLE, *(spell_out(fault, CHOSEN_LANGUAGE.get()) for fault in error.faults))
    if isinstance(error, OSError):
        cause = error.strerror or str(error)
        _fail(UNREADABLE, f"{error.filename}: {cause}." if error.filename else cause)
    if isinstance(error, UnicodeEncodeError):
        _fail(UNREADABLE, "An argument is not valid text. Set your terminal to UTF-8.")
    if "gyoji_client" in sys.modules:
        from gyoji_client import GyojiError, Invalid

        if isinstance(error, GyojiError):
            text = str(error)
            if error.reason == "TOKEN_NEEDED":  # The server's advice is for writers of clients.
                need = text.partition(". ")[0]
                text = f"{need}. Give a token with --token, or a host's key with --host-key."
            _fail(UNREADABLE if isinstance(error, Invalid) else FAILED, *text.split("\n"))
    raise error


def _fail(status: int, first: str, *more: str) -> NoReturn:
    from gyoji_cli.output import printable

    print(*map(printable, (f"Error: {first}", *more)), sep="\n", file=sys.stderr)
    sys.exit(status)
