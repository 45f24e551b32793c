"""The machine under a table: its camera, panel, files and power. This is the `Host` that the pages are lent."""

import subprocess
import threading
from contextlib import suppress
from dataclasses import astuple
from typing import IO, TYPE_CHECKING, Any, cast

from calibration import Wizard
from companion.table import Dice, IllegalAction, Invalid, Plan, Stale, Table, Throw, convert, save_file
from hardware import AnotherPhone, CameraError, PhoneCamera, Pins, PinsError, Source, choose_source, pins_file, webcams
from web import CameraWord, Check, Description, Wiring, create_camera_app

from . import checks, network
from .camera_feed import CameraFeed
from .small_files import PINS_FILE, PROFILE_FILE, SMALL_FILES
from .wired_panel import WiredPanel

if TYPE_CHECKING:
    from .secure_server import SecureServer

#: In the data folder from when a camera is found or chosen until None is chosen. It outlasts the database.
_HAS_CAMERA_FILE = "has-camera"
_CAMERA_GONE = (
    "This table's camera was not found. Switch the Pi off and check the cable, or choose a camera or None in Settings."
)


class Machine:
    """`camera` is a source, or a `--camera` word; with None, the camera is the one chosen in Settings."""

    def __init__(
        self,
        table: Table,
        listening_on: str,
        camera: Source | str | None = "none",
        pin_factory: Any = None,
        may_shut_down: bool = False,
        port: int = 0,
    ) -> None:
        self._table, self._listening_on, self._port = table, listening_on, port
        self._secure: SecureServer | None = None
        self._pin_factory, self._may_shut_down = pin_factory, may_shut_down
        self._given_camera = camera
        self._changing = threading.RLock()
        table.backups.files = SMALL_FILES
        self._open_feed()
        self.wired = WiredPanel(table, self.shut_down, pin_factory)

    @property
    def wizard(self) -> Wizard | None:
        return self.feed.wizard

    def take_frame(self, sender: str, jpeg: bytes) -> bool:
        if not isinstance(phone := self.feed.source, PhoneCamera):
            raise Stale("The table is using another camera now.")
        try:
            return phone.receive(sender, jpeg)
        except CameraError as error:
            raise (Stale if isinstance(error, AnotherPhone) else Invalid)(str(error)) from None

    def read_photo(self, file: IO[bytes], wanted: Dice | None) -> Throw:
        return self.feed.read_photo(file, wanted)

    def address(self) -> str | None:
        return network.reachable_at(self._listening_on, network.hotspot(self._table.folder))

    def describe(self) -> Description:
        return Description(
            camera=self._camera_word,
            webcams=list(webcams()),
            phone_port=self._secure.port if self._secure else None,
            pins=Wiring(*astuple(self.wired.pins)),
            panel=self.wired.describe(),
            name=network.local_name(),
            hotspot=network.hotspot(self._table.folder),
            can_shut_down=self._may_shut_down,
        )

    def checks(self) -> list[Check]:
        folder, status, camera = self._table.folder, self._table.tray.camera, self.feed.camera
        return [
            checks.camera(status.present, status.trouble, camera.latest() if camera else None),
            checks.calibration(folder),
            checks.pins(self.wired.panel is not None, self.wired.trouble),
            checks.voice(),
            checks.storage(folder, self._table),
            checks.network(self.address()),
        ]

    def choose_camera(self, word: str) -> None:
        try:
            choose_source(word)
        except CameraError as error:
            raise Invalid(str(error)) from None
        with self._changing:
            self._table.set("camera", word)
            self._given_camera = None
            if word == "none":
                (self._table.folder / _HAS_CAMERA_FILE).unlink(missing_ok=True)
            self.feed.close()
            self._open_feed()

    def wire(self, wiring: Wiring) -> None:
        if None in wiring.seats:
            raise Invalid(f"Seat {wiring.seats.index(None) + 1} has no pin. Only the last seats can go without one.")
        try:
            pins = Pins(wiring.confirm, wiring.second, wiring.status, cast(tuple[int, ...], wiring.seats))
        except PinsError as error:
            raise Invalid(str(error)) from None
        with self._changing:
            save_file(self._table.folder / PINS_FILE, pins_file(pins))
            self._reopen_panel()

    def check_speaker(self) -> None:
        if (check := checks.voice()).status != "ok":
            raise IllegalAction(f"{check.detail} {check.fix}")

    def test_panel(self) -> None:
        if self.wired.panel is None:
            raise IllegalAction(self.wired.trouble or "This machine has no pins to test.")
        self.wired.test()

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
            self.feed.close()
            self._serve_phone(False)
            self.wired.close()

    @property
    def _camera(self) -> Source | str:
        return self._given_camera or self._table.setting("camera", "auto", CameraWord)

    @property
    def _camera_word(self) -> str | None:
        """Never a path or a stream's address, which may hold a password."""
        with suppress(Invalid):
            return convert(self._camera, CameraWord, "The camera")
        return None

    def _serve_phone(self, wanted: bool) -> None:
        if self._secure and not wanted:
            self._secure.close()
            self._secure = None
        elif wanted and not self._secure:
            from .secure_server import SecureServer  # its libraries would cost every other table memory

            try:
                app = create_camera_app(self._table, self)
                self._secure = SecureServer(app, self._table.folder, self._listening_on, self._port)
            except OSError as error:
                raise CameraError(f"The page for a phone's camera cannot be served: {error.strerror}.") from error

    def _open_feed(self) -> None:
        """The tray is told once, and first: while it believes that there is no camera, Confirm lets the app roll."""
        self._opened_camera = self._camera
        try:
            source, trouble = self._source(), None
            self._serve_phone(isinstance(source, PhoneCamera))
        except CameraError as error:
            source, trouble = None, str(error)
        self._table.tray.report_camera(trouble, present=source is not None or trouble is not None)
        self.feed = CameraFeed(self._table, source, self._table.folder / PROFILE_FILE)
        self.feed.start()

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

    def _reopen_panel(self) -> None:
        self.wired.close()
        self.wired = WiredPanel(self._table, self.shut_down, self._pin_factory)
        self._table.changes.announce()

    def _reopen(self) -> None:
        if self._table.tray.camera.present and self._given_camera is None:
            self._table.set("camera", self._opened_camera)  # a backup may be older than the camera
        self.feed.close()
        self._open_feed()
        self._reopen_panel()
