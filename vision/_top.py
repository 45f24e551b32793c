"""A top face, and how far it is to be believed."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from vision._finder import Spot
from vision._networks import SYMBOL, Array

SMEARED = 0.25  # in a tray, what may be moving is taken to be


@dataclass(frozen=True)
class Top:
    """A top face as the judge saw it."""

    x: float
    y: float
    shape: Array  # takes a unit square to the face, in pixels, up to a rotation
    size: float
    lean: Array  # in edges
    kinds: Array  # the odds of: no die, 1 to 6 pips, a symbol
    colours: Array  # the odds of each name
    body: Array  # the B, G, R of most of the face
    cocked: float
    moving: float
    hidden: float
    found: float  # the finder's score
    solid: bool  # as its spot has it
    oddness: float = 0.0  # the logarithm of the odds against it, from how unlike the other dice it is

    @property
    def judged(self) -> float:
        """The chance that this is a die, by the judge alone."""
        return 1 - float(self.kinds[0])

    @cached_property
    def evidence(self) -> float:
        """The logarithm of the odds that this is a die. The finder sees more of the surroundings, so it has a say."""
        judged = min(max(self.judged, 1e-4), 1 - 1e-4)
        shows = max(self.certainty, self.moving, self.hidden, self.cocked)  # a die shows something
        found = max(self.found, 0.3 * (self.kind != SYMBOL and self.certainty > 0.98))  # but no veto on plain pips
        return math.log(judged / (1 - judged)) + 4 * math.log(found / 0.42) + 2.5 * math.log(shows) - self.oddness

    @cached_property
    def real(self) -> float:
        """The chance that this is a die at all."""
        return 1 / (1 + math.exp(-self.evidence))

    @cached_property
    def kind(self) -> int:
        return int(self.kinds[1:].argmax()) + 1

    @cached_property
    def certainty(self) -> float:
        """The odds of `kind`, given that this is a die."""
        faces: list[float] = self.kinds.tolist()[1:]
        return max(faces) / max(sum(faces), 1e-12)

    @property
    def on_edge(self) -> bool:
        """Whether this is a plain face of pips on a die so steeply cocked that it has no top."""
        plain = self.kind != SYMBOL and self.certainty > 0.8 and self.found * self.certainty > 0.33
        return plain and self.cocked > 0.7 > self.moving

    @property
    def spot(self) -> Spot:
        return Spot(self.x, self.y, self.size, self.found, self.solid)

    def below(self, edges: float) -> tuple[float, float]:
        """The place so far under the middle of the face."""
        across, down = self.lean.tolist()
        return self.x - edges * across * self.size, self.y - edges * down * self.size

    def scaled(self, scale: float) -> "Top":
        return replace(self, x=self.x * scale, y=self.y * scale, shape=self.shape * scale, size=self.size * scale)
