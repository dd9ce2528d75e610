"""`gyoji verify --under`: the games that another revision of the rules would have changed."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gyoji.api.v1.audit_pb2 import Verdict
from gyoji.api.v1.record_pb2 import Link
from gyoji_cli.auditing import printing
from gyoji_cli.output import console, error_console, plain
from gyoji_domain.audit.comparing import Difference, compare
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.voice import Voice
from gyoji_domain.games import GAMES, PackSource


class CheckedGame(NamedTuple):
    verdict: Verdict
    difference: Difference | None = None
    not_compared: str = ""
    """Why, if it is sound and yet could not be."""


def need_revision(revision: int) -> None:
    newest = max(game.revision for game in GAMES.values())
    if not 1 <= revision <= newest:
        raise BadInput(f"--under takes a revision from 1 to {newest}, the newest in this Gyoji.")


def compare_under(
    verdict: Verdict, links: Sequence[Link], packs: PackSource, revision: int | None, voice: Voice
) -> CheckedGame:
    # A forged commit differs under every revision, which says nothing about a change of rules.
    if revision is None or not verdict.sound:
        return CheckedGame(verdict)
    try:
        return CheckedGame(verdict, compare(links, packs, revision, voice.language))
    except BadInput as bad:
        return CheckedGame(verdict, not_compared=f"{verdict.game_id}: {bad}")


def list_differences(
    games: Iterable[CheckedGame], revision: int, as_json: bool, voice: Voice
) -> int:
    """Gives the exit status: 1 if a game differs or is not sound, else 2 if one was left out."""
    different: list[Difference] = []
    left_out: dict[str, str] = {}
    compared, unsound = 0, False
    for verdict, difference, not_compared in games:
        if not_compared or not verdict.sound:
            left_out[verdict.game_id] = not_compared or printing.headline(verdict, voice)
            unsound |= printing.exit_status(verdict) == 1
        else:
            different += filter(None, [difference])
            compared += 1
    if as_json:
        found = [
            {**vars(one), "rule": one.rule.id, "rule_text": voice.read(one.rule.text)}
            for one in different
        ]
        others = [{"game_id": game, "why": why} for game, why in left_out.items()]
        totals = {"under": revision, "compared": compared}
        print(json.dumps({**totals, "different": found, "not_compared": others}, indent=2))
    else:
        for difference in different:
            _print_difference(difference, voice)
        for why in left_out.values():
            error_console.print(
                voice.say("Not compared. ", "比較対象外。") + plain(why), soft_wrap=True
            )
        console.print(
            voice.say(
                f"Games that would have gone differently under revision {revision}: "
                f"{len(different):,} of {compared:,}.",
                f"リビジョン{revision}では展開が変わる対戦：{compared:,}件中{len(different):,}件。",
            ),
            style="bold",
        )
    return 1 if different or unsound else 2 if left_out else 0


def _print_difference(difference: Difference, voice: Voice) -> None:
    game, kind, own = difference.game_id, difference.kind, difference.played_under
    version, rule, nothing = difference.version, difference.rule, voice.say("Nothing.", "なし。")
    heading = voice.say(
        f"Game {game} ({kind}, revision {own}) first differs at commit {version}, by {rule.id}.",
        f"対戦 {game}（{kind}、リビジョン{own}）はコミット{version}で分岐（{rule.id}）。",
    )
    console.print(plain(heading), style="bold", soft_wrap=True)
    rows = [
        (voice.say("Recorded", "記録"), difference.recorded or nothing),
        (voice.say("Instead", "変更後"), difference.instead or nothing),
        (voice.say("Rule", "ルール"), printing.citation(rule, voice)),
    ]
    printing.print_rows(rows, indent=2, width=8)
    console.print()
