"""Settles between top faces that are too close together for all of them to be dice."""

import math
from dataclasses import replace

from vision import thresholds as t
from vision.top import Top


def apart(tops: list[Top], wary: bool) -> list[Top]:
    """Two top faces cannot overlap, so of two that do, the likelier stays. If both look cocked, it is.

    If `wary`, a likely face that is only too close to another stays too, as one that may be a die.
    """
    kept: list[Top] = []
    crowded: list[Top] = []
    for top in sorted(tops, key=lambda top: -top.real * (0.8 + 0.2 * top.found)):
        rival = next((n for n, other in enumerate(kept) if _clashes(top, other)), None)
        if rival is None:
            kept.append(top)
        elif top.on_edge and top.is_die and top.cocked > kept[rival].cocked > t.MAYBE:
            kept[rival] = replace(kept[rival], cocked=top.cocked)
        elif wary and top.is_die and all(_gap(top, other) > t.CROWDED for other in kept):
            crowded.append(replace(top, oddness=top.oddness + top.evidence + 0.3))  # just under even odds
    return kept + crowded


def _clashes(top: Top, surer: Top) -> bool:
    """A face that is not quite sure must also keep clear of the other die's sides."""
    if top.real > t.PLAIN and top.certainty > t.SURE:
        return _gap(top, surer) < t.OVERLAPPING
    x, y = surer.below(0.5)
    return _gap(top, surer) < t.CLEAR_OF or math.hypot(top.x - x, top.y - y) < t.OVERLAPPING * surer.size


def _gap(one: Top, other: Top) -> float:
    """The distance between two faces' middles, in edges of the larger and allowing for the slant of the view."""
    (xx, xy), (_, yy) = (one if one.size > other.size else other).shape.tolist()
    dx, dy = one.x - other.x, one.y - other.y
    return math.hypot(yy * dx - xy * dy, xx * dy - xy * dx) / max(float(xx * yy - xy * xy), 1e-6)
