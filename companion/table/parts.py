"""A table's data as parts that stand alone: each game, pack and picture, the settings and each small file.

Backups are made of these, so one that has not changed is not written again, and one that is damaged costs only itself.
"""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, suppress
from enum import IntEnum
from typing import Any, NamedTuple

import msgspec

from companion.engine import Model, Refusal, plain

from .database import Database
from .errors import Damaged
from .library import Library
from .records import Records
from .schema import ROWS_OF
from .shelf import Shelf
from .store import LOSS
from .stored import FAULTS, from_json

SETTINGS = "settings/"


class Condition(IntEnum):
    BROKEN = 0
    #: A game that opens, but some of whose earlier steps do not.
    SCARRED = 1
    SOUND = 2


class Part(Model, frozen=True, array_like=True):
    """`name` is "game/ID", "pack/ID", "picture/ID", "file/NAME" or `SETTINGS`. `started` is an undeleted game's."""

    name: str
    digest: str
    title: str
    condition: Condition
    head: int = 0
    started: str | None = None

    @property
    def kind(self) -> str:
        return self.name.partition("/")[0]

    @property
    def id(self) -> str:
        return self.name.partition("/")[2]

    def or_better(self, other: "Part | None") -> "Part":
        """Another copy of the same thing stands in if it is sounder, unless that would lose steps that can be read."""
        if (
            other
            and other.condition > self.condition
            and (self.condition is Condition.BROKEN or other.head == self.head)
        ):
            return other
        return self


class SmallFile(NamedTuple):
    """A file of the data folder that belongs in its backups."""

    title: str
    largest: int
    is_sound: Callable[[bytes], bool]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def contents(db: Database, *, salvage: bool = False) -> Iterator[tuple[str, bytes]]:
    """The lock is held for one part at a time. With `salvage`, rows on a damaged page are left out."""

    def rows(query: str, *values: object) -> list[tuple[Any, ...]]:
        with suppress(*[Damaged] * salvage):
            return [tuple(row) for row in db.rows(query, *values)]
        return []

    for kind, tables in ROWS_OF.items():
        for (its_id,) in db.rows(f"SELECT id FROM {kind}s ORDER BY number"):
            with db.lock:
                own = {
                    name: rows(f"SELECT * FROM {name} WHERE {by} = ? ORDER BY 1, 2", its_id)
                    for name, by in tables.items()
                }
            yield f"{kind}/{its_id}", msgspec.msgpack.encode(own)
    yield (
        SETTINGS,
        msgspec.msgpack.encode({"settings": rows("SELECT * FROM settings WHERE name != ? ORDER BY 1", LOSS)}),
    )


def write(db: Database, content: bytes) -> None:
    for table, rows in msgspec.msgpack.decode(content).items():
        db.insert_rows(table, rows)


def erase(db: Database, part: Part) -> None:
    if part.name == SETTINGS:
        db.write("DELETE FROM settings")
    else:
        db.erase(part.kind, part.id)


def examine(name: str, content: bytes, shelf: Shelf, files: Mapping[str, SmallFile]) -> Part:
    """Open all of it, in a database of its own. What belongs to a game that is not on the shelf is taken on trust."""
    kind, _, its_id = name.partition("/")
    if kind == "file":
        sound = len(content) <= files[its_id].largest and files[its_id].is_sound(content)
        return Part(name, digest(content), files[its_id].title, Condition.SOUND if sound else Condition.BROKEN)
    found: dict[str, Any] = {
        "title": "the settings" if name == SETTINGS else f"a {kind}",
        "condition": Condition.BROKEN,
    }
    with closing(Database(":memory:").create()) as db, suppress(Refusal, sqlite3.Error, *FAULTS):
        write(db, content)
        readers = {"game": _game, "pack": _pack, "picture": _picture}
        for finding in readers[kind](db, shelf, its_id) if name != SETTINGS else ():
            found |= finding
        found["condition"] = Condition.SOUND
    return Part(name, digest(content), **found)


def _game(db: Database, shelf: Shelf, game_id: str) -> Iterator[dict[str, Any]]:
    """What is known so far, until something cannot be read."""
    row = db.row("SELECT * FROM games")
    title, day = shelf[row["game"]].title if row["game"] in shelf else str(row["game"]), row["started"][:10]
    yield {
        "title": f"{title} of {day}",
        "head": int(row["head"]),
        "started": None if row["deleted"] else row["started"],
    }
    yield {"title": f"{title} of {day} ({', '.join(from_json(row['players']))})"}
    if row["game"] in shelf:
        records = Records(db, shelf)
        match = records.load(game_id, deleted_too=True)
        plain((match.view(match.seats), match.questions, match.told(match.last, match.seats)))
        (_,) = records.summaries() + records.deleted()
        yield {"condition": Condition.SCARRED}
        for step, _stood in records.steps(match).every():
            from_json(step.action)


def _pack(db: Database, shelf: Shelf, pack_id: str) -> Iterator[dict[str, Any]]:
    row = db.row("SELECT * FROM packs")
    yield {"title": f"the pack “{row['name']}”"}
    if row["game"] in shelf:
        Library(db, shelf).get(pack_id, deleted_too=True)


def _picture(db: Database, shelf: Shelf, picture_id: str) -> Iterator[dict[str, Any]]:
    yield {"title": "a pack's picture"}
    if digest(db.row("SELECT jpeg FROM pictures")["jpeg"]) != picture_id:
        raise Damaged("That picture is damaged.")
