"""The commands that the manual names in its sentences and tables all exist."""

import re
import shlex

import pytest
import typer.main

from gyoji_cli.main import COMMANDS, build
from tests.docs.pages import PAGES, ROOT, steps, tokens

# Each is replaced by 1, which does for a number, a name or a file.
PLACEHOLDER = re.compile(r"[A-Z][A-Z_]*")


def mentions(page):
    for part in (part for token in tokens(page) for part in token.children or ()):
        if part.type == "code_inline" and re.match("gyoji (?!COMMAND)", part.content):
            yield shlex.split(part.content.partition(" > ")[0])[1:]


def parse(words):
    """Raises as the command would for an unknown name or a wrong value, but runs nothing."""
    words = ["1" if PLACEHOLDER.fullmatch(word) else word for word in words]
    command = typer.main.get_command(build(words[0]))
    while words and not words[0].startswith("-") and hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    if hasattr(command, "commands"):
        assert words in ([], ["--help"], ["--version"])
        return
    for parameter in command.params:
        parameter.required = False
    if words and words[-1] in [n for p in command.params if p.metavar for n in p.opts]:
        words.append("1")
    command.make_context("gyoji", words)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_command_in_a_sentence_parses(page):
    for words in mentions(page):
        try:
            parse(words)
        except Exception as error:
            pytest.fail(f"gyoji {shlex.join(words)}: {error!r}")


@pytest.mark.parametrize(
    "line",
    ["plya sheep", "judge close G", "play sheep --bots greedy", "replay f --at x"],
)
def test_a_wrong_command_option_or_value_would_be_noticed(line):
    with pytest.raises(Exception, match=r"plya|close|--bots|version"):
        parse(line.split())


def test_the_manual_shows_every_command_at_work():
    typed = "\n".join(step.text for page in PAGES for step in steps(page) if step.language == "sh")
    assert set(COMMANDS) <= set(re.findall(r"\bgyoji (\w+)", typed))
