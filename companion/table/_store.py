"""The SQLite file: opening it, its schema, transactions and settings."""

import fcntl
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from ._errors import DiskFull, StoreError

FILE_NAME = "table.sqlite3"
FORMAT = 1

_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, game TEXT NOT NULL, options TEXT NOT NULL,
    seed TEXT NOT NULL, pack_id TEXT, started TEXT NOT NULL,
    version INTEGER NOT NULL, head INTEGER NOT NULL, asked TEXT NOT NULL, players TEXT NOT NULL, result TEXT
);
CREATE TABLE steps (
    game TEXT NOT NULL, n INTEGER NOT NULL, seat INTEGER, action TEXT NOT NULL, source TEXT, events TEXT NOT NULL,
    draws TEXT NOT NULL, result TEXT NOT NULL, pack_from INTEGER NOT NULL, state TEXT NOT NULL, pack TEXT,
    PRIMARY KEY (game, n)
);
CREATE TABLE keys (key TEXT NOT NULL, game TEXT NOT NULL, PRIMARY KEY (key, game)) WITHOUT ROWID;
CREATE TABLE phones (token TEXT PRIMARY KEY, code TEXT NOT NULL, names TEXT NOT NULL, named INTEGER NOT NULL);
CREATE TABLE seats (
    game TEXT NOT NULL, seat INTEGER NOT NULL, phone TEXT NOT NULL, PRIMARY KEY (game, seat, phone)
) WITHOUT ROWID;
CREATE TABLE packs (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, game TEXT NOT NULL, name TEXT NOT NULL,
    version INTEGER NOT NULL, content TEXT NOT NULL
);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
COMMIT;
"""


def to_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def from_json(text: str | None) -> Any:
    return None if text is None else msgspec.json.decode(text)


class Store:
    """One connection behind one lock. Whoever holds `lock` is the table's only writer."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.lock = threading.RLock()
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._claim = (folder / "table.lock").open("a")
        except OSError as error:
            raise StoreError(f"{folder} cannot hold the table's data: {error.strerror}.") from None
        try:
            fcntl.flock(self._claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
            self._db = _connect(folder / FILE_NAME)
        except BaseException as error:
            self._claim.close()
            if isinstance(error, BlockingIOError):
                raise StoreError(f"Another table is running on {folder}. Stop it, or choose another folder.") from None
            raise

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self.lock:
            return self._db.execute(sql, values).fetchall()

    def row(self, sql: str, *values: object) -> Any:
        return next(iter(self.rows(sql, *values)), None)

    def write(self, sql: str, *values: object) -> None:
        with self.transaction():
            self._db.execute(sql, values)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of the writes inside reach the disk before this ends, or none does. Inner ones join the outermost."""
        with self.lock:
            if self._db.in_transaction:
                yield
                return
            try:
                self._db.execute("BEGIN IMMEDIATE")
                yield
                self._db.execute("COMMIT")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                    raise DiskFull("The disk is full, so nothing was saved. Free some space and try again.") from error
                raise
            finally:
                self._db.rollback()

    def setting(self, name: str, default: Any = None) -> Any:
        row = self.row("SELECT value FROM settings WHERE name = ?", name)
        return default if row is None else from_json(row["value"])

    def set(self, name: str, value: Any) -> None:
        self.write("REPLACE INTO settings VALUES (?, ?)", name, to_json(value))

    def close(self) -> None:
        with self.lock:
            self._db.close()
            self._claim.close()


def _connect(path: Path) -> sqlite3.Connection:
    try:
        db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        db.row_factory = sqlite3.Row
        (found,) = db.execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            db.close()
            raise StoreError(f"{path} was written by a newer release (format {found}). Upgrade to open it.")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")  # with NORMAL, a power cut can roll back an acknowledged action
        if found == 0:
            db.executescript(_SCHEMA)
    except sqlite3.Error as error:
        raise StoreError(f"{path} cannot be opened: {error}.") from None
    return db
