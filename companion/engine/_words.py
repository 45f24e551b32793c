"""Small pieces of English that every game's sentences need."""

import unicodedata
from collections.abc import Iterable, Sequence

from ._errors import Invalid

LONGEST_NAME = 40


def count(number: int, one: str, many: str | None = None) -> str:
    """`count(2, "chip")` is "2 chips"."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(things: Iterable[object], last: str = "and") -> str:
    """`listed("abc")` is "a, b and c"."""
    words = [str(thing) for thing in things]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def tidy(text: str) -> str:
    """Typed text in one form, however the keyboard or editor spelled its accents and spaces."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(char for char in spaced if unicodedata.category(char) != "Cc" and char not in "\ufeff\u200b").strip()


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
