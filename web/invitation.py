"""The join link, and QR codes."""

import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

import segno
import segno.helpers
from flask import request
from markupsafe import Markup

from .context import host, table


def invitation(address: str | None = None) -> dict[str, str]:
    """The link at `address`, or at the one that this page came from, unless that is the server's own `localhost`."""
    origin = request.host_url.rstrip("/")
    parts = urlsplit(origin)
    if address := address or (host().address() if _is_loopback(parts.hostname or "") else None):
        origin = f"{parts.scheme}://{address}" + (f":{parts.port}" if parts.port else "")
    code = table().phones.code
    return {"origin": origin, "code": code, "qr": _drawn(f"{origin}/join/{code}", "QR code to join this table")}


def camera_invitation(port: int) -> dict[str, str]:
    """By number where there is one, as an old phone may not look up a name."""
    address = host().address() or urlsplit(request.host_url).hostname
    link = f"https://{address}:{port}/camera/{table().phones.code}"
    return {"link": link, "qr": _drawn(link, "QR code to make a phone the camera")}


def wifi_qr(ssid: str, password: str) -> Markup:
    return _drawn(segno.helpers.make_wifi_data(ssid, password, "WPA"), "QR code to join the table's Wi-Fi")


@lru_cache(maxsize=16)
def _drawn(content: str, title: str) -> Markup:
    qr = segno.make(content, error="m", micro=False)
    return Markup(qr.svg_inline(omitsize=True, light="#fff", title=title, svgclass="qr"))


def _is_loopback(name: str) -> bool:
    try:
        return name == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False
