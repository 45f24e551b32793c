"""Looks closely at each candidate: is it a top face, what does it show, and does it lie flat and still?"""

import math
from dataclasses import replace

from vision._crops import Known, View, look
from vision._finder import Spot
from vision._networks import Array
from vision._top import Top

_QUICK_SAY = 0.08  # the share of a verdict that stays with the quick judge: too little to overrule the expert

_FIRST_LOOK = (View(),)
# These keep the picture upright, because from the side the top face is the upper one.
_FURTHER_LOOKS = (View(0.05, 0.94, mirror=-1), View(-0.1, 1.04))
_YET_MORE = (View(0.12, 0.86), View(-0.12, 0.9, mirror=-1))  # for a picture of which nothing is known
_ALL_ROUND = (View(0.4, mirror=-1), View(1.6), View(2.8, mirror=-1), View(4.5))


def judge(picture: Array, spots: list[Spot], known: Known) -> list[Top]:
    """The spots that may be dice. The quick judge settles the plain ones, and the expert looks at the rest."""
    tops, doubtful = [], []
    for spot, top in zip(spots, look("judge", picture, spots, _FIRST_LOOK, known), strict=True):
        if _is_framed(top, spot) and _is_beyond_doubt(top, None if known.lean is None else known.flat(picture, spot)):
            tops.append(top)
        elif not _is_junk(top):
            doubtful.append(top)
    looks = _FURTHER_LOOKS if known.lean else _FURTHER_LOOKS + _YET_MORE
    again = look("expert", picture, [top.spot for top in doubtful], looks, known)
    for first, top in zip(doubtful, again, strict=True):
        if top.real > 0.2 and not _is_framed(top, first.spot):
            (top,) = look("expert", picture, [top.spot], looks, known)
        else:
            top = replace(top, kinds=(1 - _QUICK_SAY) * top.kinds + _QUICK_SAY * first.kinds)
        if top.judged > 0.01 or top.on_edge:
            tops.append(top)
    return [_checked_one(picture, top, known) if top.kind == 1 and top.real > 0.5 else top for top in tops]


def _is_framed(top: Top, spot: Spot) -> bool:
    return math.hypot(top.x - spot.x, top.y - spot.y) < 0.14 * top.size and 0.8 < top.size / spot.size < 1.25


def _is_beyond_doubt(top: Top, flat: complex | None) -> bool:
    level = top.cocked < 0.08 and (flat is None or abs(complex(*top.lean.tolist()) - flat) < 0.2)
    return level and top.real > 0.98 and top.certainty > 0.9985 and max(top.moving, top.hidden) < 0.3


def _checked_one(picture: Array, top: Top, known: Known) -> Top:
    """From the side, a face whose far edges melt into the floor can leave its farthest pip looking like a one."""
    if math.hypot(*top.lean) < 0.42:
        return top
    x, y = top.below(0.35)
    (nearer,) = look("expert", picture, [top.spot._replace(x=x, y=y)], _FIRST_LOOK, known)
    if nearer.kinds[2:4].max() < 0.7:
        return top
    return replace(nearer, kinds=0.3 * top.kinds + 0.7 * nearer.kinds)


def _is_junk(top: Top) -> bool:
    """Both must say so: the finder overlooks faint marks, and the quick judge takes a spinning die for a coin."""
    return top.found < 0.3 and top.judged < (0.02 if top.solid else 0.08)


def with_own_lean(picture: Array, top: Top) -> Top:
    """The same face with its lean measured anew, by a judge who is not told what to expect."""
    lean = complex(*top.lean)
    looks = _ALL_ROUND if abs(lean) < 0.45 else _FURTHER_LOOKS
    (again,) = look("expert", picture, [top.spot], [view.upright(lean) for view in looks], Known())
    return replace(top, lean=again.lean)
