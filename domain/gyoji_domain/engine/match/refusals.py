"""The house rules' refusals that several actions share, or that a server tells apart."""

from gyoji_domain.engine.errors import Refusal

NO_SUCH_SEAT = Refusal("NO_SUCH_SEAT", "G1.2", malformed=True)
NOT_STARTED = Refusal("NOT_STARTED", "G1.3")
GAME_OVER = Refusal("GAME_OVER", "G1.3")
STALE = Refusal("STALE_VERSION", "G1.4")
WRONG_ACTOR = Refusal("WRONG_ACTOR", "G1.7")
TOO_MANY_DISPUTES = Refusal("TOO_MANY_DISPUTES", "G3.1")
RECORD_RELEASED = Refusal("RECORD_RELEASED", "G3.4")
TOO_MANY_OFFERS = Refusal("TOO_MANY_OFFERS", "G4.1")
SEAT_OUT = Refusal("SEAT_OUT", "G7.1")
