"""What dice in a tray show of it: their size, their lean, and the colour of the lamp."""

from collections import deque
from collections.abc import Sequence
from statistics import median

import numpy as np
from msgspec.structs import replace

from calibration import advice
from vision import Profile
from vision import thresholds as t
from vision.judge import with_own_lean
from vision.lean import fitted_lean
from vision.networks import COLOURS, Array
from vision.scene import Scene
from vision.search import sure_tops
from vision.top import Top


def clear_tops(scene: Scene) -> list[Top]:
    """The dice that are fit to learn from."""
    return [top for top in sure_tops(scene.tops) if max(top.moving, top.hidden) < t.LIKELY and top.cocked < t.SURE]


class Samples:
    """Remembers the last so many dice."""

    def __init__(self, most: int) -> None:
        self._dice: deque[Top] = deque(maxlen=most)
        self._whites: deque[Array] = deque(maxlen=most)

    def __len__(self) -> int:
        return len(self._dice)

    def add(self, picture: Array, tops: Sequence[Top], scale: float = 1) -> None:
        """`scale` takes the picture to the profile's size."""
        self._dice.extend(with_own_lean(picture, top).scaled(scale) for top in tops)
        for top in tops:
            if top.colours[COLOURS.index("white")] > t.MAYBE:
                pixels = advice.face(picture, top).reshape(-1, 3)
                lightest = pixels[np.argsort(pixels.sum(axis=1))[len(pixels) // 2 :]]
                self._whites.append(lightest.mean(axis=0) + 1)

    def applied(self, profile: Profile) -> Profile:
        """The profile with all that these dice say."""
        dice = list(self._dice)
        return replace(
            profile,
            edge=min(max(median(top.size for top in dice) / profile.width, 0.002), 1) if dice else profile.edge,
            lean=fitted_lean(dice, profile.width, profile.height) or profile.lean,
            balance=self._balance() or profile.balance,
        )

    def _balance(self) -> tuple[float, float, float] | None:
        """Most of the way to making the palest dice white: they may be ivory, and wood can pass for white."""
        if not self._whites:
            return None
        tints = sorted((white / white.min() for white in self._whites), key=lambda tint: float(tint.max()))
        tint = tints[len(tints) // 4]
        blue, green, red = np.clip(tint**-0.8, 0.6, 1).round(3).tolist()
        return blue, green, red
