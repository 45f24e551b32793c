"""Finds the places that may be the top face of a die, and hands."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from vision import thresholds as t
from vision.networks import FINDER_CELL, FINDER_EDGE, Array, network, resized, sigmoid

MOST_CANDIDATES = 48
_BLOCK = 2 * FINDER_CELL
_NOTHING = -20.0  # a score
_AROUND = np.ones((3, 3), np.uint8)


class Spot(NamedTuple):
    x: float
    y: float
    size: float
    score: float
    solid: bool = False  # whether the empty tray shows that something lies there, and no shadow


def candidates(picture: Array, scale: float, least: float, busy: Array | None = None) -> tuple[list[Spot], Array]:
    """Look at the picture shrunk by `scale`, which suits dice that then measure 11 to 45 pixels.

    `busy` is a coarse mask of where anything can be in a calibrated tray.
    Returns the spots, best first, and a coarse map of how likely each part of the picture is to be a hand.
    """
    height, width = picture.shape[:2]
    columns, rows = (max(2, round(side * scale / 16)) * 16 for side in (width, height))
    out = _scores(resized(picture, columns, rows), busy)
    quarters = out[:8].reshape(2, 2, 2, rows // 8, columns // 8)
    logits, sizes = quarters.transpose(0, 3, 1, 4, 2).reshape(2, rows // FINDER_CELL, columns // FINDER_CELL)
    across, down = FINDER_CELL * width / columns, FINDER_CELL * height / rows
    spots = []
    for score, column, row, x, y in _peaks(sigmoid(logits), least):
        edge = FINDER_EDGE / FINDER_CELL * math.exp(min(max(sizes.item(row, column), -1.2), 1.4))
        spots.append(Spot(x * across - 0.5, y * down - 0.5, edge * (across + down) / 2, score))
    return spots, sigmoid(out[8])


def _peaks(heat: Array, least: float) -> Iterator[tuple[float, int, int, float, float]]:
    """The highest first: its score, its column and row, and where its weight lies."""
    rows, columns = np.nonzero(heat >= np.maximum(cv2.dilate(heat, _AROUND), least))
    padded = cv2.copyMakeBorder(heat * heat, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    peaks = sorted(zip(heat[rows, columns].tolist(), columns.tolist(), rows.tolist(), strict=True), reverse=True)
    for score, column, row in peaks[:MOST_CANDIDATES]:
        above, level, below = around = padded[row : row + 3, column : column + 3].tolist()
        weight = sum(above) + sum(level) + sum(below)
        across, down = sum(line[2] - line[0] for line in around), sum(below) - sum(above)
        yield score, column, row, column + 0.5 + across / weight, row + 0.5 + down / weight


def _scores(picture: Array, busy: Array | None) -> Array:
    """The network's output for each block. Rows and columns of blocks with nothing busy near are cut out first."""
    if busy is None:
        return np.asarray(network("finder")(picture[None])[0])
    rows, columns = picture.shape[0] // _BLOCK, picture.shape[1] // _BLOCK
    out = np.full((9, rows, columns), _NOTHING, np.float32)
    cells = cv2.resize(busy.astype(np.float32), (2 * columns, 2 * rows), interpolation=cv2.INTER_AREA)
    near = cv2.resize(cv2.dilate(cells, _AROUND), (columns, rows))
    if near.any():
        down, across = _kept(near.max(axis=1) > 0), _kept(near.max(axis=0) > 0)
        blocks = picture.reshape(rows, _BLOCK, columns, _BLOCK * 3).compress(down, axis=0).compress(across, axis=2)
        carved = blocks.reshape(len(blocks) * _BLOCK, -1, 3)
        out[:, down[:, None] & across] = network("finder")(carved[None])[0].reshape(9, -1)
    return out


def _kept(wanted: Array) -> Array:
    """These lines of blocks, and the nearest others that make an even number of at least four."""
    while (count := np.count_nonzero(wanted)) % 2 or count < 4:
        wanted[np.convolve(wanted, (1, -3, 1), "same").argmax()] = True
    return wanted


def distinct(spots: list[Spot]) -> list[Spot]:
    """The spots, best first, less those that repeat a better one."""
    kept: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.score):
        if not any(_repeats(spot, other) for other in kept):
            kept.append(spot)
    return kept[:MOST_CANDIDATES]


def _repeats(spot: Spot, other: Spot) -> bool:
    near = (spot.x - other.x) ** 2 + (spot.y - other.y) ** 2 < (t.SAME_PLACE * other.size) ** 2
    return near and t.within(spot.size / other.size, t.ALIKE)
