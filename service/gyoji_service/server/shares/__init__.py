"""Sharing out what all callers use, so that no stranger can take it from the others.

Strangers together get half of anything at most, and one of them a small part of that.
"""

from gyoji_service.server.shares.allowance import Allowance
from gyoji_service.server.shares.parties import Party, Standing, one_part, strangers_half
from gyoji_service.server.shares.pool import Pool
from gyoji_service.server.shares.turns import Turns

__all__ = ["Allowance", "Party", "Pool", "Standing", "Turns", "one_part", "strangers_half"]
