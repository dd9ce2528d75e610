"""The calls that concern no stored game: the catalog, packs and record files."""

from collections.abc import Iterable, Sequence
from types import SimpleNamespace
from typing import Any, TypeVar

from google.protobuf.message import Message

from gyoji.api.common.v1.deck_pb2 import Deck, StarterDeck
from gyoji.api.common.v1.text_pb2 import Fault
from gyoji.api.v1 import audit_service_pb2 as audit
from gyoji.api.v1 import catalog_service_pb2 as catalog
from gyoji.api.v1.audit_pb2 import Explanation, Verdict
from gyoji.api.v1.envelopes_pb2 import Catalog, Command, Options
from gyoji.api.v1.game_pb2 import LegalAction
from gyoji.api.v1.record_pb2 import Receipt, SigningKey
from gyoji_client._payloads import messages_of, packed, type_named
from gyoji_client._requests import Place, deck_of, options_of, pack_of, perspective_of
from gyoji_client._transport import Metadata
from gyoji_client._wire import Wire
from gyoji_client.errors import invalid

M = TypeVar("M", bound=Message)


class PackHash(str):
    """The hash of a pack that has been stored."""

    notes: Sequence[Fault] = ()
    """What the server guessed or left out in reading the pack, such as its encoding."""


class Library:
    _wire: Wire
    _metadata: Metadata
    _kinds: Sequence[catalog.GameKind] = ()

    async def kinds(self) -> Sequence[catalog.GameKind]:
        """The games on offer, with their options and bots."""
        request = catalog.ListGameKindsRequest()
        self._kinds = (await self._call(request, catalog.ListGameKindsResponse)).kinds
        return self._kinds

    async def messages(self, kind: str) -> SimpleNamespace:
        """The message classes of a game from another package, which need not be installed here."""
        return messages_of(await self._kind(kind))

    async def unpack(self, envelope: Any) -> Any:
        """The game's own message in an envelope, such as a `View`, or None if it is empty."""
        held = getattr(
            envelope, envelope.WhichOneof(envelope.DESCRIPTOR.oneofs[0].name) or "", None
        )
        if held is None or not envelope.HasField("other"):
            return held
        name = held.TypeName()
        message_type = type_named(name, self._kinds) or type_named(name, await self.kinds())
        if message_type is None:
            raise invalid("UNKNOWN_GAME", f"The server has no game with a {name}.")
        return message_type.FromString(held.value)

    async def with_number(self, action: LegalAction, number: int) -> Command:
        """The command of a legal action that has a `number`, with that one in its place."""
        bounds = action.number
        if not (bounds.field and bounds.minimum <= number <= bounds.maximum):
            allowed = f"from {bounds.minimum} to {bounds.maximum}" if bounds.field else "no number"
            raise invalid("BAD_NUMBER", f"That move takes {allowed}, and not {number}.")
        command = await self.unpack(action.command)
        setattr(getattr(command, command.WhichOneof("kind")), bounds.field, number)
        return packed(Command(), command)

    async def rule_book(self, kind: str, *, revision: int = 0) -> catalog.GetRuleBookResponse:
        """Every rule that a game can cite and each reason's sentence, by default the newest."""
        request = catalog.GetRuleBookRequest(kind=kind, revision=revision)
        return await self._call(request, catalog.GetRuleBookResponse)

    async def scenario(self, kind: str, name: str) -> catalog.GetScenarioResponse:
        """A scenario that the rule book links to."""
        request = catalog.GetScenarioRequest(kind=kind, name=name)
        return await self._call(request, catalog.GetScenarioResponse)

    async def cards(self, kind: str, *, packs: Iterable[str] = ()) -> Catalog:
        """The built-in cards, and those of the packs with these hashes."""
        request = catalog.ListCardsRequest(kind=kind, packs=packs)
        return (await self._call(request, catalog.ListCardsResponse)).catalog

    async def starter_decks(self, kind: str) -> Sequence[StarterDeck]:
        request = catalog.ListStarterDecksRequest(kind=kind)
        return (await self._call(request, catalog.ListStarterDecksResponse)).decks

    async def check_deck(
        self, kind: str | Message, deck: Deck | str, *, packs: Iterable[str] = ()
    ) -> catalog.CheckDeckResponse:
        """A deck's `cards` or else its `faults`, under a game's name or its options."""
        request = catalog.CheckDeckRequest(
            options=await self._options(kind), deck=deck_of(deck), packs=packs
        )
        return await self._call(request, catalog.CheckDeckResponse)

    async def review_pack(
        self, kind: str, pack: str | bytes, *, file_name: str = "", encoding: str = ""
    ) -> catalog.CheckPackResponse:
        """A pack's `faults`, and the `notes` on how it was read."""
        request = catalog.CheckPackRequest(pack=pack_of(kind, pack, file_name, encoding))
        return await self._call(request, catalog.CheckPackResponse, long=True)

    async def put_pack(
        self, kind: str, pack: str | bytes, *, file_name: str = "", encoding: str = ""
    ) -> PackHash:
        """Store a pack, and give its hash for `create_game`, with the server's `notes`."""
        request = catalog.PutPackRequest(pack=pack_of(kind, pack, file_name, encoding))
        answer = await self._call(request, catalog.PutPackResponse, long=True)
        stored = PackHash(answer.hash)
        stored.notes = list(answer.notes)
        return stored

    async def signing_keys(self) -> Sequence[SigningKey]:
        """The server's public keys, oldest first."""
        request = audit.ListSigningKeysRequest()
        return (await self._call(request, audit.ListSigningKeysResponse)).keys

    async def verify_record(
        self,
        record: bytes,
        *,
        keys: Iterable[str] = (),
        receipts: Iterable[Receipt] = (),
        player_keys: Iterable[tuple[int, str]] = (),
        player_receipts: Iterable[tuple[int, Iterable[Receipt]]] = (),
    ) -> Verdict:
        """Have this server check a record from any server, against trusted keys and receipts.

        `player_keys` are pairs of a seat and a public key that you know to be its player's, and
        `player_receipts` of a seat and the receipts that you had from its player.
        """
        request = audit.VerifyRecordRequest(record=record, keys=keys, receipts=receipts)
        for seat, public_key in player_keys:
            request.player_keys.add(seat=seat, public_key=public_key)
        for seat, kept in player_receipts:
            request.kept.add(seat=seat, receipts=kept)
        return (await self._call(request, audit.VerifyRecordResponse, long=True)).verdict

    async def replay_record(
        self, record: bytes, *, perspective: Place = None
    ) -> Sequence[audit.ReplayRecordResponse]:
        """Every version of a record."""
        request = audit.ReplayRecordRequest(record=record, perspective=perspective_of(perspective))
        return await self._wire.gather(request, audit.ReplayRecordResponse, self._metadata)

    async def explain_record(
        self, record: bytes, sequence: int, *, perspective: Place = None
    ) -> Explanation:
        """Why an event in a record happened."""
        request = audit.ExplainEventRequest(
            record=record, sequence=sequence, perspective=perspective_of(perspective)
        )
        return (await self._call(request, audit.ExplainEventResponse, long=True)).explanation

    async def _kind(self, name: object) -> catalog.GameKind:
        kinds = await self.kinds()
        if found := [kind for kind in kinds if kind.id == name]:
            return found[0]
        names = " or ".join(kind.id for kind in kinds)
        raise invalid("UNKNOWN_GAME", f"Name a kind of game: {names}.")

    async def _options(self, kind: str | Message) -> Options:
        return options_of(kind) or (await self._kind(kind)).defaults

    async def _call(self, request: Message, answer: type[M], *, long: bool = False) -> M:
        return await self._wire.call(request, answer, self._metadata, long=long)
