"""The listening socket, and the names by which this computer is reached."""

import errno
import os
import re
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

from encounters.core.spelling import clean
from encounters.core.wording import Refusal

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
# A viewer who takes nothing for this long is dropped.
PATIENCE_SECONDS = 10
# Left alone, the system would keep megabytes for each viewer who does not read.
_SEND_BUFFER = 64 * 1024
_OPEN_FILES = 10_000
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "bridge", "tun", "utun")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        if not re.fullmatch(r"[\w.:%-]+", host, re.ASCII):
            raise Refusal("web.bad_host", host=clean(host))
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise Refusal("web.port_in_use", port=port) from None
        if number == errno.EADDRNOTAVAIL or number <= 0:
            raise Refusal("web.bad_host", host=host) from None
        raise Refusal("web.cannot_listen", host=host, port=port, why=os.strerror(number)) from None
    # Connections inherit these.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 2000 * PATIENCE_SECONDS)
    return listener


def origin(bound: str, port: int) -> str:
    """Where a browser finds a socket that is bound to that address."""
    host = next(iter(own_addresses()), LOOPBACK) if ip_address(bound).is_unspecified else bound
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def checked_url(url: str) -> str:
    """The address of a tunnel or proxy, without a closing slash."""
    with suppress(ValueError):
        parts = urlsplit(url)
        plain = re.fullmatch(r"https?://[\w.:\[\]-]+[\w./~-]*", url, re.ASCII)
        if plain and parts.hostname and parts.port != 0:
            return url.rstrip("/")
    raise Refusal("web.bad_url", url=clean(url))


def own_names(host: str, url: str | None) -> frozenset[str]:
    """What a Host header may say, besides the address at which the request arrived."""
    names = {"localhost", LOOPBACK, "::1", host, urlsplit(url or "").hostname or host}
    if host not in ("localhost", LOOPBACK, "::1"):
        machine = socket.gethostname()
        names |= {machine, f"{machine.partition('.')[0]}.local"}
    return frozenset(name.lower() for name in names)


def own_addresses() -> list[str]:
    """The likeliest for a home network first. The system is asked, and nothing is sent."""
    found = [
        (adapter.name.startswith(_VIRTUAL), not each.ip.startswith("192.168."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith("127.")
    ]
    return [address for *_, address in sorted(found)]


def allow_open_files() -> None:
    """macOS begins at 256, which the viewers alone would use up."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(most, _OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))
