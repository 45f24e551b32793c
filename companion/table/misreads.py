"""How often players had to correct the reader and, on request, the pictures that it got wrong."""

import contextlib
import io
import zipfile
from collections.abc import Sequence
from typing import Any, Literal

from companion.engine import Face

from .errors import DiskFull
from .store import Store
from .stored import to_json
from .throws import Throw, as_written

MOST_BYTES = 20_000_000


class Misreads:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._folder = store.folder / "misreads"

    @property
    def keeps_pictures(self) -> bool:
        return self._store.setting("keep_pictures", False)

    def counts(self) -> dict[str, int]:
        return {"accepted": 0, "corrected": 0, "rejected": 0, **self._store.setting("readings", {}, dict[str, int])}

    def note(self, verdict: Literal["accepted", "corrected", "rejected"], throw: Throw, truth: Sequence[Face]) -> None:
        """Play goes on even if this cannot be written."""
        with contextlib.suppress(DiskFull, OSError):
            counts = self.counts()
            counts[verdict] += 1
            self._store.set("readings", counts)
            if verdict != "accepted" and throw.original and self.keeps_pictures:
                read = list(map(as_written, throw.dice))
                note = {"format": 1, "verdict": verdict, "read": read, "reason": throw.doubt, "truth": truth}
                self._keep(sum(counts.values()), throw.original, note)

    def report(self) -> bytes:
        """The kept pictures and their notes, as a zip file."""
        packed = io.BytesIO()
        with self._store.lock, zipfile.ZipFile(packed, "w") as archive:
            # A bare ZipInfo has a fixed date: a Pi may believe that it is 1970, which a zip file cannot say.
            archive.writestr(zipfile.ZipInfo("counts.json"), to_json({"format": 1, **self.counts()}))
            for path in sorted(self._folder.glob("*")):
                archive.writestr(zipfile.ZipInfo(path.name), path.read_bytes())
        return packed.getvalue()

    def _keep(self, number: int, picture: bytes, note: dict[str, Any]) -> None:
        self._folder.mkdir(exist_ok=True)
        (self._folder / f"{number:08}.jpg").write_bytes(picture)
        (self._folder / f"{number:08}.json").write_text(to_json(note), encoding="utf-8")
        room = MOST_BYTES
        for path in sorted(self._folder.glob("*.jpg"), reverse=True):
            room -= path.stat().st_size
            if room < 0:
                path.unlink()
                path.with_suffix(".json").unlink(missing_ok=True)
