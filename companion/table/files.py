"""The data folder's plain files."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.files import replace_file

from .errors import DiskFull

DATABASE = "table.sqlite3"
LOCK = "table.lock"
BACKUPS = "backups"
#: Emptied at every start. It is in the data folder, as a Pi's /tmp may be its memory.
SCRATCH = "scratch"


def save_file(path: Path, content: bytes) -> None:
    try:
        replace_file(path, content)
    except OSError as error:
        raise DiskFull(f"{path.name} could not be saved: {error.strerror}.") from error


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    try:
        (folder / SCRATCH).mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder / SCRATCH) as own:
            yield Path(own)
    except OSError as error:
        raise DiskFull(f"The disk is full or failing: {error.strerror}. Free some space and try again.") from error
