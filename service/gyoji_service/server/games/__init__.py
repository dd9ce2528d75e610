"""The games in memory, and committing to them."""
