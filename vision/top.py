"""A top face, and how far it is to be believed."""

import math
from dataclasses import dataclass, field, replace

from vision import thresholds as t
from vision.finder import Spot
from vision.networks import SYMBOL, Array


@dataclass(slots=True)
class Top:
    """A top face as the judge saw it. Change one only by `replace`: its last fields follow from the others."""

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
    judged: float = field(init=False)  # the chance that this is a die, by the judge alone
    kind: int = field(init=False)  # the likeliest face
    certainty: float = field(init=False)  # its odds, given that this is a die
    evidence: float = field(init=False)  # the logarithm of the odds that this is a die
    real: float = field(init=False)  # and the chance of that

    def __post_init__(self) -> None:
        no_die, *faces = self.kinds.tolist()
        best = max(faces)
        self.judged, self.kind, self.certainty = 1 - no_die, faces.index(best) + 1, best / max(sum(faces), 1e-12)
        self.evidence = self._weighed()
        self.real = 1 / (1 + math.exp(-self.evidence))

    def _weighed(self) -> float:
        """The finder sees more of the surroundings, so it has a say."""
        judged = min(max(self.judged, 1e-4), 1 - 1e-4)
        shows = max(self.certainty, self.moving, self.hidden, self.cocked)  # a die shows something
        found = max(self.found, t.STRONG * (self.kind != SYMBOL and self.certainty > t.PLAIN))  # no veto on plain pips
        odds = math.log(judged / (1 - judged)) + t.FINDER_SAY * math.log(found / t.EVEN)
        return odds + t.FACE_SAY * math.log(shows + 1e-30) - self.oddness

    @property
    def is_die(self) -> bool:
        return self.real > t.LIKELY

    @property
    def on_edge(self) -> bool:
        """Whether this is a plain face of pips on a die so steeply cocked that it has no top."""
        plain = self.kind != SYMBOL and self.certainty > t.PROBABLE and self.found * self.certainty > t.STRONG
        return plain and self.cocked > t.PROBABLE > self.moving

    @property
    def spot(self) -> Spot:
        return Spot(self.x, self.y, self.size, self.found, self.solid)

    def tilt_from(self, flat: complex) -> float:
        """Roughly the sine of the die's tilt, where a flat one has this lean."""
        return abs(complex(*self.lean.tolist()) - flat)

    def below(self, edges: float) -> tuple[float, float]:
        """The place so far under the middle of the face."""
        across, down = self.lean.tolist()
        return self.x - edges * across * self.size, self.y - edges * down * self.size

    def scaled(self, scale: float) -> "Top":
        return replace(self, x=self.x * scale, y=self.y * scale, shape=self.shape * scale, size=self.size * scale)
