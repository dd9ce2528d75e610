"""What games from other packages need: their protos, their place in the envelopes, and defaults."""
