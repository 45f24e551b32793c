"""The buttons and lights, joined to the table."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from companion.table import Refusal, Table
from hardware import Panel, Pins, PinsError, Press, load_pins, open_panel
from web import PanelTest

from .small_files import PINS_FILE

log = logging.getLogger(__name__)

TEST_SECONDS = 20.0
_NAMES = {"confirm": "Confirm", "second": "second button", "hold-second": "second button, held", "hold-both": "both"}


class WiredPanel:
    """Off a Pi there is no panel, and this does nothing. `trouble` says why one that should work does not."""

    def __init__(self, table: Table, shut_down: Callable[[], None], pin_factory: Any = None) -> None:
        self._table, self._shut_down = table, shut_down
        self._closed = threading.Event()
        self._lighting = threading.Thread(target=self._follow, name="lights", daemon=True)
        self._test_ends = 0.0
        self._pressed: list[str] = []
        self._fault: str | None = None
        self.pins = Pins()
        self.panel: Panel | None = None
        try:
            self.pins = load_pins(table.folder / PINS_FILE)
            self.panel = open_panel(self.pins, self._press, pin_factory)
        except PinsError as error:
            self._fault = f"The buttons and lights are off. {error}"
            log.warning("%s", self._fault)
        table.controls.report_panel(self.trouble)
        if self.panel:
            self._lighting.start()

    @property
    def trouble(self) -> str | None:
        if stuck := self.panel and self.panel.stuck:
            which = (
                "Both buttons are" if len(stuck) > 1 else f"The {_NAMES[stuck[0]].removesuffix(' button')} button is"
            )
            return f"{which} stuck down, and ignored. Free it or check its wires; the panel on the page still works."
        return self._fault

    def describe(self) -> PanelTest:
        return PanelTest(self.panel is not None, self._testing, self._pressed)

    def test(self) -> None:
        """For a while, light each LED in turn, and only report the presses."""
        self._pressed, self._test_ends = [], time.monotonic() + TEST_SECONDS
        self._table.changes.announce()

    def close(self) -> None:
        self._closed.set()
        if self.panel:
            self._table.changes.announce()
            self._lighting.join()
            self.panel.close()

    @property
    def _testing(self) -> bool:
        return time.monotonic() < self._test_ends

    def _press(self, press: Press) -> None:
        if self._testing:
            self._pressed = [*self._pressed[-5:], _NAMES[press]]
            self._table.changes.announce()
        elif press != "hold-both":
            self._table.controls.press(press)
        else:
            try:
                self._shut_down()
            except Refusal as refusal:
                self._table.controls.notify(str(refusal))

    def _follow(self) -> None:
        was_testing = False
        while self.panel and not self._closed.is_set():
            if was_testing != (was_testing := self._testing):
                self._table.changes.announce()
            self._table.controls.report_panel(self.trouble)
            mark = self._table.changes.mark
            if was_testing:
                turn = int(2 * (time.monotonic() - self._test_ends + TEST_SECONDS)) % (len(self.pins.seats) + 1)
                self.panel.show([turn], "steady" if turn == len(self.pins.seats) else "off")
            else:
                with suppress(Refusal):
                    lights = self._table.controls.snapshot().lights
                    self.panel.show(lights.seats, lights.status)
            self._table.changes.wait(mark, 0.1 if was_testing else 1)
