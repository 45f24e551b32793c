"""Compares a picture with the calibrated empty tray: is the camera where it was, and what has changed?"""

import cv2
import numpy as np

from vision import thresholds as t
from vision.change import LOGS, Change
from vision.networks import Array
from vision.profile import Profile, thumb_size

_SLACK = 5  # pixels of the thumbnail by which the tray may slide before it counts as moved
_TWISTS = (0, -3, 3, -6, 6)  # and degrees by which it may turn
_GREY_LOGS = np.log(np.arange(256, dtype=np.float32) + 8)
STILL = np.eye(2, 3)  # the warp of a camera that has not moved


def thumbnail(picture: Array, size: tuple[int, int]) -> Array:
    """A very small, quickly made copy in which each pixel is the mean of several."""
    return cv2.resize(cv2.resize(picture, (2 * size[0], 2 * size[1])), size)


def gain_between(before: Array, after: Array) -> Array:
    """How many times as bright the same B, G, R pixels have become. What is burnt out says only "at least so many"."""
    before, after = (each.reshape(-1, 3).astype(np.float32) for each in (before, after))
    ratios = np.sort((after + 0.5) / (before + 0.5), axis=0)
    burnt = np.count_nonzero(after >= t.BURNT, axis=0)
    return np.asarray(ratios[np.minimum((len(after) + burnt) // 2, len(after) - 1), (0, 1, 2)])


def _relief(thumb: Array) -> Array:
    """Edges, whatever the light."""
    logs = cv2.LUT(cv2.cvtColor(thumb, cv2.COLOR_BGR2GRAY), _GREY_LOGS)
    return np.asarray(cv2.GaussianBlur(logs, (5, 5), 1) - cv2.blur(logs, (7, 7)))


def _logs(thumb: Array) -> Array:
    """Logarithms in three planes, each in one piece: NumPy is very slow along an axis of three."""
    return np.array([cv2.LUT(plane, LOGS) for plane in cv2.split(cv2.blur(thumb, (3, 3)))])


def _with_noise(empty: Array) -> tuple[Array, Array]:
    """Its logarithms, and how far a sensor's noise moves each."""
    logs = _logs(empty)
    return logs, np.maximum(4.5 * np.exp(-logs), 0.06)


def _is_same_light(gain: Array) -> bool:
    return all(t.within(each, t.SAME_LIGHT) for each in gain.tolist())


class Tray:
    def __init__(self, profile: Profile) -> None:
        self.size = thumb_size(profile.width, profile.height)
        self.empty = np.frombuffer(profile.empty, np.uint8).reshape(self.size[1], self.size[0], 3)
        self._as_calibrated = _with_noise(self.empty)
        relief = _relief(self.empty)
        self._limit = float(np.percentile(np.abs(relief), 95))
        self.bare = self._limit < t.BARE
        self._relief = np.clip(relief, -self._limit, self._limit)
        self._strength = cv2.norm(self._relief)

    def locate(self, thumb: Array, gain: Array) -> Array | None:
        """The warp from the calibrated view to this one, or None if they differ by more than a nudge."""
        if self.bare:
            return STILL
        if not _is_same_light(gain):
            thumb = cv2.transform(thumb, np.diag(1 / gain))
        relief = np.clip(_relief(thumb), -self._limit, self._limit)
        if np.vdot(relief, self._relief) > t.SAME_VIEW * cv2.norm(relief) * self._strength:
            return STILL
        padded = np.pad(relief, _SLACK + 1)
        best, found = t.SIMILAR_VIEW, None
        for twist in _TWISTS:
            warp = cv2.getRotationMatrix2D((self.size[0] / 2, self.size[1] / 2), twist, 1)
            scores = cv2.matchTemplate(padded, cv2.warpAffine(self._relief, warp, self.size), cv2.TM_CCORR_NORMED)
            _, score, _, place = cv2.minMaxLoc(scores)
            shift = np.array(place) - _SLACK - 1
            if score > best:
                warp[:, 2] += shift
                best, found = score, warp if np.abs(shift).max() <= _SLACK else None
            if best > t.SAME_VIEW:
                break
        return found

    def shift(self, warp: Array) -> list[float]:
        """How far this warp takes the middle of the picture, in shares of its width and height."""
        x, y = self.size[0] / 2, self.size[1] / 2
        return [(a * x + b * y + c) / side - 0.5 for (a, b, c), side in zip(warp.tolist(), self.size, strict=True)]

    def gain(self, thumb: Array) -> Array:
        """How many times as bright as the empty tray a picture is, in B, G and R."""
        return gain_between(self.empty[::6, ::6], thumb[::6, ::6])

    def change(self, thumb: Array, warp: Array, gain: Array, width: int) -> Change:
        """How a picture of this width differs from the empty tray in the same light."""
        logs, noise = self._as_calibrated
        if warp is not STILL or not _is_same_light(gain):
            empty = cv2.warpAffine(self.empty, warp, self.size, borderMode=cv2.BORDER_REPLICATE)
            logs, noise = _with_noise(cv2.transform(empty, np.diag(gain)))
        change = _logs(thumb) - logs
        usual = np.sort(change[:, ::6, ::6].reshape(3, -1))
        return Change(change - usual[:, usual.shape[1] // 2, None, None], noise, self.size[0] / width)
