"""How much work one call of the rules may do, whatever the cards (A8.6s).

Work is counted in steps, never in time, so that every machine decides alike. A step is about as
much as looking at one card.
"""

MOST_STEPS = 400_000
"""To check or to decide a command. An ordinary one takes a few hundred."""
MOST_STEPS_IN_REVISION_1 = 10 * MOST_STEPS
"""It began with no budget, and its games must still verify."""
MOST_STEPS_TO_SHOW = MOST_STEPS // 5
"""To list a seat's commands, and for each of a view's three parts: the table and the two hands."""
STEPS_AN_EVENT = 15


def most_steps(revision: int) -> int:
    return MOST_STEPS if revision > 1 else MOST_STEPS_IN_REVISION_1


class OverBudget(Exception):
    """Unwinds the rules to the call that opened the budget."""
