"""Looks closely at each candidate: is it a top face, what does it show, and does it lie flat and still?"""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision import _networks as layout
from vision._finder import Spot
from vision._networks import CROP, CROP_EDGE, Array, cut, network, sigmoid, softmax

Balance = tuple[float, float, float] | None

_MIDDLE = slice(CROP // 2 - 8, CROP // 2 + 9, 2)

# Further looks at a doubtful face. They keep the picture upright, because from the side the top face is the upper one.
_FIRST_LOOK = np.eye(2)
_FURTHER_LOOKS = tuple(
    np.array([[math.cos(turn) * mirror, -math.sin(turn)], [math.sin(turn) * mirror, math.cos(turn)]]) * zoom
    for mirror, turn, zoom in ((-1, 0, 1), (1, 0.15, 0.92), (-1, -0.15, 1.08))
)


@dataclass(frozen=True)
class Top:
    """A top face as the judge saw it."""

    x: float
    y: float
    shape: Array  # takes a unit square to the face, in pixels, up to a rotation
    size: float
    lean: Array  # in edges
    kinds: Array  # the odds of: no die, 1 to 6 pips, a symbol
    colours: Array  # the odds of each name
    body: Array  # the B, G, R of most of the face
    cocked: float
    moving: float
    hidden: float
    found: float  # the finder's score

    @property
    def real(self) -> float:
        """The odds that this is a die at all. The finder sees more of the surroundings, so it has a say."""
        judged = min(max(float(self.kinds[0]), 1e-4), 1 - 1e-4)
        evidence = math.log((1 - judged) / judged) + 3.5 * math.log(self.found / 0.4)
        return 1 / (1 + math.exp(-evidence))

    @property
    def kind(self) -> int:
        return int(self.kinds[1:].argmax()) + 1

    @property
    def certainty(self) -> float:
        """The odds of `kind`, given that this is a die."""
        return float(self.kinds[1:].max() / max(self.kinds[1:].sum(), 1e-12))

    def scaled(self, scale: float) -> "Top":
        return replace(self, x=self.x * scale, y=self.y * scale, shape=self.shape * scale, size=self.size * scale)


def judge(picture: Array, spots: list[Spot], balance: Balance) -> list[Top]:
    """The spots that may be dice. One that is doubtful or was badly framed is looked at again."""
    plain, doubtful = [], []
    for spot, top in zip(spots, _look(picture, spots, (_FIRST_LOOK,), balance), strict=True):
        framed = math.hypot(top.x - spot.x, top.y - spot.y) < 0.15 * top.size and 0.83 < top.size / spot.size < 1.2
        if framed and top.real > 0.99 and top.certainty > 0.99 and max(top.cocked, top.moving, top.hidden) < 0.2:
            plain.append(top)
        elif top.real > 0.03:
            doubtful.append(Spot(top.x, top.y, top.size, top.found))
    return plain + [top for top in _look(picture, doubtful, _FURTHER_LOOKS, balance) if top.real > 0.03]


def apart(tops: list[Top]) -> list[Top]:
    """Two top faces cannot overlap, so of two that do, the likelier stays."""
    kept: list[Top] = []
    for top in sorted(tops, key=lambda top: -top.real * (0.8 + 0.2 * top.found)):
        if all(_gap(top, other) > (0.62 if top.real > 0.99 else 0.8) for other in kept):
            kept.append(top)
    return kept


def _gap(one: Top, other: Top) -> float:
    """The distance between two faces' middles, in edges of the larger and allowing for the slant of the view."""
    (xx, xy), (_, yy) = (one if one.size > other.size else other).shape.tolist()
    dx, dy = one.x - other.x, one.y - other.y
    return math.hypot(yy * dx - xy * dy, xx * dy - xy * dx) / max(float(xx * yy - xy * xy), 1e-6)


def _look(picture: Array, spots: list[Spot], looks: tuple[Array, ...], balance: Balance) -> list[Top]:
    if not spots:
        return []
    crops = [cut(picture, spot.x, spot.y, look * (spot.size / CROP_EDGE)) for spot in spots for look in looks]
    if balance is not None:
        gains = np.diag(balance)
        crops = [cv2.transform(crop, gains) for crop in crops]
    out = network("judge")(crops).reshape(len(spots), len(looks), -1).astype(np.float64)
    turns = np.array(looks)
    zooms = np.abs(np.linalg.det(turns))[:, None, None] ** 0.5
    offsets = (turns @ out[..., layout.OFFSET, None]).mean(axis=1)[..., 0]
    leans = (turns @ out[..., layout.LEAN, None]).mean(axis=1)[..., 0]
    shapes = out[..., layout.SHAPE][..., [0, 1, 1, 2]].reshape(len(spots), len(looks), 2, 2) + _FIRST_LOOK
    shapes = (turns @ shapes @ turns.transpose(0, 2, 1) / zooms).mean(axis=1)
    edges = np.maximum(np.linalg.eigvalsh(shapes)[:, 1], 0.3)
    kinds, colours = (softmax(out[..., part]).mean(axis=1) for part in (layout.KIND, layout.COLOUR))
    samples = np.stack(crops[:: len(looks)])[:, _MIDDLE, _MIDDLE].reshape(len(spots), -1, 3)
    bodies = np.sort(samples, axis=1)[:, samples.shape[1] // 2].astype(np.float64)
    flaws = sigmoid(out[..., layout.FLAWS]).mean(axis=1).tolist()
    return [
        Top(
            x=spot.x + float(offsets[n, 0]) * spot.size,
            y=spot.y + float(offsets[n, 1]) * spot.size,
            shape=shapes[n] * spot.size,
            size=float(edges[n]) * spot.size,
            lean=leans[n] / edges[n],
            kinds=kinds[n],
            colours=colours[n],
            body=bodies[n],
            cocked=flaws[n][0],
            moving=flaws[n][1],
            hidden=flaws[n][2],
            found=spot.score,
        )
        for n, spot in enumerate(spots)
    ]
