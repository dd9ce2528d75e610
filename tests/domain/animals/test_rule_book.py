import re
from pathlib import Path

from gyoji.api.animals.v1.options_pb2 import Options
from gyoji_domain.animals.play import refusals
from gyoji_domain.animals.rules import AnimalsRules
from gyoji_domain.engine.errors import Refusal

BOOK = AnimalsRules.rule_book()


def test_every_rule_that_the_code_cites_is_in_the_book():
    source = "".join(p.read_text() for p in Path(refusals.__file__).parent.glob("*.py"))
    cited = set(re.findall(r'"(A\d+\.\d+r?)"', source))
    assert len(cited) > 40
    assert cited <= BOOK.rules.keys()


def test_every_refusal_and_ending_has_a_sentence():
    reasons = {r.reason for r in vars(refusals).values() if isinstance(r, Refusal)}
    assert reasons | {"NO_LIFE", "NO_DECK", "BOTH_LOST", "ENDLESS"} <= BOOK.reasons.keys()


def test_every_option_is_explained():
    assert [option.name for option in BOOK.options] == list(Options.DESCRIPTOR.fields_by_name)
