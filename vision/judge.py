"""Looks closely at each candidate: is it a top face, what does it show, and does it lie flat and still?"""

import math
from dataclasses import replace

from vision.counter import confirmed, recounted
from vision.crops import Known, View, crop_answers, judged, top_of
from vision.finder import Spot
from vision.networks import SYMBOL, Array
from vision.top import Top

_QUICK_SAY = 0.08  # the share of a verdict that stays with the quick judge: too little to overrule the expert
_CERTAIN = 0.9985  # just below this, the quick judge is wrong about one face in a thousand
_LIKELY = 0.9  # down to this, the counter may confirm it
_NO_DIE = 0.01
_GLIMPSED = 0.1  # a face that is off the middle of its crop is underrated

_FIRST_VIEW = (View(rough=True),)
# These keep the picture upright, because from the side the top face is the upper one.
_FURTHER_VIEWS = (View(0.05, 0.94, mirror=-1), View(-0.1, 1.04))
_YET_MORE = (View(0.12, 0.86), View(-0.12, 0.9, mirror=-1))  # for a picture of which nothing is known
_ALL_ROUND = (View(0.4, mirror=-1), View(1.6), View(2.8, mirror=-1), View(4.5))


def judge(picture: Array, spots: list[Spot], known: Known) -> list[Top]:
    """The spots that may be dice. Quick judge and counter settle the plain ones, and the expert sees the rest."""
    if not spots:
        return []
    tops, doubtful = _first_opinions(picture, spots, known)
    views = _FURTHER_VIEWS if known.lean else _FURTHER_VIEWS + _YET_MORE
    for first, top in zip(doubtful, _second_opinions(picture, doubtful, views, known), strict=True):
        if top.real > 0.2 and not _is_framed(top, first.spot):
            (top,) = judged("expert", picture, [top.spot], views, known)
        else:
            top = replace(top, kinds=(1 - _QUICK_SAY) * top.kinds + _QUICK_SAY * first.kinds)
        if top.judged > _NO_DIE or top.on_edge:
            tops.append(top)
    tops = [recounted(picture, top) if _is_unclear(top, known) else top for top in tops]
    return [_checked_one(picture, top, known) if top.kind == 1 and top.real > 0.5 else top for top in tops]


def likeliest(picture: Array, spots: list[Spot], known: Known) -> list[Spot]:
    """The one of these spots that the quick judge best takes for a face, put where it sees that; or none."""
    tops = judged("judge", picture, spots, _FIRST_VIEW, known)
    faces = [top for top in tops if top.judged * top.certainty > _GLIMPSED]
    return [max(faces, key=lambda top: top.judged * top.certainty).spot] if faces else []


def _first_opinions(picture: Array, spots: list[Spot], known: Known) -> tuple[list[Top], list[Top]]:
    """The tops that are settled, and those that are doubtful."""
    settled, likely, doubtful = [], [], []
    for spot, top in zip(spots, judged("judge", picture, spots, _FIRST_VIEW, known), strict=True):
        flat = None if known.lean is None else known.flat(picture, spot)
        plain = _is_framed(top, spot) and _lies_well(top, flat)
        if plain and top.certainty > _CERTAIN:
            settled.append(top)
        elif plain and known.lean and top.certainty > _LIKELY:
            likely.append(top)
        elif not _is_junk(top):
            doubtful.append(top)
    for top, surer in zip(likely, confirmed(picture, likely), strict=True):
        if surer is None:
            doubtful.append(top)
        else:
            settled.append(surer)
    return settled, doubtful


def _second_opinions(picture: Array, firsts: list[Top], views: tuple[View, ...], known: Known) -> list[Top]:
    """The expert's. Where the lean is known, one view will do if it leaves no question."""
    spots = [top.spot for top in firsts]
    if known.lean is None:
        return judged("expert", picture, spots, views, known)
    seen = crop_answers("expert", picture, spots, views[:1], known)
    tops = [top_of(picture, *each) for each in zip(spots, seen, strict=True)]
    left = [n for n, top in enumerate(tops) if not _settles(top, firsts[n], known.flat(picture, spots[n]))]
    for n, more in zip(left, crop_answers("expert", picture, [spots[n] for n in left], views[1:], known), strict=True):
        tops[n] = top_of(picture, spots[n], seen[n] + more)
    return tops


def _settles(second: Top, first: Top, flat: complex) -> bool:
    """Whether this is plainly no die, plainly one that cannot be read, or the face that the quick judge took it for."""
    if second.judged < _NO_DIE or (second.real > 0.9 and max(second.moving, second.cocked) > 0.97):
        return True
    agreed = second.kind == first.kind and (1 - second.certainty) * (1 - first.certainty) < 3e-4
    return agreed and _is_framed(second, first.spot) and _lies_well(second, flat)


def _is_framed(top: Top, spot: Spot) -> bool:
    return math.hypot(top.x - spot.x, top.y - spot.y) < 0.14 * top.size and 0.8 < top.size / spot.size < 1.25


def _lies_well(top: Top, flat: complex | None) -> bool:
    """Whether this is beyond doubt a die that lies flat, still and in full view."""
    level = top.cocked < 0.08 and (flat is None or top.tilt_from(flat) + top.cocked < 0.13)
    return level and top.real > 0.98 and max(top.moving, top.hidden) < 0.3


def _is_unclear(top: Top, known: Known) -> bool:
    """Whether this is a sure die whose face is not. Photographs are harder, and in less of a hurry."""
    if known.lean is None:
        return top.real > 0.9 and top.certainty < 0.998
    return top.real > 0.9 and top.certainty < 0.98 and top.kind != SYMBOL and max(top.moving, top.cocked) < 0.7


def _checked_one(picture: Array, top: Top, known: Known) -> Top:
    """From the side, a face whose far edges melt into the floor can leave its farthest pip looking like a one."""
    if math.hypot(*top.lean) < (0.42 if known.lean is None else 0.52):
        return top
    x, y = top.below(0.35)
    (nearer,) = judged("expert", picture, [top.spot._replace(x=x, y=y)], _FIRST_VIEW, known)
    if nearer.kinds[2:4].max() < 0.7:
        return top
    return replace(nearer, kinds=0.3 * top.kinds + 0.7 * nearer.kinds)


def _is_junk(top: Top) -> bool:
    """The finder overlooks faint marks, and the quick judge takes a spinning die for a coin, so both have a say."""
    return top.judged < (0.001 if top.found >= 0.3 else 0.02 if top.solid else 0.08) and not top.on_edge


def outlined(picture: Array, top: Top, known: Known) -> Top:
    """The same face with its place and shape measured anew, by the expert."""
    (again,) = judged("expert", picture, [top.spot], _FURTHER_VIEWS, known)
    return replace(top, x=again.x, y=again.y, shape=again.shape, size=again.size)


def with_own_lean(picture: Array, top: Top) -> Top:
    """The same face with its lean measured anew, by a judge who is not told what to expect."""
    lean = complex(*top.lean)
    views = _ALL_ROUND if abs(lean) < 0.45 else _FURTHER_VIEWS
    (again,) = judged("expert", picture, [top.spot], [view.upright(lean) for view in views], Known())
    return replace(top, lean=again.lean)
