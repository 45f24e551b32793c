"""A data folder seen from outside, whether or not a table is running on it. Nothing here writes."""

import fcntl
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Literal

from ._files import DATABASE, LOCK
from ._schema import FORMAT, is_sound, read_only
from ._store import from_json


class Folder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.database = path / DATABASE

    def is_in_use(self) -> bool:
        try:
            with (self._path / LOCK).open() as claim:
                fcntl.flock(claim, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except OSError as error:
            return isinstance(error, BlockingIOError)
        return False

    def condition(self) -> Literal["sound", "newer", "damaged"]:
        if not self.database.exists():
            return "sound"
        with suppress(sqlite3.Error), closing(read_only(self.database)) as db:
            if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                return "newer"
            if is_sound(db):
                return "sound"
        return "damaged"

    def setting(self, name: str, default: Any) -> Any:
        with suppress(sqlite3.Error, ValueError), closing(read_only(self.database)) as db:
            for (value,) in db.execute("SELECT value FROM settings WHERE name = ?", (name,)):
                return from_json(value)
        return default
