"""The database's format, and how to tell whether a file keeps to it."""

import sqlite3
from pathlib import Path

FORMAT = 1

SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, game TEXT NOT NULL, options TEXT NOT NULL,
    seed TEXT NOT NULL, pack_id TEXT, started TEXT NOT NULL,
    version INTEGER NOT NULL, head INTEGER NOT NULL, asked TEXT NOT NULL, players TEXT NOT NULL, result TEXT
);
CREATE TABLE steps (
    game TEXT NOT NULL, n INTEGER NOT NULL, seat INTEGER, source TEXT, thrown TEXT, action TEXT NOT NULL,
    events TEXT NOT NULL, draws TEXT NOT NULL, result TEXT NOT NULL, pack_from INTEGER NOT NULL, state TEXT NOT NULL,
    pack TEXT, PRIMARY KEY (game, n)
);
CREATE INDEX throws ON steps (game, n, source, thrown) WHERE thrown IS NOT NULL;
CREATE TABLE keys (key TEXT NOT NULL, game TEXT NOT NULL, PRIMARY KEY (key, game)) WITHOUT ROWID;
CREATE TABLE phones (token TEXT PRIMARY KEY, code TEXT NOT NULL, names TEXT NOT NULL, named INTEGER NOT NULL);
CREATE TABLE seats (
    game TEXT NOT NULL, seat INTEGER NOT NULL, phone TEXT NOT NULL, PRIMARY KEY (game, seat, phone)
) WITHOUT ROWID;
CREATE TABLE packs (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, game TEXT NOT NULL, name TEXT NOT NULL,
    version INTEGER NOT NULL, content TEXT NOT NULL
);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
COMMIT;
"""


def layout(db: sqlite3.Connection) -> list[tuple[str, ...]]:
    """Every table, column, index, view and trigger: the same for any two databases of one format."""
    rows = db.execute(
        "SELECT m.type, m.name, c.name FROM sqlite_master m LEFT JOIN pragma_table_info(m.name) c ORDER BY 2, c.cid"
    )
    return [tuple(row) for row in rows]


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def is_sound(db: sqlite3.Connection) -> bool:
    return db.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
