"""Where in a pack a check is looking, and how it words what it finds."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from gyoji.api.animals.v1.card_pb2 import Pack
from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.engine.rule_book import load_data
from gyoji_domain.parsing import Document, Faults


@dataclass(slots=True)
class Place:
    document: Document[Pack]
    faults: Faults
    path: str = ""

    @classmethod
    def top_of(cls, pack: Pack, file: str = "") -> "Place":
        return cls(Document(pack, file, {}), Faults(file))

    @property
    def pack(self) -> Pack:
        return self.document.message

    def __truediv__(self, field: str) -> "Place":
        return Place(self.document, self.faults, f"{self.path}.{field}" if self.path else field)

    def each(self, message: Any, field: str) -> Iterator[tuple[Any, "Place"]]:
        """The items of a list, each with its place."""
        for index, item in enumerate(getattr(message, field)):
            yield item, self / f"{field}[{index}]"

    def fault(self, name: str, suggestion: str = "", /, **details: object) -> None:
        self.report(worded(name, **details), suggestion)

    def report(self, message: Text, suggestion: str = "") -> None:
        line = self.document.line(self.path)
        self.faults.add(message, line=line, field=self.path, suggestion=suggestion)


def worded(name: str, /, **details: object) -> Text:
    """An entry of data/faults.yaml. A detail that is a Text is put in the sentence's language."""
    text = Text()
    for language, sentence in card_data("faults.yaml")[name].items():
        in_it = {key: getattr(detail, language, detail) for key, detail in details.items()}
        setattr(text, language, sentence.format(**in_it))
    return text


@cache
def card_data(name: str) -> Any:
    return load_data("gyoji_domain.animals.cards", f"data/{name}")


def given(message: Any) -> list[str]:
    """The names of the fields that are set."""
    return [field.name for field, _ in message.ListFields()]
