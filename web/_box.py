"""The box itself: its settings, table card and wiring, as pages and as API."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ._context import caller, host, sent, table
from ._invitation import invitation, wifi_qr
from ._wiring_drawing import wiring

routes = Blueprint("box", __name__)

_API = "/api/v1/box"


@routes.get("/settings")
def settings() -> ResponseReturnValue:
    return render_template(
        "settings.html",
        tray=table().controls.document(),
        box=host().describe(),
        checks=host().checks() if request.args.get("check") else None,
    )


@routes.get("/card")
def card() -> ResponseReturnValue:
    """The address by name, which lasts; by number, for phones that cannot look names up; and on the hotspot."""
    box = host().describe()
    hotspot = box["hotspot"] and {**box["hotspot"], "qr": wifi_qr(box["hotspot"]["ssid"], box["hotspot"]["password"])}
    return render_template(
        "card.html",
        by_name=invitation(box["name"]),
        by_number=invitation(host().address()),
        hotspot=hotspot,
        on_hotspot=hotspot and invitation(hotspot["address"]),
    )


@routes.get("/build")
def build() -> ResponseReturnValue:
    return render_template("build.html", wiring=wiring(host().describe()["pins"]))


@routes.get(_API)
def box() -> dict[str, Any]:
    return {**host().describe(), "backups": table().backups.listing(), "damaged": table().backups.damaged}


@routes.get(f"{_API}/checks")
def checks() -> ResponseReturnValue:
    return {"checks": host().checks()}


@routes.post(f"{_API}/camera")
def camera() -> ResponseReturnValue:
    host().choose_camera(sent())
    return box()


@routes.post(f"{_API}/pins")
def pins() -> ResponseReturnValue:
    host().wire(sent())
    return box()


@routes.post(f"{_API}/test")
def test() -> ResponseReturnValue:
    host().test_panel()
    return box()


@routes.post(f"{_API}/new-code")
def new_code() -> ResponseReturnValue:
    return {"code": table().phones.new_code(caller())}


@routes.post(f"{_API}/shut-down")
def shut_down() -> ResponseReturnValue:
    host().shut_down()
    return {"status": "shutting down"}
