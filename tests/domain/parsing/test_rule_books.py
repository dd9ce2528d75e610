"""A package's rule book is read as packs are."""

import pytest

from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.rule_book import book_at
from gyoji_domain.packages import InstalledGames
from gyoji_domain.parsing.rule_books import read_rule_book
from tests.support.examples import install_variant


def written(*rules):
    return "sections:\n  - en: Play\n    rules:\n" + "".join(f"      {rule}\n" for rule in rules)


def texts(source):
    book = book_at(read_rule_book(source, "rule_book.yaml"), 1)
    return [(rule.id, rule.text.en) for rule in book.sections[0].rules]


def test_ids_and_texts_stay_as_they_are_written_and_in_order():
    rules = {
        "1.8": "No",
        "1.10": "12",
        "010": "2024-01-01",
        "on": "1:30",
        "1.1": "Draw, then play.",
    }
    assert texts(written(*(f"{id}: {text}" for id, text in rules.items()))) == list(rules.items())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_it_can_be_in_any_encoding_that_a_pack_can(encoding):
    source = written("R1: {en: Draw., ja: 山札からカードを1枚引く。}").encode(encoding)
    rule = book_at(read_rule_book(source, ""), 1).rules["R1"]
    assert rule.text.ja == "山札からカードを1枚引く。"


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        (written("R1: {en: Draw a card, then discard one.}"), "line 4.*has a comma in quotes"),
        (written("R1: {ja: 引く}"), "line 4.*needs its English text"),
        (written("R1: {en: Draw., orign: ruling}"), 'line 4.*Did you mean "origin"'),
        (written("R1: Draw.", "R1: Play."), "line 5.*already given on line 4"),
        (written("R1: Draw.") + "  - rules: {R1: Play.}", "line 5.*already given on line 4"),
        ("sections: [{rules: {R1: Draw.}}, {rules: {R1: Play.}}]", "line 1.*already given"),
        (written("R1: {en: Draw., since: soon}"), "line 4.*whole number"),
    ],
)
def test_a_fault_is_named_with_its_line(source, complaint):
    with pytest.raises(BadInput, match=f"rule_book.yaml, {complaint}"):
        texts(source)


def test_a_package_with_such_a_fault_is_left_out_and_told_why(tmp_path, monkeypatch, caplog):
    install_variant(tmp_path, "commas", "")
    (tmp_path / "commas_game/rule_book.yaml").write_text(written("1.8: {en: Draw, then play.}"))
    monkeypatch.syspath_prepend(tmp_path)
    assert "commas" not in InstalledGames()
    assert "is left out. rule_book.yaml, line 4, sections[0].rules[1.8]: " in caplog.text
