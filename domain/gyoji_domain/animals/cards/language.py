"""The terms of the card language, a row each. The checker, the rules and the text all read them."""

from enum import Flag, auto
from typing import Literal, NamedTuple

from gyoji.api.animals.v1 import card_pb2 as pb


class Thing(Flag):
    NOTHING = 0
    ANIMAL = auto()
    PLAYER = auto()
    EQUIPMENT = auto()
    ENERGY = auto()
    FIELD = auto()
    DROPPED = auto()
    HELD = auto()
    IN_DECK = auto()
    GONE = auto()
    """What an earlier effect has moved away. Only its last values can be read."""


ALIVE = Thing.ANIMAL | Thing.PLAYER
STAYING = Thing.ANIMAL | Thing.EQUIPMENT | Thing.FIELD
ON_THE_TABLE = STAYING | Thing.ENERGY


class Scope(NamedTuple):
    holds: Thing
    side: Literal["yours", "enemy", ""]
    en: str
    """The name of a player or a pile, or else what comes before a card's name."""
    ja: str
    chooses: bool = False
    counted_as: str = ""
    """For one that chooses an animal, the scope that takes them all."""


SCOPES: dict[int, Scope] = {
    pb.SCOPE_YOU: Scope(Thing.PLAYER, "yours", "you", "自分"),
    pb.SCOPE_OPPONENT: Scope(Thing.PLAYER, "enemy", "the opponent", "相手プレイヤー"),
    pb.SCOPE_BOTH_PLAYERS: Scope(Thing.PLAYER, "", "each player", "各プレイヤー"),
    pb.SCOPE_YOUR_ANIMAL: Scope(Thing.ANIMAL, "yours", "friendly", "自分の", True, "your_animals"),
    pb.SCOPE_ENEMY_ANIMAL: Scope(Thing.ANIMAL, "enemy", "enemy", "相手の", True, "enemy_animals"),
    pb.SCOPE_ANY_ANIMAL: Scope(Thing.ANIMAL, "", "", "", True, "all_animals"),
    pb.SCOPE_ANY_ENEMY: Scope(ALIVE, "enemy", "enemy", "相手の", True, "enemy_animals"),
    pb.SCOPE_ANY_TARGET: Scope(ALIVE, "", "", "", True, "all_animals"),
    pb.SCOPE_YOUR_ANIMALS: Scope(Thing.ANIMAL, "yours", "friendly", "自分の"),
    pb.SCOPE_ENEMY_ANIMALS: Scope(Thing.ANIMAL, "enemy", "enemy", "相手の"),
    pb.SCOPE_ALL_ANIMALS: Scope(Thing.ANIMAL, "", "", "お互いの"),
    pb.SCOPE_YOUR_DROP_ZONE: Scope(
        Thing.DROPPED, "yours", "your drop zone", "自分のドロップゾーンの", True
    ),
    pb.SCOPE_ENEMY_DROP_ZONE: Scope(
        Thing.DROPPED, "enemy", "the opponent's drop zone", "相手のドロップゾーンの", True
    ),
    pb.SCOPE_YOUR_ENERGY: Scope(Thing.ENERGY, "yours", "your energy zone", "自分の", True),
    pb.SCOPE_ENEMY_ENERGY: Scope(
        Thing.ENERGY, "enemy", "the opponent's energy zone", "相手の", True
    ),
    pb.SCOPE_YOUR_EQUIPMENT: Scope(Thing.EQUIPMENT, "yours", "friendly", "自分の", True),
    pb.SCOPE_ENEMY_EQUIPMENT: Scope(Thing.EQUIPMENT, "enemy", "enemy", "相手の", True),
    pb.SCOPE_FIELD: Scope(Thing.FIELD, "", "", ""),
    pb.SCOPE_YOUR_HAND: Scope(Thing.HELD, "yours", "your hand", "自分の手札の"),
    pb.SCOPE_ENEMY_HAND: Scope(Thing.HELD, "enemy", "the opponent's hand", "相手の手札の"),
    pb.SCOPE_BOTH_HANDS: Scope(Thing.HELD, "", "both players' hands", "お互いの手札の"),
    pb.SCOPE_YOUR_DECK: Scope(Thing.IN_DECK, "yours", "your deck", "自分の山札の"),
    pb.SCOPE_ENEMY_DECK: Scope(Thing.IN_DECK, "enemy", "the opponent's deck", "相手の山札の"),
}
_A_REFERENCE = Scope(Thing.NOTHING, "", "", "")


def scope_of(selector: pb.Selector) -> Scope:
    """What `self`, `bearer`, `foe`, `that` and `same` hold depends on the ability."""
    return SCOPES.get(selector.of, _A_REFERENCE)


class Timing(NamedTuple):
    rule: str
    kinds: tuple[int, ...]
    """The kinds of card that can have it."""
    en: str
    ja: str
    watched: str = ""
    """If it can be watched: what the watched one does, in English."""
    happens_to_players: bool = False
    can_exhaust: bool = False


_ANIMALS = (pb.KIND_ANIMAL,)
KINDS_THAT_STAY = (*_ANIMALS, pb.KIND_EQUIPMENT, pb.KIND_FIELD)
_USED = (pb.KIND_EVENT, pb.KIND_ITEM, pb.KIND_EQUIPMENT, pb.KIND_FIELD)
PLAYED_KINDS = (*_ANIMALS, *_USED)

TIMINGS: dict[int, Timing] = {
    pb.TIMING_ON_ENTER: Timing(
        "A6.1", _ANIMALS, "On enter", "登場したとき", "enters", can_exhaust=True
    ),
    pb.TIMING_ON_ATTACK: Timing("A6.5", _ANIMALS, "On attack", "攻撃するとき", "attacks"),
    pb.TIMING_ON_BATTLE: Timing("A6.6", _ANIMALS, "On battle", "バトルするとき", "battles"),
    pb.TIMING_ON_KILL: Timing(
        "A9.7",
        _ANIMALS,
        "On destroying an animal in battle",
        "バトルで動物を破壊したとき",
        "destroys an animal in battle",
    ),
    pb.TIMING_ON_DESTROYED: Timing(
        "A6.3", _ANIMALS, "When destroyed", "破壊されたとき", "is destroyed"
    ),
    pb.TIMING_ON_EFFECT_DAMAGE: Timing(
        "A6.14",
        _ANIMALS,
        "On taking effect damage",
        "効果ダメージを受けたとき",
        "takes effect damage",
        happens_to_players=True,
        can_exhaust=True,
    ),
    pb.TIMING_ON_DAMAGE: Timing(
        "A9.12",
        _ANIMALS,
        "On taking damage",
        "ダメージを受けたとき",
        "takes damage",
        happens_to_players=True,
        can_exhaust=True,
    ),
    pb.TIMING_ON_USE: Timing("A3.2", _USED, "When played", "使用したとき"),
    pb.TIMING_OPTIONAL: Timing(
        "A6.8",
        KINDS_THAT_STAY,
        "On each of your turns, you may use this {uses}",
        "任意・ターンに{uses}回",
        can_exhaust=True,
    ),
    pb.TIMING_CONTINUOUS: Timing("A6.9", KINDS_THAT_STAY, "Continuous", "永続"),
    pb.TIMING_ON_TURN_START: Timing(
        "A9.3",
        KINDS_THAT_STAY,
        "At the start of your turn",
        "自分のターンが始まったとき",
        can_exhaust=True,
    ),
    pb.TIMING_ON_TURN_END: Timing(
        "A9.3",
        KINDS_THAT_STAY,
        "At the end of your turn",
        "自分のターンが終わるとき",
        can_exhaust=True,
    ),
    pb.TIMING_ON_PLAY: Timing("A6.4", PLAYED_KINDS, "As you play this", "プレイするとき"),
    pb.TIMING_ON_DROP: Timing("A6.2", PLAYED_KINDS, "On drop", "ドロップしたとき"),
    pb.TIMING_DROP_ZONE: Timing(
        "A6.7",
        PLAYED_KINDS,
        "From the drop zone, you may use this {uses} a turn",
        "ドロップゾーン・ターンに{uses}回",
    ),
}
WATCHABLE = tuple(number for number, timing in TIMINGS.items() if timing.watched)


class Verb(NamedTuple):
    """A kind of effect."""

    works_on: Thing = Thing.NOTHING
    default_target: pb.Scope.ValueType = pb.SCOPE_UNSPECIFIED
    leaves: Thing | None = None
    """What `same` is after it, if not its targets. NOTHING: what it was before."""
    lasts: bool = False
    """Whether it can have a duration."""
    also_in: tuple[int, ...] = ()
    """Those of `STRICT_TIMINGS` that can have it."""
    en: str = ""
    """Unless its sentence needs more than a `target`, and an `s` for one that is singular."""
    ja: str = ""


STRICT_TIMINGS = _BOTH = (pb.TIMING_CONTINUOUS, pb.TIMING_ON_PLAY)
_CONTINUOUS, _ON_PLAY = (pb.TIMING_CONTINUOUS,), (pb.TIMING_ON_PLAY,)
_FOR_A_PLAYER = Verb(Thing.PLAYER, pb.SCOPE_YOU, Thing.NOTHING, also_in=_ON_PLAY)

VERBS: dict[str, Verb] = {
    "damage": Verb(ALIVE, also_in=_ON_PLAY),
    "heal": Verb(ALIVE, pb.SCOPE_YOU, also_in=_ON_PLAY),
    "boost": Verb(Thing.ANIMAL | Thing.EQUIPMENT, pb.SCOPE_SELF, lasts=True, also_in=_BOTH),
    "grant": Verb(Thing.ANIMAL, pb.SCOPE_SELF, lasts=True, also_in=_BOTH),
    "bind": Verb(Thing.ANIMAL, lasts=True, en="bind {target}", ja="{target}を拘束する"),
    "restrain": Verb(
        Thing.ANIMAL,
        lasts=True,
        also_in=_CONTINUOUS,
        en="{target} cannot attack",
        ja="{target}は攻撃できない",
    ),
    "silence": Verb(
        Thing.ANIMAL,
        lasts=True,
        en="{target} lose{s} all abilities and keywords",
        ja="{target}はすべての生態とキーワードを失う",
    ),
    "prevent": Verb(ALIVE, pb.SCOPE_SELF, lasts=True, also_in=_CONTINUOUS),
    "draw": _FOR_A_PLAYER,
    "discard": _FOR_A_PLAYER,
    "mill": _FOR_A_PLAYER,
    "search": Verb(leaves=Thing.NOTHING),
    "look": Verb(leaves=Thing.NOTHING),
    "destroy": Verb(
        ON_THE_TABLE, leaves=Thing.GONE, en="destroy {target}", ja="{target}を破壊する"
    ),
    "exclude": Verb(
        ON_THE_TABLE | Thing.DROPPED,
        leaves=Thing.GONE,
        en="exclude {target}",
        ja="{target}を排除する",
    ),
    "return_to_hand": Verb(ON_THE_TABLE | Thing.DROPPED, leaves=Thing.GONE),
    "revive": Verb(Thing.DROPPED, leaves=Thing.ANIMAL),
    "summon": Verb(leaves=Thing.ANIMAL),
    "transform": Verb(Thing.ANIMAL, pb.SCOPE_SELF, Thing.ANIMAL),
    "charge": Verb(Thing.HELD | Thing.DROPPED, leaves=Thing.ENERGY),
    "ready": Verb(Thing.ANIMAL | Thing.ENERGY, en="ready {target}", ja="{target}を起こす"),
    "exhaust": Verb(Thing.ANIMAL | Thing.ENERGY, en="exhaust {target}", ja="{target}を消耗させる"),
    "add_counters": Verb(STAYING, pb.SCOPE_SELF),
    "remove_counters": Verb(STAYING, pb.SCOPE_SELF),
    "change_cost": Verb(Thing.HELD, leaves=Thing.NOTHING, also_in=_BOTH),
}


def target_of(effect: pb.Effect) -> pb.Selector:
    """What an effect works on, wherever that is written, or its default."""
    if (kind := effect.WhichOneof("kind")) is None:
        return effect.target
    if isinstance(own := getattr(effect, kind), pb.Selector):
        return own
    return (
        effect.target if effect.HasField("target") else pb.Selector(of=VERBS[kind].default_target)
    )
