"""Random floors and printed symbols."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from training.landscape import landscape
from training.paint import Array, any_colour, hsv, noise, turned

GLYPH = 96
_FLOORS = (
    "felt",
    "wood",
    "carpet",
    "weave",
    "tweed",
    "print",
    "painting",
    "blots",
    "grille",
    "keys",
    *["landscape"] * 3,
)
_LETTERS = string.ascii_uppercase + "0788$$$#&?%+[]@"  # no symbol is a numeral that a die can show


def _word(rng: Generator, length: int) -> str:
    return "".join(_LETTERS[i] for i in rng.integers(len(_LETTERS), size=length))


def _scribble(rng: Generator, canvas: Array, unit: float, count: int) -> None:
    """Shapes, lines and print, as on a game board or a patterned cloth."""
    height, width = canvas.shape[:2]
    palette = [(any_colour(rng) * 255).tolist() for _ in range(rng.integers(2, 9))]
    kinds = rng.integers(7, size=3)
    for _ in range(count):
        colour, kind = palette[rng.integers(len(palette))], kinds[rng.integers(3)]
        x, y, r = int(rng.integers(width)), int(rng.integers(height)), int(unit * np.exp(rng.uniform(-2.5, 0.8))) + 1
        line = int(1 + unit * rng.uniform(0, 0.15))
        if kind == 0:
            cv2.circle(canvas, (x, y), r, colour, -1 if rng.random() < 0.6 else line, cv2.LINE_AA)
        elif kind == 1:
            cv2.ellipse(canvas, (x, y), (r, int(r * rng.uniform(0.15, 0.8))), rng.uniform(0, 180), 0, 360, colour, -1)
        elif kind == 2:
            cv2.fillPoly(
                canvas, [(rng.normal(0, r, (rng.integers(3, 7), 2)) + np.array((x, y))).astype(np.int32)], colour
            )
        elif kind == 3:
            cv2.ellipse(canvas, (x, y), (4 * r, 3 * r), rng.uniform(0, 360), 0, rng.uniform(60, 360), colour, line)
        elif kind == 4:
            cv2.putText(
                canvas, _word(rng, 7), (x, y), int(rng.integers(5)), unit * rng.uniform(0.005, 0.03), colour, line
            )
        elif kind == 5:
            cv2.line(canvas, (x, y), (int(rng.integers(width)), int(rng.integers(height))), colour, line, cv2.LINE_AA)
        else:
            box = cv2.boxPoints(((x, y), (3 * r, r * rng.uniform(1, 4)), rng.uniform(0, 90))).astype(np.int32)
            cv2.fillPoly(canvas, [box], colour)


def _painting(rng: Generator, width: int, height: int, unit: float) -> Array:
    """Patches of colour with detail at every scale, as in a board's artwork or a photograph."""
    canvas = np.full((height, width, 3), any_colour(rng) * 255, np.uint8)
    _scribble(rng, canvas, unit * 2.5, int(rng.integers(5, 40)))
    _scribble(rng, canvas, unit * rng.uniform(0.3, 1), int(np.exp(rng.uniform(1, 6))))
    bend = unit * rng.uniform(0, 0.2)
    rows, columns = np.indices((height, width), np.float32)
    across, down = (along + noise(rng, width, height, unit * 0.4) * np.float32(bend) for along in (columns, rows))
    canvas = cv2.remap(canvas, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    detail = sum(noise(rng, width, height, max(2, unit * cell)) * rng.random() for cell in (0.07, 0.15, 0.35, 0.8))
    detail *= np.clip(noise(rng, width, height, unit * 2) + 0.6, 0, 1) * rng.uniform(0.1, 0.6)
    shades = np.exp(detail[..., None] * rng.uniform(0.6, 1.3, 3).astype(np.float32))
    return np.asarray(np.clip(canvas * shades, 0, 255).astype(np.uint8))


def _keyboard(rng: Generator, desk: Array, unit: float) -> Array:
    """Rows of keys at one side of a desk: squares of about a die's size, each with a mark."""
    height, width = desk.shape[:2]
    pitch, dark = int(unit * rng.uniform(0.6, 1.5)), rng.random() < 0.8
    key, case = ([int(rng.uniform(*span))] * 3 for span in ((5, 50) if dark else (190, 240), (10, 170)))
    ink, gap = (any_colour(rng) * 255).tolist(), max(1, int(pitch * rng.uniform(0.05, 0.12)))
    rows = range(0, int(height * rng.uniform(0.3, 0.6)), pitch)
    desk[: rows[-1] + pitch] = case
    for y in rows:
        for x in range(-int(rng.integers(pitch)), width, pitch):
            cv2.rectangle(desk, (x + gap, y + gap), (x + pitch - gap, y + pitch - gap), key, -1)
            at = x + pitch // 3, y + pitch * 3 // 5
            cv2.putText(desk, _word(rng, 1), at, 0, pitch / rng.uniform(60, 110), ink, 1 + pitch // 45, cv2.LINE_AA)
    return turned(rng, desk, width, height)


def floor(rng: Generator, width: int, height: int, unit: float, plain: bool) -> Array:
    """What the dice lie on, as linear reflectance. `unit` is a die's edge in pixels."""
    kind = rng.choice(["felt", "wood"] if plain else _FLOORS)
    canvas = np.empty((height, width, 3), np.uint8)
    colour = hsv(rng, (8, 40), (0.25, 0.85), (0.3, 0.9)) if kind == "wood" else any_colour(rng)
    if kind == "felt" and rng.random() < 0.3:  # paper, on which a white die has hardly an outline
        colour = hsv(rng, (20, 70), (0, 0.1), (0.72, 0.95))
    cv2.rectangle(canvas, (0, 0), (width, height), (colour * 255).tolist(), -1)
    relief = noise(rng, width, height, rng.uniform(1.5, 4)) * rng.uniform(0, 0.05)
    if kind == "wood":
        grain = noise(rng, width, height, unit * rng.uniform(1, 8), rng.uniform(1.5, 7))
        relief += turned(rng, grain, width, height) * rng.uniform(0.02, 0.15)
    elif kind == "carpet":
        cell = max(1.5, unit * rng.uniform(0.04, 0.25))
        pile = noise(rng, width, height, cell, cell * rng.uniform(1, 2))
        relief += turned(rng, pile, width, height) * rng.uniform(0.08, 0.4)
    elif kind == "weave":
        tile = np.full((32, 32, 3), colour * 255, np.uint8)
        other, shape = (any_colour(rng) * 255).tolist(), rng.integers(4)
        if shape == 0:
            cv2.circle(tile, (16, 16), int(rng.integers(4, 14)), other, -1)
        else:
            tile[: rng.integers(4, 22), : 32 if shape < 3 else 20] = other
        if shape == 2:
            tile[:, : rng.integers(4, 16)] = other
        canvas = turned(rng, tile, width, height, unit * np.exp(rng.uniform(-1.8, 0.2)) / 32)
        relief += noise(rng, width, height, unit * 0.15) * rng.uniform(0, 0.25)
    elif kind == "blots":
        for _ in range(rng.integers(1, 4)):
            blots = noise(rng, width, height, unit * np.exp(rng.uniform(-1.8, 0.7))) > rng.uniform(0, 1.3)
            canvas[blots] = any_colour(rng) * 255
    elif kind == "painting":
        canvas = _painting(rng, width, height, unit)
    elif kind == "landscape":
        canvas = landscape(rng, width, height, unit)
    elif kind == "tweed":
        cell = max(2.0, unit * rng.uniform(0.07, 0.3))
        threads = np.clip(noise(rng, width, height, cell * rng.uniform(1, 2), cell) * 2 - rng.uniform(0, 2), 0, 1)
        canvas = (255 * (colour + turned(rng, threads, width, height)[..., None] * (any_colour(rng) - colour))).astype(
            np.uint8
        )
    elif kind == "grille":
        bars, pitch = (any_colour(rng) * 255).tolist(), max(4, int(unit * rng.uniform(0.15, 0.6)))
        for at in range(0, max(width, height), pitch):
            cv2.line(canvas, (at, 0), (at, height), bars, pitch // 4)
            cv2.line(canvas, (0, at), (width, at), bars, pitch // 4)
        for _ in range(rng.integers(6)):
            ring = (any_colour(rng) * 255).tolist()
            cv2.circle(
                canvas,
                (width // 2, height // 2),
                int(rng.uniform(0.5, 5) * unit),
                ring,
                int(unit * rng.uniform(0.1, 0.7)),
            )
        canvas = turned(rng, canvas, width, height)
    elif kind == "keys":
        canvas = _keyboard(rng, canvas, unit)
    elif kind == "print":
        _scribble(rng, canvas, unit, int(np.exp(rng.uniform(1.5, 5.3))))
    if rng.random() < 0.3:
        crumb, largest = [int(rng.choice([30, 170, 230]))] * 3, 2 if plain else 2 + int(unit * rng.uniform(0, 0.13))
        for x, y in rng.integers((width, height), size=(rng.integers(3, 60), 2)).tolist():
            cv2.circle(canvas, (x, y), int(rng.integers(largest)), crumb, -1)
    relief += noise(rng, width, height, unit * 2) * rng.uniform(0, 0.04)
    shown = cv2.multiply(canvas, cv2.merge([np.maximum(1 + relief, 0.1) / 255] * 3), dtype=cv2.CV_32F)
    return np.asarray(shown * shown)


def glyph(rng: Generator) -> Array:
    """An invented symbol for a die's face, from 0 (bare) to 1 (ink)."""
    art = np.zeros((GLYPH, GLYPH), np.uint8)
    middle = GLYPH // 2
    for layer in range(rng.integers(1, 4)):
        kind, line = rng.integers(6), int(rng.integers(5, 11))
        ink = 255 if layer == 0 or art[middle, middle] == 0 else 0
        reach = rng.uniform(30, 44) * (1 if layer == 0 else rng.uniform(0.4, 0.9))
        if kind == 0:
            text, font = _word(rng, 1), int(rng.choice([0, 2, 3, 4]))
            (w, h), _ = cv2.getTextSize(text, font, reach / 12, line)
            cv2.putText(art, text, (middle - w // 2, middle + h // 2), font, reach / 12, ink, line)
        elif kind in (1, 2):
            n = 2 * int(rng.integers(2, 8))
            angles = np.arange(n) * 2 * np.pi / n + rng.choice([0, np.pi / 4])
            radii = reach * (np.resize([1, rng.uniform(0.35, 0.7)], n) if kind == 1 else rng.uniform(0.35, 1.1, n))
            outline = (middle + radii[:, None] * np.c_[np.cos(angles), np.sin(angles)]).astype(np.int32)
            if rng.random() < 0.65:
                cv2.fillPoly(art, [outline], ink)
            else:
                cv2.polylines(art, [outline], True, ink, line)
        elif kind == 3:
            x, y = (middle + rng.integers(-12, 13, 2)).tolist()
            filled = rng.random() < 0.5
            cv2.circle(art, (x, y), int(reach * 0.7), ink, -1 if filled else line)
            cv2.line(art, (x, y + int(reach * 0.7)), (middle, GLYPH - 8), ink, line * (3 if filled else 1))
            for side in (-1, 1) if filled else ():
                cv2.circle(art, (x + side * int(reach * 0.3), y), int(reach * 0.18), 255 - ink, -1)
        elif kind == 4:
            w, h = int(reach * rng.uniform(0.6, 0.95)), int(reach * 0.9)
            cv2.rectangle(art, (middle - w, middle - h), (middle + w, middle + h), ink, line)
            gap = rng.random() < 0.4
            for y in np.linspace(-h, h, rng.integers(2, 6))[1:-1]:
                cv2.line(art, (middle - w // 2, middle + int(y)), (middle + w // 2, middle + int(y)), ink, 5)
            art[:, middle - 10 : middle + 10] *= not gap
        else:
            stroke = (middle + rng.uniform(-reach, reach, (rng.integers(3, 7), 2))).astype(np.int32)
            cv2.polylines(art, [stroke], False, ink, line)
    if art.mean() < 32:
        return glyph(rng)
    face = np.zeros_like(art)
    if rng.random() < 0.18:
        size, gap = int(rng.integers(36, 46)), int(rng.integers(8, 14))
        small = cv2.resize(art, (size, size), interpolation=cv2.INTER_AREA)
        face[gap : gap + size, gap : gap + size] = small
        face[-gap - size : -gap, -gap - size : -gap] |= small
    else:
        gap = int(rng.integers(6, 17))
        face[gap:-gap, gap:-gap] = cv2.resize(art, (GLYPH - 2 * gap,) * 2, interpolation=cv2.INTER_AREA)
    return face.astype(np.float32) / 255


def _print(rng: Generator, art: Array, letters: int, row: int, width: float, height: float) -> None:
    """Print a word of this size, centred on a row."""
    line = np.zeros((60, 400), np.uint8)
    cv2.putText(line, _word(rng, letters), (5, 45), int(rng.integers(4)), 1.3, 255, int(rng.integers(2, 5)))
    x, y, w, h = cv2.boundingRect(line)
    word = cv2.resize(line[y : y + h, x : x + w], (int(width), int(height)), interpolation=cv2.INTER_AREA)
    top, left = row - len(word) // 2, (GLYPH - word.shape[1]) // 2
    art[top : top + len(word), left : left + word.shape[1]] = word


def stamp(rng: Generator) -> Array:
    """Small print across the middle of a face, such as a casino's serial number."""
    art = np.zeros((GLYPH, GLYPH), np.uint8)
    _print(rng, art, 3, GLYPH // 2, rng.uniform(36, 66), rng.uniform(10, 26))
    return np.ascontiguousarray(art.T).astype(np.float32) / 255 * rng.uniform(0.4, 1)


def logo(rng: Generator) -> Array:
    """A maker's name beside the pip of a one."""
    art = np.zeros((GLYPH, GLYPH), np.uint8)
    _print(rng, art, int(rng.integers(4, 9)), int(rng.integers(17, 26)), rng.uniform(50, 84), rng.uniform(11, 24))
    turn = cv2.getRotationMatrix2D((GLYPH / 2, GLYPH / 2), rng.choice([0, 45]), 1)
    return cv2.warpAffine(art, turn, (GLYPH, GLYPH)).astype(np.float32) / 255 * rng.uniform(0.4, 1)


def coin(rng: Generator) -> Array:
    """The relief of a coin or token: a rim, perhaps with beads, round a symbol."""
    art = (glyph(rng) * 255).astype(np.uint8)
    if rng.random() < 0.7:
        cv2.circle(art, (48, 48), int(rng.integers(36, 46)), 255, int(rng.integers(1, 5)))
    for angle in np.linspace(0, 2 * np.pi, rng.integers(12, 30)) if rng.random() < 0.4 else ():
        cv2.circle(art, (int(48 + 38 * np.cos(angle)), int(48 + 38 * np.sin(angle))), 2, 255, -1)
    return art.astype(np.float32) / 255


def bar(rng: Generator) -> Array:
    """Half of the line across a domino, along one side of a face."""
    art, gap = np.zeros((GLYPH, GLYPH), np.float32), int(rng.integers(4, 16))
    art[gap:-gap, -int(rng.integers(4, 9)) :] = 1
    return art
