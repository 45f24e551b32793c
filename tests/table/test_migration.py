"""A data folder of format 1, as the first release left it."""

import json
import sqlite3
from contextlib import closing

import pytest

from companion.table import StoreError, store
from tests.support.backing_up import FORMAT_1, edited, members, storage

BACKUP = (FORMAT_1 / "backup.zip").read_bytes()
GAMES = json.loads((FORMAT_1 / "expected.json").read_text(encoding="utf-8"))
SAVED = members((FORMAT_1 / "saved-games.zip").read_bytes())
FIRST = next(iter(GAMES))


def upgraded(home, archive=BACKUP, name="table.sqlite3"):
    home.table.close()
    (home.folder / name).parent.mkdir(exist_ok=True)
    (home.folder / name).write_bytes(members(archive)["table.sqlite3"])
    home.restart()
    return home


def old_rows(tmp_path, query):
    (tmp_path / "old").write_bytes(members(BACKUP)["table.sqlite3"])
    with closing(sqlite3.connect(tmp_path / "old")) as db:
        return db.execute(query).fetchall()


def test_every_step_of_every_game_comes_across(home, tmp_path):
    upgraded(home)
    for game_id in GAMES:
        copy = home.api("games/import", SAVED[f"{game_id}.json"])["id"]
        ours, theirs = (home.api(f"games/{each}/export") for each in (game_id, copy))
        again = home.api(f"games/{home.api('games/import', ours)['id']}/export")  # with fields as they are now
        assert (again["steps"], ours["head"], ours["origin"]) == (theirs["steps"], theirs["head"], theirs["origin"])
    for game_id, version, started in old_rows(tmp_path, "SELECT id, version, started FROM games"):
        (listed,) = (game for game in home.api("games")["games"] if game["id"] == game_id)
        assert (listed["version"], listed["started"]) == (version, started)


def test_packs_phones_seats_keys_and_settings_come_across(home, tmp_path):
    more = f"""
        INSERT INTO phones VALUES ('token', 'TESTING', '["Ana"]', 1); INSERT INTO seats VALUES ('{FIRST}', 0, 'token');
        INSERT INTO keys VALUES ('act/tap', '{FIRST}'), ('start/go', '{FIRST}');
        REPLACE INTO settings VALUES ('auto_accept', 'true');
    """
    game = upgraded(home, edited(BACKUP, tmp_path, more)).game(FIRST)
    assert home.post(FIRST, game["version"], game["actions"][0], key="tap") == (200, game)
    assert home.api("games", {"game": "deep-sea", "players": ["A", "B"], "key": "go"})["id"] == FIRST
    assert home.table.phones.held(home.table.games.get(FIRST), home.table.phones.known("token")) == {0}
    assert home.api("tray")["auto_accept"]
    packs = old_rows(tmp_path, "SELECT id, version, content FROM packs")
    assert packs
    for pack_id, version, content in packs:
        owned = home.api(f"packs/{pack_id}")
        assert (owned["version"], owned["pack"].items() >= json.loads(content).items()) == (version, True)


def test_a_migration_that_is_cut_short_leaves_the_old_file_as_it_was(home, monkeypatch):
    def cut_short(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(store, "move_into_place", cut_short)
        with pytest.raises(StoreError, match="Nothing is lost"):
            upgraded(home)
    home.restart()
    assert {game["id"] for game in home.api("games")["games"]} == set(GAMES)


@pytest.mark.parametrize("way", ["upgrade", "restore"])
def test_one_damaged_step_costs_only_its_own_game(home, tmp_path, way):
    spoiled = """replace(state, '"names"', CAST(x'226eff6d657322' AS TEXT))"""
    spoil = f"UPDATE steps SET state = {spoiled} WHERE game = '{FIRST}'"
    archive = edited(BACKUP, tmp_path, spoil)
    if way == "upgrade":
        assert storage(upgraded(home, archive))["detail"].startswith("Damaged: ")
    else:
        assert len(home.api("box/restore", archive)["restored"]["left_out"]) == 1
    assert [game_id for game_id in GAMES if home.call(f"games/{game_id}")[0] != 200] == [FIRST]


def test_automatic_backups_of_format_1_are_listed_restored_and_rid_of_the_join_code(home, tmp_path):
    archive = edited(BACKUP, tmp_path, "INSERT INTO phones VALUES ('token', 'SECRETCODE', '[]', 1)")
    for number in (7, 8):
        upgraded(home, archive, f"backups/{number:06}.sqlite3")
    assert [(each["number"], each["games"]) for each in home.api("box")["backups"]] == [
        (8, len(GAMES)),
        (7, len(GAMES)),
    ]
    home.api("box/backups/7/restore", {})
    assert {game["id"] for game in home.api("games")["games"]} == set(GAMES)
    home.table.backups.keep_if_changed()
    assert not any(b"SECRETCODE" in path.read_bytes() for path in home.folder.rglob("*") if path.is_file())
    assert {7, 8} <= {each["number"] for each in home.api("box")["backups"]}


def test_a_copy_that_was_imported_before_the_upgrade_counts_once(home, tmp_path):
    twice = f"""
        UPDATE games SET result = (
            SELECT json_object('scores', json_group_array(1), 'winners', json('[0]'), 'ending', '')
            FROM json_each(players)) WHERE id = '{FIRST}';
        INSERT INTO games SELECT NULL, 'copy', game, options, seed, NULL, started, 1, head, asked, players, result
            FROM games WHERE id = '{FIRST}';
    """
    assert {row["id"] for row in upgraded(home, edited(BACKUP, tmp_path, twice)).api("results")["results"]} == {FIRST}
