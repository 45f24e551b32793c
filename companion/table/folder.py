"""A data folder seen from outside, whether or not a table is running on it. Nothing here writes to it."""

import sqlite3
import tempfile
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout

from companion.engine import Game, Refusal

from .archive import opened
from .database import Database
from .files import BACKUPS, DATABASE, LOCK
from .parts import Condition, contents, examine
from .schema import FORMAT
from .shelf import Shelf


class Folder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.database = path / DATABASE

    def is_in_use(self) -> bool:
        try:
            if (self._path / LOCK).exists():
                with FileLock(self._path / LOCK, timeout=0):
                    pass
        except OSError as error:
            return isinstance(error, Timeout)
        return False

    def condition(self) -> Literal["sound", "newer", "damaged", "missing"]:
        if not self.database.exists():
            return "missing" if any(self._path.glob(f"{BACKUPS}/[0-9]*")) else "sound"
        with suppress(sqlite3.Error, Refusal), closing(Database(self.database, read_only=True)) as db:
            if db.format > FORMAT:
                return "newer"
            if db.is_sound():
                return "sound"
        return "damaged"

    def damage(self, games: Iterable[Game[Any]]) -> list[str]:
        """The games and packs that cannot be read whole, by title."""
        shelf = Shelf(games)
        with suppress(Refusal), tempfile.TemporaryDirectory() as drafts, opened(self.database, Path(drafts)) as db:
            parts = (examine(name, content, shelf, {}) for name, content in contents(db, salvage=True))
            return [part.title for part in parts if part.condition < Condition.SOUND]
        return []

    def setting(self, name: str, default: str) -> str:
        with suppress(sqlite3.Error, Refusal), closing(Database(self.database, read_only=True)) as db:
            return db.setting(name, default)
        return default
