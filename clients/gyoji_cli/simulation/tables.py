"""A playtest's report, for the terminal."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from rich import box
from rich.console import RenderableType
from rich.table import Column, Table

from gyoji_cli.output import plain
from gyoji_domain.playtest.rates import Spread
from gyoji_domain.playtest.report import CardReport, Report


def tables(report: Report, language: str, rivals: Collection[str]) -> Iterator[RenderableType]:
    """The `rivals` are decks that are there only to be played against, and get no card table."""
    yield (
        f"{report.games:,} game{'s' * (report.games != 1)} of {report.game} from seed "
        f'"{plain(report.seed)}": {report.decisions:,} decisions in {report.seconds:,.2f} s.'
    )
    yield "Brackets give 95% intervals."
    yield _table(
        "Wins",
        ("seat", "bot", "deck", "wins>", "rate>"),
        (
            (str(s.seat), s.bot, ", ".join(s.decks) or "-", f"{s.wins.count:,}", str(s.wins))
            for s in report.seats
        ),
    )
    yield ""
    yield from _remarks(report)
    yield _table(
        "Endings",
        ("reason", "games>", "rate>", "first game>"),
        ((e.reason, f"{e.games.count:,}", str(e.games), str(e.example)) for e in report.endings),
    )
    if report.matchups:
        yield _table(
            "Matchups",
            ("deck", "against", "games>", "draws>", "wins>"),
            (
                (m.deck, m.against, f"{m.wins.total:,}", f"{m.draws:,}", str(m.wins))
                for m in report.matchups
            ),
        )
    for deck, cards in groupby(report.cards, lambda card: card.deck):
        if deck not in rivals:
            yield _cards(deck, cards, language)
    if rivals:
        yield "\nThe other decks' cards are in --json and --csv."


def _remarks(report: Report) -> Iterator[str]:
    if len(report.seats) > 1:
        yield f"Draws: {report.draws:,}."
    places, scores = [s.mean_place for s in report.seats], [s.mean_score for s in report.seats]
    for name, means in (("places", places), ("scores", scores)):
        if None not in means:
            yield f"Mean {name}, by seat: {', '.join(f'{mean:,.2f}' for mean in means)}."
    if report.first_player_wins:
        yield f"The first player won {report.first_player_wins} of the decided games."
    if report.turns:
        yield f"Turns: {_spread(report.turns)}."
    if report.decisions_per_game:
        yield f"Decisions: {_spread(report.decisions_per_game)}."
        yield f"Game {report.shortest_game} was the shortest and {report.longest_game} the longest."


def _spread(spread: Spread) -> str:
    return (
        f"mean {spread.mean:.1f}, median {spread.median:g}, {spread.shortest} to {spread.longest}"
    )


def _cards(deck: str, cards: Iterable[CardReport], language: str) -> Table:
    return _table(
        f"Cards of {deck}" if deck else "Cards",
        ("card", "copies>", "plays>", "played in>", "wins when played>"),
        (
            (
                card.name[language] or card.name["en"] or card.id,
                str(card.copies),
                f"{card.plays:,}",
                "-" if card.played.rate is None else f"{card.played.rate:.1%}",
                str(card.wins_when_played),
            )
            for card in sorted(cards, key=lambda card: -(card.wins_when_played.rate or 0))
        ),
    )


def _table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    """A heading that ends in `>` is over figures."""
    columns = (
        Column(heading[:-1], justify="right", no_wrap=True)
        if heading.endswith(">")
        else Column(heading, overflow="fold")
        for heading in headings
    )
    table = Table(
        *columns,
        title=f"\n{plain(title)}",
        title_justify="left",
        title_style="bold",
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
    )
    for row in rows:
        table.add_row(*map(plain, row))
    return table
