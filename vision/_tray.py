"""Compares a picture with the calibrated empty tray: is the camera where it was, and does something reach in?"""

from collections.abc import Sequence

import cv2
import numpy as np

from vision._judge import Top
from vision._networks import Array
from vision._profile import Profile, thumb_size

_SLACK = 5  # pixels of the thumbnail by which the tray may slide before it counts as moved
_TWISTS = (0, -3, 3, -6, 6)  # and degrees by which it may turn
_UNLIKE = 0.13  # the logarithm of a change in tint or brightness that no shadow makes
_MOST_UNEXPLAINED = 6


def thumbnail(picture: Array, size: tuple[int, int]) -> Array:
    """A very small, quickly made copy in which each pixel is the mean of several."""
    return cv2.resize(cv2.resize(picture, (2 * size[0], 2 * size[1])), size)


def _relief(thumb: Array) -> Array:
    """Edges, whatever the light."""
    logs = cv2.log(cv2.cvtColor(thumb, cv2.COLOR_BGR2GRAY).astype(np.float32) + 8)
    return np.asarray(cv2.GaussianBlur(logs, (5, 5), 1) - cv2.blur(logs, (7, 7)))


class Tray:
    def __init__(self, profile: Profile) -> None:
        self.size = thumb_size(profile.width, profile.height)
        self._empty = np.frombuffer(profile.empty, np.uint8).reshape(self.size[1], self.size[0], 3)
        relief = _relief(self._empty)
        self._limit = float(np.percentile(np.abs(relief), 95))
        self.bare = self._limit < 0.012  # such a surface looks the same from anywhere
        self._relief = np.clip(relief, -self._limit, self._limit)
        self._noise = np.maximum(4.5 / (self._empty.transpose(2, 0, 1).astype(np.float32, order="C") + 14), 0.06)

    def locate(self, thumb: Array) -> Array | None:
        """The warp from the calibrated view to this one, or None if they differ by more than a nudge."""
        still = np.eye(2, 3)
        if self.bare:
            return still
        relief = np.clip(_relief(thumb), -self._limit, self._limit)
        if (relief * self._relief).sum() > 0.7 * cv2.norm(relief) * cv2.norm(self._relief):
            return still
        padded = np.pad(relief, _SLACK + 1)
        best, found = 0.4, None
        for twist in _TWISTS:
            warp = cv2.getRotationMatrix2D((self.size[0] / 2, self.size[1] / 2), twist, 1)
            scores = cv2.matchTemplate(padded, cv2.warpAffine(self._relief, warp, self.size), cv2.TM_CCORR_NORMED)
            _, score, _, place = cv2.minMaxLoc(scores)
            shift = np.array(place) - _SLACK - 1
            if score > best:
                warp[:, 2] += shift
                best, found = score, warp if np.abs(shift).max() <= _SLACK else None
            if best > 0.7:
                break
        return found

    def change(self, thumb: Array, warp: Array) -> Array:
        """For B, G and R, the logarithm of each pixel's ratio to the empty tray, less what the lamp does to all."""
        empty = cv2.warpAffine(self._empty, warp, self.size, borderMode=cv2.BORDER_REPLICATE)
        change: Array = cv2.log(cv2.blur(thumb, (3, 3)).astype(np.float32) + 14)
        change -= cv2.log(cv2.blur(empty, (3, 3)).astype(np.float32) + 14)
        usual = np.sort(change[::6, ::6].reshape(-1, 3), axis=0)
        return np.asarray(change.transpose(2, 0, 1) - usual[len(usual) // 2, :, None, None])

    def busy(self, change: Array) -> Array:
        """A mask of where anything at all may lie: a white die on white paper shows, and a sensor's noise does not."""
        faint = (np.abs(change) > self._noise).any(axis=0).astype(np.uint8)
        return np.asarray(faint & (cv2.boxFilter(faint, -1, (3, 3), normalize=False) >= 4))


def has_changed(change: Array, scale: float, x: float, y: float) -> bool:
    """Whether something lies at this place. `scale` takes the picture to the thumbnail."""
    row, column = (min(max(int(at * scale), 0), side - 1) for at, side in zip((y, x), change.shape[1:], strict=True))
    return bool(np.abs(change[:, row, column]).max() > 0.12)


def unexplained(change: Array, scale: float, edge: float, tops: Sequence[Top]) -> list[tuple[float, float]]:
    """The places, in the picture, of things as large as a die that are neither these dice nor shadow."""
    blue, green, red = change
    tint, most = cv2.max(cv2.absdiff(red, green), cv2.absdiff(green, blue)), change.max(axis=0)
    mask = (most > _UNLIKE) | (tint > _UNLIKE - 0.5 * change.min(axis=0))  # a shadow tints a coloured floor a little
    width = 2 * round(0.3 * edge * scale) + 1
    filled = cv2.blur(mask.astype(np.float32), (width, width))
    middles = cv2.GaussianBlur(filled, (width, width), 0) * (filled > 0.7)

    def strike(x: float, y: float, radius: float) -> None:
        cv2.circle(middles, (round(16 * x), round(16 * y)), round(16 * radius), 0, -1, shift=4)

    for top in tops:
        x, y = (top.x, top.y) - top.lean * top.size / 3
        strike(x * scale - 0.5, y * scale - 0.5, 0.8 * top.size * scale)
    places: list[tuple[float, float]] = []
    while len(places) < _MOST_UNEXPLAINED:
        _, fullest, _, (column, row) = cv2.minMaxLoc(middles)
        if fullest < 0.5:
            break
        places.append(((column + 0.5) / scale, (row + 0.5) / scale))
        strike(column, row, edge * scale)
    return places


def strange(change: Array, scale: float, tops: Sequence[Top]) -> Array:
    """A mask of what is neither tray, nor shadow, nor dice."""
    blue, green, red = change
    lighter = (blue + green + red) / 3
    tint = np.maximum(np.abs(red - green), np.abs(red - blue))
    mask = np.ascontiguousarray((lighter > 0.55) | (tint > 0.2 + 0.3 * np.abs(np.minimum(lighter, 0))), np.uint8)
    for top in tops:
        cv2.circle(mask, (round(top.x * scale), round(top.y * scale)), round(0.9 * top.size * scale), 0, -1)
    return mask
