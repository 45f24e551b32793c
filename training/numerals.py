"""The numerals on dice, in Debian's fonts-dejavu, fonts-liberation and fonts-noto-core."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from training.paint import Array
from training.textures import GLYPH

_FAMILIES = ("LiberationSans", "LiberationSerif", "NotoSans", "NotoSerif", "NotoSerifDisplay")
_FONTS = (
    *(f"{family}-{weight}.ttf" for family in _FAMILIES for weight in ("Regular", "Bold")),
    *(f"DejaVu{face}.ttf" for face in ("Sans", "Sans-Bold", "Sans-ExtraLight", "Serif", "Serif-Bold", "SansMono")),
    "LiberationSansNarrow-Bold.ttf",
    "LiberationSerif-BoldItalic.ttf",
)
COUNT = 10


@cache
def _written(font: str, text: str) -> Array:
    page = Image.new("L", (240, 160))
    ImageDraw.Draw(page).text((20, 5), text, 255, ImageFont.truetype(font, 100))
    x, y, width, height = cv2.boundingRect(art := np.array(page))
    return np.asarray(art[y : y + height, x : x + width])


def numerals(rng: Generator) -> list[Array]:
    """In one style: 1 to 6, and then numbers that a six-sided die does not have."""
    font, tall, wide = str(rng.choice(_FONTS)), rng.uniform(0.36, 0.74) * GLYPH, rng.uniform(0.8, 1.15)
    bolder, under = int(rng.integers(1, 5)), rng.choice(["", "", "dot", "bar"])
    texts = [*"123456", "7", "8", *map(str, rng.integers(10, 21, 2))]
    faces = []
    for text in texts:
        art = _written(font, text)
        if text == "1" and rng.random() < 0.25:  # a bare stroke
            art = np.full((70, int(rng.integers(6, 14))), 255, np.uint8)
        width, height = min(round(tall * wide * art.shape[1] / len(art)) + 1, GLYPH - 16), round(tall)
        face = np.zeros((GLYPH, GLYPH), np.uint8)
        left, top = (GLYPH - width) // 2, (GLYPH - height) // 2
        face[top : top + height, left : left + width] = cv2.resize(art, (width, height), interpolation=cv2.INTER_AREA)
        if text == "6" and under == "dot":
            cv2.circle(face, (left + width + 4, top + height - 3), 3, 255, -1)
        elif text == "6" and under == "bar":
            cv2.line(face, (left + 3, top + height + 6), (left + width - 3, top + height + 6), 255, 3)
        faces.append(cv2.dilate(face, np.ones((bolder, bolder), np.uint8)).astype(np.float32) / 255)
    return faces
