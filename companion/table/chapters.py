"""A game's log as it is stored: each step whole, and `LENGTH` of them compressed together, as each is like the last."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from companion.engine import Face, Seat

from .database import Database
from .splices import Splices
from .stored import FAULTS, deflated, inflated

LENGTH = 32

#: Where an outcome came from. `corrected` is a camera's or a photograph's reading that a player amended.
Source: TypeAlias = Literal["camera", "photo", "corrected", "hand", "app"]


class Thrown(Struct, frozen=True, array_like=True):
    """One die of a roll. `label` is its colour, or else what the game calls it."""

    face: Face
    label: str
    sides: tuple[Face, ...]


class PastThrow(Struct, frozen=True, array_like=True):
    """The dice of step `n`."""

    n: int
    seat: Seat | None
    source: Source | None
    dice: tuple[Thrown, ...]


class Row(Struct, frozen=True, array_like=True):
    """The bytes are JSON, parsed only for the steps that are looked at. The state is without its pack."""

    n: int
    seat: Seat | None
    source: Source | None
    thrown: tuple[Thrown, ...]
    action: bytes
    events: bytes
    draws: bytes
    result: bytes
    state: bytes
    splices: Splices = ()
    mended: bool = False


class Copy(Struct, frozen=True, array_like=True):
    """The game's own copy of its pack from some step on, and what that step taught the owner's pack. Both are JSON."""

    draft: bytes
    lesson: bytes = b"null"

    def packed(self) -> bytes:
        return deflated(msgspec.msgpack.encode(self))


def packed(game_id: str, rows: Iterable[Row]) -> Iterator[tuple[str, int, bytes, bytes]]:
    """Rows of the table `chapters`. The throws are kept apart too, so that statistics need not open every step."""
    for number, chapter in groupby(rows, lambda row: row.n // LENGTH):
        steps = list(chapter)
        throws = [PastThrow(row.n, row.seat, row.source, row.thrown) for row in steps if row.thrown]
        yield game_id, number * LENGTH, *(deflated(msgspec.msgpack.encode(each)) for each in (throws, steps))  # type: ignore[misc]


def _throws_in(blob: bytes) -> list[PastThrow]:
    with suppress(*FAULTS):
        return msgspec.msgpack.decode(inflated(blob), type=list[PastThrow])
    return []


@lru_cache(maxsize=8)
def _rows_in(blob: bytes) -> Sequence[Row]:
    with suppress(*FAULTS):
        return msgspec.msgpack.decode(inflated(blob), type=list[Row])
    return ()


class Chapters:
    """The steps of a damaged chapter are not there."""

    def __init__(self, db: Database, game_id: str) -> None:
        self._db, self._id = db, game_id

    def rows(self, first: int = 0, last: int = 2**31) -> Iterator[Row]:
        query = "SELECT steps FROM chapters WHERE game = ? AND first BETWEEN ? AND ? ORDER BY first"
        chapters = self._db.rows(query, self._id, first - LENGTH + 1, last)
        return (row for (blob,) in chapters for row in _rows_in(blob) if first <= row.n <= last)

    def throws(self, rows: Iterable[range]) -> Iterator[PastThrow]:
        """Newest first."""
        query = "SELECT throws FROM chapters WHERE game = ? AND first BETWEEN ? AND ? ORDER BY first DESC"
        for some in reversed(list(rows)):
            for (blob,) in self._db.rows(query, self._id, some.start - LENGTH + 1, some.stop - 1):
                yield from (throw for throw in reversed(_throws_in(blob)) if throw.n in some)

    def copy(self, n: int) -> tuple[int, Copy] | None:
        """The copy of the pack that step `n` has, and the step that brought it."""
        row = self._db.row("SELECT n, copy FROM copies WHERE game = ? AND n <= ? ORDER BY n DESC LIMIT 1", self._id, n)
        return row and (row["n"], msgspec.msgpack.decode(inflated(row["copy"]), type=Copy))

    def put(self, rows: Sequence[Row]) -> None:
        """In place of any redo."""
        n = rows[0].n
        first = n - n % LENGTH
        chapters = list(packed(self._id, [*self.rows(first, n - 1), *rows]))
        self._db.write("DELETE FROM chapters WHERE game = ? AND first >= ?", self._id, first)
        self._db.write("DELETE FROM copies WHERE game = ? AND n >= ?", self._id, n)
        self._db.insert_rows("chapters", chapters)

    def put_copy(self, n: int, copy: Copy) -> None:
        self._db.write("REPLACE INTO copies VALUES (?, ?, ?)", self._id, n, copy.packed())
