"""From a file's bytes to its text."""

import re
from contextlib import suppress
from encodings import normalize_encoding
from encodings.aliases import aliases
from itertools import islice
from math import inf

from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.engine.errors import BadInput, fault_of, joined
from gyoji_domain.parsing.faults import note, quote

MAX_SIZE = 1024 * 1024

# Shift-JIS wins a tie, as Japanese Excel saves it, unless the file is as likely to be EUC-JP.
_LEGACY = {"cp932": "Shift-JIS", "euc_jp": "EUC-JP", "cp1252": "Windows-1252"}
# A file with few words outside ASCII fits several of those. These show a reading to be wrong.
_GARBLED = re.compile(
    r"""
      [｡-･\ue000-\uf8ff]  # half-width punctuation, or a private character
    | (?<![ｦ-ﾟ])[ｦ-ﾟ](?![ｦ-ﾟ])  # a lone half-width kana
    | (?<![ｳｶ-ﾄﾊ-ﾎ])[ﾞﾟ] | (?<![ｳｷｸｼﾁ-ﾄﾆﾋﾌﾐﾘﾞﾟ])[ｧ-ｮ]  # one that cannot follow the last
    | [A-Za-zｦ-ﾟ][一-龠] | [一-龠](?!x\d)[a-zｦ-ﾟ]  # a kanji in a word of another script
    | [ƒ¡-¿ˆ˜†‡‰] | [À-ž–-™]{2}  # a rare Western sign, or any two in a row
    """,
    re.VERBOSE,
)
# Kana and the common kanji, with the line ends of Unix.
_LIKE_EUC_JP = re.compile(rb"(?:[\t\n -~]|[\xa1-\xcf][\xa1-\xfe])*+")
_ANY_BYTES = "latin_1"
_NOT_ASCII = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f]+[A-Za-z]*")
_WORDS_SHOWN = 3
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_MAY_BE_WIDE = Text(
    en="If it is UTF-16 with no byte order mark, name its encoding, such as utf-16le.",
    ja="BOMのないUTF-16なら、utf-16le などの文字コードを指定してください。",
)


def decode(data: bytes | str, file: str = "", max_size: int = MAX_SIZE, encoding: str = "") -> str:
    """The text, with plain line ends. `encoding` is for a file not in Unicode. Raises BadInput."""
    if len(data) > max_size:
        raise BadInput.saying(
            f"This is too large: the limit is {max_size:,} bytes.",
            f"大きすぎます。上限は{max_size:,}バイトです。",
            file=file,
        )
    text = data if isinstance(data, str) else _read(data, file, encoding)
    # DOS programs end a file with Ctrl-Z; files joined with `cat` have marks inside.
    text = _LINE_END.sub("\n", text).rstrip("\x1a\x00").replace("\ufeff", "")
    if control := _CONTROL.search(text):
        message = Text(
            en=f"This is not plain text: it has the character U+{ord(control[0]):04X}.",
            ja=f"テキストではありません。文字 U+{ord(control[0]):04X} が含まれています。",
        )
        if control[0] == "\0":
            message = joined(message, _MAY_BE_WIDE)
        line = text.count("\n", 0, control.start()) + 1
        raise BadInput(fault_of(message, file=file, line=line))
    return text


def _read(data: bytes, file: str, encoding: str) -> str:
    named = _named(encoding, file) if encoding else ""
    if not named.startswith(("utf_16", "utf_32")):  # Plain English in those is valid UTF-8 too.
        with suppress(UnicodeDecodeError):
            return data.decode()
    from bs4.dammit import UnicodeDammit  # Slow to import, and every command reads a rule book.

    tried = [named] if named else _likeliest_first(data, file)
    read = UnicodeDammit(data, user_encodings=[*tried, _ANY_BYTES])
    text, found = read.unicode_markup or "", read.original_encoding
    if found == _ANY_BYTES and found not in tried:
        others = quote(encoding) if encoding else "Shift-JIS, EUC-JP or Windows-1252"
        message = Text(
            en=f"This is damaged, or is not plain text in UTF-8 or in {others}. Save it as UTF-8.",
            ja="壊れているか、読める文字コードのテキストではありません。UTF-8で保存してください。",
        )
        raise BadInput(fault_of(joined(message, _MAY_BE_WIDE), file=file))
    if found in _LEGACY and not encoding:
        _note_guess(_LEGACY[found], _first_words(text), file)
    return text


def _likeliest_first(data: bytes, file: str) -> list[str]:
    """Raises BadInput for a tie in Japanese, since half-width kana share their bytes with kanji."""
    readings = {name: data.decode(name, "replace") for name in _LEGACY}
    garbled = {
        name: inf if "\ufffd" in text else len(_GARBLED.findall(text))
        for name, text in readings.items()
    }
    is_tied = garbled["cp932"] == garbled["euc_jp"] == min(garbled.values()) < inf
    if is_tied and _LIKE_EUC_JP.fullmatch(data):
        one, other = _first_words(readings["cp932"]), _first_words(readings["euc_jp"])
        raise BadInput.saying(
            f"This reads as {one} in Shift-JIS, and as {other} in EUC-JP. "
            "Name its encoding, or save it as UTF-8.",
            f"Shift-JISなら{one}、EUC-JPなら{other}と読めます。"
            "文字コードを指定するか、UTF-8で保存し直してください。",
            file=file,
        )
    return sorted(garbled, key=garbled.__getitem__)


def _named(encoding: str, file: str) -> str:
    spelt = normalize_encoding(encoding[:40]).lower()
    named = aliases.get(spelt, spelt)
    if named not in aliases.values():
        raise BadInput.saying(
            f"There is no encoding {quote(encoding)}. Try cp932, euc-jp or cp1252.",
            f"{quote(encoding)}という文字コードはありません。"
            "cp932、euc-jp、cp1252 などを指定してください。",
            file=file,
        )
    # What people call Shift-JIS is Windows's, which also has characters such as ①.
    return "cp932" if named == "shift_jis" else named


def _first_words(text: str) -> str:
    """Those that depend on the encoding, so that a wrong one can be seen."""
    return quote(" ".join(word[0] for word in islice(_NOT_ASCII.finditer(text), _WORDS_SHOWN)))


def _note_guess(guess: str, words: str, file: str) -> None:
    message = Text(
        en=f"This file was read as {guess}, which is a guess, and gives {words}. "
        "If that is wrong, name its encoding or save it as UTF-8.",
        ja=f"文字コードを{guess}と推測し、{words}と読みました。"
        "違う場合は、文字コードを指定するかUTF-8で保存し直してください。",
    )
    note(message, file=file)
