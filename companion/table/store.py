"""The data folder's database: claiming it, opening it, and setting it aside when it is damaged."""

import itertools
import shutil
import sqlite3
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from companion.files import move_into_place

from .changes import Changes
from .database import Database
from .errors import Damaged, DiskFull, StoreError
from .files import BACKUPS, DATABASE, LOCK, SCRATCH, scratch
from .migration import migrate
from .schema import FORMAT

#: The setting that says what became of the database, until a backup is restored or declined: a folder, or `MISSING`.
LOSS = "damaged"
MISSING = "missing"
#: What a kill may have stranded, under this release or an earlier one.
_STRAYS = (
    SCRATCH,
    ".scratch-*",
    ".profile-*",
    "tmp????????",
    "*.new",
    ".*.next",
    f"{BACKUPS}/draft*",
    f"{BACKUPS}/*.new",
)


class Store(Database):
    """Whoever holds `lock` is the table's only writer."""

    def __init__(self, folder: Path, changes: Changes) -> None:
        self.folder, self.path = folder, folder / DATABASE
        #: Called, under the lock, once everything in the store has been replaced.
        self.on_replaced: Callable[[], None] = lambda: None
        self._is_open = False
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._claim = FileLock(folder / LOCK, timeout=0, thread_local=False)
            self._claim.acquire()
        except Timeout:
            raise StoreError(f"Another table is running on {folder}. Stop it, or choose another folder.") from None
        except OSError as error:
            raise StoreError(f"{folder} cannot hold the table's data: {error.strerror}.") from None
        with ExitStack() as undo:
            undo.callback(self._claim.release)
            try:
                self._sweep()
                emptied = self.path.exists() and self.path.stat().st_size == 0
                super().__init__(self.path, changes)
                undo.callback(self.close)
                self._open(emptied)
            except DiskFull:
                free = shutil.disk_usage(folder).free // 10**6
                raise StoreError(
                    f"The disk that holds {folder} is full or failing: {free} MB are free. "
                    "Nothing is lost. Free some space, and start the table again."
                ) from None
            except (sqlite3.Error, OSError) as error:
                raise StoreError(f"{self.path} cannot be opened: {error}.") from None
            undo.pop_all()

    def close(self) -> None:
        super().close()
        self._claim.release()

    def _sweep(self) -> None:
        for stray in [path for pattern in _STRAYS for path in self.folder.glob(pattern)]:
            if stray.name.startswith("tmp") and not (stray / DATABASE).exists():
                continue
            with suppress(OSError):
                shutil.rmtree(stray) if stray.is_dir() else stray.unlink()

    def _open(self, emptied: bool) -> None:
        try:
            if emptied:
                raise Damaged
            try:
                self._prepare()
            except DiskFull:  # with no room for its index in a shared file, SQLite can keep that in memory
                self._reconnect()
                self.rows("PRAGMA locking_mode = EXCLUSIVE")
                self._prepare()
        except Damaged:
            self._set_aside()
        self._is_open = True

    def _prepare(self, loss: str | None = None) -> None:
        if (found := self.format) > FORMAT:
            raise StoreError(f"{self.path} was written by a newer release (format {found}). Upgrade to open it.")
        if 0 < found < FORMAT:
            self._upgrade()
        self.rows("PRAGMA journal_mode = WAL")
        self.rows("PRAGMA synchronous = FULL")  # with NORMAL, a power cut can roll back an acknowledged action
        if found == 0:
            with self.change():
                self.create()
                self.set(LOSS, loss or (MISSING if any(self.folder.glob(f"{BACKUPS}/[0-9]*")) else None))
        self.rows("SELECT * FROM settings")

    def _upgrade(self) -> None:
        """The old file is only read, and stays in place until the new one is whole."""
        with scratch(self.folder) as drafts:
            with closing(Database(drafts / DATABASE)) as new:
                migrate(self, new)
            self.rows("PRAGMA journal_mode = DELETE")  # or the old file's log would be taken for the new one's
            self._db.close()
            move_into_place(drafts / DATABASE, self.path)
        self._connect(self.path)

    def _reconnect(self) -> None:
        self._db.close()
        self._connect(self.path)

    def _on_damage(self) -> Damaged:
        if self._is_open:
            self._set_aside()
        return Damaged("The table's memory is damaged, and has been set aside. The lobby offers a backup.")

    def _set_aside(self) -> None:
        """Move the damaged files to a folder of their own, and go on with an empty store that knows the phones."""
        known = {}
        for table in ("phones", "seats"):
            with suppress(sqlite3.Error):
                known[table] = self._db.execute(f"SELECT * FROM {table}").fetchall()
        aside = next(path for n in itertools.count(1) if not (path := self.folder / f"damaged-{n}").exists())
        aside.mkdir()
        if sys.platform == "win32":  # which cannot move an open file
            self._db.close()
        for file in self.folder.glob(f"{DATABASE}*"):  # before closing, which would write to them
            file.rename(aside / file.name)
        self._afterwards = []
        self._reconnect()
        self._prepare(aside.name)
        for table, rows in known.items():
            self.insert_rows(table, rows)
        self.on_replaced()
