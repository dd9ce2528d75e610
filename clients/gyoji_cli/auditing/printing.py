"""Verdicts and explanations in words, and on the terminal."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import zip_longest

from google.protobuf.text_format import MessageToString
from rich import box
from rich.cells import set_cell_size
from rich.padding import Padding
from rich.table import Table

from gyoji.api.common.v1.rule_book_pb2 import ORIGIN_PRINTED, Rule
from gyoji.api.v1.audit_pb2 import (
    CLAIM_RESULT_FAILED,
    CLAIM_RESULT_NOT_PROVED,
    CLAIM_RESULT_PROVED,
    VERDICT_OUTCOME_CANNOT_BE_CHECKED,
    VERDICT_OUTCOME_NOT_SOUND,
    VERDICT_OUTCOME_SOUND,
    Claim,
    Explanation,
    ExplanationStep,
    Verdict,
    VerdictOutcome,
)
from gyoji.api.v1.event_pb2 import Event
from gyoji.api.v1.game_pb2 import Policy
from gyoji_cli.output import console, plain, printable
from gyoji_domain.engine.voice import Voice

_LONGEST_DETAIL = 2000
# Each outcome's exit status and colour, the worst first.
_OUTCOMES = {
    VERDICT_OUTCOME_NOT_SOUND: (1, "red"),
    VERDICT_OUTCOME_CANNOT_BE_CHECKED: (2, "yellow"),
    VERDICT_OUTCOME_SOUND: (0, "green"),
}


def _worst_outcome(verdicts: Iterable[Verdict]) -> VerdictOutcome.ValueType:
    outcomes = (verdict.outcome for verdict in verdicts)
    return min(outcomes, key=list(_OUTCOMES).index, default=VERDICT_OUTCOME_SOUND)


def exit_status(*verdicts: Verdict) -> int:
    return _OUTCOMES[_worst_outcome(verdicts)][0]


def colour_of(*verdicts: Verdict) -> str:
    return _OUTCOMES[_worst_outcome(verdicts)][1]


def headline(verdict: Verdict, voice: Voice) -> str:
    game, version, bad = verdict.game_id[:80], verdict.version, verdict.bad_version
    if verdict.sound:
        return voice.say(
            f"Sound: game {game}, as of version {version}.",
            f"正常：対戦 {game}（バージョン{version}時点）",
        )
    if verdict.outcome == VERDICT_OUTCOME_CANNOT_BE_CHECKED and not advice(verdict):
        later = verdict.continues_to
        return voice.say(
            f"Sound as far as it goes: game {game}, up to version {version}. "
            f"A receipt shows that the game went on to version {later}, so export it again.",
            f"記録の範囲では正常：対戦 {game}（バージョン{version}まで）。"
            f"レシートによれば対戦はバージョン{later}まで続いています。もう一度書き出してください。",
        )
    if verdict.outcome == VERDICT_OUTCOME_CANNOT_BE_CHECKED:
        return voice.say(
            f"Cannot be checked: {f'game {game}' if game else 'this record'}. {advice(verdict)}",
            f"検証不能：{f'対戦 {game}' if game else 'この記録'}。{advice(verdict)}",
        )
    return voice.say(
        f"Not sound: game {game}." + (f" The first bad commit is {bad}." if bad else ""),
        f"異常：対戦 {game}" + (f"（最初の不正なコミットは{bad}）" if bad else ""),
    )


def advice(verdict: Verdict) -> str:
    """What the verifier lacks, and what to install, if it lacks anything."""
    return next((c.text for c in verdict.claims if c.name in ("format", "game", "revision")), "")


def grouped_claims(verdict: Verdict, voice: Voice) -> Iterator[tuple[str, str, list[Claim]]]:
    """Each result's title, its colour and its claims, the worst first."""
    for result, title, colour in (
        (CLAIM_RESULT_FAILED, voice.say("Failed", "不合格"), "red"),
        (CLAIM_RESULT_PROVED, voice.say("Proved", "証明されたこと"), "green"),
        (CLAIM_RESULT_NOT_PROVED, voice.say("Not proved", "証明されていないこと"), "yellow"),
    ):
        if claims := [claim for claim in verdict.claims if claim.result == result]:
            yield title, colour, claims


def side_by_side(verdict: Verdict) -> Iterator[tuple[bool, list[str], list[str]]]:
    """For each event: whether the two differ, then the lines of the expected and the recorded."""

    def lines(event: Event | None, in_full: bool) -> list[str]:
        if event is None:
            return ["—"]
        fields = copy(event)
        for told in ("sequence", "rule", "text", "version"):
            fields.ClearField(told)
        detail = MessageToString(fields, as_one_line=True, use_short_repeated_primitives=True)
        detail = detail.replace('" order: "', " ")[:_LONGEST_DETAIL]
        return [f"{event.sequence}. {event.text} [{event.rule}]", *([detail] if in_full else [])]

    for expected, recorded in zip_longest(verdict.expected, verdict.recorded):
        differ = expected != recorded
        yield differ, lines(expected, differ), lines(recorded, differ)


def citation(rule: Rule, voice: Voice) -> str:
    return f"{rule.id} ({origin(rule, voice)}): {voice.read(rule.text)}"


def origin(rule: Rule, voice: Voice) -> str:
    printed = rule.origin == ORIGIN_PRINTED
    return voice.say("printed", "原文") if printed else voice.say("ruling", "裁定")


def grounds(step: ExplanationStep, voice: Voice) -> list[tuple[str, str]]:
    """A step's card, arithmetic and rule, each under its heading, as far as it has them."""
    card = ": ".join(filter(None, (step.card_name, step.card_text)))
    rule = citation(step.rule, voice) if step.rule.id else step.event.rule
    found = (
        (voice.say("Card", "カード"), card),
        (voice.say("Working", "計算"), step.working),
        (voice.say("Rule", "ルール"), rule),
    )
    return [(heading, text) for heading, text in found if text]


def print_verdict(verdict: Verdict, voice: Voice) -> None:
    style = f"bold {colour_of(verdict)}"
    for line in (verdict.summary, headline(verdict, voice)):
        console.print(plain(line), style=style, soft_wrap=True)
    for title, colour, claims in grouped_claims(verdict, voice):
        console.print(f"\n[{colour}]{title}[/]")
        width = max([10, *(len(claim.name) for claim in verdict.claims)])
        print_rows([(claim.name, claim.text) for claim in claims], indent=2, width=width)
    if verdict.expected or verdict.recorded:
        table = Table(box=box.SIMPLE_HEAD, expand=True)
        table.add_column("", width=1)
        for title in side_titles(voice):
            table.add_column(title, ratio=1, overflow="fold")
        for differ, *sides in side_by_side(verdict):
            cells = ("\n".join(map(plain, side)) for side in sides)
            table.add_row("≠" if differ else "", *cells, style="red" if differ else "dim")
        console.print(table)


def side_titles(voice: Voice) -> tuple[str, str]:
    return voice.say("Expected", "ルールの結果"), voice.say("Recorded", "記録の内容")


def print_explanation(explanation: Explanation, voice: Voice, policy: Policy) -> None:
    commit = explanation.origin
    version = voice.say(f"Version {commit.version}, ", f"バージョン{commit.version}、")
    console.print(plain(version + commit.text), style="bold")
    if policy.signed_moves:
        signed = voice.say("Signed with the player's key.", "プレイヤーの鍵で署名されています。")
        unsigned = voice.say("Not signed by a player.", "プレイヤーの署名はありません。")
        console.print(signed if commit.signed else unsigned, style="dim")
    for clock in commit.clocks:
        console.print(plain(clock.text), soft_wrap=True)
    print_steps(explanation.steps, voice)
    if by := commit.undone_by:
        undone = f"This was taken back at version {by}."
        console.print(voice.say(undone, f"これはバージョン{by}で取り消されました。"))


def print_steps(steps: Sequence[ExplanationStep], voice: Voice, with_rules: bool = True) -> None:
    """A card's text is given once. Without their texts, rules are only cited."""
    told: set[str] = set()
    for step in steps:
        event, brief = step.event, ExplanationStep(working=step.working)
        if event.source not in told:
            brief.card_name, brief.card_text = step.card_name, step.card_text
            told.add(event.source)
        if with_rules:
            brief.rule.CopyFrom(step.rule)
            brief.event.rule = event.rule
        text = event.text if with_rules else f"{event.text} [{event.rule}]"
        print_rows([(f"{event.sequence:>4}.", text)], indent=0, width=5)
        print_rows(grounds(brief, voice), indent=6, width=7)


def print_rows(rows: Sequence[tuple[str, str]], indent: int, width: int) -> None:
    """Texts beside their headings: wrapped on a terminal, and otherwise a line each."""
    grid = Table.grid(padding=(0, 1))
    grid.add_column(style="dim", width=width)
    grid.add_column(overflow="fold")
    for heading, text in rows:
        if console.is_terminal:
            grid.add_row(plain(heading), plain(text))
        else:
            print(" " * indent + set_cell_size(printable(heading), width), printable(text))
    if grid.rows:
        console.print(Padding(grid, (0, 0, 0, indent), expand=False))
