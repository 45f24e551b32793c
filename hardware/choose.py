"""From the --camera option to a source."""

import logging
import re
from pathlib import Path

from hardware.picamera import PiCamera
from hardware.source import CameraError, Source
from hardware.usb import UsbCamera
from hardware.video import VideoFile

log = logging.getLogger(__name__)

MAX_INDEX = 99  # OpenCV reads the hundreds as the number of a back end


def choose_source(spec: str) -> Source | None:
    """The source for `auto`, `pi`, `none`, a USB camera's index or a video file. Opens no camera.

    Raises CameraError for what waiting cannot mend. A camera that is only unplugged is `Camera`'s to wait for.
    """
    word = spec.strip().lower()
    if word == "none":
        return None
    if word == "auto":
        return _pi_camera_if_any()
    if word == "pi":
        return PiCamera()
    if index := re.fullmatch(r"(?:/dev/video)?([0-9]{1,9})", word):
        if int(index[1]) > MAX_INDEX:
            raise CameraError(f"A USB camera's number is from 0 to {MAX_INDEX}, not {index[1]}.")
        return UsbCamera(int(index[1]))
    try:
        return VideoFile(Path(spec))
    except CameraError as error:
        raise CameraError(f"{error} The camera is auto, pi, none, a USB camera's number or a video file.") from error


def _pi_camera_if_any() -> Source | None:
    try:
        camera = PiCamera()
    except CameraError as error:
        if not isinstance(error.__cause__, ModuleNotFoundError):
            log.warning("%s", error)
        return None
    return None if camera.number() is None else camera
