"""Programs that some tests need and pip cannot install."""

import os
import shutil
from pathlib import Path

import pytest


def program(name, how_to_get, folders=()):
    """Its full path. Without it the test is skipped, except in CI, where it fails."""
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    return found or lacks(f"This test needs the program `{name}`. {how_to_get}")


def library(pattern, how_to_get):
    """The same for a file under /usr/lib."""
    found = next(map(str, Path("/usr/lib").glob(pattern)), None)
    return found or lacks(f"This test needs the library {pattern}. {how_to_get}")


def lacks(message):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(message)
