"""Picture -> reading."""

import time
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision import reasons, symbols
from vision import thresholds as t
from vision.colours import colour_names
from vision.counter import numeral
from vision.crops import Known
from vision.doubts import first_doubt
from vision.judge import outlined
from vision.networks import NETWORKS, SYMBOL, Array, network
from vision.profile import Profile
from vision.reading import Die, Expected, Reading
from vision.scene import Scene, SceneFinder
from vision.top import Top

_Match = tuple[int | str | None, float]  # the likeliest numeral or taught symbol, and how far to trust it


@dataclass(frozen=True)
class RawReading:
    """A reading before it is held against what the game expects."""

    dice: tuple[Die, ...]
    doubt: str | None
    scene: Scene
    ms: float

    @property
    def blind(self) -> bool:
        """Whether the light may hide dice, and did not let a sure reading through."""
        return self.scene.light.blind and self.doubt is not None

    def reading(self, expected: Expected | None) -> Reading:
        return verdict(self.dice, self.doubt, expected, self.ms)


class Reader:
    """Reads the dice in pictures. One reader may serve several threads."""

    def __init__(self, profile: Profile | None = None, *, symbols_only: bool = False) -> None:
        """With `symbols_only`, the pictures are not from the profile's camera."""
        self._finder = SceneFinder(None if symbols_only else profile)
        self._symbols = symbols.Symbols(profile.symbols if profile else {})
        for name in NETWORKS:
            network(name)

    def read(self, picture: Array, expected: Expected | None = None) -> Reading:
        """Read an 8-bit B, G, R picture. `expected` can make a reading unsure, but never changes a value."""
        return self.read_raw(picture, expected).reading(expected)

    def read_raw(self, picture: Array, expected: Expected | None) -> RawReading:
        start = time.perf_counter()
        picture = as_bgr(picture)
        scene = self._finder.find(picture)
        kinds = [top.kind == SYMBOL for top in scene.tops if top.is_die]
        faces = (expected and expected.faces) or frozenset()
        awaited = {face for face in faces if isinstance(face, str)}
        of_symbols = bool(awaited) or sum(kinds) > min(len(kinds) / 2, 2)
        matches = [self._match(picture, top, scene.known, of_symbols, faces) for top in scene.tops]
        if of_symbols and (self._symbols or not awaited):
            scene = replace(scene, tops=[_weighed(*each) for each in zip(scene.tops, matches, strict=True)])
        real = [(top, match) for top, match in zip(scene.tops, matches, strict=True) if top.is_die]
        colours = colour_names([top for top, _ in real], balanced=scene.known.balance is not None)
        dice = tuple(_die(*die, colour, of_symbols) for die, colour in zip(real, colours, strict=True))
        doubt = first_doubt(scene, dice)
        if (untaught := awaited - self._symbols.names) and doubt in (None, reasons.UNTAUGHT, reasons.UNCLEAR):
            doubt = reasons.untaught(sorted(untaught))  # such a face can pass for a taught one
        return RawReading(dice, doubt, scene, (time.perf_counter() - start) * 1000)

    def _match(self, picture: Array, top: Top, known: Known, of_symbols: bool, faces: frozenset[int | str]) -> _Match:
        """A taught symbol goes before a numeral, unless the roll can have only values."""
        if top.real < t.POSSIBLE or (top.kinds[SYMBOL] < t.NEGLIGIBLE and not of_symbols):
            return None, 0.0
        kinds = {type(face) for face in faces} or {int, str}
        match = self._symbol(picture, top, known, of_symbols) if self._symbols else (None, 0.0)
        if int in kinds and (match[1] < t.SURE or str not in kinds):
            value, odds = numeral(picture, top)
            if odds > max(match[1] * (str in kinds), t.LIKELY):
                return value, odds
        return match

    def _symbol(self, picture: Array, top: Top, known: Known, of_symbols: bool) -> tuple[str | None, float]:
        """A doubtful one in a tray is tried again on the expert's outline, as the first may have been askew."""
        thorough = of_symbols and top.moving < t.LIKELY
        name, trust = self._symbols.name(picture, top, thorough)
        if thorough and known.in_tray and top.is_die and trust < t.SURE:
            again, better = self._symbols.name(picture, outlined(picture, top, known), thorough)
            if better > trust and (again == name or trust < t.LIKELY):
                return again, better
        return name, trust


def _weighed(top: Top, match: _Match) -> Top:
    """Among symbol dice, what bears a known mark is very likely a die, and a faint thing without one is not."""
    unmarked = match[1] < t.POSSIBLE and top.judged < t.LIKELY
    return replace(top, oddness=top.oddness - t.KNOWN_MARK * (match[1] > t.SURE) + t.NO_MARK * unmarked)


def _die(top: Top, match: _Match, colour: str, of_symbols: bool) -> Die:
    """Weigh pips against a symbol. Where the other dice show pips, a logo or a glint is likelier than a symbol."""
    face, likeness = match
    odds = [chance + 1e-9 for chance in top.kinds.tolist()[1:]]
    if not of_symbols and not isinstance(face, int):
        odds[-1] *= 1 if likeness > t.PLAIN else t.POSSIBLE
    elif likeness > t.LIKELY:
        odds[-1] = max(odds[-1], t.NEGLIGIBLE) * 1000**likeness
    else:  # among symbols, pips are more likely a symbol that is hard to see
        odds[-1] /= t.POSSIBLE
    kind, confidence = odds.index(max(odds)) + 1, max(odds) / sum(odds) * top.real
    place = round(top.x), round(top.y), round(top.size)
    if kind == SYMBOL and isinstance(face, int):
        return Die(face, None, colour, *place, round(confidence * likeness, 3))
    if kind == SYMBOL and not isinstance(face, int):
        return Die(None, face, colour, *place, round(confidence * likeness ** (1 if of_symbols else 10), 3))
    return Die(kind, None, colour, *place, round(confidence, 3))


def as_bgr(picture: Array) -> Array:
    channels = picture.shape[2] if picture.ndim == 3 else 1
    if picture.dtype != np.uint8 or picture.ndim not in (2, 3) or channels not in (1, 3, 4) or not picture.size:
        raise ValueError(f"A picture must be 8-bit grey, BGR or BGRA, not {picture.dtype} of shape {picture.shape}.")
    return (
        picture if channels == 3 else cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR if channels == 1 else cv2.COLOR_BGRA2BGR)
    )


def shown(die: Die) -> int | str | None:
    return die.face if die.value is None else die.value


def verdict(dice: tuple[Die, ...], doubt: str | None, expected: Expected | None, ms: float) -> Reading:
    """Hold the dice against what the game expects."""
    if doubt is None and expected is not None:
        faces = [face for die in dice if (face := shown(die)) is not None]
        if expected.count is not None and len(dice) != expected.count:
            doubt = reasons.wrong_count(len(dice), expected.count)
        elif expected.faces is not None:
            doubt = next((reasons.wrong_face(face) for face in faces if face not in expected.faces), None)
    return Reading("ok" if doubt is None else "unsure", doubt, dice, round(ms, 2))
