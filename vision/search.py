"""Finds the dice in a picture, at a known size or at any. The dice of one picture are all of about one size."""

import math
from collections.abc import Iterable
from dataclasses import replace
from statistics import median

from vision import thresholds as t
from vision.apart import apart
from vision.change import Change
from vision.crops import Known
from vision.finder import Spot, candidates, distinct
from vision.judge import judge, likeliest
from vision.networks import FINDER_EDGE, SYMBOL, Array
from vision.top import Top

Window = tuple[slice, slice]

_FIRST = 320  # the long side at which dice of unknown size are sought first
_LARGEST = 960
# If that finds too little: further zooms, each with the least and the most pixels of an edge that it answers for.
_OTHER_ZOOMS = ((0.15, 12, 99), (0.26, 16, 99), (0.42, 12, 99), (2, 0, 26))
# A spot and six places around it, in edges.
_AROUND = [(0.0, 0.0)] + [
    (t.CROWDED * math.cos(n * math.pi / 3), t.CROWDED * math.sin(n * math.pi / 3)) for n in range(6)
]


def usual_edge(tops: list[Top]) -> float | None:
    """The size of the most convincing die, and of those like it."""
    sure = sure_tops(tops)
    if not sure:
        return None
    best = max(sure, key=_conviction)
    return median(top.size for top in sure if t.within(top.size / best.size, t.ALIKE))


def sure_tops(tops: list[Top]) -> list[Top]:
    return [top for top in tops if top.real > t.SURE]


def _conviction(top: Top) -> float:
    """A speck can pass for a one and a pattern for a symbol, but little passes for several pips."""
    return top.found * top.real * top.certainty * (t.PROBABLE if top.kind in (1, SYMBOL) else 1)


def _alike(tops: list[Top], edge: float | None, in_tray: bool) -> list[Top]:
    """Doubt whatever is unlike the dice that are plain to see: in size, or as one symbol among pips."""
    if edge is not None:
        among_pips = {top.kind == SYMBOL for top in tops if _plain(top)} == {False}
        tops = [
            replace(top, oddness=_oddness(top, edge, among_pips, in_tray))
            for top in tops
            if t.within(top.size / edge, t.AT_ALL_ALIKE if _plain(top) else t.ALIKE)
        ]
    return sorted(apart(tops, wary=in_tray), key=lambda top: top.x)


def _oddness(top: Top, edge: float, among_pips: bool, in_tray: bool) -> float:
    """A smear has no size to go by. But outside a tray, most are glare or a background that is out of focus."""
    smear = top.moving > (t.MAYBE if in_tray else t.LIKELY)
    unlike = min((math.log(top.size / edge) / t.SIZE_SPREAD) ** 2, t.ODD_SIZE)
    if not in_tray:  # what may as well be still is weighed both ways, so that it is doubted and not left out
        unlike = -math.log((1 - top.moving) * math.exp(-unlike) + top.moving * math.exp(-t.ODD_BLUR))
    elif smear:
        unlike = 0
    unlike += t.ODD_CUT_OFF * (top.hidden > t.LIKELY and not in_tray)
    symbol = top.kind == SYMBOL and top.certainty > t.LIKELY
    return unlike + (among_pips and symbol) * t.ODD_SYMBOL[not smear and top.judged < t.SURE]


def _plain(top: Top) -> bool:
    return top.real > t.PLAIN and top.found > t.FIRM and top.certainty > t.SURE


def _disproves(small: Top, large: Top) -> bool:
    """From afar, dice in a tray look just like pips on a die. And from close by, a pip can look like a one."""
    inside = math.hypot(small.x - large.x, small.y - large.y) < t.OVERLAPPING * large.size
    return (
        inside
        and small.size < t.PIP_SIZED * large.size
        and small.real > t.SURE
        and small.found > t.FIRM
        and (small.kind != 1 or small.kinds[0] < max(large.kinds[0], 1 - t.CERTAIN))
    )


def _is_clear(spot: Spot, others: Iterable[Spot | Top], distance: float) -> bool:
    return all(math.hypot(spot.x - other.x, spot.y - other.y) > distance for other in others)


def _in_a_tray(spots: list[Spot], change: Change) -> list[Spot]:
    """The empty tray is a second witness: a weak spot counts for more where it has changed, and else for nothing.

    Within an edge of another spot there is no room for a die, and the change is that one's side or shadow.
    """
    kept: list[Spot] = []
    for spot in spots:
        alone = all(math.hypot(spot.x - other.x, spot.y - other.y) > other.size for other in kept)
        if spot.score >= t.WEAK:
            kept.append(spot)
        elif change.shows(spot.x, spot.y) and (alone or spot.score >= t.CLEAR):
            kept.append(spot._replace(score=t.WEAK) if alone else spot)
    return [spot._replace(solid=change.is_solid(spot.x, spot.y)) for spot in kept]


class Search:
    """Searches one window of a picture. `hands` is then a coarse map of the window."""

    hands: Array

    def __init__(self, picture: Array, window: Window, known: Known, change: Change | None = None) -> None:
        self._picture, self._window, self._known, self._change = picture, window, known, change
        self._seen: list[Spot] = []
        self._length = max(picture[window].shape[:2])

    def at_size(self, edge: float, busy: Array | None = None) -> list[Top]:
        """`busy` is a coarse mask of the parts of the window that are worth searching."""
        tops = judge(self._picture, self._spots(self._scale(edge), busy), self._known)
        found = usual_edge(tops) or next((spot.size for spot in self._seen if spot.score > t.STRONG), edge)
        if busy is not None and not t.within(self._scale(edge) / self._scale(found), t.ONE_SEARCH):
            tops = self._again(tops, found, busy)
        edge = usual_edge(tops) or edge
        if self._change is not None:
            tops += self._beside(tops, edge)
        return _alike(tops, edge, self._known.in_tray)

    def also_at(self, places: list[tuple[float, float]], edge: float, tops: list[Top]) -> list[Top]:
        """These tops, and any at places where something lies that the finder passed over."""
        spots = [Spot(x, y, edge, t.WEAK, solid=True) for x, y in places]
        more = judge(
            self._picture, [spot for spot in spots if _is_clear(spot, self._seen, t.SAME_PLACE * edge)], self._known
        )
        return _alike(tops + more, edge, in_tray=True) if more else tops

    def at_any_size(self) -> list[Top]:
        """From about a sixtieth of the picture's length to most of it."""
        scale = min(_FIRST / self._length, 2)
        tops = judge(self._picture, self._spots(scale), self._known)
        hands = self.hands
        if not any(_plain(top) and top.kind != 1 for top in tops) and sum(map(_plain, tops)) < 3:
            others = [
                spot
                for zoom, least, most in _OTHER_ZOOMS
                if scale * zoom < 1.5
                for spot in self._spots(scale * zoom)
                if least < spot.size * scale * zoom < most and spot.score > t.CLEAR
            ]
            others = distinct(others)
            tops += judge(self._picture, others[:20], self._known)
            if not any(top.is_die for top in tops):
                tops += self._closer(others[:4])
        tops = [top for top in tops if not any(_disproves(other, top) for other in tops)]
        edge = usual_edge(tops)
        if edge is not None and not t.within(edge * scale, t.FINDABLE):
            tops += judge(self._picture, self._spots(self._scale(edge, FINDER_EDGE)), self._known)
        self.hands = hands
        return _alike(tops, edge, self._known.in_tray)

    def _again(self, tops: list[Top], edge: float, busy: Array) -> list[Top]:
        """The plain ones of these tops, and the rest sought anew: another game's dice may be of another size."""
        plain = [top for top in tops if _plain(top) and t.within(top.size / edge, t.DIE_SIZED)]
        spots = [spot for spot in self._spots(self._scale(edge), busy) if _is_clear(spot, plain, t.SAME_PLACE * edge)]
        return plain + judge(self._picture, spots, self._known)

    def _beside(self, tops: list[Top], edge: float) -> list[Top]:
        """Dice that the finder just missed: it can mark a side, the seam of two dice, or a printed frame as a top."""
        sure, spots = sure_tops(tops), []
        for spot in self._seen:
            if spot.score > t.STRONG and _is_clear(spot, sure, t.CROWDED * edge):
                around = [spot._replace(x=spot.x + dx * edge, y=spot.y + dy * edge, size=edge) for dx, dy in _AROUND]
                spots += likeliest(
                    self._picture, [at for at in around if _is_clear(at, sure, t.CLEAR_OF * edge)], self._known
                )
        return [top for top in judge(self._picture, distinct(spots), self._known) if top.judged > t.SURE]

    def _closer(self, spots: list[Spot]) -> list[Top]:
        """Plain pips at these spots, in case the finder took a die and its surroundings for a larger die."""
        tops = judge(self._picture, [spot._replace(size=0.7 * spot.size) for spot in spots], self._known)
        return [top for top in tops if top.kind not in (1, SYMBOL) and top.real > t.SURE]

    def _scale(self, edge: float, pixels: float = t.BEST_EDGE) -> float:
        """What gives this edge so many pixels, unless that makes the window too large."""
        return min(pixels / edge, _LARGEST / self._length)

    def _spots(self, scale: float, busy: Array | None = None) -> list[Spot]:
        rows, columns = self._window
        spots, self.hands = candidates(self._picture[self._window], scale, t.FAINT if self._change else t.CLEAR, busy)
        spots = [Spot(x + columns.start, y + rows.start, size, score) for x, y, size, score, _ in spots]
        self._seen = distinct(_in_a_tray(spots, self._change) if self._change else spots)
        return self._seen
