"""YAML to any protobuf message, led by its descriptor."""

import base64
import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from gyoji.api.common.v1.text_pb2 import Fault, Text
from gyoji_domain.engine.errors import fault_of, joined
from gyoji_domain.engine.reflection import is_map
from gyoji_domain.parsing.document import Document
from gyoji_domain.parsing.faults import Faults, quote
from gyoji_domain.parsing.near_miss import closest, is_slip, misspelt
from gyoji_domain.parsing.nodes import WIDE_COMMA, Node, compose
from gyoji_domain.parsing.shorthand import (
    INTEGER_RANGES,
    Field,
    bare_field,
    enum_words,
    flag_fields,
    is_text,
    own_field,
)
from gyoji_domain.parsing.text import decode

M = TypeVar("M", bound=Message)
Adviser = Callable[[Fault, str | None], None]
"""May add to the fault of an unknown word, or of a list (None) in place of one value."""

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_INTEGER = re.compile(r"[+-]?(?:[0-9]{1,20}|[0-9]{1,3}(?:,[0-9]{3}){1,6})")
_RUN_ON = re.compile(r"([a-z_]+)(:\S|：)")
_AFTER_A_WIDE_COMMA = re.compile(r"[，、]\s*(?:([a-z_]+)[:：])?")
_MOST_CHOICES_LISTED = 30
_QUOTE_A_COMMA = Text(
    en="Inside { }, put text that has a comma in quotes.",
    ja="{ } の中では、カンマを含む文を引用符で囲んでください。",
)


def read_message(source: bytes | str, message_type: type[M], file: str = "") -> M:
    """The message that a YAML file describes. Raises BadInput with every fault."""
    return read_document(source, message_type, file).message


def read_document(source: bytes | str, message_type: type[M], file: str = "") -> Document[M]:
    """As `read_message`, for a caller that has checks of its own and wants to cite lines."""
    faults = Faults(file)
    document = Document(message_type(), file, {})
    read_into(document, source, faults)
    faults.raise_any()
    return document


def read_into(
    document: Document[Any], source: bytes | str, faults: Faults, advise: Adviser | None = None
) -> None:
    """Fill in all that can be read, and note the rest. Raises BadInput if nothing can be."""
    root = compose(decode(source, document.file), document.file)
    Reader(document.lines, faults, advise).document(root, document.message)


class Reader:
    def __init__(
        self, lines: dict[str, int], faults: Faults, advise: Adviser | None = None
    ) -> None:
        self.lines = lines
        self.advise = advise
        self.faults = faults

    def document(self, root: Node, message: Any) -> None:
        if root.is_mapping or root.is_empty:
            return self.message(root, message, "")
        names = ", ".join(self.fields_of(message))
        return self.fault(
            root,
            "",
            f'Expected lines of "field: value", with the fields {names}.',
            f"「項目: 値」の形の行が必要です。項目は {names} です。",
        )

    def fields_of(self, message: Any) -> Mapping[str, Field]:
        """By the keys that stand for them."""
        fields: Mapping[str, Field] = message.DESCRIPTOR.fields_by_name
        return fields

    def fault(self, node: Node, path: str, en: str, ja: str, suggestion: str = "") -> None:
        self.report(node, path, Text(en=en, ja=ja), suggestion)

    def report(self, node: Node, path: str, message: Text, suggestion: str = "") -> None:
        self.faults.add(message, line=node.line, field=path, suggestion=suggestion)

    def message(self, node: Node, message: Any, path: str) -> None:
        message.SetInParent()
        if node.text is not None:
            self.bare(node, node.text, message, path)
        elif node.is_mapping:
            self.fields(node, message, path)
        elif not node.is_empty:
            first = bare_field(message.DESCRIPTOR)
            if first and first.is_repeated:
                self.field(node, message, first, _join(path, first.name))
            else:
                self.fault(
                    node,
                    path,
                    "This takes one value, not a list.",
                    "ここにはリストではなく、値を1つ書いてください。",
                )

    def bare(self, node: Node, text: str, message: Any, path: str) -> None:
        kind = message.DESCRIPTOR
        first, flags = bare_field(kind), flag_fields(kind)
        if self.is_run_on(node, text, message, path):
            return
        if flag := flags.get(text):
            value = Node(node.line, None if flag.message_type else "true")
            self.field(value, message, flag, _join(path, text))
        elif first:
            before = len(self.faults.found)
            self.field(node, message, first, _join(path, first.name))
            for fault in self.faults.found[before:]:
                fault.field = path
                fault.suggestion = fault.suggestion or misspelt(text, flags)
        else:
            problem = _expected('"field: value"', "「項目: 値」の形で", text)
            self.unknown(node, path, problem, text, list(self.fields_of(message)))

    def fields(self, node: Node, message: Any, path: str) -> None:
        known = self.fields_of(message)
        chosen: dict[str, str] = {}
        for key, name, value in self.entries(node, path):
            field = known.get(name) if name.isascii() and name.isidentifier() else None
            if field is None and self.is_run_on(key, name, message, path):
                continue
            if field is None:
                problem = Text(
                    en=f"There is no field {quote(name)} here.",
                    ja=f"ここに{quote(name)}という項目はありません。",
                )
                is_prose = not (name.islower() and name.isidentifier())
                if value.is_empty and key.is_in_brackets and is_prose:
                    problem = joined(problem, _QUOTE_A_COMMA)
                self.unknown(key, path, problem, name, list(known))
                continue
            inner = _join(path, name)
            if oneof := field.containing_oneof:
                rival = chosen.setdefault(oneof.name, name)
                if rival != name:
                    self.fault(
                        key,
                        inner,
                        f'Give "{rival}" or "{name}" here, not both.',
                        f"ここには「{rival}」と「{name}」の一方だけを書いてください。",
                    )
                    continue
            self.lines[inner] = key.line
            self.field(value, message, field, inner)

    def is_run_on(self, node: Node, text: str, message: Any, path: str) -> bool:
        """Whether this is a field and its value, which YAML took for one word. That is a fault."""
        run_on = _RUN_ON.match(text)
        if not (run_on and run_on[1] in self.fields_of(message)):
            return False
        self.fault(
            node,
            path,
            f'Write an ordinary colon and a space after "{run_on[1]}", as after every field.',
            f"「{run_on[1]}」などの項目名の後には、半角のコロンとスペースを書いてください。",
        )
        return True

    def entries(self, node: Node, path: str) -> list[tuple[Node, str, Node]]:
        """A mapping's keys, each once, with their text and their values."""
        found: dict[str, tuple[Node, str, Node]] = {}
        for key, value in node.pairs():
            if key.text is None:
                self.fault(
                    key, path, "A field's name must be a word.", "項目の名前は単語にしてください。"
                )
            elif key.text in found:
                line = found[key.text][0].line
                self.fault(
                    key,
                    path,
                    f"{quote(key.text)} is already given on line {line}.",
                    f"{quote(key.text)}は{line}行目にすでにあります。",
                )
            else:
                found[key.text] = (key, key.text, value)
        return list(found.values())

    def field(self, node: Node, message: Any, field: Field, path: str) -> None:
        if field.is_repeated:
            fill = self.mapping if is_map(field) else self.sequence
            fill(node, getattr(message, field.name), field, path)
        elif field.message_type:
            self.message(node, getattr(message, field.name), path)
        elif (own := own_field(field)) and _is_a_new_word(node, field):
            self.lines[path.removesuffix(field.name) + own.name] = node.line
            self.field(node, message, own, path)
        elif (value := self.scalar(node, field, path)) is not None:
            setattr(message, field.name, value)

    def sequence(self, node: Node, target: Any, field: Field, path: str) -> None:
        if node.is_empty:
            return
        items = [node] if node.is_mapping or node.items is None else node.items
        for index, item in enumerate(items):
            inner = f"{path}[{index}]"
            self.lines[inner] = item.line
            if item.is_in_brackets and _AFTER_A_WIDE_COMMA.search(item.text or ""):
                self.report(item, inner, WIDE_COMMA)
            elif field.message_type:
                self.message(item, target.add(), inner)
            elif (value := self.scalar(item, field, inner)) is not None:
                target.append(value)

    def mapping(self, node: Node, target: Any, field: Field, path: str) -> None:
        if not (node.is_mapping or node.is_empty):
            self.fault(
                node, path, 'Expected lines of "name: value".', "「名前: 値」の形の行が必要です。"
            )
            return
        keys, values = field.message_type.fields
        for key_node, name, item in self.entries(node, path):
            inner = key_path(path, name)
            self.lines[inner] = key_node.line
            if (key := self.scalar(key_node, keys, inner)) is None:
                continue
            if values.message_type:
                self.message(item, target[key], inner)
            elif (value := self.scalar(item, values, inner)) is not None:
                target[key] = value

    def scalar(self, node: Node, field: Field, path: str) -> Any:
        """The value, or None after noting a fault."""
        if node.is_empty:
            self.fault(node, path, "The value is missing.", "値がありません。")
        elif node.text is None:
            en, ja = ("fields", "項目") if node.is_mapping else ("a list", "リスト")
            self.fault(
                node,
                path,
                f"This takes one plain value, not {en}.",
                f"ここには{ja}ではなく、値を1つ書いてください。",
            )
            if self.advise and node.items and not node.is_mapping:
                self.advise(self.faults.found[-1], None)
        elif node.is_in_brackets and _hides_a_comma(node.text, field):
            self.report(node, path, WIDE_COMMA)
        elif is_text(field):
            return node.text
        elif field.enum_type:
            return self.term(node, node.text, field, path)
        elif isinstance(value := _figure(node.text, field), Fault):
            self.report(node, path, value.text, value.suggestion)
        else:
            return value
        return None

    def term(self, node: Node, text: str, field: Field, path: str) -> int | None:
        words, word = enum_words(field.enum_type), _as_a_word(text)
        if (number := {"unspecified": 0, **words}.get(re.sub("[- ]", "_", word))) is not None:
            return number
        problem = Text(
            en=f"{quote(text)} is not allowed here.", ja=f"{quote(text)}はここでは使えません。"
        )
        if own := own_field(field):
            way_out = Text(
                en=f'If it is a word of your own, give it in English under "{own.name}".',
                ja=f"独自の語なら、英語で「{own.name}」に書いてください。",
            )
            problem = joined(problem, way_out)
        self.unknown(node, path, problem, word, list(words))
        return None

    def unknown(self, node: Node, path: str, problem: Text, typed: str, choices: list[str]) -> None:
        suggestion = misspelt(typed, choices)
        self.report(node, path, problem, suggestion)
        fault = self.faults.found[-1]
        if self.advise:
            self.advise(fault, typed)
        is_answered = fault.text != problem or suggestion or fault.suggestion
        if not is_answered and 0 < len(choices) <= _MOST_CHOICES_LISTED:
            listed = Text(
                en=f"The choices are {', '.join(choices)}.",
                ja=f"選べるのは {', '.join(choices)} です。",
            )
            fault.MergeFrom(fault_of(joined(problem, listed)))


def _figure(text: str, field: Field) -> float | bytes | Fault:
    """The value of a field that holds neither text nor a term, or why there is none."""
    word = _as_a_word(text)
    if field.cpp_type in INTEGER_RANGES:
        if not _INTEGER.fullmatch(word):
            return fault_of(_expected("a whole number", "整数を", text))
        (low, high), number = INTEGER_RANGES[field.cpp_type], int(word.replace(",", ""))
        if number < 0 == low:
            return fault_of(Text(en="This number cannot be negative.", ja="負の数は使えません。"))
        too_large = Text(en="This number is too large.", ja="数が大きすぎます。")
        return number if low <= number <= high else fault_of(too_large)
    if field.type == FieldDescriptor.TYPE_BOOL:
        if word in _TRUTH:
            return _TRUTH[word]
        problem = _expected("true or false", "true か false を", text)
        return fault_of(problem, suggestion=closest(word, ("true", "false")))
    is_bytes = field.type == FieldDescriptor.TYPE_BYTES
    try:
        return base64.b64decode(text, validate=True) if is_bytes else float(word)
    except ValueError:
        en, ja = ("base64", "base64を") if is_bytes else ("a number", "数を")
        return fault_of(_expected(en, ja, text))


def _as_a_word(text: str) -> str:
    return unicodedata.normalize("NFKC", text[:200]).strip().lower().replace("−", "-")


def _expected(en: str, ja: str, found: str) -> Text:
    return Text(
        en=f"Expected {en}, not {quote(found)}.", ja=f"{quote(found)}ではなく、{ja}書いてください。"
    )


def _is_a_new_word(node: Node, field: Field) -> bool:
    """Not one of the enum's, nor a slip for one, nor its translation, since ours are in English."""
    if node.text is None:
        return node.is_mapping
    words = ["unspecified", *enum_words(field.enum_type)]
    return (
        node.text.isascii() and any(map(str.isalpha, node.text)) and not is_slip(node.text, words)
    )


def _hides_a_comma(text: str, field: Field) -> bool:
    """Whether a full-width comma was meant to end this value. In prose it is only a comma."""
    after = _AFTER_A_WIDE_COMMA.findall(text)
    if not is_text(field):
        return bool(after)
    return any(name in field.containing_type.fields_by_name for name in after)


def key_path(path: str, key: str) -> str:
    """The path of an entry of a map."""
    return f"{path}[{quote(key)[1:-1]}]"


def _join(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name
