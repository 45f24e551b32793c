"""What a reader saw, and how it fits the dice that a game asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.engine import Dice, Die, Face, count


@dataclass(frozen=True)
class SeenDie:
    face: Face
    colour: str
    x: int = 0
    y: int = 0
    confidence: float = 1.0

    def document(self) -> dict[str, object]:
        shown = "face" if isinstance(self.face, str) else "value"
        return {shown: self.face, "colour": self.colour, "x": self.x, "y": self.y, "confidence": self.confidence}


@dataclass(frozen=True)
class Throw:
    """One reading. `doubt` is why the reader is unsure. The pictures are JPEG: marked, and as taken."""

    dice: tuple[SeenDie, ...]
    doubt: str | None = None
    picture: bytes = b""
    original: bytes = b""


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
            if die.face in wanted.each[place].faces:
                placed[place] = die
                left.remove(die)
    for die in sorted(left, key=lambda die: sum(die.face in each.faces for each in wanted.each)):
        free = [place for place, each in enumerate(wanted.each) if placed[place] is None and die.face in each.faces]
        if free:
            placed[min(free, key=lambda place: _reluctance(wanted.each[place], die))] = die
        elif doubt is None:
            doubt = f"A die shows {die.face}, which this roll cannot have."
    if len(seen) != len(wanted.each):
        doubt = f"This roll takes {count(len(wanted.each), 'die', 'dice')}, and I see {len(seen)}."
    return placed, doubt


def _reluctance(place: Die, die: SeenDie) -> tuple[bool, bool]:
    """A die left over prefers a place that asks for no colour, and a white die one that is labelled white."""
    return place.colour is not None, ("white" in place.label.lower()) != (die.colour == "white")
