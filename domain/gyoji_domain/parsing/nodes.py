"""YAML as a tree of text with line numbers.

PyYAML's own composer recurses in C, so deep nesting would crash the process. This one works from
the parser's events and stops at the first limit. Scalars stay text: the field decides their type,
so a card may be called `No`.
"""

import re
from dataclasses import dataclass
from typing import Any

import yaml

from gyoji.api.common.v1.text_pb2 import Fault, Text
from gyoji_domain.engine.errors import BadInput, fault_of, joined

MAX_DEPTH = 48
MAX_NODES = 100_000

TOO_MANY_NODES = Text(
    en=f"This is too large: the limit is {MAX_NODES:,} keys and values.",
    ja=f"大きすぎます。キーと値は合わせて{MAX_NODES:,}個までです。",
)
_TOO_DEEP = Text(
    en=f"This is nested too deeply: the limit is {MAX_DEPTH} levels.",
    ja=f"入れ子が深すぎます。上限は{MAX_DEPTH}段です。",
)
WIDE_COMMA = Text(
    en="Write an ordinary comma here, not a full-width one (， or 、). If it is part of the text, "
    "put the text in quotes.",
    ja="区切りには、全角のカンマ（，や 、）ではなく半角のカンマを使ってください。"
    "文の一部なら、その文を引用符で囲んでください。",
)
_WIDE_SPACE = Text(
    en="This line has a full-width (ideographic) space, U+3000. Indent with ordinary spaces, "
    "and put an ordinary one after a colon or a dash.",
    ja="この行には全角スペース（U+3000）があります。"
    "字下げと、コロンやハイフンの後には、半角スペースを使ってください。",
)
# YAML takes it for a letter, and complains of something else, or of nothing.
_BESIDE_A_FIELD = re.compile(
    r"^[ -]*\u3000[ \u3000-]*(?:[a-z_]+:|\{)|^(?:[ -]*|[^#\"'\n]*[{,] ?)[a-z_]+:\u3000",
    re.MULTILINE,
)
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NOTHING = frozenset(("", "~", "null", "Null", "NULL"))
_PASTED_SPACES = re.compile(r"^[ \xa0-]*(?:\w+:\xa0+)?", re.MULTILINE)
_FENCED = re.compile(r"(\s*)```\w*(\n.*\n)```\s*", re.DOTALL)


@dataclass(slots=True)
class Node:
    line: int
    text: str | None = None
    """A scalar's text."""
    items: "list[Node] | None" = None
    """A list's items, or a mapping's keys and values in turn."""
    is_mapping: bool = False
    is_in_brackets: bool = False
    """A scalar with no quotes inside { } or [ ], where a comma would have ended it."""

    @property
    def is_empty(self) -> bool:
        return self.text is None and self.items is None

    def pairs(self) -> "list[tuple[Node, Node]]":
        items = self.items or []
        return list(zip(items[::2], items[1::2], strict=True))


def compose(text: str, file: str) -> Node:
    """The one document in the text. Raises BadInput."""
    # Text copied from a web page brings no-break spaces with it, or a code fence.
    text = _PASTED_SPACES.sub(lambda spaces: spaces[0].replace("\xa0", " "), text)
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1] + fenced[2]
    # The parser's cost grows with the square of the number of directives.
    if len(re.findall("^%", text, re.MULTILINE)) > 8:
        raise BadInput.saying(
            "Too many lines start with %.", "% で始まる行が多すぎます。", file=file
        )
    if "\u3000" in text and (wide := _BESIDE_A_FIELD.search(text)):
        raise BadInput(fault_of(_WIDE_SPACE, file=file, line=text.count("\n", 0, wide.end()) + 1))
    loader = _Loader(text)
    try:
        return _build(loader, file)
    except yaml.YAMLError as error:
        raise BadInput(_syntax_fault(error, text, file)) from None
    except BadInput:
        raise
    except ValueError:
        raise BadInput.saying(
            "This is not valid YAML: a bad escape.",
            "YAMLとして読めません。エスケープが正しくありません。",
            file=file,
        ) from None
    finally:
        loader.dispose()


def _build(loader: Any, file: str) -> Node:
    documents: list[Node] = []
    open_lists = [documents]
    count = brackets = 0
    while (event := loader.get_event()) is not None:
        kind = type(event)
        line = event.start_mark.line + 1
        if kind is yaml.ScalarEvent:
            is_nothing = not event.style and event.value in _NOTHING
            text, is_bare = None if is_nothing else event.value, not event.style
            open_lists[-1].append(Node(line, text, is_in_brackets=is_bare and brackets > 0))
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            if len(open_lists) > MAX_DEPTH:
                raise BadInput(fault_of(_TOO_DEEP, file=file, line=line))
            items: list[Node] = []
            open_lists[-1].append(Node(line, None, items, kind is yaml.MappingStartEvent))
            open_lists.append(items)
            brackets += bool(event.flow_style)
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            open_lists.pop()
            brackets = max(0, brackets - 1)
            continue
        elif kind is yaml.AliasEvent:
            raise BadInput.saying(
                "Aliases (*name) are not allowed. Write the value out.",
                "エイリアス（*name）は使えません。値をそのまま書いてください。",
                file=file,
                line=line,
            )
        else:
            continue
        if event.tag:
            raise BadInput.saying(
                "Tags (!name) are not allowed. Put text that starts with ! in quotes.",
                "タグ（!name）は使えません。! で始まる文は引用符で囲んでください。",
                file=file,
                line=line,
            )
        count += 1
        if count > MAX_NODES:
            raise BadInput(fault_of(TOO_MANY_NODES, file=file, line=line))
    written = [document for document in documents if not document.is_empty]
    if len(written) > 1:
        line = written[1].line
        raise BadInput.saying(
            "A second document starts here. Remove the --- and join them.",
            "ここから2つ目の文書が始まっています。--- を消して1つにしてください。",
            file=file,
            line=line,
        )
    return written[0] if written else Node(1)


def _syntax_fault(error: yaml.YAMLError, text: str, file: str) -> Fault:
    lines = text.split("\n")
    problem = getattr(error, "problem", None) or "a character that it does not allow"
    mark, opened = getattr(error, "problem_mark", None), getattr(error, "context_mark", None)
    line = min(mark.line + 1, len(lines)) if mark else 0
    context = getattr(error, "context", None) or ""
    # An unclosed bracket or quote, or a missing colon, is noticed only some lines later.
    if opened and any(word in context for word in ("flow", "quoted", "simple key")):
        line = min(opened.line + 1, len(lines))
    if "nesting depth" in problem:  # Some builds of the parser have a limit of their own.
        return fault_of(_TOO_DEEP, file=file, line=line)
    written = lines[line - 1] if line else ""
    indent = written[: len(written) - len(written.lstrip())]
    if "\t" in indent or "\u3000" in indent:
        advice = Text(
            en="Indent with ordinary spaces, not tabs or full-width spaces.",
            ja="字下げには、タブや全角スペースではなく半角スペースを使ってください。",
        )
    elif re.search(r"[{\[].*?[，、]", written[:1000]):
        advice = WIDE_COMMA
    elif "：" in written and ":" not in written:
        advice = Text(
            en="Write an ordinary colon and a space, not a full-width colon.",
            ja="全角のコロンではなく、半角のコロンとスペースを書いてください。",
        )
    elif "flow" in context or "quoted" in context:
        advice = Text(
            en="Check that the brackets and quotes are closed.",
            ja="かっこと引用符が閉じているか確かめてください。",
        )
    elif "mapping values" in problem:
        advice = Text(
            en="Check the indentation, and put text that has a colon in quotes.",
            ja="字下げを確かめ、コロンを含む文は引用符で囲んでください。",
        )
    else:
        advice = Text(
            en="Check the indentation, and that a space follows each colon and dash.",
            ja="字下げと、コロンやハイフンの後にスペースがあることを確かめてください。",
        )
    invalid = Text(en=f"This is not valid YAML: {problem}.", ja="YAMLとして読めません。")
    return fault_of(joined(invalid, advice), file=file, line=line)
