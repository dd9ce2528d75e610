"""Hearts with no appraisal. Its scores are penalties, and change only as a deal ends."""

from gyoji_domain.authoring import Rules, Shuffled, Text, Visibility, load_proto, places_by, public

pb = load_proto(__package__, "hearts.proto")

PACK = [rank + suit for suit in "♣♦♠♥" for rank in "23456789TJQKA"]


class Hearts(Rules):
    id = "hearts"
    messages = pb
    title = Text(en="Hearts")
    seats = 4
    visibility = Visibility({pb.Played: public})

    def start(self, table, decks):
        self.set_position(table, pb.Position(players=[{}] * 4), "H1")
        table.shuffle("pack", PACK, "H1")

    def waiting_for(self, state):
        return [state.turn]

    def legal(self, state, seat):
        hand, played = state.players[seat].hand if seat == state.turn else [], state.played
        led = played[-(len(played) % 4)][1] if len(played) % 4 else ""
        return [pb.Play(card=card) for card in [card for card in hand if card[1] == led] or hand]

    def decide(self, table, seat, command):
        table.emit(pb.Played(card=command.card), "H2")
        if len(table.state.played) == len(PACK):
            scores = [player.score for player in table.state.players]
            if max(scores) >= (self.options.target or 100):
                table.end("TARGET", "H3", scores=scores, places=places_by([-n for n in scores]))
            table.shuffle("pack", PACK, "H1")

    def evolve(self, state, event):
        if isinstance(event, Shuffled):
            state.played[:] = []
            for seat, player in enumerate(state.players):
                player.hand[:] = event.order[seat::4]
            return
        state.players[state.turn].hand.remove(event.card)
        state.played.append(event.card)
        state.turn = (state.turn + 1) % 4
        if len(state.played) % 4 == 0:
            trick = state.played[-4:]
            best = max((card for card in trick if card[1] == trick[0][1]), key=PACK.index)
            state.turn = (state.turn + trick.index(best)) % 4
            state.players[state.turn].taken += sum((c[1] == "♥") + 13 * (c == "Q♠") for c in trick)
        for player in state.players if len(state.played) == len(PACK) else ():
            player.score, player.taken = player.score + player.taken, 0

    def view(self, state, viewer):
        view = pb.View(players=state.players, played=state.played, turn=state.turn)
        for seat, player in enumerate(view.players):
            if not viewer.knows(seat):
                player.hand[:] = ["?"] * len(player.hand)
        return view

    def imagine(self, view, stream):
        position = pb.Position(players=view.players, played=view.played, turn=view.turn)
        seen = {*view.played, *(card for player in view.players for card in player.hand)}
        unseen = iter(stream.shuffled(card for card in PACK if card not in seen))
        for player in position.players:
            player.hand[:] = [next(unseen) if card == "?" else card for card in player.hand]
        return position

    def reshuffle(self, table, rule, cause):
        pass
