"""What to mend in light, focus and distance."""

from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from vision.networks import Array, cut
from vision.top import Top

DIM = "Light: the dice are dim. Add a lamp, or move it closer."
GLARE = "Light: much of the picture is burnt out. Dim the lamp, or move it to one side."
SOFT = "Focus: the dice are blurred. Refocus the lens, or raise the camera."
FAR = "Distance: the dice are small. Lower the camera until the tray fills the picture."
NEAR = "Distance: the dice are so large that a handful will not fit. Raise the camera."
SLANT = "Angle: the camera sees much of the dice's sides. Put it straight above the tray."

_FACE = 32


def face(picture: Array, top: Top) -> Array:
    """The printed part of a top face, square on."""
    return cut(picture, top.x, top.y, top.shape * (0.75 / _FACE), _FACE)


def _sharpness(patch: Array) -> float:
    """The steepest step on a face as a share of its contrast: about 0.3 when crisp."""
    grey = cv2.GaussianBlur(cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY).astype(np.float32), (3, 3), 0.7)
    slope = cv2.magnitude(cv2.Sobel(grey, -1, 1, 0), cv2.Sobel(grey, -1, 0, 1)) / 8
    return float(np.percentile(slope, 99) / max(float(np.ptp(grey)), 1))


def advice(picture: Array, tops: Sequence[Top]) -> list[str]:
    """Without dice in view, only glare can be judged: a black tray is rightly dark."""
    checks = [(np.mean(picture[::8, ::8].min(axis=2) >= 252) > 0.2, GLARE)]
    if tops:
        faces = [face(picture, top) for top in tops]
        edge = median(top.size for top in tops)
        checks += [
            (max(np.percentile(patch.max(axis=2), 98) for patch in faces) < 70, DIM),
            (median(map(_sharpness, faces)) < 0.19, SOFT),
            (edge < 26, FAR),
            (edge > min(picture.shape[:2]) / 4.5, NEAR),
            (median(float(np.hypot(*top.lean)) for top in tops) > 0.55, SLANT),
        ]
    return [sentence for failed, sentence in checks if failed]
