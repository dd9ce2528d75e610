"""Tally, a package written against the second release. It must keep working.

Unlike the example game it takes amendments, and it leaves a seat that is out to the referee.
"""

from gyoji_domain.authoring import Rules, Text, Visibility, load_proto, public

pb = load_proto(__package__, "tally.proto")

GOAL = 40


class Tally(Rules):
    id = "tally"
    messages = pb
    title = Text(en="Tally")
    seats = 3
    visibility = Visibility({pb.Added: public})

    def start(self, table, decks):
        self.set_position(table, pb.Position(), "T1")

    def waiting_for(self, state):
        return [state.turn]

    def legal(self, state, seat):
        return [pb.Add(amount=amount) for amount in (3, 1, 2) if seat == state.turn]

    def decide(self, table, seat, command):
        added = table.emit(pb.Added(seat=seat, amount=command.amount), "T1")
        if table.state.total >= GOAL:
            table.end("GOAL_REACHED", "T2", winners=[seat], cause=added)

    def evolve(self, state, event):
        state.total += event.amount
        state.turn = (event.seat + 1) % self.seats

    def view(self, state, viewer):
        return pb.View(total=state.total, turn=state.turn)

    def imagine(self, view, stream):
        return pb.Position(total=view.total, turn=view.turn)

    def reshuffle(self, table, rule, cause):
        """Nothing is hidden."""

    def amend(self, table, amendments, rule, cause):
        for change in amendments:
            position = pb.Position(total=change.total, turn=table.state.turn)
            self.set_position(table, position, rule, cause)
