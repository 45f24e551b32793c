"""The two buttons: edges from gpiozero in, presses out, on one thread."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from queue import Empty, SimpleQueue
from typing import Any

from hardware.gestures import Gestures, Name, Press, Timing

log = logging.getLogger(__name__)

POLL = 0.01


class Buttons:
    """Edges are timed as they arrive, so a slow `on_press` never turns a press into a hold."""

    def __init__(self, inputs: Mapping[Name, Any], on_press: Callable[[Press], object], timing: Timing) -> None:
        self._inputs = inputs
        self._on_press = on_press
        self._gestures = Gestures(timing, stuck={name for name, device in inputs.items() if device.is_active})
        self._mutex = threading.Lock()
        self._presses: SimpleQueue[Press | None] = SimpleQueue()  # None only wakes the thread
        self._closed = False
        for name, device in inputs.items():
            device.when_activated = self._on_edge(name, down=True)
            device.when_deactivated = self._on_edge(name, down=False)
        self._thread = threading.Thread(target=self._run, name="buttons", daemon=True)
        self._thread.start()

    @property
    def stuck(self) -> tuple[Name, ...]:
        with self._mutex:
            return self._gestures.stuck

    def close(self) -> None:
        with self._mutex:
            self._closed = True
        self._presses.put(None)
        if threading.current_thread() is not self._thread:
            self._thread.join(timeout=2)

    def _on_edge(self, name: Name, down: bool) -> Callable[[], None]:
        def note() -> None:
            with self._mutex:
                self._presses.put(self._gestures.move(name, down, time.monotonic()))

        return note

    def _run(self) -> None:
        while True:
            try:
                press = self._presses.get(timeout=None if self._gestures.idle else POLL)
            except Empty:
                self._poll()
                continue
            if self._closed:
                return
            if press is not None:
                try:
                    self._on_press(press)
                except Exception:
                    log.exception("The press %r could not be handled.", press)

    def _poll(self) -> None:
        """Let time pass, and catch a release that the driver's own bounce filter swallowed."""
        with self._mutex:
            if self._closed:
                return
            now = time.monotonic()
            presses = [self._gestures.tick(now)]
            presses += [self._gestures.move(name, False, now) for name, d in self._inputs.items() if not d.is_active]
            for press in filter(None, presses):
                self._presses.put(press)
