"""The data folder's plain files."""

import os
from pathlib import Path

from ._errors import DiskFull

DATABASE = "table.sqlite3"
LOCK = "table.lock"
#: Outside the database, so that a printed table card still works after that is lost.
JOIN_CODE = "join-code"


def replace_file(path: Path, content: bytes) -> None:
    """A power cut leaves either the old file or the new one."""
    draft = path.with_name(f"{path.name}.new")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        folder = os.open(path.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)
    except OSError as error:
        raise DiskFull(f"{path.name} could not be saved: {error.strerror}.") from error


def kept_code(folder: Path) -> str | None:
    try:
        code = (folder / JOIN_CODE).read_text(encoding="utf-8-sig").strip()
    except (OSError, UnicodeError):
        return None
    return code if code.isascii() and code.isalnum() else None
