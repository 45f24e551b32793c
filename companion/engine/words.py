"""Small pieces of English that every game's sentences need."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from .errors import Invalid

LONGEST_NAME = 40
#: A terminal's colour codes, controls other than spaces, and the marks that would turn a whole sentence around.
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_UNITS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def count(number: int, one: str, many: str | None = None) -> str:
    """`count(2, "chip")` is "2 chips"."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def spoken(face: int | str) -> str:
    """A number or a symbol for the ear: `spoken(21)` is "twenty-one"."""
    if isinstance(face, str):
        return face.replace("-", " ")
    if not 0 <= face < 100:
        return f"minus {spoken(-face)}" if face < 0 else str(face)
    return _UNITS[face] if face < 20 else f"{_TENS[face // 10 - 2]}-{_UNITS[face % 10]}".removesuffix("-zero")


def listed(things: Iterable[object], last: str = "and") -> str:
    """`listed("abc")` is "a, b and c"."""
    words = [str(thing) for thing in things]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def tidy(text: str) -> str:
    """Typed text in one form, however the keyboard or editor spelled its accents and spaces."""
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", text)).split())


def player_names(typed: Sequence[str]) -> tuple[str, ...]:
    """Tidy the names, and refuse those that a table could not tell apart."""
    names = tuple(tidy(name) for name in typed)
    for seat, name in enumerate(names):
        if not name:
            raise Invalid(f"Player {seat + 1} has no name.")
        if len(name) > LONGEST_NAME:
            raise Invalid(f"Player {seat + 1}'s name is longer than {LONGEST_NAME} characters.")
        if name.casefold() in (earlier.casefold() for earlier in names[:seat]):
            raise Invalid(f"Two players are called {name}. Add a letter to one of them.")
    return names
