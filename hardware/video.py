"""Video files: decoded flat out, or played as if they were a camera."""

import os
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import cast

import cv2

from hardware.capture import open_capture
from hardware.source import CameraError, Feed, Frame, Pace

USUAL_RATE = 30.0
RESTING_INTERVAL = 0.1
LONGEST_WAIT = 1.0  # a longer gap between two frames would look like a hung camera
TEXT_CODEC = int.from_bytes(b"ansi", "little")  # FFmpeg offers to play a text file as a film of a terminal


def video_frames(path: str | os.PathLike[str]) -> Iterator[tuple[Frame, float]]:
    """Each frame with its time in the video, as fast as it decodes. Raises CameraError at once if it is no video."""
    return _open(Path(path))


def frame_count(path: str | os.PathLike[str]) -> int | None:
    """As the file's header claims, if it does."""
    capture = open_capture(str(Path(path).absolute()), cv2.CAP_FFMPEG)
    count = int(capture.get(cv2.CAP_PROP_FRAME_COUNT))
    capture.release()
    return count if count > 0 else None


class VideoFile:
    """Plays at its own frame rate, then rests on its last frame."""

    def __init__(self, path: Path) -> None:
        _open(path).close()
        self._path = path

    def open(self) -> Feed:
        return _Playback(_open(self._path))


class _Playback(Feed):
    def __init__(self, frames: Generator[tuple[Frame, float], None, None]) -> None:
        self._frames = frames
        self._last: tuple[Frame, float] | None = None
        self._pace = Pace()

    def read(self) -> tuple[Frame, float]:
        if self._last is None:
            self._last = next(self._frames)
        else:
            frame, seconds = self._last
            self._last = next(self._frames, (frame, seconds + RESTING_INTERVAL))
            self._pace.wait(min(self._last[1] - seconds, LONGEST_WAIT))
        return self._last

    def close(self) -> None:
        self._frames.close()


def _open(path: Path) -> Generator[tuple[Frame, float], None, None]:
    try:
        if not path.is_file():
            raise CameraError(f"{path} is not a video file." if path.exists() else f"There is no file {path}.")
        with path.open("rb") as file:
            if not file.read(1):
                raise CameraError(f"{path} is empty.")
    except OSError as error:
        raise CameraError(f"{path} cannot be read: {error.strerror}.") from error
    capture = open_capture(str(path.absolute()), cv2.CAP_FFMPEG)  # absolute, so no name passes for a URL
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    found, first = capture.read()
    if not found or int(capture.get(cv2.CAP_PROP_FOURCC)) == TEXT_CODEC:
        capture.release()
        raise CameraError(f"{path} is not a video that can be played: it is damaged, or another kind of file.")
    return _decode(capture, cast(Frame, first))


def _decode(capture: cv2.VideoCapture, first: Frame) -> Generator[tuple[Frame, float], None, None]:
    rate = capture.get(cv2.CAP_PROP_FPS)
    interval = 1 / (rate if 0 < rate <= 1000 else USUAL_RATE)
    start = capture.get(cv2.CAP_PROP_POS_MSEC)
    seconds = 0.0
    try:
        yield first, seconds
        while True:
            found, frame = capture.read()
            if not found:
                return
            # Phones record at a varying rate, so trust each frame's own stamp wherever it has one.
            stamp = (capture.get(cv2.CAP_PROP_POS_MSEC) - start) / 1000
            seconds = stamp if stamp > seconds else seconds + interval
            yield cast(Frame, frame), seconds
    finally:
        capture.release()
