"""A throw as a run of frames: the old dice leave, new ones tumble in, and they rest."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from typing import cast

import cv2
import numpy as np

from hardware import Frame

from .painting import COLOURS, DIE, HEIGHT, RIM, WIDTH, Die, empty_tray, paint

MAX_DICE = 12
LEAVING, EMPTY, TUMBLING = 0.3, 0.3, 0.8  # seconds
SPACING = 1.6 * DIE
MARGIN = RIM + 1.2 * DIE

Throw = list[tuple[int, str]]


def checked_throw(values: Sequence[int], colours: Sequence[str] | None) -> Throw:
    colours = ["white"] * len(values) if colours is None else colours
    if len(values) > MAX_DICE:
        raise ValueError(f"The drawn tray holds at most {MAX_DICE} dice, not {len(values)}.")
    if len(colours) != len(values):
        raise ValueError(f"Give one colour a die: there are {len(values)} values and {len(colours)} colours.")
    for value, colour in zip(values, colours, strict=True):
        if value not in range(1, 7):
            raise ValueError(f"A drawn die shows 1 to 6, not {value!r}.")
        if colour not in COLOURS:
            raise ValueError(f"A drawn die is {', '.join(COLOURS)}, not {colour!r}.")
    return [(int(value), colour) for value, colour in zip(values, colours, strict=True)]


class Film:
    """The same seed and throws give the same frames."""

    def __init__(self, seed: int, rate: float) -> None:
        self._random = np.random.default_rng(abs(seed))
        self._rate = rate
        self._tray = self._resting = empty_tray(self._random)
        self._dice: list[Die] = []
        self._noise = self._random.integers(0, 5, (HEIGHT + 32, WIDTH, 3), dtype=np.uint8)
        self._noise_rows = cycle(self._random.permutation(32).tolist())

    def still(self) -> Frame:
        return self._through_sensor(self._resting)

    def throw(self, throw: Throw, rest: float) -> Iterator[Frame]:
        if self._dice:
            for progress in self._steps(LEAVING):
                yield self._shot([_leaving(die, progress) for die in self._dice])
        for _ in self._steps(EMPTY):
            yield self._through_sensor(self._tray)
        places = self._places(len(throw))
        self._dice = [
            Die(value, colour, x, y, spin=self._random.uniform(0, math.tau))
            for (value, colour), (x, y) in zip(throw, places, strict=True)
        ]
        vigour = self._random.uniform(0.8, 1.3, len(throw))
        for progress in self._steps(TUMBLING):
            yield self._shot([_tumbling(die, progress, v) for die, v in zip(self._dice, vigour, strict=True)])
        self._resting = paint(self._tray, self._dice)
        for _ in self._steps(rest):
            yield self.still()

    def _steps(self, seconds: float) -> list[float]:
        count = max(round(seconds * self._rate), 1)
        return [step / count for step in range(1, count + 1)]

    def _places(self, count: int) -> list[tuple[float, float]]:
        while True:
            places: list[tuple[float, float]] = []
            for x, y in self._random.uniform(MARGIN, (WIDTH - MARGIN, HEIGHT - MARGIN), (200, 2)).tolist():
                if len(places) < count and all(math.dist((x, y), place) >= SPACING for place in places):
                    places.append((x, y))
            if len(places) == count:
                return places

    def _shot(self, dice: list[Die]) -> Frame:
        return self._through_sensor(paint(self._tray, dice))

    def _through_sensor(self, picture: Frame) -> Frame:
        row = next(self._noise_rows)
        return cast(Frame, cv2.add(picture, self._noise[row : row + HEIGHT]))


def _leaving(die: Die, progress: float) -> Die:
    return replace(die, y=die.y + (HEIGHT + 2 * DIE) * progress**2, lift=progress)


def _tumbling(die: Die, progress: float, vigour: float) -> Die:
    """Worked backwards from where it rests: thrown from the left, bouncing lower and rolling slower."""
    left = (1 - progress) ** 1.7
    hand_x, hand_y = -2.0 * DIE * vigour, HEIGHT / 2 + (die.y - HEIGHT / 2) * 0.5
    return replace(
        die,
        x=die.x + (hand_x - die.x) * left,
        y=die.y + (hand_y - die.y) * left,
        spin=die.spin + 3 * vigour * left,
        heading=math.atan2(die.y - hand_y, die.x - hand_x),
        roll=-9 * vigour * left,
        lift=left * abs(math.cos(8 * vigour * progress)),
    )
