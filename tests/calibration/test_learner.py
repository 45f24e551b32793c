import random

import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from calibration import Learner
from tests.vision.drawing import Drawn, lit, profile, scatter, shown, slid, tray, with_hand
from vision import Expected

SYMBOLS = ["cross", "arrow", "zigzag", "triangle"]


def play(learner, throws, camera=lambda picture: picture, edge=46, seed=0):
    rng = random.Random(seed)
    for _ in range(throws):
        values = rng.choices(range(1, 7), k=4)
        learner.confirm(camera(tray(scatter(values, rng.randrange(999), edge=edge))), values)
    return learner


def empty_tray(learned):
    return np.frombuffer(learned.empty, np.uint8).astype(int)


def read(learner, faces, seed=50):
    reading = learner.reader.read(tray(scatter(faces, seed)), Expected(faces=frozenset(SYMBOLS)))
    return reading.status, shown(reading)


def test_confirmed_throws_give_what_the_wizard_does_although_the_tray_is_never_seen_empty():
    learner = play(Learner(), 5)
    learned = learner.profile
    assert learned.edge == pytest.approx(profile().edge, rel=0.05)
    assert learned.lean == pytest.approx(profile().lean, abs=0.15)
    assert np.percentile(np.abs(empty_tray(learned) - empty_tray(profile())), 99.5) < 12
    reading = learner.reader.read(tray(scatter([1, 2, 6], 7)))
    assert (reading.status, shown(reading), learner.saved) == ("ok", [1, 2, 6], None)


def test_it_keeps_up_with_the_light_and_with_other_dice_and_leaves_the_saved_profile_alone():
    learner = play(Learner(profile()), 7, lambda picture: lit(picture, 0.4), edge=34)
    assert empty_tray(learner.profile).mean() == pytest.approx(0.4 * empty_tray(profile()).mean(), rel=0.05)
    assert learner.profile.edge * 640 == pytest.approx(34, rel=0.1)
    assert (learner.profile.symbols, learner.saved) == (profile().symbols, profile())


def test_a_moved_camera_is_a_doubt_until_three_throws_are_confirmed():
    def moved(picture):
        return cv2.copyMakeBorder(cv2.resize(picture, (520, 390)), 70, 20, 100, 20, cv2.BORDER_REPLICATE)

    learner, picture = Learner(profile()), moved(tray(scatter([2, 5])))
    assert play(learner, 2, moved).reader.read(picture).status == "unsure"
    assert play(learner, 1, moved, seed=1).reader.read(picture).status == "ok"


def test_a_tray_that_was_only_learned_does_not_complain_of_a_moved_camera_or_of_a_card_in_view():
    reader, picture = play(Learner(), 4).reader, tray([Drawn(3, 120, 120)])
    assert reader.read(slid(picture, 90, 70)).status == "ok"
    picture[250:, 400:560] = (210, 90, 40)
    assert reader.read(picture).status == "ok"


def test_the_frame_that_a_player_drew_stays():
    learner = Learner(replace(profile(), region=(0, 0, 0.6, 1)))
    for n in range(4):
        learner.confirm(tray([Drawn(5, 100 + 60 * n, 100 + 90 * n), Drawn(3, 520, 240)]), [5])
    assert learner.profile.empty != profile().empty
    assert shown(learner.reader.read(tray([Drawn(2, 200, 240), Drawn(3, 520, 140)]))) == [2]


@pytest.mark.parametrize(
    ("picture", "faces"),
    [
        (lambda: with_hand(tray([Drawn(3, 90, 90)])), [3]),
        (lambda: lit(tray([Drawn(3, 90, 90)]), 0.03), [3]),
        (lambda: tray(scatter([3, 4, 5])), [3]),
        (tray, [1, 2]),
        (lambda: tray([Drawn(6, 300, 240, edge=100)]), [1]),
    ],
)
def test_a_wrong_confirm_does_not_spoil_the_tray(picture, faces):
    learner = play(Learner(), 4)
    before = learner.profile
    learner.confirm(picture(), faces)
    assert learner.profile.edge == pytest.approx(before.edge, rel=0.02)
    assert np.percentile(np.abs(empty_tray(learner.profile) - empty_tray(before)), 99.5) < 12


def test_a_corrected_symbol_is_taught_and_the_roll_is_sure_once_all_are():
    learner = Learner()
    for n, name in enumerate(SYMBOLS):
        assert read(learner, SYMBOLS[: n + 1])[0] == "unsure"
        learner.confirm(tray(scatter(SYMBOLS[: n + 1], n)), SYMBOLS[: n + 1])
        assert read(learner, [name])[1] == [name]
    assert read(learner, SYMBOLS) == ("ok", sorted(SYMBOLS))


@pytest.mark.parametrize("seed", range(4))
def test_whole_throws_teach_every_symbol_in_whatever_order_their_faces_are_named(seed):
    rng, learner = random.Random(seed), Learner()
    for _ in range(6):
        faces = rng.choices(SYMBOLS, k=6)
        learner.confirm(tray(scatter(faces, rng.randrange(999))), rng.sample(faces, 6))
    assert [read(learner, [name]) for name in SYMBOLS] == [("ok", [name]) for name in SYMBOLS]


def test_one_wrong_correction_teaches_nothing_and_two_alike_put_a_wrong_name_right():
    learner = Learner(profile())
    learner.confirm(tray(scatter(["arrow"], 1)), ["cross"])
    assert learner.saved == profile()
    slipped = Learner()
    slipped.confirm(tray(scatter(["arrow"], 1)), ["cross"])
    assert read(slipped, ["arrow"]) == ("unsure", ["cross"])
    for seed in (2, 3):
        slipped.confirm(tray(scatter(["arrow"], seed)), ["arrow"])
    assert list(slipped.saved.symbols) == ["arrow"]


def test_pip_dice_that_stand_in_for_symbols_teach_none():
    learner = Learner()
    learner.confirm(tray(scatter([5])), ["cross"])
    assert learner.saved is None
