import http.client
import json
import random
import subprocess
import threading

import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.support.process import COMPANION, serving, started
from tests.support.serving import Client, until
from tests.support.video import write_throws


def test_off_a_pi_it_prints_a_qr_code_warns_of_nothing_and_stops_cleanly(tmp_path):
    with serving(tmp_path) as (process, client):
        assert client.api("tray")["camera"] == {"present": False, "trouble": None}
        stream = client.open(f"/api/v1/games/{client.start('deep-sea', 'Ana', 'Bo')}/events")
        process.terminate()
        assert (process.wait(30), process.stderr.read(), "█" in process.stdout.read()) == (0, "", True)
        stream.close()


def test_the_join_code_lasts(tmp_path):
    codes = []
    for _ in range(2):
        with started(*COMPANION, "serve", "--data", tmp_path) as (_, _, code):
            codes.append(code)
    assert codes[0] == codes[1]


def test_a_server_killed_in_mid_play_has_lost_no_acknowledged_action(tmp_path):
    rng, game = random.Random(4), None
    for _ in range(5):
        with serving(tmp_path) as (process, client):
            if game:
                found = client.game(game["id"])
                assert found == game or found["version"] == game["version"] + 1
                game = found
            killer = threading.Timer(rng.uniform(0.05, 0.4), process.kill)
            with pytest.raises((OSError, http.client.HTTPException, json.JSONDecodeError)):
                while True:
                    if not game or game["result"]:
                        game = client.game(client.start("deep-sea", *"ABCDEF"))
                    move = {"version": game["version"], "action": rng.choice(game["actions"])}
                    game = client.api(f"games/{game['id']}/actions", move)
                    if killer.ident is None:
                        killer.start()


def test_a_video_can_be_the_camera(tmp_path):
    video = write_throws(tmp_path / "throws.mp4", [(3, 1)] * 6)
    with serving(tmp_path / "data", "--camera", video) as (_, client):
        client.start("deep-sea", "Ana", "Bo")
        assert sorted(until(lambda: client.api("tray")["pending"])["roll"]) == [1, 3]


def test_the_demo_throws_drawn_dice_that_the_real_reader_reads():
    with started(*COMPANION, "demo") as (_, port, code):
        client = Client(port, code)
        pending = until(lambda: client.api("tray")["pending"], 60)
        game = client.game(client.api("tray/confirm", {"reading": pending["id"]})["game"])
        assert game["view"]["divers"][0]["position"] == sum(pending["roll"])
        for step in ("begin", "framed"):
            client.api(f"calibration/{step}", {})
        for dice, step in ((0, "empty"), (5, "sample")):
            until(lambda dice=dice: len(client.api("calibration")["reading"]["dice"]) == dice, 60)
            until(lambda step=step: client.call(f"calibration/{step}", {})[0] == 200, 60)
        assert client.api("calibration/save", {})["calibrated"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--camera", "missing.mp4"], "missing.mp4"),
        (["--code", "a/b"], "letters, digits"),
        (["--port", "70000"], "70000"),
    ],
)
def test_a_bad_option_is_named(tmp_path, arguments, cause):
    result = CliRunner().invoke(main, ["serve", "--data", str(tmp_path), "--host", "127.0.0.1", *arguments])
    assert (result.exit_code, cause in result.output) == (2, True)


def test_a_port_in_use_is_named(tmp_path, serve):
    command = [*COMPANION, "serve", "--data", tmp_path / "other", "--host", "127.0.0.1", "--port", str(serve().port)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, "Cannot listen on 127.0.0.1" in result.stderr) == (1, True)
