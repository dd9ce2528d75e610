"""What a move takes besides energy, as its sender's view shows it."""

from collections.abc import Mapping

from gyoji.api.animals.v1 import command_pb2 as commands
from gyoji.api.animals.v1.card_pb2 import SCOPE_SELF
from gyoji.api.animals.v1.view_pb2 import View
from gyoji_domain.animals.cards.abilities import Cost
from gyoji_domain.animals.cards.definitions import Definition
from gyoji_domain.animals.presentation.wording import Words
from gyoji_domain.animals.state.energy import purse_of


def cost_of_playing(
    cards: Mapping[str, Definition], view: View, command: commands.Play
) -> Cost | None:
    card = cards.get(command.card)
    if card and card.on_play and card.on_play.cost and view.players:
        price = sum(purse_of(command.payment))
        for held in view.players[view.turn_seat].hand:
            if held.card == card.id and held.HasField("cost_with_extras"):
                return card.on_play.cost if held.cost_with_extras == price else None
    return None


def cost_of_using(card: Definition | None, command: commands.UseAbility) -> Cost | None:
    abilities = card.at_will if card else ()
    return next((ability.cost for ability in abilities if ability.index == command.ability), None)


def extras(words: Words, cost: Cost) -> list[str]:
    victims = cost.sacrifice.count if cost.sacrifice else 0
    itself = cost.sacrifice is not None and cost.sacrifice.scope == SCOPE_SELF
    parts = (
        (cost.life, f"{cost.life} life", f"ライフ{cost.life}"),
        (cost.discard, f"drop {cost.discard} from your hand", f"手札{cost.discard}枚をドロップ"),
        (cost.exhaust, "exhaust it", "自身を消耗"),
        (cost.exclude_self, "exclude it", "自身を排除"),
        (itself, "destroy it", "自身を破壊"),
        (
            victims and not itself,
            f"destroy {victims} of your animals",
            f"自分の動物{victims}体を破壊",
        ),
    )
    return [words.say(en, ja) for is_paid, en, ja in parts if is_paid]
