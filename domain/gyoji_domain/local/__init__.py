"""Playing any game in one process, with no server. See docs/bots.md."""

from gyoji_domain.engine.errors import BadInput, Refused
from gyoji_domain.local.dealing import deal
from gyoji_domain.local.game import LocalGame, Turn
from gyoji_domain.local.stepping import Step, step_through

__all__ = ["BadInput", "LocalGame", "Refused", "Step", "Turn", "deal", "step_through"]
