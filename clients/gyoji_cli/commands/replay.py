"""`gyoji replay`, which needs no server."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from gyoji.api.v1.envelopes_pb2 import Catalog
from gyoji.api.v1.event_pb2 import Event
from gyoji_cli.arguments import AsJson, Lang, version_option
from gyoji_cli.auditing.inputs import RecordPath, read_record, seat_in, spare
from gyoji_cli.output import STDOUT, Line, print_lines, save
from gyoji_cli.rendering.as_json import print_version
from gyoji_cli.rendering.game import commit_line, event_line, show_table
from gyoji_domain.audit.replay import open_record, untrusted
from gyoji_domain.audit.timeline import retell
from gyoji_domain.engine.codec.envelopes import wrap
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match import rendering
from gyoji_domain.engine.viewer import SPECTATOR
from gyoji_domain.engine.voice import Voice


def replay(
    file: RecordPath,
    at: Annotated[int | None, version_option("Stop at this version. Default: the last.")] = None,
    seat: Annotated[
        int | None, typer.Option(help="As this seat saw it, from 0. Default: with all cards shown.")
    ] = None,
    spectator: Annotated[bool, typer.Option("--spectator", help="As a spectator saw it.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write it as a page that needs no server.")
    ] = None,
    tables: Annotated[bool, typer.Option("--tables", help="Draw every version's table.")] = False,
    as_json: AsJson = False,
    lang: Lang = "en",
) -> None:
    """Show a record's moves and events up to a version, and the table there.

    A page has every place and the record itself, or with --seat or --spectator only what was seen
    from there. It has the whole game, and opens at --at.
    """
    record = open_record(data := read_record(file))
    last = len(record.commits)
    if at is not None and not 1 <= at <= last:
        raise BadInput(f"There is no version {at}: this record has versions 1 to {last}.")
    if spectator and seat is not None:
        raise BadInput("Give --seat or --spectator, not both.")
    viewer = SPECTATOR if spectator else seat_in(record, seat)
    if html:
        from gyoji_service.replay_page import write_page

        if as_json or tables:
            raise BadInput("--html writes a page, so leave out --json and --tables.")
        spare(html, file)
        is_secret = not (record.match.released or spectator)
        save(write_page(data, record, viewer, at or 0), html, 0o600 if is_secret else 0o666)
        if viewer.sees_all and html != STDOUT:
            early = ", which the players may not yet see" * is_secret
            print(f"It holds every deck and hand{early}. For less, give --seat or --spectator.")
        return
    lines: list[Line] = []
    history, catalog = list[Event](), wrap(Catalog(), record.match.rules.catalog())
    for match, commit, summary in islice(retell(record.commits, record.packs, viewer, lang), at):
        told, final = len(history), match.version == (at or last)
        with untrusted():
            rendering.show_events(match, commit, viewer, lang, history)
            game = rendering.show_game(match, viewer, lang) if final or tables else None
        if as_json:
            if game and final:
                print_version(game, history)
            continue
        lines.append(commit_line(summary, Voice(lang)))
        lines += map(event_line, history[told:])
        if game:
            print_lines(lines)
            lines.clear()
            show_table(game, catalog, lang)
