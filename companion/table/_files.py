"""The data folder's plain files."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ._errors import DiskFull

DATABASE = "table.sqlite3"
LOCK = "table.lock"
BACKUPS = "backups"
#: Emptied at every start. It is in the data folder, as a Pi's /tmp may be its memory.
SCRATCH = "scratch"


def replace_file(path: Path, content: bytes) -> None:
    """A power cut leaves either the old file or the new one."""
    draft = path.with_name(f"{path.name}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        move_into_place(draft, path)
    except OSError as error:
        raise DiskFull(f"{path.name} could not be saved: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)


def move_into_place(draft: Path, path: Path) -> None:
    _sync(draft)
    draft.replace(path)
    _sync(path.parent)


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    try:
        (folder / SCRATCH).mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder / SCRATCH) as own:
            yield Path(own)
    except OSError as error:
        raise DiskFull(f"The disk is full or failing: {error.strerror}. Free some space and try again.") from error


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
