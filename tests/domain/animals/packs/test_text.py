import re
from random import Random

import pytest

from gyoji.api.animals.v1 import card_pb2 as pb
from gyoji_domain.animals.cards.language import ALIVE, VERBS, scope_of
from gyoji_domain.animals.cards.packs import ability_text, built_in_packs, card_text, load_cards
from gyoji_domain.engine.reflection import parts
from gyoji_domain.parsing import read_message
from tests.domain.animals.packs.generated import KNOWN, any_card, copy, is_sound, mutate

BASE = load_cards(built_in_packs())


@pytest.mark.parametrize(
    ("ability", "english", "japanese"),
    [
        (
            "{name: {en: Spit, ja: 毒吐き}, timing: on_enter,"
            " effects: {damage: 2, target: any_enemy}}",
            "Spit — On enter: Deal 2 effect damage to an enemy animal or the opponent.",
            "《毒吐き》【登場したとき】相手の動物1体か相手プレイヤーに2の効果ダメージを与える。",
        ),
        (
            "{timing: continuous, conditions: [{turn: yours}, cold], effects: {boost: {attack:"
            " {value: -2, per: {of: your_animals, other: true, where: {group: bird}}, limit: 4}}}}",
            "Continuous: While it is your turn and the field is cold, this animal gets -X/+0,"
            " where X is twice the number of other friendly birds (at most 4).",
            "【永続】自分のターンであり、かつフィールドが寒冷の間、この動物を-X/+0する。"
            "Xは自分の他の鳥類の数の2倍（最大4）。",
        ),
        (
            "{timing: on_attack, cost: {energy: 1, discard: 2},"
            " effects: [{bind: foe, duration: next_turn}, {draw: 1, target: both_players}]}",
            "On attack: You may pay ① energy and drop 2 cards from your hand. If you do, bind the"
            " attack's target until the end of the next turn; then each player draws a card.",
            "【攻撃するとき】エナジー①を支払い、手札を2枚ドロップすることができる。そうしたなら、"
            "次のターンの終わりまで、攻撃対象を拘束する。各プレイヤーはカードを1枚引く。",
        ),
        (
            "{timing: optional, cost: 3, effects: {draw: 1}}",
            "On each of your turns, you may use this once:"
            " Pay ③ energy as the cost; then draw a card.",
            "【任意・ターンに1回】コストとして、エナジー③を支払う。その後、カードを1枚引く。",
        ),
        (
            "{timing: on_drop, effects: {search: {where: event, count: 2, to: drop}}}",
            "On drop: Search your deck for up to 2 events, show them, put them into your drop zone"
            " and shuffle.",
            "【ドロップしたとき】自分の山札からイベントを2枚まで探し、公開してドロップゾーンに置き、"
            "山札をシャッフルする。",
        ),
        (
            "{timing: on_attack, conditions: {count: {of: enemy_animals, where: {damaged: true}}},"
            " effects: {destroy: {of: enemy_animal, where: {damaged: true, max_health: 3}}}}",
            "On attack: If there is a damaged enemy animal, destroy a damaged enemy animal with"
            " health 3 or less.",
            "【攻撃するとき】相手のバトルゾーンにダメージを受けている動物がいるなら、"
            "相手の体力3以下の動物（ダメージを受けているもの）1体を破壊する。",
        ),
        (
            "{timing: on_enter, watches: {of: your_animals, other: true, where: {any_of:"
            " [{group: bird}, {tag: twin}]}}, effects: {prevent: 1, target: that, duration: turn}}",
            'Whenever another friendly animal (a bird or an animal with the tag "twin") enters:'
            " That animal takes 1 less damage each time until the end of this turn.",
            "【自分の他の動物（鳥類、またはタグ「双子」を持つ動物）が登場したとき】"
            "このターンの終わりまで、その動物が受けるダメージを毎回1軽減する。",
        ),
        (
            "{timing: on_turn_end, choose_one: true, effects: [{transform: made-twin}, {heal: 2}]}",
            "At the end of your turn: Choose one: (1) transform this animal into a Made Twin token"
            " (1/1); or (2) you gain 2 life.",
            "【自分のターンが終わるとき】次から1つを選ぶ：（1）この動物を「仮の双子」トークン（1/1）に"
            "変身させる。（2）自分のライフを2回復する。",
        ),
        (
            "{timing: on_kill, watches: your_animals, effects: {ready: that}}",
            "Whenever a friendly animal destroys an animal in battle: Ready the victor.",
            "【自分の動物がバトルで動物を破壊したとき】破壊した側の動物を起こす。",
        ),
        (
            "{timing: on_kill, effects: {look: {top: 3, where: event}}}",
            "On destroying an animal in battle: Look at the top 3 cards of your deck, take up to 1"
            " event, show it, put it into your hand and put the rest under your deck.",
            "【バトルで動物を破壊したとき】自分の山札の上から3枚を見て、その中からイベントを1枚まで選び、"
            "公開して手札に加え、残りを山札の下に置く。",
        ),
    ],
)
def test_an_ability_reads_as_a_sentence_in_both_languages(ability, english, japanese):
    text = ability_text(read_message(ability, pb.Ability), KNOWN, pb.Card(kind=pb.KIND_ANIMAL))
    assert (text.en, text.ja) == (english, japanese)


@pytest.mark.parametrize(
    ("card", "english", "japanese"),
    [
        (
            "{kind: animal, diet: carnivore, group: dinosaur, extinct: true, token: true,"
            " keywords: [bite, rush]}",
            "Extinct carnivorous dinosaur token.\nBite, Rush.",
            "絶滅した肉食の恐竜（トークン）\n【咬合力】【突進】",
        ),
        (
            "{kind: equipment, worn_by: animal, attack: 2, keywords: reach}",
            "Equipment for one of your animals.\nAn animal that bears it gets +2/+0.\n"
            "An animal that bears it has Reach.",
            "装備品（自分の動物に装備）\n装備している動物を+2/+0する。\n装備している動物は【到達】を持つ。",
        ),
        (
            "{kind: equipment, worn_by: player, health: 6, tags: {en: fur, ja: 毛皮}}",
            "Equipment for you.\nYou gain 6 life as you put it on, and lose 6 life when it leaves"
            " you.\nTags: fur.",
            "装備品（自分に装備）\n自分が装備するとライフを6得て、外れるとライフを6失う。\nタグ：毛皮",
        ),
        ("{kind: energy, colour: plant}", "Plant energy.", "植物エナジー"),
        ("{kind: field, terrain: river}", "Field: river.", "フィールド：川"),
    ],
)
def test_a_card_says_what_it_is(card, english, japanese):
    text = card_text(read_message(card, pb.Card), {})
    assert (text.en, text.ja) == (english, japanese)


def test_no_base_card_mixes_the_languages():
    for card in BASE.values():
        text = card_text(card, BASE)
        assert text.en.replace("—", "").isascii() or not re.search("[ぁ-鿿]", text.en)
        assert text.ja
        assert not re.search("[A-Za-z]{2}", text.ja)


def meaning(card):
    """The card without its names, and without what only spells out a default."""
    card = copy(card)
    for part in reversed(list(parts(card))):
        defaults = {}
        match part:
            case pb.Look():
                defaults = {
                    "where": pb.Filter(),
                    "to": pb.ZONE_HAND,
                    "rest": pb.REST_BOTTOM,
                    "count": 1,
                }
            case pb.Ability():
                if (scope := scope_of(part.watches)).counted_as and scope.holds != ALIVE:
                    part.watches.of = pb.Scope.Value(f"SCOPE_{scope.counted_as.upper()}")
                defaults = {"name": part.name, "uses_per_turn": 1, "may": part.HasField("cost")}
            case pb.Amount() if part.stat or part.counter or part.HasField("per"):
                whose = pb.SCOPE_YOU if part.stat == pb.STAT_LIFE else pb.SCOPE_SELF
                defaults = {"value": 1, "of": whose}
            case pb.Selector() | pb.Search():
                defaults = {"count": 1, "where": pb.Filter(), "to": pb.ZONE_HAND}
            case pb.Counters():
                defaults = {"count": pb.Amount(value=1)}
                part.name.ClearField("ja")  # The game's cards settle it between them.
            case pb.Summon():
                defaults = {"count": pb.Amount(value=1)}
            case pb.Boost():
                defaults = {"attack": pb.Amount(), "health": pb.Amount()}
            case pb.Effect():
                defaults = {"target": pb.Selector(of=VERBS[part.WhichOneof("kind")].default_target)}
            case pb.Condition():
                defaults = {"at_least": 0 if part.HasField("at_most") else 1}
            case pb.Filter():
                defaults = {"kind": part.kind, "min_cost": 0, "min_attack": 0}  # Often implied.
        for name, default in defaults.items():
            if getattr(part, name, None) == default:
                part.ClearField(name)
    return card


def every_field(kind, found):
    for field in kind.fields:
        if field.full_name not in found and field.name != "name":
            found.add(field.full_name)
            if field.message_type:
                every_field(field.message_type, found)
    return found


RARE = [
    "{timing: on_play, effects: {change_cost: 1}}",
    "{timing: on_use, conditions: {own_field: cove}, effects: {draw: 1}}",
    "{timing: on_use, effects: {look: {top: 3, where: {min_cost: 1}}}}",
    "{timing: on_use, effects: {destroy: {of: any_animal, where: {min_cost: 1}}}}",
    "{timing: on_use, effects: {destroy: {of: enemy_equipment, where: {min_cost: 1}}}}",
]
"""Abilities with fields that chance alone seldom reaches."""


@pytest.mark.slow
def test_any_change_to_what_an_ability_does_changes_its_text_and_every_field_can():
    rng, telling = Random(0), set()
    rare = [read_message(f"{{id: a, name: A, kind: item, abilities: {a}}}", pb.Card) for a in RARE]
    for card in [*rare * 10, *(any_card(rng, number) for number in range(150))]:
        text = card_text(card, KNOWN)
        for _ in range(60):
            changed, field = mutate(rng, card)
            if changed != card and is_sound(changed):
                other = card_text(changed, KNOWN)
                if other.en != text.en and other.ja != text.ja:
                    telling.add(field.full_name)
                else:
                    assert meaning(changed) == meaning(card), text
    assert every_field(pb.Ability.DESCRIPTOR, set()) - telling == set()
