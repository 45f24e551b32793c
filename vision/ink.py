"""Lifts the print off a top face, seen square on: 0 where it is bare and 255 where it is printed."""

import cv2
import numpy as np

from vision.networks import Array, cut
from vision.profile import PATCH
from vision.top import Top

_RADIUS = np.hypot(*(np.indices((PATCH, PATCH)) - (PATCH - 1) / 2)) / PATCH  # in edges
FACE = np.flatnonzero(_RADIUS < 0.43)  # for `take`
_RIM = np.flatnonzero((_RADIUS > 0.38) & (_RADIUS < 0.45))
_FADE = np.clip((0.48 - _RADIUS) / 0.06, 0, 1).astype(np.float32)
_WIDER_THAN_A_STROKE = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (11, 11))


def face_of(picture: Array, top: Top) -> Array:
    return cut(picture, top.x, top.y, top.shape / PATCH, PATCH).astype(np.float32)


def _stretched(amount: Array) -> Array:
    ordered = np.sort(amount.take(FACE))
    share = amount / max(ordered[-len(ordered) // 25], 1)
    return np.asarray(np.minimum(np.maximum(share, 0), 1) * _FADE * 255).astype(np.uint8)


def ink(face: Array) -> Array:
    """What differs from the face's rim, whatever the two colours."""
    patch = face - np.sort(face.reshape(-1, 3).take(_RIM, axis=0), axis=0)[len(_RIM) // 2]
    pixels = patch.reshape(-1, 3).take(FACE, axis=0)
    tint = cv2.eigen(pixels.T @ pixels)[2][0]
    amounts = pixels @ tint
    return _stretched(patch @ (-tint if amounts @ (amounts * amounts) < 0 else tint))


def negative(patch: Array) -> Array:
    return np.asarray((_FADE * 255).astype(np.uint8) - patch)


def other_inks(face: Array, plain: Array) -> list[Array]:
    """For where the `plain` ink fails: its negative, if the rim is printed; strokes, if a shadow crosses the face."""
    logs = 60 * np.log(face + 10)
    strokes = [cv2.morphologyEx(logs, kind, _WIDER_THAN_A_STROKE) for kind in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT)]
    return [negative(plain), *(_stretched(each.sum(axis=2)) for each in strokes)]
