"""The install script, run under a temporary root with stand-ins for every command that would change this machine."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.tools import needed

ROOT = Path(__file__).parents[2]
UNIT = "etc/systemd/system/table-companion.service"
HOTSPOT = "etc/NetworkManager/system-connections/table-companion.nmconnection"
RECORDED = ("apt-get", "groupadd", "useradd", "userdel", "chown", "hostnamectl", "nmcli", "systemctl", "getent")
ALSO = {
    "useradd": 'touch "$DESTDIR/../user"',
    "userdel": 'rm "$DESTDIR/../user"',
    "getent": 'test -e "$DESTDIR/../user"',
    "systemctl": """[ "$*" = "restart table-companion" ] || exit 0
        grep -q broken "$DESTDIR/opt/table-companion/current/release" && exit 1
        code=$DESTDIR/var/lib/table-companion/join-code; [ -e "$code" ] || echo ABC234 >"$code" """,
    "python3": """[ "$1" = -c ] && echo numpy==1.24.2 && exit 0
        mkdir -p "$4/bin"; echo "$RELEASE" >"$4/release"
        cp "$(dirname "$0")/pip" "$(dirname "$0")/companion" "$4/bin" """,
    "iw": """case $* in
        "reg get") printf 'global\\ncountry %s: DFS-UNSET\\n' "$COUNTRY" ;;
        *"station dump") printf %s "$PHONES" ;;
        *scan*) printf 'BSS 1\\n\\tSSID: %s\\n' Next\\ door "$IN_REACH" ;;
        esac""",
    "nmcli": """case $* in
        *GENERAL.DEVICES*) echo "$RADIO" ;;
        *UUID,TYPE*) printf '1:802-11-wireless\\n2:802-3-ethernet\\n3:802-11-wireless\\n' ;;
        *mode*1) echo ap ;;
        *ssid*3) echo 'Café: up' ;;
        "connection up uuid 3") [ -z "$REFUSES" ] ;;
        esac""",
    "busctl": '[ -n "$AVAHI" ] && echo "s \\"$AVAHI\\""',
    "pip": '[ "$RELEASE" != unbuildable ]',
    "companion": "",
}


class Pi:
    def __init__(self, folder):
        self.root, self._commands, self._log = folder / "root", folder / "bin", folder / "log"
        (self.root / "etc").mkdir(parents=True)
        (self.root / "etc/os-release").write_text("VERSION_CODENAME=trixie\n")
        (self.root / "etc/hosts").write_text("127.0.0.1\tlocalhost\n127.0.1.1\traspberrypi\n")
        self._commands.mkdir()
        for name in {*RECORDED, *ALSO}:
            (self._commands / name).write_text(f'#!/bin/sh\necho "{name} $*" >>"{self._log}"\n{ALSO.get(name, "")}\n')
            (self._commands / name).chmod(0o755)

    def install(self, *arguments, release="1", script="install.sh", **more):
        self._log.write_text("")
        environment = {"PATH": f"{self._commands}:/usr/bin:/bin", "DESTDIR": str(self.root), "RELEASE": release}
        environment |= {"SYSTEM_PYTHON": "python3", "COUNTRY": "GB", **more}
        return subprocess.run([ROOT / "install" / script, *arguments], env=environment, capture_output=True, text=True)

    @property
    def ran(self):
        return self._log.read_text()

    @property
    def files(self):
        return {str(path.relative_to(self.root)): path.read_text() for path in self.root.rglob("*") if path.is_file()}

    @property
    def release(self):
        return (self.root / "opt/table-companion/current/release").read_text().strip()


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


def test_it_installs_a_service_on_the_systems_numpy_and_prints_the_link(pi):
    done = pi.install("--name", "table")
    assert (done.returncode, "http://table.local/join/ABC234" in done.stdout) == (0, True)
    assert "User=table-companion" in pi.files[UNIT]
    assert "127.0.1.1\ttable\n" in pi.files["etc/hosts"]
    assert pi.files["opt/table-companion/a/constraints.txt"] == "numpy==1.24.2\n"
    assert all(part in pi.ran for part in ("--system-site-packages", "--constraint", "python3-picamera2", "enable"))


def test_a_dry_run_says_what_it_would_do_and_does_none_of_it(pi):
    before = pi.files
    done = pi.install("--dry-run", "--hotspot", "--name", "table")
    assert (done.returncode, "+ apt-get update" in done.stdout, UNIT in done.stdout) == (0, True, True)
    assert (pi.files, pi.ran) == (before, "getent passwd table-companion\n")


def test_running_it_again_upgrades_and_keeps_the_data_and_the_hotspots_password(pi):
    pi.install("--hotspot")
    (pi.root / "var/lib/table-companion/table.sqlite3").write_text("games")
    before = {name: text for name, text in pi.files.items() if not name.startswith("opt/")}
    for release, arguments in (("2", ["--hotspot"]), ("3", [])):
        assert (pi.install(*arguments, release=release).returncode, pi.release) == (0, release)
        assert before.items() <= pi.files.items()
        assert "useradd" not in pi.ran
    assert len(list(pi.root.glob("opt/table-companion/[ab]"))) == 1


@pytest.mark.parametrize("release", ["unbuildable", "broken"])
def test_a_failed_upgrade_leaves_the_release_that_worked(pi, release):
    pi.install()
    assert (pi.install(release=release).returncode, pi.release) == (1, "1")


def test_the_hotspot_is_private_matches_its_card_and_can_be_removed(pi):
    pi.install("--hotspot")
    card = json.loads(pi.files["var/lib/table-companion/hotspot.json"])
    assert f"psk={card['password']}\n" in pi.files[HOTSPOT]
    assert (len(card["password"]), (pi.root / HOTSPOT).stat().st_mode & 0o777) == (12, 0o600)
    pi.install("--no-hotspot")
    assert not any("hotspot" in name or name == HOTSPOT for name in pi.files)


def test_the_name_outlasts_cloud_init_and_the_link_has_the_one_that_avahi_took(pi):
    (pi.root / "etc/cloud").mkdir()
    assert "http://table-2.local/join/" in pi.install("--name", "table", AVAHI="table-2.local").stdout
    assert pi.files["etc/cloud/cloud.cfg.d/99-table-companion.cfg"] == "preserve_hostname: true\n"


def test_the_radio_is_set_up_for_play_and_a_hotspot_without_a_country_is_refused(pi):
    done = pi.install("--hotspot", COUNTRY="00")
    assert (done.returncode, "Wi-Fi country" in done.stderr, HOTSPOT in pi.files) == (1, True, False)
    pi.install("--hotspot")
    assert "\npmf=1\n" in pi.files[HOTSPOT] and "enable --now table-companion-home.timer" in pi.ran
    assert "\nwifi.powersave=2\n" in pi.files["etc/NetworkManager/conf.d/table-companion.conf"]


@pytest.mark.parametrize(
    ("room", "joined"),
    [
        ({}, ["uuid 3"]),
        ({"REFUSES": "yes"}, ["uuid 3", "id table-companion"]),
        ({"PHONES": "Station 02:00"}, []),
        ({"IN_REACH": "Caf"}, []),
        ({"RADIO": ""}, []),
    ],
)
def test_an_unused_hotspot_gives_way_to_a_known_wifi(pi, room, joined):
    done = pi.install(script="go-home.sh", **{"RADIO": "wlan0", "IN_REACH": r"Caf\xc3\xa9: up"} | room)
    assert (done.returncode, re.findall("nmcli connection up (.*)", pi.ran)) == (0, joined)


def test_the_doctor_runs_with_the_services_groups_and_folder(pi):
    pi.install()
    unit, doctor = pi.files[UNIT], pi.files["usr/local/sbin/table-companion-doctor"]
    assert re.search("SupplementaryGroups=.*", unit)[0] in doctor
    assert f"data={re.search('WorkingDirectory=(.*)', unit)[1]}\n" in doctor


def test_uninstalling_removes_everything_but_the_data(pi):
    before = pi.files
    pi.install("--hotspot")
    assert [pi.install("--uninstall").returncode for _ in range(2)] == [0, 0]
    assert pi.files == before | {"var/lib/table-companion/join-code": "ABC234\n"}


@pytest.mark.parametrize(("arguments", "cause"), [(["--nmae"], "no option --nmae"), (["--name", "a/b"], "lower-case")])
def test_a_bad_option_is_named_before_anything_is_done(pi, arguments, cause):
    done = pi.install(*arguments)
    assert (done.returncode, cause in done.stderr, pi.ran) == (1, True, "")


def test_another_system_is_refused(pi):
    (pi.root / "etc/os-release").write_text("VERSION_CODENAME=bullseye\n")
    assert "Bookworm or Trixie" in pi.install().stderr


def test_the_scripts_pass_shellcheck():
    scripts = [*ROOT.glob("install/*.sh"), *ROOT.glob("tests/*.sh"), ROOT / ".ci/run"]
    done = subprocess.run([needed(shutil.which("shellcheck"), "shellcheck"), *scripts], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_the_unit_passes_systemd_analyze(pi):
    analyze = needed(shutil.which("systemd-analyze"), "systemd-analyze")
    pi.install()
    shutil.copytree("/lib/systemd/system", pi.root / "lib/systemd/system", symlinks=True)
    command = [analyze, "verify", f"--root={pi.root}", "--recursive-errors=no", "--man=no", pi.root / UNIT]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "table-companion" in done.stdout + done.stderr) == (0, False)
