"""The checks that every game must pass, for pytest. See docs/your-own-game.md."""

import pytest

pytest.register_assert_rewrite("gyoji_testing.secrecy", "gyoji_testing.suite")

from gyoji_testing.playouts import Setup  # noqa: E402
from gyoji_testing.suite import Conformance  # noqa: E402

__all__ = ["Conformance", "Setup"]
