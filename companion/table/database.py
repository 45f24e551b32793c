"""One SQLite connection behind one lock, and the one way to change it."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from .changes import Changes
from .errors import Damaged, DiskFull
from .schema import ROWS_OF, SCHEMA
from .stored import FAULTS, to_json

T = TypeVar("T")

_DISK_FAULTS = {sqlite3.SQLITE_FULL: "full", sqlite3.SQLITE_IOERR: "full or failing"}
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    """`path` may be ":memory:". A fault of the file is raised as `Damaged`, and one of the disk as `DiskFull`."""

    def __init__(self, path: Path | str, changes: Changes | None = None, *, read_only: bool = False) -> None:
        self.changes = changes or Changes()
        self.lock = self.changes.lock
        self._afterwards: list[Callable[[], object]] = []
        self._connect(f"{Path(path).resolve().as_uri()}?mode=ro" if read_only else path, uri=read_only)

    @property
    def format(self) -> int:
        return int(self.row("PRAGMA user_version")[0])

    @property
    def writes(self) -> int:
        """Grows with every change."""
        with self.lock:
            return self._db.total_changes

    def is_sound(self) -> bool:
        return bool(self.row("PRAGMA quick_check(1)")[0] == "ok")

    def create(self) -> "Database":
        with self.change():
            for statement in SCHEMA.split(";"):
                self.write(statement)
        return self

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self.lock, self._faults():
            return self._db.execute(sql, values).fetchall()

    def row(self, sql: str, *values: object) -> Any:
        return next(iter(self.rows(sql, *values)), None)

    def write(self, sql: str, *values: object) -> None:
        with self.change():
            self._db.execute(sql, values)

    def insert(self, table: str, **columns: object) -> None:
        self.write(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({_marks(columns)})", *columns.values())

    def insert_rows(self, table: str, rows: Sequence[Sequence[object]]) -> None:
        """Whole rows. One that is there already stays."""
        if rows:
            with self.change():
                self._db.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({_marks(rows[0])})", rows)

    def erase(self, kind: str, its_id: str) -> None:
        """Every row of one "game", "pack" or "picture"."""
        with self.change():
            for table, column in ROWS_OF[kind].items():
                self.write(f"DELETE FROM {table} WHERE {column} = ?", its_id)

    @contextmanager
    def change(self) -> Iterator[None]:
        """Holds the lock. All that is written inside reaches the disk, or none does; then listeners are told.

        An inner change joins the outermost.
        """
        with self.lock:
            if self._db.in_transaction:
                yield
                return
            with self.changes.making():
                try:
                    with self._faults():
                        self._db.execute("BEGIN IMMEDIATE")
                        yield
                        self._db.execute("COMMIT")
                finally:
                    self._db.rollback()
                    afterwards, self._afterwards = self._afterwards, []
                for follow in afterwards:
                    follow()

    def afterwards(self, follow: Callable[[], object]) -> None:
        """Keeps memory in step with the disk: `follow` runs, under the lock, only if the change under way is made."""
        with self.lock:
            if self._db.in_transaction:
                self._afterwards.append(follow)
            else:
                follow()

    def setting(self, name: str, default: T, kind: Any = None) -> T:
        """The default stands in for a value that is missing, or is not of this kind, which by default is its own."""
        row = self.row("SELECT value FROM settings WHERE name = ?", name)
        try:
            value: T = msgspec.json.decode(row["value"], type=kind or type(default))
        except FAULTS:
            return default
        return value

    def set(self, name: str, value: object) -> None:
        self.write("REPLACE INTO settings VALUES (?, ?)", name, to_json(value))

    def close(self) -> None:
        with self.lock:
            self._db.close()

    def _connect(self, path: Path | str, uri: bool = False) -> None:
        self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False, uri=uri)
        self._db.row_factory = sqlite3.Row
        self._db.text_factory = lambda text: text.decode(errors="replace")

    def _on_damage(self) -> Damaged:
        return Damaged("The database is damaged.")

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in _DAMAGE:
                raise self._on_damage() from error
            if state := _DISK_FAULTS.get(code):
                raise DiskFull(f"The disk is {state}, so nothing was saved. Free some space and try again.") from error
            raise


def _marks(values: Iterable[object]) -> str:
    return ", ".join("?" for _ in values)
