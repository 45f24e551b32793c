"""A USB camera, through OpenCV."""

import sys
import time
from collections import Counter
from collections.abc import Mapping
from typing import cast

import cv2
import numpy as np
from cv2_enumerate_cameras import enumerate_cameras

from hardware.capture import open_capture
from hardware.source import CameraError, Feed, Frame

SIZE = (1280, 720)
RATE = 15
SETTLE_FRAMES = 20
CHECK_FRAMES = 6
FROZEN_FRAMES = 75

_BACKEND = {"darwin": cv2.CAP_AVFOUNDATION, "win32": cv2.CAP_DSHOW}.get(sys.platform, cv2.CAP_V4L2)
_PARTS_OF_A_PI = ("rp1-cfe", "pispbe", "bcm2835", "unicam", "rpivid", "rpi-")  # video devices, but no webcams

# For each setting: its property, the property that makes it automatic, and V4L2's values for automatic and manual.
_CONTROLS = {
    "usb_exposure": (cv2.CAP_PROP_EXPOSURE, cv2.CAP_PROP_AUTO_EXPOSURE, 3, 1),
    "usb_white_balance": (cv2.CAP_PROP_WB_TEMPERATURE, cv2.CAP_PROP_AUTO_WB, 1, 0),
    "usb_focus": (cv2.CAP_PROP_FOCUS, cv2.CAP_PROP_AUTOFOCUS, 1, 0),
}


def webcams() -> dict[str, int]:
    """Each one's number, by its name. The second of two that are alike is "NAME (2)"."""
    found: dict[str, int] = {}
    alike: Counter[str] = Counter()
    for camera in sorted(enumerate_cameras(_BACKEND), key=lambda each: each.index):
        name = " ".join((camera.name or "Webcam").split())[:90]
        if not name.startswith(_PARTS_OF_A_PI):
            alike[name] += 1
            found[name if alike[name] == 1 else f"{name} ({alike[name]})"] = camera.index
    return found


class UsbCamera:
    """By name or by number. Once it has been seen, it is followed by its name to whatever number it has next."""

    def __init__(self, which: int | str) -> None:
        self._which = which

    def open(self) -> Feed:
        known, which = webcams(), self._which
        index = which if isinstance(which, int) else known.get(which)
        if index is not None:
            if (capture := open_capture(index, _BACKEND)).isOpened():
                self._which = next((name for name, number in known.items() if number == index), which)
                return _UsbFeed(capture)
            capture.release()
        called = f"USB camera {which}" if isinstance(which, int) else f"The webcam “{which}”"
        raise CameraError(f"{called} is not plugged in, or another program is using it.")


class _UsbFeed(Feed):
    def __init__(self, capture: cv2.VideoCapture) -> None:
        self._capture = capture
        self._previous: Frame | None = None
        self._repeats = 0
        capture.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))  # uncompressed is too slow for USB 2
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        capture.set(cv2.CAP_PROP_FPS, RATE)
        capture.set(cv2.CAP_PROP_BUFFERSIZE, 2)
        self.unlock()  # a webcam remembers its last user's settings

    def read(self) -> tuple[Frame, float]:
        found, picture = self._capture.read()
        if not found:
            raise CameraError("The USB camera has stopped sending pictures. Check its cable.")
        frame = cast(Frame, cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR) if picture.ndim == 2 else picture)
        if self._is_frozen(frame):
            raise CameraError("The USB camera's picture has frozen. If it stays so, unplug it and plug it in again.")
        return frame, time.monotonic()

    def lock(self, settings: Mapping[str, float] | None) -> dict[str, float]:
        if settings is not None:
            return self._fix(settings)
        self.unlock()
        settled = self._colour_after(SETTLE_FRAMES)
        fixed = self._fix({key: self._capture.get(control[0]) for key, control in _CONTROLS.items()})
        if np.allclose(self._colour_after(CHECK_FRAMES), settled, rtol=0.2, atol=4):
            return fixed
        self.unlock()  # some webcams report their last manual values, not the ones that they chose
        return {}

    def unlock(self) -> None:
        for _, mode, automatic, _ in _CONTROLS.values():
            self._capture.set(mode, automatic)

    def close(self) -> None:
        self._capture.release()

    def _colour_after(self, frames: int) -> list[float]:
        for _ in range(frames - 1):
            self.read()
        return list(cv2.mean(self.read()[0]))

    def _fix(self, settings: Mapping[str, float]) -> dict[str, float]:
        fixed = {}
        for key, (value, mode, automatic, manual) in _CONTROLS.items():
            if settings.get(key, -1) < 0:  # OpenCV's answer for a control that the camera lacks
                continue
            if self._capture.set(mode, manual) and self._capture.set(value, settings[key]):
                fixed[key] = settings[key]
            else:
                self._capture.set(mode, automatic)
        return fixed

    def _is_frozen(self, frame: Frame) -> bool:
        """A live sensor has noise, so it repeats itself exactly only when it sees nothing at all."""
        sample = frame[::7, ::7].copy()
        same = self._previous is not None and np.array_equal(sample, self._previous)
        self._previous, self._repeats = sample, self._repeats + 1 if same else 0
        return self._repeats >= FROZEN_FRAMES and int(np.ptp(sample)) > 32
