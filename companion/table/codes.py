"""The join code. It is kept outside the database, so that a printed card outlasts a loss and no backup holds it."""

import secrets
from contextlib import suppress
from pathlib import Path

from .files import save_file

_KEPT = "join-code"
_RETIRED = "retired-codes"
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another


def opening_code(folder: Path, given: str | None) -> str:
    """The code that was given, unless somebody has changed it for a new one; else the folder's own."""
    if given and not any(is_same(given, old) for old in _lines(folder / _RETIRED)):
        return given
    kept = next(iter(_lines(folder / _KEPT)), "")
    return kept if kept.isascii() and kept.isalnum() else new_code(folder)


def new_code(folder: Path, in_place_of: str | None = None) -> str:
    code = "".join(secrets.choice(_LETTERS) for _ in range(6))
    save_file(folder / _KEPT, f"{code}\n".encode())
    if in_place_of:
        save_file(folder / _RETIRED, "\n".join([*_lines(folder / _RETIRED), in_place_of, ""]).encode())
    return code


def is_same(typed: str, code: str) -> bool:
    return secrets.compare_digest(*(each.strip().casefold().encode(errors="replace") for each in (typed, code)))


def _lines(path: Path) -> list[str]:
    with suppress(OSError, UnicodeError):
        return path.read_text(encoding="utf-8-sig").split()
    return []
