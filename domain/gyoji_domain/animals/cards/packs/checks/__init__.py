"""Whether the cards of a pack make sense, from a whole card down to its selectors."""
