"""`gyoji serve`."""

import asyncio
import gc
import os
import signal
import sys
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from gyoji_cli.store_options import DatabaseUrl, DataFolder, default_data
from gyoji_domain.engine.errors import BadInput
from gyoji_service.server.settings import Limits, Network, Settings

LogLevel = Literal["debug", "info", "warning", "error"]


def _option(name: str, meaning: str, **bounds: Any) -> Any:
    variable: str | None = "GYOJI_" + name.upper().replace("-", "_")
    if name.endswith("port") and "://" in os.environ.get(variable or "", ""):
        variable = None  # Kubernetes puts a service's address there, which is not meant for us.
    return typer.Option(f"--{name}", envvar=variable, help=meaning, **bounds)


def _port(name: str, meaning: str) -> Any:
    return _option(name, f"{meaning} 0 takes a free one.", min=0, max=65535)


def _limit(name: str, meaning: str) -> Any:
    return _option(name, meaning, min=1)


def serve(
    data: DataFolder = None,
    db: DatabaseUrl = None,
    host: Annotated[str, _option("host", "The address to listen on.")] = Settings.host,
    port: Annotated[int, _port("port", "For gRPC.")] = 50051,
    http_port: Annotated[int, _port("http-port", "For Connect and the web table.")] = 8080,
    tls_cert: Annotated[Path | None, _option("tls-cert", "A PEM chain, for both ports.")] = None,
    tls_key: Annotated[Path | None, _option("tls-key", "Its PEM key.")] = None,
    require_key: Annotated[
        bool, _option("require-key", "Only hosts may create games and send packs.")
    ] = False,
    allow_origin: Annotated[
        list[str] | None, _option("allow-origin", "A site that may call the API and frame replays.")
    ] = None,
    max_games: Annotated[int, _limit("max-games", "Unfinished games.")] = Limits.games,
    max_streams: Annotated[int, _limit("max-streams", "Streams on this node.")] = Limits.streams,
    max_commits: Annotated[int, _limit("max-commits", "Commits in a game.")] = Limits.commits,
    max_rate: Annotated[
        int, _limit("max-rate", "Calls a second from one caller.")
    ] = Limits.calls_per_second,
    max_stall: Annotated[
        int, _limit("max-stall", "Seconds for a request to arrive, or for an answer to be read.")
    ] = Limits.stalled_seconds,
    cached_games: Annotated[int, _limit("cached-games", "Games in memory.")] = Limits.cached_games,
    thinking_bots: Annotated[
        int, _limit("thinking-bots", "Bots that think at once.")
    ] = Limits.thinking_bots,
    log_level: Annotated[LogLevel, _option("log-level", "How much to log.")] = "info",
    log_json: Annotated[bool, _option("log-json", "Log one JSON object a line.")] = False,
    trust_proxy: Annotated[
        list[str] | None,
        _option("trust-proxy", "A proxy's address or network, whose X-Forwarded-For is believed."),
    ] = None,
    max_disk: Annotated[
        int, _option("max-disk", "MiB for the store. 0: its disk, or 64 GiB on PostgreSQL.", min=0)
    ] = Limits.disk_mib,
    max_anonymous_packs: Annotated[
        int, _option("max-anonymous-packs", "MiB of stored packs that no host sent.", min=0)
    ] = Limits.anonymous_pack_mib,
) -> None:
    """Run a server: gRPC on one port, and Connect, the web table and /healthz on the other."""
    from gyoji_service.server.logs import set_up_logs
    from gyoji_service.server.transport.open_files import raise_open_files_limit

    raise_open_files_limit()
    set_up_logs(log_level, as_json=log_json)
    limits = Limits(
        games=max_games,
        streams=max_streams,
        commits=max_commits,
        calls_per_second=max_rate,
        cached_games=cached_games,
        thinking_bots=thinking_bots,
        stalled_seconds=max_stall,
        disk_mib=max_disk,
        anonymous_pack_mib=max_anonymous_packs,
    )
    settings = Settings(
        data=data or default_data(),
        db=db,
        host=host,
        port=port,
        http_port=http_port,
        tls_cert=tls_cert,
        tls_key=tls_key,
        require_key=require_key,
        origins=tuple(origin.rstrip("/") for origin in allow_origin or ()),
        limits=limits,
        proxies=tuple(map(_network, trust_proxy or ())),
    )
    if sys.platform == "win32":
        asyncio.run(_serve(settings))
    else:
        import uvloop

        uvloop.run(_serve(settings))


def _network(text: str) -> Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        raise BadInput(
            f'--trust-proxy takes an address or a network, such as 10.0.0.0/8, and not "{text}".'
        ) from None


async def _serve(settings: Settings) -> None:
    from gyoji_service.server.transport.embedded import advertising
    from gyoji_service.server.transport.serving import serving

    stop = asyncio.Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this instead.
            asyncio.get_running_loop().add_signal_handler(signal_number, stop.set)
    async with serving(settings) as addresses:
        with advertising(settings.data, addresses.grpc):
            # What start-up made lives for ever, so the collector need not walk it again.
            gc.freeze()
            print(f"Play in a browser: {addresses.http}")
            print(f"gRPC:              {addresses.grpc}")
            print(f"Data:              {settings.data}", flush=True)
            await stop.wait()
