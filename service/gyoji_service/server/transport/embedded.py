"""The server of a data folder: the one that already runs there, or one inside this process."""

import asyncio
import logging
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path

import structlog
from filelock import FileLock, Timeout

from gyoji_service.server.settings import Settings
from gyoji_service.store.errors import StoreInUse

_PATIENCE_SECONDS = 15


@contextmanager
def local_server(data: Path) -> Iterator[str]:
    """The gRPC address of the folder's server, which is started here if there is none."""
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while (address := _advertised(data)) is None:
        try:
            server = _EmbeddedServer(data)
        except StoreInUse:  # Another is starting or stopping.
            if time.monotonic() > give_up:
                raise
            time.sleep(0.1)
        else:
            try:
                yield server.address
            finally:
                server.stop()
            return
    yield address


@contextmanager
def advertising(data: Path, address: str) -> Iterator[None]:
    """Tell `local_server` where the folder's server is. The lock goes even after kill -9."""
    lock = _address_lock(data)
    # Nodes can share a folder, and it may be read-only. Then the first speaks, or none.
    with suppress(OSError):
        lock.acquire(timeout=0.2)
        (data / "address").write_text(address + "\n")
    try:
        yield
    finally:
        lock.release()


def _advertised(data: Path) -> str | None:
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with _address_lock(data).acquire(timeout=0):
            (data / "address").unlink(missing_ok=True)
    except Timeout:
        with suppress(FileNotFoundError):
            return (data / "address").read_text().strip() or None
    return None


def _address_lock(data: Path) -> FileLock:
    return FileLock(data / "address.lock", thread_local=False)


class _EmbeddedServer:
    def __init__(self, data: Path) -> None:
        # The terminal is the player's, and a rich traceback would show them every local secret.
        plainly = structlog.dev.ConsoleRenderer(
            colors=False, exception_formatter=structlog.dev.plain_traceback
        )
        structlog.configure(
            processors=[structlog.processors.add_log_level, plainly],
            wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR),
        )
        self._stopping: Future[None] = Future()
        started: Future[str] = Future()
        serve = self._serve(data, started)
        self._thread = threading.Thread(target=asyncio.run, args=(serve,), daemon=True)
        self._thread.start()
        self.address = started.result()

    def stop(self) -> None:
        self._stopping.set_result(None)
        self._thread.join()

    async def _serve(self, data: Path, started: "Future[str]") -> None:
        from gyoji_service.server.transport.serving import serving

        try:
            async with serving(Settings(data, http_port=None)) as addresses:
                with advertising(data, addresses.grpc):
                    started.set_result(addresses.grpc)
                    await asyncio.wrap_future(self._stopping)
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)
