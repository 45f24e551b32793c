"""Files of every released format, as that release wrote them. They are never regenerated: a change must open them."""

import json
import random
import zipfile
from pathlib import Path

import pytest

from calibration import load_profile
from hardware import Pins, load_pins

RELEASES = sorted((Path(__file__).parent / "formats").iterdir())


def kept(pattern):
    return [
        pytest.param(path, id=f"{release.name}/{path.name}") for release in RELEASES for path in release.glob(pattern)
    ]


def expected(path):
    return json.loads((path.parent / "expected.json").read_text(encoding="utf-8"))


def holds(now, then):
    """Everything that was there is there still. A later release may add to it."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def opens_whole(home, game_id, then):
    game = home.game(game_id)
    assert holds(game, then)
    assert home.http.get(f"/games/{game_id}/log").status_code == 200
    home.undo(game_id)
    assert home.act(game_id, random.Random(1).choice(home.game(game_id)["actions"]))["version"] == game["version"] + 2


@pytest.mark.parametrize("path", kept("saved-games.zip"))
def test_saved_games(home, path):
    with zipfile.ZipFile(path) as saved:
        for game_id, then in expected(path).items():
            opens_whole(home, home.api("games/import", saved.read(f"{game_id}.json"))["id"], then)


@pytest.mark.parametrize("path", kept("packs.zip"))
def test_packs(home, path):
    with zipfile.ZipFile(path) as packs:
        files = [packs.read(name) for name in packs.namelist()]
    assert files
    assert all(holds(home.api("packs", file)["pack"], json.loads(file)) for file in files)


@pytest.mark.parametrize("path", kept("backup.zip"))
def test_a_backup(home, path):
    home.api("box/restore", path.read_bytes())
    assert {game["id"] for game in home.api("games")["games"]} == set(expected(path))


@pytest.mark.parametrize("path", kept("backup.zip"))
def test_a_data_folder_with_its_database_pins_and_profile(home, path):
    home.table.close()
    with zipfile.ZipFile(path) as backup:
        backup.extractall(home.folder)
    home.restart()
    for game_id, then in expected(path).items():
        opens_whole(home, game_id, then)
    assert load_pins(home.folder / "pins.toml") == Pins(confirm=4, seats=(5, 6))
    assert load_profile(home.folder / "profile.json").camera == {"gain": 2.0}
