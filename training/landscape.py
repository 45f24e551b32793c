"""An invented game board, whose painted lumps and dabs can pass for pips."""

import cv2
import numpy as np
from numpy.random import Generator

from training.paint import Array, any_colour, hsv, noise, turned


def _terrain(rng: Generator, width: int, height: int, unit: float) -> Array:
    """Woods, rocks or fields as an illustrator paints them: lumps that are lit from one side."""
    cell, long = max(2.0, unit * np.exp(rng.uniform(-2.3, -0.8))), np.exp(rng.uniform(0, 1.1))
    lumps = sum(
        np.abs(noise(rng, width, height, max(2, cell * k * long), max(2, cell * k))) * k ** rng.uniform(0, 1.2)
        for k in (0.5, 1, 2.5)
    )
    lumps = turned(rng, lumps * rng.choice([-1, 1]), width, height)
    if rng.random() < 0.5:  # flocks, bales or boulders, in groups
        dabs, radius = np.zeros((height, width), np.uint8), max(1, round(unit * rng.uniform(0.04, 0.13)))
        for middle in rng.uniform(0, (width, height), (rng.integers(4, 25), 2)):
            for x, y in (middle + rng.normal(0, unit * 0.35, (rng.integers(3, 16), 2))).astype(int).tolist():
                cv2.ellipse(dabs, (x, y), (round(radius * rng.uniform(1, 2)), radius), rng.normal(0, 25), 0, 360, 1, -1)
        lumps += cv2.GaussianBlur(dabs.astype(np.float32), (0, 0), radius / 2) * lumps.std() * rng.uniform(1, 5)
    slope = cv2.Sobel(lumps, -1, 1, 0) * rng.normal() + cv2.Sobel(lumps, -1, 0, 1) * rng.normal()
    tone = slope / slope.std() * rng.uniform(0.05, 0.35) + (lumps - lumps.mean()) / lumps.std() * rng.uniform(0, 0.3)
    tone += noise(rng, width, height, unit * rng.uniform(0.5, 1.5)) * rng.uniform(0.05, 0.3)
    colour = any_colour(rng) if rng.random() < 0.4 else hsv(rng, (10, 130), (0.4, 0.9), (0.25, 0.85))
    depths = rng.uniform(0.7, 1.4, 3)
    return cv2.merge([cv2.exp(tone * float(k)) * float(255 * part) for part, k in zip(colour, depths, strict=True)])


def landscape(rng: Generator, width: int, height: int, unit: float) -> Array:
    """Fields of terrain, with pale margins and dark seams. `unit` is a die's edge in pixels."""
    seeds = np.ones((height, width), np.uint8)
    count = 2 + int(width * height / (unit * rng.uniform(1.5, 5)) ** 2)
    seeds[rng.integers(height, size=count), rng.integers(width, size=count)] = 0
    fields = cv2.distanceTransformWithLabels(seeds, cv2.DIST_L2, 5)[1].astype(np.uint8)
    canvas = _terrain(rng, width, height, unit)
    for n in (1, 2):
        cv2.copyTo(_terrain(rng, width, height, unit), (fields % 3 == n).astype(np.uint8), canvas)
    inside = cv2.morphologyEx(fields, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) == 0
    depth = cv2.distanceTransform(inside.astype(np.uint8), cv2.DIST_L2, 3) / unit
    if rng.random() < 0.7:
        ragged = depth + noise(rng, width, height, unit * 0.3) * rng.uniform(0, 0.06)
        margin = np.clip((rng.uniform(0.1, 0.4) - ragged) / rng.uniform(0.03, 0.2), 0, 1)
        canvas += margin[..., None] * (255 * hsv(rng, (25, 60), (0.1, 0.6), (0.5, 0.95)) - canvas)
        canvas[depth < rng.uniform(0, 0.04)] *= 0.3
    if rng.random() < 0.5:  # a lamp in the board's linen finish
        patch = np.clip(noise(rng, width, height, unit * rng.uniform(1, 3)) - 0.4, 0, 1)
        glare = np.clip(patch * (1 + 0.5 * noise(rng, width, height, rng.uniform(2, 7), 2)), 0, 1)
        canvas += (glare * rng.uniform(0.3, 0.9))[..., None] * (245 - canvas)
    return np.asarray(np.clip(canvas, 0, 255).astype(np.uint8))
