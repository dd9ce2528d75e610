"""A folder of record files, as `archive` and `export` fill it. Everything here blocks."""

from contextlib import AbstractContextManager
from pathlib import Path

from filelock import FileLock, Timeout

from gyoji_domain.audit.record_file import MAX_RECORD_BYTES, read_record
from gyoji_domain.engine.errors import BadInput
from gyoji_service.store.errors import StoreError
from gyoji_service.store.files import make_folder, write_durably


def record_folder(folder: Path) -> AbstractContextManager[object]:
    """Hold it, or another run could put a shorter record over one whose game has already gone."""
    make_folder(folder)
    try:
        return FileLock(folder / ".lock", blocking=False).acquire()
    except Timeout:
        raise StoreError(f"Another run is saving into {folder}. Wait for it.") from None


def save(data: bytes, file: Path) -> None:
    """Raises BadInput if that would lose anything."""
    if file.exists() and not _is_outdone(_read(file), data):
        raise BadInput(f"{file} holds something else. Move it away, and run this again.")
    make_folder(file.parent)
    write_durably(file, data)


def holds(file: Path, data: bytes) -> bool:
    return file.exists() and _read(file) == data


def _is_outdone(old: bytes, new: bytes) -> bool:
    """Whether the new record has every commit of the old, which an earlier run may have left."""
    try:
        links = list(read_record(old).record.links)
    except BadInput:
        return False
    return links == read_record(new).record.links[: len(links)]


def _read(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(MAX_RECORD_BYTES + 1)
