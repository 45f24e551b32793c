"""Each way in which a table that has a camera could look as if it had none, so that Confirm would roll."""

import sys
from types import SimpleNamespace

import pytest

from tests.hardware.picamera2_stand_in import Picamera2


@pytest.fixture
def ribbon(monkeypatch):
    """A Pi camera, which `ribbon.attached = ()` pulls out."""

    class Attached(Picamera2):
        pass

    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=Attached))
    return Attached


def confirm_rolls(server):
    game_id = server.start("deep-sea", "Ana", "Bo")
    server.call("tray/press", {"button": "confirm", "moment": server.api("tray")["moment"]})
    return server.game(game_id)["version"] > 1


def test_a_table_that_never_had_a_camera_lets_the_app_roll(serve, ribbon):
    ribbon.attached = ()
    assert confirm_rolls(serve(source=None))


@pytest.mark.parametrize("database", ["kept", "lost"])
def test_a_camera_that_is_gone_at_start_up_is_missed_until_none_is_chosen(serve, ribbon, database):
    server = serve(source=None)
    server.stop()
    ribbon.attached = ()
    if database == "lost":
        (server.table.folder / "table.sqlite3").write_bytes(b"\0" * 9999)
    server.resume()
    assert "camera was not found" in server.api("tray")["camera"]["trouble"]
    assert not confirm_rolls(server)
    for word in ("none", "auto"):
        server.api("box/camera", {"camera": word})
        assert confirm_rolls(server)


def test_a_camera_is_not_absent_for_an_instant_while_it_changes_or_fails_to_open(serve, ribbon, monkeypatch):
    server = serve(source=None)
    backup, present = server.open("/api/v1/box/backup").read(), []
    announce = server.table.changes.announce
    server.table.changes.announce = lambda: (present.append(server.table.tray.camera.present), announce())
    server.api("box/camera", {"camera": "pi"})
    monkeypatch.setitem(sys.modules, "picamera2", None)
    server.api("box/restore", backup)
    assert "needs picamera2" in server.api("tray")["camera"]["trouble"]
    assert not confirm_rolls(server)
    assert set(present) == {True}


def test_a_backup_from_before_the_camera_does_not_take_it_away(serve, ribbon):
    server = serve(source=None)
    server.api("box/camera", {"camera": "none"})
    backup = server.open("/api/v1/box/backup").read()
    server.api("box/camera", {"camera": "pi"})
    assert server.api("box/restore", backup)["camera"] == "pi"
    assert not confirm_rolls(server)
