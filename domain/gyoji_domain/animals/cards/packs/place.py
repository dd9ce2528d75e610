"""Where in a pack a check is looking."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gyoji.api.animals.v1.card_pb2 import Pack
from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.parsing import Document, Faults


@dataclass(slots=True)
class Place:
    document: Document[Pack]
    faults: Faults
    path: str = ""

    def __truediv__(self, field: str) -> "Place":
        return Place(self.document, self.faults, f"{self.path}.{field}" if self.path else field)

    def each(self, message: Any, field: str) -> Iterator[tuple[Any, "Place"]]:
        """The items of a list, each with its place."""
        for index, item in enumerate(getattr(message, field)):
            yield item, self / f"{field}[{index}]"

    def fault(self, en: str, ja: str, suggestion: str = "") -> None:
        self.report(Text(en=en, ja=ja), suggestion)

    def report(self, message: Text, suggestion: str = "") -> None:
        line = self.document.line(self.path)
        self.faults.add(message, line=line, field=self.path, suggestion=suggestion)


def given(message: Any) -> list[str]:
    """The names of the fields that are set."""
    return [field.name for field, _ in message.ListFields()]
