"""A place at a table, from which to play."""

import logging
import threading
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing, suppress
from typing import Any, Self

from gyoji.api.common.v1.choice_pb2 import Candidate, Choose
from gyoji.api.common.v1.text_pb2 import Fault
from gyoji.api.v1 import game_service_pb2 as games
from gyoji.api.v1.audit_service_pb2 import FileDisputeRequest, FileDisputeResponse
from gyoji.api.v1.dispute_pb2 import Complaint, Dispute, RefusedCommand
from gyoji.api.v1.envelopes_pb2 import (
    AcceptOffer,
    AskTakeback,
    Command,
    Concede,
    DeclineOffer,
    OfferDraw,
)
from gyoji.api.v1.game_pb2 import (
    GAME_STATUS_FINISHED,
    GAME_STATUS_RUNNING,
    GAME_STATUS_WAITING,
    Game,
    LegalAction,
)
from gyoji.api.v1.record_pb2 import Action, Intent, Receipt, SignedIntent
from gyoji_client._requests import Move, command_of, unguessable
from gyoji_client._transport import StreamingCall
from gyoji_client._wire import Outage
from gyoji_client.errors import (
    Exhausted,
    Invalid,
    Refused,
    RolledBack,
    Stale,
    Unavailable,
    error_for,
    invalid,
)
from gyoji_client.keys import Signer, new_key
from gyoji_client.receipts import usual_file
from gyoji_client.table import AsyncTable, Update, seen_in

_PAUSES_FOR_THE_DEAL = (0.01, 0.03, 0.06, 0.1, 0.2, 0.4, 0.7, 0.0)


def _warn_that_it_cannot_reveal(why: object) -> None:
    logging.getLogger("gyoji_client").warning("The seat cannot reveal, so it may forfeit. %s", why)


class AsyncSeat(AsyncTable):
    """A player's hold on a game. Get one from `AsyncClient.join` or `AsyncClient.resume`."""

    number: int
    """Which seat, from 0."""
    game: Game
    """The latest version that has come through this seat. Moves are made against it."""
    notes: Sequence[Fault] = ()
    """What the server said on joining: how it read the deck, and which cards the game replaces."""

    async def _sit(self, answer: Any, signer: Signer | None) -> Self:
        if self._wire.saves_signed_seats and answer.game.policy.signed_moves:
            self._receipts_place = usual_file(self.game_id)
        self.game, self._seen = self._accept(answer), seen_in(answer.receipt)
        if not self.game.HasField("viewer_seat"):
            raise invalid("NOT_A_SEAT", "That token is not a seat's.")
        self.number = self.game.viewer_seat
        self._signer = signer
        self._stream: StreamingCall | None = None
        self._stream_node = 0
        self._reading = threading.Lock()  # Never waited for, so it suits tasks as well as threads.
        await self._settle_key()
        await self._see_to_the_deal(answer.receipt)
        return self

    async def _settle_key(self) -> None:
        """Take a new key if the seat may and its own is gone. Otherwise the key must be its own."""
        shown, signer = self.game.seats[self.number], self._signer
        if signer and signer.public_key == shown.public_key:
            return
        if shown.may_replace_key:
            self._signer = signer = signer or Signer(new_key())
            request = games.ReplaceKeyRequest(
                request_id=unguessable(),
                game_id=self.game_id,
                public_key=signer.public_key,
                signed=self._sign(Action(replace_key=signer.public_key), self._seen),
            )
            self._advance(await self._call(request, games.ReplaceKeyResponse))
        elif signer:
            raise invalid(
                "WRONG_KEY", "The server says that this seat does not sign with that key."
            )

    async def _see_to_the_deal(self, receipt: Receipt) -> None:
        """Reveal sealed entropy now if the seats are settled, and otherwise once they are."""
        if not (self._signer and self.game.status == GAME_STATUS_WAITING):
            return
        if self.game.seats[self.number].sealed and not receipt.revealing:
            self._wire.transport.in_background(self._reveal_later(receipt.version))
        elif receipt.revealing:
            await self._reveal_if_due(self.game, receipt)
            # Seats whose players are there reveal at once, so the game is about to start.
            for pause in _PAUSES_FOR_THE_DEAL:
                if (await self.refresh()).status != GAME_STATUS_WAITING:
                    break
                await self._wire.transport.pause(pause)

    async def _reveal_later(self, joined_at: int) -> None:
        lean = games.Omit(text=True, view=True)
        request = games.WatchGameRequest(game_id=self.game_id, after_version=joined_at, omit=lean)
        while not self._wire.closed:
            stream = self._wire.follow(request, games.WatchGameResponse, self._metadata)
            try:
                async with aclosing(stream):
                    async for update in stream:
                        if not update.HasField("game"):
                            continue
                        game, _, receipt = self._update(update)
                        if receipt.revealing or game.status != GAME_STATUS_WAITING:
                            return await self._reveal_if_due(game, receipt)
            except (Unavailable, Exhausted, RolledBack):
                continue  # The other players may be hours away, so it outlasts any outage.
            except Exception as error:
                if not self._wire.closed:
                    _warn_that_it_cannot_reveal(error)
                return None
        return None

    async def _reveal_if_due(self, game: Game, receipt: Receipt) -> None:
        """Only on the server's signed word that nobody can still choose anything."""
        if not (self._signer and receipt.revealing and game.seats[self.number].sealed):
            return
        # A verifier would set such a receipt aside, so it would cost the server nothing to lie.
        if receipt.game_id != self.game_id or not self._wire.keys_in_order[receipt.public_key]:
            _warn_that_it_cannot_reveal("The receipt is another game's, or has a strange key.")
            return
        entropy = self._signer.entropy(self.game_id)
        request = games.RevealEntropyRequest(
            request_id=unguessable(),
            game_id=self.game_id,
            entropy=entropy,
            signed=self._sign(Action(reveal=entropy), seen_in(receipt)),
        )
        try:
            with suppress(Refused, Stale):  # Another client of this seat has, or time is up.
                self._accept(await self._call(request, games.RevealEntropyResponse))
        except Invalid as error:  # The key that sealed it is lost.
            _warn_that_it_cannot_reveal(error)

    @property
    def key(self) -> str:
        """In a game with signed moves, the secret that signs them. Keep it with the token."""
        return self._signer.key if self._signer else ""

    @property
    def public_key(self) -> str:
        """The half of `key` that others may know, for them to pin when they verify."""
        return self._signer.public_key if self._signer else ""

    @property
    def finished(self) -> bool:
        return self.game.status == GAME_STATUS_FINISHED

    async def turns(self, *, interrupts: bool = False) -> AsyncIterator[Game]:
        """The game, each time that it waits for this seat, until it is over.

        With `interrupts`, also once for each version at which the seat may move but need not.
        """
        offered = None
        while not self.finished:
            if self.number in self.game.waiting_for and self.game.status == GAME_STATUS_RUNNING:
                yield self.game
            elif interrupts and self.game.legal_actions and offered != self._seen:
                offered = self._seen
                yield self.game
            else:
                await self.wait()

    async def play_out(self, strategy: Callable[[Game], Move]) -> Game:
        """Play to the end. A move that the game overtakes is dropped, and chosen afresh."""
        async for game in self.turns():
            seen = self._seen
            try:
                await self.play(strategy(game))
            except (Stale, Refused):
                if self._seen == seen:
                    raise
        return self.game

    async def play(self, move: Move) -> Update:
        """Make a move, exactly once. When this returns, the move is durable."""
        request = games.PlayRequest()
        submit = request.submit
        submit.request_id = unguessable()
        submit.game_id = self.game_id
        submit.expected_version = self.game.version
        submit.seen.CopyFrom(self._seen)
        submit.command.CopyFrom(command_of(move))
        if self._signs:
            submit.signed.CopyFrom(self._sign(Action(command=submit.command), self._seen))
        try:
            answer = await self._submit_on_stream(request)
            if answer is None:
                submit.MergeFrom(games.SubmitCommandRequest(omit=self._wire.omit))
                answer = await self._call(submit, games.SubmitCommandResponse)
        except (Stale, Refused):
            await self.refresh()
            raise
        return self._advance(answer)

    async def choose(self, *picks: Candidate | str) -> Update:
        """Answer the waiting choice with candidates or their ids, one for each copy."""
        ids = [pick if isinstance(pick, str) else pick.id for pick in picks]
        return await self.play(Command(choose=Choose(picks=ids)))

    async def concede(self) -> Update:
        try:
            return await self.play(Command(concede=Concede()))
        except Stale as stale:
            if isinstance(stale, RolledBack):
                raise
            return await self.play(Command(concede=Concede()))  # Signed again, as G6.2 asks.

    async def offer_draw(self) -> Update:
        """Offer a draw. It stands in `game.offer` until it is answered or someone moves."""
        return await self.play(Command(offer_draw=OfferDraw()))

    async def ask_takeback(self) -> Update:
        """Ask to go back to just before this seat's last move."""
        return await self.play(Command(ask_takeback=AskTakeback()))

    async def accept_offer(self) -> Update:
        return await self.play(Command(accept_offer=AcceptOffer()))

    async def decline_offer(self) -> Update:
        return await self.play(Command(decline_offer=DeclineOffer()))

    async def wait(self) -> Update:
        """The next version after `game`, when there is one. After a rollback, the latest."""
        seen, outage = self.game.version, Outage(self._wire)
        if not self._reading.acquire(blocking=False):
            raise RuntimeError("This seat is in use. To follow the game beside it, use `watch`.")
        try:
            while True:
                try:
                    message = await self._wire.listen(self._open())
                except (Unavailable, Exhausted) as error:
                    self._hang_up()
                    await outage.sit_out(error, self._stream_node)
                    continue
                except RolledBack:
                    self._hang_up()
                    return await self._catch_up()
                if message.game.version > seen:
                    return self._advance(message)
                outage = Outage(self._wire)
        except BaseException:
            self._hang_up()
            raise
        finally:
            self._done_reading()

    async def refresh(self) -> Game:
        """Skip to the latest version."""
        return (await self._catch_up()).game

    async def hint(self, bot: str = "") -> LegalAction:
        """What a bot would do here, if the game allows hints."""
        request = games.GetHintRequest(game_id=self.game_id, bot=bot)
        return (await self._call(request, games.GetHintResponse, long=True)).action

    async def dispute(self, subject: int | Move, statement: str, *, at_version: int = 0) -> Dispute:
        """Dispute an event, by its sequence, or the refusal of a move, now or at a past version."""
        complaint = Complaint(statement=statement)
        if isinstance(subject, int):
            complaint.sequence = subject
        else:
            version = at_version or self.game.version
            complaint.refused.CopyFrom(RefusedCommand(command=command_of(subject), version=version))
        signed = await self._sign_now(Action(dispute=complaint))
        request = FileDisputeRequest(
            request_id=unguessable(), game_id=self.game_id, complaint=complaint, signed=signed
        )
        answer = await self._call(request, FileDisputeResponse)
        self._keep(answer.receipt, answer.receipt.seed_commitment)
        return answer.dispute

    async def close(self) -> None:
        """Let go of the stream, as happens by itself at the end. The seat can still be used."""
        self._hang_up()

    @property
    def _signs(self) -> bool:
        return bool(self._signer or self.game.policy.signed_moves)

    def _sign(self, action: Action, seen: games.SeenVersion) -> SignedIntent:
        if self._signer is None:
            raise invalid(
                "KEY_NEEDED",
                "This game has signed moves. Resume it with the seat's key or, if that is lost,"
                " with a new token from a judge.",
            )
        intent = Intent(
            game_id=self.game_id,
            seat=self.number,
            version=seen.version,
            chain_hash=seen.chain_hash,
            action=action,
            simultaneous=self.number in self.game.independent,
        )
        return self._signer.sign(intent)

    async def _sign_now(self, action: Action) -> SignedIntent | None:
        if not self._signs:
            return None
        answer = await self._call(games.GetGameRequest(game_id=self.game_id), games.GetGameResponse)
        self._accept(answer)
        return self._sign(action, seen_in(answer.receipt))

    async def _submit_on_stream(self, request: games.PlayRequest) -> Any:
        """The answer, or None if the move has to go by a unary call, under the same request id."""
        if not (self._wire.streaming and self._reading.acquire(blocking=False)):
            return None
        try:
            stream, request_id = self._open(), request.submit.request_id
            stream.send(request)
            answer = await self._wire.listen(stream, sent=request.submit)
            while answer.request_id != request_id:
                if answer.HasField("game"):
                    self._advance(answer)
                answer = await self._wire.listen(stream, sent=request.submit)
        except (Unavailable, Exhausted):
            self._hang_up()
            self._wire.leave(self._stream_node)
            return None
        except BaseException:
            self._hang_up()
            raise
        finally:
            self._done_reading()
        if answer.code:
            with suppress(Unavailable):
                self._keep_refusal(error := error_for(answer.code, answer.problem), request.submit)
                raise error
            return None
        return answer

    def _open(self) -> StreamingCall:
        if self._stream is None:
            watch = games.WatchGameRequest(
                game_id=self.game_id,
                after_version=self.game.version,
                seen=self._seen,
                omit=self._wire.omit,
            )
            self._stream_node = node = self._wire.node_for(watch)
            if self._wire.streaming:
                first = games.PlayRequest(watch=watch)
                self._stream = self._wire.open(node, first, games.PlayResponse, self._metadata)
            else:
                self._stream = self._wire.open(node, watch, games.WatchGameResponse, self._metadata)
        return self._stream

    async def _catch_up(self) -> Update:
        """Go to the server's latest version, even if that is earlier than this seat's."""
        request = games.GetGameRequest(game_id=self.game_id, seen=self._seen)
        try:
            answer = await self._call(request, games.GetGameResponse)
            self._see(self._accept(answer), answer.receipt)
        except RolledBack as rollback:
            self._hang_up()
            self._wire.on_rollback(rollback)
            request.ClearField("seen")
            answer = await self._call(request, games.GetGameResponse)
            self.game, self._seen = self._accept(answer), seen_in(answer.receipt)
        return Update(self.game, (), answer.receipt)

    def _advance(self, answer: Any) -> Update:
        update = self._update(answer)
        self._see(update.game, update.receipt)
        return update

    def _see(self, game: Game, receipt: Receipt) -> None:
        if game.version >= self.game.version:
            self.game, self._seen = game, seen_in(receipt)
            if game.status == GAME_STATUS_FINISHED and not self._reading.locked():
                self._hang_up()

    def _done_reading(self) -> None:
        if self.finished:
            self._hang_up()
        self._reading.release()

    def _hang_up(self) -> None:
        stream, self._stream = self._stream, None
        if stream is not None:
            stream.close()
