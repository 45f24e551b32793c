"""Builds a profile from pictures: the empty tray, some dice in it, and each symbol."""

import unicodedata
from collections.abc import Sequence

from msgspec import ValidationError, convert
from msgspec.structs import replace

from calibration import advice
from calibration.samples import Samples, clear_tops
from vision import Profile, reasons
from vision import thresholds as t
from vision.ink import face_of, ink, negative
from vision.networks import SYMBOL, Array
from vision.profile import MOST_EXAMPLES, MOST_SYMBOLS, WHOLE, Region, thumb_size
from vision.reader import as_bgr
from vision.scene import SceneFinder
from vision.symbols import Symbols
from vision.top import Top
from vision.tray import thumbnail

LONGEST_NAME = 40
_MOST_REMEMBERED = 200  # dice


class CalibrationError(ValueError):
    """A picture or a name that calibration cannot use. The message tells the player what to do."""


def checked_region(region: Sequence[float]) -> Region:
    try:
        left, top, right, bottom = convert(tuple(region), Region)
    except ValidationError as error:
        raise CalibrationError("The frame needs a left, top, right and bottom, each from 0 to 1.") from error
    if min(right - left, bottom - top) < 0.1:
        raise CalibrationError("The frame is too small. Draw it round the whole tray.")
    return left, top, right, bottom


class Calibration:
    """Starts from a picture of the empty tray. A picture that is refused changes nothing.

    `region` frames the tray: left, top, right and bottom, as shares of the picture. Dice outside it are ignored.
    """

    def __init__(self, empty: Array, region: Sequence[float] = WHOLE) -> None:
        empty = as_bgr(empty)
        height, width = empty.shape[:2]
        if min(width, height) < 64:
            raise CalibrationError(f"The picture is only {width} x {height} pixels, which is too small to show a tray.")
        thumb = thumbnail(empty, thumb_size(width, height))
        self._bare = Profile(width=width, height=height, empty=thumb.tobytes(), region=checked_region(region))
        self._finder = SceneFinder(self._bare)
        self._samples = Samples(_MOST_REMEMBERED)
        self._symbols: dict[str, tuple[bytes, ...]] = {}
        if any(top.real > t.PLAIN and top.found > t.FIRM for top in self._finder.find(empty).tops):
            raise CalibrationError("There are dice in the tray, and it should be empty. Take them out.")

    def sample(self, picture: Array) -> list[str]:
        """Learn the size, slant and light of dice in this tray. Returns advice on light, focus and distance."""
        picture = as_bgr(picture)
        tops, in_tray = self._find(picture)
        if not in_tray:
            raise CalibrationError(
                "This picture does not show the tray as the empty picture does. "
                "Take both with the same camera, without moving it."
            )
        self._samples.add(picture, tops, self._bare.width / picture.shape[1])
        return advice.advice(picture, tops)

    def teach(self, name: str, picture: Array) -> list[str]:
        """Learn a symbol from one or more dice that all show it. Teaching a name again adds to its examples."""
        name, picture = self._checked_name(name), as_bgr(picture)
        tops, in_tray = self._find(picture)
        if all(top.kinds[SYMBOL] < 1 - t.CERTAIN for top in tops):
            raise CalibrationError(f"These dice show pips, which need no teaching. Turn {name} up.")
        examples = _agreeing([ink(face_of(picture, top)) for top in tops if top.kinds[SYMBOL] >= 1 - t.CERTAIN], name)
        others = Symbols({other: taught for other, taught in self._symbols.items() if other != name})
        twins = [found[0][0] for example in examples if (found := others.likeness(example)) and found[0][1] > t.CLOSE]
        if 2 * len(twins) > len(examples):
            raise CalibrationError(f"This looks the same as {twins[0]}, which is already taught. Turn {name} up.")
        taught = (*self._symbols.get(name, ()), *(example.tobytes() for example in examples))
        self._symbols[name] = taught[-MOST_EXAMPLES:]
        if in_tray:
            self._samples.add(picture, tops, self._bare.width / picture.shape[1])
        return advice.advice(picture, tops)

    def profile(self) -> Profile:
        """All that has been learned so far."""
        return replace(self._samples.applied(self._bare), symbols=dict(self._symbols))

    def _checked_name(self, name: str) -> str:
        name = unicodedata.normalize("NFC", name.strip())
        if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
            raise CalibrationError(f"A symbol needs a name of 1 to {LONGEST_NAME} printable characters.")
        if name not in self._symbols and len(self._symbols) >= MOST_SYMBOLS:
            raise CalibrationError(f"A profile holds at most {MOST_SYMBOLS} symbols.")
        return name

    def _find(self, picture: Array) -> tuple[list[Top], bool]:
        scene = SceneFinder(self.profile()).find(picture)
        if not any(top.real > t.PLAIN for top in scene.tops):  # these dice may be of quite another size
            scene = self._finder.find(picture)
        tops = clear_tops(scene)
        if scene.light.poor:
            raise CalibrationError(scene.light.reason)
        if scene.hand:
            raise CalibrationError(reasons.HAND)
        if not tops:
            raise CalibrationError("No die is in clear view. Put some in the tray, and check the light and the focus.")
        return tops, scene.in_tray


def _agreeing(examples: list[Array], name: str) -> list[Array]:
    """The examples that are like most of the others. A frame along the rim turns some into their negative."""
    if len(examples) < 2:
        return examples
    singles = [Symbols({name: [example.tobytes(), negative(example).tobytes()]}) for example in examples]
    friends = [[other for other in examples if single.likeness(other)[0][1] > t.AKIN] for single in singles]
    most = max(friends, key=len)
    if 2 * len(most) <= len(examples):
        raise CalibrationError(f"These dice do not all show the same symbol. Turn {name} up on each.")
    return most
