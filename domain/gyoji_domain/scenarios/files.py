"""Scenario files, and those that ship with each game. See docs/scenarios.md."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable

from gyoji.api.common.v1.rule_book_pb2 import Rule
from gyoji.api.common.v1.text_pb2 import Fault
from gyoji.api.v1.scenario_pb2 import ScenarioPlay
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.rules import package_of
from gyoji_domain.games import game_named
from gyoji_domain.parsing import closest, decode, quote, write_message
from gyoji_domain.scenarios.format import read_scenario


class Scenario:
    """A scenario file that has been read. Raises BadInput."""

    def __init__(self, source: bytes | str, file: str = "") -> None:
        self.text = decode(source, file)
        self.kind, self.document = read_scenario(self.text, file)
        self.written = self.document.message
        self.rules: Sequence[str] = list(self.written.rules)
        self.play = self.written.play
        self.options, self.position = self.play.options, self.play.position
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
        if not self.play.cards:
            return ""
        cards = write_message(ScenarioPlay(cards=self.play.cards))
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
                ids = [card.id for card in self.play.cards]
                field = f"cards[{ids.index(fault.card)}].{field}" if fault.card in ids else field
            path = ".".join(filter(None, (self.kind, part, field)))
            return self.document.fault(path, fault.message, fault.suggestion)

        try:
            yield
        except BadInput as error:
            raise BadInput(*map(placed, error.faults)) from None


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
