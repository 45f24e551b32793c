"""Follows dice from one reading to another by where they lie."""

import math
from collections.abc import Callable, Sequence

from vision import thresholds as t
from vision.reader import shown
from vision.reading import Die

Alike = Callable[[Die, Die, float], bool]  # an earlier die, a later one, and how many edges lie between them


def _pairs(before: Sequence[Die], after: Sequence[Die], dx: float, dy: float, alike: Alike) -> dict[int, int]:
    gaps = sorted(
        (math.hypot(new.x - old.x - dx, new.y - old.y - dy) / max(old.size, 1), i, j)
        for i, new in enumerate(after)
        for j, old in enumerate(before)
    )
    pairs: dict[int, int] = {}
    for gap, i, j in gaps:
        if gap > 1:
            break
        if i not in pairs and j not in pairs.values() and alike(before[j], after[i], gap):
            pairs[i] = j
    return pairs


def follow(before: Sequence[Die], after: Sequence[Die], alike: Alike, slide: float) -> dict[int, int]:
    """For each later die that is an earlier one, the index of that. All may have slid together by `slide` edges."""
    best = _pairs(before, after, 0, 0, alike)
    if len(best) == len(after):
        return best
    for new in after[:3]:
        for old in before:
            dx, dy = new.x - old.x, new.y - old.y
            if math.hypot(dx, dy) <= slide * old.size:
                pairs = _pairs(before, after, dx, dy, alike)
                if len(pairs) > max(len(best), min(len(after) - 1, len(after) // 2)):
                    best = pairs
    return best


def at_rest(before: Sequence[Die], after: Sequence[Die]) -> bool:
    """Whether the same dice lie in the same places, give or take the shake of a hand-held camera."""
    pairs = follow(before, after, lambda _old, _new, gap: gap < t.SHAKE, t.SHAKE_TOGETHER * (len(after) > 1))
    return len(pairs) == len(before) == len(after)


def _undisturbed(old: Die, new: Die, gap: float) -> bool:
    if shown(old) == shown(new):
        return gap < (t.BUMP if old.colour == new.colour else t.SAME_PLACE)
    return gap < t.SAME_PLACE and min(old.confidence, new.confidence) < t.SURE


def survivors(before: Sequence[Die], after: Sequence[Die]) -> dict[int, int]:
    """The dice that were not thrown: they show what they showed, at most a bump away from where they were."""
    return follow(before, after, _undisturbed, slide=min(t.BUMP * len(after), t.BUMP_TOGETHER))
