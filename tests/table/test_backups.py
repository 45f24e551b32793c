import io
import json
import sqlite3
import zipfile

import pytest

from tests.support.calling import Home
from tests.support.playing import roll

TAKE = {"type": "take"}


def played(home):
    return home.act(home.start("deep-sea", "Ana", "Bo"), roll(1, 2), TAKE)


def backup(home):
    with home.http.get("/api/v1/box/backup") as response:
        return response.data


def rezipped(archive, changes=(), folder=""):
    old, new = zipfile.ZipFile(io.BytesIO(archive)), io.BytesIO()
    with zipfile.ZipFile(new, "w") as writer:
        for name, content in ({name: old.read(name) for name in old.namelist()} | dict(changes)).items():
            if content is not None:
                writer.writestr(folder + name, content)
    return new.getvalue()


def test_a_backup_brings_everything_to_another_table(home, tmp_path):
    game = played(home)
    pack = home.api("packs", {"format": 1, "game": "bids", "name": "Mine"})
    home.api("box/pins", {"confirm": 4, "second": 27, "status": 18, "seats": [5]})
    home.api("tray/settings", {"auto_accept": True})
    other = Home(tmp_path / "other")
    assert other.api("box/restore", rezipped(backup(home), folder="unzipped/"))["pins"]["confirm"] == 4
    assert (other.game(game["id"])["view"], other.api(f"packs/{pack['id']}")) == (game["view"], pack)
    assert (other.api("tray")["auto_accept"], other.undo(game["id"])["view"]["turn"]) == (True, 0)
    other.table.close()


def test_after_a_restore_versions_only_grow_and_what_it_replaced_can_come_back(home):
    game_id = played(home)["id"]
    saved, later = backup(home), home.act(game_id, roll(1, 1), TAKE)
    box = home.api("box/restore", saved)
    restored = home.game(game_id)
    assert (restored["version"] > later["version"], restored["view"]["turn"]) == (True, 1)
    assert home.post(game_id, later["version"], roll(1, 1))[0] == 409
    home.api(f"box/backups/{box['backups'][0]['number']}/restore", {})
    assert home.game(game_id)["view"] == later["view"]


def edited(archive, tmp_path, sql):
    path = tmp_path / "edited.sqlite3"
    path.write_bytes(zipfile.ZipFile(io.BytesIO(archive)).read("table.sqlite3"))
    db = sqlite3.connect(path)
    db.executescript(sql)
    db.close()
    return rezipped(archive, {"table.sqlite3": path.read_bytes()})


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda archive, _: archive[:-40], "cut short"),
        (lambda archive, _: rezipped(archive, {"backup.json": None}), "not a table's backup"),
        (lambda archive, _: rezipped(archive, {"backup.json": json.dumps({"format": 2})}), "newer release"),
        (lambda archive, _: rezipped(archive, {"table.sqlite3": b"junk" * 999}), "damaged"),
        (lambda archive, _: rezipped(archive, {"pins.toml": "confirm = 99"}), "pins.toml"),
        (lambda archive, _: rezipped(archive, {"pins.toml": " " * 10**7}), "too large"),
        (lambda archive, folder: edited(archive, folder, "PRAGMA user_version = 2"), "newer release"),
        (lambda archive, folder: edited(archive, folder, "DROP TABLE keys"), "damaged"),
        (lambda archive, folder: edited(archive, folder, "UPDATE steps SET state = '{}'"), "damaged"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(home, tmp_path, spoil, cause):
    game = played(home)
    status, answer = home.call("box/restore", spoil(backup(home), tmp_path))
    assert (status, cause in answer["error"], home.game(game["id"])) == (422, True, game)


def test_five_automatic_backups_are_kept_and_an_unchanged_table_adds_none(home):
    for _ in range(7):
        played(home)
        home.table.backups.keep_if_changed()
    for _ in range(2):
        home.restart()
        home.table.backups.keep_if_changed()
    assert [each["games"] for each in home.api("box")["backups"]] == [7, 6, 5, 4, 3]


@pytest.mark.parametrize("content", [b"", b"not a database" * 999])
def test_a_damaged_database_is_set_aside_untouched_and_never_crowds_out_the_backups(home, content):
    game = played(home)
    home.table.backups.keep_if_changed()
    for time in (1, 2):
        home.table.close()
        (home.folder / "table.sqlite3").write_bytes(content)
        home.restart()
        assert (home.folder / f"damaged-{time}/table.sqlite3").read_bytes() == content
    for _ in range(6):
        played(home)
        home.table.backups.keep_if_changed()
    assert home.api("box")["damaged"] == "damaged-2"
    assert home.api("box/backups/1/restore", {})["damaged"] is None
    assert home.game(game["id"])["view"] == game["view"]


@pytest.mark.parametrize("found_by", ["a request", "the next backup"])
def test_damage_deep_in_the_file_is_found_while_running_and_phones_stay_joined(home, found_by):
    game, cookie = played(home), home.phone().http.get_cookie("table_phone").value
    page = home.table._store.row("SELECT rootpage FROM sqlite_master WHERE name = 'steps'")[0]
    home.table.close()
    with (home.folder / "table.sqlite3").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    home.restart()
    status, answer = home.call(f"games/{game['id']}" if found_by == "a request" else "box/backup")
    assert (status, "set aside" in answer["error"]) == (410, True)
    phone = home.app.test_client()
    phone.set_cookie("table_phone", cookie)
    assert "memory was damaged" in phone.get("/").text


def test_one_unreadable_game_leaves_the_rest_of_the_table_working(home):
    good, bad = played(home), played(home)
    home.table._store.write("UPDATE steps SET state = 'x' WHERE game = ?", bad["id"])
    home.restart()
    assert [home.call(path)[0] for path in (f"games/{bad['id']}", f"games/{good['id']}", "tray")] == [410, 200, 200]
    assert home.phone().http.get("/").status_code == 200
