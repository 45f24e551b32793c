"""Cuts the generated pictures into labelled crops for the judges: of dice, and of what might pass for one."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from training.pictures import Pictures, recoloured
from training.revision import Batch, Revision, twice
from vision.finder import candidates
from vision.networks import CROP_SIDE, CROP_SPAN, Array, cut, hinted, levelled, packed

_DRAWN, _NEW_DECOYS = 114, 14  # in a batch
_RING = np.array([(np.cos(angle), np.sin(angle)) for angle in np.arange(12) * np.pi / 6])
_MIRRORED_HINT = np.array([1, -1, 1], np.float32)
_MIRRORED_ANSWERS = np.array([1, 1, 1, 1, 1, 1, -1, 1, 1, -1, 1, -1, 1], np.float32)


class Place(NamedTuple):
    picture: int
    die: int  # its row in the picture's labels, or -1 for a decoy
    x: float
    y: float
    size: float


def dice_in(data: Pictures) -> list[Place]:
    return [
        Place(n, i, *labels["at"][i].tolist(), float(data.sizes[n][i]))
        for n, labels in enumerate(data.labels)
        for i in np.flatnonzero((labels["kind"] > 0) & (labels["visible"] > 0.4)).tolist()
    ]


def _is_decoy(data: Pictures, n: int, at: Array, size: float) -> bool:
    """Whether a crop here is plainly not one of a top face."""
    labels, sizes = data.labels[n], data.sizes[n]
    reach = np.where(labels["moving"] | labels["cocked"], 0.95, 0.45) * sizes
    near = (np.hypot(*(labels["at"] - at).T) < reach) & (labels["kind"] > 0) & (labels["visible"] > 0.05)
    return not np.any(near & (sizes < 2.1 * size) & (size < 2.1 * sizes))


def _mistakes(rng: Generator, data: Pictures, pictures: int) -> list[Place]:
    """The places where the installed finder sees a die that is not there."""
    scales = np.exp(np.sort(rng.uniform(-1.6, 0.1, pictures)))  # in order, as a change of size slows the network
    return [
        Place(n, -1, spot.x, spot.y, spot.size)
        for n, scale in zip(rng.permutation(len(data.pictures)).tolist(), scales.tolist(), strict=False)
        for spot in candidates(data.pictures[n], scale, least=0.1)[0]
        if _is_decoy(data, n, np.array([spot.x, spot.y]), spot.size)
    ]


def _decoy(rng: Generator, data: Pictures, dice: list[Place]) -> Place:
    """A place that might pass for a top face: a token, a side face, a shadow, a gap, a pip or a pattern."""
    while True:
        way = rng.random()
        n, i, _, _, size = dice[rng.integers(len(dice))]
        label = data.labels[n][i]
        if way < 0.35:
            n = int(rng.integers(len(data.pictures)))
            tokens = np.flatnonzero(data.labels[n]["kind"] == 0)
            if not len(tokens):
                continue
            at, size = data.labels[n]["at"][rng.choice(tokens)] + rng.normal(0, 2, 2), size * rng.uniform(0.7, 1.2)
        elif way < 0.5:
            sides = np.concatenate([label["frame"].T, -label["frame"].T])
            side = sides[np.argmin(sides @ label["lean"] + rng.normal(0, 0.2 * size**2, 4))]
            at = label["at"] + (side - label["lean"]) / 2 + rng.normal(0, 0.06 * size, 2)
        elif way < 0.6:
            at = _darkest(data.pictures[n], label["at"] - label["lean"], size * rng.uniform(0.7, 1.3))
        elif way < 0.72:
            at = label["at"] + rng.normal(0, 0.55 * size, 2)
        elif way < 0.8:
            at = label["at"] + label["frame"] @ (rng.integers(-1, 2, 2) * 0.24)
            size *= rng.uniform(0.25, 0.45) if rng.random() < 0.7 else rng.uniform(2.2, 3)
        else:
            at, size = rng.uniform(0, data.pictures[n].shape[0], 2), size * rng.uniform(0.5, 1.6)
        if _is_decoy(data, n, at, size):
            return Place(n, -1, *at.tolist(), size)


def _darkest(picture: Array, middle: Array, radius: float) -> Array:
    ring = np.clip(middle + radius * _RING, 0, len(picture) - 1)
    columns, rows = ring.astype(int).T
    return np.asarray(ring[picture[rows, columns].sum(axis=1).argmin()])


def is_blank(data: Pictures, die: Place) -> bool:
    """Whether glare or darkness has wiped a resting die's face out, so that there is little to learn from it."""
    face = cv2.getRectSubPix(data.pictures[die.picture], (round(0.64 * die.size),) * 2, (die.x, die.y))
    mean, spread = cv2.meanStdDev(face)
    return bool(spread.max() < 3 + 0.05 * mean[1, 0] and not data.labels[die.picture][die.die]["moving"])


def _flat_lean(rng: Generator, data: Pictures, place: Place) -> Array:
    """How a flat die leans here as a profile would have it, which is roughly."""
    labels, sizes = data.labels[place.picture], data.sizes[place.picture]
    if not len(labels):
        return rng.normal(0, 0.2, 2)
    gaps = np.hypot(*(labels["at"] - (place.x, place.y)).T) + 99 * (labels["kind"] == 0)
    nearest, luck = gaps.argmin(), rng.random()
    error = rng.normal(0, 0.035 if luck < 0.7 else 0.07 if luck < 0.95 else 0.14, 2)
    return np.asarray(labels["flat_lean"][nearest] / sizes[nearest] + error)


def retouched(rng: Generator, crop: Array) -> Array:
    """The crop, now and then softer or sharper."""
    side = len(crop)
    if rng.random() < 0.05:
        return cv2.resize(cv2.resize(crop, (int(rng.integers(side * 7 // 12, side - 3)),) * 2), (side, side))
    if rng.random() < 0.25:
        strength = rng.uniform(0.3, 1.5)
        return cv2.addWeighted(crop, 1 + strength, cv2.blur(crop, (3, 3)), -strength, 0)
    return crop


def _example(rng: Generator, data: Pictures, place: Place) -> tuple[Array, Array, Array]:
    """A crop, its hint, and its answers: kind, cocked, moving, visible, colour (or -1), framed, offset, shape, lean."""
    n, at, size = place.picture, np.array([place.x, place.y]), place.size
    label, framed = data.labels[n][place.die] if place.die >= 0 else None, True
    span, side = CROP_SPAN, CROP_SIDE
    calibrated = rng.random() < (0.8 if data.gentle[n] else 0.2)
    flat = _flat_lean(rng, data, place) if calibrated else None
    if label is None:
        at += rng.normal(0, 0.04 * size, 2)
    elif rng.random() < (0.4 if label["moving"] else 0.25 * (label["cocked"] and flat is not None)):  # no plain middle
        at += np.clip(rng.normal(0, 0.18, 2), -0.35, 0.35) * size - label["lean"] * rng.uniform(0, 0.8)
        size, framed = size * np.exp(rng.normal(0, 0.1)), False
    else:
        at += np.clip(rng.normal(0, 0.06 if rng.random() < 0.88 else 0.15, 2), -0.27, 0.27) * size
    if flat is not None:
        angle = np.arctan2(flat[0], -flat[1]) + rng.normal(0, 0.12)
    else:
        angle = rng.normal(0, 0.12) if data.oblique[n] else rng.uniform(0, 2 * np.pi)
    cos, sin = np.cos(angle), np.sin(angle)
    turn = np.array([[cos, -sin], [sin, cos]]) * (1 if rng.random() < 0.5 else -1, 1)
    stretch = rng.normal(0, 0.015 if rng.random() < 0.6 else 0.09, 2)  # pixels are not always square
    step = turn * (size * span / side * np.exp(rng.normal(0, 0.1) + stretch))
    crop, kept = recoloured(rng, cut(data.pictures[n], at[0], at[1], step, side, rough=rng.random() < 0.5))
    crop = retouched(rng, crop)
    answers = np.zeros(len(_MIRRORED_ANSWERS), np.float32)
    if label is not None:
        back = cv2.invert(step)[1] * span / side
        (a, b), (c, d) = (back @ label["frame"]).tolist()
        xx, xy, yy, area = a * a + b * b, a * c + b * d, c * c + d * d, abs(a * d - b * c)
        norm = (xx + yy + 2 * area) ** 0.5
        shape = (xx + area) / norm - 1, xy / norm, (yy + area) / norm - 1  # the square root of frame @ frame.T
        answers[:5] = label["kind"], label["cocked"], label["moving"], label["visible"], label["colour"] if kept else -1
        answers[5:] = framed, *back @ (label["at"] - at), *shape, *back @ label["lean"]
    told = hinted(None if flat is None else flat[None] @ turn / np.exp(stretch))[0]
    return levelled(crop).transpose(2, 0, 1), told, answers


def _likely_loss(data: Pictures, place: Place) -> float:
    """A short training comes to each place only a few times, so it starts with the kinds that go wrong most."""
    if place.die < 0:
        return 0.12
    return 0.25 if data.labels[place.picture][place.die]["moving"] else 0.08


def stream(rng: Generator, data: Pictures, revision: Revision, searched: int) -> Iterator[Batch]:
    """Batches without end: inputs and answers. So many pictures are first `searched` for the finder's mistakes."""
    dice = [die for die in dice_in(data) if not is_blank(data, die) or rng.random() < 0.15]
    mistakes = _mistakes(rng, data, searched)
    places = dice + mistakes
    revision.add(len(places), loss=np.array([_likely_loss(data, place) for place in places]))

    def batch() -> Batch:
        chosen = [*revision.draw(_DRAWN), *range(len(places), len(places) + _NEW_DECOYS)]
        places.extend(_decoy(rng, data, dice) for _ in range(_NEW_DECOYS))
        revision.add(_NEW_DECOYS, loss=-0.03)  # most are easy, and are not worth a second turn
        examples = [_example(rng, data, places[n]) for n in chosen]
        return chosen, [np.stack(part) for part in zip(*examples, strict=True)]

    def mirrored(parts: list[Array]) -> list[Array]:
        return [parts[0][..., ::-1], parts[1] * _MIRRORED_HINT, parts[2] * _MIRRORED_ANSWERS]

    for chosen, (crops, hints, answers) in twice(batch, mirrored):
        yield chosen, [packed(crops, hints), answers]
