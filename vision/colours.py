"""Names each die's colour from the judge's opinion and a measurement of its body."""

import colorsys
import math
from collections.abc import Sequence

from vision.networks import COLOURS
from vision.top import Top

# The hues, in degrees, that each name covers.
_HUES = {
    "red": (-15, 12),
    "orange": (14, 36),
    "wood": (20, 44),
    "yellow": (40, 66),
    "green": (70, 172),
    "blue": (180, 245),
    "purple": (252, 310),
    "pink": (305, 355),
}
_TINT = 0.22  # the most saturation that a white or black die has under a white lamp
_LAMP = 0.25  # and how much more a lamp of unknown colour can add


def colour_names(tops: Sequence[Top], balanced: bool) -> list[str]:
    """`balanced` says that the lamp's colour has been taken out. If not, the palest die shows how much it can be."""
    measured = [colorsys.rgb_to_hsv(*(top.body[::-1] + 4).tolist())[:2] for top in tops]
    lamp = 0.0 if balanced else min([_LAMP, *(saturation for _, saturation in measured)])
    return [_name(top, 360 * hue, saturation, lamp) for top, (hue, saturation) in zip(tops, measured, strict=True)]


def _name(top: Top, hue: float, saturation: float, lamp: float) -> str:
    if not _misfit(likeliest := COLOURS[top.colours.argmax()], hue, saturation, lamp):
        return likeliest
    odds = dict(zip(COLOURS, top.colours.tolist(), strict=True))
    return max(COLOURS, key=lambda name: math.log(odds[name] + 0.002) - _misfit(name, hue, saturation, lamp))


def _misfit(name: str, hue: float, saturation: float, lamp: float) -> float:
    if name not in _HUES:
        allowed = _TINT + lamp + (0.2 if name == "black" else 0)  # a black die mirrors the room
        return (max(saturation - allowed, 0) / 0.05) ** 2
    low, high = _HUES[name]
    off = max(abs((hue - (low + high) / 2 + 180) % 360 - 180) - (high - low) / 2, 0)
    return min((off * saturation / (5 + 20 * lamp)) ** 2, 12) + (max(0.2 - saturation, 0) / 0.07) ** 2
