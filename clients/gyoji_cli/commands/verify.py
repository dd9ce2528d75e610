"""`gyoji verify`: is a record, or every game in a store, sound?"""

import json
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from google.protobuf.json_format import MessageToDict

from gyoji.api.v1.audit_pb2 import VERDICT_OUTCOME_NOT_SOUND, Verdict
from gyoji.api.v1.error_pb2 import Tombstone
from gyoji.api.v1.record_pb2 import Record
from gyoji_cli.arguments import AsJson, Lang
from gyoji_cli.auditing import inputs, printing
from gyoji_cli.auditing.revisions import CheckedGame, compare_under, list_differences, need_revision
from gyoji_cli.output import console, plain
from gyoji_cli.rendering.as_json import print_json
from gyoji_domain.audit.record_file import read_record
from gyoji_domain.audit.replay import packs_of
from gyoji_domain.audit.verify import verify_record
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.voice import Voice


def verify(
    file: Annotated[Path | None, inputs.A_RECORD] = None,
    key: inputs.Keys = None,
    receipt: inputs.ReceiptFiles = None,
    player_key: inputs.PlayerKeys = None,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Check every game in this data folder.")
    ] = None,
    db: Annotated[
        str | None, typer.Option(metavar="URL", help="Check every game in this database.")
    ] = None,
    under: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="List the games that revision N of the rules would have changed."
        ),
    ] = None,
    as_json: AsJson = False,
    lang: Lang = "en",
) -> None:
    """Check a record offline, or a whole store.

    Exits with 0 if it is sound, 1 if it is not, and 2 if it cannot be read or checked in full.
    With --under, 1 also means that a game would have gone differently.
    """
    voice = Voice(lang)
    if (file is None) == (data is None and db is None):
        raise BadInput("Name either a record file, or a store with --data DIR or --db URL.")
    if under is not None:
        need_revision(under)
    if file is None:
        if key or (receipt and (as_json or under is not None)):
            raise BadInput("--server-key and --receipt are for a record. Export the game first.")
        if player_key:
            raise BadInput("--player-key is for a record. Export the game first.")
        from gyoji_cli.auditing import stored, tombstones  # Slow to import.

        if receipt:
            kept = inputs.read_receipts(receipt)
            receipts = [one for each in kept for one in each.receipts if one.signature]
            answers = list(tombstones.answers_to(receipts, data, db, voice))
            print(*(words for _, words in answers), sep="\n")
            raise typer.Exit(min((status for status, _ in answers if status), default=0))
        found = stored.stored_games(data, db, under, voice)
        if under is None:
            raise typer.Exit(_sum_up(found, as_json, voice))
        games = (game for game in found if isinstance(game, CheckedGame))
        raise typer.Exit(list_differences(games, under, as_json, voice))
    keys, kept = inputs.read_keys(key), inputs.read_receipts(receipt)
    content = inputs.read_record(file)
    verdict = verify_record(content, keys, (), lang, inputs.read_player_keys(player_key), kept)
    if under is not None:
        record = read_record(content).record if verdict.sound else Record()
        game = compare_under(verdict, record.links, packs_of(record), under, voice)
        raise typer.Exit(list_differences([game], under, as_json, voice))
    if as_json:
        print_json(verdict)
    else:
        printing.print_verdict(verdict, voice)
    raise typer.Exit(printing.exit_status(verdict))


def _sum_up(found: Iterable[CheckedGame | Tombstone], as_json: bool, voice: Voice) -> int:
    """Print the verdicts on a store but the sound ones, and give the exit status."""
    doubted: list[Verdict] = []
    erased: list[Tombstone] = []
    games = commits = 0
    for game in found:
        if isinstance(game, Tombstone):
            erased.append(game)
            continue
        games, commits = games + 1, commits + game.verdict.version
        if not game.verdict.sound:
            doubted.append(game.verdict)
    unsound = [verdict for verdict in doubted if verdict.outcome == VERDICT_OUTCOME_NOT_SOUND]
    unchecked = [verdict for verdict in doubted if verdict.outcome != VERDICT_OUTCOME_NOT_SOUND]
    if as_json:
        plainly = partial(MessageToDict, preserving_proto_field_name=True)
        summary: dict[str, object] = {"sound": not doubted, "games": games, "commits": commits}
        summary["unsound"] = list(map(plainly, unsound))
        if unchecked:
            summary["cannot_be_checked"] = list(map(plainly, unchecked))
        if erased:
            summary["erased"] = list(map(plainly, erased))
        print(json.dumps(summary, indent=2))
        return printing.exit_status(*doubted)
    for verdict in unsound:
        printing.print_verdict(verdict, voice)
        console.print()
    for verdict in unchecked:
        console.print(plain(printing.headline(verdict, voice)), style="yellow", soft_wrap=True)
    sound = games - len(doubted)
    totals = voice.say(
        f"Sound games: {sound:,} of {games:,}. Commits: {commits:,}.",
        f"正常な対戦：{games:,}件中{sound:,}件。コミット：{commits:,}件。",
    )
    if count := len(unchecked):
        totals += voice.say(f" Cannot be checked: {count:,}.", f"検証不能：{count:,}件。")
    if count := len(erased):
        totals += voice.say(f" Erased: {count:,}.", f"消去済み：{count:,}件。")
    console.print(totals, style=f"bold {printing.colour_of(*doubted)}")
    console.print(
        voice.say(
            "Nothing proves that no game was dropped, cut short or rewritten whole. "
            "That takes the players' receipts.",
            "対戦の削除、切り詰め、全体の書き換えがないことは証明されていません。"
            "確認にはプレイヤーのレシートが必要です。",
        )
    )
    return printing.exit_status(*doubted)
