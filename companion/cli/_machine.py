"""The machine under a table: its camera, panel, files and power. This is the `Host` that the pages are lent."""

import subprocess
import threading
from dataclasses import asdict
from pathlib import Path
from typing import IO, Annotated, Any

from msgspec import Meta

from calibration import Wizard
from companion.engine import Model, convert
from companion.table import Dice, DiskFull, IllegalAction, Invalid, Table, Throw
from hardware import CameraError, Pins, PinsError, Source, choose_source, save_pins

from . import _archive, _checks, _network
from ._box import PINS_FILE, Box
from ._eye import Eye


class _CameraChoice(Model, frozen=True):
    #: Never a path: a phone must not be able to show the table a file.
    camera: Annotated[str, Meta(pattern=r"^(auto|pi|none|[0-9]{1,2})$")]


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
            _checks.storage(folder),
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

    def back_up(self) -> IO[bytes]:
        return _archive.packed(self._table)

    def restore(self, archive: IO[bytes]) -> None:
        folder = self._table.folder
        with self._changing, _archive.unpacked(archive, folder) as files:
            self._table.backups.restore(files / _archive.DATABASE)
            for name in _archive.SMALL_FILES:
                if (folder / name).exists():
                    (folder / name).replace(folder / f"{name}.before-restore")
                if (files / name).exists():
                    (files / name).replace(folder / name)
            self._reopen()

    def restore_database(self, copy: Path) -> None:
        with self._changing:
            self._table.backups.restore(copy)
            self._reopen()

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
        return self._given_camera or str(self._table.setting("camera", "auto"))

    def _open_eye(self) -> None:
        camera, trouble = self._camera, None
        try:
            source = choose_source(camera) if isinstance(camera, str) else camera
        except CameraError as error:
            source, trouble = None, str(error)
        self.eye = Eye(self._table, source, self._table.folder / _archive.PROFILE_FILE)
        self.eye.start()
        if trouble:
            self._table.tray.report_camera(trouble)

    def _reopen_box(self) -> None:
        self.box.close()
        self.box = Box(self._table, self.shut_down, self._pin_factory)
        self._table.changes.announce()

    def _reopen(self) -> None:
        self.eye.close()
        self._open_eye()
        self._reopen_box()
