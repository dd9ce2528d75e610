"""Who sees what of each event (A1.7)."""

from google.protobuf.message import Message

from gyoji.api.animals.v1 import event_pb2 as events
from gyoji_domain.animals.legality.choices import AMONG_HIDDEN_CARDS
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.engine.visibility import Visibility, only, public, showing

_OPEN = (
    events.RedrawOffered,
    events.FirstPlayerPicked,
    events.TurnStarted,
    events.TurnEndDeclared,
    events.TurnEnded,
    events.EnergyPaid,
    events.AbilityUsed,
    events.AttackDeclared,
    events.AttackStopped,
    events.AnimalDamaged,
    events.AnimalPoisoned,
    events.AnimalHealed,
    events.DamageSet,
    events.LifeChanged,
    events.AnimalModified,
    events.StatsChanged,
    events.AnimalSubmerged,
    events.AnimalSurfaced,
    events.Exhausted,
    events.Readied,
    events.ChoiceAsked,
    events.WindowOpened,
    events.WindowPassed,
    events.PlayResumed,
    events.TargetsRolled,
    events.AnimalTransformed,
    events.PlayerProtected,
    events.DamagePrevented,
    events.CardsPutUnder,
    events.EquipmentModified,
    events.CountersChanged,
)
_OPEN_IN_A_SHUFFLE = frozenset({"seat", "size", "seen_top", "seen_bottom"})
_OPEN_IN_A_POSITION = frozenset({"turn", "turn_seat", "field", "playing", "pause", "next_id"})
_OPEN_ON_A_SIDE = frozenset({
    "life", "animals", "energy", "equipment", "drop_zone", "excluded", "instant_energy", "charged",
    "attacked", "passed", "may_redraw", "fallen", "protections", "known_cards", "seen_top",
    "seen_bottom",
})  # fmt: skip

_secret_move = showing("seat", "move", "from_zone", "to_zone", "secret", to_owner=("card",))
_secret_choice = showing("seat", "topic", "count", to_owner=("picks",))


def _deck_shuffled(event: events.DeckShuffled, viewer: Viewer) -> Message:
    shown = only(event, _OPEN_IN_A_SHUFFLE)
    if viewer.knows_all_of(event.seat):
        shown.deck_list.extend(sorted(event.order))
    return shown


def _cards_seen(event: events.CardsSeen, viewer: Viewer) -> Message:
    return event if viewer.knows_all_of(event.seat) else only(event, frozenset({"seat", "count"}))


def _card_moved(event: events.CardMoved, viewer: Viewer) -> Message:
    return _secret_move(event, viewer) if event.secret else event


def _choice_made(event: events.ChoiceMade, viewer: Viewer) -> Message:
    return _secret_choice(event, viewer) if event.topic in AMONG_HIDDEN_CARDS else event


def _position_set(event: events.PositionSet, viewer: Viewer) -> Message:
    shown = events.PositionSet(position=only(event.position, _OPEN_IN_A_POSITION))
    for seat, side in enumerate(event.position.players):
        known = _OPEN_ON_A_SIDE | {"hand"} if viewer.knows(seat) else _OPEN_ON_A_SIDE
        shown.position.players.append(only(side, known))
        deck_list = sorted(side.deck) if viewer.knows_all_of(seat) else ()
        shown.hidden.add(hand_size=len(side.hand), deck_size=len(side.deck), deck_list=deck_list)
    return shown


VISIBILITY = Visibility(
    {
        **dict.fromkeys(_OPEN, public),
        events.DeckShuffled: _deck_shuffled,
        events.CardsDrawn: showing("seat", "count", to_owner=("cards",)),
        events.CardsSeen: _cards_seen,
        events.RedrawChosen: showing("seat", "count", to_owner=("cards",)),
        events.CardMoved: _card_moved,
        events.ChoiceMade: _choice_made,
        events.PositionSet: _position_set,
    }
)
