"""Other people's pictures: one for each kind of fault that the reader once had, and every unreadable tray."""

import json
from functools import cache

import numpy as np
import pytest

from benchmarks.shared_pictures import PHOTOS, TRAYS, profile
from hardware import video_frames
from tests.vision.drawing import needs_shared, shown
from vision import Reader, Watcher, open_picture

pytestmark = needs_shared


@cache
def labels(folder):
    return {label["file"]: label for label in json.loads((folder / "labels.json").read_text())}


@cache
def calibrated(rig):
    return Reader(profile(rig))


PHOTOGRAPHS = {
    "five dice in the pattern of a five are not one die": "carpet/02.jpg",
    "four ones on a sheet of paper are not a four": "coloured/02.jpg",
    "a round tray is not a die": "pi-tray/05.jpg",
    "crumbs beside a large die are not ones": "desk/01.jpg",
    "a die may fill a third of the picture": "casino/06.jpg",
    "a woven cloth holds no dice": "carpet/47.jpg",
    "a game board holds no dice": "angled/16.jpg",
    "glare on a table is not a moving die": "clutter/27.jpg",
    "the table between two pens is not a hand": "clutter/21.jpg",
    "a glint beside a pip is not another": "angled/13.jpg",
    "two glints on a hollow face do not make a one a three": "angled/11.jpg",
    "a six may have its rows close together": "carpet/21.jpg",
}


@pytest.mark.parametrize("claim", PHOTOGRAPHS)
def test_a_real_photograph_is_read(claim):
    name = PHOTOGRAPHS[claim]
    reading = Reader().read(open_picture(PHOTOS / name))
    assert (reading.status, shown(reading)) == ("ok", labels(PHOTOS)[name]["values"])


def test_a_white_two_on_white_seen_from_the_side_is_not_a_one():
    assert shown(Reader().read(open_picture(PHOTOS / "angled/20.jpg"))) == [2]


def test_a_large_die_is_found_although_the_finder_takes_it_for_a_larger_one():
    assert shown(Reader().read(open_picture(PHOTOS / "casino/05.jpg"))) == [6]


def test_a_pale_one_that_the_finder_hardly_notices_is_not_left_out_in_silence():
    reading = Reader().read(open_picture(PHOTOS / "clutter/07.jpg"))
    assert reading.status == "unsure" or shown(reading) == [1, 4]


@pytest.mark.parametrize(
    "name",
    [
        "black-ring/mixed-06.jpg",
        "card-side/symbols-02.jpg",
        "card-side/symbols-06.jpg",  # specks of light in a shadow are no symbol die
        "card-side/dungeon-05.jpg",
        "wood-warm/mixed-04.jpg",
        "green-soft/clutter-04.jpg",
    ],
)
def test_a_calibrated_tray_gives_each_face_and_colour(name):
    label = labels(TRAYS)[name]
    reading = calibrated(label["rig"]).read(open_picture(TRAYS / name))
    assert reading.status == "ok"
    assert sorted((str(die.value or die.face), die.colour) for die in reading.dice) == sorted(
        (str(die.get("value") or die["face"]), die["colour"]) for die in label["dice"]
    )


@pytest.mark.parametrize("trouble", ["hand", "cocked", "blur", "dark"])
def test_every_unreadable_tray_is_unsure(trouble):
    unreadable = [label for label in labels(TRAYS).values() if label.get("trouble") == trouble]
    readings = [calibrated(label["rig"]).read(open_picture(TRAYS / label["file"])) for label in unreadable]
    assert {reading.status for reading in readings} == {"unsure"}


@pytest.mark.parametrize("nudge", [(0, 0), (3, 5), (-4, 2)])
def test_a_die_that_stands_on_its_edge_is_cocked_and_not_left_out(nudge):
    picture = np.roll(open_picture(TRAYS / "green-soft/trouble-02.jpg"), nudge, (0, 1))
    assert "cocked" in calibrated("green-soft").read(picture).reason


@pytest.mark.parametrize(("name", "values"), [("wooden.mp4", [2, 3, 6]), ("translucent.mp4", [1, 1, 1, 3, 4, 6])])
def test_a_hand_held_film_of_one_throw_gives_one_roll(name, values):
    watcher = Watcher(Reader())
    readings = [watcher.feed(*frame) for frame in video_frames(PHOTOS / "clips" / name)]
    assert [(reading.status, shown(reading)) for reading in readings if reading] == [("ok", values)]


def test_a_dollar_sign_is_not_the_numeral_five():
    assert {die.value for die in Reader().read(open_picture(TRAYS / "card-side/teach/money.jpg")).dice} == {None}
