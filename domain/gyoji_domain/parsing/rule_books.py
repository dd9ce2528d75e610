"""Reading a `rule_book.yaml`, with the same types and checks as any other file."""

from collections.abc import Iterator, Mapping

from gyoji.api.common.v1.rule_book_pb2 import RuleBookFile, WrittenRule
from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.parsing.document import Document
from gyoji_domain.parsing.faults import Faults, quote
from gyoji_domain.parsing.messages import key_path, read_document

_NO_WORDS = Text(
    en='This needs its English text, as "en".', ja="英語の文を「en」に書いてください。"
)


def read_rule_book(source: bytes | str, file: str) -> Document[RuleBookFile]:
    """Raises BadInput with every fault."""
    document, faults = read_document(source, RuleBookFile, file), Faults(file)
    book, paths = document.message, dict[str, str]()
    lists = {f"sections[{n}].rules": section.rules for n, section in enumerate(book.sections)}
    for place, entries in {**lists, "options": book.options, "reasons": book.reasons}.items():
        for name, entry in in_order(document, place, entries):
            line = document.line(path := key_path(place, name))
            if not entry.en:
                faults.add(_NO_WORDS, line=line, field=path)
            if place in lists and paths.setdefault(name, path) != path:
                first = document.line(paths[name])
                again = Text(
                    en=f"The rule {quote(name)} is already given on line {first}.",
                    ja=f"ルール{quote(name)}は{first}行目にすでにあります。",
                )
                faults.add(again, line=line, field=path)
    faults.raise_any()
    return document


def in_order(
    document: Document[RuleBookFile], place: str, entries: Mapping[str, WrittenRule]
) -> Iterator[tuple[str, WrittenRule]]:
    """As they were written, which a protobuf map forgets."""
    names = {key_path(place, name): name for name in entries}
    return ((names[path], entries[names[path]]) for path in document.lines if path in names)
