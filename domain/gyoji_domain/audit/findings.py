"""Gathering what a check finds into a verdict. The sentences are in `claims.yaml`."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from gyoji.api.v1.audit_pb2 import (
    CLAIM_RESULT_FAILED,
    CLAIM_RESULT_NOT_PROVED,
    CLAIM_RESULT_PROVED,
    VERDICT_OUTCOME_CANNOT_BE_CHECKED,
    VERDICT_OUTCOME_NOT_SOUND,
    VERDICT_OUTCOME_SOUND,
    ClaimResult,
    Verdict,
    VerdictOutcome,
)
from gyoji.api.v1.record_pb2 import KeptReceipts
from gyoji_domain.engine.match.narration import named
from gyoji_domain.engine.rule_book import load_data
from gyoji_domain.engine.voice import Language, Voice
from gyoji_domain.parsing import quote


class Findings:
    """A sentence is named `claim.case`, and the facts fill its blanks."""

    def __init__(self, game_id: str, version: int, language: Language, reveal: bool = True) -> None:
        self.language = language
        self.reveal = reveal
        """Whether the verdict may tell the game's secrets."""
        self.names: Sequence[str] = ()
        """The players', by seat."""
        self.verdict = Verdict(
            sound=True, outcome=VERDICT_OUTCOME_SOUND, game_id=game_id, version=version
        )

    def proved(self, sentence: str, **facts: object) -> None:
        self._add(CLAIM_RESULT_PROVED, sentence, facts)

    def not_proved(self, sentence: str, **facts: object) -> None:
        self._add(CLAIM_RESULT_NOT_PROVED, sentence, facts)

    def lacking(self, sentence: str, **facts: object) -> None:
        """A part cannot be checked. That is never sound, or any forgery could hide there."""
        self._add(CLAIM_RESULT_NOT_PROVED, sentence, facts)
        if self.verdict.sound:
            self.verdict.sound, self.verdict.outcome = False, VERDICT_OUTCOME_CANNOT_BE_CHECKED

    def failed(self, sentence: str, version: int = 0, **facts: object) -> None:
        """`version` is the commit at fault, if one is. The fact `why` can be a secret."""
        if not self.reveal:
            facts["why"] = ""
        self._add(CLAIM_RESULT_FAILED, sentence, {"version": version, **facts})
        self.verdict.sound, self.verdict.outcome = False, VERDICT_OUTCOME_NOT_SOUND
        if version:
            self.verdict.bad_version = min(version, self.verdict.bad_version or version)

    def _add(self, result: ClaimResult.ValueType, sentence: str, facts: dict[str, Any]) -> None:
        claim, case = sentence.split(".")
        if "others" in facts:
            facts["others"] = named(facts["others"], self._voice())
        if (seats := facts.get("seats", [facts["seat"]] if "seat" in facts else None)) is not None:
            facts["who"] = named(seats, self._voice())
        text = _sentences()[claim][case][self.language].format_map(facts)
        self.verdict.claims.add(
            name=claim, result=result, text=text.strip(), seat=facts.get("seat")
        )

    def _voice(self) -> Voice:
        """A name is a player's own text, so it is quoted, and one that is shared gets its seat."""
        names, nameless = self.names, Voice(self.language)
        shown = [
            name and quote(name) + f" ({nameless.player(seat)})" * (names.count(name) > 1)
            for seat, name in enumerate(names)
        ]
        return Voice(self.language, shown)

    def conclude(self) -> Verdict:
        verdict = self.verdict
        case = VerdictOutcome.Name(verdict.outcome).removeprefix("VERDICT_OUTCOME_").lower()
        verdict.summary = _sentences()["summary"][case][self.language]
        return verdict


def file_of(kept: KeptReceipts) -> str:
    return quote(kept.name if len(kept.name) <= 60 else f"…{kept.name[-59:]}")


@cache
def _sentences() -> Any:
    return load_data(__package__, "claims.yaml")
