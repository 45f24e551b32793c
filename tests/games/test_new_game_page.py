"""Builds the example in docs/new-game.md, exactly as the page says."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.playing import roll
from tests.support.process import COMPANION, serving

ROOT = Path(__file__).parents[2]


def write_example(folder):
    page = (ROOT / "docs/new-game.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"^`(\S+)`\n```\w+\n(.*?)^```", page, re.S | re.M):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def as_a_package(folder):
    """Needs a package index, for the build."""
    write_example(folder / "source")
    subprocess.run([sys.executable, "-m", "pip", "install", "--target", folder / "site", folder / "source"], check=True)
    return {"env": os.environ | {"PYTHONPATH": str(folder / "site")}}


def in_a_copy_of_the_project(folder):
    for package in ("companion", "vision", "calibration", "hardware", "web"):
        shutil.copytree(ROOT / package, folder / package)
    write_example(folder / "companion/games")
    shelf = folder / "companion/games/__init__.py"
    shelf.write_text(shelf.read_text().replace("_FOLDERS = [", '_FOLDERS = ["pig",'))
    return {"cwd": folder}


@pytest.mark.parametrize("install", [as_a_package, in_a_copy_of_the_project])
def test_the_pages_example_is_simulated_served_and_drawn(tmp_path, install):
    where = install(tmp_path)
    report = subprocess.run([*COMPANION, "simulate", "pig", "--json"], capture_output=True, check=True, **where)
    assert json.loads(report.stdout)["endings"] == {"reached the goal": 100}
    with serving(tmp_path / "data", **where) as (_, client):
        game = client.act(client.start("pig", "Ana", "Bo"), roll(4), {"type": "hold"}, roll(6), roll(1), roll(5))
        assert game["view"] == {"banked": [4, 0], "pot": 5}
        assert "5 in the pot" in client.open(f"/games/{game['id']}").read().decode()


def test_another_packages_broken_game_costs_only_itself(tmp_path):
    (info := tmp_path / "broken-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[table_companion.games]\ngone = nowhere:GAME\nodd = json:loads\n")
    command, env = [*COMPANION, "simulate", "score-pad", "--games", "1"], os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, capture_output=True, text=True, env=env, check=True)
    assert re.findall(r"The game (\S+) is left off", done.stderr) == ["nowhere:GAME", "json:loads"]
