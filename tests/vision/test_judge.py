from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.drawing import STROKES, Drawn, profile, scatter, shown, tray
from vision import Reader, crops, judge
from vision.counter import confirmed, recounted
from vision.networks import KIND, SHAPE, network
from vision.scene import anywhere


@pytest.fixture
def expert_crops(monkeypatch):
    """How many crops the expert is shown, call by call."""
    counts = []

    def counted(crops, hints):
        counts.append(len(crops))
        return network("expert")(crops, hints)

    profile()
    monkeypatch.setattr(crops, "network", lambda name: counted if name == "expert" else network(name))
    return counts


@pytest.mark.parametrize(("zoom", "first", "never"), [(1, "clerk", "judge"), (1.5, "judge", "clerk")])
def test_the_clerk_judges_the_calibrated_tray_and_no_other_picture(monkeypatch, zoom, first, never):
    reader, asked = Reader(profile()), []
    monkeypatch.setattr(crops, "network", lambda name: asked.append(name) or network(name))
    reading = reader.read(cv2.resize(tray(scatter([3, 4, 6])), None, fx=zoom, fy=1.2 if zoom > 1 else 1))
    assert (shown(reading), asked[0], never in asked) == ([3, 4, 6], first, False)


@pytest.mark.parametrize("name", list(STROKES))
def test_a_symbol_whose_outline_the_clerk_misjudges_is_read_on_the_experts(monkeypatch, name):
    def askew(crops, hints):
        answers = network("clerk")(crops, hints)
        answers[:, SHAPE] += (0.2, 0, -0.3)
        return answers

    reader = Reader(profile())
    monkeypatch.setattr(crops, "network", lambda name: askew if name == "clerk" else network(name))
    reading = reader.read(tray([Drawn(name, 320, 240)]))
    assert (reading.status, shown(reading)) == ("ok", [name])


def test_a_die_that_the_counter_confirms_does_not_go_to_the_expert(monkeypatch, expert_crops):
    monkeypatch.setattr(judge, "_CERTAIN", 1)
    reading = Reader(profile()).read(tray(scatter([3, 4, 6])))
    assert (reading.status, shown(reading), expert_crops) == ("ok", [3, 4, 6], [])


def test_the_counter_does_not_confirm_a_wrong_face():
    picture = tray([Drawn(3, 320, 240)])
    (top,) = anywhere(picture).tops
    wrong, right = confirmed(picture, [replace(top, kinds=np.array([0, 0, 0.99, 0.01, 0, 0, 0, 0])), top])
    assert (wrong, right.kind) == (None, 3)


def test_the_expert_takes_one_view_of_a_die_on_which_both_judges_agree(monkeypatch, expert_crops):
    monkeypatch.setattr(judge, "_CERTAIN", 1)
    monkeypatch.setattr(judge, "_LIKELY", 1)
    reading = Reader(profile()).read(tray(scatter([3, 4, 6])))
    assert (reading.status, shown(reading), expert_crops) == ("ok", [3, 4, 6], [3])


def test_the_expert_takes_another_view_of_a_die_that_is_half_covered(expert_crops):
    picture = tray([Drawn(5, 320, 240, angle=0)])
    picture[200:280, 322:400] = (120, 118, 115)
    assert Reader(profile()).read(picture).status == "unsure"
    assert expert_crops[:2] == [1, 1]


@pytest.mark.parametrize("calibrated", [True, False])
@pytest.mark.parametrize("first", [(0, 0, 0, 0, 0.9, 0.1, 0, 0), (0, 0.5, 0, 0, 0, 0.5, 0, 0)])
def test_a_face_that_the_judges_doubt_is_counted_again(monkeypatch, calibrated, first):
    def misled(*arguments):
        answers = crop_answers(*arguments)
        for each in (each for seen in answers for each in seen):
            each.answer[KIND] = first
        return answers

    reader, crop_answers = Reader(profile() if calibrated else None), crops.crop_answers
    monkeypatch.setattr(crops, "crop_answers", misled)
    monkeypatch.setattr(judge, "crop_answers", misled)
    reading = reader.read(tray([Drawn(5, 320, 240)]))
    assert (reading.status, shown(reading)) == ("ok", [5])


@pytest.mark.parametrize("value", range(1, 7))
@pytest.mark.parametrize("squash", [1, 0.6])
def test_the_counter_reads_a_face_at_any_slant_and_has_no_say_in_whether_it_is_a_die(value, squash):
    picture = tray([Drawn(value, 320, 240, angle=17 * value)])
    (top,) = anywhere(picture).tops
    slanted = cv2.resize(picture, None, fx=1, fy=squash, interpolation=cv2.INTER_AREA)
    unread = replace(top, y=top.y * squash, shape=np.diag([1, squash]) @ top.shape, kinds=np.array([0.3] + [0.1] * 7))
    counted = recounted(slanted, unread)
    assert (counted.kind, counted.judged) == (value, pytest.approx(0.7))
    assert counted.certainty > 0.9
    assert counted.kinds.sum() == pytest.approx(1)
