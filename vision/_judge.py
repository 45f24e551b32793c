"""Looks closely at each candidate: is it a top face, what does it show, and does it lie flat and still?"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision import _networks as layout
from vision._finder import Spot
from vision._networks import CROP, CROP_EDGE, SYMBOL, Array, cut, hinted, network, sigmoid, softmax
from vision._profile import Lean

SMEARED = 0.25  # in a tray, what may be moving is taken to be
_TRUSTED = 0.3  # in a tray, a finder's score that the quick judge may not dismiss: it takes a spinning die for a coin
_QUICK_SAY = 0.08  # the share of a verdict that stays with the quick judge: too little to overrule the expert
# Training dwells on hard and cocked dice. That leaves a judge timid about faces, and, with no lean to go by, too
# quick to call a die cocked.
_SHARPER = 1.2
_RARER = np.array([1.2, 0, 0])
_MIDDLE = slice(CROP // 2 - 8, CROP // 2 + 9, 2)


def _view(mirror: int, turn: float, zoom: float) -> Array:
    cos, sin = zoom * math.cos(turn), zoom * math.sin(turn)
    return np.array([[cos * mirror, -sin], [sin * mirror, cos]])


_FIRST_LOOK = _view(1, 0, 1)
# These keep the picture upright, because from the side the top face is the upper one.
_FURTHER_LOOKS = (_view(-1, 0.05, 0.94), _view(1, -0.1, 1.04))
_YET_MORE = (_view(1, 0.12, 0.86), _view(-1, -0.12, 0.9))  # for a picture of which nothing is known
_ALL_ROUND = (_view(-1, 0.4, 1), _view(1, 1.6, 1), _view(-1, 2.8, 1), _view(1, 4.5, 1))


class Known(NamedTuple):
    """What is known of the camera, as a profile has it."""

    balance: tuple[float, float, float] | None = None
    lean: Lean | None = None

    def flat(self, picture: Array, spot: Spot) -> tuple[float, float] | None:
        """How a flat die leans at this spot."""
        if self.lean is None:
            return None
        (x, y, spread), (height, width) = self.lean, picture.shape[:2]
        spread /= max(width, height)
        return x + spread * (spot.x - width / 2), y + spread * (spot.y - height / 2)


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
    solid: bool  # as its spot has it
    oddness: float = 0.0  # the logarithm of the odds against it, from how unlike the other dice it is

    @cached_property
    def evidence(self) -> float:
        """The logarithm of the odds that this is a die. The finder sees more of the surroundings, so it has a say."""
        judged = min(max(float(self.kinds[0]), 1e-4), 1 - 1e-4)
        shows = max(self.certainty, self.moving, self.hidden, self.cocked)  # a die shows something
        found = max(self.found, 0.3 * (self.kind != SYMBOL and self.certainty > 0.98))  # but no veto on plain pips
        return math.log((1 - judged) / judged) + 4 * math.log(found / 0.42) + 2.5 * math.log(shows) - self.oddness

    @cached_property
    def real(self) -> float:
        """The chance that this is a die at all."""
        return 1 / (1 + math.exp(-self.evidence))

    @cached_property
    def kind(self) -> int:
        return int(self.kinds[1:].argmax()) + 1

    @cached_property
    def certainty(self) -> float:
        """The odds of `kind`, given that this is a die."""
        faces: list[float] = self.kinds.tolist()[1:]
        return max(faces) / max(sum(faces), 1e-12)

    @property
    def on_edge(self) -> bool:
        """Whether this is a plain face of pips on a die so steeply cocked that it has no top."""
        plain = self.kind != SYMBOL and self.certainty > 0.8 and self.found * self.certainty > 0.33
        return plain and self.cocked > 0.7 > self.moving

    @property
    def smear(self) -> float:
        """The chance of a moving die that only the finder doubts. It takes those for shadows, which this is not."""
        return 1 - float(self.kinds[0]) if self.solid and self.moving > SMEARED else 0.0

    @property
    def spot(self) -> Spot:
        return Spot(self.x, self.y, self.size, self.found, self.solid)

    def below(self, edges: float) -> tuple[float, float]:
        """The place so far under the middle of the face."""
        across, down = self.lean.tolist()
        return self.x - edges * across * self.size, self.y - edges * down * self.size

    def scaled(self, scale: float) -> "Top":
        return replace(self, x=self.x * scale, y=self.y * scale, shape=self.shape * scale, size=self.size * scale)


def judge(picture: Array, spots: list[Spot], known: Known) -> list[Top]:
    """The spots that may be dice. The quick judge settles the plain ones, and the expert looks at the rest."""
    tops, doubtful = [], []
    for spot, top in zip(spots, _look("judge", picture, spots, (_FIRST_LOOK,), known), strict=True):
        if _is_framed(top, spot) and _is_beyond_doubt(top, known.flat(picture, spot)):
            tops.append(top)
        elif _worth_a_thought(top) or (known.lean and top.found > _TRUSTED):
            doubtful.append(top)
    looks = _FURTHER_LOOKS if known.lean else _FURTHER_LOOKS + _YET_MORE
    again = _look("expert", picture, [top.spot for top in doubtful], looks, known)
    for first, top in zip(doubtful, again, strict=True):
        if top.real > 0.2 and not _is_framed(top, first.spot):
            (top,) = _look("expert", picture, [top.spot], looks, known)
        else:
            top = replace(top, kinds=(1 - _QUICK_SAY) * top.kinds + _QUICK_SAY * first.kinds)
        if _worth_a_thought(top):
            tops.append(top)
    return [_checked_one(picture, top, known) if top.kind == 1 and top.real > 0.5 else top for top in tops]


def _is_framed(top: Top, spot: Spot) -> bool:
    return math.hypot(top.x - spot.x, top.y - spot.y) < 0.14 * top.size and 0.8 < top.size / spot.size < 1.25


def _is_beyond_doubt(top: Top, flat: tuple[float, float] | None) -> bool:
    level = top.cocked < 0.08 and (flat is None or math.dist(top.lean.tolist(), flat) < 0.2)
    return level and top.real > 0.98 and top.certainty > 0.9985 and max(top.moving, top.hidden) < 0.3


def _checked_one(picture: Array, top: Top, known: Known) -> Top:
    """From the side, a face whose far edges melt into the floor can leave its farthest pip looking like a one."""
    if math.hypot(*top.lean) < 0.42:
        return top
    x, y = top.below(0.35)
    (nearer,) = _look("expert", picture, [top.spot._replace(x=x, y=y)], (_FIRST_LOOK,), known)
    if nearer.kinds[2:4].max() < 0.7:
        return top
    return replace(nearer, kinds=0.3 * top.kinds + 0.7 * nearer.kinds)


def _worth_a_thought(top: Top) -> bool:
    """The finder overlooks faint marks, so it has no veto on a thing that is sharp, and so no shadow."""
    sharp = top.moving < SMEARED and top.kinds[0] < 0.92
    return top.on_edge or top.real > 0.04 or top.smear > 0.02 or bool(sharp)


def with_own_lean(picture: Array, top: Top) -> Top:
    """The same face with its lean measured anew, by a judge who is not told what to expect."""
    upright = _view(1, math.atan2(top.lean[0], -top.lean[1]), 1)
    looks = _ALL_ROUND if math.hypot(*top.lean) < 0.45 else _FURTHER_LOOKS
    (again,) = _look("expert", picture, [top.spot], tuple(upright @ look for look in looks), Known())
    return replace(top, lean=again.lean)


def apart(tops: list[Top], wary: bool) -> list[Top]:
    """Two top faces cannot overlap, so of two that do, the likelier stays. If both look cocked, it is.

    If `wary`, a likely face that is only too close to another stays too, as one that may be a die.
    """
    kept: list[Top] = []
    crowded: list[Top] = []
    for top in sorted(tops, key=lambda top: -top.real * (0.8 + 0.2 * top.found)):
        rival = next((n for n, other in enumerate(kept) if _clashes(top, other)), None)
        if rival is None:
            kept.append(top)
        elif top.on_edge and top.real > 0.5 and top.cocked > kept[rival].cocked > 0.4:
            kept[rival] = replace(kept[rival], cocked=top.cocked)
        elif wary and top.real > 0.6 and all(_gap(top, other) > 0.45 for other in kept):
            crowded.append(replace(top, oddness=top.oddness + top.evidence + 0.3))
    return kept + crowded


def _clashes(top: Top, surer: Top) -> bool:
    """A face that is not quite sure must also keep clear of the other die's sides."""
    if top.real > 0.99 and top.certainty > 0.9:
        return _gap(top, surer) < 0.62
    x, y = surer.below(0.5)
    return _gap(top, surer) < 0.8 or math.hypot(top.x - x, top.y - y) < 0.65 * surer.size


def _gap(one: Top, other: Top) -> float:
    """The distance between two faces' middles, in edges of the larger and allowing for the slant of the view."""
    (xx, xy), (_, yy) = (one if one.size > other.size else other).shape.tolist()
    dx, dy = one.x - other.x, one.y - other.y
    return math.hypot(yy * dx - xy * dy, xx * dy - xy * dx) / max(float(xx * yy - xy * xy), 1e-6)


def _look(name: str, picture: Array, spots: list[Spot], looks: tuple[Array, ...], known: Known) -> list[Top]:
    """Each crop is turned so that a flat die would lean upwards: of two faces, a judge takes the upper as the top."""
    if not spots:
        return []
    flats = [known.flat(picture, spot) for spot in spots]
    uprights = [_FIRST_LOOK if flat is None else _view(1, math.atan2(flat[0], -flat[1]), 1) for flat in flats]
    turns = np.array(uprights)[:, None] @ np.array(looks)
    zooms = np.hypot(turns[..., :1, :1], turns[..., :1, 1:])
    hints = hinted(None if known.lean is None else (np.array(flats)[:, None, None] @ turns / zooms).reshape(-1, 2))
    crops = [
        cut(picture, spot.x, spot.y, turn * (spot.size / CROP_EDGE))
        for spot, own in zip(spots, turns, strict=True)
        for turn in own
    ]
    if known.balance is not None:
        gains = np.diag(known.balance)
        crops = [cv2.transform(crop, gains) for crop in crops]
    out = network(name)(crops, hints).reshape(len(spots), len(looks), -1).astype(np.float64)
    offsets = (turns @ out[..., layout.OFFSET, None]).mean(axis=1)[..., 0]
    leans = (turns @ out[..., layout.LEAN, None]).mean(axis=1)[..., 0]
    shapes = out[..., layout.SHAPE][..., [0, 1, 1, 2]].reshape(len(spots), len(looks), 2, 2) + _FIRST_LOOK
    shapes = (turns @ shapes @ turns.swapaxes(2, 3) / zooms).mean(axis=1)
    edges = [max((xx + yy) / 2 + math.hypot((xx - yy) / 2, xy), 0.3) for (xx, xy), (_, yy) in shapes.tolist()]
    kinds = softmax(_SHARPER * out[..., layout.KIND]).mean(axis=1)
    colours = softmax(out[..., layout.COLOUR]).mean(axis=1)
    samples = np.stack(crops[:: len(looks)])[:, _MIDDLE, _MIDDLE].reshape(len(spots), -1, 3)
    bodies = np.sort(samples, axis=1)[:, samples.shape[1] // 2].astype(np.float64)
    flaws = sigmoid(out[..., layout.FLAWS] - (_RARER if known.lean is None else 0)).mean(axis=1).tolist()
    places = np.array([(spot.x, spot.y) for spot in spots]) + offsets * [[spot.size] for spot in spots]
    margins = np.minimum(places, picture.shape[1::-1] - places).min(axis=1)
    return [
        Top(
            x=float(places[n, 0]),
            y=float(places[n, 1]),
            shape=shapes[n] * spot.size,
            size=edges[n] * spot.size,
            lean=leans[n] / edges[n],
            kinds=kinds[n],
            colours=colours[n],
            body=bodies[n],
            cocked=flaws[n][0],
            moving=flaws[n][1],
            hidden=max(flaws[n][2], 0.65 * float(margins[n] < 0.33 * edges[n] * spot.size)),
            found=spot.score,
            solid=spot.solid,
        )
        for n, spot in enumerate(spots)
    ]
