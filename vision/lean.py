"""Tells a cocked die from one that is only seen from the side.

Every flat die leans away from the point under the camera, the more the further it is from there. So three numbers
describe them all: the lean in the middle of the picture (x, y), and how it grows across one picture's length.
"""

import math
from collections.abc import Sequence

import numpy as np

from vision import thresholds as t
from vision.networks import Array
from vision.profile import Lean
from vision.top import Top

_USUAL_SPREAD = 0.7  # for a lens that sees about 40 degrees
FEWEST = 4  # dice from which a lean can be fitted


def _places(tops: Sequence[Top], width: int, height: int) -> Array:
    return np.asarray((np.array([(top.x, top.y) for top in tops]) - (width / 2, height / 2)) / max(width, height))


def _solve(places: Array, leans: Array) -> Lean:
    about, off = places - places.mean(axis=0), leans - leans.mean(axis=0)
    spread = float(((about * off).sum() + 0.01 * _USUAL_SPREAD) / ((about * about).sum() + 0.01))
    x, y = (leans.mean(axis=0) - spread * places.mean(axis=0)).tolist()
    return x, y, spread


def _misses(lean: Lean, places: Array, leans: Array) -> Array:
    return np.asarray(np.hypot(*(leans - lean[:2] - lean[2] * places).T))


def fitted_lean(tops: Sequence[Top], width: int, height: int) -> Lean | None:
    """The lean of flat dice, from dice of which nearly all are flat."""
    if len(tops) < FEWEST:
        return None
    places, leans = _places(tops, width, height), np.array([top.lean for top in tops])
    usual = np.argsort(_misses(_solve(places, leans), places, leans))[: -max(1, len(tops) // 6)]
    return _solve(places[usual], leans[usual])


def lean_from_above(tops: Sequence[Top], width: int, height: int) -> Lean | None:
    """A rough lean from the flattest die alone, if that shows the camera to be looking down."""
    flattest = min(tops, key=lambda top: math.hypot(*top.lean), default=None)
    if flattest is None or math.hypot(*flattest.lean) > t.FROM_ABOVE:
        return None
    return _solve(_places([flattest], width, height), flattest.lean[None])


def flat_lean(lean: Lean, x: float, y: float, width: int, height: int) -> complex:
    """How a flat die leans at this place, as x + iy."""
    return complex(*lean[:2]) + complex(x - width / 2, y - height / 2) * lean[2] / max(width, height)


def tilts(tops: Sequence[Top], lean: Lean | None, width: int, height: int) -> list[float]:
    """Roughly the sine of each die's tilt from flat; zero if nothing says how a flat die leans."""
    if lean is None:
        return [0.0] * len(tops)
    return [top.tilt_from(flat_lean(lean, top.x, top.y, width, height)) for top in tops]
