"""Finds the places that may be the top face of a die, and hands."""

from typing import NamedTuple

import cv2
import numpy as np

from vision._networks import FINDER_CELL, FINDER_EDGE, Array, network, resized, sigmoid

MOST_CANDIDATES = 48
_AROUND = np.ones((3, 3), np.uint8)


class Spot(NamedTuple):
    x: float
    y: float
    size: float
    score: float


def candidates(picture: Array, scale: float, least: float) -> tuple[list[Spot], Array]:
    """Look at the picture shrunk by `scale`, which suits dice that then measure 11 to 45 pixels.

    Returns the spots, best first, and a coarse map of how likely each part of the picture is to be a hand.
    """
    height, width = picture.shape[:2]
    columns, rows = (max(2, round(side * scale / 16)) * 16 for side in (width, height))
    out = network("finder")([resized(picture, columns, rows)])[0]
    quarters = out[:8].reshape(2, 2, 2, rows // 8, columns // 8)
    logits, sizes = quarters.transpose(0, 3, 1, 4, 2).reshape(2, rows // FINDER_CELL, columns // FINDER_CELL)
    heat = sigmoid(logits)
    ys, xs = np.nonzero((heat >= least) & (heat >= cv2.dilate(heat, _AROUND)))
    across, down = width / columns, height / rows
    padded = cv2.copyMakeBorder(heat * heat, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    spots = []
    for n in np.argsort(-heat[ys, xs])[:MOST_CANDIDATES]:
        x, y = int(xs[n]), int(ys[n])
        mass = cv2.moments(padded[y : y + 3, x : x + 3])
        spots.append(
            Spot(
                x=(x - 0.5 + mass["m10"] / mass["m00"]) * FINDER_CELL * across - 0.5,
                y=(y - 0.5 + mass["m01"] / mass["m00"]) * FINDER_CELL * down - 0.5,
                size=FINDER_EDGE * float(np.exp(min(max(sizes[y, x], -1.2), 1.4))) * (across + down) / 2,
                score=float(heat[y, x]),
            )
        )
    return spots, sigmoid(out[8])


def distinct(spots: list[Spot]) -> list[Spot]:
    """The spots, best first, less those that repeat a better one."""
    kept: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.score):
        if not any(_repeats(spot, other) for other in kept):
            kept.append(spot)
    return kept[:MOST_CANDIDATES]


def _repeats(spot: Spot, other: Spot) -> bool:
    near = (spot.x - other.x) ** 2 + (spot.y - other.y) ** 2 < (0.35 * other.size) ** 2
    return near and 0.6 < spot.size / other.size < 1.67
