"""Cuts top faces out of the generated pictures, square on, for the network that only reads pips and numerals."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator

from training.crops import Place, dice_in, is_blank, retouched
from training.pictures import Pictures, recoloured
from training.revision import Batch, Revision
from vision.networks import FACE_SIDE, FACE_SPAN, SYMBOL, Array, cut, levelled, packed

_BATCH = 128


def _example(rng: Generator, data: Pictures, die: Place) -> tuple[Array, int]:
    """A face, framed about as a judge frames it, and its kind. What is numbered but no cube counts as a symbol."""
    label = data.labels[die.picture][die.die]
    lengths, axes, _ = cv2.SVDecomp(label["frame"].astype(np.float64))
    shape = axes * lengths.T @ axes.T * (1 if label["kind"] else rng.uniform(0.55, 0.95))
    sloppy = 1 if rng.random() < 0.8 else 2
    angle = rng.normal(0, 0.25) if data.oblique[die.picture] else rng.uniform(0, 2 * np.pi)
    cos, sin = np.cos(angle), np.sin(angle)
    turn = np.array([[cos, -sin], [sin, cos]]) + rng.normal(0, 0.035 * sloppy, (2, 2))
    x, y = label["at"] + shape @ rng.normal(0, 0.03 * sloppy, 2)
    step = shape @ turn * (FACE_SPAN / FACE_SIDE * np.exp(rng.normal(0, 0.06 * sloppy)))
    face, _ = recoloured(rng, cut(data.pictures[die.picture], x, y, step, FACE_SIDE))
    return levelled(retouched(rng, face)).transpose(2, 0, 1), int(label["kind"] or SYMBOL) + max(
        int(label["numeral"]), 0
    )


def _is_readable(data: Pictures, die: Place) -> bool:
    label = data.labels[die.picture][die.die]
    return bool(label["visible"] > 0.8 and not label["moving"] and not is_blank(data, die))


def stream(rng: Generator, data: Pictures, revision: Revision) -> Iterator[Batch]:
    """Batches without end: inputs and kinds."""
    dice = [die for die in dice_in(data) if _is_readable(data, die)]
    dice += [die for die in dice if data.labels[die.picture][die.die]["numeral"]] * 3  # they are few, and harder
    dice += [
        Place(n, i, *labels["at"][i].tolist(), float(data.sizes[n][i]))
        for n, labels in enumerate(data.labels)
        for i in np.flatnonzero((labels["numeral"] < 0) & (labels["visible"] > 0.8)).tolist()
    ]
    revision.add(len(dice), loss=np.array([0.05 if data.gentle[die.picture] else 0.2 for die in dice]))
    while True:  # never mirrored: that would make a 5 of a 2
        chosen = revision.draw(_BATCH)
        faces, kinds = map(np.stack, zip(*(_example(rng, data, dice[n]) for n in chosen), strict=True))
        yield chosen, [packed(faces), kinds]
