"""Rule books, which are data."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import inf
from typing import Any

import yaml

from gyoji.api.common.v1 import rule_book_pb2 as pb
from gyoji.api.common.v1.text_pb2 import Text

_ORIGINS = {"printed": pb.ORIGIN_PRINTED, "ruling": pb.ORIGIN_RULING}


@dataclass(frozen=True)
class RuleBook:
    sections: tuple[pb.RuleSection, ...]
    rules: Mapping[str, pb.Rule]
    options: tuple[pb.OptionInfo, ...]
    reasons: Mapping[str, Text]
    """A sentence for each reason code: what to do about a refusal, or why a game ended."""

    def sentence(self, reason: str) -> Text:
        """For a reason that the book lacks, its code in words, as in "Last round."."""
        if reason in self.reasons:
            return self.reasons[reason]
        return Text(en=f"{reason.replace('_', ' ').capitalize()}.")

    def __add__(self, other: "RuleBook") -> "RuleBook":
        return RuleBook(
            self.sections + other.sections,
            {**self.rules, **other.rules},
            self.options + other.options,
            {**other.reasons, **self.reasons},
        )


def load_data(package: str, name: str) -> Any:
    """A YAML file that ships inside an installed package."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load(files(package).joinpath(name).read_bytes(), loader)


@cache
def has_rule_book(package: str) -> bool:
    return bool(package) and files(package).joinpath("rule_book.yaml").is_file()


@cache
def load_rule_book(package: str, revision: float = inf) -> RuleBook:
    """The `rule_book.yaml` of a package at a revision. The engine's own shows the layout."""
    return read_rule_book(load_data(package, "rule_book.yaml"), revision)


def read_rule_book(data: Mapping[str, Any], revision: float) -> RuleBook:
    sections = tuple(
        pb.RuleSection(title=_text(section), rules=rules)
        for section in data["sections"]
        if (rules := [_rule(*rule) for rule in _in_force(section["rules"], revision)])
    )
    return RuleBook(
        sections,
        rules={rule.id: rule for section in sections for rule in section.rules},
        options=tuple(
            pb.OptionInfo(name=name, rule=option["rule"], description=_text(option))
            for name, option in _in_force(data.get("options", {}), revision)
        ),
        reasons={
            reason: _text(entry) for reason, entry in _in_force(data.get("reasons", {}), revision)
        },
    )


def _in_force(entries: Mapping[str, Any], revision: float) -> Iterator[tuple[str, Any]]:
    """The entries that a revision has, as it words them."""
    for name, entry in entries.items():
        if entry.get("since", 1) <= revision:
            changes = [change for change in entry.get("before", ()) if revision < change]
            yield name, entry | entry["before"][min(changes)] if changes else entry


def _rule(rule_id: str, entry: Mapping[str, str]) -> pb.Rule:
    return pb.Rule(id=rule_id, origin=_ORIGINS[entry.get("origin", "printed")], text=_text(entry))


def _text(entry: Mapping[str, str]) -> Text:
    return Text(en=entry["en"], ja=entry.get("ja", ""))
