"""Backups, and the ways in which files go bad."""

import io
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

from tests.support.playing import roll

FORMAT_1 = Path(__file__).parents[1] / "formats/0.1.0"
TAKE = {"type": "take"}


def played(home, *players):
    return home.act(home.start("deep-sea", *(players or ("Ana", "Bo"))), roll(1, 2), TAKE)


def backup(home):
    with home.http.get("/api/v1/box/backup") as response:
        return response.data


def members(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def rezipped(archive, changes=(), folder=""):
    new = io.BytesIO()
    with zipfile.ZipFile(new, "w") as writer:
        for name, content in (members(archive) | dict(changes)).items():
            if content is not None:
                writer.writestr(folder + name, content)
    return new.getvalue()


def edited(archive, tmp_path, sql):
    path = tmp_path / "edited.sqlite3"
    path.write_bytes(members(archive)["table.sqlite3"])
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)
    return rezipped(archive, {"table.sqlite3": path.read_bytes()})


def change_a_byte(home, game_id, chapter=0):
    """In the database's file, behind the table's back, in the middle of some of the game's steps."""
    (steps,) = home.table._store.row("SELECT steps FROM chapters WHERE game = ? AND first = ?", game_id, chapter)
    home.table.close()
    path, middle = home.folder / "table.sqlite3", len(steps) // 2
    sign = steps[middle - 12 : middle + 12]
    path.write_bytes(path.read_bytes().replace(sign, sign[:12] + bytes([sign[12] ^ 1]) + sign[13:]))
    home.restart()


def storage(home):
    return next(check for check in home.api("box/checks")["checks"] if check["name"] == "storage")
