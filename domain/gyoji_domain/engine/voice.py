"""The language and the players' names that sentences are made with."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from gyoji.api.common.v1.text_pb2 import Text

Language = Literal["en", "ja"]
LANGUAGES: tuple[Language, ...] = ("en", "ja")


class Voice(NamedTuple):
    language: Language = "en"
    names: Sequence[str] = ()

    def say(self, en: str, ja: str | None = None) -> str:
        return ja if self.language == "ja" and ja is not None else en

    def read(self, text: Text) -> str:
        return self.say(text.en, text.ja or text.en)

    def player(self, seat: int) -> str:
        """A player's own text: put it into a sentence, never use it as a template."""
        if seat < len(self.names) and self.names[seat]:
            return self.names[seat]
        return self.say(f"Player {seat + 1}", f"プレイヤー{seat + 1}")
