"""Shows a judge crops round each spot, and turns its answers back into the picture's terms.

Places and directions are complex numbers here, x + iy: for a handful of them, that is quicker than NumPy.
"""

import cmath
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision import _networks as layout
from vision._finder import Spot
from vision._networks import CROP_SIDES, CROP_SPAN, Array, cut, hinted, network, sigmoid, softmax
from vision._profile import Lean
from vision._top import Top

# Training dwells on hard and cocked dice. That leaves a judge timid about faces, and, with no lean to go by, too
# quick to call a die cocked.
_SHARPER = 1.2
_RARER = np.array([1.2, 0, 0], np.float32)


class Known(NamedTuple):
    """What is known of the camera, as a profile has it."""

    balance: tuple[float, float, float] | None = None
    lean: Lean | None = None

    def flat(self, picture: Array, spot: Spot) -> complex:
        """How a flat die leans at this spot; 0 if that is not known."""
        if self.lean is None:
            return 0
        (x, y, spread), (height, width) = self.lean, picture.shape[:2]
        spread /= max(width, height)
        return complex(x + spread * (spot.x - width / 2), y + spread * (spot.y - height / 2))


class View(NamedTuple):
    """How a crop lies in the picture."""

    angle: float = 0
    zoom: float = 1
    mirror: int = 1  # or -1

    def upright(self, lean: complex) -> "View":
        """Turned so that this lean points upwards: of two faces, a judge takes the upper as the top."""
        return View(self.angle + cmath.phase(lean * 1j), self.zoom, self.mirror) if lean else self

    def to_picture(self, x: float, y: float) -> complex:
        return complex(x * self.mirror, y) * cmath.rect(self.zoom, self.angle)

    def to_crop(self, lean: complex) -> tuple[float, float]:
        lean *= cmath.rect(1, -self.angle)
        return lean.real * self.mirror, lean.imag

    def step(self, pixels: float) -> Array:
        across, down = self.to_picture(pixels, 0), self.to_picture(0, pixels)
        return np.array([[across.real, down.real], [across.imag, down.imag]])


def look(name: str, picture: Array, spots: list[Spot], views: Sequence[View], known: Known) -> list[Top]:
    """What the named judge makes of each spot, in the mean of these views."""
    if not spots:
        return []
    side, flats = CROP_SIDES[name], [known.flat(picture, spot) for spot in spots]
    turned = [[view.upright(flat) for view in views] for flat in flats]
    crops = [
        cut(picture, spot.x, spot.y, view.step(spot.size * CROP_SPAN / side), side, rough=len(views) == 1)
        for spot, own in zip(spots, turned, strict=True)
        for view in own
    ]
    if known.balance is not None:
        gains = np.diag(known.balance)
        crops = [cv2.transform(crop, gains) for crop in crops]
    leans = [view.to_crop(flat) for flat, own in zip(flats, turned, strict=True) for view in own]
    out = network(name)(crops, hinted(None if known.lean is None else np.array(leans)))
    out[:, layout.KIND] = softmax(_SHARPER * out[:, layout.KIND])
    out[:, layout.FLAWS] = sigmoid(out[:, layout.FLAWS] - (_RARER if known.lean is None else 0))
    out[:, layout.COLOUR] = softmax(out[:, layout.COLOUR])
    out = out.reshape(len(spots), len(views), -1)
    means = out.sum(axis=1, dtype=np.float64) / len(views)
    each = zip(spots, turned, out.tolist(), means, _bodies(crops[:: len(views)]), strict=True)
    return [_top(picture, *seen) for seen in each]


def _bodies(crops: list[Array]) -> Array:
    """The median colour of the middle of each crop."""
    side = len(crops[0])
    middle = slice(side // 3, 2 * side // 3 + 1, 2)
    samples = np.array([crop[middle, middle] for crop in crops]).reshape(len(crops), -1, 3)
    return np.sort(samples, axis=1, kind="stable")[:, samples.shape[1] // 2].astype(np.float64)


def _top(picture: Array, spot: Spot, views: list[View], answers: list[list[float]], mean: Array, body: Array) -> Top:
    place, lean, stretch, edge = complex(spot.x, spot.y), 0j, 0j, 0.0
    share = spot.size / len(views)
    for view, answer in zip(views, answers, strict=True):
        place += share * view.to_picture(*answer[layout.OFFSET])
        lean += share * view.to_picture(*answer[layout.LEAN])
        xx, xy, yy = answer[layout.SHAPE]
        edge += share * view.zoom * (1 + (xx + yy) / 2)
        stretch += share * complex((xx - yy) / 2, xy * view.mirror) * cmath.rect(view.zoom, 2 * view.angle)
    size = max(edge + abs(stretch), 0.3 * spot.size)
    margin = min(place.real, place.imag, picture.shape[1] - place.real, picture.shape[0] - place.imag)
    cocked, moving, hidden = mean[layout.FLAWS].tolist()
    return Top(
        x=place.real,
        y=place.imag,
        shape=np.array([[edge + stretch.real, stretch.imag], [stretch.imag, edge - stretch.real]]),
        size=size,
        lean=np.array([lean.real / size, lean.imag / size]),
        kinds=mean[layout.KIND],
        colours=mean[layout.COLOUR],
        body=body,
        cocked=cocked,
        moving=moving,
        hidden=max(hidden, 0.65 * (margin < 0.33 * size)),
        found=spot.score,
        solid=spot.solid,
    )
