"""Format 1 of the database, which had a row a step, rewritten as the present format."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, get_args

import msgspec

from .chapters import Copy, Row, Source, Thrown, packed
from .database import Database
from .errors import Damaged
from .stored import FAULTS, deflated, key_number

_KEPT = ("number", "id", "game", "options", "seed", "pack_id", "started", "head", "players", "result")
_JSON = ", ".join(
    f"CAST({name} AS BLOB)" for name in ("thrown", "pack", "action", "events", "draws", "result", "state")
)


def migrate(old: Database, new: Database, *, salvage: bool = False) -> None:
    """Nothing is parsed that need not be, so damaged text comes across as it is, to be named when it is read.

    With `salvage`, a game whose steps lie on a damaged page comes across without them.
    """
    with new.change():
        new.create()
        origins: dict[tuple[Any, ...], str] = {}
        for game in old.rows("SELECT * FROM games ORDER BY number"):
            alike = tuple(game[name] for name in ("game", "options", "seed", "head", "players", "result"))
            imported = game["version"] <= game["head"]  # a game that was played here has had a version a step
            origin = origins.setdefault(alike, game["id"])
            new.insert("games", **{name: game[name] for name in _KEPT}, origin=origin if imported else game["id"])
            new.insert("versions", game=game["id"], version=game["version"], asked=game["asked"])
            with suppress(*[Damaged] * salvage):
                new.insert_rows("chapters", list(packed(game["id"], _steps(old, new, game["id"]))))
        with suppress(*[Damaged] * salvage):
            _keys(old, new)
        for pack in old.rows("SELECT number, id, game, name, version, CAST(content AS BLOB) AS draft FROM packs"):
            new.insert("packs", **{**pack, "draft": deflated(pack["draft"] or b""), "clashes": deflated(b"[]")})
        for table in ("phones", "seats", "settings"):
            with suppress(*[Damaged] * salvage):
                new.insert_rows(table, old.rows(f"SELECT * FROM {table}"))
        new.insert("versions", game="", version=old.setting("newest", 0), asked="[]")
        new.write("DELETE FROM settings WHERE name = 'newest'")


def _steps(old: Database, new: Database, game_id: str) -> Iterator[Row]:
    for (n,) in old.rows("SELECT n FROM steps WHERE game = ? ORDER BY n", game_id):
        step = old.row(f"SELECT seat, source, {_JSON} FROM steps WHERE game = ? AND n = ?", game_id, n)
        seat, source, thrown, pack, *parts = step
        dice: tuple[Thrown, ...] = ()
        with suppress(*FAULTS):
            dice = msgspec.json.decode(thrown, type=tuple[Thrown, ...])
        if pack:
            new.insert("copies", game=game_id, n=n, copy=Copy(pack).packed())
        yield Row(n, seat, source if source in get_args(Source) else None, dice, *parts)


def _keys(old: Database, new: Database) -> None:
    keys = old.rows("SELECT game, key FROM keys")
    new.insert_rows("keys", sorted((game, key_number(key)) for game, key in keys if not key.startswith("start/")))
    for game, key in keys:
        if key.startswith("start/"):
            new.write("UPDATE games SET start_key = ? WHERE id = ?", key, game)
