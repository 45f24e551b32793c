"""Cuts the generated pictures into windows for the finder, with maps of what it should find."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator

from training.pictures import Pictures, recoloured
from training.revision import Batch, Revision, twice
from vision.networks import FINDER_CELL, FINDER_EDGE, Array, levelled, packed, resized

WINDOW = 112
_EDGES = (9, 13, 48)  # of the dice in a window: the least, the commonest, the most


def _example(rng: Generator, data: Pictures, n: int) -> tuple[Array, Array, Array]:
    """A picture; its maps of top faces, their weight, sizes and the sizes' weight; and its map of hands."""
    labels, sizes, whole = data.labels[n], data.sizes[n], data.pictures[n].shape[0]
    edge = float(sizes[0]) if len(sizes) else 30.0
    side = int(np.clip(WINDOW * edge / np.exp(rng.triangular(*np.log(_EDGES))), 64, whole)) // 4 * 4
    left, top = rng.integers((whole - side) // 4 + 1, size=2)
    picture = resized(data.pictures[n][4 * top : 4 * top + side, 4 * left : 4 * left + side], WINDOW, WINDOW)
    hand = data.hands[n][top : top + side // 4, left : left + side // 4]
    hand = cv2.resize(hand, (WINDOW // 8,) * 2, interpolation=cv2.INTER_AREA).astype(np.float32) / 255
    cells = WINDOW // FINDER_CELL
    maps = np.zeros((4, cells, cells), np.float32)
    maps[1] = 1
    grid = np.arange(cells) + 0.5
    places = (labels["at"] + 0.5 - (4 * left, 4 * top)) * cells / side
    for label, (x, y), size in zip(labels, places, sizes * cells / side, strict=True):
        if not label["kind"] or not (-2 < x < cells + 2 and -2 < y < cells + 2):
            continue
        squared = (grid - x) ** 2 + ((grid - y) ** 2)[:, None]
        if label["visible"] < 0.35 or not (0 <= x < cells and 0 <= y < cells):
            maps[1][squared < (0.4 * size) ** 2] = label["visible"] < 0.1
            continue
        bump = np.exp(-squared / (2 * max(0.62, size * (0.2 if label["moving"] else 0.13)) ** 2))
        maps[2][bump > maps[0]] = np.log(size * FINDER_CELL / FINDER_EDGE)
        maps[0] = np.maximum(maps[0], bump)
        if label["moving"] and data.gentle[n]:  # in a tray, the smear that is missed makes a wrong roll
            maps[1] *= 1 + 1.5 * bump
    maps[3] = maps[0] * (maps[0] > 0.2)
    stack = [levelled(recoloured(rng, picture)[0]).transpose(2, 0, 1), maps, hand[None]]
    if not data.oblique[n] and rng.random() < 0.5:
        stack = [part[:, ::-1] for part in stack]
    return stack[0] + np.float32(rng.normal(0, 0.25)), stack[1], stack[2]


def stream(rng: Generator, data: Pictures, revision: Revision) -> Iterator[Batch]:
    """Batches without end: inputs, the maps of faces and those of hands."""
    revision.add(len(data.pictures), loss=0.2)

    def batch() -> Batch:
        chosen = revision.draw(16)
        examples = [_example(rng, data, n) for n in chosen]
        return chosen, [np.stack(part) for part in zip(*examples, strict=True)]

    for chosen, (windows, *maps) in twice(batch, lambda parts: [part[..., ::-1].copy() for part in parts]):
        yield chosen, [packed(windows), *maps]
