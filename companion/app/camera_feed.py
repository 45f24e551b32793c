"""From pictures to the tray: the camera's frames, and photographs from phones."""

from functools import partial
from pathlib import Path
from typing import IO

import cv2

from calibration import Wizard
from companion.table import Dice, Invalid, Table, Throw
from hardware import Camera, Source
from vision import Array, Expected, PictureError, Profile, Reading, Watcher, snapshot, with_photo

from .learning import Learning
from .metering import Metering


class CameraFeed:
    def __init__(self, table: Table, source: Source | None, profile_file: Path) -> None:
        self._table, self.source, self._size = table, source, (0, 0)
        self._learning = Learning(profile_file, lambda: self.wizard.reload() if self.wizard else None)
        profile = self._learning.learner.saved
        self._expected: tuple[str, Expected | None] = ("", None)
        self.camera = Camera(source, self._see, table.tray.report_camera) if source else None
        self._use(profile)
        calibrating = table.tray.report_calibration
        self.wizard = Wizard(self.camera, profile_file, self._adopt, on_busy=calibrating) if self.camera else None
        if self.camera and profile and profile.camera:
            self.camera.lock(profile.camera)

    def start(self) -> None:
        if self.camera:
            self.camera.start()

    def close(self) -> None:
        if self.camera:
            self.camera.close()
        self._learning.close()
        self._table.tray.report_calibration(False)

    def read_photo(self, file: IO[bytes], wanted: Dice | None) -> Throw:
        try:
            reader = self._learning.learner.photo_reader
            return with_photo(file, lambda seen: self._throw(seen, reader.read(seen, _expecting(wanted)), photo=True))
        except PictureError as error:
            raise Invalid(str(error)) from None

    def _adopt(self, profile: Profile | None) -> None:
        self._learning.start_from(profile)
        self._use(profile)

    def _use(self, profile: Profile | None) -> None:
        self._reader = self._learning.learner.reader
        self._watcher = Watcher(self._reader)
        self._metering = Metering(self.camera, profile.camera) if self.camera and profile and profile.camera else None

    def _see(self, frame: Array, seconds: float) -> None:
        if self.wizard and self.wizard.busy:
            self._watcher = Watcher(self._reader)  # the dice that calibration leaves in the tray are no roll either
            return
        if self._size != (size := (frame.shape[0], frame.shape[1])):  # a phone was turned, and the dice only seem new
            self._size, self._watcher = size, Watcher(self._reader)
        if self._reader is not (learned := self._learning.learner.reader):
            self._reader = learned
            self._watcher.use(learned, frame)
        if (mark := self._table.changes.mark) != self._expected[0]:
            self._expected = (mark, _expecting(self._table.tray.wanted()))
        if reading := self._watcher.feed(frame, seconds, self._expected[1]):
            self._table.tray.offer(self._throw(frame, reading, photo=False))
        if self._metering:
            self._metering.see(frame, seconds)

    def _throw(self, picture: Array, reading: Reading, photo: bool) -> Throw:
        doubt, jpeg = reading.reason if reading.status == "unsure" else None, cv2.imencode(".jpg", picture)[1].tobytes()
        return Throw(
            reading.dice, doubt, snapshot(picture, reading), jpeg, partial(self._learning.confirm, jpeg, photo)
        )


def _expecting(wanted: Dice | None) -> Expected | None:
    if wanted is None:
        return None
    faces = frozenset(face for die in wanted.each for face in die.faces)
    return Expected(None if wanted.any_number else len(wanted.each), faces)
