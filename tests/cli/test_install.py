"""These need a package index: each builds the project and installs it, with its dependencies, in a fresh venv."""

import itertools
import json
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.cameras import Mjpeg, jpegs, send_frame, to_the_camera_port
from tests.support.playing import RANDOM
from tests.support.process import serving
from tests.support.serving import CODE, until
from tests.support.video import write_throws

ROOT = Path(__file__).parents[2]


def run(*command, **how):
    done = subprocess.run(command, capture_output=True, text=True, **how)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_installs_outside_the_checkout_and_serves_every_game_with_its_pages(tmp_path, source):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    pip = (sys.executable, "-m", "pip", "--python", tmp_path / "venv/bin/python")
    run(*pip, "install", "--quiet", "--no-compile", source(tmp_path))
    command = [tmp_path / "venv/bin/companion"]
    watched = run(*command, "watch", write_throws(tmp_path / "throw.mp4", [(2, 3)]), "--json", cwd=tmp_path)
    assert sorted(die["value"] for die in json.loads(watched)["dice"]) == [2, 3]
    with serving(tmp_path / "data", command=command, cwd=tmp_path) as (_, client):
        assert client.act(client.start("deep-sea", "Ana", "Bo"), RANDOM)["view"]["divers"][0]["position"] >= 2
        for kind in client.api("shelf")["games"]:
            game_id = client.start(kind["id"], *"ABCDEF"[: kind["min_players"]])
            page = client.open(f"/games/{game_id}").read().decode()
            files = set(re.findall(r'"(/(?:static|game-files)/[^"#]+)', page))
            assert f"/game-files/{kind['id']}/game.css" in files
            assert all(client.open(file).read() for file in files)
    frames = jpegs(tmp_path / "throw.mp4")
    with serving(tmp_path / "phone", "--camera", "phone", command=command, cwd=tmp_path) as (_, client):
        client.start("deep-sea", "Ana", "Bo")
        port = client.api("box")["phone_port"]
        files = re.findall(r'"(/static/[^"]+)', to_the_camera_port(port, f"/camera/{CODE}")[1])
        assert {to_the_camera_port(port, file)[0] for file in files} == {200}
        feed = itertools.cycle(frames + frames[-1:] * 10)
        assert sorted(until(lambda: send_frame(port, next(feed)) and client.api("tray")["pending"])["roll"]) == [2, 3]
    with (
        closing(Mjpeg(frames[0])) as camera,
        serving(tmp_path / "stream", "--camera", camera.address, command=command, cwd=tmp_path) as (_, client),
    ):
        client.start("deep-sea", "Ana", "Bo")
        camera.frames.extend(frames * 5)
        assert sorted(until(lambda: client.api("tray")["pending"])["roll"]) == [2, 3]
