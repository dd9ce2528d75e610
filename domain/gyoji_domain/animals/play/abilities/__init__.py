"""Resolving an ability: its steps, its targets and its effects."""
