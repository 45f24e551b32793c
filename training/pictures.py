"""The generated pictures, and the colour casts that make more of them."""

from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.networks import Array

_SAME = np.eye(3, 4)


class Pictures:
    """Every batch in a folder that `training.generate` filled."""

    def __init__(self, folder: Path) -> None:
        self.pictures: list[Array] = []
        self.labels: list[Array] = []
        self.hands: list[Array] = []
        self.oblique: list[bool] = []
        self.gentle: list[bool] = []
        self.sizes: list[Array] = []
        for path in sorted(folder.glob("*.npz")):
            notes = np.load(path)
            labels, ends = notes["labels"], np.cumsum(notes["counts"])[:-1]
            self.pictures.extend(np.asarray(np.load(path.with_suffix(".npy"), mmap_mode="r")))
            self.labels.extend(np.split(labels, ends))
            self.sizes.extend(np.split(np.linalg.norm(labels["frame"], 2, axis=(1, 2)), ends))
            self.hands.extend(notes["hands"])
            self.oblique.extend(notes["oblique"])
            self.gentle.extend(notes["gentle"])


def recoloured(rng: Generator, picture: Array) -> tuple[Array, bool]:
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
