"""A game with all that Crazy Eights lacks: a choice, amendments, a catalog, and markup as text."""

from gyoji_domain.authoring import (
    Candidate,
    Choice,
    Choose,
    Rules,
    Shuffled,
    Text,
    Visibility,
    load_proto,
    public,
)

pb = load_proto(__package__, "bazaar.proto")

MARKUP = "<img src=x onerror=alert(1)><i>&amp;"
# The last two sort one way by code point, and the other way in UTF-16.
WARES = ["fan", "\uff76", "\U0001f3ee"]


class Bazaar(Rules):
    id = "bazaar"
    messages = pb
    title = Text(en=f"Bazaar {MARKUP}")
    primer = ("B1",)
    seats = 3
    visibility = Visibility({pb.Sold: public, pb.Paid: public})

    def start(self, table, decks):
        table.shuffle("wares", WARES, "B1")

    def waiting_for(self, state):
        return [0]

    def legal(self, state, seat):
        if seat != 0:
            return []
        if state.has_sold:
            return [Choose(picks=[str(other)]) for other in range(self.seats)]
        return [pb.Sell(ware=pb.Ware(id=ware, price=3)) for ware in state.wares]

    def choice(self, state, seat, voice):
        if seat != 0 or not state.has_sold:
            return None
        seats = [Candidate(id=str(n), label=voice.player(n), copies=1) for n in range(self.seats)]
        return Choice(prompt="Who is paid?", candidates=seats, minimum=1, maximum=1, rule="B1")

    def decide(self, table, seat, command):
        if isinstance(command, pb.Sell):
            table.emit(pb.Sold(id=command.ware.id), "B1")
            return
        paid = table.emit(pb.Paid(seat=int(command.picks[0]), coins=3), "B1")
        if not table.state.wares:
            table.end("SOLD_OUT", "B1", winners=[0], cause=paid)

    def evolve(self, state, event):
        match event:
            case Shuffled(order=order):
                state.wares[:] = order
                state.coins[:] = state.coins or [0] * self.seats
            case pb.Sold():
                state.wares.remove(event.id)
                state.has_sold = True
            case pb.Paid():
                state.coins[event.seat] += event.coins
                state.has_sold = False

    def view(self, state, viewer):
        wares = sorted(state.wares) if viewer.knows(0) else []
        return pb.View(
            hand=[pb.Ware(id=ware, price=3) for ware in wares],
            coins_by_seat=state.coins,
            motto=Text(en=MARKUP),
            weather=self.options.weather,
            has_sold=state.has_sold,
        )

    def imagine(self, view, stream):
        wares = [ware.id for ware in view.hand] or WARES
        return pb.Position(wares=wares, coins=view.coins_by_seat, has_sold=view.has_sold)

    def reshuffle(self, table, rule, cause):
        table.shuffle("wares", table.state.wares, rule, cause=cause)

    def amend(self, table, amendments, rule, cause):
        for payment in amendments:
            table.emit(payment, rule, cause=cause)

    def catalog(self, card_ids=None):
        return pb.Catalog(cards=[pb.Card(id="fan", name=Text(en="Fan"), text=Text(en=MARKUP))])
