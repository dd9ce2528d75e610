from gyoji_domain.bots.appraisal import Appraisal
from spades import pb


class SpadesAppraisal(Appraisal):
    def worth_trying(self, state, seat, moves):
        """Never bid more tricks than one has spades and aces."""
        most = sum(card[-1] == "♠" or card[0] == "A" for card in state.players[seat].hand)
        return [move for move in moves if not isinstance(move, pb.Bid) or move.tricks <= most]


APPRAISAL = SpadesAppraisal
