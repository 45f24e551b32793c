"""Counts the pips of a doubtful face again, seen square on, with a network that has no other task."""

from dataclasses import replace

import numpy as np

from vision.networks import FACE_SIDE, FACE_SPAN, Array, cut, network, softmax
from vision.top import Top

_STEP = FACE_SPAN / FACE_SIDE
_VIEWS = [np.diag([mirror * zoom, zoom]) * _STEP for zoom in (0.95, 1.05) for mirror in (1, -1)]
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


def _counts(picture: Array, views: list[tuple[Top, Array]]) -> Array:
    """For each top and step, the odds of 1 to 6 pips and of a symbol."""
    faces = np.array([cut(picture, top.x, top.y, step, FACE_SIDE) for top, step in views])
    return softmax(network("counter")(faces))


def _weighed(top: Top, counts: Array) -> Top:
    """The counter has only ever seen dice, so the odds of no die stay as they were."""
    odds = (top.kinds[1:] + 1e-9) ** _JUDGES_SAY * counts**_COUNTERS_SAY
    return replace(top, kinds=np.append(top.kinds[0], top.judged * odds / odds.sum()))
