import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gyoji.api.animals.v1.card_pb2 import KIND_ANIMAL, KIND_ENERGY, Card
from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji_domain.animals.cards.decks import read_deck
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.parsing import noting

CARDS = {
    card_id: Card(id=card_id, name={"en": en, "ja": ja}, kind=KIND_ANIMAL)
    for card_id, en, ja in [
        ("lion", "Lion", "ライオン"),
        ("lynx", "Lynx", "オオヤマネコ"),
        ("xerus", "Xerus", "アラゲジリス"),
        ("sea-cow", "Steller's Sea Cow", "ステラーカイギュウ"),
        ("t-rex", "T. rex", "ティラノサウルス・レックス"),
        ("tortoise", "Galápagos Tortoise", "ゾウガメ"),
        ("cicada", "17-Year Cicada", "17年ゼミ"),
        ("dolly", "Sheep 2", "羊"),
        ("rex", "Rex, the King", "王"),
        ("cub", "Cub", "子"),
        ("meat", "Meat Energy", "肉食エナジー"),
    ]
}
CARDS["meat"].kind = KIND_ENERGY
CARDS["cub"].token = True
FOUR_LIONS = {"lion": 4, "meat": 56}


def read(text, max_copies=0):
    return {entry.id: entry.count for entry in read_deck(Deck(text=text), CARDS, max_copies)}


def faults(text, max_copies=0):
    with pytest.raises(BadInput) as caught:
        read(text, max_copies)
    return caught.value.faults


@pytest.mark.parametrize(
    "line",
    [
        *("4 Lion", "4x Lion", "4 x Lion", "4X LION", "4×Lion", "x4 Lion", "4xLion", "4\tLion"),
        *("Lion x4", "Lion x 4", "Lion 4", "Lion 4x", "Lion (4)", "Lion (x4)", "Lion: 4", "Lion*4"),
        *("Lion - 4", "4 - Lion", "(4) Lion", "4 copies of Lion", "Lion 4 copies", "Lionx4"),
        *(
            "ライオン ×４",
            "ライオン 4枚",
            "ライオン×4",
            "ライオン４枚",
            "4枚 ライオン",
            "４　ライオン",
        ),
        *(
            "ﾗｲｵﾝ 4",
            "らいおん 4",
            "ライオン：４",
            "ライオン（4枚）",
            "・ライオン ×4",
            "ライオン、4",
        ),
        *("４ Ｌｉｏｎ", "4 lion", "  4   Lion  ", "4\xa0Lion", "4 Li\u200bon", "04 Lion"),
        *("- 4 Lion", "* Lion x4", "• 4 Lion", "1. Lion x4", "2) 4 Lion", "| Lion | 4 |"),
        *("4 Lion # 2 Lynx before", "4 Lion // big", "4 Lion (ライオン)", "4 Lion (the big one)"),
        *("4,Lion", "Lion,4", "Lion;4", '"Lion","4"', "Lion,4,,", ",4,Lion", "; Lion; 4"),
        *("Lion,4.0", "Lion;4,0", "lion,Lion,ライオン,4", "Animals,Lion,4", "4,Lion,hits hard"),
        *("2 Lion\n2 ライオン", "Lion\nLion\nlion\nLION", "4 Lion\n0 Lynx", "1 Lion, 3 Lion"),
        *('"4 Lion"', "4 Lion,,", "Lion x4;", "4 Lion / ライオン", "Lion ✕ 4"),
    ],
)
def test_every_way_of_writing_four_lions_gives_four_lions(line):
    assert read(f"{line}\n56 Meat Energy") == FOUR_LIONS
    assert read(f"56 Meat Energy\n{line}") == FOUR_LIONS


@pytest.mark.parametrize(
    ("line", "card"),
    [
        *[(line, "lynx") for line in ("Lynx 4", "Lynx4", "Lynx x4", "4 Lynx", "Lynxx4")],
        *[(line, "xerus") for line in ("4 Xerus", "4xerus", "4x Xerus", "4 x xerus")],
        *[(line, "t-rex") for line in ("T. rex x 4", "4 t rex", "ティラノサウルスレックス 4")],
        *[(line, "sea-cow") for line in ("4 Steller’s Sea Cow", "4 stellers sea cow", "4 SEA_COW")],
        *[(line, "cicada") for line in ("4 17-Year Cicada", "17年ゼミ 4枚", "17-Year Cicada,4")],
        *[(line, "dolly") for line in ("4 Sheep 2", "Sheep 2 x4", "Sheep 2,4", "Sheep 2 4")],
        *[(line, "rex") for line in ("4 Rex, the King", '"Rex, the King",4', "Rex, the King;4")],
        ("4 Galapagos Tortoise", "tortoise"),
    ],
)
def test_names_with_digits_punctuation_or_an_x_are_told_from_their_count(line, card):
    assert read(f"{line}\n56 meat") == {card: 4, "meat": 56}


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff4 Lion\r\n56 meat\r\n",
        "4 Lion\r56 meat\r",
        "# Mine\n\n// 2 Lynx\n4 Lion\n\n-----\n56 meat\n",
        "My Lion deck\n4 Lion\n56 meat",
        "Lion Pride\nby Aki\n4 Lion\n56 meat",
        "Lion Pride 2026\n4 Lion\n56 meat",
        "Lion Pride v2\n4 Lion\n56 meat",
        "Deck 2\n4 Lion\n56 meat",
        "Deck: Lion\nDate: 2026-12-25\n4 Lion\n56 meat",
        "Big cats (60 cards)\n4 Lion\n56 meat",
        "ライオンデッキ\n【動物】\nライオン 4枚\n■エナジー（56枚）\n肉食エナジー 56枚\n合計 60枚",
        "Animals (4)\n4 Lion\nEnergy: 56\n56 meat\nTotal: 60 cards",
        "4 Animals\n4 Lion\n56 Energy\n56 meat",
        "[Main]\nBig cats:\n4 Lion\n== Fuel ==\nThe rest (56)\nLate game\n56 meat",
        "name,count\nLion,4\nmeat,56",
        "Qty;Card Name\n4;Lion\n;\n56;meat\n60;Total",
        "カード名\t枚数\nライオン\t４\n肉食エナジー\t56\n合計\t60",
        "sep=;\nMy deck;;\n;;\nName;Cost;Copies\nAnimals;;\nLion;5;4\nmeat;0;56",
        "#,Name,Count\n1,Lion,4\n2,meat,56",
        "id,name,count,note\n1,Lion,4\n2,meat,56\n3,Total,60,checked",
        "No.,カード名,枚数\n1,ライオン,4\n2,肉食エナジー,56",
        ",name,count\n0,Lion,4\n1,meat,56\n,,60",
        'name,count,notes\nLion,4,"Better than\nLynx, 2 times over"\nmeat,56,Lynx',
        "| Card | Count |\n|---|---|\n| Lion | 4 |\n| meat | 56 |",
        "name,count\nLion,4\nname,count\n# Lynx,2\n56 meat",
        json.dumps({"cards": [{"id": "lion", "count": 4}, {"id": "meat", "count": 56}]}),
    ],
)
def test_titles_headings_comments_and_spreadsheets_give_the_same_deck(text):
    assert read(text) == FOUR_LIONS


@pytest.mark.parametrize(
    "line",
    [
        *(
            "4 Lino",
            "Lino x4",
            "Lino",
            "4 Lions",
            "Lino,4",
            "ライオソ 4枚",
            "4 Unicorn",
            "4,Unicorn",
        ),
        *(
            "four Lion",
            "Lion 四枚",
            "Lion x",
            "-4 Lion",
            "Lion,-4",
            "1.5 Lion",
            "Lion;1,5",
            "1,000 Lion",
        ),
        *("Lion,4,5", "4 Lion 4", "Lion,Lynx,4", "4 Lion (Lynx)", "Lino,4,Lynx", "4 Lion 4 Lynx"),
        *("Lion or Lynx", "Lion,many", "#N/A,4", "0 Lion, 4 Lino", "9999999999 Lion", "2-3 Lion"),
        *("Unicorn x60", "100 Unicorn", "Lion, 4, Lino, 4"),
    ],
)
def test_a_line_that_may_mean_a_card_is_reported_even_when_the_rest_is_a_whole_deck(line):
    assert 3 in [fault.line for fault in faults(f"4 Lion\n56 meat\n{line}")]


@pytest.mark.parametrize("row", ["Lino,4,Lion", "Lion,,", "Lion,four,", "Lion,4.5,", ",4,Lion?"])
def test_a_bad_row_under_a_header_is_reported(row):
    assert 3 in [fault.line for fault in faults(f"name,count,notes\nmeat,60,\n{row}")]


def test_an_unknown_name_gets_its_line_and_the_closest_match_and_still_counts():
    [fault] = faults("4 Lino\n56 meat")
    assert (fault.line, fault.suggestion) == (1, "Lion")
    assert '"Lino"' in fault.message


def test_all_faults_come_at_once_in_the_order_of_their_lines():
    found = faults("5 Lion\n1 Cub\nライオソ 2枚\n50 meat", max_copies=4)
    assert [(fault.line, fault.suggestion) for fault in found] == [
        (1, ""),
        (2, ""),
        (3, "ライオン"),
        (0, ""),
    ]
    assert ["A1.2" in found[0].message, "token" in found[1].message] == [True, True]
    assert "58 cards" in found[3].message


def test_a_short_deck_is_told_which_lines_were_taken_for_headings():
    assert [fault.line for fault in faults("3 Lion\nUnicorn\n56 meat")] == [2, 0]


def test_a_heading_that_is_also_a_card_is_pointed_out_when_it_spoils_the_total():
    heading, total = faults("4 Lion\nMeat\n56 Meat Energy")
    assert (heading.line, "61 cards" in total.message) == (2, True)


def test_the_copy_limit_adds_up_lines_and_spares_energy():
    assert read("2 Lion\n2 Lion\n56 meat", max_copies=4) == FOUR_LIONS
    assert faults("2 Lion\n2 Lion\n56 meat", max_copies=3)[0].card == "lion"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x" * 200_000, "too large"),
        ("1 Lion\n" * 2001, "2,001 lines"),
        ("4 " + "a" * 1001, "too long"),
        ("Whatever\n" * 101, "not a deck list"),
        ("1 Unicorn\n" * 500, "more faults"),
        ("4 Lion\x1b[2J", "U+001B"),
        ("\n", "0 cards"),
    ],
    ids=range(7),
)
def test_what_is_far_from_a_deck_list_is_refused_by_name(text, words):
    assert any(words in fault.message for fault in faults(text))


PIECES = ["Lion", "ライオン", "4", "60", "x", "×", "枚", "name", "count", *' ,;\t"\n#()-.{|:٤²']


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map("".join))
def test_any_text_gives_a_legal_deck_or_faults(text):
    with suppress(BadInput):
        assert sum(read(f"{text}\n56 meat").values()) == 60


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"123456789 ,;\t()x×-:|", "a few", "枚"]), max_size=4), st.data())
def test_a_card_among_any_clutter_is_counted_or_reported(clutter, data):
    clutter.insert(data.draw(st.integers(0, len(clutter))), " Lynx ")
    line = "".join(clutter)
    notes = []
    with noting(notes.append), suppress(BadInput):
        assert read(f"4 Lion\n56 meat\n{line}") == FOUR_LIONS
        assert [(note.line, "Lynx" in note.message) for note in notes] == [(3, True)]
