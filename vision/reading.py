"""What the reader is told, and what it answers."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Die:
    """One die: `value` for pips or a numeral, `face` for a symbol. `x`, `y` and `size` are its top's, in pixels.

    A symbol that was never taught has neither a value nor a face, and makes its reading unsure.
    """

    value: int | None
    face: str | None
    colour: str
    x: int
    y: int
    size: int
    confidence: float


@dataclass(frozen=True)
class Reading:
    """The dice from left to right. When unsure they are a best guess, and `reason` tells a player what to do."""

    status: Literal["ok", "unsure"]
    reason: str | None
    dice: tuple[Die, ...]
    ms: float


@dataclass(frozen=True)
class Expected:
    """What a roll must be: how many dice, and which values or symbols they can show. None allows any."""

    count: int | None = None
    faces: frozenset[int | str] | None = None
