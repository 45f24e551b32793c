"""Opening a video, a stream or a USB camera through OpenCV, without its own complaints."""

import os
from collections.abc import Sequence
from typing import Any

import cv2

ERRORS_ONLY = 2


def open_capture(target: str | int, backend: int, settings: Sequence[int] = ()) -> cv2.VideoCapture:
    """A failure is told in a sentence of ours. OpenCV would add a warning at every retry, all evening."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    logging: Any = getattr(cv2.utils, "logging", cv2)  # where the log level lives depends on the release
    level = logging.getLogLevel()
    logging.setLogLevel(min(level, ERRORS_ONLY))
    try:
        return cv2.VideoCapture(target, backend, settings)
    finally:
        logging.setLogLevel(level)
