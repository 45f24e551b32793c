"""A Raspberry Pi camera module, through picamera2."""

import importlib
import math
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from hardware.source import CameraError, Feed, Frame

SIZE = (960, 720)
RATE = 15
CAPTURE_TIMEOUT = 3.0
SETTLE_FRAMES = 30
STEADY_FRAMES = 6
FLICKER = 0.01  # the share by which a row's brightness may differ from frame to frame
FOCUS_MANUAL, FOCUS_CONTINUOUS, FOCUS_SCANNING = 0, 2, 1  # libcamera's AfMode, AfMode and AfState


class PiCamera:
    """The first camera on a ribbon cable. picamera2 lists USB cameras too; they are passed over."""

    def __init__(self) -> None:
        try:
            self._picamera2 = importlib.import_module("picamera2").Picamera2
        except ModuleNotFoundError as error:
            raise CameraError(
                f"A Pi camera needs picamera2, and {error.name} is missing. On a Pi, run "
                "“sudo apt install python3-picamera2” and make the venv with --system-site-packages."
            ) from error
        except Exception as error:  # such as a ValueError, under a numpy that it was not built for
            raise CameraError(f"picamera2 does not load ({error}). Keep the venv on the system's numpy.") from error

    def number(self) -> int | None:
        """Its place in picamera2's list, or None if there is none."""
        try:
            cameras = self._picamera2.global_camera_info()
        except RuntimeError:
            return None
        return next((number for number, info in enumerate(cameras) if "/usb" not in info["Id"]), None)

    def open(self) -> Feed:
        number = self.number()
        if number is None:
            raise CameraError("No Pi camera was found. Switch the Pi off and check both ends of the ribbon cable.")
        camera = self._picamera2.__new__(self._picamera2)  # in two steps, to keep hold of one that fails to open
        try:
            camera.__init__(number)
            return _PiFeed(camera)
        except (RuntimeError, IndexError, OSError) as error:
            _discard(camera)
            raise CameraError("The Pi camera does not start. Another program may be using it.") from error


def _discard(camera: Any) -> None:
    """picamera2 makes a pipe before it opens the camera, and closes it only if it has."""
    with suppress(AttributeError):
        camera.close()
        if not camera.notifymeread.closed:
            camera.notifymeread.close()
            os.close(camera.notifyme_w)


class _PiFeed(Feed):
    def __init__(self, camera: Any) -> None:
        self._camera = camera
        width, height = camera.sensor_resolution
        configuration = camera.create_video_configuration(
            main={"size": SIZE, "format": "RGB888"},  # picamera2's name for blue, green, red
            raw={"size": (width // 2, height // 2)},  # the whole sensor, binned, rather than a cropped mode
            buffer_count=3,
            controls={"FrameRate": RATE},
        )
        camera.configure(configuration)
        self._set({"AfMode": FOCUS_CONTINUOUS})
        camera.start()

    def read(self) -> tuple[Frame, float]:
        return self._capture(self._camera.capture_array), time.monotonic()

    def lock(self, settings: Mapping[str, float] | None) -> dict[str, float]:
        if settings is not None:
            return self._fix(settings)
        # At 15 frames a second, lamps on 60 Hz mains look the same in every frame. Only those on 50 Hz can be seen.
        settled = self._settle()
        fixed = self._fix(_in_whole_cycles(settled, 60))
        return self._fix(_in_whole_cycles(settled, 50)) if self._flickers() else fixed

    def _flickers(self) -> bool:
        rows = np.array([self.read()[0][::8, ::8].mean(axis=(1, 2)) for _ in range(2 * STEADY_FRAMES)])
        rows = rows[STEADY_FRAMES:]  # new settings take some frames to hold
        return bool(np.median(np.ptp(rows, axis=0)) > FLICKER * rows.mean())

    def _fix(self, wanted: Mapping[str, float]) -> dict[str, float]:
        fixed: dict[str, float] = {}
        for control, keys in _CONTROLS.items():
            if control in self._camera.camera_controls and all(key in wanted for key in keys):
                fixed |= {key: wanted[key] for key in keys}
        controls: dict[str, object] = {}
        if "exposure_us" in fixed:
            controls["ExposureTime"] = round(fixed["exposure_us"])
        if "gain" in fixed:
            controls["AnalogueGain"] = fixed["gain"]
        if "red_gain" in fixed:
            controls |= {"AwbEnable": False, "ColourGains": (fixed["red_gain"], fixed["blue_gain"])}
        if "focus" in fixed:
            controls |= {"AfMode": FOCUS_MANUAL, "LensPosition": fixed["focus"]}
        self._set(controls)
        return fixed

    def unlock(self) -> None:
        self._set({"ExposureTime": 0, "AnalogueGain": 0, "AwbEnable": True, "AfMode": FOCUS_CONTINUOUS})

    def close(self) -> None:
        with suppress(AttributeError):  # old releases lack it
            self._camera.cancel_all_and_flush()  # or closing queues behind a capture that timed out
        self._camera.close()

    def _capture(self, method: Any) -> Any:
        try:
            return method(wait=CAPTURE_TIMEOUT)
        except TimeoutError as error:
            raise CameraError("The Pi camera has stopped sending pictures. Check its ribbon cable.") from error

    def _set(self, controls: Mapping[str, object]) -> None:
        offered = self._camera.camera_controls
        self._camera.set_controls({name: value for name, value in controls.items() if name in offered})

    def _settle(self) -> dict[str, float]:
        self.unlock()
        before: dict[str, float] = {}
        steady = 0
        for _ in range(SETTLE_FRAMES):
            metadata = self._capture(self._camera.capture_metadata)
            now = _settings_in(metadata)
            same = all(math.isclose(value, before.get(key, math.nan), rel_tol=0.02) for key, value in now.items())
            steady = steady + 1 if same and metadata.get("AfState") != FOCUS_SCANNING else 0
            before = now
            if steady >= STEADY_FRAMES:
                break
        return before


_CONTROLS = {
    "ExposureTime": ("exposure_us",),
    "AnalogueGain": ("gain",),
    "ColourGains": ("red_gain", "blue_gain"),
    "LensPosition": ("focus",),
}


def _settings_in(metadata: Mapping[str, Any]) -> dict[str, float]:
    settings: dict[str, float] = {}
    for control, keys in _CONTROLS.items():
        if control in metadata:
            values = metadata[control] if len(keys) > 1 else [metadata[control]]
            settings |= zip(keys, map(float, values), strict=True)
    return settings


def _in_whole_cycles(settings: dict[str, float], mains: int) -> dict[str, float]:
    """Trade gain for an exposure of whole lamp cycles, of which the mains has two in each of its own."""
    light, cycle = settings.get("exposure_us", 0) * settings.get("gain", 0), 500_000 / mains
    exposure = round(min(light // cycle * cycle, 50_000))
    return settings | {"exposure_us": exposure, "gain": light / exposure} if exposure else settings
