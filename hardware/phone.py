"""A phone's browser as the camera. Its page posts a JPEG whenever something has moved."""

import io
import math
import threading
import time
from typing import cast

import cv2
import numpy as np
from PIL import Image

from hardware.newest import Newest
from hardware.source import CameraError, Feed, Frame

LONGEST_SIDE = 1920
MOST_A_SECOND = 30
#: Seconds without a word, after which a phone has gone and another may take its place.
SILENCE = 3.0

NONE_YET = "No phone is watching the tray yet. Scan the camera's QR code with one."
GONE = "The phone over the tray is asleep or out of reach. Wake it, with the camera's page open."


class AnotherPhone(CameraError):
    """One phone is the camera at a time."""


class PhoneCamera(Feed):
    def __init__(self) -> None:
        self._newest, self._lock = Newest(), threading.Lock()
        self._sender: str | None = None
        self._last: Frame | None = None
        self._heard = self._decoded = -math.inf

    def receive(self, sender: str, jpeg: bytes) -> bool:
        """No bytes say that nothing has changed. Gives whether the table has this phone's picture as it stands."""
        with self._lock:
            now = time.monotonic()
            if now - self._heard > SILENCE:
                self._last = None
            elif sender != self._sender:
                raise AnotherPhone("Another phone is the camera. This one takes over when that one leaves.")
            if jpeg:
                if now - self._decoded < 1 / MOST_A_SECOND:
                    return False
                self._decoded = now
                self._last = _decoded(jpeg)
            if self._last is None:
                return False
            self._sender, self._heard = sender, now
            self._newest.put(self._last)
            return True

    def open(self) -> Feed:
        if time.monotonic() - self._heard > SILENCE:
            raise CameraError(GONE if self._sender else NONE_YET)
        return self

    def read(self) -> tuple[Frame, float]:
        if (taken := self._newest.take(SILENCE)) is None:
            raise CameraError(GONE)
        return taken


def _decoded(jpeg: bytes) -> Frame:
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as picture:
            if max(picture.size) > LONGEST_SIDE:
                raise CameraError(f"A frame is at most {LONGEST_SIDE} pixels a side, not {max(picture.size)}.")
            return cast(Frame, cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR))
    except (OSError, Image.DecompressionBombError):
        raise CameraError("A frame must be a whole JPEG.") from None
