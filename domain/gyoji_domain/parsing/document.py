"""A message that was read from a file, with the means to cite its lines."""

import dataclasses
from collections.abc import Container
from typing import Generic, TypeVar

from google.protobuf.message import Message

from gyoji.api.common.v1.text_pb2 import Fault

M = TypeVar("M", bound=Message)


@dataclasses.dataclass(frozen=True, slots=True)
class Document(Generic[M]):
    """A message, and where in its file each field was written."""

    message: M
    file: str
    lines: dict[str, int]
    columns: dict[str, str] = dataclasses.field(default_factory=dict)
    """If the file is a spreadsheet. Its lines are then rows."""

    def line(self, path: str) -> int:
        """The line of a path such as `cards[2].cost`, or else of the nearest thing around it."""
        return self.lines.get(_nearest(path, self.lines), 0)

    def column(self, path: str) -> str:
        return self.columns.get(_nearest(path, self.columns), "")

    def fault(self, path: str, message: str, suggestion: str = "") -> Fault:
        line = self.line(path)
        return Fault(file=self.file, line=line, field=path, message=message, suggestion=suggestion)


def _nearest(path: str, known: Container[str]) -> str:
    while path and path not in known:
        path = path[: max(path.rfind("."), path.rfind("["), 0)]
    return path
