"""Games from other packages, installed for the tests without pip."""

import os
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "docs/examples/crazy-eights"
INSTALLED = Path(__file__).parent / "installed"
"""What pip would write for the example. On the path beside `EXAMPLE`, it installs it."""

WITH_EIGHTS = {"PYTHONPATH": os.pathsep.join(map(str, (EXAMPLE, INSTALLED)))}
"""The environment of a process that has the example."""

SPADES = EXAMPLE.with_name("spades")
_OWN = Path(__file__).parent / "parlour"
PARLOUR = (_OWN, _OWN / "installed", SPADES, EXAMPLE, INSTALLED)
"""On the path, these install both examples, Hearts and Snap."""

BARE = """
for name in ("seat_out", "check_invariants", "describe", "labels", "visibility", "summary"):
    delattr(CrazyEights, name)
"""
FAULTY = """
class CrazyEights(CrazyEights):
    def decide(self, table, seat, command):
        super().decide(table, seat, command)
        assert command.card != "2♠", "a fault in deciding"

    def describe(self, event, voice):
        assert event != pb.Played(card="4♠", suit="♠"), "a fault in telling"
        return super().describe(event, voice)

    def labels(self, view, commands, voice):
        while pb.Play(card="joker") in commands:
            try:
                while True:
                    pass
            except:
                pass
        return super().labels(view, commands, voice)
"""


def install(folder, package, source=None, **games):
    """Put a package that offers some games in a folder, for `environment`."""
    about = folder / f"{package}-1.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1\n")
    entries = "".join(f"{kind} = {place}\n" for kind, place in games.items())
    (about / "entry_points.txt").write_text(f"[gyoji.games]\n{entries}")
    if source is not None:
        (folder / f"{package}.py").write_text(source, "utf-8")


def environment(*folders):
    return {"PYTHONPATH": os.pathsep.join(map(str, folders))}


def install_variant(folder, kind, more_source):
    """The example under another kind, without its rule book, with some code after its own."""
    package = folder / f"{kind}_game"
    package.mkdir(parents=True)
    proto = (EXAMPLE / "crazy_eights/eights.proto").read_text("utf-8")
    (package / "eights.proto").write_text(proto.replace("eights.v1", f"acme.{kind}.v1"), "utf-8")
    source = (EXAMPLE / "crazy_eights/__init__.py").read_text("utf-8")
    source = source.replace('id = "eights"', f'id = "{kind}"') + "del CrazyEights.primer\n"
    (package / "__init__.py").write_text(source + more_source, "utf-8")
    install(folder, package.name, **{kind: f"{package.name}:CrazyEights"})


def install_odd_games(folder):
    """One with only the required methods, one with faults, and a bad package."""
    install_variant(folder, "bare", BARE)
    install_variant(folder, "faulty", FAULTY)
    install(folder, "broken", "import nothing_of_the_kind", broken="broken:X", sheep="broken:X")
