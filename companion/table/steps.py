"""A game's log: each action with the state and the events that it gave. Only an amendment plays any again."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict

from companion.engine import (
    Draft,
    Event,
    Game,
    Pack,
    Played,
    Position,
    Result,
    Seat,
    StepMended,
    read_action,
    read_events,
    without_keys,
)

from .chapters import Chapters, Row, Source, Thrown
from .database import Database
from .splices import Splices, rows_of, step_of
from .stored import FAULTS, from_json, reading


class Entry(NamedTuple):
    """Row `n` as the log tells it. Step 0 is the set-up, and a `mended` one is not what was first entered."""

    n: int
    seat: Seat | None
    source: Source | None
    events: tuple[Event, ...]
    thrown: tuple[Thrown, ...] = ()
    splices: Splices = ()
    mended: bool = False

    @property
    def step(self) -> int:
        return step_of(self.splices, self.n)

    @property
    def is_mendable(self) -> bool:
        """Not the set-up, and not the line that records an amendment."""
        return bool(self.n) and not any(isinstance(event, StepMended) for event in self.events)

    @property
    def amid_amendment(self) -> bool:
        """A game never stands at such a row."""
        return bool(self.splices) and self.n < self.splices[-1].last

    @property
    def undone_to(self) -> int:
        return (self.splices[-1].first if self.splices and self.n == self.splices[-1].last else self.n) - 1

    def rows(self, first: int = 0, last: int | None = None) -> Iterator[range]:
        """Those that hold these steps of the story that leads here."""
        return rows_of(self.splices, first, self.step if last is None else last)

    def row_of(self, step: int) -> int:
        return next(self.rows(step, step)).start


class Stood(NamedTuple):
    """How a game stood after a step. `draft` is its pack, with the keys by which the owner's pack knows each entry."""

    entry: Entry
    position: Position[Any]
    result: Result | None
    draft: Draft | None


def as_row(entry: Entry, position: Position[Any], result: Result | None) -> Row:
    state = {name: value for name, value in asdict(position.state).items() if name != "pack"}
    parts = (position.action, entry.events, position.draws, result, state)
    action, events, draws, outcome, held = map(msgspec.json.encode, parts)
    return Row(
        entry.n,
        entry.seat,
        entry.source,
        entry.thrown,
        action,
        events,
        draws,
        outcome,
        held,
        entry.splices,
        entry.mended,
    )


class Steps(Chapters):
    def __init__(self, db: Database, game_id: str, game: Game[Any], seed: int) -> None:
        super().__init__(db, game_id)
        self._game, self._seed = game, seed

    def at(self, n: int) -> Stood:
        with reading(f"Step {n} of this game"):
            (row,) = self.rows(n, n)
            return self._stood(row, *self._pack(n))

    def every(self) -> Iterator[tuple[Row, Stood]]:
        """Redo included."""
        changes = {n for (n,) in self._db.rows("SELECT n FROM copies WHERE game = ?", self._id)}
        (last_chapter,) = self._db.row("SELECT max(first) FROM chapters WHERE game = ?", self._id)
        n, pack = 0, (None, None)
        for row in self.rows():
            if row.n != n:
                break
            with reading(f"Step {n} of this game"):
                pack = self._pack(n) if n in changes else pack  # type: ignore[assignment]
                stood = self._stood(row, *pack)
            yield row, stood
            n += 1
        if n <= (last_chapter or 0):
            self.at(n)

    def entries(self, first: int, last: int) -> list[Entry]:
        """Those that can be read."""
        found = []
        for row in self.rows(first, last):
            with suppress(*FAULTS):
                found.append(self._entry(row))
        return found

    def following(self, n: int) -> Entry | None:
        """What redo would bring back."""
        for entry in self.entries(n + 1, n + 1):
            return (
                next(iter(self.entries(last := entry.splices[-1].last, last)), None) if entry.amid_amendment else entry
            )
        return None

    def played(self, rows: Iterable[range]) -> Iterator[tuple[Row, Played]]:
        for some in rows:
            with reading("An earlier step of this game"):
                for _, row in zip(some, self.rows(some.start, some.stop - 1), strict=True):
                    yield row, Played(read_action(self._game, from_json(row.action)), row.seat, row.source == "app")

    def _entry(self, row: Row) -> Entry:
        events = read_events(self._game, from_json(row.events))
        return Entry(row.n, row.seat, row.source, events, row.thrown, row.splices, row.mended)

    def _pack(self, n: int) -> tuple[Pack | None, Draft | None]:
        if (found := self.copy(n)) is None or self._game.practice_pack is None:
            return None, None
        draft = from_json(found[1].draft)
        return msgspec.convert(without_keys(draft), type(self._game.practice_pack)), draft

    def _stood(self, row: Row, pack: Pack | None, draft: Draft | None) -> Stood:
        state = msgspec.convert(from_json(row.state) | ({"pack": pack} if pack else {}), self._game.state_type)
        position = Position(state, self._seed, msgspec.json.decode(row.draws, type=tuple[int, ...]))
        return Stood(self._entry(row), position, msgspec.json.decode(row.result, type=Result | None), draft)
