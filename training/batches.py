"""Cuts the generated pictures into varied, labelled batches for each network."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision._networks import CROP, CROP_EDGE, FINDER_CELL, FINDER_EDGE, Array, cut, levelled, resized

WINDOW = 112  # the side of the finder's training pictures
_REPEATS = 3
_SAME = np.eye(3, 4)
_MIRROR = np.array([1, 1, 1, 1, 1, -1, 1, 1, -1, 1, -1, 1], np.float32)  # of the judge's answers


class Pictures:
    """Every batch in a folder that `training.generate` filled."""

    def __init__(self, folder: Path) -> None:
        self.pictures: list[Array] = []
        self.labels: list[Array] = []
        self.hands: list[Array] = []
        self.oblique: list[bool] = []
        for path in sorted(folder.glob("*.npz")):
            notes = np.load(path)
            self.pictures.extend(np.asarray(np.load(path.with_suffix(".npy"), mmap_mode="r")))
            self.labels.extend(np.split(notes["labels"], np.cumsum(notes["counts"])[:-1]))
            self.hands.extend(notes["hands"])
            self.oblique.extend(notes["oblique"])
        self.sizes = [np.linalg.norm(labels["frame"], 2, axis=(1, 2)) for labels in self.labels]
        self.dice = [
            (n, int(i))
            for n, labels in enumerate(self.labels)
            for i in np.flatnonzero((labels["kind"] > 0) & (labels["visible"] > 0.4))
            for _ in range(1 + 2 * labels["cocked"][i])
        ]
        self.decoys: list[tuple[int, float, float, float]] = []  # picture, x, y, size: the finder's mistakes


def _recoloured(rng: Generator, picture: Array) -> tuple[Array, bool]:
    """The picture through another camera, and whether its colours kept their names."""
    kept = rng.random() < 0.75
    saturation = rng.uniform(0.8, 1.2) if kept else rng.uniform(-0.2, 1.3)
    mix = saturation * _SAME + (1 - saturation) / 3
    if not kept and rng.random() < 0.5:
        mix = mix[rng.permutation(3)]
    gain = np.exp(rng.normal(0, 0.03 if kept else 0.12, (3, 1)) + rng.normal(0, 0.2))
    mix *= gain
    mix[:, 3] = rng.normal(0, 7)
    return cv2.transform(picture, mix), kept


def finder_example(rng: Generator, data: Pictures) -> tuple[Array, Array, Array]:
    """A picture; its maps of top faces, their weight, sizes and the sizes' weight; and its map of hands."""
    n = int(rng.integers(len(data.pictures)))
    labels, sizes, whole = data.labels[n], data.sizes[n], data.pictures[n].shape[0]
    edge = float(sizes[0]) if len(sizes) else 30.0
    side = int(np.clip(WINDOW * edge / np.exp(rng.triangular(np.log(9), np.log(13), np.log(48))), 64, whole)) // 4 * 4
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
    maps[3] = maps[0] * (maps[0] > 0.2)
    stack = [levelled(_recoloured(rng, picture)[0]).transpose(2, 0, 1), maps, hand[None]]
    if not data.oblique[n] and rng.random() < 0.5:
        stack = [part[:, ::-1] for part in stack]
    return stack[0] + np.float32(rng.normal(0, 0.25)), stack[1], stack[2]


def is_decoy(data: Pictures, n: int, at: Array, size: float) -> bool:
    """Whether a crop here is plainly not one of a top face."""
    labels, sizes = data.labels[n], data.sizes[n]
    reach = np.where(labels["moving"] | labels["cocked"], 0.95, 0.45) * sizes
    near = (np.hypot(*(labels["at"] - at).T) < reach) & (labels["kind"] > 0) & (labels["visible"] > 0.05)
    return not np.any(near & (sizes < 2.1 * size) & (size < 2.1 * sizes))


def _decoy(rng: Generator, data: Pictures) -> tuple[int, Array, float]:
    """A place that might pass for a top face: a token, a side face, a gap between dice, a pip or a pattern."""
    while True:
        way = rng.random()
        if data.decoys and rng.random() < 0.6:
            n, x, y, size = data.decoys[rng.integers(len(data.decoys))]
            return n, np.array([x, y]) + rng.normal(0, 0.04 * size, 2), size
        n, i = data.dice[rng.integers(len(data.dice))]
        label, size = data.labels[n][i], float(data.sizes[n][i])
        if way < 0.3:
            n = int(rng.integers(len(data.pictures)))
            tokens = np.flatnonzero(data.labels[n]["kind"] == 0)
            if not len(tokens):
                continue
            at, size = data.labels[n]["at"][rng.choice(tokens)] + rng.normal(0, 2, 2), size * rng.uniform(0.7, 1.2)
        elif way < 0.55:
            sides = np.concatenate([label["frame"].T, -label["frame"].T])
            side = sides[np.argmin(sides @ label["lean"] + rng.normal(0, 0.2 * size**2, 4))]
            at = label["at"] + (side - label["lean"]) / 2 + rng.normal(0, 0.06 * size, 2)
        elif way < 0.7:
            at = label["at"] + rng.normal(0, 0.55 * size, 2)
        elif way < 0.8:
            at = label["at"] + label["frame"] @ (rng.integers(-1, 2, 2) * 0.24)
            size *= rng.uniform(0.25, 0.45) if rng.random() < 0.7 else rng.uniform(2.2, 3)
        else:
            at, size = rng.uniform(0, data.pictures[n].shape[0], 2), size * rng.uniform(0.5, 1.6)
        if is_decoy(data, n, at, size):
            return n, at, size


def _is_blank(crop: Array) -> bool:
    """Whether glare or darkness has wiped the face out, so that there is little to learn from it."""
    spread = cv2.meanStdDev(crop[CROP // 2 - 8 : CROP // 2 + 8, CROP // 2 - 8 : CROP // 2 + 8])[1]
    return bool(spread.max() < 3 + 0.05 * cv2.mean(crop)[1])


def judge_example(rng: Generator, data: Pictures) -> tuple[Array, Array]:
    """A crop, and its answers: kind, cocked, moving, visible, colour (or -1), then offset, shape and lean."""
    answers = np.zeros(12, np.float32)
    label = None
    if rng.random() < 0.33:
        n, at, size = _decoy(rng, data)
    else:
        n, i = data.dice[rng.integers(len(data.dice))]
        label, size = data.labels[n][i], float(data.sizes[n][i])
        at = label["at"] + np.clip(rng.normal(0, 0.065 if rng.random() < 0.85 else 0.15, 2), -0.27, 0.27) * size
    angle = rng.normal(0, 0.12) if data.oblique[n] else rng.uniform(0, 2 * np.pi)
    cos, sin = np.cos(angle), np.sin(angle)
    scale = size / CROP_EDGE * np.exp(rng.normal(0, 0.11) + rng.normal(0, 0.025, 2)) * (rng.choice((-1, 1)), 1)
    step = np.array([[cos, -sin], [sin, cos]]) * scale
    crop, kept = _recoloured(rng, cut(data.pictures[n], at[0], at[1], step))
    if label is not None and not label["moving"] and _is_blank(crop) and rng.random() < 0.85:
        return judge_example(rng, data)
    if rng.random() < 0.05:
        crop = cv2.resize(cv2.resize(crop, (int(rng.integers(28, 44)),) * 2), (CROP, CROP))
    elif rng.random() < 0.25:
        strength = rng.uniform(0.3, 1.5)
        crop = cv2.addWeighted(crop, 1 + strength, cv2.blur(crop, (3, 3)), -strength, 0)
    if label is not None:
        back = cv2.invert(step)[1] / CROP_EDGE
        (a, b), (c, d) = (back @ label["frame"]).tolist()
        xx, xy, yy, area = a * a + b * b, a * c + b * d, c * c + d * d, abs(a * d - b * c)
        norm = (xx + yy + 2 * area) ** 0.5
        shape = (xx + area) / norm - 1, xy / norm, (yy + area) / norm - 1  # the square root of frame @ frame.T
        answers[:5] = label["kind"], label["cocked"], label["moving"], label["visible"], label["colour"] if kept else -1
        answers[5:] = *back @ (label["at"] - at), *shape, *back @ label["lean"]
    return levelled(crop).transpose(2, 0, 1), answers


def stream(rng: Generator, data: Pictures, name: str) -> Iterator[list[Array]]:
    """Batches without end. Cutting one costs more than learning from it, so each comes again later, mirrored."""
    example, size = (finder_example, 16) if name == "finder" else (judge_example, 128)
    waiting: list[deque[list[Array]]] = [deque() for _ in range(_REPEATS)]
    while True:
        batch = [np.stack(part) for part in zip(*(example(rng, data) for _ in range(size)), strict=True)]
        yield batch
        for queue in waiting:
            queue.append([part[..., ::-1].copy() if part.ndim == 4 else part * _MIRROR for part in batch])
            if len(queue) <= 100:
                break
            yield (batch := queue.popleft())
