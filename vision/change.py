"""Where a picture differs from the empty tray, and whether a shadow or a die explains it."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision import thresholds as t
from vision.networks import Array, cut
from vision.top import Top

LOGS = np.log(np.arange(256, dtype=np.float32) + 14)  # of each pixel value, raised clear of the noise in the dark
_MOST_UNEXPLAINED = 6
_RING = [(math.cos(n * math.pi / 6), math.sin(n * math.pi / 6)) for n in range(12)]


class Change:
    """Places are in pixels of the picture, and masks have the size of its thumbnail."""

    def __init__(self, planes: Array, noise: Array, scale: float) -> None:
        """`planes` hold the logarithm of each pixel's ratio to the empty tray, for B, G and R."""
        self._planes, self._noise, self.scale = planes, noise, scale
        blue, green, red = planes
        tint = cv2.max(cv2.absdiff(red, green), cv2.absdiff(green, blue))
        tint += 0.5 * cv2.min(cv2.min(blue, green), red)  # a shadow tints a coloured floor a little
        self._solid = cv2.max(cv2.max(blue, green), cv2.max(red, tint)) > t.SOLID

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        rows, columns = self._solid.shape
        return min(max(int(y * self.scale), 0), rows - 1), min(max(int(x * self.scale), 0), columns - 1)

    def _contrast(self, x: float, y: float) -> float:
        row, column = self._pixel(x, y)
        return float(max(map(abs, self._planes[:, row, column].tolist())))

    def shows(self, x: float, y: float) -> bool:
        """Whether something lies at this place, if only a shadow."""
        return self._contrast(x, y) > t.SHOWS

    def is_solid(self, x: float, y: float) -> bool:
        """Whether something lies at this place that cannot be a shadow."""
        return bool(self._solid[self._pixel(x, y)])

    def is_blot(self, picture: Array, x: float, y: float, edge: float) -> bool:
        """Whether this is a plain thing of a die's size with no outline: one that tumbles too fast to show marks."""
        contrast = self._contrast(x, y)
        around = sorted(self._contrast(x + 1.4 * edge * dx, y + 1.4 * edge * dy) for dx, dy in _RING)
        if contrast < t.BLOT or around[-4] > 0.3 * contrast:  # a patch of lamplight is fainter, or wider
            return False
        crop = cut(picture, x, y, np.eye(2) * edge / 20, 30)  # in which an edge is 20 pixels
        logs = cv2.LUT(cv2.GaussianBlur(crop, (3, 3), 0), LOGS)
        slopes = cv2.magnitude(cv2.Sobel(logs, -1, 1, 0), cv2.Sobel(logs, -1, 0, 1)) * 20 / 8
        return bool(np.count_nonzero(slopes >= t.SOFT * contrast) < 0.01 * slopes.size)

    def busy(self) -> Array:
        """A mask of where anything at all may lie: a white die on white paper shows, and a sensor's noise does not."""
        faint = np.asarray((np.abs(self._planes) > self._noise).any(axis=0), np.uint8)
        return np.asarray(faint & (cv2.boxFilter(faint, -1, (3, 3), normalize=False) >= 4))

    def unexplained(self, edge: float, tops: Sequence[Top]) -> list[tuple[float, float]]:
        """The places of things as large as a die that are neither these dice nor shadow."""
        scale, width = self.scale, 2 * round(0.3 * edge * self.scale) + 1
        filled = cv2.blur(self._solid.astype(np.float32), (width, width))
        middles = cv2.GaussianBlur(filled, (width, width), 0) * (filled > 0.7)

        def strike(x: float, y: float, radius: float) -> None:
            cv2.circle(middles, (round(16 * x), round(16 * y)), round(16 * radius), 0, -1, shift=4)

        for top in tops:
            x, y = top.below(1 / 3)
            strike(x * scale - 0.5, y * scale - 0.5, t.CLEAR_OF * top.size * scale)
        places: list[tuple[float, float]] = []
        while len(places) < _MOST_UNEXPLAINED:
            _, fullest, _, (column, row) = cv2.minMaxLoc(middles)
            if fullest < 0.5:
                break
            places.append(((column + 0.5) / scale, (row + 0.5) / scale))
            strike(column, row, edge * scale)
        return places

    def strange(self, tops: Sequence[Top]) -> Array:
        """A mask of what is neither tray, nor shadow, nor dice."""
        (blue, green, red), scale = self._planes, self.scale
        lighter = (blue + green + red) / 3
        tint = np.maximum(np.abs(red - green), np.abs(red - blue))
        mask: Array = ((lighter > t.STRANGE_LIGHT) | (tint > t.STRANGE_TINT - 0.3 * np.minimum(lighter, 0))).astype(
            np.uint8
        )
        for top in tops:
            cv2.circle(mask, (round(top.x * scale), round(top.y * scale)), round(0.9 * top.size * scale), 0, -1)
        return mask
