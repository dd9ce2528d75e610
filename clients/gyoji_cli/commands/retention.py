"""`gyoji store erase`, `archive`, `export` and `import`."""

import sys
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from gyoji_cli.auditing import inputs
from gyoji_cli.cores import Jobs
from gyoji_cli.each_game import each_game
from gyoji_cli.output import printable
from gyoji_cli.store_options import DatabaseUrl, DataFolder, default_data, founded_store
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.parsing import quote
from gyoji_service.server.access.credentials import rematch_ids
from gyoji_service.store import Store
from gyoji_service.store.errors import Erased, StoreError
from gyoji_service.store.retention import archiving, exporting
from gyoji_service.store.retention.erasing import Eraser, GameEnd
from gyoji_service.store.retention.records import import_record
from gyoji_service.store.retention.saving import record_folder


def erase(
    game_ids: Annotated[list[str] | None, typer.Argument(metavar="[GAME_ID]...")] = None,
    player: Annotated[str, typer.Option(metavar="ID", help="All this player's games.")] = "",
    host: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose player id it is, if several use it.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Without it, they are only listed.")] = False,
    unfinished: Annotated[
        bool, typer.Option("--unfinished", help="Even games that have not finished.")
    ] = False,
    data: DataFolder = None,
    db: DatabaseUrl = None,
) -> None:
    """Erase games for good, leaving only their ids, last versions and hashes. Servers may run."""
    if bool(game_ids) == bool(player) or (host is not None and not player):
        raise BadInput("Name either some games, or a player with --player ID and perhaps --host.")
    with founded_store(data, db) as store:
        eraser = Eraser(store)
        ends = list(_ends(eraser, game_ids or eraser.games_of(player.strip(), host)))
        in_play = [end.game_id for end in ends if end.in_play]
        named = game_ids or [end.game_id for end in ends]
        if not yes and ends:
            for end in ends:
                print(f"{end.game_id}  version {end.version}" + "  unfinished" * end.in_play)
            _name_rematches(store, named)
            more = " and --unfinished" if in_play and not unfinished else ""
            raise BadInput(f"Nothing was erased. To erase these games for good, add --yes{more}.")
        if in_play and not unfinished:
            raise BadInput(
                f"Nothing was erased, because these games have not finished: {', '.join(in_play)}."
                " To take them from their players, add --unfinished."
            )
        for end in ends:
            left = eraser.erase(end.game_id, even_in_play=unfinished)
            print(f"Erased {left.game_id} at version {left.version}, hash {left.chain_hash.hex()}.")
        if yes:
            eraser.finish()
        if player and not ends:
            print(printable(f"No game has the player id {quote(player)}."))
        _name_rematches(store, named)
        _say_what_remains(store, len(ends))


def archive(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where the records go.")],
    before: Annotated[
        str, typer.Option(metavar="DATE", help="Such as 2026-01-31. In UTC, unless it has a zone.")
    ],
    data: DataFolder = None,
    db: DatabaseUrl = None,
) -> None:
    """Save finished games from before a date as records, and then erase them. Servers may run.

    Exits with 1 if a game had to be kept because of a fault.
    """
    before_ms, results = _instant_ms(before), []
    with founded_store(data, db) as store:
        for result in archiving.archive(store, folder, before_ms):
            results.append(result)
            kept = f"Kept {result.game_id}. {result.kept_because}"
            print(printable(f"Archived {result.file}." if result.file else kept), flush=True)
        archived = sum(result.file is not None for result in results)
        print(f"Games archived: {archived:,}. Kept: {len(results) - archived:,}.")
        _say_what_remains(store, archived)
    raise typer.Exit(any(result.is_fault for result in results))


def export(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where the records go.")],
    jobs: Jobs = None,
    data: DataFolder = None,
    db: DatabaseUrl = None,
) -> None:
    """Save every released game as a record, and leave the store as it is. Servers may run.

    Exits with 1 if a game could not be saved. The others are saved all the same.
    """
    results, work = Counter[str](), partial(exporting.exports, folder)
    with founded_store(data, db), record_folder(folder):
        for game_id, result, fault in each_game(
            data or default_data(), db, work, "Exporting", jobs
        ):
            results[result] += 1
            if fault:
                print(printable(f"Left out {game_id}. {fault}"), file=sys.stderr)
    saved, held = results["saved"], results["held"]
    print(f"Games exported: {saved:,}. Not released: {held + results['unfinished']:,}.")
    if held:
        print(f"Of those, {held:,} have ended and wait for `gyoji host release`, or for a judge.")
    raise typer.Exit(bool(results["faulty"]))


def import_records(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Records.")],
    key: inputs.Keys = None,
    data: DataFolder = None,
    db: DatabaseUrl = None,
) -> None:
    """Add other servers' records, to be watched, replayed and explained. Servers may run.

    Exits with 1 if a file was refused. The others are imported all the same.
    """
    trusted, refused = inputs.read_keys(key), 0
    with founded_store(data, db, create=True) as store:
        for file in files:
            try:
                match = import_record(store, inputs.read_record(file), trusted)
            except StoreError:
                raise
            except (BadInput, OSError) as fault:
                refused += 1
                cause = getattr(fault, "strerror", None) or fault
                print(printable(f"Refused {file}: {cause}"), file=sys.stderr)
            else:
                print(f"Imported {match.game_id} at version {match.version}.", flush=True)
    raise typer.Exit(bool(refused))


def _ends(eraser: Eraser, game_ids: list[str]) -> Iterator[GameEnd]:
    for game_id in dict.fromkeys(game_ids):
        try:
            yield eraser.end_of(game_id)
        except Erased as already:
            print(already)


def _name_rematches(store: Store, game_ids: list[str]) -> None:
    """Theirs too, and so on. They are other games, so they are not erased unless they are named."""
    if not store.has_its_keys():
        print("Any rematch keeps the players' names. Only the store's keys can find it.")
        return
    keys, found = store.keys(), dict.fromkeys(game_ids)
    waiting = list(found)
    while waiting:
        for rematch in rematch_ids(keys, waiting.pop()):
            if rematch not in found and store.log.last_row(rematch):
                found[rematch] = None
                waiting.append(rematch)
                if not store.log.tombstone(rematch):
                    print(f"The rematch {rematch} keeps the players' names, unless it is erased.")


def _instant_ms(text: str) -> int:
    try:
        instant = datetime.fromisoformat(text.strip())
    except ValueError:
        raise BadInput(f"{quote(text)} is not a date. Write one such as 2026-01-31.") from None
    return round(instant.replace(tzinfo=instant.tzinfo or UTC).timestamp() * 1000)


def _say_what_remains(store: Store, erased: int) -> None:
    if erased and store.database.shared:
        print("PostgreSQL's files keep the old rows until they are vacuumed, and so do backups.")
    elif erased:
        print("Backups that were made before now still hold them.")
