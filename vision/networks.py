"""The networks, and the form of their inputs and outputs. Training prepares its pictures with the same code."""

import bz2
import math
import threading
from functools import cache
from importlib.resources import files
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

NETWORKS = ("finder", "judge", "expert", "counter")  # the expert is a slower judge
COLOURS = ("white", "black", "red", "orange", "yellow", "green", "blue", "purple", "pink", "wood")
CROP_SPAN, CROP_SIDE = 1.92, 48  # a judge sees a square of so many edges, in so many pixels
FACE_SPAN, FACE_SIDE = 1.4, 40  # the same for the counter, which sees a face square on and says only what it shows
FINDER_EDGE = 20.0  # the finder gives sizes as the logarithm of their ratio to this
FINDER_CELL = 4

# A judge's outputs. Lengths are in those edges.
KIND = slice(0, 8)  # not a top face, 1 to 6 pips, a symbol
SYMBOL = 7
FLAWS = slice(8, 11)  # cocked, moving, half hidden
COLOUR = slice(11, 21)
OFFSET = slice(21, 23)  # of the top face's middle
SHAPE = slice(23, 26)  # xx - 1, xy, yy - 1 of the symmetric matrix that takes a unit square to the top face
LEAN = slice(26, 28)  # from the middle of the bottom face to that of the top
JUDGE_OUTPUTS = 28
HINTS = 3
COUNTER_OUTPUTS = 13  # 1 to 6 pips, a symbol, and the numerals 1 to 6

_ROOTS = np.sqrt(np.arange(256, dtype=np.float32) + 2)


def levelled(picture: Array, out: Array | None = None) -> Array:
    """A BGR picture as the networks take it: near zero, whatever the exposure."""
    level = sum(cv2.mean(picture)) / 3
    return cv2.LUT(picture, _ROOTS * (2.5 / (level + 8) ** 0.5) - 2.3, out)


def packed(batch: Array, hints: Array | None = None) -> Array:
    """Pictures of 3 planes as 12 of half the size, with a border. OpenCV convolves so few as 3 very slowly.

    Each of a picture's `hints` fills one more plane.
    """
    count, _, height, width = batch.shape
    planes = np.zeros((count, 12 if hints is None else 12 + HINTS, height // 2 + 1, width // 2 + 1), np.float32)
    planes[:, 0:12:4, 1:, 1:] = batch[..., 1::2, 1::2]
    planes[:, 1:12:4, 1:, :-1] = batch[..., 1::2, ::2]
    planes[:, 2:12:4, :-1, 1:] = batch[..., ::2, 1::2]
    planes[:, 3:12:4, :-1, :-1] = batch[..., ::2, ::2]
    if hints is not None:
        planes[:, 12:] = hints[..., None, None]
    return planes


def hinted(leans: Array | None) -> Array:
    """What a judge is told beside each crop: whether it is known how a flat die leans there, and how."""
    hints = np.zeros((1 if leans is None else len(leans), HINTS), np.float32)
    if leans is not None:
        hints[:, 0], hints[:, 1:] = 1, 3 * leans
    return hints


def resized(picture: Array, width: int, height: int) -> Array:
    """Resize with little aliasing, several times faster than OpenCV's area filter at an odd ratio."""
    while picture.shape[1] >= 2 * width and picture.shape[0] >= 2 * height:
        rows, columns = picture.shape[0] // 2, picture.shape[1] // 2
        picture = cv2.resize(picture, (columns, rows))
    return cv2.resize(picture, (width, height))


def cut(picture: Array, x: float, y: float, step: Array, side: int, rough: bool = False) -> Array:
    """The square round a point. `step` takes a pixel of the square to pixels of the picture.

    A `rough` square that shrinks the picture is a mean of whole pixels, which takes a third of the time.
    """
    (a, b), (c, d) = step.tolist()
    stride = max(math.hypot(a, c), math.hypot(b, d))
    fine = 1 if stride < 1.5 else 2 if stride < 3.6 else 4 if stride < 8 else 8
    a, b, c, d = a / fine, b / fine, c / fine, d / fine
    middle = (side * fine - 1) / 2
    warp = np.array([[a, b, x - (a + b) * middle], [c, d, y - (c + d) * middle]])
    flags = (cv2.INTER_NEAREST if rough and fine > 1 else cv2.INTER_LINEAR) | cv2.WARP_INVERSE_MAP
    square = cv2.warpAffine(picture, warp, (side * fine, side * fine), flags=flags, borderMode=cv2.BORDER_CONSTANT)
    return square if fine == 1 else cv2.resize(square, (side, side), interpolation=cv2.INTER_AREA)


def sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


class Network:
    """A compressed ONNX file that any thread may run."""

    def __init__(self, name: str) -> None:
        model = bz2.decompress((files("vision") / f"{name}.onnx.bz2").read_bytes())
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))
        self._lock = threading.Lock()

    def __call__(self, pictures: Array, hints: Array | None = None) -> Array:
        levels = np.empty(pictures.shape, np.float32)
        for picture, out in zip(pictures, levels, strict=True):
            levelled(picture, out)
        batch = packed(levels.transpose(0, 3, 1, 2), hints)
        with self._lock:
            self._net.setInput(batch)
            return np.array(self._net.forward())


@cache
def network(name: str) -> Network:
    return Network(name)
