"""Events as sentences. Each needs nothing but its redacted event."""

from collections.abc import Callable
from typing import Any

from google.protobuf.message import Message

from gyoji.api.animals.v1 import agenda_pb2
from gyoji.api.animals.v1 import event_pb2 as ev
from gyoji.api.animals.v1.piece_pb2 import Modifier
from gyoji_domain.animals.presentation.wording import Words

Both = tuple[str, str]

# Templates are ours; names are only ever put into them.
_MOVES: dict[int, Both] = {
    ev.MOVE_CHARGED: ("{who} charges {card}.", "{who}は{card}をチャージした。"),
    ev.MOVE_PLAYED: ("{who} plays {card}.", "{who}は{card}をプレイした。"),
    ev.MOVE_PLACED: ("{card} enters the {to}.", "{card}が{to}に出た。"),
    ev.MOVE_USED: ("{card} goes to the drop zone.", "{card}はドロップゾーンに置かれた。"),
    ev.MOVE_DESTROYED: ("{who}'s {card} is destroyed.", "{who}の{card}は破壊された。"),
    ev.MOVE_DROPPED: (
        "{who} drops {card} from their {origin}.",
        "{who}は{origin}の{card}をドロップした。",
    ),
    ev.MOVE_MILLED: (
        "{card} goes from {who}'s deck to the drop zone.",
        "{who}の山札から{card}がドロップゾーンに置かれた。",
    ),
    ev.MOVE_FOUND: (
        "{who} takes {card} from the deck to their {to}.",
        "{who}は山札から{card}を{to}に加えた。",
    ),
    ev.MOVE_EXCLUDED: ("{who}'s {card} is excluded.", "{who}の{card}は排除された。"),
    ev.MOVE_RETURNED: (
        "{card} returns from the {origin} to {who}'s hand.",
        "{card}は{origin}から{who}の手札に戻った。",
    ),
    ev.MOVE_REVIVED: (
        "{who}'s {card} comes back from the drop zone.",
        "{who}の{card}がドロップゾーンから戻ってきた。",
    ),
    ev.MOVE_SUMMONED: (
        "{who} gets a token: {card}.",
        "{who}のバトルゾーンにトークン「{card}」が登場した。",
    ),
    ev.MOVE_GATHERED: (
        "{card} goes from {who}'s {origin} to the energy zone.",
        "{who}は{origin}の{card}をエナジーゾーンに置いた。",
    ),
    ev.MOVE_REPLACED: (
        "{card} gives way to the new field.",
        "{card}は新しいフィールドと入れ替わった。",
    ),
    ev.MOVE_BEARER_LEFT: (
        "{card} has lost its bearer and goes to the drop zone.",
        "{card}は装備していた動物を失い、ドロップゾーンに置かれた。",
    ),
}
_JUDGE_MOVES = (
    "A judge moves {who}'s {card} from the {origin} to the {to}.",
    "ジャッジは{who}の{card}を{origin}から{to}に移した。",
)
_JUDGE_MOVES_UNSEEN = (
    "A judge moves {card} from {who}'s {origin} to their {to}.",
    "ジャッジは{who}の{origin}から{to}に{card}を移した。",
)
_LIFE: dict[int, Both] = {
    ev.LIFE_CAUSE_ATTACK: ("{by} hits {who} for {n}", "{by}の攻撃で{who}は{n}ダメージを受けた"),
    ev.LIFE_CAUSE_STRUCK_BACK: (
        "{by} strikes back at {who} for {n}",
        "{by}の反撃で{who}は{n}ダメージを受けた",
    ),
    ev.LIFE_CAUSE_BITE: (
        "{by}'s Bite deals {n} to {who}",
        "{by}の咬合力で{who}は{n}ダメージを受けた",
    ),
    ev.LIFE_CAUSE_EFFECT_DAMAGE: (
        "{by} deals {n} effect damage to {who}",
        "{by}により{who}は{n}の効果ダメージを受けた",
    ),
    ev.LIFE_CAUSE_HEALING: ("{by} heals {who} by {n}", "{by}により{who}は{n}回復した"),
    ev.LIFE_CAUSE_COST: ("{who} pays {n} life for {by}", "{who}は{by}のためにライフを{n}支払った"),
    ev.LIFE_CAUSE_EQUIPMENT: (
        "{by} changes {who}'s life by {change:+}",
        "{by}により{who}のライフが{change:+}変動した",
    ),
}
_JUDGE_SETS_LIFE = ("A judge sets {who}'s life", "ジャッジは{who}のライフを修正した")


def _moved(w: Words, e: ev.CardMoved) -> str:
    who, card, move = w.player(e.seat), w.card(e.card), e.move
    if move == ev.MOVE_PLACED and e.bearer_id:
        bearer = w.thing(e.bearer_id, e.bearer_card)
        return w.say(f"{bearer} is equipped with {card}.", f"{bearer}は{card}を装備した。")
    if move == ev.MOVE_RETURNED and e.old_id and not e.to_zone:
        return w.say(
            f"{who}'s {card}, a token, leaves and is gone.",
            f"{who}のトークン「{card}」は消滅した。",
        )
    template = w.say(*(_MOVES.get(move) or (_JUDGE_MOVES_UNSEEN if e.secret else _JUDGE_MOVES)))
    return template.format(who=who, card=card, origin=w.zone(e.from_zone), to=w.zone(e.to_zone))


def _life(w: Words, e: ev.LifeChanged) -> str:
    template = w.say(*_LIFE.get(e.why, _JUDGE_SETS_LIFE)) + w.say(
        " (life {life}).", "（ライフ{life}）。"
    )
    who, by, change = w.player(e.seat), w.card(e.by_card), e.change
    return template.format(who=who, by=by, n=abs(change), change=change, life=e.life)


def _drawn(w: Words, e: ev.CardsDrawn) -> str:
    who, cards = w.player(e.seat), w.named(e.cards, e.count)
    return w.say(f"{who} draws {cards}.", f"{who}は{cards}を引いた。")


def _redrawn(w: Words, e: ev.RedrawChosen) -> str:
    who, cards = w.player(e.seat), w.named(e.cards, e.count)
    if not e.count:
        return w.say(f"{who} keeps their hand.", f"{who}は引き直しをしなかった。")
    return w.say(
        f"{who} returns {cards} to redraw.", f"{who}は引き直しのため{cards}を山札に戻した。"
    )


def _first(w: Words, e: ev.FirstPlayerPicked) -> str:
    first, second = w.player(e.seat), w.player(1 - e.seat)
    return w.say(
        f"{first} goes first, and {second} gets the Instant Energy.",
        f"{first}が先攻になり、{second}はインスタントエナジーを得た。",
    )


def _turn_ended(w: Words, e: ev.TurnEnded) -> str:
    who = w.player(e.seat)
    if e.damage_cleared:
        return w.say(
            f"{who}'s turn is over, and all damage clears.",
            f"{who}のターンが終わり、ダメージはすべて消えた。",
        )
    return w.say(f"{who}'s turn is over.", f"{who}のターンが終わった。")


def _paid(w: Words, e: ev.EnergyPaid) -> str:
    who, card, payment = w.player(e.seat), w.card(e.card), w.payment(e.payment)
    if not payment:
        return w.say(
            f"{who} pays nothing for {card}.", f"{who}は{card}のコストを支払わずに済んだ。"
        )
    return w.say(f"{who} pays {payment} for {card}.", f"{who}は{card}のために{payment}を支払った。")


def _used(w: Words, e: ev.AbilityUsed) -> str:
    who, ability = w.player(e.seat), w.ability(e.card, e.ability)
    if e.at_will:
        return w.say(f"{who} uses {ability}.", f"{who}は{ability}を使った。")
    return w.say(f"{ability} works for {who}.", f"{who}の{ability}が働いた。")


def _attack(w: Words, e: ev.AttackDeclared) -> str:
    attacker, target = w.thing(e.attacker_id, e.attacker_card), w.thing(e.target_id, e.target_card)
    if e.brawl:
        return w.say(
            f"{attacker} brawls with {target}.", f"{attacker}は闘争で{target}にバトルを挑んだ。"
        )
    return w.say(f"{attacker} attacks {target}.", f"{attacker}は{target}を攻撃した。")


def _damaged(w: Words, e: ev.AnimalDamaged) -> str:
    by, card = w.thing(e.by_id, e.by_card), w.card(e.card)
    en, ja = ("effect damage", "の効果ダメージ") if e.by_effect else ("damage", "ダメージ")
    return w.say(
        f"{by} deals {e.amount} {en} to {card}.", f"{by}は{card}に{e.amount}{ja}を与えた。"
    )


def _modified(w: Words, e: ev.AnimalModified | ev.EquipmentModified) -> str:
    card, m = w.card(e.card), e.modifier
    en, ja = _until(m)
    if m.binds:
        return w.say(f"{card} is bound{en}.", f"{card}は{ja}拘束された。")
    if m.restrains:
        return w.say(f"{card} cannot attack{en}.", f"{card}は{ja}攻撃できなくなった。")
    if m.silences:
        return w.say(f"{card} loses its abilities{en}.", f"{card}は{ja}生態を失った。")
    if m.prevents:
        return _protection(w, card, m)
    gift = w.keywords(m.keywords) or f"{m.attack:+}/{m.health:+}"
    return w.say(f"{card} gets {gift}{en}.", f"{card}は{ja}{gift}を得た。")


def _counters(w: Words, e: ev.CountersChanged) -> str:
    card, name, many = w.card(e.card), w.counter(e.name), abs(e.change)
    en, ja = ("gets", "得た") if e.change > 0 else ("loses", "失った")
    return w.say(
        f"{card} {en} {many} {name} counter{'s' * (many != 1)}, and has {e.count}.",
        f"{card}は「{name}」カウンターを{many}個{ja}（残り{e.count}個）。",
    )


def _until(m: Modifier) -> Both:
    turn = m.until_turn
    return (f" until turn {turn} ends", f"ターン{turn}の終わりまで") if turn else ("", "")


def _protection(w: Words, name: str, m: Modifier) -> str:
    en, ja = _until(m)
    return w.say(
        f"{name} takes {m.prevents} less damage each time{en}.",
        f"{name}が受けるダメージは{ja}毎回{m.prevents}軽減される。",
    )


def _prevented(w: Words, e: ev.DamagePrevented) -> str:
    name = w.thing(e.object_id, e.card)
    return w.say(
        f"{e.amount} of {e.out_of} damage to {name} is prevented.",
        f"{name}への{e.out_of}ダメージのうち{e.amount}が軽減された。",
    )


def _transformed(w: Words, e: ev.AnimalTransformed) -> str:
    who, old, card = w.player(e.seat), w.card(e.old_card), w.card(e.card)
    return w.say(f"{who}'s {old} transforms into {card}.", f"{who}の{old}は{card}に変身した。")


def _seen(w: Words, e: ev.CardsSeen) -> str:
    who, cards = w.player(e.seat), w.named(e.cards, e.count)
    return w.say(
        f"{who} looks at the top of their deck: {cards}.", f"{who}は山札の上の{cards}を見た。"
    )


def _put_under(w: Words, e: ev.CardsPutUnder) -> str:
    who, cards = w.player(e.seat), w.so_many(e.count)
    return w.say(f"{who} puts {cards} under their deck.", f"{who}は{cards}を山札の下に置いた。")


def _stats(w: Words, e: ev.StatsChanged) -> str:
    card, stats, keywords = w.card(e.card), f"{e.attack}/{e.health}", w.keywords(e.keywords)
    if keywords:
        return w.say(
            f"{card} is now {stats} with {keywords}.", f"{card}は{stats}（{keywords}）になった。"
        )
    return w.say(f"{card} is now {stats}.", f"{card}は{stats}になった。")


def _exhausted(w: Words, e: ev.Exhausted) -> str:
    name = w.thing(e.object_id, e.card)
    if e.card:
        return w.say(f"{name} is exhausted.", f"{name}は消耗した。")
    return w.say(f"{name} has made this turn's attack.", f"{name}はこのターンの攻撃を終えた。")


def _asked(w: Words, e: ev.ChoiceAsked) -> str:
    who, card = w.player(e.pause.seat), w.card(e.pause.question.card)
    return w.say(
        f"{who} has a choice to make for {card}.", f"{who}は{card}についての選択を求められた。"
    )


def _chosen(w: Words, e: ev.ChoiceMade) -> str:
    who = w.player(e.seat)
    if e.topic == agenda_pb2.TOPIC_MAY:
        if "yes" in e.picks:
            return w.say(f"{who} chooses to use it.", f"{who}は使うことを選んだ。")
        return w.say(f"{who} chooses not to use it.", f"{who}は使わないことを選んだ。")
    if e.topic == agenda_pb2.TOPIC_EFFECT:
        number = "".join(e.picks).rpartition("-")[2]
        return w.say(f"{who} chooses effect {number}.", f"{who}は{number}番目の効果を選んだ。")
    objects = [w.thing(int(pick), card) for pick, card in zip(e.picks, e.cards, strict=False)]
    picks = w.listed(objects) or w.named(e.picks, e.count)
    return w.say(f"{who} chooses {picks}.", f"{who}は{picks}を選んだ。")


def _rolled(w: Words, e: ev.TargetsRolled) -> str:
    picks = w.listed(map(w.thing, e.object_ids, e.cards))
    return w.say(f"Chance picks {picks}.", f"ランダムに{picks}が選ばれた。")


def _window(w: Words, e: ev.WindowOpened) -> str:
    who = w.player(e.pause.seat)
    return w.say(f"{who} may use drop-zone abilities.", f"{who}はドロップゾーンの生態を使える。")


def _passed(w: Words, e: ev.WindowPassed) -> str:
    who = w.player(e.seat)
    if e.rest_of_turn:
        return w.say(
            f"{who} passes for the rest of the turn.",
            f"{who}はこのターンの残りをすべてパスした。",
        )
    return w.say(f"{who} passes.", f"{who}はパスした。")


def _simply(en: str, ja: str) -> Callable[[Words, Any], str]:
    """`who` is the event's seat, `card` and `by` its cards, and `e` the event."""

    has_who, has_card, has_by = (f"{{{name}}}" in en + ja for name in ("who", "card", "by"))

    def sentence(w: Words, e: Any) -> str:
        return w.say(en, ja).format(
            who=has_who and w.player(e.seat),
            card=has_card and w.card(e.card),
            by=has_by and w.card(e.by_card),
            e=e,
        )

    return sentence


_SENTENCES: dict[type[Message], Callable[[Words, Any], str]] = {
    ev.DeckShuffled: _simply("{who}'s deck is shuffled.", "{who}の山札がシャッフルされた。"),
    ev.CardsDrawn: _drawn,
    ev.RedrawOffered: _simply("Each player may redraw once.", "各プレイヤーは1回だけ引き直せる。"),
    ev.RedrawChosen: _redrawn,
    ev.FirstPlayerPicked: _first,
    ev.TurnStarted: _simply("Turn {e.turn} is {who}'s.", "ターン{e.turn}：{who}の番。"),
    ev.TurnEndDeclared: _simply("{who} ends the turn.", "{who}はターン終了を宣言した。"),
    ev.TurnEnded: _turn_ended,
    ev.CardMoved: _moved,
    ev.EnergyPaid: _paid,
    ev.AbilityUsed: _used,
    ev.AttackDeclared: _attack,
    ev.AttackStopped: _simply("The attack comes to nothing.", "攻撃は不発に終わった。"),
    ev.AnimalDamaged: _damaged,
    ev.AnimalPoisoned: _simply("{by} poisons {card}.", "{by}の毒が{card}に回った。"),
    ev.AnimalHealed: _simply("{card} heals by {e.amount}.", "{card}は{e.amount}回復した。"),
    ev.DamageSet: _simply(
        "A judge sets the damage on {card} to {e.damage}.",
        "ジャッジは{card}のダメージを{e.damage}にした。",
    ),
    ev.LifeChanged: _life,
    ev.AnimalModified: _modified,
    ev.StatsChanged: _stats,
    ev.AnimalSubmerged: _simply("{card} dives.", "{card}は潜水した。"),
    ev.AnimalSurfaced: _simply("{card} surfaces.", "{card}は浮上した。"),
    ev.Exhausted: _exhausted,
    ev.Readied: _simply("{card} is readied.", "{card}は起き上がった。"),
    ev.ChoiceAsked: _asked,
    ev.ChoiceMade: _chosen,
    ev.WindowOpened: _window,
    ev.WindowPassed: _passed,
    ev.PlayResumed: _simply("Play goes on.", "プレイを再開した。"),
    ev.PositionSet: _simply("The position is set.", "局面が設定された。"),
    ev.TargetsRolled: _rolled,
    ev.AnimalTransformed: _transformed,
    ev.PlayerProtected: lambda w, e: _protection(w, w.player(e.seat), e.modifier),
    ev.DamagePrevented: _prevented,
    ev.CardsSeen: _seen,
    ev.CardsPutUnder: _put_under,
    ev.EquipmentModified: _modified,
    ev.CountersChanged: _counters,
}


def describe(words: Words, event: Message) -> str:
    return _SENTENCES[type(event)](words, event)
