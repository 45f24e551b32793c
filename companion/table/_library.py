"""The owner's packs."""

import secrets
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.engine import Game, Invalid, Model, Pack, Stale, convert, learned, pack_document, read_pack, write_pack

from ._changes import Changes
from ._errors import NotFound
from ._shelf import Shelf
from ._store import Store, from_json, to_json

MOST_PACKS = 200
_PRACTICE = "practice-"


class Owned(NamedTuple):
    id: str
    game: Game[Any]
    version: int
    pack: Pack

    def document(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "game": self.game.id,
            "version": self.version,
            "read_only": self.id.startswith(_PRACTICE),
            "pack": pack_document(self.game, self.pack),
            "warnings": self.game.check_pack(self.pack),
        }

    def file(self) -> str:
        return write_pack(self.game, self.pack)


class _Saving(Model, frozen=True):
    version: int
    pack: dict[str, Any]


class Library:
    """Each game's practice pack is here too, read-only, as `practice-GAME`."""

    def __init__(self, store: Store, shelf: Shelf, changes: Changes) -> None:
        self._store, self._shelf, self._changes = store, shelf, changes

    def listing(self, game_id: str | None = None) -> list[dict[str, Any]]:
        """The owner's packs, the newest first, and then the practice packs."""
        rows = self._store.rows("SELECT id, game, name FROM packs ORDER BY number DESC")
        packs = [{**row, "read_only": False} for row in rows if row["game"] in self._shelf]
        for game in (self._shelf[entry["id"]] for entry in self._shelf.catalogue()):
            if game.practice_pack is not None:
                name = game.practice_pack.name
                packs.append({"id": _PRACTICE + game.id, "game": game.id, "name": name, "read_only": True})
        return [pack for pack in packs if game_id in (None, pack["game"])]

    def get(self, pack_id: str) -> Owned:
        row = self._store.row("SELECT game, version, content FROM packs WHERE id = ?", pack_id)
        game_id = row["game"] if row else pack_id.removeprefix(_PRACTICE)
        game = self._shelf[game_id] if game_id in self._shelf and game_id != pack_id else None
        if game is None or game.practice_pack is None:
            raise NotFound("There is no pack with that id.")
        if row is None:
            return Owned(pack_id, game, 0, game.practice_pack)
        pack = msgspec.convert(from_json(row["content"]), type(game.practice_pack))
        return Owned(pack_id, game, row["version"], pack)

    def add(self, document: Any) -> Owned:
        if not isinstance(document, dict) or not isinstance(document.get("game"), str):
            raise Invalid('A pack is an object with "format", "game" and "name".')
        game = self._shelf[document["game"].strip()]
        owned = self._insert(game, read_pack(game, document))
        self._changes.announce()
        return owned

    def copy(self, pack_id: str) -> Owned:
        source = self.get(pack_id)
        owned = self._insert(source.game, replace(source.pack, name=f"{source.pack.name:.53} (copy)"))
        self._changes.announce()
        return owned

    def save(self, pack_id: str, document: Any) -> Owned:
        saving = convert(document, _Saving, "The request")
        with self._store.transaction():
            owned = self._writable(pack_id)
            pack = read_pack(owned.game, saving.pack)
            if pack != owned.pack:  # the same save twice, after a lost answer, is no conflict
                if saving.version != owned.version:
                    raise Stale("This pack was changed elsewhere after you opened it.")
                owned = self._update(owned, pack)
        self._changes.announce()
        return owned

    def remove(self, pack_id: str) -> None:
        """Games that were started from the pack keep their own copies."""
        self._store.write("DELETE FROM packs WHERE id = ?", self._writable(pack_id).id)
        self._changes.announce()

    def for_new_game(self, game: Game[Any], mode: str, pack_id: str | None) -> Owned | None:
        """The pack asked for. Else `full` has the practice pack, and `box` the owner's newest, begun if need be."""
        if pack_id is not None:
            owned = self.get(pack_id)
            if owned.game is not game:
                raise Invalid(f"That pack is for {owned.game.title}, not {game.title}.")
            return owned
        if game.practice_pack is None:
            return None
        if mode == "full":
            return self.get(_PRACTICE + game.id)
        owners = (self.get(pack["id"]) for pack in self.listing(game.id))
        real = next((owned for owned in owners if not owned.pack.practice), None)
        return real or self._insert(game, type(game.practice_pack)(name="My box"))

    def learn(self, pack_id: str, before: Pack, after: Pack) -> None:
        """Carry a change in a game's own copy over to the pack that it came from, if the result is a valid pack."""
        try:
            owned = self._writable(pack_id)
            pack = read_pack(owned.game, pack_document(owned.game, learned(owned.pack, before, after)))
        except (NotFound, Invalid):
            return
        self._update(owned, pack)

    def _writable(self, pack_id: str) -> Owned:
        owned = self.get(pack_id)
        if pack_id.startswith(_PRACTICE):
            raise Invalid("A practice pack cannot be changed. Make a copy of it.")
        return owned

    def _insert(self, game: Game[Any], pack: Pack) -> Owned:
        pack_id = secrets.token_hex(4)
        with self._store.transaction():
            if self._store.row("SELECT count(*) FROM packs")[0] >= MOST_PACKS:
                raise Invalid(f"The library holds at most {MOST_PACKS} packs. Delete one first.")
            self._store.write(
                "INSERT INTO packs VALUES (NULL, ?, ?, ?, 1, ?)", pack_id, game.id, pack.name, to_json(pack)
            )
        return Owned(pack_id, game, 1, pack)

    def _update(self, owned: Owned, pack: Pack) -> Owned:
        self._store.write(
            "UPDATE packs SET name = ?, content = ?, version = version + 1 WHERE id = ?",
            *(pack.name, to_json(pack), owned.id),
        )
        return owned._replace(version=owned.version + 1, pack=pack)
