"""Plain drawings of a tray for the tests. They share nothing with the pictures that the networks were trained on."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"
needs_shared = pytest.mark.skipif(not (SHARED / "dice-trays").is_dir(), reason="the shared pictures are not here")

WIDTH, HEIGHT = 640, 480
BODIES = {
    "white": (232, 236, 238),
    "black": (30, 28, 28),
    "red": (35, 30, 200),
    "blue": (200, 80, 25),
    "yellow": (30, 210, 240),
}
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}
STROKES = {
    "cross": [[(-28, 0), (28, 0)], [(0, -28), (0, 28)]],
    "arrow": [[(0, 30), (0, -30)], [(-22, -6), (0, -30), (22, -6)]],
    "zigzag": [[(-24, -24), (24, -24), (-24, 24), (24, 24)]],
    "triangle": [[(0, -28), (27, 20), (-27, 20), (0, -28)]],
    "cross-2": [[(-30, -16), (-2, -16)], [(-16, -30), (-16, -2)], [(30, 16), (2, 16)], [(16, 30), (16, 2)]],
}


def _arc(x, y, radius, start, end):
    return [(x + radius * np.cos(a), y + radius * np.sin(a)) for a in np.radians(np.linspace(start, end, 12))]


NUMERALS = {
    1: [[(-11, -17), (3, -28), (3, 28)]],
    2: [[*_arc(0, -13, 15, 190, 395), (-16, 28), (17, 28)]],
    3: [_arc(0, -15, 13, 205, 450), _arc(0, 13, 15, 270, 515)],
    4: [[(9, 28), (9, -28), (-19, 12), (19, 12)]],
    5: [[(14, -28), (-11, -28), *_arc(-1, 11, 17, 225, 510)]],
    6: [_arc(0, 12, 16, 0, 360), [(-16, 12), *_arc(5, -7, 21, 180, 295)]],
}


@dataclass(frozen=True)
class Drawn:
    shows: int | str
    x: float
    y: float
    colour: str = "white"
    angle: float = 20
    edge: float = 46
    numeral: bool = False


def scatter(faces, seed=0, colours=None, edge=46):
    """Dice in random places, none touching."""
    rng = np.random.default_rng(seed)
    cells = rng.permutation([(x, y) for x in range(110, 560, 105) for y in range(100, 400, 94)])
    return [
        Drawn(face, *(cell + rng.uniform(-9, 9, 2)), colours[n] if colours else "white", rng.uniform(0, 360), edge)
        for n, (face, cell) in enumerate(zip(faces, cells, strict=False))
    ]


def moved(dice, dx, dy):
    return [replace(die, x=die.x + dx, y=die.y + dy) for die in dice]


@cache
def _floor():
    picture = np.full((HEIGHT, WIDTH, 3), (120, 118, 115), np.uint8)
    cv2.rectangle(picture, (14, 12), (WIDTH - 14, HEIGHT - 12), (70, 110, 150), -1)
    cv2.rectangle(picture, (36, 34), (WIDTH - 36, HEIGHT - 34), (60, 115, 40), -1)
    return cv2.add(picture, np.random.default_rng(0).integers(0, 7, picture.shape, np.uint8))


def _square(picture, die, colour, shift=(0, 0), size=1.0):
    radius = die.edge * 0.1
    side = die.edge * size - 2 * radius
    box = (cv2.boxPoints(((die.x + shift[0], die.y + shift[1]), (side, side), die.angle)) * 16).astype(np.int32)
    cv2.fillPoly(picture, [box], colour, cv2.LINE_AA, 4)
    cv2.polylines(picture, [box], True, colour, round(2 * radius), cv2.LINE_AA, 4)


def tray(dice=()):
    picture = _floor().copy()
    for die in dice:
        _square(picture, die, (36, 70, 24), (die.edge * 0.1, die.edge * 0.12), 1.05)
    for die in dice:
        body = BODIES[die.colour]
        ink = (25, 25, 25) if die.colour in ("white", "yellow") else (240, 240, 240)
        _square(picture, die, [0.65 * channel for channel in body])
        _square(picture, die, body, size=0.92)
        turn = cv2.getRotationMatrix2D((0, 0), -die.angle, die.edge / 100)[:, :2]

        def place(points, die=die, turn=turn):
            return ((np.array(points) @ turn.T + (die.x, die.y)) * 16).astype(np.int32)

        if isinstance(die.shows, str) or die.numeral:
            strokes = [place(stroke) for stroke in (NUMERALS if die.numeral else STROKES)[die.shows]]
            cv2.polylines(picture, strokes, False, ink, round(die.edge * 0.07), cv2.LINE_AA, 4)
        else:
            for pip in place(np.array(PIPS[die.shows]) * 25):
                cv2.circle(picture, pip.tolist(), round(die.edge * 0.09 * 16), ink, -1, cv2.LINE_AA, 4)
    return cv2.GaussianBlur(picture, (3, 3), 0.6)


def with_hand(picture, x=320, y=260):
    """An arm from the bottom edge, with its palm at the given place."""
    mask = np.zeros(picture.shape[:2], np.uint8)
    cv2.line(mask, (x, y + 60), (x + 30, HEIGHT + 200), 255, 140)
    cv2.ellipse(mask, (x, y), (92, 100), 0, 0, 360, 255, -1)
    for n in (-3, -1, 1, 3):
        cv2.line(mask, (x + 23 * n, y - 50), (x + 33 * n, y - 205 + 10 * abs(n)), 255, 38)
    cv2.line(mask, (x - 70, y + 40), (x - 165, y - 40), 255, 44)
    skin = (cv2.GaussianBlur(mask, (0, 0), 9) / 255)[..., None] * (125, 155, 205)
    return np.where(mask[..., None] > 0, skin, picture).astype(np.uint8)


def lit(picture, gain):
    return cv2.convertScaleAbs(picture, alpha=gain)


def slid(picture, dx, dy):
    return cv2.warpAffine(
        picture, np.float32([[1, 0, dx], [0, 1, dy]]), (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE
    )


def shown(reading):
    return sorted((die.value or die.face for die in reading.dice), key=str)


@cache
def profile():
    from calibration import Calibration

    calibration = Calibration(tray())
    calibration.sample(tray(scatter([1, 3, 4, 6, 2, 5], seed=90, colours=["white", "black", "red"] * 2)))
    for n, name in enumerate(STROKES):
        calibration.teach(name, tray(scatter([name] * 3, seed=91 + n, colours=["white", "red", "blue"])))
    return calibration.profile()
