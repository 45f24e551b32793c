"""A backup of everything as one zip file: the database, the pins and the calibration."""

import json
import lzma
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from calibration import ProfileError, load_profile
from companion.table import DiskFull, Invalid, Table, read_json
from hardware import PinsError, load_pins

from ._box import PINS_FILE

PROFILE_FILE = "profile.json"
SMALL_FILES = (PINS_FILE, PROFILE_FILE)
DATABASE = "table.sqlite3"
_MANIFEST = "backup.json"
_KIND = {"kind": "table-companion-backup", "format": 1}
_LARGEST = {_MANIFEST: 1_000, DATABASE: 4_000_000_000, PINS_FILE: 64_000, PROFILE_FILE: 4_000_000}
_BROKEN = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OSError)


def packed(table: Table) -> IO[bytes]:
    """The backup, in a nameless file that goes when it is closed."""
    with _scratch(table.folder) as scratch:
        file = tempfile.TemporaryFile(dir=table.folder)  # noqa: SIM115
        table.backups.copy_to(scratch / DATABASE)
        (scratch / _MANIFEST).write_text(json.dumps(_KIND))
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for path in (scratch / _MANIFEST, scratch / DATABASE, *(table.folder / name for name in SMALL_FILES)):
                if path.exists():
                    archive.write(path, path.name)
        file.seek(0)
        return file


@contextmanager
def unpacked(upload: IO[bytes], folder: Path) -> Iterator[Path]:
    """A folder that holds the backup's files. The small ones have been checked."""
    with _scratch(folder) as scratch:
        with (scratch / "upload").open("w+b") as file:
            shutil.copyfileobj(upload, file)
            try:
                _extract(file, scratch)
            except _BROKEN:
                raise Invalid("That file is not a table's backup, or is cut short.") from None
        if not (scratch / _MANIFEST).exists() or not (scratch / DATABASE).exists():
            raise Invalid("That file is not a table's backup.")
        if read_json((scratch / _MANIFEST).read_bytes()) != _KIND:
            raise Invalid("That backup was made by a newer release. Upgrade to restore it.")
        try:
            load_pins(scratch / PINS_FILE)
            if (scratch / PROFILE_FILE).exists():
                load_profile(scratch / PROFILE_FILE)
        except (PinsError, ProfileError) as error:
            raise Invalid(f"That backup is damaged. {str(error).replace(f'{scratch}/', '')}") from None
        yield scratch


def _extract(file: IO[bytes], scratch: Path) -> None:
    """Only the known names are taken, from any folder, as the backup may have been unzipped and zipped again."""
    with zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            name = member.filename.replace("\\", "/").rpartition("/")[2]
            if name not in _LARGEST:
                continue
            if member.file_size > _LARGEST[name] or (scratch / name).exists():
                raise Invalid(f"That backup's {name} is too large, or there is more than one.")
            if 4 * member.file_size > shutil.disk_usage(scratch).free:
                raise DiskFull("The disk has no room to restore that backup.")
            with archive.open(member) as source, (scratch / name).open("wb") as target:
                shutil.copyfileobj(source, target)


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    """In the data folder, as a Pi's /tmp may be its memory."""
    try:
        with tempfile.TemporaryDirectory(dir=folder, prefix=".scratch-") as scratch:
            yield Path(scratch)
    except OSError as error:
        raise DiskFull(f"The disk has no room for a backup: {error.strerror}.") from error
