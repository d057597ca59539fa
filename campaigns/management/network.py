"""Where the server listens, and by what names it can be reached. Nothing here sends a packet to another machine."""

import errno
import socket
import time
from ipaddress import ip_address
from typing import NamedTuple

import psutil
from django.core.management import CommandError

# Containers, virtual machines and tunnels have addresses that a phone in the room cannot reach.
_VIRTUAL = ("br-", "docker", "tailscale", "tap", "tun", "utun", "vbox", "veth", "virbr", "virtualbox", "vm", "wg", "zt")


def claim(host: str, port: int) -> tuple[str, int]:
    """The address and port to listen on, once seen to be free. Granian would share a port with another dob."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            address, port, *_ = probe.getsockname()
    except OverflowError as error:
        raise CommandError("A port is a number up to 65535.") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use. Stop what is using it, or choose another with --port."
            ) from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error
    return address, port


class _LanAddress(NamedTuple):
    """These sort with the likeliest to be on the room's network first."""

    is_virtual: bool
    is_link_local: bool
    is_public: bool
    address: str


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on the room's network first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = []
    for interface, entries in psutil.net_if_addrs().items():
        is_virtual = interface.lower().startswith(_VIRTUAL)
        for entry in entries:
            if interface not in up or entry.family != socket.AF_INET:
                continue
            ip = ip_address(entry.address)
            if not ip.is_loopback:
                found.append(_LanAddress(is_virtual, ip.is_link_local, not ip.is_private, str(ip)))
    return [each.address for each in sorted(found)]


def is_everywhere(address: str) -> bool:
    return ip_address(address).is_unspecified


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def names_for(host: str, address: str) -> list[str]:
    """What a browser may call a server that listens on this address."""
    if not is_everywhere(address):
        return [in_url(host), in_url(address)]
    machine = socket.gethostname()
    return [in_url(address), machine, f"{machine}.local", *lan_addresses()]


def from_here(address: str) -> str:
    """The address at which this machine itself finds the server."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)


def await_listener(address: str, port: int) -> None:
    while True:
        try:
            return socket.create_connection((from_here(address), port), timeout=1).close()
        except OSError:
            time.sleep(0.05)
