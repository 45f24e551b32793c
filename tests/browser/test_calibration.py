import time

import pytest

from calibration import load_profile
from hardware import Feed
from tests.support.serving import until
from tests.vision.drawing import Drawn, scatter, slid, tray


class Stage(Feed):
    """A camera that sees whatever the test shows it."""

    def __init__(self):
        self.picture, self.settings, self.frames = tray(), None, 0

    def open(self):
        return self

    def read(self):
        time.sleep(0.04)
        self.frames += 1
        return self.picture, self.frames / 10

    def lock(self, settings):
        self.settings = dict(settings or {"exposure": 20.0})
        return self.settings

    def unlock(self):
        self.settings = None

    def show(self, picture, frames=3):
        self.picture, enough = picture, self.frames + frames
        until(lambda: self.frames > enough)


@pytest.fixture
def stage():
    return Stage()


def test_pip_dice_are_calibrated_in_six_taps_and_calibration_throws_are_no_rolls(serve, phone, stage):
    server = serve(source=stage)
    server.start("deep-sea", "Ana", "Bo")
    ana = phone(server).open("/settings").tap("Calibrate the camera").sees("not calibrated").fits()
    ana.taps = 0
    ana.tap("Start").fits().tap("The tray is in view").tap("It is empty")
    stage.show(tray(scatter([1, 3, 2, 2])), 8)
    ana.sees("Light, focus and distance are good.").tap("They have landed").fits().tap("I have no symbol dice")
    stage.show(tray([Drawn(3, 200, 200), Drawn(1, 400, 300, "black")]), 8)
    ana.page.get_by_role("img", name="black 1").wait_for()
    assert ana.page.locator("#live img").evaluate("image => image.naturalWidth") == 640
    ana.fits().tap("Save").sees("The camera is calibrated")
    assert ana.taps == 6
    stage.show(stage.picture, 8)
    assert server.api("tray")["pending"] is None

    stage.show(tray(scatter([2, 3], seed=5)))
    assert sorted(until(lambda: server.api("tray")["pending"])["roll"]) == [2, 3]

    server.stop()
    stage.settings = None
    server.resume()
    until(lambda: stage.settings == {"exposure": 20.0})
    stage.show(slid(tray(), 90, 70))
    ana.sees("moved since calibration")


def test_a_frame_is_dragged_a_mistake_is_named_and_a_symbol_is_taught(serve, phone, stage):
    server = serve(source=stage)
    stage.show(tray(scatter([2, 4], edge=21)))
    ana = phone(server, dark=True).open("/calibrate").tap("Start").sees("Lower the camera")
    box = ana.page.locator("#live").bounding_box()
    for share, button in ((0.05, ana.page.mouse.down), (0.95, ana.page.mouse.up)):
        ana.page.mouse.move(box["x"] + share * box["width"], box["y"] + share * box["height"])
        button()
    ana.sees("Whole picture").tap("The tray is in view").tap("It is empty").sees("should be empty", within="#toast")
    stage.show(tray())
    ana.tap("It is empty")
    stage.show(tray(scatter([1, 3, 4, 6])))
    ana.tap("They have landed")
    stage.show(tray(scatter(["arrow"] * 3)))
    ana.tap("plan").tap("Go on to the test").sees("white plan").tap("Save").sees("It knows plan.")
    profile = load_profile(server._folder / "profile.json")
    assert profile.region == pytest.approx((0.05, 0.05, 0.95, 0.95), abs=0.01)


@pytest.mark.parametrize("way", ["home", "another page", "closed tab", "stopped from the game"])
def test_throws_are_read_again_once_the_wizard_is_left(serve, phone, stage, way):
    server = serve(source=stage)
    bo = phone(server).sit(server.start("deep-sea", "Bo", "Ana"), "Bo")
    ana = phone(server).open("/calibrate").tap("Start").fits()
    bo.sees("being calibrated", within="#dock").fits()
    assert "Throw 2 dice" not in bo.page.locator("#dock").inner_text()
    if way == "home":
        ana.tap("Lobby").sees("Start a game")
        assert not server.api("tray")["calibrating"]
    elif way == "another page":
        ana.open("/settings")
    elif way == "closed tab":
        ana.page.close(run_before_unload=True)
    else:
        bo.tap("Stop calibrating")
    bo.sees("Throw 2 dice in the tray.", within="#dock")
    stage.show(tray(), 8)
    stage.show(tray(scatter([2, 3], seed=5)))
    assert sorted(until(lambda: server.api("tray")["pending"])["roll"]) == [2, 3]


def test_a_reload_keeps_the_calibration(serve, phone, stage):
    server = serve(source=stage)
    ana = phone(server).open("/calibrate").tap("Start").tap("The tray is in view")
    with ana.page.expect_response("**/calibration/stay") as stayed:
        ana.page.reload()
    assert (stayed.value.json()["step"], stayed.value.json()["leaving"]) == ("empty", False)


def test_changing_the_camera_ends_a_calibration(serve, stage):
    server = serve(source=stage)
    stage.show(tray())
    server.api("calibration/begin", {})
    server.api("box/camera", {"camera": "none"})
    assert not server.api("tray")["calibrating"]


def test_forgetting_and_replacing_say_what_goes_and_can_be_taken_back(serve, phone, stage):
    server = serve(source=stage)

    def up_to_symbols():
        stage.show(tray())
        for step in ("begin", "framed", "empty"):
            server.api(f"calibration/{step}", {})
        stage.show(tray(scatter([1, 3, 4, 6])))
        server.api("calibration/sample", {})

    up_to_symbols()
    stage.show(tray(scatter(["arrow"] * 3)))
    server.api("calibration/teach", {"name": "plan"})
    server.api("calibration/save", {})
    ana = phone(server).open("/calibrate").tap("Forget calibration").sees("so do the symbols plan").fits()
    assert server.api("calibration")["calibrated"]
    ana.tap("Yes, forget it").sees("not calibrated").fits().tap("Bring back the previous calibration")
    ana.sees("The camera is calibrated")

    up_to_symbols()
    ana.tap("plan").tap("I have no symbol dice").sees("Replace the present calibration?").sees("the symbols plan")
    ana.fits().tap("Save").tap("Forget calibration").sees("before it, which knows plan, goes for good").fits()
    ana.tap("Bring back the previous calibration")
    assert list(load_profile(server.table.folder / "profile.json").symbols) == ["plan"]


def test_a_table_without_a_camera_says_so(serve, phone):
    server = serve()
    phone(server).open("/calibrate").sees("has no camera")
    assert server.call("calibration/begin", {}) == (404, {"error": "This table has no camera to calibrate."})


@pytest.mark.parametrize(
    ("step", "body", "status", "cause"),
    [
        ("save", {}, 422, "another step"),
        ("frame", {"region": [0, 0, 1]}, 422, "length 4"),
        ("frame", {"region": [0, 0, 9, 1]}, 422, "from 0 to 1"),
        ("teach", {"name": 4}, 422, "Expected `str`"),
        ("picture", {}, 404, "no such step"),
    ],
)
def test_a_bad_request_is_refused_and_changes_nothing(serve, stage, step, body, status, cause):
    server = serve(source=stage)
    stage.show(tray())
    server.api("calibration/begin", {})
    answer = server.call(f"calibration/{step}", body)
    assert answer[0] == status
    assert cause in answer[1]["error"]
    view = server.api("calibration")
    assert (view["step"], view["region"]) == ("frame", [0, 0, 1, 1])
