from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.drawing import Drawn, profile, shown, tray
from vision import Reader, crops, judge
from vision.counter import confirmed, recounted
from vision.networks import KIND
from vision.scene import anywhere


def test_the_counter_does_not_confirm_a_wrong_face():
    picture = tray([Drawn(3, 320, 240)])
    (top,) = anywhere(picture).tops
    wrong, right = confirmed(picture, [replace(top, kinds=np.array([0, 0, 0.99, 0.01, 0, 0, 0, 0])), top])
    assert (wrong, right.kind) == (None, 3)


def test_a_die_that_is_half_covered_is_unsure():
    picture = tray([Drawn(5, 320, 240, angle=0)])
    picture[200:280, 322:400] = (120, 118, 115)
    assert Reader(profile()).read(picture).status == "unsure"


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
