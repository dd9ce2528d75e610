"""Crazy Eights, for two to six players."""

from gyoji_domain.authoring import (
    BrokenInvariant,
    Rules,
    Shuffled,
    Text,
    Visibility,
    load_proto,
    places_by,
    public,
    showing,
)

pb = load_proto(__package__, "eights.proto")

SUITS = "♠♥♦♣"
PACK = [rank + suit for suit in SUITS for rank in [*"A23456789", "10", *"JQK"]]
HAND_SIZE = 5
MOST_MOVES = 500


class CrazyEights(Rules):
    id = "eights"
    messages = pb
    title = Text(en="Crazy Eights")
    summary = Text(en="Follow suit or rank, and be the first with no cards left.")
    primer = ("E1", "E3", "E4", "E5")
    seat_range = (2, 6)
    visibility = Visibility(
        {
            pb.Drew: showing("seat", to_owner=("card",)),
            pb.TurnedUp: public,
            pb.Played: public,
            pb.Passed: public,
            pb.Left: public,
        }
    )

    def start(self, table, decks):
        self.set_position(table, pb.Position(players=[pb.Player()] * self.seats), "E2")
        shuffled = table.shuffle("stock", PACK, "E2")
        for seat in [*range(self.seats)] * HAND_SIZE:
            table.emit(pb.Drew(seat=seat, card=table.state.stock[0]), "E2", cause=shuffled)
        table.emit(pb.TurnedUp(card=table.state.stock[0]), "E2", cause=shuffled)

    def waiting_for(self, state):
        return [state.turn]

    def legal(self, state, seat):
        if seat != state.turn:
            return []
        plays = []
        for card in state.players[seat].hand:
            if card[:-1] == "8":
                plays += [pb.Play(card=card, suit=suit) for suit in SUITS]
            elif card[-1] == state.suit or card[:-1] == state.discards[-1][:-1]:
                plays.append(pb.Play(card=card))
        can_draw = not state.has_drawn and (state.stock or len(state.discards) > 1)
        return plays or [pb.Draw() if can_draw else pb.Pass()]

    def decide(self, table, seat, command):
        state = table.state
        match command:
            case pb.Play(card=card, suit=suit):
                played = pb.Played(seat=seat, card=card, suit=suit or card[-1])
                event = table.emit(played, "E4" if suit else "E3")
            case pb.Draw():
                if not state.stock:
                    table.shuffle("stock", state.discards[:-1], "E6")
                event = table.emit(pb.Drew(seat=seat, card=state.stock[0]), "E5")
            case pb.Pass():
                event = table.emit(pb.Passed(seat=seat), "E5")
        scores = self.scores_so_far(state)
        if not state.players[seat].hand:
            table.end("HAND_EMPTY", "E1", scores=scores, places=places_by(scores), cause=event)
        if state.moves >= MOST_MOVES:
            table.end("TOO_LONG", "E8", scores=scores, places=places_by(scores), cause=event)

    def scores_so_far(self, state):
        return [-len(player.hand) for player in state.players]

    def evolve(self, state, event):
        match event:
            case Shuffled(order=order):
                state.stock[:] = order
                state.discards[:] = [card for card in state.discards if card not in order]
            case pb.Drew(seat=seat, card=card):
                state.stock.remove(card)
                state.players[seat].hand.append(card)
                state.has_drawn = True
            case pb.TurnedUp(card=card):
                state.stock.remove(card)
                state.discards.append(card)
                state.suit, state.has_drawn = card[-1], False
            case pb.Played(seat=seat, card=card, suit=suit):
                state.players[seat].hand.remove(card)
                state.discards.append(card)
                state.suit = suit
                self.end_turn(state)
            case pb.Passed():
                self.end_turn(state)
            case pb.Left(seat=seat):
                state.players[seat].out = True
                if seat == state.turn:
                    self.end_turn(state)

    def end_turn(self, state):
        others = [(state.turn + step) % self.seats for step in range(1, self.seats + 1)]
        state.turn = next(seat for seat in others if not state.players[seat].out)
        state.has_drawn = False
        state.moves += 1

    def view(self, state, viewer):
        view = pb.View(suit=state.suit, stock=len(state.stock), discards=state.discards)
        view.top = state.discards[-1] if state.discards else ""
        view.turn_seat, view.has_drawn, view.moves = state.turn, state.has_drawn, state.moves
        for seat, player in enumerate(state.players):
            hand = player.hand if viewer.knows(seat) else []
            view.players.add(cards=len(player.hand), hand=hand, out=player.out)
        return view

    def imagine(self, view, stream):
        seen = {*view.discards, *(card for player in view.players for card in player.hand)}
        unseen = iter(stream.shuffled(card for card in PACK if card not in seen))
        position = pb.Position(suit=view.suit, discards=view.discards, turn=view.turn_seat)
        position.has_drawn, position.moves = view.has_drawn, view.moves
        for player in view.players:
            hand = player.hand or [next(unseen) for _ in range(player.cards)]
            position.players.add(hand=hand, out=player.out)
        position.stock.extend(next(unseen) for _ in range(view.stock))
        return position

    def reshuffle(self, table, rule, cause):
        table.shuffle("stock", table.state.stock, rule, cause=cause)

    def seat_out(self, table, seat, cause):
        table.emit(pb.Left(seat=seat), "E7", cause=cause)

    def check_invariants(self, state):
        cards = [*state.stock, *state.discards, *(c for p in state.players for c in p.hand)]
        if len(cards) != len(set(cards) & set(PACK)):
            raise BrokenInvariant("A card is there twice, or is not of the pack.")
        if len(state.players) != self.seats or not state.discards:
            raise BrokenInvariant(f"There must be {self.seats} hands and a discard.")

    def describe(self, event, voice):
        match event:
            case pb.TurnedUp(card=card):
                return f"{card} was turned up."
            case pb.Drew(seat=seat, card=card):
                return f"{voice.player(seat)} drew {card or 'a card'}."
            case pb.Played(seat=seat, card=card, suit=suit):
                named = f" and named {suit}" if card[:-1] == "8" else ""
                return f"{voice.player(seat)} played {card}{named}."
            case pb.Passed(seat=seat):
                return f"{voice.player(seat)} passed."
            case pb.Left(seat=seat):
                return f"{voice.player(seat)} will be skipped."

    def labels(self, view, commands, voice):
        def label(command):
            if not isinstance(command, pb.Play):
                return "Draw a card" if isinstance(command, pb.Draw) else "Pass"
            return f"Play {command.card}" + (f" and name {command.suit}" if command.suit else "")

        return [label(command) for command in commands]
