"""Where other devices can find this machine."""

import fcntl
import ipaddress
import socket
import struct
import sys
from contextlib import suppress
from pathlib import Path

from companion.table import Refusal, read_json

_GET_INTERFACE_ADDRESS = 0x8915  # Linux's SIOCGIFADDR
_VIRTUAL = ("docker", "br-", "veth", "virbr", "tun", "tailscale")


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, Wi-Fi first. Nothing is sent to find them."""
    found = []
    if sys.platform == "linux":
        names = sorted(name for _, name in socket.if_nameindex())
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            for name in sorted(names, key=lambda name: (name.startswith(_VIRTUAL), not name.startswith("wl"))):
                with suppress(OSError):
                    answer = fcntl.ioctl(probe, _GET_INTERFACE_ADDRESS, struct.pack("256s", name.encode()))
                    found.append(socket.inet_ntoa(answer[20:24]))
    else:
        with suppress(OSError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return [address for address in found if not ipaddress.ip_address(address).is_loopback]


def reachable_at(listening_on: str) -> str | None:
    """The address to give to phones, for a server bound to `listening_on`; None if they cannot reach it."""
    address = ipaddress.ip_address(listening_on)
    if address.is_unspecified:
        return next(iter(local_addresses()), None)
    return None if address.is_loopback else f"[{address}]" if address.version == 6 else str(address)


def local_name() -> str:
    """The name that Avahi or Bonjour announces."""
    return f"{socket.gethostname().partition('.')[0]}.local"


def hotspot(folder: Path) -> dict[str, str] | None:
    """The Wi-Fi network that the install script set up, if it did."""
    try:
        found = read_json((folder / "hotspot.json").read_bytes())
        return {name: str(found[name]) for name in ("ssid", "password", "address")}
    except (OSError, Refusal, LookupError, TypeError):
        return None
