"""The checks and data/faults.yaml agree on each fault's name and details."""

import ast
from pathlib import Path
from string import Formatter

from gyoji_domain.animals.cards import packs
from gyoji_domain.animals.cards.packs.place import card_data

SENTENCES = card_data("faults.yaml")
CODE = [
    node
    for file in Path(packs.__file__).parent.rglob("*.py")
    for node in ast.walk(ast.parse(file.read_text("utf-8")))
]


def details_in(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


def test_every_sentence_is_used():
    assert SENTENCES.keys() <= {node.value for node in CODE if isinstance(node, ast.Constant)}


def test_each_check_gives_the_details_that_its_sentence_has_in_both_languages():
    calls = [
        call
        for call in CODE
        if isinstance(call, ast.Call)
        and ast.unparse(call.func).endswith(("worded", ".fault"))
        and isinstance(call.args[0], ast.Constant)
    ]
    assert len(calls) > len(SENTENCES) / 2
    for call in calls:
        entry, given = SENTENCES[call.args[0].value], {word.arg for word in call.keywords}
        assert details_in(entry["en"]) == details_in(entry["ja"]) == given, entry
