import json

import cv2
import pytest
from click.testing import CliRunner

from calibration import save_profile
from companion.cli.read import read, watch
from tests.vision.drawing import Drawn, profile, scatter, tray

DICE = [Drawn(4, 150, 200), Drawn(2, 400, 300, "black")]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cv2.imwrite("a.jpg", tray(DICE))


def run(command, *arguments):
    return CliRunner().invoke(command, arguments, catch_exceptions=False)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_read_prints_one_line_a_picture():
    cv2.imwrite("b.png", tray())
    result = run(read, "a.jpg", "b.png")
    assert (result.exit_code, result.stdout) == (0, "a.jpg: white 4, black 2\nb.png: unsure: No dice are in view.\n")


def test_json_has_the_fields_of_the_design():
    (line,) = lines(run(read, "./a.jpg", "--json"))
    assert (line["file"], line["status"], line["reason"]) == ("./a.jpg", "ok", None)
    assert line["ms"] > 0
    near = {"x": pytest.approx(150, abs=3), "y": pytest.approx(200, abs=3), "size": pytest.approx(46, abs=5)}
    assert line["dice"][0] == {"value": 4, "colour": "white", "confidence": pytest.approx(1, abs=0.1), **near}


def test_places_are_in_the_pixels_of_a_large_file():
    cv2.imwrite("large.jpg", cv2.resize(tray(DICE), None, fx=7, fy=7))
    die = lines(run(read, "large.jpg", "--json"))[0]["dice"][1]
    assert (die["x"], die["y"]) == pytest.approx((2800, 2100), abs=25)


def test_a_symbol_die_has_a_face_in_place_of_a_value():
    save_profile(profile(), "profile.json")
    cv2.imwrite("b.png", tray([Drawn("arrow", 200, 200)]))
    (die,) = lines(run(read, "b.png", "--profile", "profile.json", "--json"))[0]["dice"]
    assert die["face"] == "arrow"
    assert "value" not in die


def test_another_count_than_expected_is_unsure():
    result = run(read, "a.jpg", "--expect", "3")
    assert result.stdout == "a.jpg: white 4, black 2 (unsure: 2 dice are in view, but this roll needs 3.)\n"


def test_a_file_that_is_no_picture_is_an_error_after_the_others_were_read(tmp_path):
    (tmp_path / "notes.jpg").write_text("four and two")
    result = run(read, "notes.jpg", "gone.jpg", ".", "a.jpg", "--json")
    assert result.exit_code == 2
    assert [line["status"] for line in lines(result)] == ["error", "error", "error", "ok"]
    assert lines(result)[0]["reason"] == "This is not a JPEG, PNG, WebP or HEIC picture."


@pytest.mark.parametrize("command", [read, watch])
def test_a_bad_profile_stops_the_command(command):
    result = run(command, "a.jpg", "--profile", "a.jpg")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "a.jpg is not a profile" in result.stderr


def test_watch_prints_one_line_a_roll_with_its_frame():
    video = cv2.VideoWriter("rolls.avi", cv2.VideoWriter_fourcc(*"MJPG"), 10, (640, 480))
    for dice in ([], DICE, scatter([6], seed=3)):
        for _ in range(8):
            video.write(tray(dice))
    video.release()
    first, second = lines(run(watch, "rolls.avi", "--json"))
    assert [[die["value"] for die in roll["dice"]] for roll in (first, second)] == [[4, 2], [6]]
    assert 8 < first["frame"] <= 12
    assert 16 < second["frame"] <= 20
    assert "file" not in first


def test_watch_names_a_video_that_it_cannot_open():
    result = run(watch, "gone.mp4")
    assert result.exit_code == 2
    assert "gone.mp4" in result.stderr
