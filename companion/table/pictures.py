"""The owner's pictures, such as a photograph of their board. A pack names one by its id, so no step holds its bytes."""

from companion.engine import Invalid

from .database import Database
from .errors import NotFound
from .parts import digest
from .stored import inflated

MOST_PICTURES = 50
_JPEG_BEGINS = b"\xff\xd8\xff"


class Pictures:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, jpeg: bytes) -> str:
        """Gives its id, which is the same for the same bytes."""
        if not jpeg.startswith(_JPEG_BEGINS):
            raise Invalid("That is not a JPEG picture.")
        its_id = digest(jpeg)
        with self._db.change():
            self._db.erase("picture", its_id)
            self._make_room()
            self._db.insert("pictures", id=its_id, jpeg=jpeg)
        return its_id

    def get(self, its_id: str) -> bytes:
        if (row := self._db.row("SELECT jpeg FROM pictures WHERE id = ?", its_id)) is None:
            raise NotFound("This table has no picture with that id.")
        return bytes(row["jpeg"])

    def _make_room(self) -> None:
        """The oldest that no pack names goes."""
        kept = [row["id"] for row in self._db.rows("SELECT id FROM pictures ORDER BY number")]
        if len(kept) < MOST_PICTURES:
            return
        packs = [inflated(row["draft"]) for row in self._db.rows("SELECT draft FROM packs")]
        unused = next((each for each in kept if not any(each.encode() in pack for pack in packs)), None)
        if unused is None:
            raise Invalid(f"The table holds at most {MOST_PICTURES} pictures. Take one out of its pack first.")
        self._db.erase("picture", unused)
