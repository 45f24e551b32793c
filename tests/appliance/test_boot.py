"""The real install on a real boot: `make test-appliance`. The tests are one story, and run in order."""

import json
import os
import random
import subprocess
import threading
import time
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

import cv2
import pytest

from companion.app.demo.film import Film, checked_throw
from tests.appliance.machine import Machine, eventually
from tests.support.playing import RANDOM
from vision import Reader

pytestmark = pytest.mark.skipif(not os.environ.get("APPLIANCE"), reason="needs `make test-appliance`")

PROGRAM = "/opt/table-companion/current/bin/companion"
ACTIVE = "nmcli -g GENERAL.CONNECTION device show wlan0"


@pytest.fixture(scope="module")
def pi(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pi")
    subprocess.run([Path(__file__).with_name("build-image.sh"), folder, os.environ["APPLIANCE"]], check=True)
    machine = Machine(folder).boot()
    yield machine
    machine.cut_power()


def supplicant(radio, network):
    """Another device in the room: a radio in a network namespace of its own."""
    return f"""ip netns add {radio}; iw phy $(cat /sys/class/net/{radio}/phy80211/name) set netns name {radio}
        printf 'network={{\\n{network}\\n}}\\n' >/run/{radio}.conf"""


def switch_on(radio):
    return f"systemd-run --collect -u {radio} ip netns exec {radio} wpa_supplicant -i {radio} -c /run/{radio}.conf"


def test_an_upgrade_from_the_last_release_keeps_its_games(pi):
    pi.run("/srv/old/install/install.sh")
    table = pi.table()
    before = table.act(table.start("deep-sea", "Ana", "Bo"), RANDOM)
    assert "http://table.local/join/" in pi.run("/srv/new/install/install.sh --name table --hotspot")
    after = pi.table().game(before["id"])
    assert (after["version"], after["actions"]) == (before["version"], before["actions"])


def test_polkit_lets_it_shut_down_and_the_sandboxed_unit_serves_a_game_after_the_next_boot(pi):
    with suppress(OSError, HTTPException):
        pi.table().api("box/shut-down", {})
    assert pi.qemu.wait(600) == 0
    table = pi.boot().table()
    assert "Ana" in table.open(f"/games/{table.start('deep-sea', 'Ana', 'Bo')}").read().decode()
    assert pi.run("hostname") == "table"
    announced = pi.run("journalctl -b -u avahi-daemon | grep -o 'Host name is [^ ]*' | tail -n 1")  # it may be table-2
    assert announced == f"Host name is {table.api('box')['name']}."
    assert pi.run("ps -o user:20= -p $(systemctl show -P MainPID table-companion)") == "table-companion"


def test_the_doctor_finds_no_fault_and_the_reader_gives_the_same_reading(pi):
    assert json.loads(pi.run("table-companion-doctor --json --time"))["ok"]
    *_, frame = Film(1, 5).throw(checked_throw((1, 3, 4, 6, 6), None), rest=0)
    picture = cv2.imencode(".jpg", frame)[1]
    pi.run(f"echo {picture.tobytes().hex().upper()} | basenc --base16 -d >/run/tray.jpg")
    theirs, ours = json.loads(pi.run(f"{PROGRAM} read /run/tray.jpg --json")), Reader().read(cv2.imdecode(picture, 1))
    assert (theirs["status"], [die["value"] for die in theirs["dice"]]) == ("ok", [die.value for die in ours.dice])


def test_a_camera_is_unplugged_and_plugged_in(pi):
    table = pi.table()
    table.api("box/camera", {"camera": f"usb:{table.api('box')['webcams'][0]}"})

    def has_a_picture():
        """Without reading it, which takes over a minute here."""
        return any(check["detail"].startswith("It gives pictures") for check in table.api("box/checks")["checks"])

    eventually(has_a_picture)
    pi.run("echo vivid.0 >/sys/bus/platform/drivers/vivid/unbind")
    eventually(lambda: table.api("tray")["camera"]["trouble"])
    eventually(lambda: pi.run("modprobe -r vivid; modprobe vivid; echo back"))
    eventually(has_a_picture)
    table.api("box/camera", {"camera": "none"})


def test_a_phone_joins_the_hotspot_and_the_box_goes_home_once_it_has_left(pi):
    table = pi.table()
    hotspot = table.api("box")["hotspot"]
    eventually(lambda: pi.run(ACTIVE) == "table-companion")
    assert "http://10.0.2.15" in table.open("/card").read().decode()
    pi.run(supplicant("wlan2", f'ssid="{hotspot["ssid"]}"\\npsk="{hotspot["password"]}"'))
    pi.run(f"{switch_on('wlan2')}; ip -n wlan2 address add 10.42.0.9/24 dev wlan2")
    eventually(lambda: pi.run("ip netns exec wlan2 curl -fsm 9 http://10.42.0.1/api/v1/health"))
    pi.run(
        supplicant("wlan1", 'ssid="Home"\\nmode=2\\nfrequency=2462\\nkey_mgmt=WPA-PSK\\nproto=RSN\\npsk="home-wifi"')
    )
    pi.run(
        f"""{switch_on("wlan1")}
        nmcli connection add type wifi con-name home ssid Home wifi-sec.key-mgmt wpa-psk wifi-sec.psk home-wifi \\
            ipv4.method manual ipv4.addresses 192.168.7.2/24
        systemctl start table-companion-home"""
    )
    assert pi.run(ACTIVE) == "table-companion"
    pi.run("systemctl stop wlan2")
    eventually(lambda: pi.run(ACTIVE) == "home")
    pi.run("systemctl stop wlan1")
    eventually(lambda: pi.run(ACTIVE) == "table-companion")


def test_the_watchdog_restarts_a_stopped_process(pi):
    pi.run("systemctl kill --signal STOP table-companion")
    eventually(lambda: pi.run("systemctl show -P NRestarts table-companion") == "1")
    assert pi.table().api("games")["games"]


def test_twenty_power_cuts_in_mid_play_lose_no_acknowledged_action(pi):
    # With no radios or webcam, and with its modules compiled, it starts in half the time.
    pi.run(f": >/etc/modules; {Path(PROGRAM).with_name('python')} -c 'import companion.app.server'; sync")
    rng, table = random.Random(1), pi.table()
    for _ in range(20):
        game = table.game(table.start("score-pad", *"ABCDEF"))
        threading.Timer(rng.uniform(2, 5), pi.cut_power).start()
        with suppress(OSError, HTTPException):
            while True:
                move = {"version": game["version"], "action": {"type": "score", "points": 1}}
                game = table.api(f"games/{game['id']}/actions", move)
        pi.qemu.wait()
        time.sleep(1)
        table = pi.boot().table()
        assert table.game(game["id"])["version"] - game["version"] in (0, 1) and not table.api("box")["damaged"]


def test_uninstalling_leaves_only_the_data(pi):
    pi.run("/srv/new/install/install.sh --uninstall")
    assert pi.run("find /etc /opt /usr/local /var/lib -name '*table-companion*'") == "/var/lib/table-companion"
