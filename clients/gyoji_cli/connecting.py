"""Finding the server that a command talks to, and the options that say which."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from time import monotonic
from typing import Annotated, Any, TypeVar

import typer
from google.protobuf import descriptor_pool
from google.protobuf.descriptor_pb2 import FileDescriptorSet

from gyoji_cli.arguments import Lang
from gyoji_cli.output import error_console, plain
from gyoji_cli.seats import SavedSeat, SavedSeats
from gyoji_cli.store_options import DataFolder, default_data
from gyoji_client import Client, GyojiError, Seat, Settings, Tls, Unavailable
from gyoji_domain.engine.errors import BadInput
from gyoji_domain.engine.voice import Language, Voice

T = TypeVar("T")

ServerAddress = Annotated[
    str,
    typer.Option(
        "--server",
        envvar="GYOJI_SERVER",
        metavar="HOST:PORT",
        show_default=False,
        help="With tls:// in front for TLS, and commas between nodes. "
        "Default: the data folder's own server, started here if need be.",
    ),
]
TlsCa = Annotated[
    Path | None,
    typer.Option(
        "--tls-ca", envvar="GYOJI_TLS_CA", metavar="FILE", help="Use TLS, and trust this PEM file."
    ),
]
Token = Annotated[
    str,
    typer.Option("--token", envvar="GYOJI_TOKEN", show_default=False, help="A bearer token."),
]
HostKey = Annotated[
    str,
    typer.Option("--host-key", envvar="GYOJI_HOST_KEY", help="A host key."),
]
SeatKey = Annotated[
    str,
    typer.Option(
        "--seat-key",
        envvar="GYOJI_SEAT_KEY",
        show_default=False,
        help="Your secret key, for a game with signed moves. Default: the saved one, or a new one.",
    ),
]
GameId = Annotated[str, typer.Argument(metavar="GAME_ID", show_default=False)]

_PATIENCE_SECONDS = 3


class _Moved(Exception):
    """The data folder's server is no longer where it was."""


@dataclass
class Server:
    address: str
    data_option: Path | None
    ca: Path | None
    language: Language = "en"
    token: str = ""

    @property
    def data(self) -> Path:
        folder = self.data_option or default_data()
        if folder.is_file():
            raise BadInput(f"{folder} is a file. --data takes a folder.")
        return folder

    @property
    def seats(self) -> SavedSeats:
        return SavedSeats(self.data)

    def saved_token(self, game_id: str) -> str:
        """One that was saved for this game on this very server, or ""."""
        saved = self.seats.find(game_id, self.address)
        return saved.token if saved else ""

    def resume(self, client: Client, game_id: str, key: str = "") -> Seat:
        """The seat of this command's token, with the key that was saved beside it."""
        saved_key = self.seats.key_beside(self.token, self.address)
        seat = client.resume(game_id, self.token, key=key or saved_key)
        if seat.key not in ("", saved_key):  # It may be new, and is kept nowhere else.
            self.seats.save(SavedSeat.of(seat, self.address))
        return seat

    def flags(self) -> list[str]:
        """The options by which another command finds this server."""
        pairs = {"--server": self.address, "--tls-ca": self.ca, "--data": self.data_option}
        return [word for flag, value in pairs.items() if value for word in (flag, str(value))]

    @contextmanager
    def connect(self, *, keep_receipts: bool = False) -> Iterator[Client]:
        """For a command that should fail soon if there is no server."""
        with self._locate() as address, self._client(address, keep_receipts, {}) as client:
            _learn_the_games(client)
            yield client

    def stay(
        self, work: Callable[[Client], T], keep_receipts: bool = False, views: bool = True
    ) -> T:
        """Wait out any outage. If the folder's server moves, `work` is called again."""
        while True:
            with self._locate() as address, suppress(_Moved):
                with self._client(address, False, {}) as probe:
                    _learn_the_games(probe)
                patient = Settings(patience=float("inf"), on_retry=self._waiter(address))
                patient["omit"] = () if views else ("view",)
                with self._client(address, keep_receipts, patient) as client:
                    return work(client)

    def _client(self, address: str, keep_receipts: bool, more: Settings) -> Client:
        if address.startswith(("http://", "https://")):
            raise BadInput("--server takes the gRPC address as HOST:PORT, not the web address.")
        settings = Settings(token=self.token, language=self.language, patience=_PATIENCE_SECONDS)
        settings["on_rollback"] = self._report_rollback
        if self.address:
            settings["server_key"] = self.seats.key_of(self.address)
            settings["on_new_key"] = self._note_key
        if self.ca or "tls://" in address:
            settings["tls"] = Tls(ca=self.ca)
        settings["receipts"] = self.seats.receipts_folder() if keep_receipts else None
        return Client(address.replace("tls://", ""), **settings | more)

    @contextmanager
    def _locate(self) -> Iterator[str]:
        if self.address:
            yield self.address
            return
        from gyoji_service.server.transport.embedded import local_server

        before = self._note("address")
        with local_server(self.data) as address:
            if address != before:  # It was started here, and ends with this command.
                (self.data / "embedded").write_text(address)
            yield address

    def _note(self, name: str) -> str:
        with suppress(OSError):
            return (self.data / name).read_text().strip()
        return ""

    def _note_key(self, key: str, is_in_order: bool) -> None:
        if not is_in_order:
            old = self.seats.key_of(self.address)
            notice = Voice(self.language).say(
                f"The server's key has changed from {old} to {key}, with no handover. It may be"
                " another server, and its receipts may be worthless.",
                f"サーバーの鍵が、引き継ぎなしに {old} から {key} に変わりました。"
                "別のサーバーである可能性があり、レシートは証拠にならないかもしれません。",
            )
            error_console.print(plain(notice), style="bold red", soft_wrap=True)
        self.seats.remember_key(self.address, key)

    def _report_rollback(self, _: GyojiError) -> None:
        notice = Voice(self.language).say(
            "The server has lost the latest moves, perhaps to a restore. Going on without them.",
            "サーバーから直近の操作が失われました。復元された可能性があります。残っている状態から続けます。",
        )
        error_console.print(notice, style="yellow")

    def _waiter(self, address: str) -> Callable[[GyojiError], None]:
        last_failure = float("-inf")

        def wait(_: GyojiError) -> None:
            nonlocal last_failure
            # Take over from another terminal's server, but leave `gyoji serve` free to restart.
            if not self.address and (
                self._note("embedded") == address or self._note("address") not in ("", address)
            ):
                raise _Moved
            if monotonic() - last_failure > _PATIENCE_SECONDS:
                notice = Voice(self.language).say(
                    "The server is not answering. Waiting for it; Ctrl-C leaves.",
                    "サーバーが応答しません。復旧を待っています。Ctrl-C で中断できます。",
                )
                error_console.print(notice, style="yellow")
            last_failure = monotonic()

        return wait


def _learn_the_games(client: Client) -> None:
    """From then on the messages of the server's games can be read, installed here or not."""
    try:
        for kind in client.kinds():
            for file in FileDescriptorSet.FromString(kind.descriptors).file:
                # Protobuf refuses a second version of a file. The first passes unknown fields on.
                with suppress(TypeError):
                    descriptor_pool.Default().AddSerializedFile(file.SerializeToString())
    except Unavailable:
        raise
    except GyojiError:
        pass  # The command's own call will be refused too, and says better why.


def connected(**credential: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the options that find a server, and that `Server` as its first argument."""
    options = {"server": ServerAddress, **credential, "tls_ca": TlsCa, "data": DataFolder}

    def decorate(act: Callable[..., None]) -> Callable[..., None]:
        def command(**given: Any) -> None:
            address, token, ca, data = map(given.pop, options)
            language = given["lang"] if takes_lang else given.pop("lang")
            act(Server(address, data, ca, language, token), **given)

        shared = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=option)
            for (name, option), default in zip(options.items(), ("", "", None, None), strict=True)
        ]
        _, *own = signature(act).parameters.values()
        if not (takes_lang := "lang" in signature(act).parameters):
            shared.append(Parameter("lang", Parameter.KEYWORD_ONLY, default="en", annotation=Lang))
        return with_parameters(wraps(act)(command), *own, *shared)

    return decorate


def with_parameters(command: Callable[..., None], *parameters: Parameter) -> Callable[..., None]:
    """Typer takes a command's options from its signature."""
    command.__dict__["__signature__"] = Signature(parameters)
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command
