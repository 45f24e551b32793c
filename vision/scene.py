"""Everything that one picture shows, before any verdict on it."""

from dataclasses import dataclass, field, replace

import numpy as np

from vision.crops import Known
from vision.hands import fingers, holds, reaches_in, sleeve
from vision.lean import fitted_lean, lean_from_above, tilts
from vision.networks import Array
from vision.profile import WHOLE, Profile, Region
from vision.search import Search, usual_edge
from vision.top import Top
from vision.tray import STILL, Tray, thumbnail

_DARK = 22  # of 255: a picture whose brightest part is below this
_SPECKS = 6  # it takes so many pixels of a thumbnail to make such a part


@dataclass(frozen=True)
class Scene:
    tops: list[Top] = field(default_factory=list)
    tilts: list[float] = field(default_factory=list)
    hand: bool = False
    held: bool = False  # whether a die lies in or against that hand
    dark: bool = False
    blot: bool = False  # whether something in the tray is too blurred to judge
    known: Known = field(default_factory=Known)
    moved: bool = False  # whether the picture should show the calibrated tray, and does not

    @property
    def in_tray(self) -> bool:
        return self.known.in_tray


class SceneFinder:
    """Searches pictures, with what a profile knows wherever they show its tray."""

    def __init__(self, profile: Profile | None) -> None:
        self._rig = None if profile is None else (profile, Tray(profile))

    def find(self, picture: Array) -> Scene:
        height, width = picture.shape[:2]
        if self._rig is not None:
            profile, tray = self._rig
            if abs(width * profile.height / (height * profile.width) - 1) < 0.02:
                thumb = thumbnail(picture, tray.size)
                warp = STILL if _is_dark(thumb) else tray.locate(thumb)
                if warp is not None and (width == profile.width or not tray.bare):
                    return _calibrated(picture, profile, tray, thumb, warp)
                # A picture of another size is from another camera: a phone, say.
                return replace(anywhere(picture), moved=width == profile.width)
        return anywhere(picture)


def _is_dark(thumb: Array) -> bool:
    """The first count, of channels, is the quicker, and settles all but the darkest pictures."""
    lit = thumb > _DARK
    return bool(np.count_nonzero(lit) < 3 * _SPECKS and np.count_nonzero(lit.any(axis=2)) < _SPECKS)


def anywhere(picture: Array) -> Scene:
    """What a picture shows, knowing nothing of its camera."""
    height, width = picture.shape[:2]
    whole = slice(0, height), slice(0, width)
    search = Search(picture, whole, Known())
    tops, hands = search.at_any_size(), search.hands
    edge, sure = usual_edge(tops), [top for top in tops if top.real > 0.9]
    rough = lean_from_above(sure, width, height)
    if edge and rough and max(tilts(sure, rough, width, height)) > 0.7:  # a side may have passed for a top
        tops = Search(picture, whole, Known(lean=rough)).at_size(edge)
    lean = fitted_lean([top for top in tops if top.real > 0.9], width, height)
    hand = reaches_in(hands > 0.7, (edge or width / 14) * hands.shape[1] / width, least=3)
    return Scene(
        tops,
        [0.85 * tilt for tilt in tilts(tops, lean, width, height)],  # a fit to few dice is trusted less
        hand=hand is not None,
        held=holds(hand, tops, (0, 0, width, height)),
        dark=_is_dark(thumbnail(picture, (96, 96))),
    )


def _window(region: Region, shift: list[float], width: int, height: int) -> tuple[slice, slice]:
    shifts = [0.0] * 4 if region == WHOLE else shift * 2
    left, top, right, bottom = (min(max(side + by, 0), 1) for side, by in zip(region, shifts, strict=True))
    return slice(int(top * height), int(bottom * height) + 1), slice(int(left * width), int(right * width) + 1)


def _calibrated(picture: Array, profile: Profile, tray: Tray, thumb: Array, warp: Array) -> Scene:
    height, width = picture.shape[:2]
    shift = tray.shift(warp)
    rows, columns = _window(profile.region, shift, width, height)
    framed = picture[rows, columns]
    change = tray.change(thumb, warp, width)
    known = Known(profile.balance, profile.lean, in_tray=True)
    search = Search(picture, (rows, columns), known, change)
    inside = _window(profile.region, shift, *tray.size)
    busy = change.busy()[inside]
    tops = search.at_any_size() if profile.edge is None else search.at_size(profile.edge * width, busy)
    hands, edge = search.hands, usual_edge(tops) or (profile.edge or 1 / 14) * width
    hand = fingers(hands > 0.1, busy, edge * hands.shape[1] / framed.shape[1])
    blot, dark = False, _is_dark(thumb[inside])
    if hand is None and not dark:
        places = change.unexplained(edge, [top for top in tops if top.real > 0.5])
        places = [(x, y) for x, y in places if columns.start <= x < columns.stop and rows.start <= y < rows.stop]
        tops, blot = search.also_at(places, edge, tops), any(change.is_blot(picture, *at, edge) for at in places)
        hand = sleeve(change.strange([top for top in tops if top.real > 0.5])[inside], edge * change.scale)
    lean = profile.lean or fitted_lean([top for top in tops if top.real > 0.9], width, height)
    return Scene(
        tops,
        tilts(tops, lean, width, height),
        hand=hand is not None,
        held=holds(hand, tops, (columns.start, rows.start, framed.shape[1], framed.shape[0])),
        dark=dark,
        blot=blot,
        known=known,
    )
