"""Wager, a package written against the third release. It must keep working.

It has teams and scores, its seats move at once, and a move leaves a number open.
"""

from gyoji_domain.authoring import AnyNumber, Rules, Text, Visibility, load_proto, public

pb = load_proto(__package__, "wager.proto")

GOAL, MOST = 3, 50


class Wager(Rules):
    id = "wager"
    messages = pb
    title = Text(en="Wager")
    seats = 4
    teams = ((0, 2), (1, 3))
    visibility = Visibility({pb.Guessed: public, pb.Rolled: public})

    def start(self, table, decks):
        self.set_position(table, pb.Position(scores=[0] * self.seats), "W1")

    def waiting_for(self, state):
        return sorted({*range(self.seats)} - {guess.seat for guess in state.guesses})

    def moving_independently(self, state):
        return self.waiting_for(state)

    def legal(self, state, seat):
        return [AnyNumber(pb.Guess(), "number", -MOST, MOST)] * (seat in self.waiting_for(state))

    def decide(self, table, seat, command):
        table.emit(pb.Guessed(seat=seat, number=command.number), "W1")
        if len(table.state.guesses) == self.seats:
            table.emit(pb.Rolled(number=table.pick(2 * MOST + 1, "roll") - MOST), "W2")
            scores = table.state.scores
            if winners := [each for each, score in enumerate(scores) if score == GOAL]:
                table.end("GOAL_REACHED", "W3", winners=winners, scores=scores)

    def evolve(self, state, event):
        if isinstance(event, pb.Guessed):
            state.guesses.append(event)
            return
        nearest = min(state.guesses, key=lambda guess: abs(guess.number - event.number))
        for seat in self.teams[nearest.seat % 2]:
            state.scores[seat] += 1
        del state.guesses[:]

    def view(self, state, viewer):
        return pb.View(guesses=state.guesses, scores=state.scores)

    def imagine(self, view, stream):
        return pb.Position(guesses=view.guesses, scores=view.scores)

    def reshuffle(self, table, rule, cause):
        """Nothing is hidden."""
