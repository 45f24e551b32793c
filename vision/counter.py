"""Reads the pips or the numeral on a face, seen square on, with a network that has no other task."""

from dataclasses import replace

import numpy as np

from vision.networks import FACE_SIDE, FACE_SPAN, SYMBOL, Array, cut, network, softmax
from vision.top import Top

_STEP = FACE_SPAN / FACE_SIDE
_VIEWS = [np.array([[1, -turn], [turn, 1]]) * zoom * _STEP for zoom in (0.94, 1.04) for turn in (-0.12, 0.12)]
_JUDGES_SAY, _COUNTERS_SAY = 0.4, 0.8  # they see the same picture, so their evidence is not simply added
_CONVINCED = 0.99  # of the quick judge's face: the two are then wrong as seldom as that judge is when certain


def recounted(picture: Array, top: Top) -> Top:
    """The same top with the counter's opinion of its face weighed in."""
    return _weighed(top, _counts(picture, [(top, top.shape @ view) for view in _VIEWS]).mean(axis=0))


def confirmed(picture: Array, tops: list[Top]) -> list[Top | None]:
    """The same for each of these, if one view convinces the counter that the face is what it seemed."""
    if not tops:
        return []
    counted = zip(tops, _counts(picture, [(top, top.shape * _STEP) for top in tops]), strict=True)
    return [_weighed(top, counts) if counts[top.kind - 1] > _CONVINCED else None for top, counts in counted]


def numeral(picture: Array, top: Top) -> tuple[int, float]:
    """The numeral that a face is likeliest to show, and the odds that it does."""
    odds = _counts(picture, [(top, top.shape @ view) for view in _VIEWS]).mean(axis=0)[SYMBOL:]
    return int(odds.argmax()) + 1, float(odds.max())


def _counts(picture: Array, views: list[tuple[Top, Array]]) -> Array:
    """For each top and step, the odds of 1 to 6 pips, of a symbol, and of the numerals 1 to 6."""
    faces = np.array([cut(picture, top.x, top.y, step, FACE_SIDE) for top, step in views])
    return softmax(network("counter")(faces))


def _weighed(top: Top, counts: Array) -> Top:
    """The counter has only ever seen dice, so the odds of no die stay as they were."""
    counts = np.append(counts[: SYMBOL - 1], counts[SYMBOL - 1 :].sum())  # to a judge, a numeral is a symbol
    odds = (top.kinds[1:] + 1e-9) ** _JUDGES_SAY * counts**_COUNTERS_SAY
    return replace(top, kinds=np.append(top.kinds[0], top.judged * odds / odds.sum()))
