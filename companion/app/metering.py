"""Keeps a fixed exposure right as the room's light changes."""

import math
from collections import deque
from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from calibration import Lens
from hardware import CameraError, Frame

_STILL_LOOKS = 3  # one a second
_MOVED = 12  # grey levels, over a hundredth of the picture
_CHANGED = 1.35  # times as bright, or as dark


class Metering:
    """Meters once the tray is first still, and again whenever it is still in another light. The focus stays."""

    def __init__(self, camera: Lens, saved: Mapping[str, float]) -> None:
        self._camera, self._focus = camera, {key: value for key, value in saved.items() if key.endswith("focus")}
        self._looks: deque[np.ndarray] = deque(maxlen=_STILL_LOOKS)
        self._looked_at = -math.inf
        #: How bright the still tray was just after the last metering: None until that is seen, and 0 before any.
        self._metered: float | None = 0

    def see(self, frame: Frame, seconds: float) -> None:
        """On the camera's thread, which metering holds up for a second or two."""
        if seconds - self._looked_at < 1:
            return
        self._looked_at = seconds
        self._looks.append(frame[::16, ::16].mean(axis=2))
        if len(self._looks) < _STILL_LOOKS or np.percentile(np.ptp(np.array(self._looks), axis=0), 99) > _MOVED:
            return
        light = float(np.median(self._looks[-1])) + 1
        if self._metered is None:
            self._metered = light
        elif not light / _CHANGED < self._metered < light * _CHANGED:
            self._metered = None
            self._looks.clear()
            with suppress(CameraError):
                self._camera.lock(self._camera.lock() | self._focus)
