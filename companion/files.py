"""Writing a file so that a power cut leaves either the old one or the new. Raises `OSError`."""

import os
import sys
from pathlib import Path


def replace_file(path: Path, content: bytes, mode: int = 0o666) -> None:
    draft = path.with_name(f"{path.name}.{os.urandom(4).hex()}.new")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        draft.touch(mode)
        draft.write_bytes(content)
        move_into_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def move_into_place(draft: Path, path: Path) -> None:
    _sync(draft, os.O_RDWR)
    draft.replace(path)
    if sys.platform != "win32":  # Windows cannot open a folder
        _sync(path.parent, os.O_RDONLY)


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
