"""From a file's bytes to its text."""

import re
from math import inf

from gyoji.api.common.v1.text_pb2 import Text
from gyoji_domain.engine.errors import BadInput, fault_of
from gyoji_domain.parsing.faults import note, quote

MAX_SIZE = 1024 * 1024

_UNICODE = ["utf_8", "utf_16", "utf_32"]
_LEGACY = {"cp932": "Shift-JIS", "euc_jp": "EUC-JP", "cp1252": "Windows-1252"}
_UNMARKED = {"utf_16_le": "UTF-16LE", "utf_16_be": "UTF-16BE"}
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def decode(data: bytes | str, file: str = "", max_size: int = MAX_SIZE, encoding: str = "") -> str:
    """The text, with plain line ends. `encoding` is for a file not in Unicode. Raises BadInput."""
    if len(data) > max_size:
        message = Text(
            en=f"This is too large: the limit is {max_size:,} bytes.",
            ja=f"大きすぎます。上限は{max_size:,}バイトです。",
        )
        raise BadInput(fault_of(message, file=file))
    text = data if isinstance(data, str) else _to_text(data, file, encoding)
    # DOS programs end a file with Ctrl-Z; files joined with `cat` have marks inside.
    text = _LINE_END.sub("\n", text).rstrip("\x1a\x00").replace("\ufeff", "")
    if control := _CONTROL.search(text):
        message = Text(
            en=f"This is not plain text: it has the character U+{ord(control[0]):04X}.",
            ja=f"テキストではありません。文字 U+{ord(control[0]):04X} が含まれています。",
        )
        line = text.count("\n", 0, control.start()) + 1
        raise BadInput(fault_of(message, file=file, line=line))
    return text


def _to_text(data: bytes, file: str, encoding: str) -> str:
    # Slow to import, and most commands read no file.
    from charset_normalizer import constant, from_bytes, utils

    # What people call Shift-JIS is Windows's, which also has characters such as ①.
    named = utils.iana_name(encoding, strict=False)
    named = "cp932" if named == "shift_jis" else named
    # Any bytes spell something in UTF-16, but a real file has zero bytes in its line ends.
    wide = b"\0" in data.rstrip(b"\0")
    guesses = {} if named else _UNMARKED if wide else _LEGACY
    # The library judges by likeness to prose, which tables and symbols lack. So only a
    # guess is ruled out as noise, and valid UTF-8 wins whatever its rank.
    candidates = [*_UNICODE, named, *guesses]
    matches = from_bytes(data, cp_isolation=candidates, threshold=inf, preemptive_behaviour=False)
    fitting = [match for match in matches if match.encoding not in guesses or match.chaos < 1]
    best = min(fitting, key=lambda match: not wide and match.encoding != "utf_8", default=None)
    if best is None:
        tried = quote(encoding) if named else "UTF-16, Shift-JIS, EUC-JP or Windows-1252"
        message = Text(
            en=f"This is damaged, or is not plain text in UTF-8 or in {tried}. Save it as UTF-8.",
            ja="壊れているか、読める文字コードのテキストではありません。UTF-8で保存してください。",
        )
        if named and named not in constant.IANA_SUPPORTED:
            message = Text(
                en=f"There is no encoding {tried}. Try cp932, euc-jp or cp1252.",
                ja=f"{tried}という文字コードはありません。"
                "cp932、euc-jp、cp1252 などを指定してください。",
            )
        raise BadInput(fault_of(message, file=file))
    if guess := guesses.get(best.encoding):
        advice = "If that is wrong, name its encoding or save it as UTF-8."
        note(
            Text(
                en=f"This file was read as {guess}, which is a guess. {advice}",
                ja=f"文字コードを{guess}と推測して読みました。"
                "違う場合は、文字コードを指定するかUTF-8で保存し直してください。",
            ),
            file=file,
        )
    return str(best)
