"""`gyoji scenario`: what would happen if…?"""

from pathlib import Path
from typing import Annotated

import typer

from gyoji.api.common.v1.text_pb2 import Fault
from gyoji_cli.arguments import Encoding, Lang, Packs, output_option, version_option
from gyoji_cli.auditing import inputs, printing
from gyoji_cli.files import read_pack, read_text
from gyoji_cli.output import console, plain, printable
from gyoji_domain.audit.replay import open_record
from gyoji_domain.engine.errors import BadInput, spell_out
from gyoji_domain.engine.voice import Voice
from gyoji_domain.games import GAMES
from gyoji_domain.parsing import closest, quote
from gyoji_domain.scenarios import playing
from gyoji_domain.scenarios.files import Scenario, shipped, shipped_files

app = typer.Typer(help="Run a what-if, or cut one from a record.")

Source = Annotated[
    str, typer.Argument(metavar="FILE|NAME", help="A file, or a name from `gyoji scenario list`.")
]


@app.command()
def run(
    source: Source,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the game as a record too.")
    ] = None,
    packs: Packs = None,
    encoding: Encoding = "",
    lang: Lang = "en",
) -> None:
    """Play a scenario and explain it. Exits with 1 if it does not go as the file expects."""
    scenario, voice = find_scenario(source, encoding), Voice(lang)
    compiled = [read_pack(scenario.rules_class, file, encoding) for file in packs or ()]
    played = playing.play(scenario, lang, compiled)
    if save:
        inputs.spare(save, *filter(Path.exists, [Path(source)]), *packs or ())
        save.write_bytes(played.game.seal())
    if title := voice.read(scenario.written.title):
        console.print(plain(title), style="bold")
    for step in played.steps:
        _print_played(step, voice)
    book = played.game.rules.rule_book().rules
    cited = [event.rule.id for step in played.steps for event in step.events]
    cited += [step.refusing_rule.id for step in played.steps if step.refusing_rule]
    if rules := [book[rule] for rule in dict.fromkeys([*cited, *scenario.rules]) if rule in book]:
        console.print("\n" + voice.say("Rules", "ルール"), style="bold")
        printing.print_rows([("-", printing.citation(rule, voice)) for rule in rules], 2, 1)
    console.print()
    if not played.misses:
        en, ja = "Nothing went against what the file expects.", "期待に反することはありません。"
        console.print(voice.say(en, ja), style="green")
        return
    for miss in played.misses:
        console.print(plain(spell_out(miss)), style="red", soft_wrap=True)
    raise typer.Exit(1)


@app.command("list")
def list_scenarios(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help="Only this game's.")] = None,
    rule: Annotated[
        str | None, typer.Option(metavar="ID", help="Only those that show this rule.")
    ] = None,
    lang: Lang = "en",
) -> None:
    """List the scenarios that come with Gyoji."""
    rows = [
        (
            f"{kind}/{name}",
            f"{Voice(lang).read(scenario.written.title)} [{', '.join(scenario.rules)}]",
        )
        for kind in ([game] if game else GAMES)
        for name, scenario in shipped(kind).items()
        if rule is None or rule.lower() in map(str.lower, scenario.rules)
    ]
    if not rows:
        raise BadInput(f"No scenario shows the rule {quote(rule or '')}.")
    printing.print_rows(rows, indent=0, width=max(len(name) for name, _ in rows))


@app.command()
def show(source: Source, encoding: Encoding = "") -> None:
    """Print a scenario's file, to start one of your own from."""
    print(*map(printable, find_scenario(source, encoding).text.splitlines()), sep="\n")


@app.command()
def cut(
    file: inputs.RecordPath,
    at: Annotated[int, version_option("The version whose position to take.")],
    output: Annotated[Path | None, output_option("Write it here.")] = None,
) -> None:
    """Make a scenario of a record's position at one version, and of the move that came next."""
    record = open_record(inputs.read_record(file))
    text = playing.cut(record.commits, record.packs, at)
    if output is None:
        print(text, end="")
    else:
        inputs.spare(output, file)
        output.write_text(text, encoding="utf-8")


def find_scenario(source: str, encoding: str) -> Scenario:
    """A file or, if there is none, a shipped scenario, with or without its game in front."""
    if Path(source).exists():
        return Scenario(read_text(source, encoding), source)
    files = {f"{kind}/{name}": f for kind in GAMES for name, f in shipped_files(kind).items()}
    found = [file for name, file in files.items() if source in (name, name.partition("/")[2])]
    if len(found) != 1:
        message = f"There is no file or scenario {quote(source)}."
        raise BadInput(Fault(message=message, suggestion=closest(source, files)))
    return Scenario(found[0].read_text("utf-8"), found[0].name)


def _print_played(step: playing.Played, voice: Voice) -> None:
    if step.move:
        console.print("\n" + plain(step.move), style="bold")
    if step.refusing_rule:
        refused = f"{voice.say('Refused.', '拒否：')} {step.refusal} [{step.refusing_rule.id}]"
        printing.print_rows([("", refused)], indent=0, width=5)
    printing.print_steps(step.events, voice, with_rules=False)
