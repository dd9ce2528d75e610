"""One game, as the holder of a token sees it."""

from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import aclosing
from typing import Any, NamedTuple, TypeVar

from google.protobuf.message import Message
from grpc import StatusCode

from gyoji.api.v1 import audit_service_pb2 as audit
from gyoji.api.v1 import game_service_pb2 as games
from gyoji.api.v1.audit_pb2 import CommitSummary, Explanation, Verdict
from gyoji.api.v1.catalog_service_pb2 import ListCardsRequest, ListCardsResponse
from gyoji.api.v1.dispute_pb2 import Dispute
from gyoji.api.v1.envelopes_pb2 import Catalog
from gyoji.api.v1.error_pb2 import Problem
from gyoji.api.v1.event_pb2 import Event
from gyoji.api.v1.game_pb2 import GAME_STATUS_FINISHED, Game
from gyoji.api.v1.record_pb2 import Action, Receipt, SignedIntent
from gyoji.api.v1.replay_pb2 import Review, ReviewedMove
from gyoji_client._requests import Move, Place, command_of, perspective_of, unguessable
from gyoji_client._wire import Wire
from gyoji_client.errors import CommitmentChanged, GyojiError, RolledBack
from gyoji_client.receipts import append_receipt, check_receipt

M = TypeVar("M", bound=Message)


class Update(NamedTuple):
    """One version of a game."""

    game: Game
    events: Sequence[Event]
    receipt: Receipt


class AsyncTable:
    """What anyone can do with a game. Get one from `AsyncClient.table`."""

    def __init__(self, wire: Wire, game_id: str, token: str, commitment: str = "") -> None:
        self.game_id = game_id
        self.token = token
        self._wire = wire
        self._metadata = wire.metadata(token)
        self._commitment = commitment
        self._receipts_place = wire.receipts
        # As bytes, since a message would keep the whole answer that it came in alive.
        self._receipts: dict[bytes, None] = {}

    @property
    def receipts(self) -> list[Receipt]:
        """Every receipt that has come through this object, oldest first."""
        return [Receipt.FromString(receipt) for receipt in self._receipts]

    async def get(self, at_version: int = 0, *, perspective: Place = None) -> Game:
        """The game now, or at a past version."""
        request = games.GetGameRequest(
            game_id=self.game_id, at_version=at_version, perspective=perspective_of(perspective)
        )
        return self._accept(await self._call(request, games.GetGameResponse))

    async def watch(
        self, after_version: int = 0, *, perspective: Place = None, forever: bool = False
    ) -> AsyncGenerator[Update]:
        """Every later version, once each and in order, whatever happens to the servers.

        It stops when the game is over, unless `forever`: disputes and remedies can follow the end.
        After a rollback it goes on from the last version that survived, which it gives again.
        """
        if after_version and not forever and await self._ends_at(after_version):
            return
        request = games.WatchGameRequest(
            game_id=self.game_id,
            after_version=after_version,
            perspective=perspective_of(perspective),
            omit=self._wire.omit,
        )
        hashes: list[bytes] = []
        while True:
            stream = self._wire.follow(request, games.WatchGameResponse, self._metadata)
            try:
                async with aclosing(stream):
                    async for message in stream:
                        if message.game.version <= request.after_version:
                            continue
                        update = self._update(message)
                        request.after_version = version = update.game.version
                        request.seen.CopyFrom(seen_in(update.receipt))
                        hashes.append(update.receipt.chain_hash)
                        yield update
                        over = update.game.status == GAME_STATUS_FINISHED
                        if over and not forever and await self._ends_at(version):
                            return
            except RolledBack as rollback:
                self._wire.on_rollback(rollback)
                after_version, hashes = await self._last_surviving(after_version, hashes) - 1, []
                request.after_version = after_version
                request.ClearField("seen")

    def events(self, after_version: int = 0, *, perspective: Place = None) -> AsyncIterator[Event]:
        """What has happened so far."""
        request = games.ListEventsRequest(
            game_id=self.game_id,
            after_version=after_version,
            perspective=perspective_of(perspective),
        )
        return self._wire.pages(request, games.ListEventsResponse, "events", self._metadata)

    def commits(self, *, perspective: Place = None) -> AsyncIterator[CommitSummary]:
        """Who did what, and when."""
        request = audit.ListCommitsRequest(
            game_id=self.game_id, perspective=perspective_of(perspective)
        )
        return self._wire.pages(request, audit.ListCommitsResponse, "commits", self._metadata)

    async def cards(self) -> Catalog:
        """The cards that this game pinned."""
        return (await self._call(ListCardsRequest(game_id=self.game_id), ListCardsResponse)).catalog

    async def check(
        self, move: Move, *, at_version: int = 0, seat: int | None = None
    ) -> games.CheckCommandResponse:
        """A dry run: whether a move is allowed, and if not why not."""
        request = games.CheckCommandRequest(
            game_id=self.game_id, command=command_of(move), at_version=at_version, seat=seat
        )
        return await self._call(request, games.CheckCommandResponse)

    async def explain(self, sequence: int, *, perspective: Place = None) -> Explanation:
        """Why an event happened."""
        request = audit.ExplainEventRequest(
            game_id=self.game_id, sequence=sequence, perspective=perspective_of(perspective)
        )
        return (await self._call(request, audit.ExplainEventResponse)).explanation

    async def disputes(self) -> Sequence[Dispute]:
        """This game's disputes, open and settled."""
        request = audit.ListDisputesRequest(game_id=self.game_id)
        return (await self._call(request, audit.ListDisputesResponse)).disputes

    async def verify(self) -> Verdict:
        """The server's own verdict. For one that needs no trust, `export` and `gyoji verify`."""
        request = audit.VerifyGameRequest(game_id=self.game_id)
        return (await self._call(request, audit.VerifyGameResponse, long=True)).verdict

    async def export(self) -> bytes:
        """The sealed record file."""
        request = audit.ExportRecordRequest(game_id=self.game_id)
        pieces = await self._wire.gather(request, audit.ExportRecordResponse, self._metadata)
        return b"".join(piece.chunk for piece in pieces)

    async def export_page(self, *, perspective: Place = None) -> bytes:
        """The replay as one HTML file, with only what that place can see."""
        place = perspective_of(perspective)
        request = audit.ExportPageRequest(game_id=self.game_id, perspective=place)
        pieces = await self._wire.gather(request, audit.ExportPageResponse, self._metadata)
        return b"".join(piece.chunk for piece in pieces)

    async def review(self) -> Review:
        """Each side's chance turn by turn, and the moves that cost most."""
        request = audit.ReviewGameRequest(game_id=self.game_id)
        return (await self._call(request, audit.ReviewGameResponse, long=True)).review

    async def review_move(self, version: int) -> ReviewedMove:
        """What the search bot would have played instead of the move that made that version."""
        request = audit.ReviewMoveRequest(game_id=self.game_id, version=version)
        return (await self._call(request, audit.ReviewMoveResponse, long=True)).move

    async def position(self, version: int) -> audit.GetPositionResponse:
        """The `options`, `position` and `packs` with which `create_game` goes on from there."""
        request = audit.GetPositionRequest(game_id=self.game_id, version=version)
        return await self._call(request, audit.GetPositionResponse, long=True)

    async def cancel(self) -> Game:
        """Cancel a game that has not started."""
        signed = await self._sign_now(Action(cancel=True))
        request = games.CancelGameRequest(
            request_id=unguessable(), game_id=self.game_id, signed=signed
        )
        return self._accept(await self._call(request, games.CancelGameResponse))

    async def _sign_now(self, action: Action) -> SignedIntent | None:
        """A signature over the latest version, which only a seat with a key gives."""
        return None

    async def _call(self, request: Message, answer: type[M], *, long: bool = False) -> M:
        try:
            return await self._wire.call(request, answer, self._metadata, long=long)
        except GyojiError as error:
            self._keep_refusal(error, request)
            raise

    def _keep_refusal(self, error: GyojiError, sent: Message) -> None:
        if error.receipt and (receipt := check_receipt(Problem(receipt=error.receipt), sent)):
            self._keep(receipt, receipt.seed_commitment)

    async def _ends_at(self, version: int) -> bool:
        latest = await self.get()
        return latest.status == GAME_STATUS_FINISHED and latest.version == version

    async def _last_surviving(self, after_version: int, hashes: Sequence[bytes]) -> int:
        """Of the versions after that one, which had these hashes. Failing that, the first."""
        low, high = 0, len(hashes)
        while low < high:
            middle = (low + high + 1) // 2
            seen = games.SeenVersion(version=after_version + middle, chain_hash=hashes[middle - 1])
            try:
                await self._call(
                    games.GetGameRequest(game_id=self.game_id, seen=seen), games.GetGameResponse
                )
                low = middle
            except RolledBack:
                high = middle - 1
        return after_version + low if low else 1

    def _update(self, answer: Any) -> Update:
        return Update(self._accept(answer), answer.events, answer.receipt)

    def _accept(self, answer: Any) -> Game:
        game: Game = answer.game
        self._keep(answer.receipt, game.seed_commitment)
        if answer.receipt.seeded != game.seeded:
            raise _changed(f"Game {self.game_id} and its receipt differ on whether it is seeded.")
        return game

    def _keep(self, receipt: Receipt, commitment: str) -> None:
        """The receipt is kept first: if the commitment has changed, it is the evidence."""
        data = receipt.SerializeToString()
        if receipt.signature and data not in self._receipts:
            self._receipts[data] = None
            if self._receipts_place is not None:
                append_receipt(self._receipts_place, receipt)
        self._commitment = self._commitment or commitment
        if commitment != self._commitment:
            was = f"The seed commitment of game {self.game_id} was {self._commitment}"
            raise _changed(f"{was} and is now {commitment}.")


def seen_in(receipt: Receipt) -> games.SeenVersion:
    return games.SeenVersion(version=receipt.version, chain_hash=receipt.chain_hash)


def _changed(what: str) -> CommitmentChanged:
    message = f"{what} Stop playing, and keep your receipts."
    return CommitmentChanged(
        StatusCode.DATA_LOSS, Problem(reason="COMMITMENT_CHANGED", message=message)
    )
