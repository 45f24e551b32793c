"""The tray as the last few confirmed throws show it."""

from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np
from msgspec.structs import replace

from calibration.samples import Samples
from vision import Profile
from vision.networks import Array
from vision.profile import shifted, thumb_size
from vision.top import Top
from vision.tray import STILL, Tray, gain_between, thumbnail

_FEWEST, _MOST = 3, 7  # throws: enough to outvote one, and few enough to keep up with the room
_FEWEST_DICE, _MOST_DICE = 8, 40  # fewer say too little of how a flat die leans
_REACH = 1.7  # edges from a die's middle, within which its sides and shadow lie


class RecentTray:
    def __init__(self) -> None:
        self._throws: deque[tuple[Array, Array]] = deque(maxlen=_MOST)  # a thumbnail, and a mask of its dice
        self._samples = Samples(_MOST_DICE)
        self._last: Profile | None = None  # with the empty tray, and nothing else

    @property
    def is_known(self) -> bool:
        return len(self._throws) >= _FEWEST

    def add(self, picture: Array, tops: Sequence[Top]) -> bool:
        """Whether the throw was taken: it must show the same view as the others."""
        height, width = picture.shape[:2]
        thumb = thumbnail(picture, thumb_size(width, height))
        covered, scale = np.zeros(thumb.shape[:2], np.uint8), thumb.shape[1] / width
        for top in tops:
            cv2.circle(covered, (round(top.x * scale), round(top.y * scale)), round(_REACH * top.size * scale), 1, -1)
        if not self._continues(width, height, thumb, covered):
            return False
        self._throws.append((thumb, covered))
        self._samples.add(picture, tops)
        self._last = Profile(width=width, height=height, empty=self._empty().tobytes(), framed=False)
        return True

    def profile(self, saved: Profile | None) -> Profile | None:
        """What is saved, with what has been learned in its place. A frame stays while it frames the same tray."""
        if self._last is None or not self.is_known:
            return saved
        learned = replace(self._last, symbols=saved.symbols, camera=saved.camera) if saved else self._last
        if saved and saved.empty and (saved.width, saved.height) == (learned.width, learned.height):
            tray, empty = Tray(saved), Tray(self._last).empty
            if (warp := tray.locate(empty, tray.gain(empty))) is not None:
                region = shifted(saved.region, tray.shift(warp))
                fits = min(region[2] - region[0], region[3] - region[1]) >= 0.1
                learned = replace(saved, empty=learned.empty, region=region if fits else saved.region)
        taught = self._samples.applied(learned)
        return taught if len(self._samples) >= _FEWEST_DICE else replace(taught, lean=learned.lean)

    def _continues(self, width: int, height: int, thumb: Array, covered: Array) -> bool:
        if self._last is None:
            return True
        if (self._last.width, self._last.height) != (width, height):
            return False
        tray = Tray(self._last)
        gain = tray.gain(thumb)
        without_dice = np.where(covered[..., None], cv2.transform(tray.empty, np.diag(gain)), thumb)
        warp = tray.locate(without_dice, gain)
        return warp is not None and np.allclose(warp, STILL, atol=1.01)

    def _empty(self) -> Array:
        """In the light of the last throw, the median of each pixel where no die lay."""
        latest = self._throws[-1][0]
        lit = np.array([thumb * gain_between(thumb, latest) for thumb, _ in self._throws])
        covered = np.array([mask for _, mask in self._throws], bool)
        lit[covered] = np.inf
        middle = (np.count_nonzero(~covered, axis=0) // 2)[None, ..., None]
        empty = np.take_along_axis(np.sort(lit, axis=0), middle, axis=0)[0].round().clip(0, 255).astype(np.uint8)
        return np.asarray(cv2.inpaint(empty, np.asarray(covered.all(axis=0), np.uint8), 3, cv2.INPAINT_TELEA))
