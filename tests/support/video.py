"""Real video files of drawn throws, and a camera that plays them one throw at a time."""

import json
import threading
from collections.abc import Sequence
from pathlib import Path
from queue import Empty, SimpleQueue

import cv2

from companion.app.demo.film import Film, checked_throw
from companion.app.demo.painting import HEIGHT, WIDTH
from hardware import Feed, video_frames
from hardware.source import Frame

HOLD_INTERVAL = 0.1


def write_throws(
    path: Path,
    throws: Sequence[Sequence[int]],
    colours: Sequence[str] | None = None,
    *,
    seed: int = 0,
    fps: float = 10,
    rest: float = 1.2,
) -> Path:
    """Write an .avi or .mp4: an empty tray, then each throw, lying still for `rest` seconds.

    `colours` has one colour a die, the same in every throw. A small file beside the video says where each throw ends.
    """
    checked = [checked_throw(values, colours) for values in throws]
    film = Film(seed, fps)
    codec = cv2.VideoWriter.fourcc(*("MJPG" if path.suffix == ".avi" else "mp4v"))
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, codec, fps, (WIDTH, HEIGHT))
    if not writer.isOpened():
        raise OSError(f"{path} cannot be written as a video.")
    opening = (film.still() for _ in range(max(round(rest * fps), 1)))
    lengths = []
    try:
        for scene in [opening, *(film.throw(throw, rest) for throw in checked)]:
            lengths.append(0)
            for frame in scene:
                writer.write(frame)
                lengths[-1] += 1
    finally:
        writer.release()
    _index(path).write_text(json.dumps(lengths))
    return path


class SteppedVideo(Feed):
    """A source for a file from `write_throws`. It shows the empty tray, and then one throw for each `next_throw`.

    A throw is played as fast as it is read, with the video's own timestamps. Between throws the last frame is repeated
    ten times a second, and that time is added to all later stamps.
    """

    def __init__(self, path: Path) -> None:
        self._frames = video_frames(path)
        opening, *self._lengths = json.loads(_index(path).read_text())
        self._asked: SimpleQueue[tuple[int, threading.Event]] = SimpleQueue()
        self._left, self._played = opening, threading.Event()
        self._held = 0.0

    def next_throw(self) -> threading.Event:
        """Returns at once. The event is set when the camera has handled every frame of the throw."""
        if not self._lengths:
            raise IndexError("The video has no throw left.")
        played = threading.Event()
        self._asked.put((self._lengths.pop(0), played))
        return played

    def open(self) -> Feed:
        return self

    def read(self) -> tuple[Frame, float]:
        if not self._left:
            self._played.set()
            try:
                self._left, self._played = self._asked.get(timeout=HOLD_INTERVAL)
            except Empty:
                self._held += HOLD_INTERVAL
        if self._left:
            self._left -= 1
            self._frame, self._seconds = next(self._frames)
        return self._frame, self._seconds + self._held


def _index(path: Path) -> Path:
    return path.with_name(f"{path.name}.throws.json")
