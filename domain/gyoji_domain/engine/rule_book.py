"""Rule books, which are data."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import inf
from typing import Any

import yaml

from gyoji.api.common.v1 import rule_book_pb2 as pb
from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.parsing.document import Document
from gyoji_domain.parsing.rule_books import in_order, read_rule_book

_FILE = "rule_book.yaml"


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
    """One of Gyoji's own YAML files."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load(files(package).joinpath(name).read_bytes(), loader)


@cache
def has_rule_book(package: str) -> bool:
    return bool(package) and files(package).joinpath(_FILE).is_file()


@cache
def load_rule_book(package: str, revision: float = inf) -> RuleBook:
    """The `rule_book.yaml` of a package at a revision. Raises BadInput."""
    return book_at(_written(package), revision)


@cache
def _written(package: str) -> Document[pb.RuleBookFile]:
    return read_rule_book(files(package).joinpath(_FILE).read_bytes(), _FILE)


def book_at(written: Document[pb.RuleBookFile], revision: float) -> RuleBook:
    def in_force(place: str, entries: Any) -> Iterator[tuple[str, pb.WrittenRule]]:
        """The entries that the revision has, as it words them."""
        for name, entry in in_order(written, place, entries):
            if changes := [change for change in entry.before if revision < change]:
                entry = copy(entry)
                entry.MergeFrom(copy(entry.before[min(changes)]))
            if entry.since <= revision:
                yield name, entry

    book = written.message
    sections = tuple(
        pb.RuleSection(title=_text(section), rules=rules)
        for n, section in enumerate(book.sections)
        if (rules := [_rule(*rule) for rule in in_force(f"sections[{n}].rules", section.rules)])
    )
    return RuleBook(
        sections,
        rules={rule.id: rule for section in sections for rule in section.rules},
        options=tuple(
            pb.OptionInfo(name=name, rule=option.rule, description=_text(option))
            for name, option in in_force("options", book.options)
        ),
        reasons={reason: _text(entry) for reason, entry in in_force("reasons", book.reasons)},
    )


def _rule(rule_id: str, entry: pb.WrittenRule) -> pb.Rule:
    return pb.Rule(id=rule_id, origin=entry.origin or pb.ORIGIN_PRINTED, text=_text(entry))


def _text(entry: pb.WrittenRule | pb.WrittenSection) -> Text:
    return Text(en=entry.en, ja=entry.ja)
