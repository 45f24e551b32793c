"""Shows a judge crops round each spot, and turns its answers back into the picture's terms.

Places and directions are complex numbers here, x + iy: for a handful of them, that is quicker than NumPy.
"""

import cmath
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision import networks as layout
from vision import thresholds as t
from vision.finder import Spot
from vision.lean import flat_lean
from vision.networks import CROP_SIDE, CROP_SPAN, Array, cut, hinted, network, sigmoid, softmax
from vision.profile import Lean
from vision.top import Top

_IDENTITY = np.eye(3)


class Known(NamedTuple):
    """What is known of the camera, as a profile has it."""

    balance: tuple[float, float, float] | None = None
    lean: Lean | None = None
    in_tray: bool = False  # whether the picture shows the calibrated tray

    def flat(self, picture: Array, spot: Spot) -> complex:
        """How a flat die leans at this spot; 0 if that is not known."""
        height, width = picture.shape[:2]
        return 0 if self.lean is None else flat_lean(self.lean, spot.x, spot.y, width, height)


class View(NamedTuple):
    """How a crop lies in the picture."""

    angle: float = 0
    zoom: float = 1
    mirror: int = 1  # or -1
    rough: bool = False  # as `cut` has it

    def upright(self, lean: complex) -> "View":
        """Turned so that this lean points upwards: of two faces, a judge takes the upper as the top."""
        return View(self.angle + cmath.phase(lean * 1j), *self[1:]) if lean else self

    def to_picture(self, x: float, y: float) -> complex:
        return complex(x * self.mirror, y) * cmath.rect(self.zoom, self.angle)

    def to_crop(self, lean: complex) -> tuple[float, float]:
        lean *= cmath.rect(1, -self.angle)
        return lean.real * self.mirror, lean.imag

    def step(self, pixels: float) -> Array:
        across, down = self.to_picture(pixels, 0), self.to_picture(0, pixels)
        return np.array([[across.real, down.real], [across.imag, down.imag]])


class CropAnswer(NamedTuple):
    """A judge's answer for one crop."""

    view: View
    answer: Array
    body: Array


def judged(name: str, picture: Array, spots: list[Spot], views: Sequence[View], known: Known) -> list[Top]:
    """What the named judge makes of each spot, in the mean of these views."""
    return [
        top_of(picture, *each) for each in zip(spots, crop_answers(name, picture, spots, views, known), strict=True)
    ]


def crop_answers(
    name: str, picture: Array, spots: list[Spot], views: Sequence[View], known: Known
) -> list[list[CropAnswer]]:
    """For each spot, the named judge's answer in each view."""
    if not spots:
        return []
    span, side, flats = CROP_SPAN, CROP_SIDE, [known.flat(picture, spot) for spot in spots]
    each = [(spot, flat, view.upright(flat)) for spot, flat in zip(spots, flats, strict=True) for view in views]
    crops = np.concatenate(
        [cut(picture, at.x, at.y, view.step(at.size * span / side), side, view.rough) for at, _, view in each]
    )
    if known.balance is not None:
        crops = cv2.transform(crops, _IDENTITY * known.balance)
    crops = crops.reshape(-1, side, side, 3)
    leans = None if known.lean is None else np.array([view.to_crop(flat) for _, flat, view in each])
    out = network(name)(crops, hinted(leans))
    out[:, layout.KIND] = softmax(t.SHARPER * out[:, layout.KIND])
    out[:, layout.FLAWS] = sigmoid(out[:, layout.FLAWS] - (t.RARER * (known.lean is None), 0, 0))
    out[:, layout.COLOUR] = softmax(out[:, layout.COLOUR])
    seen = list(map(CropAnswer, (view for _, _, view in each), out.astype(np.float64), _bodies(crops)))
    return [seen[start : start + len(views)] for start in range(0, len(seen), len(views))]


def _bodies(crops: Array) -> Array:
    """The median colour of the middle of each crop."""
    side = crops.shape[1]
    middle = slice(side // 3, 2 * side // 3 + 1, 2)
    samples = crops[:, middle, middle].reshape(len(crops), -1, 3)
    return np.sort(samples, axis=1, kind="stable")[:, samples.shape[1] // 2].astype(np.float64)


def top_of(picture: Array, spot: Spot, seen: Sequence[CropAnswer]) -> Top:
    """The mean of these answers about a spot."""
    place, lean, stretch, edge = complex(spot.x, spot.y), 0j, 0j, 0.0
    share = spot.size / len(seen)
    mean = sum((each.answer for each in seen[1:]), seen[0].answer) / len(seen)
    for view, numbers, _ in seen:
        answer = numbers.tolist()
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
        body=seen[0].body,
        cocked=cocked,
        moving=moving,
        hidden=max(hidden, t.PROBABLE * (margin < size / 3)),
        found=spot.score,
        solid=spot.solid,
    )
