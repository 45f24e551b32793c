"""The machine under a table: its camera, panel, files and power. This is the `Host` that the pages are lent."""

import subprocess
import threading
from contextlib import suppress
from dataclasses import asdict
from typing import IO, Annotated, Any, TypeAlias

from msgspec import Meta

from calibration import Wizard
from companion.engine import Model, convert
from companion.table import Dice, DiskFull, IllegalAction, Invalid, Plan, Table, Throw
from hardware import CameraError, Pins, PinsError, Source, choose_source, save_pins

from . import _checks, _network
from ._box import Box
from ._eye import Eye
from ._small_files import PINS_FILE, PROFILE_FILE, SMALL_FILES

#: Never a path: neither a phone nor a backup may show the table a file.
_CameraWord: TypeAlias = Annotated[str, Meta(pattern=r"^(auto|pi|none|[0-9]{1,2})$")]

#: In the data folder from when a camera is found or chosen until None is chosen. It outlasts the database.
_HAS_CAMERA_FILE = "has-camera"
_CAMERA_GONE = (
    "This table's camera was not found. Switch the Pi off and check the cable, or choose a camera or None in Settings."
)


class _CameraChoice(Model, frozen=True):
    camera: _CameraWord


class _Wiring(Model, frozen=True):
    confirm: int
    second: int
    status: int
    seats: Annotated[tuple[int, ...], Meta(max_length=6)]


class Machine:
    """`camera` is a source, or a `--camera` word; with None, the camera is the one chosen in Settings."""

    def __init__(
        self,
        table: Table,
        listening_on: str,
        camera: Source | str | None = "none",
        pin_factory: Any = None,
        may_shut_down: bool = False,
    ) -> None:
        self._table, self._listening_on = table, listening_on
        self._pin_factory, self._may_shut_down = pin_factory, may_shut_down
        self._given_camera = camera
        self._changing = threading.RLock()
        table.backups.files = SMALL_FILES
        self.symbols = table.shelf.symbols()
        self._open_eye()
        self.box = Box(table, self.shut_down, pin_factory)

    @property
    def wizard(self) -> Wizard | None:
        return self.eye.wizard

    def read_photo(self, file: IO[bytes], wanted: Dice | None) -> Throw:
        return self.eye.read_photo(file, wanted)

    def address(self) -> str | None:
        return _network.reachable_at(self._listening_on)

    def describe(self) -> dict[str, Any]:
        return {
            "camera": self._camera if isinstance(self._camera, str) else None,
            "pins": asdict(self.box.pins),
            "panel": self.box.describe(),
            "name": _network.local_name(),
            "hotspot": _network.hotspot(self._table.folder),
            "can_shut_down": self._may_shut_down,
        }

    def checks(self) -> list[dict[str, Any]]:
        folder, tray, camera = self._table.folder, self._table.tray, self.eye.camera
        found = [
            _checks.camera(tray.has_camera, tray.trouble, camera.latest() if camera else None),
            _checks.calibration(folder),
            _checks.pins(self.box.panel is not None, self.box.trouble),
            _checks.storage(folder, self._table),
            _checks.network(self.address()),
        ]
        return [check._asdict() for check in found]

    def choose_camera(self, document: Any) -> None:
        word = convert(document, _CameraChoice, "The request").camera
        try:
            choose_source(word)
        except CameraError as error:
            raise Invalid(str(error)) from None
        with self._changing:
            self._table.set("camera", word)
            self._given_camera = None
            if word == "none":
                (self._table.folder / _HAS_CAMERA_FILE).unlink(missing_ok=True)
            self.eye.close()
            self._open_eye()

    def wire(self, document: Any) -> None:
        wiring = convert(document, _Wiring, "The pins")
        try:
            pins = Pins(wiring.confirm, wiring.second, wiring.status, wiring.seats)
        except PinsError as error:
            raise Invalid(str(error)) from None
        with self._changing:
            try:
                save_pins(self._table.folder / PINS_FILE, pins)
            except PinsError as error:
                raise DiskFull(str(error)) from None
            self._reopen_box()

    def test_panel(self) -> None:
        if self.box.panel is None:
            raise IllegalAction(self.box.trouble or "This machine has no pins to test.")
        self.box.test()

    def restore(self, number: int) -> Plan:
        with self._changing:
            plan = self._table.backups.restore(number)
            self._reopen()
        return plan

    def shut_down(self) -> None:
        if not self._may_shut_down:
            raise IllegalAction("This table was not installed as an appliance, so it does not shut its machine down.")
        try:
            subprocess.run(["systemctl", "--no-ask-password", "poweroff"], check=True, capture_output=True, timeout=20)
        except (OSError, subprocess.SubprocessError) as error:
            raise IllegalAction("The system refused to shut down. Run the install script again to allow it.") from error
        self._table.controls.notify("Shutting down. Pull the plug once the Pi's green light has stopped.")

    def close(self) -> None:
        with self._changing:
            self.eye.close()
            self.box.close()

    @property
    def _camera(self) -> Source | str:
        return self._given_camera or self._table.setting("camera", "auto", _CameraWord)

    def _open_eye(self) -> None:
        """The tray is told once, and first: while it believes that there is no camera, Confirm lets the app roll."""
        self._opened_camera = self._camera
        try:
            source, trouble = self._source(), None
        except CameraError as error:
            source, trouble = None, str(error)
        self._table.tray.report_camera(trouble, present=source is not None or trouble is not None)
        self.eye = Eye(self._table, source, self._table.folder / PROFILE_FILE)
        self.eye.start()

    def _source(self) -> Source | None:
        """None for a table with no camera. One that `auto` no longer finds, as with a loose ribbon, is an error."""
        camera, mark = self._camera, self._table.folder / _HAS_CAMERA_FILE
        if not isinstance(camera, str):
            return camera
        source, is_auto = choose_source(camera), camera.strip().lower() == "auto"
        if source is None and is_auto and mark.exists():
            raise CameraError(_CAMERA_GONE)
        if source is not None and (is_auto or self._given_camera is None):
            with suppress(OSError):
                mark.touch()
        return source

    def _reopen_box(self) -> None:
        self.box.close()
        self.box = Box(self._table, self.shut_down, self._pin_factory)
        self._table.changes.announce()

    def _reopen(self) -> None:
        if self._table.tray.has_camera and self._given_camera is None:
            self._table.set("camera", self._opened_camera)  # a backup may be older than the camera
        self.eye.close()
        self._open_eye()
        self._reopen_box()
