from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gyoji_domain.engine.errors import BadInput
from gyoji_domain.parsing import closest, decode, noting, quote

JAPANESE = "# 一軍\nライオン　×４\n狼 2\n"


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp932", "euc_jp"],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_every_encoding_and_line_end_gives_the_same_text(encoding, line_end):
    assert decode(JAPANESE.replace("\n", line_end).encode(encoding)) == JAPANESE


@pytest.mark.parametrize(
    ("encoding", "guess"),
    [("cp932", "Shift-JIS"), ("euc_jp", "EUC-JP"), ("utf-8", ""), ("utf-16", "")],
)
def test_only_a_legacy_encoding_is_noted_as_a_guess(encoding, guess):
    notes = []
    with noting(notes.append):
        decode(JAPANESE.encode(encoding), "deck.txt")
    assert [(note.file, guess in note.message) for note in notes] == [("deck.txt", True)] * bool(
        guess
    )


@pytest.mark.parametrize(
    ("text", "saved", "named"),
    [
        ("ﾗｲｵﾝ 4\n", "cp932", "Shift-JIS"),
        ("動物\n4 Lion\n", "cp932", "cp932"),
        ("①ライオン 4\n", "cp932", "Shift-JIS"),
        ("# ラ①①×→ω★③■\n4 Lion\n", "cp932", "cp932"),
        ("Lion ×4\n", "cp1252", "windows-1252"),
        ("4 Lion\n", "utf-16-le", "utf-16le"),
        ("ライオン 4\n", "euc_jp", "EUC-JP"),
        ("café\n", "latin_1", "latin1"),
        ("Лев 4\n", "koi8_r", "KOI8-R"),
        (JAPANESE, "utf-8", "cp932"),
    ],
)
def test_a_named_encoding_is_used_for_a_file_that_is_not_in_unicode(text, saved, named):
    notes = []
    with noting(notes.append):
        assert decode(text.encode(saved), encoding=named) == text
    assert notes == []


def test_a_named_encoding_that_does_not_fit_is_named_in_the_fault():
    for named, words in {"euc-jp": "not plain text in", "klingon": "no encoding"}.items():
        with pytest.raises(BadInput, match=f'{words} .*"{named}"'):
            decode(JAPANESE.encode("cp932"), encoding=named)


@pytest.mark.parametrize("named", ["", "cp932"])
@pytest.mark.parametrize("symbols", ["①②③→■□", "②→①狼ラ②ラ①", "coding: cp1252, café"])
def test_valid_utf_8_is_never_taken_for_anything_else(symbols, named):
    text = f"# {symbols}\n4 Rip Current\n"
    assert decode(text.encode(), encoding=named) == text


@pytest.mark.parametrize("name", ["トキ", "白鳥", "狼", "海豚", "ﾗｲｵﾝ", "ﾄﾗ", "ｵｵｶﾐ", "すずめ"])
def test_one_word_from_japanese_excel_is_read_rightly_and_shown_in_the_note(name):
    text, notes = f"id,name,name.ja\nbird,Bird,{name}\n", []
    with noting(notes.append):
        assert decode(text.replace("\n", "\r\n").encode("cp932")) == text
    [note] = notes
    assert f'Shift-JIS, which is a guess, and gives "{name}"' in note.message
    assert name in note.text.ja


FEW_WORDS = {
    "cp932": ["蜂x4", "Tレックス", "A型の蜂", "ﾃｨﾗﾉｻｳﾙｽ", "Lion ×4", "森の王･改"],
    "euc_jp": ["トキ", "すずめ", "ライオン", "森の王", "雨季", "Lion ×4"],
    "cp1252": ["Lion ×4", "4× Lion", "Darwin’s Frog", "Émeu", "Löwe", "Bär", "“Big” Moa"],
}


@pytest.mark.parametrize(
    ("encoding", "words"), [(name, words) for name, some in FEW_WORDS.items() for words in some]
)
def test_a_file_that_fits_several_encodings_is_read_as_it_was_saved(encoding, words):
    text = f"4 Tiger\n{words}\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("name", "other", "encoding"),
    [("椿", "ﾄﾘ", "euc_jp"), ("ﾄﾘ", "椿", "cp932")],
)
def test_a_file_that_reads_well_in_two_ways_is_refused_until_one_is_named(name, other, encoding):
    data = (text := f"name: {name}\n").encode(encoding)
    with pytest.raises(BadInput, match="Name its encoding") as caught:
        decode(data)
    assert all(f'"{reading}"' in str(caught.value) for reading in (name, other))
    assert decode(data, encoding=encoding) == text


@pytest.mark.parametrize("name", ["Émeu", "ʻIʻiwi", "Čáp ½", "à la", "α", "ưʪ"])
def test_western_utf_8_that_is_also_euc_jp_stays_as_it_is(name):
    text = f"name: {name}\n"
    assert decode(text.encode()) == text


def test_marks_inside_and_an_end_of_file_character_are_dropped():
    assert decode("a\n".encode("utf-8-sig") * 2 + b"\x1a") == "a\na\n"


@pytest.mark.parametrize(
    ("data", "words", "line"),
    [
        (b"PK\x03\x04\x14\x00\x00", "not plain text", None),
        (bytes(range(256)), "not plain text", None),
        (b"4 Lion \x81\n", "damaged", 0),
        ("4 Lion\n".encode("utf-16-le"), "UTF-16 with no byte order mark", 1),
        (b"a\nb\x07\n", "U+0007", 2),
        ("a\ud800", "U+D800", 1),
    ],
    ids=range(6),
)
def test_what_is_not_text_is_refused_with_the_cause(data, words, line):
    with pytest.raises(BadInput) as caught:
        decode(data, "deck.txt")
    [fault] = caught.value.faults
    assert words in fault.message
    assert fault.file == "deck.txt"
    assert line in (None, fault.line)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.binary(max_size=40))
def test_any_bytes_give_clean_text_or_a_fault(data):
    with suppress(BadInput):
        assert not set(decode(data)) & set("\r\x00\x1b\ufeff")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Loin", "Lion"), ("wolf", "Grey Wolf"), ("らいおそ", "ライオン"), ("zzz", ""), ("", "")],
)
def test_the_closest_name_is_suggested_only_when_it_is_close(typed, meant):
    assert closest(typed, ["Grey Wolf", "Lion", "ライオン", "Lynx"]) == meant


def test_quoted_text_is_short_and_harmless():
    assert quote("a\x1b\u202e") == '"a\\x1b\\u202e"'
    assert len(quote("a" * 1000)) < 70
