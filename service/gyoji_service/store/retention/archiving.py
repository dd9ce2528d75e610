"""Moving old games out of the store and into record files. Everything here blocks."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.match.match import Match
from gyoji_service.store.errors import Conflict, Damaged, Erased, StoreError
from gyoji_service.store.log import PAGE_ROWS
from gyoji_service.store.read_models import queries
from gyoji_service.store.read_models.index import Index
from gyoji_service.store.retention.erasing import Eraser, GameEnd
from gyoji_service.store.retention.records import need_soundness, record_file
from gyoji_service.store.retention.saving import holds, record_folder, save
from gyoji_service.store.store import Store

UNRELEASED = "unreleased"
"""The folder, within an archive, for records that not even their players were shown."""


class Result(NamedTuple):
    game_id: str
    file: Path | None = None
    kept_because: str = ""
    is_fault: bool = False


def archive(store: Store, folder: Path, before_ms: int) -> Iterator[Result]:
    """What became of each finished game whose last commit is older than that."""
    keys = store.keys()
    with record_folder(folder):
        (index := Index(store)).catch_up()
        eraser = Eraser(store)
        for game_id in _candidates(store, before_ms):
            try:
                step = store.games.load(game_id)
                if not step or step.match.status != GAME_STATUS_FINISHED:
                    continue
                if step.match.time_ms >= before_ms:
                    continue
                index.need_to_be_whole(game_id, step.version)
                if reason := _unsettled(step.match):
                    yield Result(game_id, kept_because=reason)
                    continue
                need_soundness(verify_record(data := record_file(store, keys, step.match)))
                file = folder / ("" if step.match.released else UNRELEASED) / f"{game_id}.gyoji"
                save(data, file)
                if not holds(file, data):
                    raise StoreError(f"{file} does not read back as written. Its game was kept.")
                eraser.erase_at(GameEnd(game_id, step.version, step.hash))
                yield Result(game_id, file)
            except Erased:
                continue
            except Conflict:
                yield Result(game_id, kept_because="It changed while it was being archived.")
            except (BadInput, Damaged) as fault:
                yield Result(game_id, kept_because=str(fault), is_fault=True)
        with store.database.transaction() as sql:
            aside = queries.damaged_games(sql)
        for game_id in aside:
            yield Result(game_id, kept_because="It is damaged, and was set aside.", is_fault=True)
        eraser.finish()


def _candidates(store: Store, before_ms: int) -> Iterator[str]:
    place = 0
    while True:
        with store.database.transaction() as sql:
            games = queries.finished_games(sql, place, PAGE_ROWS)
        if not games:
            return
        place = games[-1][0]
        yield from (g.game_id for _, g in games if g.create_time.ToMilliseconds() < before_ms)


def _unsettled(match: Match) -> str:
    """What a judge has yet to do. Nothing can be done about an imported game."""
    if match.imported:
        return ""
    if any(not dispute.HasField("settlement") for dispute in match.disputes):
        return "It has an open dispute."
    # A game that never started has no record to release, and would be kept for ever.
    return "Its record is held." if match.started and not match.released else ""
