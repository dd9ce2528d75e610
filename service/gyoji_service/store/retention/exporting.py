"""Copying released games out of the store. Nothing here writes to it, and everything blocks."""

from pathlib import Path
from typing import Literal, NamedTuple

from gyoji_domain.engine.errors import BadInput
from gyoji_service.store.errors import Conflict, Damaged, Erased
from gyoji_service.store.keys import Keys
from gyoji_service.store.retention.records import record_file
from gyoji_service.store.retention.saving import holds, save
from gyoji_service.store.store import Store


class Export(NamedTuple):
    game_id: str
    result: Literal["saved", "held", "unfinished", "erased", "faulty"]
    fault: str = ""


def exports(folder: Path, store: Store, lengths: dict[str, int]) -> list[Export]:
    """Of games that are known to have been so long. Hold the folder."""
    keys = store.keys()
    return [_export(store, keys, folder, game_id, length) for game_id, length in lengths.items()]


def _export(store: Store, keys: Keys, folder: Path, game_id: str, length: int) -> Export:
    try:
        head = store.games.load(game_id)
        if head is None or head.version < length:  # Without its end it would not look released.
            raise Damaged(game_id, head.version + 1 if head else 1)
        if not (match := head.match).released:
            is_held = match.started and match.state.outcome is not None
            return Export(game_id, "held" if is_held else "unfinished")
        data, file = record_file(store, keys, match), folder / f"{game_id}.gyoji"
        if not holds(file, data):
            save(data, file)
    except Erased:
        return Export(game_id, "erased")
    except (BadInput, Conflict, Damaged) as fault:
        return Export(game_id, "faulty", str(fault))
    return Export(game_id, "saved")
