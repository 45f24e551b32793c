"""Whether there is too little light to read by, or too much."""

from typing import NamedTuple

import cv2
import numpy as np

from vision import reasons
from vision import thresholds as t
from vision.networks import Array


class Light(NamedTuple):
    reason: str | None = None  # what to say in place of any other doubt
    poor: bool = False  # whether it is a doubt by itself
    blind: bool = False  # whether dice may not show at all
    boost: float = 1  # what makes a dim picture bright enough for the networks


def light_of(thumb: Array, gain: float | None = None) -> Light:
    """`gain` says how many times as bright as the empty tray the thumbnail is, if that is known."""
    blue, green, red = cv2.split(thumb)
    levels = np.sort(cv2.max(cv2.max(blue, green), red), axis=None, kind="stable")
    brightest = int(levels[-min(t.SPECKS, len(levels))])
    burnt = float(np.mean(cv2.min(cv2.min(blue, green), red) >= t.BURNT))
    if brightest < t.DIM:
        return Light(reasons.DARK, brightest <= t.DARK, brightest < t.BLACK, 2 * t.DIM / max(brightest, t.BLACK))
    if gain is None:
        return Light(reasons.BRIGHT if burnt > t.MOSTLY_BURNT else None, blind=burnt > t.MOSTLY_BURNT)
    if gain > t.BRIGHTER and brightest >= t.BURNT:
        poor, blind = gain > t.GLARING or burnt > t.PARTLY_BURNT, gain > t.BLINDING or burnt > t.MOSTLY_BURNT
        return Light(reasons.BRIGHT, poor, blind)
    return Light(reasons.DARK if gain < t.DIMMER else None)
