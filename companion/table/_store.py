"""The SQLite file: opening it, transactions, settings, and setting it aside when it is damaged."""

import fcntl
import itertools
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from ._errors import Damaged, DiskFull, StoreError
from ._files import DATABASE, LOCK
from ._schema import FORMAT, SCHEMA, is_damage

_DISK_FAULTS = {sqlite3.SQLITE_FULL: "full", sqlite3.SQLITE_IOERR: "full or failing"}


def to_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def from_json(text: str | None) -> Any:
    return None if text is None else msgspec.json.decode(text)


class Store:
    """One connection behind one lock. Whoever holds `lock` is the table's only writer."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / DATABASE
        self.lock = threading.RLock()
        #: Called, under the lock, once everything in the store has been replaced.
        self.on_replaced: Callable[[], None] = lambda: None
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._claim = (folder / LOCK).open("a")
        except OSError as error:
            raise StoreError(f"{folder} cannot hold the table's data: {error.strerror}.") from None
        try:
            fcntl.flock(self._claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
            self._open()
        except BaseException as error:
            self._claim.close()
            if isinstance(error, BlockingIOError):
                raise StoreError(f"Another table is running on {folder}. Stop it, or choose another folder.") from None
            if isinstance(error, sqlite3.Error | OSError | DiskFull):
                raise StoreError(f"{self.path} cannot be opened: {error}.") from None
            raise

    @property
    def writes(self) -> int:
        """Grows with every change."""
        with self.lock:
            return self._db.total_changes

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self.lock, self._faults():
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
                with self._faults():
                    self._db.execute("BEGIN IMMEDIATE")
                    yield
                    self._db.execute("COMMIT")
            finally:
                self._db.rollback()

    def setting(self, name: str, default: Any = None) -> Any:
        row = self.row("SELECT value FROM settings WHERE name = ?", name)
        return default if row is None else from_json(row["value"])

    def set(self, name: str, value: Any) -> None:
        self.write("REPLACE INTO settings VALUES (?, ?)", name, to_json(value))

    def set_aside(self) -> None:
        """Move the damaged files to a folder of their own, and go on with an empty store that knows the phones."""
        with self.lock:
            phones = []
            with suppress(sqlite3.Error):
                phones = self._db.execute("SELECT * FROM phones").fetchall()
            aside = next(path for n in itertools.count(1) if not (path := self.folder / f"damaged-{n}").exists())
            aside.mkdir()
            for file in self.folder.glob(f"{DATABASE}*"):  # before closing, which would write to them
                file.rename(aside / file.name)
            self._db.close()
            self._connect()
            self._prepare()
            with self.transaction():
                self._db.executemany("INSERT OR IGNORE INTO phones VALUES (?, ?, ?, ?)", phones)
                self.set("damaged", aside.name)
            self.on_replaced()

    def close(self) -> None:
        with self.lock:
            self._db.close()
            self._claim.close()

    def _open(self) -> None:
        emptied = self.path.exists() and self.path.stat().st_size == 0
        self._connect()
        if emptied:
            return self.set_aside()
        try:
            return self._prepare()
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
        return self.set_aside()

    def _connect(self) -> None:
        self._db = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
        self._db.row_factory = sqlite3.Row

    def _prepare(self) -> None:
        (found,) = self._db.execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            self._db.close()
            raise StoreError(f"{self.path} was written by a newer release (format {found}). Upgrade to open it.")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = FULL")  # with NORMAL, a power cut can roll back an acknowledged action
        if found == 0:
            self._db.executescript(SCHEMA)
        self._db.execute("SELECT * FROM settings").fetchall()

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if is_damage(error):
                self.set_aside()
                raise Damaged(
                    "The table's memory is damaged, and has been set aside. The lobby offers a backup."
                ) from error
            if state := _DISK_FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                raise DiskFull(f"The disk is {state}, so nothing was saved. Free some space and try again.") from error
            raise
