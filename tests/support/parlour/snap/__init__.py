"""Seat 0 names a stake and turns up cards. A slap gains 3 on a jack, and loses 1 on any other."""

from gyoji_domain.authoring import AnyNumber, Rules, Text, Visibility, load_proto, places_by, public

pb = load_proto(__package__, "snap.proto")

FLIPS = 12


class Snap(Rules):
    id = "snap"
    messages = pb
    title = Text(en="Snap")
    seat_range = (2, 6)
    visibility = Visibility(dict.fromkeys((pb.Flipped, pb.Slapped, pb.Raised), public))

    def __init__(self, options=None, packs=None):
        super().__init__(options, packs)
        if size := self.options.team_size:
            self.teams = [tuple(range(n, n + size)) for n in range(0, self.seats, size)]

    def start(self, table, decks):
        self.set_position(table, pb.Position(scores=[0] * self.seats), "N1")

    def waiting_for(self, state):
        return range(self.seats) if state.top and self.options.waits_for_all else [0]

    def legal(self, state, seat):
        if not state.HasField("stake"):
            return [AnyNumber(pb.Raise(amount=10), "amount", -5, 500)] if seat == 0 else []
        return [pb.Flip()] * (seat == 0) + [pb.Slap()] * bool(state.top)

    def decide(self, table, seat, command):
        state = table.state
        if isinstance(command, pb.Raise):
            table.emit(pb.Raised(amount=command.amount), "N1")
        elif isinstance(command, pb.Slap):
            table.emit(pb.Slapped(seat=seat), "N2", cause=None)
        elif state.flips < FLIPS:
            table.emit(pb.Flipped(card=("J♠", "2♠")[table.pick(2, "card")]), "N1")
        else:
            table.end("NO_CARDS", "N3", scores=state.scores, places=places_by(state.scores))

    def evolve(self, state, event):
        match event:
            case pb.Raised(amount=amount):
                state.stake = amount
            case pb.Flipped(card=card):
                state.top, state.flips = card, state.flips + 1
            case pb.Slapped(seat=seat):
                state.scores[seat] += 3 if state.top == "J♠" else -1
                state.top = ""

    def view(self, state, viewer):
        return pb.View.FromString(self.position(state).SerializeToString())

    def imagine(self, view, stream):
        return pb.Position.FromString(view.SerializeToString())

    def reshuffle(self, table, rule, cause):
        pass

    def labels(self, view, commands, voice):
        return [
            f"Raise by {c.amount}" if isinstance(c, pb.Raise) else type(c).__name__
            for c in commands
        ]
