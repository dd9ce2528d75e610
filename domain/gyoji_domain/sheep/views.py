"""What viewers see. The one secret is the order of the deck, from player and spectator alike."""

from gyoji.api.sheep.v1 import event_pb2 as pb
from gyoji.api.sheep.v1.view_pb2 import StockPile, View
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.engine.visibility import Visibility, only, public
from gyoji_domain.sheep.cards import fewest_cards
from gyoji_domain.sheep.state import SheepState

_OPEN_IN_A_POSITION = frozenset(
    {"flock", "face_down", "enemy", "hand", "buried", "discard", "removed", "question"}
)
_OPEN_EVENTS = (
    pb.CardPlayed,
    pb.CardsDrawn,
    pb.ChoiceAsked,
    pb.ChoiceMade,
    pb.NothingHappened,
    pb.SheepGained,
    pb.SheepLost,
    pb.SheepMerged,
    pb.SheepPromoted,
    pb.SheepSheltered,
    pb.SheepTurnedUp,
    pb.EnemyGrew,
    pb.CardDiscarded,
    pb.CardRemoved,
    pb.DeckRemoved,
    pb.CardsBuried,
    pb.CardTaken,
    pb.DiscardsReturned,
    pb.EffectCopied,
    pb.CardMoved,
    pb.FlockSet,
    pb.EnemySet,
)


def _deck_shuffled(event: pb.DeckShuffled, viewer: Viewer) -> pb.DeckShuffled:
    return pb.DeckShuffled(size=event.size, buried=event.buried, card_ids=sorted(event.order))


def _position_set(event: pb.PositionSet, viewer: Viewer) -> pb.PositionSet:
    shown = only(event.position, _OPEN_IN_A_POSITION)
    return pb.PositionSet(position=shown, deck_list=sorted(event.position.deck))


VISIBILITY = Visibility(
    {
        **dict.fromkeys(_OPEN_EVENTS, public),
        pb.DeckShuffled: _deck_shuffled,
        pb.PositionSet: _position_set,
    }
)


def view_of(state: SheepState, viewer: Viewer) -> View:
    return View(
        flock=state.flock,
        face_down=state.face_down,
        enemy=state.enemy,
        enemy_cards=fewest_cards(state.enemy),
        stock=[StockPile(rank=rank, count=count) for rank, count in state.stock().items()],
        hand=state.hand,
        deck=sorted(state.deck),
        buried=state.buried_cards(),
        discard=state.discard,
        removed=state.removed,
        question=state.question.message() if state.question and not state.outcome else None,
        deck_order=state.deck if viewer.sees_all else (),
    )
