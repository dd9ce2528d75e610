"""The arithmetic behind events."""

from google.protobuf.message import Message

from gyoji.api.animals.v1 import event_pb2 as ev
from gyoji_domain.animals.presentation.wording import Words
from gyoji_domain.animals.state.energy import purse_of


def working(w: Words, e: Message) -> str:
    if isinstance(e, ev.LifeChanged) and e.why == ev.LIFE_CAUSE_BITE:
        excess = e.attack - e.health_left
        return w.say(
            f"{e.attack} attack against {e.health_left} health left: {excess} to the player",
            f"攻撃力{e.attack}に対して残り体力{e.health_left}：プレイヤーに{excess}",
        )
    if isinstance(e, ev.LifeChanged):
        total = f"{e.life - e.change} {'-' if e.change < 0 else '+'} {abs(e.change)} = {e.life}"
        return w.say(f"life {total}", f"ライフ {total}")
    if isinstance(e, ev.AnimalDamaged):
        total = f"{e.damage - e.amount} + {e.amount} = {e.damage}"
        return w.say(
            f"damage {total} against {e.health} health", f"ダメージ {total}、体力は{e.health}"
        )
    if isinstance(e, ev.AnimalHealed):
        total = f"{e.damage + e.amount} - {e.amount} = {e.damage}"
        return w.say(f"damage {total}", f"ダメージ {total}")
    if isinstance(e, ev.StatsChanged):
        return _stats_working(w, e)
    if isinstance(e, ev.EnergyPaid) and (paid := sum(purse_of(e.payment))) != e.printed_cost:
        printed, change = e.printed_cost, paid - e.printed_cost
        return w.say(
            f"printed cost {printed}, changed by {change:+}: {paid}",
            f"元のコスト{printed}に{change:+}：{paid}",
        )
    return ""


def _stats_working(w: Words, e: ev.StatsChanged) -> str:
    change = f"{e.old_attack}/{e.old_health} → {e.attack}/{e.health}"
    auras = w.listed(
        f"{w.card(a.source)} {a.attack:+}/{a.health:+} {w.keywords(a.keywords)}".rstrip()
        + (w.say(f" prevents {a.prevents}", f" 軽減{a.prevents}") if a.prevents else "")
        + (w.say(" cannot attack", " 攻撃不可") if a.restrains else "")
        for a in e.auras
    )
    return w.say(f"{change}, counting {auras}", f"{change}（{auras}を含む）") if auras else change
