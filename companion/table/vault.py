"""The backups on the disk: a short list of parts for each, and every part once, under its digest."""

import gzip
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec

from companion.engine import Model

from .errors import DiskFull
from .files import save_file
from .parts import Part, digest
from .retention import worth_keeping
from .stored import FAULTS

#: `replaced` is what a restore replaced, and `declined` the last backup before a loss that was not made good.
Reason: TypeAlias = Literal["automatic", "replaced", "declined", "file"]

_LATEST = {"automatic": 6, "replaced": 10, "declined": 10, "file": 3}
_ROOM_FOR_PLAY = 50_000_000


class Backup(Model, frozen=True):
    """`newest` is the highest version that any game had reached."""

    number: int
    made: str
    reason: Reason
    newest: int
    parts: tuple[Part, ...]
    format: int = 2

    @property
    def by_name(self) -> dict[str, Part]:
        return {part.name: part for part in self.parts}


class Vault:
    """Backups are numbered, as a Pi's clock cannot be trusted to order them."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._parts = folder, folder / "parts"

    def backups(self) -> list[Backup]:
        """Those that can be read, newest first."""
        found = []
        for path in sorted(self.folder.glob("[0-9]*.json.gz"), reverse=True):
            with suppress(OSError, EOFError, *FAULTS):
                found.append(msgspec.json.decode(gzip.decompress(path.read_bytes()), type=Backup))
        return found

    def next_number(self) -> int:
        numbers = (path.name.partition(".")[0] for path in self.folder.glob("[0-9]*"))
        return 1 + max((int(number) for number in numbers if number.isdigit()), default=0)

    def save(self, backup: Backup) -> None:
        save_file(self._path(backup.number), gzip.compress(msgspec.json.encode(backup)))

    def content(self, part: Part) -> bytes | None:
        """None unless the disk still has it whole."""
        with suppress(OSError):
            if digest(content := (self._parts / part.digest).read_bytes()) == part.digest:
                return content
        return None

    def put(self, part: Part, content: bytes) -> None:
        if self.content(part) is None:
            if shutil.disk_usage(self.folder.parent).free < len(content) + _ROOM_FOR_PLAY:
                raise DiskFull("The disk has no room for a backup. Free some space and try again.")
            save_file(self._parts / part.digest, content)

    def thin_out(self) -> None:
        backups = self.backups()
        kept = worth_keeping({each.number: each.made for each in backups if each.reason == "automatic"}, 0)
        for reason, latest in _LATEST.items():
            kept.update([each.number for each in backups if each.reason == reason][:latest])
        needed = {part.digest for each in backups if each.number in kept for part in each.parts}
        for path in [self._path(each.number) for each in backups if each.number not in kept]:
            path.unlink()
        for path in self._parts.glob("*"):
            if path.name not in needed:
                path.unlink()

    def _path(self, number: int) -> Path:
        return self.folder / f"{number:06}.json.gz"
