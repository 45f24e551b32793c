"""Decides whether a mask shows a hand: something broad that reaches in from outside."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision import thresholds as t
from vision.networks import Array
from vision.top import Top

_BETWEEN_FINGERS = np.ones((5, 5), np.uint8)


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


def fingers(skin: Array, busy: Array, edge: float) -> Array | None:
    """A hand where the finder sees skin and the tray has changed: a wooden rim can look like skin."""
    if not np.count_nonzero(skin):
        return None
    new = cv2.resize(busy, skin.shape[::-1], interpolation=cv2.INTER_NEAREST)
    return reaches_in(cv2.morphologyEx(skin & new, cv2.MORPH_CLOSE, _BETWEEN_FINGERS), edge, least=t.FINGERS)


def sleeve(strange: Array, edge: float) -> Array | None:
    """A hand of any colour: something strange that is wider than a finger, and covers several dice."""
    if np.count_nonzero(strange) < t.SLEEVE * edge * edge:
        return None
    finger = np.ones((max(2, round(0.6 * edge)),) * 2, np.uint8)
    return reaches_in(cv2.morphologyEx(strange, cv2.MORPH_OPEN, finger), edge, least=t.SLEEVE, within=0.12)


def holds(hand: Array | None, tops: Sequence[Top], box: tuple[int, int, int, int]) -> bool:
    """Whether a die lies in or beside a hand whose mask covers `box` (left, top, width, height) of the picture."""
    if hand is None:
        return False
    rows, columns = np.nonzero(hand)
    x, y = box[0] + (columns + 0.5) * box[2] / hand.shape[1], box[1] + (rows + 0.5) * box[3] / hand.shape[0]
    return any(np.hypot(x - top.x, y - top.y).min() < t.HELD * top.size for top in tops if top.real > t.POSSIBLE)
