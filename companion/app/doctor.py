"""Running the checks on a data folder, whether or not a table is serving it."""

import http.client
import json
import threading
import time
from contextlib import closing
from pathlib import Path

import msgspec

from companion.table import Folder
from hardware import Camera, CameraError, PhoneCamera, PinsError, choose_source, load_pins, open_panel
from web import Check

from . import checks, network
from .server import SERVING_FILE
from .small_files import PINS_FILE


def examine(data: Path, camera: str | None, timed: bool = False) -> list[Check]:
    found = _from_the_server(data) if Folder(data).is_in_use() else _on_our_own(data, camera)
    if timed:
        from .timing import speed  # it brings in gpiozero, which a table with no pins never loads

        found.append(speed())
    return found


def _from_the_server(data: Path) -> list[Check]:
    """A running table holds the camera and the pins, so only it can look at them."""
    try:
        serving = json.loads((data / SERVING_FILE).read_bytes())
        with closing(http.client.HTTPConnection(serving["host"], serving["port"], timeout=60)) as server:
            server.request("GET", "/api/v1/box/checks", headers={"Authorization": f"Bearer {serving['code']}"})
            return msgspec.convert(json.load(server.getresponse())["checks"], list[Check])
    except (OSError, ValueError, LookupError, http.client.HTTPException, msgspec.ValidationError):
        fix = "Restart it, with `sudo systemctl restart table-companion` on a Pi, and check again."
        return [Check("server", "failed", "A table is running here, but does not answer.", fix), checks.storage(data)]


def _on_our_own(data: Path, camera: str | None) -> list[Check]:
    return [
        _camera(camera or Folder(data).setting("camera", "auto")),
        checks.calibration(data),
        _pins(data),
        checks.voice(),
        checks.storage(data),
        checks.network(network.reachable_at("0.0.0.0", network.hotspot(data))),
    ]


def _camera(spec: str) -> Check:
    try:
        source = choose_source(spec)
    except CameraError as error:
        return checks.camera(True, str(error), None)
    if source is None:
        return checks.camera(False, None, None)
    if isinstance(source, PhoneCamera):
        return Check("camera", "absent", "A phone is the camera.", "Start the table, and check again.")
    answered, troubles = threading.Event(), []

    def note(trouble: str | None) -> None:
        troubles.append(trouble)
        answered.set()

    with closing(Camera(source, lambda *_: answered.set(), note)) as camera:
        camera.start()
        if answered.wait(15) and not troubles:
            time.sleep(1)  # a camera's first frames are dark
        return checks.camera(True, next(iter(troubles), None), camera.latest())


def _pins(data: Path) -> Check:
    try:
        panel = open_panel(load_pins(data / PINS_FILE), lambda press: None)
    except PinsError as error:
        return checks.pins(True, str(error))
    if panel is None:
        return checks.pins(False, None)
    with closing(panel):
        return checks.pins(True, f"A button is stuck down: {', '.join(panel.stuck)}." if panel.stuck else None)
