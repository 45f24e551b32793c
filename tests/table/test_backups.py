import json
import random
import sqlite3
import time
from datetime import datetime

import pytest

from companion.app.checks import storage as storage_of_folder
from companion.table import StoreError, Table
from tests.support.backing_up import (
    FORMAT_1,
    TAKE,
    backup,
    change_a_byte,
    edited,
    members,
    played,
    rezipped,
    storage,
)
from tests.support.calling import Home
from tests.support.playing import roll
from tests.support.serving import CODE

PINS = {"confirm": 4, "second": 27, "status": 18, "seats": [5]}
PROFILE = members((FORMAT_1 / "backup.zip").read_bytes())["profile.json"]


@pytest.fixture
def clock(monkeypatch):
    now = [datetime.fromisoformat("2027-01-01T19:00:00+00:00").timestamp()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


def newest(home):
    return home.api("box")["backups"][0]["number"]


def ids(home):
    return [game["id"] for game in home.api("games")["games"]]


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


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda archive, _: archive[:-40], "cut short"),
        (lambda archive, _: rezipped(archive, {"backup.json": None}), "not a table's backup"),
        (lambda archive, _: rezipped(archive, {"backup.json": json.dumps({"format": 3})}), "newer release"),
        (lambda archive, _: rezipped(archive, {"table.sqlite3": b"junk" * 999}), "damaged"),
        (lambda archive, _: rezipped(archive, {"pins.toml": " " * 10**7}), "too large"),
        (lambda archive, folder: edited(archive, folder, "PRAGMA user_version = 3"), "newer release"),
        (lambda archive, folder: edited(archive, folder, "DROP TABLE keys"), "damaged"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(home, tmp_path, spoil, cause):
    game = played(home)
    status, answer = home.call("box/restore", spoil(backup(home), tmp_path))
    assert (status, cause in answer["error"], home.game(game["id"])) == (422, True, game)


def test_an_unchanged_table_adds_no_backup(home):
    played(home)
    for _ in range(3):
        home.table.backups.keep_if_changed()
        home.restart()
    assert len(home.api("box")["backups"]) == 1


def test_backups_are_kept_by_age_each_with_its_time_and_all_that_are_kept_restore(home, clock):
    game_id = home.start("score-pad", "Ana", rounds=200)
    for _ in range(20):
        for _ in range(7):
            home.act(game_id, {"type": "score", "points": 1})
            home.table.backups.keep_if_changed()
            clock[0] += 600
        clock[0] += 5 * 86400 - 4200
    backups = home.api("box")["backups"]
    made = [each["made"] for each in backups]
    assert made == sorted(set(made), reverse=True)
    assert made[:2] == ["2027-04-06T20:00:00+00:00", "2027-04-06T19:50:00+00:00"]
    assert {each[:7] for each in made} == {"2027-01", "2027-02", "2027-03", "2027-04"}
    assert (len({each[:10] for each in made}) >= 14, len(made) < 30) == (True, True)
    assert len(list((home.folder / "backups/parts").iterdir())) == len(made) + 1
    home.api(f"box/backups/{backups[-1]['number']}/restore", {})
    assert home.game(game_id)["view"]["totals"] == [7 * 7]


def test_a_backup_writes_only_what_has_changed(home):
    games = [played(home, "Ana", name) for name in "BCD"]
    home.table.backups.keep_if_changed()
    before = {path: path.stat().st_mtime_ns for path in (home.folder / "backups/parts").iterdir()}
    home.act(games[0]["id"], roll(1, 1))
    home.table.backups.keep_if_changed()
    assert sum(before.get(path) != path.stat().st_mtime_ns for path in (home.folder / "backups/parts").iterdir()) == 1


def test_what_a_restore_replaced_outlasts_an_evening_of_backups(home, clock):
    played(home)
    home.table.backups.keep_if_changed()
    lost = played(home, "Cy", "Di")
    assert home.api("box/backups/1")["plan"]["removed"] == ["Deep Sea Adventure of 2027-01-01 (Cy, Di)"]
    safety = home.api("box/backups/1/restore", {})["backups"][0]
    for _ in range(40):
        played(home)
        home.table.backups.keep_if_changed()
        clock[0] += 3 * 3600
    home.api(f"box/backups/{safety['number']}/restore", {})
    assert home.game(lost["id"])["view"] == lost["view"]


def test_a_file_can_be_looked_at_before_it_is_restored(home):
    saved, game = backup(home), played(home)
    taken_in = home.api("box/backups", saved)
    assert (len(taken_in["plan"]["removed"]), ids(home)) == (1, [game["id"]])
    home.api(f"box/backups/{taken_in['id']}/restore", {})
    assert ids(home) == []


def test_automatic_backups_hold_the_calibration_and_pins_and_a_restore_removes_neither(home):
    played(home)
    home.table.backups.keep_if_changed()
    home.api("box/pins", PINS)
    (home.folder / "profile.json").write_bytes(PROFILE)
    home.table.backups.keep_if_changed()
    assert home.api("box/backups/1/restore", {})["pins"]["confirm"] == 4
    assert (home.folder / "profile.json").read_bytes() == PROFILE
    (home.folder / "profile.json").unlink()
    home.api("box/pins", PINS | {"confirm": 22})
    restored = home.api("box/backups/2/restore", {})
    assert (restored["pins"]["confirm"], restored["restored"]["replaced"]) == (4, ["the pins (pins.toml)"])
    assert (home.folder / "profile.json").read_bytes() == PROFILE
    assert home.api(f"box/backups/{newest(home)}/restore", {})["pins"]["confirm"] == 22


def test_a_restore_gives_back_no_seat(home):
    game_id = played(home)["id"]
    phone = home.phone(game_id, 0)
    saved = backup(home)
    phone.api(f"games/{game_id}/seats", {"seats": []})
    home.api("box/restore", saved)
    assert phone.game(game_id)["actions"] == []
    assert home.table.phones.taken(home.table.games.get(game_id)) == frozenset()


def test_no_backup_holds_the_join_code_or_a_phones_token(home):
    token = home.phone(played(home)["id"], 0).http.get_cookie("table_phone").value
    home.table.backups.keep_if_changed()
    files = [*members(backup(home)).values(), *(path.read_bytes() for path in home.folder.glob("backups/parts/*"))]
    assert len(files) > 3
    assert not any(secret.encode() in file for file in files for secret in (CODE, token))


def test_one_changed_byte_is_named_and_the_backups_mend_it(home):
    bad, good = played(home, "Cy", "Di", "Ed"), played(home)
    home.table.backups.keep_if_changed()
    change_a_byte(home, bad["id"])
    assert (storage(home)["status"], "(Cy, Di, Ed)" in storage(home)["detail"]) == ("failed", True)
    assert "(Cy, Di, Ed)" in storage_of_folder(home.folder).detail
    good = home.act(good["id"], roll(1, 1))
    home.table.backups.keep_if_changed()
    assert home.api(f"box/backups/{newest(home)}/restore", {})["restored"]["left_out"] == []
    assert [home.game(game["id"])["view"] for game in (bad, good)] == [bad["view"], good["view"]]
    assert storage(home)["status"] == "ok"


def test_a_game_that_no_backup_has_whole_is_left_out_and_named(home, tmp_path):
    bad, good = played(home, "Cy", "Di", "Ed"), played(home)
    change_a_byte(home, bad["id"])
    other = Home(tmp_path / "other")
    (left_out,) = other.api("box/restore", backup(home))["restored"]["left_out"]
    assert ("(Cy, Di, Ed)" in left_out, ids(other)) == (True, [good["id"]])
    other.table.close()


def test_a_game_with_an_early_step_damaged_still_plays_and_still_restores(home):
    game_id = home.start("score-pad", "Ana", "Bo")
    game = home.act(game_id, *[{"type": "score", "points": points} for points in range(33)])
    change_a_byte(home, game_id)
    saved = backup(home)
    home.api(f"games/{game_id}/delete", {})
    assert len(home.api("box/restore", saved)["restored"]["scarred"]) == 1
    assert home.game(game_id)["view"] == game["view"]
    assert [home.http.get(f"/games/{game_id}{page}").status_code for page in ("", "/log", "/chart")] == [200] * 3
    assert home.call(f"games/{game_id}/export")[0] == 410


@pytest.mark.parametrize("name", ["pins.toml", "profile.json"])
def test_a_damaged_small_file_costs_only_itself(home, name):
    game = played(home)
    home.api("box/pins", PINS)
    (home.folder / "profile.json").write_bytes(PROFILE)
    saved, own = rezipped(backup(home), {name: b"confirm = {"}), (home.folder / name).read_bytes()
    home.undo(game["id"])
    (left_out,) = home.api("box/restore", saved)["restored"]["left_out"]
    assert (name in left_out, (home.folder / name).read_bytes(), home.game(game["id"])["view"]) == (
        True,
        own,
        game["view"],
    )


def test_a_part_that_rots_on_the_disk_is_named_and_written_afresh(home):
    rotten, sound = played(home, "Cy", "Di", "Ed"), played(home)
    home.table.backups.keep_if_changed()
    (part,) = (path for path in home.folder.glob("backups/parts/*") if b"Ed" + b'"' in path.read_bytes())
    part.write_bytes(part.read_bytes()[:-1])
    assert len(home.api("box/backups/1")["plan"]["left_out"]) == 1
    home.act(sound["id"], roll(1, 1))
    home.table.backups.keep_if_changed()
    home.api(f"games/{rotten['id']}/delete", {})
    assert home.api("box/backups/1/restore", {})["restored"]["left_out"] == []
    assert home.game(rotten["id"])["view"] == rotten["view"]


@pytest.mark.parametrize("seed", range(3))
def test_whichever_byte_of_a_backup_changes_the_table_ends_up_sound(home, seed):
    games = {played(home, "Ana", name)["id"] for name in "BCD"}
    home.api("packs", {"format": 1, "game": "bids", "name": "Mine"})
    saved, rng = backup(home), random.Random(seed)
    database = members(saved)["table.sqlite3"]
    for place in rng.sample([place for place, byte in enumerate(database) if byte], 25):
        spoiled = database[:place] + bytes([database[place] ^ 1 << rng.randrange(8)]) + database[place + 1 :]
        assert home.call("box/restore", rezipped(saved, {"table.sqlite3": spoiled}))[0] in (200, 422)
        assert [home.http.get(page).status_code for page in ("/", "/games", "/packs", "/players")] == [200] * 4
        assert all(home.call(f"games/{game_id}")[0] == 200 for game_id in ids(home))
    home.api("box/restore", saved)
    assert set(ids(home)) == games


def test_a_missing_database_is_said_to_be_and_its_backups_are_never_pushed_out(home, clock):
    game = played(home)
    home.table.backups.keep_if_changed()
    home.table.close()
    (home.folder / "table.sqlite3").unlink()
    assert storage_of_folder(home.folder).status == "failed"
    home.restart()
    assert (home.api("box")["damaged"], "memory is missing" in home.phone().http.get("/").text) == ("missing", True)
    home.api("box/backups/decline", {})
    for _ in range(20):
        played(home)
        home.table.backups.keep_if_changed()
    assert home.api("box/backups/1/restore", {})["damaged"] is None
    restored = home.game(game["id"])
    assert (restored["view"], restored["version"] > game["version"]) == (game["view"], True)


def test_what_a_kill_stranded_is_swept_away_at_the_next_start(home):
    strays = [home.folder / name for name in ("scratch/tmpab/upload", ".scratch-x/upload", "tmpab12cd34/table.sqlite3")]
    others = [home.folder / name for name in ("tmp-holiday/photo.jpg", "notes.txt")]
    for path in strays + others:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("x")
    home.restart()
    assert [path.exists() for path in strays + others] == [False, False, False, True, True]


def test_a_table_starts_on_a_disk_with_no_room_for_its_shared_index(home, monkeypatch):
    game = played(home)
    home.table.close()
    connect, first = sqlite3.connect, [True]

    class Cramped(sqlite3.Connection):
        def execute(self, sql, *values):
            first[0] &= "EXCLUSIVE" not in sql
            if first[0]:
                error = sqlite3.OperationalError("disk I/O error")
                error.sqlite_errorcode = sqlite3.SQLITE_IOERR_SHMSIZE
                raise error
            return super().execute(sql, *values)

    monkeypatch.setattr(sqlite3, "connect", lambda *given, **how: connect(*given, factory=Cramped, **how))
    home.restart()
    assert home.game(game["id"]) == game


def test_a_disk_too_full_to_begin_on_is_named(tmp_path, monkeypatch):
    connect = sqlite3.connect

    def cramped(*given, **how):
        db = connect(*given, **how)
        db.execute("PRAGMA max_page_count = 1")
        return db

    monkeypatch.setattr(sqlite3, "connect", cramped)
    with pytest.raises(StoreError, match=r"is full or failing: .* Free some space"):
        Table([], tmp_path)


@pytest.mark.parametrize("content", [b"", b"not a database" * 999])
def test_a_damaged_database_is_set_aside_untouched_and_never_crowds_out_the_backups(home, content):
    game = played(home)
    home.table.backups.keep_if_changed()
    for loss in (1, 2):
        home.table.close()
        (home.folder / "table.sqlite3").write_bytes(content)
        home.restart()
        assert (home.folder / f"damaged-{loss}/table.sqlite3").read_bytes() == content
    for _ in range(6):
        played(home)
        home.table.backups.keep_if_changed()
    assert home.api("box")["damaged"] == "damaged-2"
    assert home.api("box/backups/1/restore", {})["damaged"] is None
    assert home.game(game["id"])["view"] == game["view"]


@pytest.mark.parametrize("found_by", ["a request", "the next backup"])
def test_damage_deep_in_the_file_is_found_while_running_and_phones_stay_joined(home, found_by):
    game, cookie = played(home), home.phone().http.get_cookie("table_phone").value
    page = home.table._store.row("SELECT rootpage FROM sqlite_master WHERE name = 'chapters'")[0]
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
    good, bad = played(home), played(home, "Cy", "Di", "Ed")
    change_a_byte(home, bad["id"])
    assert [home.call(path)[0] for path in (f"games/{bad['id']}", f"games/{good['id']}", "tray")] == [410, 200, 200]
    assert home.phone().http.get("/").status_code == 200
