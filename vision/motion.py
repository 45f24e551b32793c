"""A very cheap test of whether anything in view has changed."""

import cv2

from vision.networks import Array

_SIDE = 112


def miniature(frame: Array) -> Array:
    """A tiny grey copy, each pixel the mean of four samples."""
    height, width = frame.shape[:2]
    scale = _SIDE / max(height, width)
    small = cv2.resize(frame, (max(1, round(width * scale)), max(1, round(height * scale))))
    return cv2.blur(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), (2, 2))


def change(before: Array, after: Array) -> float:
    """The share of two miniatures that differs by more than noise, allowing for a lamp that grew brighter or dimmer."""
    if before.shape != after.shape:
        return 1.0
    was, now = cv2.mean(before)[0] + 1, cv2.mean(after)[0] + 1
    if not 0.6 < now / was < 1.6:
        return 1.0
    difference = cv2.absdiff(cv2.convertScaleAbs(before, alpha=now / was), after)
    changed = cv2.countNonZero(cv2.threshold(difference, min(7, 2 + now / 3) + 0.05 * now, 1, cv2.THRESH_BINARY)[1])
    return changed / after.size if changed > 2 else 0.0


def stirred(before: Array, after: Array) -> bool:
    """Whether something moved between them, and not only the light or a very noisy sensor."""
    return 0 < change(cv2.blur(before, (3, 3)), cv2.blur(after, (3, 3))) < 1
