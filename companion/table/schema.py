"""The database's format."""

FORMAT = 2

#: `versions` is apart from `games` because a restore puts a game back and must never put its version back.
SCHEMA = f"""
CREATE TABLE games (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, game TEXT NOT NULL, options TEXT NOT NULL,
    seed TEXT NOT NULL, pack_id TEXT, started TEXT NOT NULL, origin TEXT NOT NULL, start_key TEXT,
    head INTEGER NOT NULL, players TEXT NOT NULL, result TEXT,
    renamed TEXT NOT NULL DEFAULT '{{}}', declined TEXT, abandoned INTEGER NOT NULL DEFAULT 0, deleted TEXT,
    splices TEXT NOT NULL DEFAULT '[]'
);
CREATE TABLE versions (game TEXT PRIMARY KEY, version INTEGER NOT NULL, asked TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE chapters (
    game TEXT NOT NULL, first INTEGER NOT NULL, throws BLOB NOT NULL, steps BLOB NOT NULL, PRIMARY KEY (game, first)
);
CREATE TABLE copies (game TEXT NOT NULL, n INTEGER NOT NULL, copy BLOB NOT NULL, PRIMARY KEY (game, n));
CREATE TABLE keys (game TEXT NOT NULL, key INTEGER NOT NULL, PRIMARY KEY (game, key)) WITHOUT ROWID;
CREATE TABLE packs (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, game TEXT NOT NULL, name TEXT NOT NULL,
    version INTEGER NOT NULL, saved TEXT, writer TEXT, deleted TEXT, draft BLOB NOT NULL, clashes BLOB NOT NULL
);
CREATE TABLE pack_versions (
    pack TEXT NOT NULL, version INTEGER NOT NULL, saved TEXT, writer TEXT, draft BLOB NOT NULL,
    PRIMARY KEY (pack, version)
);
CREATE TABLE pictures (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, jpeg BLOB NOT NULL);
CREATE TABLE phones (token TEXT PRIMARY KEY, code TEXT NOT NULL, names TEXT NOT NULL, named INTEGER NOT NULL);
CREATE TABLE seats (
    game TEXT NOT NULL, seat INTEGER NOT NULL, phone TEXT NOT NULL, PRIMARY KEY (game, seat, phone)
) WITHOUT ROWID;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
PRAGMA user_version = {FORMAT}
"""

#: The tables that hold one game, pack or picture, each with the column that names it.
ROWS_OF = {
    "game": {"games": "id", "chapters": "game", "copies": "game", "keys": "game"},
    "pack": {"packs": "id", "pack_versions": "pack"},
    "picture": {"pictures": "id"},
}
