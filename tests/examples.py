"""Games from other packages, installed for the tests without pip."""

import os
from pathlib import Path

EXAMPLE = Path(__file__).parents[1] / "docs/examples/crazy-eights"
INSTALLED = Path(__file__).parent / "installed"
"""What pip would write for the example. On the path beside `EXAMPLE`, it installs it."""

WITH_EIGHTS = {"PYTHONPATH": os.pathsep.join(map(str, (EXAMPLE, INSTALLED)))}
"""The environment of a process that has the example."""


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
