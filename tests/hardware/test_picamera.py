import ast
import importlib.util
import inspect
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from hardware import CameraError, choose_source
from tests.hardware.picamera2_stand_in import CHANNELS, FIXED_FOCUS, RIBBON, WEBCAM, Picamera2


@pytest.fixture
def pi(monkeypatch):
    class Attached(Picamera2):
        pass

    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=Attached))
    return Attached


@pytest.fixture
def real_source():
    """The real package is read, not imported, as it needs libcamera."""
    spec = importlib.util.find_spec("picamera2")
    if spec is None:
        pytest.skip("needs picamera2's source: pip install --no-deps picamera2")
    return lambda name: ast.parse(Path(spec.origin).with_name(name).read_text(encoding="utf-8"))


def test_the_stand_in_has_the_real_signatures(real_source):
    real = next(node for node in real_source("picamera2.py").body if getattr(node, "name", "") == "Picamera2")
    methods = {node.name: node for node in real.body if isinstance(node, ast.FunctionDef)}
    for name, method in inspect.getmembers(Picamera2, inspect.isfunction):
        if name != "_next_frame":
            assert list(inspect.signature(method).parameters) == [arg.arg for arg in methods[name].args.args], name
    attributes = {node.attr for node in ast.walk(real) if isinstance(node, ast.Attribute)}
    assert {
        "global_camera_info",
        "camera_controls",
        "sensor_resolution",
        "notifymeread",
        "notifyme_w",
    } <= attributes | set(methods)


def test_the_stand_in_has_the_real_pixel_order(real_source):
    tables = [ast.unparse(node) for node in ast.walk(real_source("request.py")) if isinstance(node, ast.Dict)]
    orders = [ast.literal_eval(table) for table in tables if "'RGB888': '" in table]
    assert CHANNELS in orders


def test_frames_are_blue_green_red(pi):
    frame, _ = choose_source("pi").open().read()
    assert frame.shape == (720, 960, 3)
    assert frame[0, 0].tolist() == [10, 100, 200]


def test_auto_takes_a_pi_camera_and_never_a_webcam(pi):
    pi.attached = (WEBCAM,)
    assert choose_source("auto") is None
    pi.attached = (WEBCAM, RIBBON)
    choose_source("auto").open()
    assert pi.opened.info == RIBBON


def test_without_picamera2_auto_is_silent_and_pi_says_what_to_install(monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    assert choose_source("auto") is None
    assert not caplog.records
    with pytest.raises(CameraError, match="apt install python3-picamera2"):
        choose_source("pi")


@pytest.mark.parametrize(
    ("fault", "value", "sentence"),
    [("attached", (), "No Pi camera was found"), ("busy", True, "Another program"), ("hung", True, "stopped sending")],
)
def test_a_fault_is_told_to_the_player_and_mends_itself(pi, watch, caplog, fault, value, sentence):
    setattr(pi, fault, value)
    watched = watch(choose_source("pi"), lambda frame, seconds: None)
    assert sentence in watched.trouble()
    delattr(pi, fault)
    assert watched.trouble() is None
    assert not caplog.records


def test_a_lock_waits_for_the_exposure_to_settle_and_avoids_lamp_flicker(pi):
    pi.exposures = (5_000, 12_000, 20_000, 28_000, 33_000)
    pi.mains = 50
    feed = choose_source("pi").open()
    assert feed.lock(None) == {"exposure_us": 30_000, "gain": 1.1, "red_gain": 1.8, "blue_gain": 1.5, "focus": 3.5}
    assert pi.opened.controls == {
        "FrameRate": 15,
        "ExposureTime": 30_000,
        "AnalogueGain": 1.1,
        "AwbEnable": False,
        "ColourGains": (1.8, 1.5),
        "AfMode": 0,
        "LensPosition": 3.5,
    }
    feed.unlock()
    assert [pi.opened.controls[name] for name in ("ExposureTime", "AnalogueGain", "AwbEnable")] == [0, 0, True]


def test_in_bright_light_a_short_exposure_is_kept(pi):
    pi.exposures = (4_000,)
    assert choose_source("pi").open().lock(None)["exposure_us"] == 4_000


def test_settings_that_a_camera_lacks_are_left_out(pi):
    pi.offered = FIXED_FOCUS
    assert choose_source("pi").open().lock({"gain": 2, "focus": 3.5, "usb_exposure": 156}) == {"gain": 2}
    assert pi.opened.controls == {"FrameRate": 15, "AnalogueGain": 2}


@pytest.mark.parametrize("mains", [50, 60])
@pytest.mark.parametrize("metered", [12_000, 21_000, 33_000, 47_000, 66_000])
def test_the_exposure_is_whole_cycles_of_the_rooms_own_lamps(pi, mains, metered):
    pi.mains, pi.exposures = mains, (metered,)
    fixed = choose_source("pi").open().lock(None)
    assert (cycles := fixed["exposure_us"] * 2 * mains / 1e6) == pytest.approx(round(cycles), abs=0.01)
    assert fixed["exposure_us"] * fixed["gain"] == pytest.approx(metered)


def test_a_busy_camera_uses_up_no_files(pi):
    pi.busy, source = True, choose_source("pi")
    before = len(os.listdir("/dev/fd"))
    for _ in range(50):
        with pytest.raises(CameraError):
            source.open()
    assert len(os.listdir("/dev/fd")) < before + 25
