"""Hands frames from the thread that gets them to the one that reads them."""

import threading
import time

from hardware.source import Frame


class Newest:
    """Holds one frame. A reader that is slow misses some, and never falls behind."""

    def __init__(self) -> None:
        self._arrived = threading.Condition()
        self._waiting: tuple[Frame, float] | None = None

    def put(self, frame: Frame) -> None:
        with self._arrived:
            self._waiting = frame, time.monotonic()
            self._arrived.notify_all()

    def take(self, patience: float) -> tuple[Frame, float] | None:
        with self._arrived:
            self._arrived.wait_for(lambda: self._waiting, patience)
            taken, self._waiting = self._waiting, None
            return taken
