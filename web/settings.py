"""The machine: its settings, table card and wiring, as pages and as API."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import asdict

from companion.table import Model

from .context import asked, caller, host, table
from .host import CameraWord, Wiring
from .invitation import camera_invitation, invitation, wifi_qr
from .wiring_drawing import wiring

routes = Blueprint("settings", __name__)

_API = "/api/v1/box"


class _CameraChoice(Model, frozen=True):
    camera: CameraWord


@routes.get("/settings")
def settings() -> ResponseReturnValue:
    return _with_camera("settings.html", checks=host().checks() if request.args.get("check") else None)


@routes.get("/camera")
def first_camera() -> ResponseReturnValue:
    return _with_camera("camera.html")


def _with_camera(template: str, **more: object) -> str:
    machine = host().describe()
    for_phone = machine.phone_port and camera_invitation(machine.phone_port)
    return render_template(template, tray=table().controls.snapshot(), machine=machine, for_phone=for_phone, **more)


@routes.get("/card")
def card() -> ResponseReturnValue:
    """The address by name, which lasts; by number, for phones that cannot look names up; and on the hotspot."""
    hotspot = (machine := host().describe()).hotspot
    return render_template(
        "card.html",
        by_name=invitation(machine.name),
        by_number=invitation(host().address()),
        hotspot=hotspot,
        wifi_qr=hotspot and wifi_qr(hotspot.ssid, hotspot.password),
        on_hotspot=hotspot and invitation(hotspot.address),
    )


@routes.get("/build")
def build() -> ResponseReturnValue:
    return render_template("build.html", wiring=wiring(host().describe().pins))


@routes.get(_API)
def described() -> dict[str, Any]:
    return {**asdict(host().describe()), "backups": table().backups.listing(), "damaged": table().backups.damaged}


@routes.get(f"{_API}/checks")
def checks() -> ResponseReturnValue:
    return {"checks": host().checks()}


@routes.post(f"{_API}/camera")
def camera() -> ResponseReturnValue:
    host().choose_camera(asked(_CameraChoice).camera)
    return described()


@routes.post(f"{_API}/pins")
def pins() -> ResponseReturnValue:
    host().wire(asked(Wiring, what="The pins"))
    return described()


@routes.post(f"{_API}/test")
def test() -> ResponseReturnValue:
    host().test_panel()
    return described()


@routes.post(f"{_API}/new-code")
def new_code() -> ResponseReturnValue:
    return {"code": table().phones.new_code(caller())}


@routes.post(f"{_API}/shut-down")
def shut_down() -> ResponseReturnValue:
    host().shut_down()
    return {"status": "shutting down"}
