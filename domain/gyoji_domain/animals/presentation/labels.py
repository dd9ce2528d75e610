"""The labels and warnings of a seat's commands, allowed or not, from that seat's side."""

from collections.abc import Hashable, Sequence
from contextlib import suppress

from google.protobuf.message import Message

from gyoji.api.animals.v1 import command_pb2 as commands
from gyoji.api.animals.v1.card_pb2 import KIND_ENERGY, SCOPE_SELF
from gyoji.api.animals.v1.piece_pb2 import Energy
from gyoji.api.common.v1.choice_pb2 import Choose
from gyoji_domain.animals.cards.abilities import Cost
from gyoji_domain.animals.legality.options import FREE, Price, Survey
from gyoji_domain.animals.presentation.names import Names
from gyoji_domain.animals.presentation.prompts import IN_WORDS, candidate
from gyoji_domain.animals.presentation.wording import Words
from gyoji_domain.animals.state.budget import OverBudget
from gyoji_domain.animals.state.energy import purse_of
from gyoji_domain.animals.state.game import AnimalsState, card_of

MOST_PICKS_NAMED = 60


class Labeller:
    def __init__(self, state: AnimalsState, seat: int, words: Words) -> None:
        self.state, self.words, self.names = state, words, Names(state, words)
        self.survey = Survey(state.with_budget(), seat)
        self._prices: dict[Hashable, Sequence[Price]] = {}

    def caption(self, command: Message) -> tuple[str, str]:
        """Its label and its warning."""
        price = self._price(command)
        return self._label(command, price), self._warning(command, price)

    def _price(self, command: Message) -> Price:
        """Its price, if that is more than energy. A card's payment says which of its two."""
        prices: Sequence[Price] = ()
        if isinstance(command, commands.Play):
            if (card := self.state.cards.get(command.card)) and card.on_play and card.on_play.cost:
                paid = sum(purse_of(command.payment))
                prices = [price for price in self._prices_of(card, command) if price.energy == paid]
        elif isinstance(command, commands.UseAbility):
            prices = self._prices_of((command.object_id, command.ability), command)
        elif type(command) in (commands.DropEquipment, commands.Agree, Choose):
            prices = self.survey.named_by(command).prices
        return prices[0] if prices else FREE

    def _prices_of(self, subject: Hashable, command: Message) -> Sequence[Price]:
        """Once for a subject, so that its many targets and payments cannot use the budget up."""
        if subject not in self._prices:
            with suppress(OverBudget):
                self._prices[subject] = self.survey.named_by(command).prices
        return self._prices.get(subject, ())

    def _warning(self, command: Message, price: Price) -> str:
        """What a person is asked before a move that they may well regret."""
        survey, life, left = self.survey, price.life, self.survey.player.life
        if life and life >= left:
            return self.words.say(
                f"This costs {life} life and you have {left}, so you will lose the game.",
                f"ライフを{life}失います。残りは{left}なので、この対戦に負けます。",
            )
        if type(command) is commands.EndTurn and any(
            self.state.cards[card].kind == KIND_ENERGY and not survey.charge(card).obstacle
            for card in survey.player.hand
        ):
            return self.words.say(
                "You have not charged an energy this turn, and you have one in your hand.",
                "手札にエナジーがありますが、このターンはまだチャージしていません。",
            )
        return ""

    def _label(self, command: Message, price: Price) -> str:
        state, w, names = self.state, self.words, self.names
        match command:
            case commands.Attack():
                attacker, opponent = names[command.attacker_id], state.players[1 - self.survey.seat]
                target = names[command.target_id or opponent.id]
                return w.say(f"Attack {target} with {attacker}", f"{attacker}で{target}を攻撃")
            case commands.Play():
                card = w.card(command.card)
                return self._aimed(w.say(f"Play {card}", f"{card}をプレイ"), command, price)
            case commands.Charge():
                card = w.card(command.card)
                return w.say(f"Charge {card}", f"{card}をチャージ")
            case commands.EndTurn():
                return w.say("End the turn", "ターン終了")
            case commands.UseAbility():
                card, user = card_of(state.things.get(command.object_id)), names[command.object_id]
                ability = w.ability(card, command.ability).replace(w.card(card), user, 1)
                return self._aimed(w.say(f"Use {ability}", f"{ability}を使う"), command, price)
            case commands.DropEquipment():
                worn, life = names[command.object_id], price.life
                loss = w.say(f" (lose {life} life)", f"（ライフを{life}失う）") if life else ""
                return w.say(f"Drop {worn}{loss}", f"{worn}をドロップ{loss}")
            case commands.PassWindow(rest_of_turn=True):
                return w.say("Pass for the rest of the turn", "このターンの残りをすべてパス")
            case commands.PassWindow():
                return w.say("Pass", "パス")
            case commands.Agree():
                return self._paid(w.say("Use it", "使う"), command.payment, price)
            case Choose():
                return self._answer(command)
        return w.say("An unknown move", "不明な手")

    def _aimed(self, act: str, command: commands.Play | commands.UseAbility, price: Price) -> str:
        w = self.words
        if command.target_id:
            target = self.names[command.target_id]
            act = w.say(f"{act} on {target}", f"{target}に{act}")
        return self._paid(act, command.payment, price)

    def _paid(self, act: str, payment: Energy, price: Price) -> str:
        w = self.words
        paid = w.payment(payment)
        if price.extras:
            paid = w.listed(filter(None, (paid, *_extras(w, price.extras))))
        return w.say(f"{act} ({paid})", f"{act}（{paid}）") if paid else act

    def _answer(self, command: Choose) -> str:
        w, pause, picks = self.words, self.state.pause, command.picks[:MOST_PICKS_NAMED]
        picked = w.listed(candidate(self.names, pick) for pick in picks)
        if not self.state.turn and picks:
            return w.say(f"Redraw {picked}", f"{picked}を引き直す")
        if not self.state.turn:
            return w.say("Keep this hand", "この手札で始める")
        if not picks:
            return w.say("Choose nothing", "何も選ばない")
        if pause and pause.question.topic in IN_WORDS:
            return picked
        return w.say(f"Choose {picked}", f"{picked}を選ぶ")


def _extras(words: Words, cost: Cost) -> list[str]:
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
