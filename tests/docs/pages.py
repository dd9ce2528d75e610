"""The manual's pages, taken apart into what a reader does with them."""

import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


@dataclass
class Step:
    """One shell command, or one whole block of any other kind."""

    language: str
    text: str
    file: str = ""
    """The name to save it under."""
    source: str = ""
    """The example file that it is a part of."""
    output: str | None = None
    """What the page shows a command to print."""


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def steps(page):
    for block in (token for token in tokens(page) if token.type in ("fence", "code_block")):
        language, *words = block.info.split() or [""]
        marks = dict(word.split("=") for word in words)
        if language == "sh" and not marks:
            yield from (Step("sh", command) for command in commands(block.content))
        elif language == "console":
            before, *sessions = f"\n{block.content}".split("\n$ ")
            assert not before, f"No command prints this: {before}"
            for command, _, output in (session.partition("\n") for session in sessions):
                yield Step("sh", command, output=output)
        else:
            yield Step(language, block.content, marks.get("file", ""), marks.get("from", ""))


def commands(script):
    """A command goes on until the shell finds it complete."""
    command = ""
    for line in script.splitlines(keepends=True):
        command += line
        parsed = subprocess.run(["bash", "-nc", command], capture_output=True)
        if command.strip() and parsed.returncode == 0 and not line.endswith("\\\n"):
            yield command.strip()
            command = ""
    assert not command.strip(), f"This command does not end: {command}"
