"""Making backups and putting them back. All that is sound comes back, and the rest is named."""

import logging
import sqlite3
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import IO

from msgspec.structs import replace

from companion.engine import Invalid, Model, Refusal

from . import archive
from .database import Database
from .errors import NotFound
from .files import BACKUPS, DATABASE, save_file, scratch
from .parts import SETTINGS, Condition, Part, SmallFile, contents, digest, erase, examine, write
from .shelf import Shelf
from .store import LOSS, Store
from .stored import timestamp
from .vault import Backup, Reason, Vault

log = logging.getLogger(__name__)


class Listed(Model, frozen=True):
    number: int
    made: str
    reason: Reason
    games: int
    packs: int
    last_started: str | None


class Plan(Model, frozen=True):
    """What restoring a backup does, by title.

    `left_out` is damaged in the backup, so the table keeps its own if it has one. `scarred` comes back without some
    of its earlier steps.
    """

    removed: list[str]
    replaced: list[str]
    added: list[str]
    left_out: list[str]
    scarred: list[str]


class Backups:
    def __init__(self, store: Store, shelf: Shelf) -> None:
        self._store, self._shelf = store, shelf
        self._vault = Vault(store.folder / BACKUPS)
        #: By name. Whoever owns such a file says so here.
        self.files: Mapping[str, SmallFile] = {}
        self._one_at_a_time = threading.RLock()
        self._examined: dict[tuple[str, str], Part] = {}
        self._saved: object = None

    @property
    def damaged(self) -> str | None:
        """The folder of a damaged database, or "missing", until the table has restored a backup or declined to."""
        return self._store.setting(LOSS, None, str | None)

    def listing(self) -> list[Listed]:
        """Newest first."""
        found = {each.number: each for each in chain(self._whole_files(), map(_listed, self._vault.backups()))}
        return sorted(found.values(), key=lambda each: -each.number)

    def on_offer(self) -> Listed | None:
        """The table as it last was, after a loss."""
        return next((each for each in self.listing() if each.reason != "file"), None) if self.damaged else None

    def decline(self) -> None:
        with self._one_at_a_time:
            if offered := self.on_offer():
                with suppress(Invalid):
                    self._vault.save(replace(self._backup(offered.number), reason="declined"))
            self._store.set(LOSS, None)

    def keep_if_changed(self) -> None:
        """While a backup is on offer none is made, so that the offer stays the newest."""
        with self._one_at_a_time:
            for whole in list(self._whole_files()):  # all closed before any is removed
                try:
                    self._backup(whole.number)
                except Invalid as refusal:
                    log.warning("Backup %d stays as it is. %s", whole.number, refusal)
            if (now := self._fingerprint()) == self._saved or self.damaged:
                return
            backup, _ = self._snapshot("automatic")
            if not any(each.parts == backup.parts for each in self._vault.backups()[:1]):
                self._vault.save(backup)
                self._store.changes.announce()
            self._vault.thin_out()
            self._saved = now

    def damage(self) -> list[str]:
        """Whatever in the table's own data cannot be read whole, by title."""
        with self._one_at_a_time:
            return [part.title for part, _ in self._live() if part.condition < Condition.SOUND]

    def as_file(self) -> IO[bytes]:
        """A zip file with no name, which goes when it is closed."""
        with self._one_at_a_time, scratch(self._store.folder) as drafts:
            file = tempfile.TemporaryFile(dir=drafts.parent)  # noqa: SIM115
            soundest = ((part.name, content) for part, content, _ in self._soundest())
            archive.pack_up(soundest, timestamp(), self._newest(), drafts, file)
            file.seek(0)
            return file

    def take_in(self, upload: IO[bytes]) -> int:
        """Add a zip file to the backups, and give its number."""
        with self._one_at_a_time, scratch(self._store.folder) as drafts:
            made = archive.unpack(upload, drafts, self.files) or timestamp()
            backup = self._adopt(drafts / DATABASE, drafts, self._vault.next_number(), made, "file")
            self._vault.thin_out()
        self._store.changes.announce()
        return backup.number

    def plan(self, number: int) -> tuple[Listed, Plan]:
        with self._one_at_a_time:
            backup = self._backup(number)
            return _listed(backup), _plan(self._as_found(backup), {part.name: part for part, _ in self._live()})[0]

    def restore(self, number: int) -> Plan:
        """What was there becomes the newest backup first.

        Phones keep the seats that they have now, and a game that changes gets a version newer than any that was seen.
        """
        with self._one_at_a_time:
            backup = self._as_found(self._backup(number))
            before = self._fingerprint()
            replaced, live = self._snapshot("replaced")
            with self._store.lock:
                if self._fingerprint() != before:  # quick, as all but the last taps are on the disk by now
                    replaced, live = self._snapshot("replaced")
                if any(part.name != SETTINGS for part in replaced.parts):
                    self._vault.save(replaced)
                plan, going, coming = _plan(backup, live)
                self._swap(going, coming, max(backup.newest, replaced.newest) + 1)
            self._vault.thin_out()
            return plan

    def _swap(self, going: list[Part], coming: list[Part], version: int) -> None:
        store = self._store
        with store.change():
            for part in going:
                erase(store, part)
            for part in coming:
                if (content := self._vault.content(part)) is None:
                    raise Invalid(f"The disk lost {part.title} while it was being restored, so nothing was changed.")
                if part.kind == "file":
                    store.afterwards(lambda part=part, content=content: save_file(store.folder / part.id, content))  # type: ignore[misc]
                    continue
                write(store, content)
                if part.kind == "game":
                    store.write("REPLACE INTO versions VALUES (?, ?, '[]')", part.id, version)
            store.set(LOSS, None)
            store.on_replaced()

    def _snapshot(self, reason: Reason) -> tuple[Backup, dict[str, Part]]:
        """Put the table's parts in the vault. Gives the backup that they make, not yet saved, and the table's own."""
        parts, live = [], {}
        for part, content, own in self._soundest():
            self._vault.put(part, content)
            parts.append(part)
            live[own.name] = own
        return Backup(self._vault.next_number(), timestamp(), reason, self._newest(), tuple(parts)), live

    def _soundest(self) -> Iterator[tuple[Part, bytes, Part]]:
        """Each part with its content, and the table's own, for which the last backup's stands in if that is sounder."""
        last = next((each.by_name for each in self._vault.backups() if each.reason != "file"), {})
        for own, content in self._live():
            best = own.or_better(last.get(own.name))
            kept = None if best is own else self._vault.content(best)
            yield (own, content, own) if kept is None else (best, kept, own)

    def _live(self) -> Iterator[tuple[Part, bytes]]:
        return self._parts(chain(contents(self._store), self._small_files(self._store.folder)))

    def _parts(self, found: Iterable[tuple[str, bytes]]) -> Iterator[tuple[Part, bytes]]:
        """Only what has not been seen before is opened."""
        if not self._examined:
            self._examined = {
                (each.name, each.digest): each for last in self._vault.backups()[:1] for each in last.parts
            }
        for name, content in found:
            if (key := (name, digest(content))) not in self._examined:
                self._examined[key] = examine(name, content, self._shelf, self.files)
            yield self._examined[key], content

    def _small_files(self, folder: Path) -> Iterator[tuple[str, bytes]]:
        for name, small in self.files.items():
            with suppress(OSError), (folder / name).open("rb") as file:
                yield f"file/{name}", file.read(small.largest + 1)

    def _fingerprint(self) -> object:
        return self._store.writes, [digest(content) for _, content in self._small_files(self._store.folder)]

    def _newest(self) -> int:
        return int(self._store.row("SELECT coalesce(max(version), 0) FROM versions")[0])

    def _as_found(self, backup: Backup) -> Backup:
        """With each part that the disk has spoiled since marked as broken."""
        parts = (
            each if self._vault.content(each) is not None else replace(each, condition=Condition.BROKEN)
            for each in backup.parts
        )
        return replace(backup, parts=tuple(parts))

    def _backup(self, number: int) -> Backup:
        """One that format 1 left, as a whole copy of the database, is taken apart when it is first needed."""
        found = next((each for each in self._vault.backups() if each.number == number), None)
        whole = self._vault.folder / f"{number:06}.sqlite3"
        if number < 10**6 and whole.exists():
            with scratch(self._store.folder) as drafts:
                found = found or self._adopt(whole, drafts, number, _written(whole), "automatic")
            whole.unlink()
        if found is None:
            raise NotFound("There is no backup with that number.")
        return found

    def _adopt(self, database: Path, drafts: Path, number: int, made: str, reason: Reason) -> Backup:
        parts = []
        with archive.opened(database, drafts) as db:
            newest = db.row("SELECT coalesce(max(version), 0) FROM versions WHERE version BETWEEN 0 AND 1e15")[0]
            db.rows("SELECT 1 FROM chapters, copies, keys, pack_versions, settings LIMIT 0")
            for part, content in self._parts(chain(contents(db, salvage=True), self._small_files(drafts))):
                self._vault.put(part, content)
                parts.append(part)
        self._vault.save(backup := Backup(number, made, reason, int(newest), tuple(parts)))
        return backup

    def _whole_files(self) -> Iterator[Listed]:
        for path in sorted(self._vault.folder.glob("[0-9]" * 6 + ".sqlite3")):
            with suppress(sqlite3.Error, Refusal, OSError), closing(Database(path, read_only=True)) as db:
                games, packs, started = db.row("SELECT count(*), (SELECT count(*) FROM packs), max(started) FROM games")
                yield Listed(int(path.stem), _written(path), "automatic", games, packs, started)


def _plan(backup: Backup, live: Mapping[str, Part]) -> tuple[Plan, list[Part], list[Part]]:
    """With the parts that go, and those that come. A small file that the backup lacks is left alone."""
    theirs = backup.by_name
    usable = [each for each in backup.parts if each.condition and each.or_better(live.get(each.name)) is each]
    coming = [each for each in usable if each.name not in live or live[each.name].digest != each.digest]
    removed = [each for each in live.values() if each.name not in theirs and each.kind != "file"]
    replaced = [live[each.name] for each in coming if each.name in live]
    plan = Plan(
        removed=[each.title for each in removed],
        replaced=[each.title for each in replaced],
        added=[each.title for each in coming if each.name not in live],
        left_out=[each.title for each in backup.parts if each.condition < Condition.SOUND and each not in usable],
        scarred=[each.title for each in usable if each.condition is Condition.SCARRED],
    )
    return plan, [each for each in removed + replaced if each.kind != "file"], coming


def _listed(backup: Backup) -> Listed:
    started = [part.started for part in backup.parts if part.started]
    packs = sum(part.kind == "pack" for part in backup.parts)
    return Listed(backup.number, backup.made, backup.reason, len(started), packs, max(started, default=None))


def _written(path: Path) -> str:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat(timespec="seconds")
