"""A small Spades: two pairs, 24 cards and three deals."""

from gyoji_domain.authoring import (
    AnyNumber,
    Candidate,
    Choice,
    Choose,
    Rules,
    Shuffled,
    Text,
    Visibility,
    load_proto,
    public,
    showing,
)

pb = load_proto(__package__, "spades.proto")

PACK = [rank + suit for suit in "♣♦♥♠" for rank in ["9", "10", *"JQKA"]]
HAND_SIZE = 6
DEALS = 3


class Spades(Rules):
    id = "spades"
    messages = pb
    title = Text(en="Small Spades")
    summary = Text(en="Bid with your partner, and take that many tricks.")
    primer = ("P6", "P2", "P3", "P4", "P5")
    seats = 4
    teams = ((0, 2), (1, 3))
    visibility = Visibility(
        {
            pb.Passed: showing("seat", to_owner=("card",)),
            **dict.fromkeys((pb.LeadDrawn, pb.BidMade, pb.Played, pb.TrickWon, pb.Scored), public),
        }
    )

    def start(self, table, decks):
        self.set_position(table, pb.Position(players=[pb.Player()] * 4), "P1")
        self.deal(table)

    def deal(self, table):
        table.shuffle("pack", PACK, "P1")
        table.emit(pb.LeadDrawn(seat=table.pick(4, "lead")), "P1")

    def waiting_for(self, state):
        if state.passing:
            return [seat for seat, player in enumerate(state.players) if not player.passed]
        return [state.turn_seat]

    def moving_independently(self, state):
        return range(4) if state.passing else ()

    def choice(self, state, seat, voice):
        if not state.passing or state.players[seat].passed:
            return None
        cards = [Candidate(id=c, label=c, card_id=c, copies=1) for c in state.players[seat].hand]
        prompt = "Pass a card to your partner."
        return Choice(prompt=prompt, candidates=cards, minimum=1, maximum=1, rule="P2")

    def legal(self, state, seat):
        player = state.players[seat]
        if seat not in self.waiting_for(state):
            return []
        if state.passing:
            return [Choose(picks=[card]) for card in player.hand]
        if not player.HasField("bid"):
            return [AnyNumber(pb.Bid(), "tricks", 0, HAND_SIZE)]
        following = [card for card in player.hand if state.trick and card[-1] == state.trick[0][-1]]
        return [pb.Play(card=card) for card in following or player.hand]

    def decide(self, table, seat, command):
        match command:
            case Choose(picks=[card]):
                table.emit(pb.Passed(seat=seat, card=card), "P2")
            case pb.Bid(tricks=tricks):
                table.emit(pb.BidMade(seat=seat, tricks=tricks), "P3")
            case pb.Play(card=card):
                played = table.emit(pb.Played(seat=seat, card=card), "P4")
                if len(table.state.trick) == 4:
                    self.finish_trick(table, played)

    def finish_trick(self, table, cause):
        state, led = table.state, table.state.trick[0][-1]
        powers = [(card[-1] == "♠", card[-1] == led, PACK.index(card)) for card in state.trick]
        winner = (state.turn_seat + powers.index(max(powers))) % 4
        cause = table.emit(pb.TrickWon(seat=winner), "P4", cause=cause)
        if state.players[0].hand:
            return
        points = [self.points([state.players[seat] for seat in team]) for team in self.teams]
        cause = table.emit(pb.Scored(points=points * 2), "P5", cause=cause)
        if state.deal < DEALS:
            self.deal(table)
            return
        scores = [player.score for player in state.players]
        winners = [] if scores[0] == scores[1] else [scores.index(max(scores))]
        table.end("LAST_DEAL", "P6", winners=winners, draw=not winners, scores=scores, cause=cause)

    def points(self, pair):
        bid, tricks = sum(p.bid for p in pair), sum(p.tricks for p in pair)
        return 10 * bid + tricks - bid if tricks >= bid else -10 * bid

    def evolve(self, state, event):
        players = state.players
        match event:
            case Shuffled(order=order):
                for seat, player in enumerate(players):
                    hand = sorted(order[seat::4], key=PACK.index)
                    player.CopyFrom(pb.Player(hand=hand, score=player.score))
                state.played[:], state.deal, state.passing = [], state.deal + 1, True
            case pb.LeadDrawn(seat=seat):
                state.turn_seat = seat
            case pb.Passed(seat=seat, card=card):
                players[seat].hand.remove(card)
                players[seat].passed.append(card)
                state.passing = not all(player.passed for player in players)
                for seat, player in enumerate([] if state.passing else players):
                    player.hand.append(players[(seat + 2) % 4].passed.pop())
            case pb.BidMade(seat=seat, tricks=tricks):
                players[seat].bid, state.turn_seat = tricks, (seat + 1) % 4
            case pb.Played(seat=seat, card=card):
                players[seat].hand.remove(card)
                state.trick.append(card)
                state.turn_seat = (seat + 1) % 4
            case pb.TrickWon(seat=seat):
                players[seat].tricks += 1
                state.played.extend(state.trick)
                state.trick[:], state.turn_seat = [], seat
            case pb.Scored(points=points):
                for player, gained in zip(players, points, strict=True):
                    player.score += gained

    def view(self, state, viewer):
        view = pb.View.FromString(self.position(state).SerializeToString())
        for seat, player in enumerate(view.players):
            for cards in () if viewer.knows(seat) else (player.hand, player.passed):
                cards[:] = ["?"] * len(cards)
        return view

    def imagine(self, view, stream):
        position = pb.Position.FromString(view.SerializeToString())
        piles = [cards for player in position.players for cards in (player.hand, player.passed)]
        seen = {*view.trick, *view.played, *(card for cards in piles for card in cards)}
        unseen = iter(stream.shuffled(card for card in PACK if card not in seen))
        for cards in piles:
            cards[:] = [next(unseen) if card == "?" else card for card in cards]
        return position

    def reshuffle(self, table, rule, cause):
        """Every card is dealt, so there is nothing to shuffle."""

    def labels(self, view, commands, voice):
        def label(command):
            match command:
                case pb.Bid(tricks=tricks):
                    return f"Bid {tricks}"
                case pb.Play(card=card):
                    return f"Play {card}"
            return f"Pass {' '.join(command.picks)}"  # A refused answer may have no pick, or two.

        return [label(command) for command in commands]
