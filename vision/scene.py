"""Everything that one picture shows, before any verdict on it."""

from dataclasses import dataclass, field, replace

import cv2

from vision import thresholds as t
from vision.change import Change
from vision.crops import Known
from vision.hands import fingers, holds, reaches_in, sleeve
from vision.lean import fitted_lean, lean_from_above, tilts
from vision.light import Light, light_of
from vision.networks import Array
from vision.profile import Profile, Region, shifted
from vision.search import Search, sure_tops, usual_edge
from vision.top import Top
from vision.tray import STILL, Tray, thumbnail


@dataclass(frozen=True)
class Scene:
    tops: list[Top] = field(default_factory=list)
    tilts: list[float] = field(default_factory=list)
    hand: bool = False
    held: bool = False  # whether a die lies in or against that hand
    light: Light = field(default_factory=Light)
    strangers: int = 0  # things in the tray as large as a die, that were not found to be dice
    blot: bool = False  # whether something in the tray is too blurred to judge
    known: Known = field(default_factory=Known)
    moved: bool = False  # whether the picture should show the calibrated tray, and does not

    @property
    def in_tray(self) -> bool:
        return self.known.in_tray


class SceneFinder:
    """Searches pictures, with what a profile knows wherever they show its tray."""

    def __init__(self, profile: Profile | None) -> None:
        self._rig = (profile, Tray(profile)) if profile and profile.empty else None

    def find(self, picture: Array) -> Scene:
        height, width = picture.shape[:2]
        if self._rig is None or abs(width * self._rig[0].height / (height * self._rig[0].width) - 1) > 0.02:
            return anywhere(picture)
        profile, tray = self._rig
        thumb = thumbnail(picture, tray.size)
        gain = tray.gain(thumb)
        own = width == profile.width  # a picture of another size may be from another camera: a phone, say
        light = light_of(thumb[_window(profile.region, [0, 0], *tray.size)], float(gain.mean()) if own else None)
        if light.boost > 1:
            picture, thumb = (cv2.convertScaleAbs(each, alpha=light.boost) for each in (picture, thumb))
            gain = tray.gain(thumb)
        warp = STILL if light.poor else tray.locate(thumb, gain)
        if warp is None or (tray.bare and not own):
            return replace(anywhere(picture), moved=own and profile.framed, light=light)
        scene = _calibrated(picture, profile, tray, warp, tray.change(thumb, warp, gain, width))
        return replace(scene, light=light, hand=scene.hand and not light.poor)  # the tray itself can pass for one


def anywhere(picture: Array) -> Scene:
    """What a picture shows, knowing nothing of its camera."""
    height, width = picture.shape[:2]
    light = light_of(thumbnail(picture, (96, 96)))
    if light.boost > 1:
        picture = cv2.convertScaleAbs(picture, alpha=light.boost)
    whole = slice(0, height), slice(0, width)
    search = Search(picture, whole, Known())
    tops, hands = search.at_any_size(), search.hands
    edge, sure = usual_edge(tops), sure_tops(tops)
    rough = lean_from_above(sure, width, height)
    steepest = t.FROM_THE_SIDE + t.COCKED_IN_TRAY  # beyond this, a side may have passed for a top
    if edge and rough and max(tilts(sure, rough, width, height)) > steepest:
        tops = Search(picture, whole, Known(lean=rough)).at_size(edge)
    lean = fitted_lean(sure_tops(tops), width, height)
    hand = reaches_in(hands > t.SKIN, (edge or width / 14) * hands.shape[1] / width, least=t.HAND)
    return Scene(
        tops,
        tilts(tops, lean, width, height),
        hand=hand is not None,
        held=holds(hand, tops, (0, 0, width, height)),
        light=light,
    )


def _dice(tops: list[Top]) -> list[Top]:
    return [top for top in tops if top.is_die]


def _window(region: Region, shift: list[float], width: int, height: int) -> tuple[slice, slice]:
    left, top, right, bottom = shifted(region, shift)
    return slice(int(top * height), int(bottom * height) + 1), slice(int(left * width), int(right * width) + 1)


def _calibrated(picture: Array, profile: Profile, tray: Tray, warp: Array, change: Change) -> Scene:
    height, width = picture.shape[:2]
    shift = tray.shift(warp)
    rows, columns = _window(profile.region, shift, width, height)
    framed = picture[rows, columns]
    known = Known(profile.balance, profile.lean, in_tray=True)
    search = Search(picture, (rows, columns), known, change)
    inside = _window(profile.region, shift, *tray.size)
    busy = change.busy()[inside]
    tops = search.at_any_size() if profile.edge is None else search.at_size(profile.edge * width, busy)
    hands, edge = search.hands, usual_edge(tops) or (profile.edge or 1 / 14) * width
    skin = hands > (t.SKIN_IN_TRAY if profile.framed else t.SKIN_ON_TABLE)
    hand = fingers(skin, busy, edge * hands.shape[1] / framed.shape[1])
    blot, places = False, []
    if hand is None:
        places = change.unexplained(edge, _dice(tops))
        places = [(x, y) for x, y in places if columns.start <= x < columns.stop and rows.start <= y < rows.stop]
        tops, blot = search.also_at(places, edge, tops), any(change.is_blot(picture, *at, edge) for at in places)
        if profile.framed:
            hand = sleeve(change.strange(_dice(tops))[inside], edge * change.scale)
    if hand is None and not _dice(tops) and busy.any():  # these dice may be of quite another size
        tops = _dice(search.at_any_size()) or tops
    lean = profile.lean or fitted_lean(sure_tops(tops), width, height)
    return Scene(
        tops,
        tilts(tops, lean, width, height),
        hand=hand is not None,
        held=holds(hand, tops, (columns.start, rows.start, framed.shape[1], framed.shape[0])),
        strangers=len(places),
        blot=blot,
        known=known,
    )
