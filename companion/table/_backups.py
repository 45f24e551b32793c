"""Copies of the database: the automatic ones in the data folder, and putting any copy back."""

import filecmp
import shutil
import sqlite3
import tempfile
import threading
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec

from companion.engine import Invalid

from ._changes import Changes
from ._errors import Damaged, DiskFull, NotFound, StoreError
from ._files import DATABASE
from ._library import Library
from ._records import Records
from ._schema import FORMAT, SCHEMA, is_damage, is_sound, layout, read_only
from ._shelf import Shelf
from ._store import Store

KEPT = 5
_ROOM_FOR_PLAY = 50_000_000
_FULL = "The disk has no room for a backup. Free some space and try again."


class Backups:
    def __init__(self, store: Store, shelf: Shelf, changes: Changes) -> None:
        self._store, self._shelf, self._changes = store, shelf, changes
        self._folder = store.folder / "backups"
        self._one_at_a_time = threading.RLock()
        self._writes_saved = -1

    @property
    def damaged(self) -> str | None:
        """The folder to which a damaged database was moved, until the table has restored a backup or declined to."""
        name: str | None = self._store.setting("damaged")
        return name

    def decline(self) -> None:
        self._store.set("damaged", None)
        self._changes.announce()

    def listing(self) -> list[dict[str, Any]]:
        """The automatic backups, newest first. They are numbered, as a Pi's clock cannot be trusted to order them."""
        found = []
        for path in self._files():
            try:
                with closing(read_only(path)) as db:
                    games, started = db.execute("SELECT count(*), max(started) FROM games").fetchone()
            except sqlite3.Error:
                continue
            found.append({"number": int(path.stem), "games": games, "last_started": started})
        return found

    def path(self, number: int) -> Path:
        found = next((path for path in self._files() if int(path.stem) == number), None)
        if found is None:
            raise NotFound("There is no backup with that number.")
        return found

    def keep_if_changed(self) -> None:
        """While a backup is on offer none is made, so that copies of an empty store never push out the good ones."""
        if self._store.writes != self._writes_saved and not self.damaged:
            self._keep()

    def copy_to(self, path: Path) -> None:
        """A checked copy, read through a connection of its own so that play goes on meanwhile."""
        if shutil.disk_usage(path.parent).free < self._store.path.stat().st_size + _ROOM_FOR_PLAY:
            raise DiskFull(_FULL)
        try:
            with closing(read_only(self._store.path)) as source, closing(sqlite3.connect(path)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            with closing(read_only(path)) as copy:
                sound = is_sound(copy)
            if not sound:  # the fault may be the copy's alone
                with closing(read_only(self._store.path)) as source:
                    if is_sound(source):
                        raise DiskFull("The backup did not reach the disk whole. The disk may be failing.")
        except sqlite3.Error as error:
            if not is_damage(error):
                raise DiskFull(_FULL) from error
            sound = False
        if not sound:
            self._store.set_aside()
            raise Damaged("The table's memory is damaged, and has been set aside. The lobby offers a backup.")

    def restore(self, path: Path) -> None:
        """Replace every game, pack and setting with a copy's. What was there becomes an automatic backup first.

        Joined phones keep their seats, and every game gets a version newer than any that a phone has seen.
        """
        with self._one_at_a_time, tempfile.TemporaryDirectory(dir=self._store.folder) as scratch:
            try:
                copy = Path(shutil.copyfile(path, Path(scratch, DATABASE)))
            except OSError as error:
                raise DiskFull(_FULL) from error
            self._check(copy)
            with self._store.lock:
                if self._store.row("SELECT 1 FROM games UNION SELECT 1 FROM packs"):
                    self._keep()
                self._store.rows("ATTACH ? AS copy", str(copy))
                try:
                    self._take_rows()
                finally:
                    self._store.rows("DETACH copy")
                self._store.on_replaced()

    def _take_rows(self) -> None:
        store = self._store
        with store.transaction():
            # A game that the copy lacks may come back with a later restore, so the newest version is remembered.
            newest = max(store.row("SELECT coalesce(max(version), 0) FROM main.games")[0], store.setting("newest", 0))
            for name in ("games", "steps", "keys", "packs", "settings"):
                store.write(f"DELETE FROM main.{name}")
                store.write(f"INSERT INTO main.{name} SELECT * FROM copy.{name}")
            for name in ("phones", "seats"):
                store.write(f"INSERT OR IGNORE INTO main.{name} SELECT * FROM copy.{name}")
            store.write("UPDATE main.games SET version = max(version, ?) + 1", newest)
            store.write(
                "UPDATE main.games SET asked ="
                " (SELECT json_group_array(json_array(json_extract(value, '$[0]'), version)) FROM json_each(asked))"
            )
            store.set("newest", newest)
            store.set("damaged", None)

    def _check(self, path: Path) -> None:
        """Refuse a copy unless it is whole, of this format, and every game and pack in it opens."""
        try:
            with closing(read_only(path)) as db, closing(sqlite3.connect(":memory:")) as model:
                if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                    raise Invalid("That backup was made by a newer release. Upgrade to restore it.")
                model.executescript(SCHEMA)
                if layout(db) != layout(model) or not is_sound(db):
                    raise Invalid("That backup is damaged, or is not a table's.")
            with closing(Store(path.parent)) as store:
                records, library = Records(store, self._shelf), Library(store, self._shelf, Changes())
                for summary in records.summaries():
                    records.get(summary["id"]).seen_by(frozenset())
                for pack in library.listing():
                    library.get(pack["id"])
        except (sqlite3.Error, msgspec.MsgspecError, Damaged, StoreError, LookupError, TypeError, ValueError):
            raise Invalid("That backup is damaged, or is not a table's.") from None

    def _keep(self) -> None:
        with self._one_at_a_time:
            writes, older = self._store.writes, self._files()
            draft = self._folder / "draft"
            try:
                self._folder.mkdir(exist_ok=True)
                draft.unlink(missing_ok=True)
                self.copy_to(draft)
                if not (older and filecmp.cmp(draft, older[0], shallow=False)):
                    draft.rename(self._folder / f"{int(older[0].stem) + 1 if older else 1:06}.sqlite3")
            except OSError as error:
                raise DiskFull(_FULL) from error
            finally:
                draft.unlink(missing_ok=True)
            for path in self._files()[KEPT:]:
                path.unlink()
            self._writes_saved = writes

    def _files(self) -> list[Path]:
        return sorted(self._folder.glob("[0-9]" * 6 + ".sqlite3"), reverse=True)
