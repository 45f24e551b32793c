"""A backup as one zip file: a database, and the small files beside it."""

import lzma
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

import msgspec

from companion.engine import Invalid, read_json

from .database import Database
from .errors import Damaged, DiskFull
from .files import DATABASE
from .migration import migrate
from .parts import SmallFile, write
from .schema import FORMAT
from .stored import FAULTS

_LABEL = "backup.json"
_KIND = "table-companion-backup"
_LARGEST = {_LABEL: 1_000, DATABASE: 4_000_000_000}
_BROKEN = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OSError)
_NEWER = "That backup was made by a newer release. Upgrade to restore it."


def pack_up(contents: Iterable[tuple[str, bytes]], made: str, newest: int, drafts: Path, file: IO[bytes]) -> None:
    """The database is built from the parts, so it holds no phone, seat or join code, not even on a free page."""
    members = {_LABEL: msgspec.json.encode({"kind": _KIND, "format": FORMAT, "made": made})}
    with closing(Database(drafts / DATABASE).create()) as db, db.change():
        for name, content in contents:
            if name.startswith("file/"):
                members[name.removeprefix("file/")] = content
            else:
                write(db, content)
        db.write("INSERT INTO versions SELECT id, ?, '[]' FROM games", newest)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, content in members.items():
            (drafts / name).write_bytes(content)
        for name in (*members, DATABASE):
            archive.write(drafts / name, name)


def unpack(upload: IO[bytes], drafts: Path, files: Mapping[str, SmallFile]) -> str | None:
    """Put the backup's files in `drafts`, a small one that cannot be read as a damaged one. Gives when it was made."""
    with (drafts / "upload").open("w+b") as file:
        shutil.copyfileobj(upload, file)
        try:
            _extract(file, drafts, _LARGEST | {name: each.largest for name, each in files.items()})
        except _BROKEN:
            raise Invalid("That file is not a table's backup, or is cut short.") from None
    label = read_json((drafts / _LABEL).read_bytes()) if (drafts / _LABEL).exists() else None
    if not isinstance(label, dict) or not (drafts / DATABASE).exists():
        raise Invalid("That file is not a table's backup.")
    if label.get("kind") != _KIND or label.get("format") not in (1, FORMAT):
        raise Invalid(_NEWER)
    return made[:32] if isinstance(made := label.get("made"), str) else None


@contextmanager
def opened(path: Path, drafts: Path) -> Iterator[Database]:
    """A backup's database in the present format. The file is only read."""
    try:
        with closing(Database(path, read_only=True)) as db, closing(Database(drafts / "migrated")) as migrated:
            if db.format > FORMAT:
                raise Invalid(_NEWER)
            if db.format < FORMAT:
                migrate(db, migrated, salvage=True)
            yield db if db.format == FORMAT else migrated
    except Invalid:
        raise
    except (sqlite3.Error, Damaged, *FAULTS):
        raise Invalid("That backup is damaged, or is not a table's.") from None


def _extract(file: IO[bytes], drafts: Path, largest: Mapping[str, int]) -> None:
    """Only the known names are taken, from any folder, as the backup may have been unzipped and zipped again."""
    with zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            name = member.filename.replace("\\", "/").rpartition("/")[2]
            if name not in largest:
                continue
            if member.file_size > largest[name] or (drafts / name).exists():
                raise Invalid(f"That backup's {name} is too large, or there is more than one.")
            if 2 * member.file_size > shutil.disk_usage(drafts).free:
                raise DiskFull("The disk has no room to restore that backup.")
            try:
                with archive.open(member) as source, (drafts / name).open("wb") as target:
                    shutil.copyfileobj(source, target)
            except _BROKEN:
                if name in _LARGEST:
                    raise
                (drafts / name).write_bytes(b"\0")
