"""The owner's packs, and their earlier versions."""

import secrets
from collections import Counter
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.engine import (
    KEY,
    Change,
    Draft,
    Game,
    Invalid,
    Model,
    Pack,
    Stale,
    draft_of,
    keyed,
    pack_document,
    read_pack,
    without_keys,
    write_pack,
)

from .database import Database
from .errors import Damaged, NotFound
from .retention import worth_keeping
from .shelf import Shelf
from .stored import FAULTS, deflated, from_json, inflated, reading, timestamp

MOST_PACKS = 200
DAYS_IN_THE_BIN = 30
FIRST_NAME = "My box"
EDITOR = "editor"
_LATEST_VERSIONS = 20
_PRACTICE, _SHIPPED = "practice-", "shipped-"


class Clash(Model, frozen=True):
    """A value that lost to the pack's own, kept until the owner chooses. `writer` is a game's id, or `EDITOR`."""

    id: str
    writer: str
    change: Change


class Owned(NamedTuple):
    id: str
    game: Game[Any]
    version: int
    pack: Pack
    draft: Draft
    clashes: tuple[Clash, ...] = ()

    @property
    def read_only(self) -> bool:
        return self.id.startswith((_PRACTICE, _SHIPPED))

    @property
    def model(self) -> type[Pack]:
        return type(self.pack)

    def file(self) -> str:
        return write_pack(self.game, self.pack)

    def document(self) -> dict[str, Any]:
        return pack_document(self.game, self.pack)


class Listed(Model, frozen=True):
    """`name` is numbered where an older pack for the same game has it too."""

    id: str
    game: str
    name: str
    read_only: bool = False
    practice: bool = False
    saved: str | None = None


class Version(Model, frozen=True):
    version: int
    saved: str | None
    #: Whether a game taught it, and not an editor.
    in_play: bool
    entries: int


class Library:
    """Each game's practice pack is here too, read-only, as `practice-GAME`, and any other as `shipped-GAME-ID`."""

    def __init__(self, db: Database, shelf: Shelf) -> None:
        self._db, self._shelf = db, shelf
        self._ours = {
            f"{_SHIPPED}{game.id}-{name}": (game, pack) for game in shelf for name, pack in game.shipped_packs.items()
        }
        self._ours |= {_PRACTICE + game.id: (game, game.practice_pack) for game in shelf if game.practice_pack}

    def listing(self, game_id: str | None = None) -> list[Listed]:
        """The owner's packs, the newest first, and then the practice packs."""
        practice = [
            Listed(its_id, game.id, pack.name, True, pack.practice) for its_id, (game, pack) in self._ours.items()
        ]
        seen, own = Counter((pack.game, pack.name.casefold()) for pack in practice), list[Listed]()
        for pack in self._listed("deleted IS NULL"):
            seen[pack.game, pack.name.casefold()] += 1
            twins = seen[pack.game, pack.name.casefold()]
            own.insert(0, pack if twins == 1 else replace(pack, name=f"{pack.name} (no. {twins})"))
        return [pack for pack in own + practice if game_id in (None, pack.game)]

    def deleted(self) -> list[Listed]:
        return self._listed("deleted IS NOT NULL")

    def readable(self, game_id: str) -> list[Owned]:
        found = []
        for pack in self.listing(game_id):
            with suppress(Damaged):
                found.append(self.get(pack.id))
        return found

    def get(self, pack_id: str, *, deleted_too: bool = False) -> Owned:
        if pack_id in self._ours:
            game, pack = self._ours[pack_id]
            return Owned(pack_id, game, 0, pack, draft_of(pack))
        row = self._db.row("SELECT * FROM packs WHERE id = ? AND (deleted IS NULL OR ?)", pack_id, deleted_too)
        if row is None or row["game"] not in self._shelf or (game := self._shelf[row["game"]]).practice_pack is None:
            raise NotFound("There is no pack with that id.")
        with reading(f"The pack “{row['name']}”"):
            return Owned(pack_id, game, row["version"], *_opened(game, row["draft"]), self.clashes(pack_id))

    def clashes(self, pack_id: str) -> tuple[Clash, ...]:
        for (blob,) in self._db.rows("SELECT clashes FROM packs WHERE id = ? AND deleted IS NULL", pack_id):
            with suppress(*FAULTS):
                return msgspec.json.decode(inflated(blob), type=tuple[Clash, ...])
        return ()

    def version(self, pack_id: str) -> int | None:
        """None unless it is one of the owner's packs."""
        row = self._db.row("SELECT version FROM packs WHERE id = ? AND deleted IS NULL", pack_id)
        return int(row[0]) if row else None

    def practice(self, game: Game[Any]) -> Owned:
        return self.get(_PRACTICE + game.id)

    def add(self, document: Any) -> Owned:
        if not isinstance(document, dict) or not isinstance(document.get("game"), str):
            raise Invalid('A pack is an object with "format", "game" and "name".')
        game = self._shelf[document["game"].strip()]
        return self._insert(game, read_pack(game, document))

    def begin(self, game_id: str) -> Owned:
        """An empty pack."""
        game = self._shelf[game_id]
        if game.practice_pack is None:
            raise Invalid(f"{game.title} has no packs.")
        with self._db.change():
            return self._insert(
                game,
                type(game.practice_pack)(
                    name=self._unused(game, f"My {game.pack_word}" if game.without_pack else FIRST_NAME)
                ),
            )

    def copy(self, pack_id: str) -> Owned:
        with self._db.change():
            source = self.get(pack_id)
            name = self._unused(source.game, f"{source.pack.name:.49} (copy)")
            return self._insert(source.game, replace(source.pack, name=name))

    def save(self, pack_id: str, version: int, document: Any) -> Owned:
        """Replace the whole pack, unless it has changed since that version."""
        with self._db.change():
            owned = self.writable(pack_id)
            pack = read_pack(owned.game, document)
            if pack != owned.pack and version != owned.version:  # the same save twice is no conflict
                raise Stale("This pack was changed elsewhere after you opened it.")
            return self.update(owned, pack, draft_of(pack, like=owned.draft), owned.clashes, EDITOR)

    def remove(self, pack_id: str) -> None:
        """Games that were started from the pack keep their own copies."""
        if self.version(pack_id) is None:
            self.writable(pack_id)
        with self._db.change():
            for (expired,) in self._db.rows("SELECT id FROM packs WHERE deleted < ?", timestamp(DAYS_IN_THE_BIN)):
                self._db.erase("pack", expired)
            self._db.write("UPDATE packs SET deleted = ? WHERE id = ?", timestamp(), pack_id)

    def bring_back(self, pack_id: str) -> Owned:
        with self._db.change():
            self._db.write("UPDATE packs SET deleted = NULL WHERE id = ?", pack_id)
            self._check_room()
            return self.get(pack_id)

    def versions(self, pack_id: str) -> list[Version]:
        """The earlier ones, newest first."""
        found = []
        for row in self._db.rows("SELECT * FROM pack_versions WHERE pack = ? ORDER BY version DESC", pack_id):
            with suppress(Damaged), reading("That version"):
                size = entries(from_json(inflated(row["draft"])))
                found.append(Version(row["version"], row["saved"], row["writer"] not in (EDITOR, None), size))
        return found

    def at(self, pack_id: str, version: int) -> Owned:
        owned = self.get(pack_id)
        if version == owned.version:
            return owned
        query = "SELECT draft FROM pack_versions WHERE pack = ? AND version = ?"
        if (row := self._db.row(query, pack_id, min(version, 2**62))) is None:
            raise NotFound("That version of the pack is not kept.")
        with reading("That version of the pack"):
            return Owned(pack_id, owned.game, version, *_opened(owned.game, row["draft"]))

    def go_back_to(self, pack_id: str, version: int) -> Owned:
        """It becomes the newest version, so this can be taken back in the same way."""
        with self._db.change():
            owned, earlier = self.writable(pack_id), self.at(pack_id, version)
            return self.update(
                owned, earlier.pack, keyed(owned.model, earlier.draft, owned.draft), owned.clashes, EDITOR
            )

    def writable(self, pack_id: str) -> Owned:
        owned = self.get(pack_id)
        if owned.read_only:
            raise Invalid("A pack that comes with the table cannot be changed. Make a copy of it.")
        return owned

    def update(self, owned: Owned, pack: Pack, draft: Draft, clashes: tuple[Clash, ...], writer: str) -> Owned:
        """Called inside a change."""
        if pack != owned.pack:
            self._keep_version(owned.id, writer)
            self._db.write(
                "UPDATE packs SET name = ?, version = version + 1, saved = ?, writer = ? WHERE id = ?",
                *(pack.name, timestamp(), writer, owned.id),
            )
        self._db.write(
            "UPDATE packs SET draft = ?, clashes = ? WHERE id = ?", _packed(draft), _packed(clashes), owned.id
        )
        return Owned(owned.id, owned.game, owned.version + (pack != owned.pack), pack, draft, clashes)

    def _keep_version(self, pack_id: str, next_writer: str) -> None:
        """All that one game teaches in a row is one version."""
        self._db.write(
            "REPLACE INTO pack_versions SELECT id, version, saved, writer, draft FROM packs"
            " WHERE id = ? AND (writer IS NOT ? OR writer = ?)",
            *(pack_id, next_writer, EDITOR),
        )
        saved = dict(self._db.rows("SELECT version, coalesce(saved, '') FROM pack_versions WHERE pack = ?", pack_id))
        for version in saved.keys() - worth_keeping(saved, _LATEST_VERSIONS):
            self._db.write("DELETE FROM pack_versions WHERE pack = ? AND version = ?", pack_id, version)

    def _listed(self, where: str) -> list[Listed]:
        rows = self._db.rows(f"SELECT id, game, name, saved FROM packs WHERE {where} ORDER BY number")
        return [Listed(**row) for row in rows if row["game"] in self._shelf]

    def _unused(self, game: Game[Any], name: str) -> str:
        taken = {pack.name.casefold() for pack in self.listing(game.id)}
        names = (name if number == 1 else f"{name} {number}" for number in count(1))
        return next(each for each in names if each.casefold() not in taken)

    def _insert(self, game: Game[Any], pack: Pack) -> Owned:
        owned = Owned(secrets.token_hex(4), game, 1, pack, draft_of(pack))
        with self._db.change():
            contents = {"draft": _packed(owned.draft), "clashes": _packed(())}
            self._db.insert(
                "packs", id=owned.id, game=game.id, name=pack.name, version=1, saved=timestamp(), **contents
            )
            self._check_room()
        return owned

    def _check_room(self) -> None:
        if self._db.row("SELECT count(*) FROM packs WHERE deleted IS NULL")[0] > MOST_PACKS:
            raise Invalid(f"The library holds at most {MOST_PACKS} packs. Delete one first.")


def entries(draft: Draft) -> int:
    """At any depth: a dungeon counts, and so does each of its spaces."""
    return msgspec.json.encode(draft).count(f'"{KEY}":'.encode())


def _packed(value: object) -> bytes:
    return deflated(msgspec.json.encode(value))


def _opened(game: Game[Any], blob: bytes) -> tuple[Pack, Draft]:
    assert game.practice_pack is not None
    draft = from_json(inflated(blob))
    pack = msgspec.convert(without_keys(draft), type(game.practice_pack))
    return pack, draft_of(pack, read_from=draft)
