"""The fields of a position, by paths such as `players.hand`."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from gyoji_domain.engine.reflection import is_map


def leaves(message: Any, prefix: str = "") -> dict[str, list[Any]]:
    """What each field that is set holds, in every message that has it."""
    found = defaultdict[str, list[Any]](list)
    for field, value in message.ListFields():
        path = prefix + field.name
        if not field.message_type or is_map(field):
            found[path].append(value)
            continue
        for place, inner in enumerate(value if field.is_repeated else [value]):
            for leaf, values in leaves(inner, f"{path}.").items():
                found[leaf].append((place, values))
    return found


def outermost(paths: Collection[str], others: Collection[str]) -> list[str]:
    """The paths, each cut as short as it can be without taking in one of the others."""
    shared = {part for other in others for part in ancestry(other)}
    return sorted({next(p for p in ancestry(path) if p not in shared) for path in paths})


def ancestry(path: str) -> list[str]:
    names = path.split(".")
    return [".".join(names[:depth]) for depth in range(1, len(names) + 1)]
