"""This computer's addresses, and whether phones may use them."""

import socket
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings

LOOPBACK = "127.0.0.1"
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "virtual",
    "vmware",
    "tun",
    "tap",
    "bridge",
    "wg",
)


class Door:
    """This is the "Let phones in" switch. The running server supplies `listen`, which may raise `OSError`."""

    def __init__(self) -> None:
        self.open = False
        self.hosted = False  # under `serve`, where the host has chosen the address and there is no switch
        self.listen: Callable[[bool], None] | None = None

    def set(self, open: bool) -> None:
        if self.listen and open != self.open:
            self.listen(open)
        self.open = open


door = Door()


def listening_address(everywhere: bool) -> str:
    return "0.0.0.0" if everywhere else LOOPBACK


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str


def lan_addresses() -> list[Address]:
    """Returns the likeliest first: real adapters before virtual ones, and home networks before others."""
    addresses = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            if not isinstance(entry.ip, str):  # IPv6
                continue
            ip = IPv4Address(entry.ip)
            if not ip.is_loopback and not ip.is_link_local:
                addresses.append(Address(entry.ip, adapter.nice_name))
    return sorted(addresses, key=_unlikeliness)


def _unlikeliness(address: Address) -> tuple[bool, bool, bool]:
    is_virtual = any(word in address.adapter.lower() for word in _VIRTUAL)
    is_at_home = address.ip.startswith("192.168.")
    is_private = IPv4Address(address.ip).is_private
    return is_virtual, not is_at_home, not is_private


def is_own_host(host: str) -> bool:
    if host in (LOOPBACK, "localhost", "[::1]"):
        return True
    if settings.PUBLIC_URL and host.strip("[]") == urlsplit(settings.PUBLIC_URL).hostname:
        return True
    if not door.open:
        return False
    name = socket.gethostname().lower()
    short_name = name.partition(".")[0]
    if host in (name, f"{short_name}.local"):
        return True
    return any(host == address.ip for address in lan_addresses())
