"""From the --camera option to a source."""

import logging
import os
import re
from pathlib import Path

from hardware.phone import PhoneCamera
from hardware.picamera import PiCamera
from hardware.source import CameraError, Source
from hardware.stream import Stream
from hardware.usb import UsbCamera
from hardware.video import VideoFile

log = logging.getLogger(__name__)

MAX_INDEX = 99  # OpenCV reads the hundreds as the number of a back end


def choose_source(spec: str) -> Source | None:
    """The source for `auto`, `pi`, `phone`, `none`, a webcam's index or `usb:NAME`, a stream or a video file.

    Opens no camera. Raises CameraError for what waiting cannot mend; `Camera` waits for one that is only unplugged.
    """
    word = spec.strip().lower()
    if word == "none":
        return None
    if word == "auto":
        return _pi_camera_if_any()
    if word == "pi":
        return PiCamera()
    if word == "phone":
        return PhoneCamera()
    if word.startswith("usb:"):
        return UsbCamera(spec.strip()[4:])
    if ":/" in word[2:] or ("@" in word and not os.path.exists(spec)):  # even a mistyped address is never repeated
        return Stream(spec.strip())
    if index := re.fullmatch(r"(?:/dev/video)?([0-9]{1,9})", word):
        if int(index[1]) > MAX_INDEX:
            raise CameraError(f"A USB camera's number is from 0 to {MAX_INDEX}, not {index[1]}.")
        return UsbCamera(int(index[1]))
    try:
        return VideoFile(Path(spec))
    except CameraError as error:
        kinds = "auto, pi, phone, none, a USB camera's number, a stream's address or a video file"
        raise CameraError(f"{error} The camera is {kinds}.") from error


def _pi_camera_if_any() -> Source | None:
    try:
        camera = PiCamera()
    except CameraError as error:
        if not isinstance(error.__cause__, ModuleNotFoundError):
            log.warning("%s", error)
        return None
    return None if camera.number() is None else camera
