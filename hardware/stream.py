"""An MJPEG or RTSP stream, as phone camera apps and IP cameras give."""

import os
import threading
from typing import cast
from urllib.parse import urlsplit

import cv2

from hardware.capture import open_capture
from hardware.newest import Newest
from hardware.source import CameraError, Feed, Frame

SCHEMES = ("http", "https", "rtsp")
PATIENCE = 4.0  # seconds

# Left alone, FFmpeg studies a stream for seconds before the first frame, and loses packets of RTSP over Wi-Fi.
_FFMPEG_OPTIONS = "analyzeduration;200000|fpsprobesize;0|rtsp_transport;tcp"


class Stream:
    """Messages name only its host and port: a password may be anywhere else in the address."""

    def __init__(self, address: str) -> None:
        try:
            parts = urlsplit(address)
            host, port = parts.hostname, parts.port
        except ValueError:
            host = None
        if not host or parts.scheme not in SCHEMES or "@" in parts.path + parts.query + parts.fragment:
            raise CameraError(
                "A stream's address is like http://HOST:PORT/PATH or rtsp://USER:PASSWORD@HOST/PATH. "
                "In a password, write / as %2F, ? as %3F and # as %23; after the host, write @ as %40."
            )
        self._address, self._name = parts.geturl(), f"The stream from {host}{f':{port}' if port else ''}"

    def open(self) -> Feed:
        os.environ.setdefault("OPENCV_FFMPEG_CAPTURE_OPTIONS", _FFMPEG_OPTIONS)
        limits = (cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, cv2.CAP_PROP_READ_TIMEOUT_MSEC)
        settings = [each for limit in limits for each in (limit, int(1000 * PATIENCE))]
        capture = open_capture(self._address, cv2.CAP_FFMPEG, settings)
        if not capture.isOpened():
            capture.release()
            raise CameraError(f"{self._name} cannot be opened. Check that it is running, and its address and password.")
        return _StreamFeed(capture, self._name)


class _StreamFeed(Feed):
    """A thread of its own keeps the stream drained, so that what is read is always the present."""

    def __init__(self, capture: cv2.VideoCapture, name: str) -> None:
        self._name, self._newest, self._closed = name, Newest(), threading.Event()
        threading.Thread(target=self._drain, args=(capture,), name="stream", daemon=True).start()

    def read(self) -> tuple[Frame, float]:
        if (taken := self._newest.take(PATIENCE)) is None:
            raise CameraError(f"{self._name} has stopped. It is taken up again when it comes back.")
        return taken

    def close(self) -> None:
        self._closed.set()

    def _drain(self, capture: cv2.VideoCapture) -> None:
        try:
            while not self._closed.is_set() and (got := capture.read())[0]:
                self._newest.put(cast(Frame, got[1]))
        finally:
            capture.release()
