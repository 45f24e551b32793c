"""The box's buttons and lights, joined to the table."""

import logging
import threading
from typing import Any

from companion.table import Table
from hardware import Panel, PinsError, Press, load_pins, open_panel

log = logging.getLogger(__name__)

PINS_FILE = "pins.toml"


class Box:
    """Off a Pi there is no panel, and this does nothing. `trouble` says why one that should work does not."""

    def __init__(self, table: Table, pin_factory: Any = None) -> None:
        self._table = table
        self._closed = threading.Event()
        self._lighting = threading.Thread(target=self._follow, name="lights", daemon=True)
        self.panel: Panel | None = None
        self.trouble: str | None = None
        try:
            self.panel = open_panel(load_pins(table.folder / PINS_FILE), self._pressed, pin_factory)
        except PinsError as error:
            self.trouble = str(error)
            log.warning("The buttons and lights are off. %s", error)
        if self.panel:
            self._lighting.start()

    def close(self) -> None:
        self._closed.set()
        if self.panel:
            self._table.changes.announce()
            self._lighting.join()
            self.panel.close()

    def _pressed(self, press: Press) -> None:
        if press != "hold-both":
            self._table.controls.press(press)

    def _follow(self) -> None:
        while self.panel and not self._closed.is_set():
            mark = self._table.changes.mark
            self.panel.show(*self._table.controls.lights())
            self._table.changes.wait(mark, 1)
