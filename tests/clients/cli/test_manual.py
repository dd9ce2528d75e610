"""The commands that the README and the manual show: all of them parse, and the sessions run."""

import json
import re
import shlex
import shutil
from contextlib import chdir
from functools import cache
from pathlib import Path

import pytest
import typer.main
from markdown_it import MarkdownIt

from gyoji_cli.main import COMMANDS, build
from gyoji_client import Client
from tests.clients.cli.terminal import Terminal, gyoji
from tests.clients.sdk.games import FLOCK, card, duel, first, solitaire

ROOT = Path(__file__).parents[3]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]

# Each is replaced by 1, which does for a number, a name or a file.
PLACEHOLDER = re.compile(r"[A-Z][A-Z_]*")


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def commands_in(script):
    lines = re.split(r"\n| && | \| ", script.replace("\\\n", ""))
    lines = [line.strip().removeprefix("$ ") for line in lines]
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("gyoji ")]


def blocks(page):
    return [t.content for t in tokens(page) if t.type == "fence" and t.info in ("sh", "console")]


def mentions(page):
    """Inline commands. A table headed `gyoji judge …` has that in front of its first column."""
    prefix, first_column = "", False
    for token in tokens(page):
        if token.type == "table_close":
            prefix = ""
        first_column = token.type == "tr_open" or (first_column and token.type != "td_close")
        for text in [part.content for part in token.children or () if part.type == "code_inline"]:
            if re.fullmatch(r"gyoji \w+ …", text):
                prefix = text.removesuffix("…")
                continue
            if prefix and first_column and not text.startswith("-"):
                text = prefix + text
            if text.startswith("gyoji ") and not re.search(r"\bv1$|COMMAND", text):
                yield from commands_in(re.sub(r"[\[\]]", "", text))


def redirected(words):
    return (words[:-2], words[-1]) if words[-2:-1] == [">"] else (words, None)


def parse(words, whole=True):
    """Raises as the command would for an unknown name or a wrong value, but runs nothing."""
    words = ["1" if PLACEHOLDER.fullmatch(word) else word for word in redirected(words)[0]]
    command = typer.main.get_command(build(words[0]))
    while words and not words[0].startswith("-") and hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    if hasattr(command, "commands") and not whole:
        assert words in ([], ["--help"], ["--version"])
        return
    if not whole:
        for parameter in command.params:
            parameter.required = False
        if words and words[-1] in [n for p in command.params if p.metavar for n in p.opts]:
            words.append("1")
    command.make_context("gyoji", words)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_in_the_manual_parses(page):
    shown = [(words, True) for block in blocks(page) for words in commands_in(block)]
    for words, whole in shown + [(words, False) for words in mentions(page)]:
        try:
            parse(words, whole)
        except Exception as error:
            pytest.fail(f"gyoji {shlex.join(words)}: {error!r}")


@pytest.mark.parametrize(
    "line",
    ["plya sheep", "judge close G", "play sheep --bots greedy", "explain f", "replay f --at x"],
)
def test_a_wrong_command_option_or_value_would_be_noticed(line):
    with pytest.raises(Exception, match=r"plya|close|--bots|[Mm]issing|version"):
        parse(line.split())


def test_the_manual_names_every_command():
    named = {words[0] for page in PAGES for words in mentions(page)}
    named |= {words[0] for page in PAGES for b in blocks(page) for words in commands_in(b)}
    assert set(COMMANDS) <= named


class Reader:
    """Types a page's examples in an empty folder, with real values for its placeholders."""

    def __init__(self, server, client, folder):
        self.server, self.client, self.folder = server, client, folder
        self.values, self.token = {}, ""

    def block(self, page, containing):
        (block,) = [block for block in blocks(DOCS / page) if containing in block]
        return commands_in(block)

    def types(self, page, containing):
        return [self.run(words) for words in self.block(page, containing)]

    def run(self, words):
        words, file = redirected([self.values.get(word, word) for word in words])
        if words[0] in ("play", "games", "watch", "export", "lobby", "pack", "dispute", "judge"):
            words += ["--server", self.server.address, "--data", "data"]
        if words[0] in ("export", "dispute", "judge"):
            words += ["--token", self.token]
        if words[0] == "key":
            words += ["--data", self.server.data]
        with chdir(self.folder):
            status, out, err = gyoji(*words)
        assert status == 0, f"{words}: {err}"
        if file:
            (self.folder / file).write_text(out)
        return out


@pytest.fixture
def reader(server, tmp_path):
    with Client(server.address) as client:
        yield Reader(server, client, tmp_path)


def test_the_explanation_in_the_manual_is_the_one_that_is_printed(reader):
    (block,) = [block for block in blocks(DOCS / "auditing.md") if "bite.gyoji" in block]
    shown = [line.removesuffix(" …") for line in block.splitlines() if not line.startswith("$")]
    printed = reader.types("auditing.md", "scenario run bite")[-1].splitlines()
    assert [line[: len(start)] for start, line in zip(shown, printed, strict=True)] == shown


def test_each_way_to_play_starts_a_game_that_is_then_listed(reader):
    (reader.folder / "my-deck.txt").write_text(gyoji("deck", "show", "ocean").out)
    commands = reader.block("command-line.md", "gyoji play sheep")
    where = ("--server", reader.server.address, "--data", reader.folder / "data")
    for words in commands:
        if "sheep" in words or "--bot" in words:
            game_id = reader.run(words).split()[1]
        else:  # It waits for an opponent.
            with chdir(reader.folder), Terminal(*words, *where) as terminal:
                game_id = terminal.read_until("Game ").split()[1]
        assert reader.run(["games"]).startswith(f"{game_id}  {words[1]}")


def test_the_ways_to_look_back_work(reader):
    ann, ben = duel(reader.client)
    while ann.game.version < 12:
        mover = ann if ann.refresh().legal_actions else ben
        mover.play(first(mover.refresh()))
    ann.concede()
    reader.values, reader.token = {"GAME_ID": ann.game_id}, ann.token
    games, watched, _, replayed, rules = reader.types("command-line.md", "gyoji watch")
    assert games == "No game on that server is saved here.\n"
    assert "Player 2 won" in watched
    assert ("animals: version 12 " in replayed, "Player 2 won" in replayed) == (True, False)
    assert "A7.9" in rules


def test_the_ways_to_host_work(reader):
    shutil.copy(DOCS / "examples" / "wetlands.yaml", reader.folder / "my-cards.yaml")
    reader.values = {"$KEY": reader.server.grant("host", "manual-host"), "120": "0"}
    printed = []
    for words in reader.block("command-line.md", "gyoji lobby create"):
        printed.append(reader.run([*words, "--count", "1"] if "feed" in words else words))
        if "create" in words:
            reader.values["GAME_ID"] = printed[-1].split()[1]
    listed, _, lobby, own, _, feed, pack = printed
    assert listed.split()[1] in lobby
    assert reader.values["GAME_ID"] in own
    assert json.loads(feed)["kind"] == "FEED_KIND_ENDED"
    assert re.fullmatch("[0-9a-f]{64}\n", pack)


def test_a_designers_pack_is_checked_simulated_and_played(reader):
    shutil.copytree(DOCS / "examples", reader.folder, dirs_exist_ok=True)
    cards, deck, simulate, play = reader.block("cards.md", "gyoji cards check")
    assert "4 cards, no faults" in reader.run(cards)
    assert "4 Shoebill" in reader.run(deck)
    assert "Shoebill" in reader.run([*simulate, "--games", "2"])
    assert "The game is kept" in reader.run(play)


def test_both_kinds_of_dispute_are_filed_and_listed(reader):
    ann = solitaire(reader.client, position=FLOCK)
    ann.play(card("duplicate"))
    ann.play(first(ann.game))
    reader.values, reader.token = {"GAME_ID": ann.game_id}, ann.token
    *_, listed = reader.types("auditing.md", "--refused")
    assert re.search(
        r"dispute 1.*done more.*\n +e7 .*dispute 2.*at version 2: allowed", listed, re.S
    )


def test_the_case_goes_from_complaint_to_report(reader):
    (reader.folder / "receipts").mkdir()
    with Client(reader.server.address, receipts=reader.folder / "receipts") as client:
        case = client.scenario("animals", "poison-meets-bite")
        created = client.create_game(case.options, packs=case.packs, position=case.position)
        ann, ben = (client.join(created, invite) for invite in created.invites)
        ann.play(next(a for a in ann.refresh().legal_actions if "Shell" in a.label))
        ann.dispute(10, "Bite should have hit.")
        reader.values = {"GAME_ID": ann.game_id}
        reader.token = reader.server.grant("judge", "manual-judge")
        _, disputes, _, why, rules, _ = reader.types("auditing.md", "gyoji judge open")
        ben.concede()
    # The move to take back is v4, though the dispute is v5.
    assert re.search(r"have hit.*\nv4 .*Shell.*\n +e10 .*Shell is destroyed", disputes, re.S)
    assert ("A7.9" in why, "A7.8r" in rules) == (True, True)
    _, verdict, _ = reader.types("auditing.md", "gyoji audit case")
    proved = verdict.partition("Not proved")[0]
    assert re.findall(r"(?m)^  (key|receipts) ", proved) == ["key", "receipts"]
    assert "Poison adds none" in (reader.folder / "case.html").read_text(encoding="utf-8")
