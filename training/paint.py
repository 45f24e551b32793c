"""Random colours and noise. Colours are B, G, R from 0 to 1, as a screen shows them."""

import colorsys
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[Any]


def hsv(rng: Generator, hue: tuple[float, float], saturation: tuple[float, float], value: tuple[float, float]) -> Array:
    rgb = colorsys.hsv_to_rgb(rng.uniform(*hue) / 360 % 1, rng.uniform(*saturation), rng.uniform(*value))
    return np.array(rgb[::-1], np.float32)


def any_colour(rng: Generator) -> Array:
    kind = rng.random()
    if kind < 0.2:
        return hsv(rng, (0, 360), (0, 0.12), (0.65, 0.97))
    if kind < 0.4:
        return hsv(rng, (0, 360), (0, 0.3), (0.06, 0.4))
    if kind < 0.6:
        return hsv(rng, (12, 42), (0.2, 0.8), (0.3, 0.9))
    return hsv(rng, (0, 360), (0.2, 0.95), (0.2, 0.9))


def noise(rng: Generator, width: int, height: int, across: float, down: float | None = None) -> Array:
    """Smooth noise with a spread of about 1, in cells of the given size."""
    cells = rng.standard_normal((int(height / (down or across)) + 2, int(width / across) + 2), np.float32)
    return cv2.resize(cells, (width, height), interpolation=cv2.INTER_CUBIC)


def turned(rng: Generator, tile: Array, width: int, height: int, scale: float = 1) -> Array:
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(0, 360), scale)
    return cv2.warpAffine(tile, turn, (width, height), borderMode=cv2.BORDER_WRAP)
