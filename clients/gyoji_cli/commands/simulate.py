"""`gyoji simulate`: playtesting with seeded games between bots."""

import json
import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.progress import MofNCompleteColumn, Progress

from gyoji_cli.arguments import AsJson, Encoding, Packs
from gyoji_cli.cores import usable_cores
from gyoji_cli.files import GameOptions, read_cards, read_rules
from gyoji_cli.output import console, error_console, plain
from gyoji_cli.simulation.batches import batches, busy_seconds
from gyoji_cli.simulation.picture import picture
from gyoji_cli.simulation.sheet import sheet
from gyoji_cli.simulation.tables import tables
from gyoji_domain.bots import BOTS
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.playtest.plan import NamedDeck, Plan, make_plan
from gyoji_domain.playtest.playing import Result
from gyoji_domain.playtest.report import Report
from gyoji_domain.playtest.tally import Tally

_MOST_FAILURES_SHOWN = 10


def simulate(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A kind of game, such as animals.")],
    games: Annotated[int, typer.Option(min=1, max=10**7, help="How many games in all.")] = 200,
    seed: Annotated[str, typer.Option(help="The same seed gives the same games.")] = "1",
    bot: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help=f"{', '.join(BOTS)}, or your own as module:function. "
            "One for all seats, or one each. Default: greedy.",
        ),
    ] = None,
    bot_seconds: Annotated[
        float, typer.Option(min=0.1, max=86_400, help="How long your own bot may take for a move.")
    ] = 20,
    deck: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME|FILE",
            help="A starter deck or a deck file. One plays itself, one for each seat go in order, "
            "and any other number all meet. Default: each starter deck plays itself.",
        ),
    ] = None,
    starters: Annotated[bool, typer.Option("--starters", help="Add every starter deck.")] = False,
    pack: Packs = None,
    option: GameOptions = None,
    encoding: Encoding = "",
    playouts: Annotated[
        int | None, typer.Option(min=1, help="The budget of search, for each move.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="How many processes. Default: one a core.")
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Check the invariants after every command.")
    ] = False,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    svg: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the matchup grid into this file.")
    ] = None,
    save: Annotated[
        list[int] | None,
        typer.Option(min=1, metavar="NUMBER", help="Save this game as GAME-NUMBER.gyoji."),
    ] = None,
    save_to: Annotated[Path, typer.Option(metavar="DIR", help="Where to save games.")] = Path(),
    lang: Annotated[Literal["en", "ja"], typer.Option(help="For card names in tables.")] = "en",
) -> None:
    """Playtest with thousands of seeded games between bots. Exits with 1 if a game breaks."""
    rules, packs = read_rules(game, option or (), pack, encoding)
    names = [*(deck or ()), *(each.name for each in rules.starter_decks() if starters)]
    # A file goes by its stem, unless another has that.
    stems = Counter(Path(name).stem for name in set(names))
    titles = {name: Path(name).stem for name in names if stems[Path(name).stem] == 1}
    decks = [
        NamedDeck(titles.get(name, name), tuple(read_cards(rules, name, encoding)))
        for name in names
    ]
    bots = bot or ["greedy"]
    plan = make_plan(
        rules, packs, bots, decks, seed, playouts=playouts, check=check, saved=save or ()
    )
    # Whatever can be refused is refused before the games are played.
    if as_json and as_csv:
        raise BadInput("Give --json or --csv, not both.")
    if svg:
        _check_picture(plan, svg)
    if save:
        if max(save) > games:
            raise BadInput(f"There is no game {max(save)} to save: they run from 1 to {games}.")
        save_to.mkdir(parents=True, exist_ok=True)

    report, records = _run(plan, games, jobs or usable_cores(), bot_seconds)

    if as_json:
        _write(json.dumps(asdict(report), indent=2, ensure_ascii=False).encode() + b"\n")
    elif as_csv:
        _write(sheet(report))
    else:
        rivals = set(names) - set(deck or names)
        console.print(*tables(report, lang, rivals), sep="\n")
    if svg:
        svg.write_text(picture(report), encoding="utf-8", errors="xmlcharrefreplace")
    for number, record in records.items():
        (file := save_to / f"{rules.id}-{number}.gyoji").write_bytes(record)
        error_console.print(f"Saved game {number} as {plain(str(file))}.")
    if report.failures:
        _complain(report)
        raise typer.Exit(1)


def _check_picture(plan: Plan, file: Path) -> None:
    if all(len({deck.name for deck in pairing}) == 1 for pairing in plan.pairings):
        raise BadInput("A matchup grid needs at least two different decks.")
    if file.is_dir() or not file.parent.is_dir():
        raise BadInput(f"Cannot write {file}: name a file in a folder that exists.")


def _run(plan: Plan, games: int, jobs: int, bot_seconds: float) -> tuple[Report, dict[int, bytes]]:
    """The report, and the records of the games to save."""
    tally, spans, records = Tally(plan), [], {}
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=error_console,
        transient=True,
        refresh_per_second=4,
        disable=not error_console.is_terminal,
    )
    with batches(plan, games, jobs, bot_seconds) as played, progress:
        bar = progress.add_task("Playing", total=games)
        for batch in played:
            for result in batch.results:
                tally.add(result)
                if isinstance(result, Result) and result.record:
                    records[result.number] = result.record
            spans.append((batch.started, batch.ended))
            progress.advance(bar, len(batch.results))
    return tally.report(busy_seconds(spans)), records


def _write(data: bytes) -> None:
    """Bytes, so that the output is UTF-8 whatever the terminal's encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(data)


def _complain(report: Report) -> None:
    for failure in report.failures[:_MOST_FAILURES_SHOWN]:
        where = f"Game {failure.number}, after {failure.decisions} decisions"
        error_console.print(f"{where}: {failure.kind}: {plain(failure.message)}")
    error_console.print(f"{len(report.failures):,} broken, and left out of the figures.")
