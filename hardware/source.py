"""What every kind of camera has in common."""

import time
from collections.abc import Mapping
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Frame = NDArray[np.uint8]
"""Height x width x 3, in OpenCV's blue, green, red order."""


class CameraError(Exception):
    """A camera or video cannot be used. The message is a sentence for the player."""


class Feed(Protocol):
    """One opening of a source, used by one thread. A subclass with no exposure to fix needs only `read`."""

    def read(self) -> tuple[Frame, float]:
        """Wait for the next frame, and give it with its time in seconds. Raises CameraError."""

    def lock(self, settings: Mapping[str, float] | None) -> dict[str, float]:
        """Fix exposure and white balance at these settings, or wherever they settle. Gives what was fixed."""
        return {}

    def unlock(self) -> None:
        """Go back to automatic exposure and white balance."""
        return

    def close(self) -> None:
        """Give the device back."""
        return


class Source(Protocol):
    """Somewhere that frames come from. Each opening is a new feed, so one that hangs can be left behind."""

    def open(self) -> Feed:
        """Raises CameraError."""


class Pace:
    """Holds a recording to real time. After a delay it carries on from there, and neither skips nor hurries."""

    def __init__(self) -> None:
        self._due = time.monotonic()

    def wait(self, interval: float) -> None:
        now = time.monotonic()
        self._due = max(self._due + interval, now)
        time.sleep(self._due - now)
