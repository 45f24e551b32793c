"""A reading that waits to be confirmed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from companion.engine import Dice, Face, Seat

from .throws import SeenDie, Throw, shown


@dataclass(frozen=True)
class Pending:
    """`placed` is the throw in the order asked for, with None where no die fits. `reason` is why it is unsure."""

    id: str
    game_id: str
    seat: Seat
    awaited: Dice
    source: Literal["camera", "photo"]
    throw: Throw
    placed: list[SeenDie | None]
    reason: str | None
    correction: tuple[Face | None, ...] | None = None

    @property
    def status(self) -> Literal["ok", "unsure"]:
        return "unsure" if self.reason else "ok"

    @property
    def dice(self) -> Sequence[SeenDie]:
        return [die for die in self.placed if die] if self.fits else self.throw.dice

    @property
    def wanted(self) -> Dice:
        return self.awaited.sized(len(self.roll))

    @property
    def read(self) -> tuple[Face | None, ...]:
        return tuple(shown(die) if die else None for die in self.placed)

    @property
    def roll(self) -> tuple[Face | None, ...]:
        """What Confirm would play."""
        return self.read if self.correction is None else self.correction

    @property
    def fits(self) -> bool:
        """Whether the throw, as it was read, can be this roll."""
        return None not in self.placed and len(self.placed) == len(self.throw.dice)

    @property
    def complete(self) -> bool:
        return self.fits if self.correction is None else None not in self.correction

    @property
    def corrected(self) -> bool:
        return self.correction is not None and not (self.fits and self.correction == self.read)

    def with_faces(self, given: tuple[Face | None, ...]) -> "Pending":
        """None leaves a die as it stands. The reader's doubt ends once every die has a face."""
        standing = self.roll if len(given) == len(self.roll) else (None,) * len(given)
        faces = tuple(old if new is None else new for old, new in zip(standing, given, strict=True))
        self.awaited.sized(len(faces)).check(faces)
        doubt = (self.reason or "A die has no face yet.") if None in faces else None
        return replace(self, correction=faces, reason=doubt)
