"""Thinking for bots and hints."""

from collections.abc import Sequence
from enum import IntEnum
from functools import partial

from cachetools import TTLCache

from gyoji.api.v1.envelopes_pb2 import Command, Options, View
from gyoji_domain.bots import BOTS, choose, interrupt
from gyoji_domain.bots.trials import trials
from gyoji_domain.engine.boundary import RulesFailed, guarded
from gyoji_domain.engine.chance import Stream
from gyoji_domain.engine.codec.envelopes import contents, wrap
from gyoji_domain.engine.match.match import Match
from gyoji_domain.engine.viewer import Viewer
from gyoji_domain.games import rules_for
from gyoji_service.server.errors import ApiError, invalid
from gyoji_service.server.jobs.workers import Workers
from gyoji_service.server.shares import Party
from gyoji_service.server.storage.async_store import AsyncStore
from gyoji_service.store.keys import Keys

_SECONDS = 20
_TRIALS_KEPT_SECONDS = 600
_Binding = tuple[Options, Sequence[bytes], int]


class Need(IntEnum):
    """Why a bot thinks, the most pressing first."""

    OPPONENT = 0
    HINT = 1
    GAME_AMONG_BOTS = 2


def known_bot(name: str) -> str:
    if name not in BOTS:
        raise invalid(f"There is no bot {name[:40]!r}. Name one of: {', '.join(BOTS)}.")
    return name


class BotWorkers:
    def __init__(self, async_store: AsyncStore, keys: Keys, at_once: int) -> None:
        self._async_store = async_store
        self._keys = keys
        self._workers = Workers(at_once, _SECONDS)
        self._interrupting: TTLCache[tuple[bytes, int], bool] = TTLCache(1024, _TRIALS_KEPT_SECONDS)

    async def think(self, bot: str, match: Match, seat: int, party: Party, need: Need) -> Command:
        """The bot's move, from that seat's view alone. Every node arrives at the same one.

        It is empty if the game does not wait for the seat, and the bot would rather not interrupt.
        """
        creation = match.creation
        view = wrap(View(), match.rules.view(match.state, Viewer(seat)))
        # The bot's dice must say nothing of a secret seed.
        key = creation.seed if creation.seeded else self._keys.derive("bot", match.game_id)
        dice = (key, "bot", seat, match.sequence)
        is_waited_for = seat in match.waiting_for
        job = partial(_think, bot, seat, is_waited_for, await self._rules_of(match), view, dice)
        return await self._workers.run(party, job, need)

    async def is_a_game_of_interrupts(self, match: Match, party: Party) -> bool:
        """Whether trial games with these options have any. This game's secrets have no say."""
        key = (match.creation.options.SerializeToString(), match.creation.revision)
        if (known := self._interrupting.get(key)) is None:
            job = partial(_try_for_interrupts, await self._rules_of(match))
            try:
                known = await self._workers.run(party, job, Need.OPPONENT)
            except (RulesFailed, ApiError) as error:
                if isinstance(error, ApiError) and error.reason != "TOO_MUCH_WORK":
                    raise
                known = True  # A needless pause is better than a move that robs a person of theirs.
            self._interrupting[key] = known
        return known

    async def _rules_of(self, match: Match) -> _Binding:
        creation, store = match.creation, self._async_store.store
        packs = await self._async_store.run(lambda: list(map(store.packs.get, creation.packs)))
        return creation.options, packs, creation.revision

    def close(self) -> None:
        self._workers.close()


def _try_for_interrupts(rules: _Binding) -> bool:
    return guarded(trials)(rules_for(*rules)).has_interrupts


def _think(
    bot: str,
    seat: int,
    is_waited_for: bool,
    rules: _Binding,
    view: View,
    dice: tuple[bytes, str, int, int],
) -> Command:
    def chosen() -> Command:
        move = (choose if is_waited_for else interrupt)(
            bot, bound, seat, contents(view), Stream(*dice)
        )
        return Command() if move is None else wrap(Command(), move)

    bound = rules_for(*rules)
    # One crossing of the boundary, since a search calls the rules too often to pay for each.
    return guarded(chosen)()
