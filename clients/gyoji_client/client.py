"""The way in: a connection to a service of one node or several."""

import logging
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import aclosing, suppress
from datetime import timedelta
from os import PathLike
from pathlib import Path
from typing import ClassVar, Literal, Self, TypedDict, Unpack

from google.protobuf.message import Message

from gyoji.api.common.v1.deck_pb2 import Deck
from gyoji.api.v1 import game_service_pb2 as api
from gyoji.api.v1 import lobby_service_pb2 as lobby
from gyoji.api.v1.audit_service_pb2 import ListDisputesRequest, ListDisputesResponse
from gyoji.api.v1.dispute_pb2 import Dispute
from gyoji.api.v1.envelopes_pb2 import Position
from gyoji.api.v1.game_pb2 import Game, GameStatus, Policy
from gyoji.api.v1.record_pb2 import Action, Intent, Joining, Receipt
from gyoji_client._library import Library
from gyoji_client._requests import Time, deck_of, duration_of, omit_of, unguessable
from gyoji_client._transport import AsyncTransport, Transport
from gyoji_client._wire import Wire
from gyoji_client.errors import Denied, GyojiError, RolledBack, invalid
from gyoji_client.host import AsyncHost
from gyoji_client.judge import AsyncJudge
from gyoji_client.keys import Signer, new_key
from gyoji_client.receipts import append_receipt
from gyoji_client.seat import AsyncSeat
from gyoji_client.table import AsyncTable
from gyoji_client.tls import Tls

_LARGEST_PAGE = 200
_OWN_CHANCE = Signer(new_key())
"""A server that fails a join, to see other entropy, sees the same again."""


class Settings(TypedDict, total=False):
    """The keyword arguments of `Client` and `AsyncClient`."""

    token: str
    """A host's key or a judge's token."""
    language: Literal["en", "ja"]
    """The language of labels, events and errors. English by default."""
    omit: Iterable[Literal["text", "view"]]
    """What to leave out of each update and each move's answer, which makes them cheaper."""
    tls: Tls | None
    """How to secure the connection. By default it is not secured."""
    receipts: str | PathLike[str] | None
    """A file to append receipts to, or a folder to keep a file for each game in. By default only
    a seat in a signed game saves them, in the user's data folder. With None, none are saved."""
    stream: bool
    """False sends each move as a call of its own, in place of the cheaper play stream."""
    timeout: float
    """The seconds after which a node that has not answered counts as dead: 10 by default."""
    patience: float
    """The seconds for which to keep trying before raising `Unavailable`: 30 by default."""
    on_retry: Callable[[GyojiError], object] | None
    """Told of each failure that will be retried."""
    on_rollback: Callable[[RolledBack], object]
    """Told when a seat or a watch finds that moves were taken back. By default it is logged."""
    server_key: str
    """The server's public key, if you have kept it. Otherwise the first that signs is kept."""
    on_new_key: Callable[[str, bool], object]
    """Told of each key of the server's that is new to this client, and whether that is in order:
    it is the first, or there was a handover. By default one that is not in order is logged."""


def _warn_of_a_changed_key(key: str, is_in_order: bool) -> None:
    if not is_in_order:
        logging.getLogger("gyoji_client").warning(
            "The server now signs with the key %s, to which its earlier key did not hand over."
            " Its receipts may be worthless.",
            key,
        )


class AsyncClient(Library):
    """A connection, for asyncio. `Client` is the same without `await`.

    The address is `HOST:PORT`, or several. Each game keeps to one, unless it fails. See `Settings`.
    """

    _transport: ClassVar[type[Transport]] = AsyncTransport

    def __init__(self, address: str | Sequence[str], **settings: Unpack[Settings]) -> None:
        if unknown := settings.keys() - Settings.__optional_keys__:
            raise TypeError(f"A client has no setting {', '.join(sorted(unknown))}.")
        nodes = address.split(",") if isinstance(address, str) else address
        receipts = None if (named := settings.get("receipts")) is None else Path(named)
        self._wire = Wire(
            self._transport,
            [node.strip() for node in nodes],
            language=settings.get("language", "en"),
            omit=omit_of(settings.get("omit", ())),
            tls=settings.get("tls"),
            timeout=settings.get("timeout", 10),
            patience=settings.get("patience", 30),
            on_retry=settings.get("on_retry"),
            on_rollback=settings.get("on_rollback", logging.getLogger("gyoji_client").warning),
            server_key=settings.get("server_key", "").strip().lower(),
            on_new_key=settings.get("on_new_key", _warn_of_a_changed_key),
            streaming=settings.get("stream", True),
            receipts=receipts,
            saves_signed_seats="receipts" not in settings,
        )
        self._token = settings.get("token", "")
        self._metadata = self._wire.metadata(self._token)
        if receipts and not receipts.is_dir():
            receipts.touch(0o600)  # Fail now, not after a seat has been taken.

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def server_key(self) -> str:
        """The public key that has signed the latest receipts, to give as a setting next time."""
        return self._wire.server_key

    async def close(self) -> None:
        await self._wire.close()

    async def create_game(
        self,
        kind: str | Message,
        *,
        seats: Iterable[api.SeatSetup] = (),
        seed: str | None = None,
        clock: Time | None = None,
        increment: Time | None = None,
        increment_per_turn: bool = False,
        turn_limit: Time | None = None,
        policy: Policy | None = None,
        packs: Iterable[str] = (),
        position: Position | None = None,
        labels: Mapping[str, str] | None = None,
        expires_after: Time | None = None,
    ) -> api.CreateGameResponse:
        """Create a game, from its name or its `Options`. `clock` is each seat's time bank.

        With a `turn_limit` and no `clock`, the bank is the longest that there is.
        """
        request = api.CreateGameRequest(
            request_id=unguessable(),
            seats=seats,
            seed=seed,
            policy=policy,
            packs=packs,
            position=position,
            labels=labels,
            expires_after=None if expires_after is None else duration_of(expires_after),
        )
        for field, options in (await self._options(kind)).ListFields():
            getattr(request, field.name).CopyFrom(options)
        if turn_limit is not None:
            request.clock.turn_limit.CopyFrom(duration_of(turn_limit))
            request.clock.bank.FromTimedelta(timedelta(days=365))
        if increment_per_turn:
            request.clock.increment_per_turn = True
        if clock is not None:
            request.clock.bank.CopyFrom(duration_of(clock))
        if increment is not None:
            request.clock.increment.CopyFrom(duration_of(increment))
        created = await self._call(request, api.CreateGameResponse)
        if self._wire.receipts:
            append_receipt(self._wire.receipts, created.receipt)
        if request.policy.signed_moves and not created.game.policy.signed_moves:
            raise invalid("NOT_SIGNED", "The server made the game without signed moves.")
        return created

    async def join(
        self,
        game: str | api.CreateGameResponse | lobby.GameSummary,
        invite: str = "",
        *,
        name: str = "",
        deck: Deck | str | None = None,
        player_id: str = "",
        key: str = "",
        entropy: str = "",
    ) -> AsyncSeat:
        """Take a seat: the invite's, or else the first open one. A `str` deck is a starter deck.

        The seed commitment is read before this player's entropy is made, and it must not change.
        In a game with signed moves a key is made. Give your own `key` to insist on such a game.
        There the entropy is sealed, and the seat reveals it by itself. In other games a second try
        sends the same again. To keep that up over a restart, give your own `entropy`.
        """
        game_id = game if isinstance(game, str) else game.game_id
        commitment, signed_moves, seen = await self._before_joining(game, invite)
        if key and not signed_moves:
            raise invalid("NOT_SIGNED", "That game does not have signed moves.")
        signer = Signer(key or new_key()) if signed_moves else None
        request = api.JoinGameRequest(
            request_id=unguessable(),
            game_id=game_id,
            invite=invite,
            player_name=name,
            deck=deck_of(deck),
            player_id=player_id,
        )
        if signer:
            request.public_key = signer.public_key
            request.entropy_commitment = sealed = signer.entropy_commitment(game_id)
            joining = Joining(
                player_name=name, entropy_commitment=sealed, public_key=signer.public_key
            )
            intent = Intent(
                game_id=game_id,
                version=seen.version,
                chain_hash=seen.chain_hash,
                action=Action(join=joining),
            )
            request.signed.CopyFrom(signer.sign(intent))
        else:
            request.entropy = entropy or _OWN_CHANCE.entropy(f"{game_id} {invite.strip()}")
        joined = await self.table(game_id)._call(request, api.JoinGameResponse)
        seat = AsyncSeat(self._wire, game_id, joined.token, commitment)
        seat.notes = list(joined.notes)
        return await seat._sit(joined, signer)

    async def resume(
        self, game_id: str, token: str, *, commitment: str = "", key: str = ""
    ) -> AsyncSeat:
        """Sit down again with a seat's token. Give the commitment too, if you kept it.

        A game with signed moves needs the seat's `key` as well. With a token that was just
        reissued, leave it out if it is lost: the seat then takes a new one, which everyone sees.
        """
        signer = Signer(key) if key else None
        seat = AsyncSeat(self._wire, game_id, token, commitment)
        request = api.GetGameRequest(game_id=game_id)
        return await seat._sit(await seat._call(request, api.GetGameResponse), signer)

    async def rematch(
        self, game_id: str, token: str, *, deck: Deck | str | None = None, key: str = ""
    ) -> AsyncSeat:
        """With a seat's token for a finished game, propose its rematch or agree to it.

        The seat keeps its name and, unless another is given, its deck. `key` is as for `join`.
        """
        played = self.table(game_id, token)
        request = api.CreateRematchRequest(game_id=game_id)
        rematch = (await played._call(request, api.CreateRematchResponse)).rematch
        game = await played.get()
        return await self.join(
            rematch.game.game_id,
            rematch.invite,
            name=game.seats[game.viewer_seat].player_name,
            deck=deck or (Deck(cards=rematch.cards) if rematch.cards else None),
            key=key,
        )

    async def _before_joining(
        self, game: str | api.CreateGameResponse | lobby.GameSummary, invite: str
    ) -> tuple[str, bool, Receipt]:
        """The game's commitment, whether it has signed moves, and if so a version to sign over."""
        if isinstance(game, str):
            shown, seen = await self._look_first(game, invite)
            return shown.seed_commitment, shown.policy.signed_moves, seen
        policy = game.game.policy if isinstance(game, api.CreateGameResponse) else game.policy
        seen = Receipt()
        if policy.signed_moves:
            with suppress(Denied):  # Joining will say what is wrong.
                _, seen = await self._look_first(game.game_id, invite)
        return game.seed_commitment, policy.signed_moves, seen

    async def _look_first(self, game_id: str, invite: str) -> tuple[Game, Receipt]:
        table = self.table(game_id)
        try:
            shown = await table.get()
        except Denied as denied:
            if denied.reason != "SPECTATORS_BARRED":
                raise
            table = self.table(game_id, invite.strip())  # A new invite to a seat lets them in.
            try:
                shown = await table.get()
            except Denied:
                raise denied from None
        return shown, table.receipts[-1] if table.receipts else Receipt()

    def table(self, game_id: str, token: str | None = None) -> AsyncTable:
        """A game to look at, with this token or else the client's own."""
        return AsyncTable(self._wire, game_id, self._token if token is None else token)

    def host(self, game_id: str, key: str | None = None) -> AsyncHost:
        """One of a host's games, with this host key or else the client's own."""
        return AsyncHost(self._wire, game_id, self._token if key is None else key)

    def judge(self, game_id: str, token: str | None = None) -> AsyncJudge:
        """A game to rule on, with this judge's token or else the client's own."""
        return AsyncJudge(self._wire, game_id, self._token if token is None else token)

    def games(
        self,
        *,
        status: Literal["waiting", "running", "finished"] | None = None,
        kind: str = "",
        own: bool = False,
        player_id: str = "",
        labels: Mapping[str, str] | None = None,
        waiting_for_player: str = "",
        game_ids: Iterable[str] | None = None,
    ) -> AsyncIterator[lobby.GameSummary]:
        """The public lobby, newest first. With `own` or any filter after it, a host's games."""
        request = lobby.ListGamesRequest(
            kind=kind,
            own=own,
            player_id=player_id,
            labels=labels,
            waiting_for_player=waiting_for_player,
            game_ids=[game_ids] if isinstance(game_ids, str) else game_ids,
            page_size=_LARGEST_PAGE if waiting_for_player or game_ids else 0,
        )
        if game_ids is not None and not request.game_ids:
            request.game_ids.append("")  # No game has this id. With none, all would be listed.
        if status:
            request.status = GameStatus.Value(f"GAME_STATUS_{status.upper()}")
        return self._wire.pages(request, lobby.ListGamesResponse, "games", self._metadata)

    async def feed(
        self, after_position: int = 0, *, after_cursor: str = ""
    ) -> AsyncIterator[lobby.FeedItem]:
        """The news of this host's games, once each and in order, for ever.

        Resume from an item's `cursor`. If a restore has taken that back, this raises `RolledBack`.
        """
        request = lobby.WatchFeedRequest(after_position=after_position, after_cursor=after_cursor)
        stream = self._wire.follow(request, lobby.WatchFeedResponse, self._metadata)
        async with aclosing(stream):
            async for message in stream:
                if message.HasField("item"):
                    request.after_cursor = message.item.cursor
                    yield message.item

    async def poll_feed(
        self, after_cursor: str = "", *, max_wait: Time = 0
    ) -> Sequence[lobby.FeedItem]:
        """The next items of `feed`, in one call. If there are none, wait up to 30 s for some."""
        request = lobby.PollFeedRequest(after_cursor=after_cursor, max_wait=duration_of(max_wait))
        wait = max(0, request.max_wait.ToMilliseconds() / 1000)
        answer = await self._wire.call(request, lobby.PollFeedResponse, self._metadata, wait=wait)
        return answer.items

    def open_disputes(self) -> AsyncIterator[Dispute]:
        """For a judge or a host: the open disputes of all their games, oldest first."""
        request = ListDisputesRequest()
        return self._wire.pages(request, ListDisputesResponse, "disputes", self._metadata)
