"""Scenario files, and those that ship with each game. See docs/scenarios.md."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from gyoji.api.common.v1.rule_book_pb2 import Rule
from gyoji.api.common.v1.text_pb2 import Fault
from gyoji.api.v1.envelopes_pb2 import Options, Position
from gyoji.api.v1.scenario_pb2 import ScenarioFile
from gyoji_domain.engine.envelopes import contents, wrap
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.rules import package_of
from gyoji_domain.games import GAMES, game_named
from gyoji_domain.parsing import closest, decode, quote, read_document, write_message
from gyoji_domain.parsing.nodes import compose
from gyoji_domain.scenarios.schema import file_type


class Scenario:
    """A scenario file that has been read. Raises BadInput."""

    def __init__(self, source: bytes | str, file: str = "") -> None:
        self.text = decode(source, file)
        self.document = read_document(self.text, file_type(_kind_named_in(self.text, file)), file)
        self.written = self.document.message
        self.rules: Sequence[str] = list(self.written.rules)
        self.kind = self.written.WhichOneof("game") or ""
        if not self.kind:
            games = " or ".join(f'"{kind}:"' for kind in GAMES)
            raise self.fault("", f"A scenario needs {games}, with its position and steps inside.")
        self.game: Any = contents(self.written)
        """The part of the file under the game's name."""
        self.options = wrap(Options(), self.game.options)
        self.position = wrap(Position(), self.game.position)
        try:
            self.rules_class = game_named(self.kind, self.written.revision or None)
        except BadInput as error:
            raise self.fault("revision", str(error)) from None
        known = self.rules_class.rule_book().rules
        for place, rule in enumerate(self.rules):
            if rule not in known:
                problem = f"There is no rule {quote(rule)}."
                raise self.fault(f"rules[{place}]", problem, closest(rule, known))

    @property
    def pack_source(self) -> str:
        """Its own cards as the file of a pack, or "" if it has none."""
        if not getattr(self.game, "cards", None):
            return ""
        cards = write_message(type(self.game)(cards=self.game.cards))
        return f"id: scenario\nname: Scenario\n{cards}"

    @cached_property
    def packs(self) -> Sequence[bytes]:
        """Its own cards, compiled. The built-in packs are not among them."""
        source = self.pack_source
        with self.blaming("", otherwise="cards"):
            return (self.rules_class.compile_pack(source),) if source else ()

    def fault(self, path: str, message: str, suggestion: str = "") -> BadInput:
        return BadInput(self.document.fault(path, message, suggestion))

    @contextmanager
    def blaming(self, part: str, otherwise: str = "") -> Iterator[None]:
        """Give the faults that the rules find in a part of the file their lines in the file."""

        def placed(fault: Fault) -> Fault:
            field = fault.field or otherwise
            if fault.card and not field.startswith("cards") and not part:
                ids = [card.id for card in self.game.cards]
                field = f"cards[{ids.index(fault.card)}].{field}" if fault.card in ids else field
            path = ".".join(filter(None, (self.kind, part, field)))
            return self.document.fault(path, fault.message, fault.suggestion)

        try:
            yield
        except BadInput as error:
            raise BadInput(*map(placed, error.faults)) from None


def _kind_named_in(text: str, file: str) -> str:
    """The game from another package that is a key of the file, if one is."""
    root = compose(text, file)
    keys = [key.text for key, _ in root.pairs()] if root.is_mapping else []
    strange = (key for key in keys if key and key not in ScenarioFile.DESCRIPTOR.fields_by_name)
    return next((key for key in strange if key in GAMES), "")


@cache
def shipped(kind: str) -> Mapping[str, Scenario]:
    """The scenarios in a game's folder, by name. Raises BadInput for an unknown game."""
    found = sorted(shipped_files(kind).items())
    return {name: Scenario(file.read_text("utf-8"), file.name) for name, file in found}


def shipped_files(kind: str) -> dict[str, Traversable]:
    folder = files(package_of(game_named(kind))) / "scenarios"
    found = folder.iterdir() if folder.is_dir() else ()
    return {file.name.removesuffix(".yaml"): file for file in found if file.name.endswith(".yaml")}


def showing(rule: Rule, scenarios: Mapping[str, Scenario]) -> list[str]:
    """The names of those that show the rule as it is worded here, and not as another revision's."""
    return [
        name
        for name, scenario in scenarios.items()
        if rule.id in scenario.rules and scenario.rules_class.rule_book().rules[rule.id] == rule
    ]
