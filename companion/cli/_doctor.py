"""`companion doctor`."""

import http.client
import json
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import click

from companion.table import Folder
from hardware import Camera, CameraError, PinsError, choose_source, load_pins, open_panel

from . import _checks, _network
from ._checks import Check
from ._options import CAMERAS, data_option
from ._small_files import PINS_FILE
from ._wiring import SERVING_FILE

_MARKS = {"ok": "ok    ", "absent": "absent", "failed": "FAILED"}


@click.command()
@data_option
@click.option("--camera", metavar=CAMERAS, help="By default, the one chosen in Settings.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def doctor(data: Path, camera: str | None, as_json: bool) -> None:
    """Check the camera, pins, storage and network, and say how to mend each.

    The exit status is 1 if a check fails. An optional part that is absent is no failure.
    """
    checks = _from_the_server(data) if Folder(data).is_in_use() else _on_our_own(data, camera)
    healthy = all(check.status != "failed" for check in checks)
    if as_json:
        click.echo(json.dumps({"ok": healthy, "checks": [check._asdict() for check in checks]}))
    else:
        for check in checks:
            click.echo(
                f"{_MARKS[check.status]} {check.name}: {check.detail}" + (f"\n       {check.fix}" * bool(check.fix))
            )
    sys.exit(0 if healthy else 1)


def _from_the_server(data: Path) -> list[Check]:
    """A running table holds the camera and the pins, so only it can look at them."""
    try:
        serving = json.loads((data / SERVING_FILE).read_bytes())
        with closing(http.client.HTTPConnection(serving["host"], serving["port"], timeout=60)) as server:
            server.request("GET", "/api/v1/box/checks", headers={"Authorization": f"Bearer {serving['code']}"})
            return [Check(**check) for check in json.load(server.getresponse())["checks"]]
    except (OSError, ValueError, LookupError, http.client.HTTPException):
        fix = "Restart it, with `sudo systemctl restart table-companion` on a Pi, and check again."
        return [Check("server", "failed", "A table is running here, but does not answer.", fix), _checks.storage(data)]


def _on_our_own(data: Path, camera: str | None) -> list[Check]:
    return [
        _camera(camera or Folder(data).setting("camera", "auto")),
        _checks.calibration(data),
        _pins(data),
        _checks.storage(data),
        _checks.network(_network.reachable_at("0.0.0.0")),
    ]


def _camera(spec: str) -> Check:
    try:
        source = choose_source(spec)
    except CameraError as error:
        return _checks.camera(True, str(error), None)
    if source is None:
        return _checks.camera(False, None, None)
    answered, troubles = threading.Event(), []

    def note(trouble: str | None) -> None:
        troubles.append(trouble)
        answered.set()

    with closing(Camera(source, lambda *_: answered.set(), note)) as camera:
        camera.start()
        if answered.wait(15) and not troubles:
            time.sleep(1)  # a camera's first frames are dark
        return _checks.camera(True, next(iter(troubles), None), camera.latest())


def _pins(data: Path) -> Check:
    try:
        panel = open_panel(load_pins(data / PINS_FILE), lambda press: None)
    except PinsError as error:
        return _checks.pins(True, str(error))
    if panel is None:
        return _checks.pins(False, None)
    with closing(panel):
        return _checks.pins(True, f"A button is stuck down: {', '.join(panel.stuck)}." if panel.stuck else None)
