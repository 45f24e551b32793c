"""Reads the pips or the numeral on a face, seen square on, with a network that has no other task."""

from dataclasses import replace

import cv2
import numpy as np

from vision import thresholds as t
from vision.networks import FACE_SIDE, FACE_SPAN, SYMBOL, Array, cut, network, softmax
from vision.symbols import symmetry
from vision.top import Top

_STEP = FACE_SPAN / FACE_SIDE
_VIEWS = [np.array([[1, -turn], [turn, 1]]) * zoom * _STEP for zoom in (0.94, 1.04) for turn in (-0.12, 0.12)]
_ALL_ROUND = [cv2.getRotationMatrix2D((0, 0), degrees, _STEP)[:, :2] for degrees in range(0, 360, 45)]


def recounted(picture: Array, top: Top) -> Top:
    """The same top with the counter's opinion of its face weighed in."""
    return _weighed(top, _counts(picture, [(top, top.shape @ view) for view in _VIEWS]).mean(axis=0))


def confirmed(picture: Array, tops: list[Top]) -> list[Top | None]:
    """The same for each of these, if one view convinces the counter that the face is what it seemed."""
    if not tops:
        return []
    counted = zip(tops, _counts(picture, [(top, top.shape * _STEP) for top in tops]), strict=True)
    return [_weighed(top, counts) if counts[top.kind - 1] > t.PLAIN else None for top, counts in counted]


def numeral(picture: Array, top: Top) -> tuple[int, float]:
    """The numeral that a face is likeliest to show, and the odds that it does.

    The network takes a $ for a 5 and a Z for a 2. But they look the same upside down, as no numeral but 1 does.
    """
    odds = softmax(np.log(_counts(picture, [(top, top.shape @ view) for view in _ALL_ROUND]) + 1e-9).mean(axis=0))
    value = int(odds[SYMBOL:].argmax()) + 1
    return value, 0.0 if value != 1 and symmetry(picture, top) > t.SYMMETRIC else float(odds[SYMBOL:].max())


def _counts(picture: Array, views: list[tuple[Top, Array]]) -> Array:
    """For each top and step, the odds of 1 to 6 pips, of a symbol, and of the numerals 1 to 6."""
    faces = np.array([cut(picture, top.x, top.y, step, FACE_SIDE) for top, step in views])
    return softmax(network("counter")(faces))


def _weighed(top: Top, counts: Array) -> Top:
    """The counter has only ever seen dice, so the odds of no die stay as they were."""
    counts = np.append(counts[: SYMBOL - 1], counts[SYMBOL - 1 :].sum())  # to a judge, a numeral is a symbol
    odds = (top.kinds[1:] + 1e-9) ** t.JUDGES_SAY * counts**t.COUNTERS_SAY
    return replace(top, kinds=np.append(top.kinds[0], top.judged * odds / odds.sum()))
