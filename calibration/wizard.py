"""Calibration with a live camera, one step at a time."""

import math
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal, Protocol

from msgspec.structs import replace

from calibration.advice import advice
from calibration.calibration import Calibration, CalibrationError, checked_region
from calibration.store import previous_path, replace_profile, sound_profile
from vision import WHOLE, Array, Profile, Reader, Reading, snapshot

Step = Literal["idle", "frame", "empty", "dice", "symbols", "test"]
ABANDONED = 300.0  # seconds without a look, after which an unfinished calibration is dropped
LEFT = 5.0  # seconds after a page has closed, in which a reloaded one or another phone's may keep the calibration
_FRESH = 0.25  # seconds for which one look at the tray serves every phone


class Lens(Protocol):
    """What the wizard needs of a camera."""

    def latest(self) -> Array | None: ...
    def lock(self, settings: Mapping[str, float] | None = None) -> dict[str, float]: ...
    def unlock(self) -> None: ...


class Wizard:
    """Frame the tray, empty it, throw some dice, teach symbols, test. Any thread may call it.

    Nothing changes until `save`, which writes `path` and calls `on_change` with the profile (`forget` with None).
    The profile that either replaces is kept beside `path`, for `bring_back`.
    `on_busy` is told at each step whether someone is calibrating. A step that cannot be taken raises CalibrationError.
    """

    def __init__(
        self,
        camera: Lens,
        path: Path,
        on_change: Callable[[Profile | None], object],
        clock: Callable[[], float] = time.monotonic,
        on_busy: Callable[[bool], object] = lambda busy: None,
    ) -> None:
        self._on_busy = on_busy
        self._camera, self._path, self._on_change, self._clock = camera, path, on_change, clock
        self._lock = threading.RLock()
        self._saved, self._previous = sound_profile(path), sound_profile(previous_path(path))
        self._draft: Calibration | None = None
        self._settings: dict[str, float] = {}
        self._touched = clock()
        self._reset()

    @property
    def step(self) -> Step:
        return self._step

    @property
    def busy(self) -> bool:
        """Whether someone is calibrating, so that dice in the tray are not rolls. Never waits."""
        ends = min(self._touched + ABANDONED, self._left_at + LEFT)
        if self._step != "idle" and self._clock() > ends and self._lock.acquire(blocking=False):
            try:
                self.cancel()
            finally:
                self._lock.release()
        return self._step != "idle"

    def view(self) -> dict[str, Any]:
        """The step, what has been learned, and what the camera sees now, as JSON values."""
        with self._lock:
            seen = self._see()
            profile = self._saved if self._draft is None else self._draft.profile()
            previous = self._previous if self._previous != self._saved else None
            return {
                "step": self._step,
                "leaving": self._left_at < math.inf,
                "calibrated": bool(self._saved and self._saved.empty),
                "saved": self._saved and {"symbols": sorted(self._saved.symbols)},
                "previous": previous and {"symbols": sorted(previous.symbols)},
                "region": list(self._region),
                "symbols": sorted(profile.symbols) if profile else [],
                "look": round(self._touched * 1000),  # names the picture, so that a page asks for it afresh
                "size": seen and seen[0].shape[1::-1],
                "reading": seen and asdict(seen[1]),
                "advice": seen[2] if seen else [],
            }

    def picture(self) -> bytes:
        """What the camera sees now, with the dice marked, as a JPEG."""
        with self._lock:
            frame, reading, _ = self._see() or (self._frame(), Reading("unsure", None, (), 0), [])
            return snapshot(frame, reading)

    def begin(self) -> None:
        """Start, or start again. Symbols that were taught before are kept, as they suit any camera position."""
        with self._lock:
            self._frame()
            self._reset()
            self._camera.unlock()
            self._go("frame")

    def frame(self, region: Sequence[float]) -> None:
        """Ignore dice outside this left, top, right and bottom, given as shares of the picture."""
        with self._lock:
            self._require("frame")
            self._region = checked_region(region)

    def framed(self) -> None:
        with self._lock:
            self._require("frame")
            self._go("empty")

    def empty(self) -> None:
        """The tray is empty now: lock exposure and white balance, and remember how it looks."""
        with self._lock:
            self._require("empty")
            self._frame()
            try:
                self._settings = self._camera.lock()
            except Exception as error:  # the camera's own errors, which this package may not import
                raise CalibrationError(str(error)) from error
            self._draft = Calibration(self._frame(), self._region)
            self._draft._symbols.update(self._saved.symbols if self._saved else {})
            self._go("dice")

    def sample(self) -> None:
        """Some dice lie in the tray now."""
        with self._lock:
            self._drafted("dice").sample(self._frame())
            self._go("symbols")

    def teach(self, name: str) -> None:
        """Every die in the tray shows this symbol now."""
        with self._lock:
            self._drafted("symbols", "test").teach(name, self._frame())
            self._go("symbols")

    def unteach(self, name: str) -> None:
        with self._lock:
            self._drafted("symbols", "test")._symbols.pop(name, None)
            self._go("symbols")

    def test(self) -> None:
        with self._lock:
            self._require("symbols", "test")
            self._go("test")

    def back(self) -> None:
        """From the test to the symbols."""
        with self._lock:
            self._require("symbols", "test")
            self._go("symbols")

    def save(self) -> None:
        """Raises ProfileError if the file cannot be written, and can then be tried again."""
        with self._lock:
            self._adopt(replace(self._drafted("symbols", "test").profile(), camera=self._settings))

    def cancel(self) -> None:
        """Go back to the saved profile and its exposure."""
        with self._lock:
            if self._saved is not None and self._saved.camera:
                self._camera.lock(self._saved.camera)
            else:
                self._camera.unlock()
            self._reset()

    def leave(self) -> None:
        """A page has closed. Unless another says `stay` in time, or takes a step, this cancels."""
        if self._step != "idle":
            self._left_at = self._clock()

    def stay(self) -> None:
        self._left_at = math.inf

    def forget(self) -> None:
        """Set the profile aside, and read without one."""
        with self._lock:
            self._adopt(None)

    def bring_back(self) -> None:
        """The previous profile and the saved one change places."""
        with self._lock:
            self._require("idle")
            if self._previous in (None, self._saved):
                raise CalibrationError("There is no previous calibration to bring back.")
            self._adopt(self._previous)

    def reload(self) -> None:
        """The saved profile has gained symbols from play."""
        with self._lock:
            self._saved = sound_profile(self._path)

    def _adopt(self, profile: Profile | None) -> None:
        replace_profile(profile, self._path)
        self._saved, self._previous = profile, sound_profile(previous_path(self._path))
        self._on_change(profile)
        self.cancel()

    def _reset(self) -> None:
        self._draft = None
        self._region = self._saved.region if self._saved else WHOLE
        self._go("idle")

    def _go(self, step: Step) -> None:
        self._touched = self._clock()
        self._left_at = math.inf
        self._step: Step = step
        self._on_busy(step != "idle")
        self._reader: Reader | None = None
        self._seen: tuple[float, tuple[Array, Reading, list[str]]] | None = None

    def _require(self, *steps: Step) -> None:
        if self._step not in steps:
            raise CalibrationError("Calibration has moved to another step, perhaps on another phone.")

    def _drafted(self, *steps: Step) -> Calibration:
        self._require(*steps)
        assert self._draft is not None
        return self._draft

    def _frame(self) -> Array:
        frame = self._camera.latest()
        if frame is None:
            raise CalibrationError("The camera has no picture. Check its cable, or run `companion doctor`.")
        return frame

    def _see(self) -> tuple[Array, Reading, list[str]] | None:
        self._touched, frame = self._clock(), self._camera.latest()
        if frame is None:
            return None
        if self._seen is None or self._touched - self._seen[0] > _FRESH:
            if self._reader is None:
                drafted = None if self._draft is None else self._draft.profile()
                self._reader = Reader(self._saved if self._step == "idle" else drafted)
            raw = self._reader.read_raw(frame, None)
            tops = [top for top in raw.scene.tops if top.real > 0.5]
            self._seen = self._touched, (frame, raw.reading(None), advice(frame, tops))
        return self._seen[1]
