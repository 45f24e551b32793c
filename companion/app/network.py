"""Where other devices can find this machine."""

import ipaddress
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import ifaddr
import msgspec

from companion.table import Refusal, read_json
from web import Hotspot

AVAHI = Path("/run/avahi-daemon/pid")
_ASK_AVAHI = ("busctl", "call", "org.freedesktop.Avahi", "/", "org.freedesktop.Avahi.Server", "GetHostNameFqdn")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "tun", "tailscale", "utun", "bridge", "Hyper-V", "VirtualBox", "VMware")


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, Wi-Fi first. Nothing is sent to find them."""
    adapters = sorted(
        ifaddr.get_adapters(),
        key=lambda each: (each.nice_name.startswith(_VIRTUAL), not each.nice_name.startswith("wl"), each.nice_name),
    )
    found = [each.ip for adapter in adapters for each in adapter.ips if isinstance(each.ip, str)]
    found.sort(key=lambda address: ipaddress.ip_address(address).is_link_local)  # as an unplugged adapter has
    return [address for address in found if not ipaddress.ip_address(address).is_loopback]


def reachable_at(listening_on: str, own: Hotspot | None = None) -> str | None:
    """The address to give to phones, for a server bound to `listening_on`; None if they cannot reach it."""
    address = ipaddress.ip_address(listening_on)
    if address.is_unspecified:
        return min(local_addresses(), key=lambda each: bool(own and each == own.address), default=None)
    return None if address.is_loopback else f"[{address}]" if address.version == 6 else str(address)


def listen(host: str, port: int, backlog: int | None = None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=backlog)


def local_name() -> str:
    """The name that Avahi or Bonjour announces. Avahi takes another, such as `name-2`, if a neighbour has ours."""
    if AVAHI.exists():
        with suppress(OSError, subprocess.SubprocessError, IndexError):
            return subprocess.run(_ASK_AVAHI, capture_output=True, text=True, timeout=2).stdout.split('"')[1]
    return f"{socket.gethostname().partition('.')[0]}.local"


def hotspot(folder: Path) -> Hotspot | None:
    """The Wi-Fi network that the install script set up, if it did."""
    try:
        return msgspec.convert(read_json((folder / "hotspot.json").read_bytes()), Hotspot)
    except (OSError, Refusal, msgspec.ValidationError):
        return None
