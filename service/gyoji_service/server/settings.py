"""How a node is set up, and its limits."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

Network = IPv4Network | IPv6Network

MAX_MESSAGE_BYTES = 4 * 2**20
MAX_COMMAND_BYTES = 16 * 2**10


@dataclass(frozen=True)
class Limits:
    games: int = 1_000_000
    """Unfinished games in the store."""
    streams: int = 20_000
    """Open streams on this node."""
    commits: int = 20_000
    """Commits in one game."""
    calls_per_second: int = 5_000
    """For one party. Twice as many may come in a burst."""
    cached_games: int = 2_000
    thinking_bots: int = 4
    stalled_seconds: int = 30
    """How long a caller may take to send a request, or leave a message unread."""
    disk_mib: int = 0
    """What the store may grow to, or 0 to go by the disk."""
    anonymous_pack_mib: int = 256
    """All the stored packs that came without a host key."""


@dataclass(frozen=True)
class Settings:
    data: Path
    db: str | None = None
    host: str = "127.0.0.1"
    port: int = 0
    http_port: int | None = 0
    """None for no web table and no HTTP API."""
    tls_cert: Path | None = None
    tls_key: Path | None = None
    require_key: bool = False
    origins: tuple[str, ...] = ()
    limits: Limits = field(default_factory=Limits)
    proxies: tuple[Network, ...] = ()
    """Those whose `X-Forwarded-For` is believed."""
