"""From pictures to the tray: the camera's frames, and photographs from phones."""

import logging
from pathlib import Path
from typing import IO

import cv2

from calibration import ProfileError, Wizard, load_profile
from companion.table import Dice, Invalid, Table, Throw
from hardware import Camera, Source
from vision import Array, Expected, PictureError, Profile, Reader, Reading, Watcher, snapshot, with_photo

from .metering import Metering

log = logging.getLogger(__name__)


class CameraFeed:
    def __init__(self, table: Table, source: Source | None, profile_file: Path) -> None:
        self._table, self.source, self._size = table, source, (0, 0)
        profile = _saved(profile_file)
        self._expected: tuple[str, Expected | None] = ("", None)
        self.camera = Camera(source, self._see, table.tray.report_camera) if source else None
        self._use(profile)
        calibrating = table.tray.report_calibration
        self.wizard = Wizard(self.camera, profile_file, self._use, on_busy=calibrating) if self.camera else None
        if self.camera and profile and profile.camera:
            self.camera.lock(profile.camera)

    def start(self) -> None:
        if self.camera:
            self.camera.start()

    def close(self) -> None:
        if self.camera:
            self.camera.close()
        self._table.tray.report_calibration(False)

    def read_photo(self, file: IO[bytes], wanted: Dice | None) -> Throw:
        try:
            return with_photo(file, lambda seen: _throw(seen, self._photo_reader.read(seen, _expecting(wanted))))
        except PictureError as error:
            raise Invalid(str(error)) from None

    def _use(self, profile: Profile | None) -> None:
        self._photo_reader = Reader(profile, symbols_only=True)  # a phone does not see the tray as the camera does
        self._reader = Reader(profile)
        self._watcher = Watcher(self._reader)
        self._metering = Metering(self.camera, profile.camera) if self.camera and profile and profile.camera else None

    def _see(self, frame: Array, seconds: float) -> None:
        if self.wizard and self.wizard.busy:
            self._watcher = Watcher(self._reader)  # the dice that calibration leaves in the tray are no roll either
            return
        if self._size != (size := (frame.shape[0], frame.shape[1])):  # a phone was turned, and the dice only seem new
            self._size, self._watcher = size, Watcher(self._reader)
        if (mark := self._table.changes.mark) != self._expected[0]:
            self._expected = (mark, _expecting(self._table.tray.wanted()))
        if reading := self._watcher.feed(frame, seconds, self._expected[1]):
            self._table.tray.offer(_throw(frame, reading))
        if self._metering:
            self._metering.see(frame, seconds)


def _saved(path: Path) -> Profile | None:
    try:
        return load_profile(path) if path.exists() else None
    except ProfileError as error:
        log.warning("The dice are read without calibration. %s", error)
        return None


def _expecting(wanted: Dice | None) -> Expected | None:
    if wanted is None:
        return None
    faces = frozenset(face for die in wanted.each for face in die.faces)
    return Expected(None if wanted.any_number else len(wanted.each), faces)


def _throw(picture: Array, reading: Reading) -> Throw:
    doubt = reading.reason if reading.status == "unsure" else None
    return Throw(reading.dice, doubt, snapshot(picture, reading), cv2.imencode(".jpg", picture)[1].tobytes())
