"""Looks closely at each candidate: is it a top face, what does it show, and does it lie flat and still?"""

import math
from dataclasses import replace

from vision import thresholds as t
from vision.counter import confirmed, recounted
from vision.crops import Known, View, crop_answers, judged, top_of
from vision.finder import Spot
from vision.networks import SYMBOL, Array
from vision.top import Top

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
        if top.real > t.MAYBE and not _is_framed(top, first.spot):
            (top,) = judged("expert", picture, [top.spot], views, known)
        else:
            top = replace(top, kinds=(1 - t.QUICK_SAY) * top.kinds + t.QUICK_SAY * first.kinds)
        if top.judged > t.NEGLIGIBLE or top.found > t.STRONG:
            tops.append(top)
    tops = [recounted(picture, top) if _is_unclear(top, known) else top for top in tops]
    if known.lean:
        tops = [_unprompted(picture, top, known) for top in tops]
    return [_checked_one(picture, top, known) if top.kind == 1 and top.is_die else top for top in tops]


def likeliest(picture: Array, spots: list[Spot], known: Known) -> list[Spot]:
    """The one of these spots that the quick judge best takes for a face, put where it sees that; or none."""
    tops = judged("judge", picture, spots, _FIRST_VIEW, known)
    faces = [top for top in tops if top.judged * top.certainty > t.POSSIBLE]
    return [max(faces, key=lambda top: top.judged * top.certainty).spot] if faces else []


def _first_opinions(picture: Array, spots: list[Spot], known: Known) -> tuple[list[Top], list[Top]]:
    """The tops that are settled, and those that are doubtful."""
    settled, likely, doubtful = [], [], []
    for spot, top in zip(spots, judged("judge", picture, spots, _FIRST_VIEW, known), strict=True):
        flat = None if known.lean is None else known.flat(picture, spot)
        plain = _is_framed(top, spot) and _lies_well(top, flat)
        if plain and top.certainty > t.CERTAIN:
            settled.append(top)
        elif plain and known.lean and top.certainty > t.SURE:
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
    if second.judged < t.NEGLIGIBLE or (second.real > t.SURE and max(second.moving, second.cocked) > t.PLAIN):
        return True
    agreed = second.kind == first.kind and second.certainty > t.PLAIN
    return agreed and _is_framed(second, first.spot) and _lies_well(second, flat)


def _is_framed(top: Top, spot: Spot) -> bool:
    centred = math.hypot(top.x - spot.x, top.y - spot.y) < t.OFF_CENTRE * top.size
    return centred and t.within(top.size / spot.size, t.FRAMED)


def _lies_well(top: Top, flat: complex | None) -> bool:
    """Whether this is beyond doubt a die that lies flat, still and in full view."""
    level = top.cocked < t.POSSIBLE and (flat is None or top.tilt_from(flat) + top.cocked < t.LEVEL)
    return level and top.real > t.PLAIN and max(top.moving, top.hidden) < t.MAYBE


def _is_unclear(top: Top, known: Known) -> bool:
    """Whether this is a sure die whose face is not. Photographs are harder, and in less of a hurry."""
    if known.lean is None:
        return top.real > t.SURE and top.certainty < t.CERTAIN
    readable = top.kind != SYMBOL and max(top.moving, top.cocked) < t.PROBABLE
    return readable and top.real > t.SURE and top.certainty < t.PLAIN


def _unprompted(picture: Array, top: Top, known: Known) -> Top:
    """Told the lean, a judge expects a shape too. So pips that it doubts are judged as in a photograph as well."""
    doubted = top.real > t.MAYBE and top.real * top.certainty < t.SURE and top.kinds[SYMBOL] < t.PROBABLE
    if doubted and max(top.moving, top.cocked) < t.MAYBE:
        for again in judge(picture, [top.spot], known._replace(lean=None)):
            if again.kind != SYMBOL and again.real * again.certainty > t.SURE:
                return replace(top, kinds=again.kinds)
    return top


def _checked_one(picture: Array, top: Top, known: Known) -> Top:
    """From the side, a face whose far edges melt into the floor can leave its farthest pip looking like a one."""
    if math.hypot(*top.lean) < t.FROM_THE_SIDE:
        return top
    x, y = top.below(1 / 3)
    (nearer,) = judged("expert", picture, [top.spot._replace(x=x, y=y)], _FIRST_VIEW, known)
    if nearer.kinds[2:4].max() < t.PROBABLE:
        return top
    return replace(nearer, kinds=(1 - t.PROBABLE) * top.kinds + t.PROBABLE * nearer.kinds)


def _is_junk(top: Top) -> bool:
    """The finder overlooks faint marks, and the quick judge takes a spinning die for a coin, so both have a say."""
    return top.found < t.STRONG and top.judged < (t.NEGLIGIBLE if top.solid else t.POSSIBLE) and not top.on_edge


def outlined(picture: Array, top: Top, known: Known) -> Top:
    """The same face with its place and shape measured anew, by the expert."""
    (again,) = judged("expert", picture, [top.spot], _FURTHER_VIEWS, known)
    return replace(top, x=again.x, y=again.y, shape=again.shape, size=again.size)


def with_own_lean(picture: Array, top: Top) -> Top:
    """The same face with its lean measured anew, by a judge who is not told what to expect."""
    lean = complex(*top.lean)
    views = _ALL_ROUND if abs(lean) < t.FROM_THE_SIDE else _FURTHER_VIEWS
    (again,) = judged("expert", picture, [top.spot], [view.upright(lean) for view in views], Known())
    return replace(top, lean=again.lean)
