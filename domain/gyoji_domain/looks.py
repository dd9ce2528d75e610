"""The files with which a package draws its own table: `table.js`, and what lies beside it."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath
from urllib.parse import unquote

from gyoji_domain.engine.rules import package_of

SCRIPT, STYLES = "table.js", "table.css"
_ADDRESS_IN_STYLES = re.compile(rb"""url\(\s*["']?(?:\./)?([^"')]*?)["']?\s*\)""")

# The system's own table can be wrong, as on Windows, and browsers then refuse the file.
MEDIA_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".jpg": "image/jpeg",
    ".woff2": "font/woff2",
    **{f".{kind}": f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp", "avif")},
}
"""Nothing else of a package is ever shown to a browser."""


@cache
def look_files(game: type) -> Mapping[str, Traversable]:
    """By their paths from the game's folder. There are none if it has no `table.js`."""
    package = package_of(game)
    has_a_look = package and (files(package) / SCRIPT).is_file()
    return dict(sorted(_walk(files(package), ""))) if has_a_look else {}


def as_data_addresses(game: type) -> dict[str, str]:
    """The same files, for a page that may ask for none. The styles hold their pictures."""

    def address(name: str, data: bytes) -> str:
        return f"data:{media_type(name).replace(' ', '')};base64,{b64encode(data).decode()}"

    def inlined(url: re.Match[bytes]) -> bytes:
        held = addresses.get(unquote(url[1]))
        return f'url("{held}")'.encode() if held else url[0]

    found = look_files(game)
    addresses = {name: address(name, file.read_bytes()) for name, file in found.items()}
    if STYLES in found:
        addresses[STYLES] = address(
            STYLES, _ADDRESS_IN_STYLES.sub(inlined, found[STYLES].read_bytes())
        )
    return addresses


def media_type(name: str) -> str:
    return MEDIA_TYPES.get(PurePosixPath(name).suffix.lower(), "")


def _walk(folder: Traversable, path: str) -> Iterator[tuple[str, Traversable]]:
    for entry in folder.iterdir():
        if entry.name.startswith((".", "node_modules")):
            continue
        if entry.is_dir():
            yield from _walk(entry, f"{path}{entry.name}/")
        elif media_type(entry.name):
            yield path + entry.name, entry
