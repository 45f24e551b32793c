"""Decides whether a mask shows a hand: something broad that reaches in from outside."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision._networks import Array
from vision._top import Top


def reaches_in(mask: Array, edge: float, least: float, within: float = 1) -> Array | None:
    """The part of a mask that covers `least` dice of this edge and comes `within` a share of its border, if any."""
    area = max(least * edge * edge, 0.008 * mask.size)
    if np.count_nonzero(mask) < area:
        return None
    count, parts, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    rows, columns = mask.shape
    for n in range(1, count):
        left, top, width, height, size = stats[n]
        if size >= area and min(left, top, columns - left - width, rows - top - height) <= within * max(mask.shape):
            return np.asarray(parts == n)
    return None


def holds(hand: Array | None, tops: Sequence[Top], box: tuple[int, int, int, int]) -> bool:
    """Whether a die lies in or beside a hand whose mask covers `box` (left, top, width, height) of the picture."""
    if hand is None:
        return False
    rows, columns = np.nonzero(hand)
    x, y = box[0] + (columns + 0.5) * box[2] / hand.shape[1], box[1] + (rows + 0.5) * box[3] / hand.shape[0]
    return any(np.hypot(x - top.x, y - top.y).min() < 2.5 * top.size for top in tops if top.real > 0.04)
