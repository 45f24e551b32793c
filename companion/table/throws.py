"""What a reader saw, and how it fits the dice that a game asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from companion.engine import Dice, Die, Face, count


class SeenDie(Protocol):
    """A die as the reader gives it: with a `value`, a symbol as its `face`, or neither if that is unknown."""

    @property
    def value(self) -> int | None: ...
    @property
    def face(self) -> str | None: ...
    @property
    def colour(self) -> str: ...
    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...
    @property
    def confidence(self) -> float: ...


def shown(die: SeenDie) -> Face:
    return die.value or die.face or "unknown"


def as_written(die: SeenDie) -> dict[str, object]:
    """In the API, and in a misread's note."""
    shows = {"value" if die.value else "face": shown(die)}
    return {**shows, "colour": die.colour, "x": die.x, "y": die.y, "confidence": die.confidence}


@dataclass(frozen=True)
class Throw:
    """One reading. `doubt` is why the reader is unsure. The pictures are JPEG: marked, and as taken.

    `on_confirm` is told the faces that were played, and must not wait.
    """

    dice: tuple[SeenDie, ...]
    doubt: str | None = None
    picture: bytes = b""
    original: bytes = b""
    on_confirm: Callable[[tuple[Face, ...]], None] | None = None


def fit(wanted: Dice, seen: Sequence[SeenDie]) -> tuple[list[SeenDie | None], str | None]:
    """The seen dice in the order asked for, with None where none fits, and what is wrong with the throw."""
    placed: list[SeenDie | None] = [None] * len(wanted.each)
    left, doubt = list(seen), None
    for colour in dict.fromkeys(die.colour for die in wanted.each if die.colour):
        places = [place for place, die in enumerate(wanted.each) if die.colour == colour]
        found = [die for die in left if die.colour == colour]
        if len(found) != len(places):
            doubt = f"This roll has {count(len(places), f'{colour} die', f'{colour} dice')}, and I see {len(found)}."
        for place, die in zip(places, found, strict=False):
            if shown(die) in wanted.each[place].faces:
                placed[place] = die
                left.remove(die)
    for die in sorted(left, key=lambda die: sum(shown(die) in each.faces for each in wanted.each)):
        free = [place for place, each in enumerate(wanted.each) if placed[place] is None and shown(die) in each.faces]
        if free:
            placed[min(free, key=lambda place: _reluctance(wanted.each[place], die))] = die
        elif doubt is None:
            doubt = f"A die shows {shown(die)}, which this roll cannot have."
    if len(seen) != len(wanted.each):
        doubt = f"This roll takes {count(len(wanted.each), 'die', 'dice')}, and I see {len(seen)}."
    return placed, doubt


def _reluctance(place: Die, die: SeenDie) -> tuple[bool, bool]:
    """A die left over prefers a place that asks for no colour, and a white die one that is labelled white."""
    return place.colour is not None, ("white" in place.label.lower()) != (die.colour == "white")
