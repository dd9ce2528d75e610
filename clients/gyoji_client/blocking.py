"""The same client without asyncio: each method here runs its namesake to the end.

The attributes are described on the asynchronous classes.
"""

from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Sequence
from functools import wraps
from operator import attrgetter
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, Unpack

from gyoji.api.common.v1.text_pb2 import Fault
from gyoji.api.v1.game_pb2 import Game
from gyoji.api.v1.record_pb2 import Receipt
from gyoji_client._transport import BlockingTransport, finish
from gyoji_client.client import AsyncClient, Settings
from gyoji_client.host import AsyncHost
from gyoji_client.judge import AsyncJudge
from gyoji_client.seat import AsyncSeat
from gyoji_client.table import AsyncTable

P = ParamSpec("P")
T = TypeVar("T")
U = TypeVar("U")


def _drain(source: Any) -> Iterator[Any]:
    try:
        while True:
            yield finish(source.__anext__())
    except StopAsyncIteration:
        return
    finally:
        finish(source.aclose())


def _method(
    twin: Callable[Concatenate[Any, P], T], convert: Callable[[T], U]
) -> Callable[Concatenate[Any, P], U]:
    @wraps(twin)
    def method(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> U:
        return convert(twin(self._twin, *args, **kwargs))

    return method


def _call(
    twin: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate[Any, P], T]:
    return _method(twin, finish)


def _loop(
    twin: Callable[Concatenate[Any, P], AsyncIterator[T]],
) -> Callable[Concatenate[Any, P], Iterator[T]]:
    return _method(twin, _drain)


def _attribute(name: str) -> Any:
    return property(attrgetter(f"_twin.{name}"))


class Table:
    """What anyone can do with a game. Get one from `Client.table`."""

    def __init__(self, twin: AsyncTable) -> None:
        self._twin = twin
        self.game_id = twin.game_id
        self.token = twin.token

    receipts: list[Receipt] = _attribute("receipts")

    get = _call(AsyncTable.get)
    watch = _loop(AsyncTable.watch)
    events = _loop(AsyncTable.events)
    commits = _loop(AsyncTable.commits)
    cards = _call(AsyncTable.cards)
    check = _call(AsyncTable.check)
    explain = _call(AsyncTable.explain)
    disputes = _call(AsyncTable.disputes)
    verify = _call(AsyncTable.verify)
    export = _call(AsyncTable.export)
    export_page = _call(AsyncTable.export_page)
    review = _call(AsyncTable.review)
    review_move = _call(AsyncTable.review_move)
    position = _call(AsyncTable.position)
    cancel = _call(AsyncTable.cancel)


class Seat(Table):
    """A player's hold on a game. Get one from `Client.join` or `Client.resume`."""

    number: int = _attribute("number")
    game: Game = _attribute("game")
    notes: Sequence[Fault] = _attribute("notes")
    key: str = _attribute("key")
    public_key: str = _attribute("public_key")
    finished: bool = _attribute("finished")

    turns = _loop(AsyncSeat.turns)
    play_out = _call(AsyncSeat.play_out)
    play = _call(AsyncSeat.play)
    choose = _call(AsyncSeat.choose)
    concede = _call(AsyncSeat.concede)
    offer_draw = _call(AsyncSeat.offer_draw)
    ask_takeback = _call(AsyncSeat.ask_takeback)
    accept_offer = _call(AsyncSeat.accept_offer)
    decline_offer = _call(AsyncSeat.decline_offer)
    wait = _call(AsyncSeat.wait)
    refresh = _call(AsyncSeat.refresh)
    hint = _call(AsyncSeat.hint)
    dispute = _call(AsyncSeat.dispute)
    close = _call(AsyncSeat.close)


class Host(Table):
    """A host's hold on one of its games. Get one from `Client.host`."""

    pause = _call(AsyncHost.pause)
    resume = _call(AsyncHost.resume)
    add_time = _call(AsyncHost.add_time)
    reinvite = _call(AsyncHost.reinvite)
    reissue = _call(AsyncHost.reissue)
    release = _call(AsyncHost.release)


class Judge(Host):
    """A judge's hold on a game. Get one from `Client.judge`."""

    open = _call(AsyncJudge.open)
    uphold = _call(AsyncJudge.uphold)
    rewind = _call(AsyncJudge.rewind)
    amend = _call(AsyncJudge.amend)
    put_out = _call(AsyncJudge.put_out)
    set_result = _call(AsyncJudge.set_result)


def _seated(joining: Coroutine[Any, Any, AsyncSeat]) -> Seat:
    return Seat(finish(joining))


class _BlockingClient(AsyncClient):
    _transport = BlockingTransport


class Client:
    """A connection. Threads can share one.

    The address is `HOST:PORT`, or several. Each game keeps to one, unless it fails. See `Settings`.
    """

    def __init__(self, address: str | Sequence[str], **settings: Unpack[Settings]) -> None:
        self._twin = _BlockingClient(address, **settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    server_key: str = _attribute("server_key")

    close = _call(AsyncClient.close)

    create_game = _call(AsyncClient.create_game)
    join = _method(AsyncClient.join, _seated)
    resume = _method(AsyncClient.resume, _seated)
    rematch = _method(AsyncClient.rematch, _seated)
    table = _method(AsyncClient.table, Table)
    host = _method(AsyncClient.host, Host)
    judge = _method(AsyncClient.judge, Judge)
    games = _loop(AsyncClient.games)
    feed = _loop(AsyncClient.feed)
    poll_feed = _call(AsyncClient.poll_feed)
    open_disputes = _loop(AsyncClient.open_disputes)

    kinds = _call(AsyncClient.kinds)
    messages = _call(AsyncClient.messages)
    unpack = _call(AsyncClient.unpack)
    with_number = _call(AsyncClient.with_number)
    rule_book = _call(AsyncClient.rule_book)
    scenario = _call(AsyncClient.scenario)
    cards = _call(AsyncClient.cards)
    starter_decks = _call(AsyncClient.starter_decks)
    check_deck = _call(AsyncClient.check_deck)
    review_pack = _call(AsyncClient.review_pack)
    put_pack = _call(AsyncClient.put_pack)
    signing_keys = _call(AsyncClient.signing_keys)
    verify_record = _call(AsyncClient.verify_record)
    replay_record = _call(AsyncClient.replay_record)
    explain_record = _call(AsyncClient.explain_record)
