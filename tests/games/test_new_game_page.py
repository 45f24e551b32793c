"""Builds the example in docs/new-game.md, exactly as the page says, in a copy of the source."""

import json
import re
import shutil
import subprocess
from pathlib import Path

from tests.support.playing import roll
from tests.support.process import COMPANION, serving

ROOT = Path(__file__).parents[2]


def test_the_pages_example_is_simulated_served_and_drawn(tmp_path):
    for package in ("companion", "vision", "calibration", "hardware", "web"):
        shutil.copytree(ROOT / package, tmp_path / package)
    page = (ROOT / "docs/new-game.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"^`(\S+)`\n```\w+\n(.*?)^```", page, re.S | re.M):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text, encoding="utf-8")
    shelf = tmp_path / "companion/games/__init__.py"
    shelf.write_text(shelf.read_text().replace("_FOLDERS = [", '_FOLDERS = ["pig",'))

    report = subprocess.run([*COMPANION, "simulate", "pig", "--json"], cwd=tmp_path, capture_output=True, check=True)
    assert json.loads(report.stdout)["endings"] == {"reached the goal": 100}
    with serving(tmp_path / "data", cwd=tmp_path) as (_, client):
        game = client.act(client.start("pig", "Ana", "Bo"), roll(4), {"type": "hold"}, roll(6), roll(1), roll(5))
        assert game["view"] == {"banked": [4, 0], "pot": 5}
        assert "5 in the pot" in client.open(f"/games/{game['id']}").read().decode()
