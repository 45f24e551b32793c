import cv2
import numpy as np
import pytest

from calibration import Calibration, CalibrationError
from tests.vision.drawing import STROKES, Drawn, lit, scatter, slid, tray, with_hand
from vision import Reader

SAMPLE = tray(scatter([1, 3, 4, 6]))


def test_a_good_sample_needs_no_advice_and_gives_the_size_of_a_die():
    calibration = Calibration(tray())
    assert calibration.sample(SAMPLE) == []
    assert calibration.profile().edge * 640 == pytest.approx(46, rel=0.1)


@pytest.mark.parametrize(
    ("camera", "dice", "topic"),
    [
        (lambda picture: lit(picture, 0.22), scatter([1, 3, 4]), "Light: the dice are dim"),
        (lambda picture: lit(picture, 7), scatter([2, 3, 4], colours=["black"] * 3), "Light: much of the picture"),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 2.4), scatter([1, 3, 4]), "Focus"),
        (lambda picture: picture, scatter([1, 3, 4], edge=21), "Distance: the dice are small"),
        (lambda picture: picture, [Drawn(3, 320, 240, edge=130)], "Distance: the dice are so large"),
    ],
)
def test_a_poor_sample_is_told_what_to_mend(camera, dice, topic):
    assert any(line.startswith(topic) for line in Calibration(camera(tray())).sample(camera(tray(dice))))


def test_under_a_warm_lamp_a_white_die_is_still_white():
    def warm(picture):
        return (picture * (0.68, 0.86, 1.0)).astype(np.uint8)

    calibration = Calibration(warm(tray()))
    calibration.sample(warm(SAMPLE))
    blue, green, red = calibration.profile().balance
    assert blue > green > red
    reading = Reader(calibration.profile()).read(warm(tray([Drawn(2, 200, 200), Drawn(5, 400, 200, "yellow")])))
    assert [die.colour for die in reading.dice] == ["white", "yellow"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((SAMPLE,), "should be empty"),
        ((tray()[:20, :20],), "only 20 x 20 pixels"),
        ((tray(), (0.5, 0.5, 0.52, 0.9)), "frame is too small"),
        ((tray(), (0, 0, 2, 1)), "each from 0 to 1"),
        ((tray(), (0, 0, float("nan"), 1)), "each from 0 to 1"),
    ],
)
def test_a_bad_start_is_refused(arguments, cause):
    with pytest.raises(CalibrationError, match=cause):
        Calibration(*arguments)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (lambda c: c.sample(tray()), "No die is in clear view"),
        (lambda c: c.sample(lit(SAMPLE, 0.02)), "too dark"),
        (lambda c: c.sample(with_hand(SAMPLE)), "hand"),
        (lambda c: c.sample(slid(SAMPLE, 90, 70)), "without moving it"),
        (lambda c: c.sample(SAMPLE[:, :480]), "same camera"),
        (lambda c: c.teach("arrow", SAMPLE), "show pips"),
        (lambda c: c.teach("arrow", tray(scatter(["arrow", "zigzag"]))), "do not all show the same"),
        (lambda c: c.teach("arrow", tray(scatter(["cross"] * 2, seed=3))), "same as cross"),
        (lambda c: c.teach(" ", tray(scatter(["arrow"]))), "needs a name"),
        (lambda c: c.teach("a" * 41, tray(scatter(["arrow"]))), "needs a name"),
    ],
)
def test_a_refused_picture_says_why_and_changes_nothing(step, cause):
    calibration = Calibration(tray())
    calibration.teach("cross", tray(scatter(["cross"] * 2)))
    before = calibration.profile()
    with pytest.raises(CalibrationError, match=cause):
        step(calibration)
    assert calibration.profile() == before


def test_one_die_turned_wrongly_among_several_is_not_learned():
    calibration = Calibration(tray())
    calibration.teach("arrow", tray(scatter(["arrow", "arrow", "zigzag", "arrow"])))
    reader = Reader(calibration.profile())
    assert [reader.read(tray(scatter([name], seed=8))).status for name in ("arrow", "zigzag")] == ["ok", "unsure"]


@pytest.mark.parametrize("seed", range(3))
def test_dice_whose_symbol_has_a_frame_along_the_rim_are_taken_to_agree(monkeypatch, seed):
    monkeypatch.setitem(STROKES, "box", [[(-32, -32), (32, -32), (32, 32), (-32, 32), (-32, -32)], [(-10, 0), (10, 0)]])
    calibration, picture = Calibration(tray()), tray(scatter(["box"] * 2, seed=seed, colours=["white", "blue"]))
    calibration.teach("box", picture)
    assert [die.face for die in Reader(calibration.profile()).read(picture).dice] == ["box", "box"]
