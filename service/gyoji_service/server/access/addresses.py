"""Whose address a call counts against."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from gyoji_service.server.settings import Network


def caller_address(peer: str, forwarded_for: Iterable[str], proxies: Sequence[Network]) -> str:
    """The nearest that is no trusted proxy's. Anything before it, the caller may have written."""
    if (address := _parsed(peer)) is None:
        return peer
    hops = ",".join(forwarded_for).split(",") if proxies else []
    while hops and any(address in proxy for proxy in proxies):
        if (earlier := _parsed(hops.pop())) is None:
            break
        address = earlier
    # Whoever has one IPv6 address has its whole network.
    return str(ip_network((address, 64), strict=False) if address.version == 6 else address)


def without_port(address: str) -> str:
    if address.startswith("["):
        return address[1:].partition("]")[0]
    return address.partition(":")[0] if address.count(":") == 1 else address


@lru_cache(maxsize=1024)
def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(without_port(text.strip()).partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
