"""Every line that names a card is counted, reported or refused."""

from random import Random

import pytest

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji_domain.animals.cards.decks.lists import read_list
from gyoji_domain.animals.cards.decks.names import Names
from gyoji_domain.games import GAMES
from gyoji_domain.parsing import Faults, noting
from gyoji_domain.parsing.uploads import check_deck
from tests.support.workbooks import workbook

RULES = GAMES["animals"]()
LIONS = {"lion": 4, "meat": 56}


def check(source):
    return check_deck(RULES, Deck(file=source) if isinstance(source, bytes) else Deck(text=source))


def deck(source):
    checked = check(source)
    assert list(checked.faults) == []
    return {entry.id: entry.count for entry in checked.cards}


@pytest.mark.parametrize(
    "source",
    [
        "ライオン×4、肉食エナジー×56",
        "ライオン×4 肉食エナジー×56",
        "ライオン4枚/肉食エナジー56枚",
        "4 Lion      56 Meat Energy",
        "Lion,4,Meat Energy,56",
        "name,count\nLion,4.00E+00\nmeat,5.6E+01",
        "4\tライオン\t\t56\t肉食エナジー",
        "Animals,,,Energy,\nLion,3,,Meat Energy,56\nLion,1,,,",
        "Name,Count,,Name,Count\nLion,3,,Meat Energy,50\nLion,1,,,\n,,,meat,6",
        "枚数,カード名,コスト,枚数,カード名,コスト\n4,ライオン,5,56,肉食エナジー,0\n4,合計,,56,合計,",
        "ライオン×4（主力）\n肉食エナジー 56枚 ←多め",
        "ライオン×4 主力\n肉食エナジー×56【固定】",
        "4 Lion - the finisher\nMeat Energy x56 (was 58)",
        "4x (5) Lion\n56x (0) Meat Energy",
        "【ライオン】×3\n【ライオン】\n【肉食エナジー】×56",
        "3 Lion\n**Lion**\n56 Meat Energy",
        "Maybe\n4 Lion\n# maybe\n56 Meat Energy",
        "Main: 60, Sideboard: 0\n4 Lion\n56 Meat Energy",
        workbook(
            [["Mine"], [], ["カード名", "枚数", "メモ"], ["ライオン", 4, "a\nb"], ["meat", 56]]
        ),
        workbook([["4 Lion"], ["56 Meat Energy"]]),
    ],
    ids=range(20),
)
def test_remarks_columns_and_workbooks_give_the_deck_and_need_no_note(source):
    assert deck(source) == LIONS
    assert list(check(source).notes) == []


@pytest.mark.parametrize(
    ("text", "section"),
    [
        ("Deck\n4 Lion\n{} meat\n\nSideboard\n2 Tiger", "Sideboard"),
        ("Sideboard (2)\n2 Tiger\nMain deck\n4 Lion\n{} meat", "Sideboard"),
        ("4 Lion\nSB: 2 Tiger\n{} meat", "SB"),
        ("4 Lion\n{} meat\n// Sideboard\n2 Tiger", "Sideboard"),
        ("4 Lion\n{} meat\nSideboard: 1 Tiger\n1 Tiger", "Sideboard"),
        ("4 Lion\n2 Tiger (sideboard)\n{} meat", "sideboard"),
        ("4 Lion\n{} meat\nConsidering:\nAnimals\n2 Tiger\n3 Unicorn", "Considering"),
        ("ライオン×4\n肉食エナジー×{}\n\n入れ替え候補\nトラ×2", "入れ替え候補"),
        ("ライオン×4\n肉食エナジー×{}\n【サイドデッキ】2枚\nトラ×2", "サイドデッキ"),
        ("4 Lion\n{} meat\nSideboard against ocean\n2 Tiger", "Sideboard against ocean"),
        ("4 Lion\n{} meat\nExtra deck\n2 Tiger", "Extra deck"),
        ("ライオン×4\n肉食エナジー×{}\n抜いたカード\nトラ×2", "抜いたカード"),
        ("4 Lion\n2x Tiger [Maybeboard{{noDeck}}]\n{} meat", "Maybeboard"),
        ("Lion,4,main\nTiger,2,sideboard\nmeat,{},main", "sideboard"),
        ("Quantity,Name,Board\n2,Tiger,maybe\n4,Lion,main\n{},meat,main", "maybe"),
        ("Name,Count,Sideboard\nTiger,2,yes\nLion,4,\nmeat,{},no", "Sideboard"),
        ("Name,Count\nLion,4\nmeat,{}\nSideboard,\nName,Count\nTiger,2", "Sideboard"),
        ("Main,,,Sideboard,\nName,Count,,Name,Count\nLion,4,,Tiger,2\nmeat,{},,,", "Sideboard"),
        ("Main,Sideboard\n4 Lion,2 Tiger\n{} meat,", "Sideboard"),
        ("Name,Count,,Name,Count\nSideboard,,,Lion,4\nTiger,2,,meat,{}", "Sideboard"),
    ],
)
def test_spare_cards_are_left_out_and_never_make_up_a_short_deck(text, section):
    assert deck(text.format(56)) == LIONS
    [note] = check(text.format(56)).notes
    assert section in note.message
    spare, total = check(text.format(54)).faults
    assert (section in spare.message, "58 cards" in total.message) == (True, True)


@pytest.mark.parametrize(
    ("ending", "word"),
    [
        ("Sidebaord\n2 Tiger", "Sidebaord"),
        ("If I find them:\n2 Tiger", "If I find them"),
        ("2 Tiger (maybe)", "maybe"),
        ("2 Tiger # sideboard", "sideboard"),
        ("Tiger,2,cut", "cut"),
        ("トラ×2 予備", "予備"),
    ],
)
def test_cards_that_may_have_been_meant_as_spares_never_fill_a_deck_in_silence(ending, word):
    checked = check(f"4 Lion\n54 meat\n{ending}")
    [note] = checked.notes
    assert (note.line, word in note.message, list(checked.faults)) == (3, True, [])


@pytest.mark.parametrize("title", ["【トラ】", "「トラ」", "[Tiger]", "== Tiger ==", "Tiger:"])
def test_a_title_that_is_a_cards_name_is_not_a_card(title):
    assert deck(f"{title}\n\n4 Lion\n56 meat") == LIONS
    named, total = check(f"{title}\n\n4 Lion\n55 meat").faults
    assert (named.line, "59 cards" in total.message) == (1, True)


def test_a_bare_name_is_one_copy_and_is_pointed_out_where_it_may_be_a_title():
    text = "Tiger\n4 Lion\n55 meat"
    assert deck(text) == {"lion": 4, "meat": 55, "tiger": 1}
    assert [note.line for note in check(text).notes] == [1]


def test_a_card_whose_name_is_also_a_heading_counts_towards_too_large_a_deck():
    [fault] = check("ライオン×4、肉食エナジー×4\n植物エナジー×56").faults
    assert "64 cards" in fault.message


@pytest.mark.parametrize(
    "line",
    ["4 Lion (2 Tiger)", "Lion x4 Tiger", "ライオン×4 →3", "4 Lion (3)", "4 Lion    2 Tigre"],
)
def test_a_remark_that_could_be_a_card_or_a_count_is_refused(line):
    assert 2 in [fault.line for fault in check(f"56 meat\n{line}").faults]


def test_a_second_list_with_no_header_of_its_own_is_refused():
    assert [fault.line for fault in check("name,count\nLion,4,,Lion,2\nmeat,56").faults] == [2]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("<!DOCTYPE html>\n<p>4 Lion</p>", "web page"),
        ('<?xml version="1.0"?>\n<cockatrice_deck>\n<card name="Lion"/>', "Cockatrice"),
    ],
)
def test_another_programs_file_gets_one_message(text, words):
    [fault] = check(text).faults
    assert words in fault.message


OPENINGS = ["", "Cats", "name,count", "Qty\tCard\tNotes", "Name,Count,,Name,Count", "Sideboard"]
NEIGHBOURS = ["", "Animals", "Sideboard", "Main", "# old", "候補", "4 Lion", "Lion,4", "Total,60"]
CLUTTER = [
    *("2", "x2", "×2", "2枚", "60", "Lion", "4 Lion", "Total", "Deck", "Energy", "note", "主力"),
    *("SB:", "Deck:", "by", "v2", "2026", "#", "//", "※", "-", "■", "【", "】", "(", ")", '"', ":"),
]


def test_no_line_that_names_a_card_is_dropped_unseen():
    random, names, outcomes = Random(15), Names(RULES.cards), set()
    planted = [card for card in RULES.cards.values() if card.id != "lion"]
    energy = [RULES.cards[colour] for colour in ("meat", "plant", "fish")]
    for _ in range(900):
        card = random.choice(random.choice([planted, energy]))
        name = random.choice([card.name.en, card.name.ja])
        words = random.choices(CLUTTER, k=random.randrange(5))
        words.insert(random.randint(0, len(words)), name)
        line = "".join(word + random.choice([*"   ,\t、;", ",,", "   "]) for word in words)
        above = [random.choice(OPENINGS), *random.choices(NEIGHBOURS, k=random.randrange(3))]
        text, number = "\n".join([*above, line, "Main", "60 Lion"]), len(above) + 1
        faults, notes = Faults(), []
        with noting(notes.append):
            tally = read_list(text, names, faults)
        told = [*notes, *faults.found]
        if any(copies.card is card and copies.line == number for copies in tally.copies):
            outcomes.add("counted")
        elif any(fault.line == number for fault in faults.found):
            outcomes.add("refused")
        else:
            assert any(name in said.message for said in told), text
            outcomes.add("reported")
    assert outcomes == {"counted", "refused", "reported"}


@pytest.mark.parametrize(
    "comment", ["; 4 Tiger", "-- 4 Tiger", "% 4 Tiger", "// Sideboard\n// 4 Tiger\n"]
)
def test_cards_that_are_commented_out_do_not_count_and_take_no_others_along(comment):
    source = f"4 Lion\n{comment}\n56 Meat Energy"
    assert deck(source) == LIONS
    assert "Tiger" in check(source).notes[0].message
