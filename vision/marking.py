"""A small picture of what was read, for the phones."""

import cv2

from vision.networks import Array, resized
from vision.reader import as_bgr, shown
from vision.reading import Reading
from vision.thresholds import SURE

_LONGEST = 640
_SURE, _DOUBTFUL, _INK = (120, 230, 120), (40, 190, 255), (20, 20, 20)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def snapshot(picture: Array, reading: Reading) -> bytes:
    """A JPEG at most 640 pixels long. Each die is ringed and labelled; a doubtful one has a question mark."""
    picture = as_bgr(picture)
    scale = min(1, _LONGEST / max(picture.shape[:2]))
    width, height = (max(1, round(side * scale)) for side in picture.shape[1::-1])
    canvas = resized(picture, width, height).copy()
    for die in reading.dice:
        cv2.circle(
            canvas,
            (round(die.x * scale), round(die.y * scale)),
            round(0.72 * die.size * scale),
            _SURE if die.confidence >= SURE else _DOUBTFUL,
            2,
            cv2.LINE_AA,
        )
    for die in reading.dice:
        sure = die.confidence >= SURE
        text = f"{shown(die) or ''}{'' if sure else '?'}".encode("ascii", "replace").decode()
        size, weight = (0.8, 2) if die.face is None else (0.45, 1)
        (across, up), _ = cv2.getTextSize(text, _FONT, size, weight)
        x = max(3, min(round(die.x * scale - across / 2), width - across - 3))
        y = max(up + 3, round((die.y - 0.62 * die.size) * scale))
        cv2.rectangle(canvas, (x - 3, y - up - 3), (x + across + 3, y + 4), _SURE if sure else _DOUBTFUL, -1)
        cv2.putText(canvas, text, (x, y), _FONT, size, _INK, weight, cv2.LINE_AA)
    return cv2.imencode(".jpg", canvas, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
