"""Paints a felt tray from above, and dice in any position on or over it."""

from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware import Frame

Floats = NDArray[np.floating[Any]]

WIDTH, HEIGHT = 800, 600
RIM = 30
DIE = 66  # pixels along an edge
ROUNDING = 0.24  # of half an edge
TEXTURE = 96
LIGHT = np.array([-0.30, -0.36, 0.88])  # towards the lamp; z is towards the camera

_DARK, _PALE = (30, 28, 28), (240, 243, 245)
COLOURS = {  # body and pips, as blue, green, red
    "white": ((228, 236, 240), _DARK),
    "black": ((36, 33, 33), _PALE),
    "red": ((44, 38, 200), _PALE),
    "orange": ((34, 132, 242), _DARK),
    "yellow": ((52, 208, 240), _DARK),
    "green": ((84, 178, 62), _PALE),
    "blue": ((196, 92, 34), _PALE),
    "purple": ((164, 58, 120), _PALE),
}

_DIAGONAL = [(-1, -1), (1, 1)]
_CORNERS = [*_DIAGONAL, (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _DIAGONAL,
    3: [*_DIAGONAL, (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


@dataclass(frozen=True)
class Die:
    """`value` is up when `roll` is 0. It is turned by `spin`, then rolled about a level axis towards `heading`."""

    value: int
    colour: str
    x: float
    y: float
    spin: float
    heading: float = 0.0
    roll: float = 0.0
    lift: float = 0.0  # above the felt, in edges


def empty_tray(random: np.random.Generator) -> Frame:
    """Green felt in a wooden frame, under a lamp to the upper left."""
    y, x = np.mgrid[:HEIGHT, :WIDTH].astype(np.float32)

    def grain(across: int, down: int) -> Floats:
        coarse = random.standard_normal((down, across), dtype=np.float32)
        return cast(Floats, cv2.resize(coarse, (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC))

    def depth(shift: float) -> Floats:
        return -_box(x - WIDTH / 2 - shift, y - HEIGHT / 2 - shift, WIDTH / 2 - RIM, HEIGHT / 2 - RIM, 26)

    inside = depth(0)
    nap = 1 + 0.028 * grain(500, 375) + 0.010 * grain(70, 52) + 0.012 * grain(10, 8)
    wall_shadow = 1 - 0.42 * np.exp(-np.maximum(depth(5), 0) / 11)
    felt = (nap * wall_shadow)[..., None] * np.array([66, 98, 30])
    along_top = np.minimum(y, HEIGHT - y) < np.minimum(x, WIDTH - x)
    figure = 1 + 0.075 * np.where(along_top, grain(9, 280), grain(370, 7))
    bevel = 1 + 0.22 * np.exp(-((inside + 5) ** 2) / 12) - 0.3 * np.exp(-(inside**2) / 5)
    wood = (figure * bevel)[..., None] * np.array([44, 76, 118])
    lamp = 1.08 - 0.5 * (((x - 350) / WIDTH) ** 2 + ((y - 260) / WIDTH) ** 2)
    picture = _mix(wood, felt, np.clip(inside + 0.5, 0, 1)) * lamp[..., None]
    return cast(Frame, np.clip(picture, 0, 255).astype(np.uint8))


def paint(tray: Frame, dice: list[Die]) -> Frame:
    picture = tray.copy()
    for die in sorted(dice, key=lambda die: die.lift):
        reach = round(DIE * (1.1 + 0.7 * die.lift))
        left, top = max(round(die.x) - reach, 0), max(round(die.y) - reach, 0)
        right, bottom = min(round(die.x) + reach, WIDTH), min(round(die.y) + reach, HEIGHT)
        if left < right and top < bottom:
            patch = picture[top:bottom, left:right]
            patch[:] = np.clip(_paint_die(patch.astype(np.float32), die, np.array([die.x - left, die.y - top])), 0, 255)
    return picture


def _paint_die(patch: Floats, die: Die, centre: Floats) -> Floats:
    size = patch.shape[1], patch.shape[0]
    half = DIE / 2 * (1 + 0.22 * die.lift)
    axis = np.array([-np.sin(die.heading), np.cos(die.heading), 0.0])
    turn = cv2.Rodrigues(axis * die.roll)[0] @ cv2.Rodrigues(np.array([0.0, 0.0, die.spin]))[0]
    corners = (np.array(list(product((-1, 1), repeat=3))) @ turn.T)[:, :2] * half * (1 - ROUNDING) + centre

    shadow = cv2.blur(_outline(corners + 5 + 20 * die.lift, half * ROUNDING, size), (11, 11))
    patch = patch * (1 - 0.55 / (1 + die.lift) * shadow)[..., None]
    body = np.array(COLOURS[die.colour][0], np.float32)
    patch = _mix(patch, body * 0.74, _outline(corners, half * ROUNDING, size))

    side, other = [value for value in (1, 2, 3) if value not in (die.value, 7 - die.value)]
    for index, value in enumerate((side, other, die.value)):
        normal, across, down = (turn[:, (index + step) % 3] for step in range(3))
        if normal[2] < 0:
            normal, value = -normal, 7 - value
        if normal[2] < 0.08:
            continue
        stretch = np.column_stack([across[:2], down[:2]]) * half * 2 / TEXTURE
        origin = centre + normal[:2] * half * 0.94 - stretch @ np.full(2, (TEXTURE - 1) / 2)
        face = cv2.warpAffine(_face(value, die.colour), np.column_stack([stretch, origin]), size).astype(np.float32)
        brightness = 0.56 + 0.5 * max(float(normal @ LIGHT), 0)
        patch = patch * (1 - face[..., 3:]) + face[..., :3] * brightness
    return patch


def _outline(corners: Floats, radius: float, size: tuple[int, int]) -> Floats:
    """How much of each pixel a cube with rounded edges covers."""
    hull = cv2.convexHull(np.round(corners * 16).astype(np.int32))
    mask = np.zeros(size[::-1], np.uint8)
    cv2.fillConvexPoly(mask, hull, (255,), cv2.LINE_AA, shift=4)
    cv2.polylines(mask, [hull], True, (255,), round(2 * radius) - 1, cv2.LINE_AA, shift=4)
    return mask.astype(np.float32) / 255


@cache
def _face(value: int, colour: str) -> Floats:
    """Blue, green, red and cover, the colours already multiplied by the cover so that edges blend cleanly."""
    body, ink = (np.array(shade) for shade in COLOURS[colour])
    steps = (np.arange(TEXTURE) + 0.5) * 2 / TEXTURE - 1
    x, y = np.meshgrid(steps, steps)
    face = (1 - 0.02 * (x * x + y * y))[..., None] * body
    for column, row in _PIPS[value]:
        distance = np.hypot(x - 0.5 * column, y - 0.5 * row)
        hollow = ink * 0.9 + (26 * np.clip(distance / 0.175, 0, 1) ** 2 - 12)[..., None]
        face = _mix(face, hollow, np.clip((0.175 - distance) / 0.03 + 0.5, 0, 1))
    cover = np.clip(-_box(x, y, 0.99, 0.99, 0.34) / 0.13, 0, 1)[..., None]
    return np.concatenate([face * cover, cover], axis=2).astype(np.float32)


def _box(x: Floats, y: Floats, half_width: float, half_height: float, radius: float) -> Floats:
    """Distance to the edge of a rounded rectangle, negative inside."""
    across, down = np.abs(x) - half_width + radius, np.abs(y) - half_height + radius
    outside = np.hypot(np.maximum(across, 0), np.maximum(down, 0))
    return cast(Floats, outside + np.minimum(np.maximum(across, down), 0) - radius)


def _mix(under: Floats, over: Floats, cover: Floats) -> Floats:
    return cast(Floats, under + (over - under) * cover[..., None])
