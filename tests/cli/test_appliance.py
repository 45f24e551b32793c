import json
import os
import re
import shutil
import socket
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.support.phones import Wires
from tests.support.process import serving
from tests.support.serving import until
from tests.support.video import write_throws


def doctor(folder, *arguments):
    result = CliRunner().invoke(main, ["doctor", "--data", str(folder), "--json", *map(str, arguments)])
    report = json.loads(result.stdout)
    assert report["ok"] == (result.exit_code == 0) == all(check["status"] != "failed" for check in report["checks"])
    assert all(check["fix"] for check in report["checks"] if check["status"] != "ok")
    return {check["name"]: check for check in report["checks"]}


def test_the_doctor_finds_optional_parts_absent_and_creates_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.app.network.local_addresses", lambda: ["192.0.2.7"])
    statuses = {name: check["status"] for name, check in doctor(tmp_path / "new").items()}
    assert statuses.pop("voice") == ("ok" if shutil.which("espeak-ng") else "absent")
    assert statuses == {"camera": "absent", "calibration": "absent", "pins": "absent", "storage": "ok", "network": "ok"}
    assert list(tmp_path.iterdir()) == []


def test_the_doctor_names_each_fault_and_how_to_mend_it(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.app.network.local_addresses", list)
    for name, content in {"table.sqlite3": "junk" * 999, "pins.toml": "confirm = 27", "profile.json": "{"}.items():
        (tmp_path / name).write_text(content)
    checks = doctor(tmp_path, "--camera", tmp_path / "gone.mp4")
    assert {check["status"] for name, check in checks.items() if name != "voice"} == {"failed"}
    assert ("used twice" in checks["pins"]["detail"], "damaged" in checks["storage"]["detail"]) == (True, True)
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=3 * 10**6))
    assert doctor(tmp_path)["storage"]["detail"] == "Only 3 MB are free."


def test_the_doctor_takes_a_picture(tmp_path):
    assert "800 × 600" in doctor(tmp_path, "--camera", write_throws(tmp_path / "tray.mp4", []))["camera"]["detail"]


def test_the_doctor_asks_a_running_table_which_holds_the_pins(serve):
    server = serve(pin_factory=Wires().factory)
    assert doctor(server.table.folder)["pins"]["status"] == "ok"


def test_systemd_hears_that_the_table_is_ready_and_alive(tmp_path):
    with tempfile.TemporaryDirectory() as short, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"{short}/notify")
        systemd.settimeout(30)
        with serving(tmp_path, env=os.environ | {"NOTIFY_SOCKET": f"{short}/notify", "WATCHDOG_USEC": "400000"}):
            assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]


def test_a_table_that_hangs_stops_feeding_the_watchdog(serve, monkeypatch):
    told = []
    monkeypatch.setenv("WATCHDOG_USEC", "40000")
    monkeypatch.setattr("companion.app.watchdog._tell_systemd", told.append)
    server = serve()
    until(lambda: "WATCHDOG=1" in told)
    with server.table._store.lock:
        before = len(told)
        for _ in range(50):
            assert server.api("health") == {"status": "ok"}
        assert len(told) <= before + 1
    until(lambda: len(told) > before + 1)


def test_backups_are_made_without_being_asked_for(serve, monkeypatch):
    for pause in ("FIRST_BACKUP", "BETWEEN_BACKUPS"):
        monkeypatch.setattr(f"companion.app.backup_timer.{pause}", 0.05)
    server = serve()
    server.start("deep-sea", "Ana", "Bo")
    assert until(lambda: [each for each in server.api("box")["backups"] if each["games"] == 1])


@pytest.mark.parametrize("allowed", [True, False])
def test_holding_both_buttons_shuts_down_only_an_appliance(serve, tmp_path, monkeypatch, allowed):
    systemctl = tmp_path / "systemctl"
    systemctl.write_text(f'#!/bin/sh\necho "$@" >{tmp_path}/asked\n')
    systemctl.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))  # the real one is out of reach
    wires = Wires()
    server = serve(pin_factory=wires.factory, may_shut_down=allowed)
    wires.press(server, "confirm", "second", seconds=3.5)
    notice = until(lambda: server.api("tray")["notice"])
    assert notice.startswith("Shutting down" if allowed else "This table was not installed as an appliance")
    assert [path.read_text() for path in Path(tmp_path).glob("asked")] == ["--no-ask-password poweroff\n"] * allowed


def test_the_doctor_times_the_reader_and_a_page(tmp_path):
    result = CliRunner().invoke(main, ["doctor", "--data", str(tmp_path), "--camera", "none", "--time"])
    assert re.search(r"speed: Reading five dice takes \d+ ms, and drawing a game's page \d+ ms", result.output)
