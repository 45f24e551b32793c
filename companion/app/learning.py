"""Has the reader learn from confirmed throws, on a thread of its own, and saves the symbols that it learns."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from calibration import Learner, ProfileError, load_profile, save_profile
from companion.engine import Face
from vision import Profile, open_picture

log = logging.getLogger(__name__)

_MOST_WAITING = 4  # throws; any more teach nothing


class Learning:
    def __init__(self, path: Path, on_save: Callable[[], None]) -> None:
        self._path, self._on_save = path, on_save
        self._thread = ThreadPoolExecutor(1, "learning")
        self._room = threading.Semaphore(_MOST_WAITING)
        self.learner = Learner(self._stored())

    def start_from(self, profile: Profile | None) -> None:
        self.learner = Learner(profile)

    def confirm(self, jpeg: bytes, photo: bool, faces: tuple[Face, ...]) -> None:
        teaches = not photo or any(isinstance(face, str) for face in faces)
        if teaches and self._room.acquire(blocking=False):
            with suppress(RuntimeError):  # the camera has been changed since the throw
                self._thread.submit(self._learn, self.learner, jpeg, photo, faces)

    def close(self) -> None:
        self._thread.shutdown()

    def _learn(self, learner: Learner, jpeg: bytes, photo: bool, faces: tuple[Face, ...]) -> None:
        try:
            before = learner.saved
            learner.confirm(open_picture(jpeg), faces, photo=photo)
            # A file that is damaged, or that the wizard or a restore has just replaced, is left alone.
            if learner.saved and learner.saved != before and self._holds(before):
                save_profile(learner.saved, self._path)
                self._on_save()
        except Exception:
            log.exception("Nothing was kept from a confirmed throw.")
        finally:
            self._room.release()

    def _holds(self, profile: Profile | None) -> bool:
        return self._stored() == profile if profile else not self._path.exists()

    def _stored(self) -> Profile | None:
        try:
            return load_profile(self._path) if self._path.exists() else None
        except ProfileError as error:
            log.warning("The dice are read without calibration. %s", error)
            return None
