"""What each page takes for granted, and what should come of following it.

A page's stage is the function with its name. It plays the other people, and lets the reader
read on. Whatever it leaves is read afterwards.
"""

import json
import os
import re
import shutil
import socket
import sys
from datetime import date, timedelta
from importlib import import_module
from pathlib import Path

from google.protobuf import json_format

from gyoji_client import Client, Command, Policy, SeatSetup
from tests.docs.pages import ROOT
from tests.docs.reader import Reader
from tests.domain.audit.games import buried_and_rewound, copy_of, forged
from tests.support.certificates import self_signed
from tests.support.examples import EXAMPLE
from tests.support.postgres import Postgres
from tests.support.sdk_games import FLOCK, card, first, solitaire

ADDRESS = "localhost:50051"
ENDING = re.compile(r"won|lost|draw")

# By how they start.
UNRUNNABLE = {
    "make test": "It is what runs this test.",
    "docker ": "It needs Docker's daemon and a registry.",
    "python3 -m venv /opt/": "It writes to the machine's /opt.",
    "/opt/gyoji/": "It writes to the machine's /opt.",
    "useradd ": "It adds a user to the machine.",
    "cp docs/deploy/gyoji.service /etc/": "It writes to the machine's /etc.",
    "systemctl ": "It needs a running systemd.",
    "sudo -u gyoji ": "It needs the user that `useradd` adds.",
}
# Their `text` blocks are drawings for people, with nothing to run.
DRAWN = {"architecture.md"}


def data_folder():
    return Path.home() / ".local/share/gyoji"


def play_sheep(reader, options="--new"):
    """A whole game in the terminal, which keeps its token and receipts."""
    screen = reader.shell(f"gyoji play sheep {options}", typed="1\n" * 1000)
    return re.search(r"^Game (\w+)", screen, re.M)[1]


def readme(reader):
    reader.until("gyoji export")
    reader.values["GAME_ID"] = play_sheep(reader, "--seed reader")
    assert reader.through("gyoji demo").count("\nok  ") == 6


def command_line(reader):
    reader.serve()
    assert "--join" in reader.through("my-deck.txt --clock", interrupt_at="--invite")
    reader.through("--listed", interrupt_at="Game ")
    reader.values["GAME_ID"] = game_id = play_sheep(reader, "--seed reader")
    listed = reader.through("gyoji games")
    assert (game_id in listed, listed.count(" sheep"), listed.count(" animals")) == (True, 2, 3)
    assert ENDING.search(reader.through("gyoji watch"))
    assert "sheep: version 12," in reader.through("gyoji replay")
    assert "A7.9" in reader.through("gyoji rules")


def clients(reader):
    reader.serve()
    for example in ("play_sheep.py", "bot.py", "two_players.py"):
        assert ENDING.search(reader.through(example).splitlines()[-1])
    assert reader.through("new Gyoji").endswith("sound: true\n")
    assert reader.through("call SubmitCommand").startswith('"Ann played ')
    assert '"version": 3' in reader.through("GameService/GetGame")
    assert reader.through('"deck"') == '"GAME_STATUS_RUNNING"\n'
    sys.path.append(str(EXAMPLE))
    pb = import_module("crazy_eights").pb
    command, inner = json_format.Parse(reader.take('"@type"'), Command()), pb.Command()
    assert command.other.Unpack(inner)
    assert inner.play.card == "8♥"
    assert reader.through("rpc_status").startswith("NOT_FOUND NO_SUCH_GAME ")


def hosting(reader):
    reader.serve()
    assert reader.through("best_of_three.py").splitlines() == [
        "Game 1: A player did not come in time. Ann won.",
        "Game 2: Bob goes first.",
        "Game 2: A player conceded. Bob won.",
        "Game 3: Ann goes first.",
        "Game 3: The players agreed to end the game. The game is drawn.",
        "Ann 1, Bob 1",
    ]
    assert len(list(reader.folder.glob("*.gyoji"))) == 3
    reader.shell('for record in *.gyoji; do gyoji verify "$record"; done')

    listed = reader.through("lobby create").split()[1]
    reader.values["GAME_ID"] = labelled = reader.through("lobby create").split()[1]
    assert listed in reader.through("lobby list")
    assert labelled in reader.through("lobby list")
    created = json.loads(reader.through("CreateGame"))
    [game] = json.loads(reader.through("ListGames"))["games"]
    assert (game["gameId"], game["playerIds"]) == (created["gameId"], ["u1", "u2"])

    key = reader.shell("echo $GYOJI_HOST_KEY").strip()
    with Client(ADDRESS, token=key) as club, Client(ADDRESS) as players:
        created = club.create_game("animals", clock=600, policy=Policy(hold_record=True))
        for invite in created.invites:
            players.join(created, invite, deck="ocean")
        reader.values["GAME_ID"] = created.game_id
        reader.until("host release")
        players.resume(created.game_id, club.host(created.game_id).reissue(0)).concede()
    reader.through("lobby feed", interrupt_at="FEED_KIND_RELEASED")
    assert json.loads(reader.through("max_wait")) == {}
    assert "u1: your move in " in reader.through("notifier.py")


def cards(reader):
    assert "4 cards, no faults" in reader.through("cards check")
    assert "4 Shoebill" in reader.through("deck check")
    assert "Shoebill" in reader.through("simulate")
    assert "The game is kept" in reader.through("gyoji play")
    assert re.search("^[0-9a-f]{64}$", reader.through("pack send"), re.M)


def bots(reader):
    assert reader.through("import deal").startswith("Winners: [")
    assert re.match(r"v\d+: seat \d chose ", reader.through("import step_through"))
    assert "mybot:choose" in reader.through("mybot:choose")


def your_own_game(reader):
    assert re.search(r"\d+ passed", reader.through("pytest docs/"))


partners_and_bids = your_own_game


def check_receipts_as_saved(reader, clean):
    files = sorted((reader.folder / "receipts").glob("*.jsonl"))
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    saved, check = reader.folder / "saved", 'node check.mjs game.gyoji "$(cat server.key)" saved'
    saved.write_bytes(b"".join(f"{line}\r\n\r\n".encode("utf-8-sig") for line in lines))
    assert reader.shell(check) == clean
    saved.write_text("\n".join(lines), "utf-16")
    assert "not valid for encoding utf-8" in reader.shell(check, status=1)


def auditing(reader):
    reader.serve()
    reader.values["GAME_ID"] = play_sheep(reader)
    shutil.copytree(data_folder() / "receipts", reader.folder / "receipts")
    proved = reader.through("gyoji verify game").partition("Not proved")[0]
    assert re.findall(r"(?m)^  (key|receipts) ", proved) == ["key", "receipts"]
    clean = reader.through("node check.mjs")
    assert "outcome: 'sound'" in clean
    check_receipts_as_saved(reader, clean)
    assert "<html" in (reader.folder / "report.html").read_text("utf-8")
    (reader.folder / "old.gyoji").write_bytes(forged(*copy_of(buried_and_rewound(1))))
    reader.through("--under 2", status=1)

    with Client(ADDRESS) as client:
        ann = solitaire(client, position=FLOCK)
        ann.play(card("duplicate"))
        ann.play(first(ann.game))
        reader.values["GAME_ID"] = ann.game_id
        reader.shell(f"GYOJI_TOKEN={ann.token}")
        listed = reader.through("lists the game's disputes")
        assert re.search(r"done more.*\n +e7 .*at version 2: allowed", listed, re.S)

        case = client.scenario("animals", "poison-meets-bite")
        created = client.create_game(
            case.options, packs=case.packs, position=case.position, policy=Policy(hold_record=True)
        )
        ann, _ = (client.join(created, invite) for invite in created.invites)
        ann.play(next(a for a in ann.refresh().legal_actions if "Shell" in a.label))
        ann.dispute(10, "Bite should have hit.")
        reader.values["GAME_ID"] = ann.game_id
        reader.shell("GYOJI_TOKEN=$(gyoji judge add Judy)")
        assert "Bite should have hit." in reader.through("every open dispute")
        assert "Shell is destroyed" in reader.through("all of one game's")
        assert "A7.9" in reader.through("--why e10")
        reader.through("judge put-out")
        assert ann.refresh().outcome.winners == [0]
        reader.through("judge result")
        assert ann.refresh().outcome.winners == [1]


def record_format(reader):
    """The checker that was written from the page alone has every formula, label for label."""
    [checker] = ROOT.glob("tests/**/stranger.py")
    code = checker.read_text("utf-8")
    chance = ("fair", "entropy_commitment", "entropy =", "block(i)", "below")
    for start in ("seal", "seed of", "hash(0)", *chance, "intent", "time of a seat", "request"):
        formula = reader.take(start)
        labels = re.findall(r'"gyoji [\w ]+ v\d"|\w+_ms|u32\(\w\w+\)|\w+\((?=\w+\):)', formula)
        assert labels
        assert [label for label in labels if label not in code] == []


def operations(reader):
    game_id = play_sheep(reader)
    certificate, _ = self_signed(reader.folder)
    certificate.rename(certificate.with_name("chain.pem"))
    assert "Ben" in reader.through("judge list")
    assert "Sound games: 1 of 1." in reader.through("verify --data backup")
    reader.stop_server()
    with Postgres() as postgres:
        postgres.run(postgres.url("postgres"), "CREATE DATABASE gyoji")
        reader.shell(f"PGPORT={postgres.port}")
        reader.through("serve --db")
        with Client(ADDRESS) as client:
            assert client.table(game_id).verify().sound
        reader.stop_server()


def retention(reader):
    for name in ("first", "second"):
        game_id = play_sheep(reader, "--new --data elsewhere")
        reader.shell(f"gyoji export {game_id} --data elsewhere -o {name}.gyoji")
    reader.shell("gyoji key show --data elsewhere > keys.txt")
    reader.serve()
    erased, archived = play_sheep(reader), play_sheep(reader)
    shutil.copy(data_folder() / f"receipts/{erased}.jsonl", reader.folder / "receipts.jsonl")
    with Client(ADDRESS, token=reader.shell("gyoji key add club 2>/dev/null").strip()) as club:
        members = solitaire(club, seats=[SeatSetup(player_id="member-17")])
        members.concede()
    later = date.today() + timedelta(days=2)
    reader.values = {"GAME_ID": erased, "DIR": str(data_folder()), "DATE": str(later)}
    assert erased in reader.through("erases nothing", status=2)
    assert members.game_id in reader.through("member-17")
    reader.through("store archive")
    assert [file.stem for file in (reader.folder / "records").glob("*.gyoji")] == [archived]
    reader.through("store import")
    with Client(ADDRESS) as client:
        assert client.table(game_id).get().imported


def replays(reader):
    reader.serve()
    reader.values["GAME_ID"] = play_sheep(reader)
    assert "Saved public.html" in reader.through("--spectator")
    created = reader.through("--broadcast-delay")
    reader.values["BROADCAST_ID"] = re.search(r"Game: (\w+)", created)[1]
    assert ENDING.search(reader.through("gyoji watch"))
    assert "Games exported: 2." in reader.through("store export")
    assert "win_rate" in reader.through("for query in")


def read(page):
    """Follow a page, from the current folder."""

    def skipped(step):
        drawn = page.name in DRAWN and step.language == "text"
        return drawn or step.text.startswith(tuple(UNRUNNABLE))

    for port in (8080, 50051):  # The commands must not reach somebody else's server.
        socket.create_server(("127.0.0.1", port)).close()
    with Reader(page, Path.cwd(), skipped) as reader:
        globals().get(page.stem.lower().replace("-", "_"), Reader.finish)(reader)
        reader.finish()


if __name__ == "__main__":
    os.chdir(sys.argv[2])
    read(Path(sys.argv[1]))
