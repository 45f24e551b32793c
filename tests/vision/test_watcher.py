from dataclasses import replace
from itertools import product

import cv2
import msgspec
import numpy as np
import pytest

from tests.vision.drawing import Drawn, lit, moved, profile, scatter, shown, slid, tray, with_hand
from vision import Expected, Reader, Watcher, reasons

LYING = scatter([2, 3, 6], seed=1)


class Film:
    """Plays pictures to a watcher, and keeps its readings with their times."""

    def __init__(self, reader=None, rate=15, expected=None, gain=1):
        self.watcher, self.rate, self.expected = Watcher(reader or Reader(profile())), rate, expected
        self.seconds, self.readings, self.times = 0.0, [], []
        self.gain = gain

    def show(self, picture, seconds=0.6):
        for _ in range(max(1, round(seconds * self.rate))):
            if reading := self.watcher.feed(lit(picture, self.gain), self.seconds, self.expected):
                self.readings.append(reading)
                self.times.append(self.seconds)
            self.seconds += 1 / self.rate
        return self

    def throw(self, dice, beside=(), seconds=0.6):
        for left in (3, 2, 1):
            tumbling = [replace(die, shows=1 + left, angle=die.angle + 25 * left) for die in dice]
            self.show(tray([*beside, *moved(tumbling, -14 * left, 6 * left)]), 0.07)
        self.rest = self.seconds
        return self.show(tray([*beside, *dice]), seconds)

    @property
    def rolls(self):
        return [shown(reading) for reading in self.readings]


@pytest.mark.parametrize("rate", [5, 10, 15, 30, 60])
def test_a_throw_gives_one_roll_within_four_tenths_of_a_second(rate):
    film = Film(rate=rate).show(tray()).throw(LYING, seconds=2)
    assert (film.rolls, film.readings[0].status) == ([[2, 3, 6]], "ok")
    assert 0 < film.times[0] - film.rest <= 0.401


def test_the_same_values_again_are_a_new_roll_though_the_tray_was_never_seen_empty():
    film = Film().show(tray()).throw(LYING).throw(scatter([2, 3, 6], seed=2))
    assert film.rolls == [[2, 3, 6]] * 2


def test_the_very_same_picture_after_an_empty_tray_is_a_new_roll():
    film = Film().show(tray()).show(tray(LYING)).show(tray(), 0.3).show(tray(LYING))
    assert film.rolls == [[2, 3, 6]] * 2


def test_other_values_in_the_same_places_are_a_new_roll():
    assert Film().show(tray(LYING)).show(tray(scatter([1, 4, 5], seed=1))).rolls == [[1, 4, 5]]


def test_throwing_one_die_again_gives_a_roll_of_all_in_the_tray():
    assert Film().show(tray(LYING)).throw([Drawn(5, 320, 240)], beside=LYING[:2]).rolls == [[2, 3, 5]]


def shadowed(picture, left):
    picture[:, left : left + 200] = lit(picture[:, left : left + 200], 0.4)
    return picture


NOT_THROWS = {
    "dice lie there": lambda: [tray(LYING)],
    "a shadow passes": lambda: [shadowed(tray(LYING), left) for left in (0, 150, 300, 440)] + [tray(LYING)],
    "the lamp flickers": lambda: [lit(tray(LYING), gain) for gain in (0.5, 1.2, 0.3, 1)],
    "the lamp goes off and on": lambda: [lit(tray(LYING), 0.01), tray(LYING)],
    "the dice are bumped": lambda: [tray(moved(LYING, 16, -11))],
    "the camera is bumped": lambda: [slid(tray(LYING), 24, 18), tray(LYING)],
    "one is taken out": lambda: [with_hand(tray(LYING)), tray(LYING[1:])],
    "all are taken out": lambda: [with_hand(tray(LYING)), tray()],
    "a hand covers them": lambda: [with_hand(tray()), tray(LYING)],
}


@pytest.mark.parametrize("calibrated", [True, False])
@pytest.mark.parametrize("event", NOT_THROWS)
def test_what_is_not_a_throw_gives_no_roll_and_the_next_throw_does(event, calibrated):
    film = Film(Reader(profile() if calibrated else None)).show(tray(LYING))
    for picture in NOT_THROWS[event]():
        film.show(picture)
    assert film.rolls == []
    assert film.throw(scatter([4, 4], seed=7)).rolls == [[4, 4]]


def test_dice_held_in_an_open_hand_are_no_roll():
    picture, dice = with_hand(tray()), tray([Drawn(5, 320, 260, angle=0)])
    picture[238:283, 298:343] = dice[238:283, 298:343]
    assert Film().show(tray()).show(picture, 6).show(tray()).rolls == []


def test_a_roll_waits_for_the_hand_to_leave():
    dice = [Drawn(4, 540, 100), Drawn(1, 550, 250)]
    film = Film().show(tray()).show(with_hand(tray(dice), 240, 330), 1.5)
    assert film.rolls == []
    assert [reading.status for reading in film.show(tray(dice)).readings] == ["ok"]


def test_a_hand_that_stays_is_reported_in_the_end():
    (reading,) = Film().show(tray()).show(with_hand(tray([Drawn(4, 540, 100)]), 240, 330), 6).readings
    assert (reading.status, shown(reading)) == ("unsure", [4])
    assert "hand" in reading.reason


def test_dice_in_what_passes_for_a_hand_are_reported_once_it_is_too_still_to_be_one():
    picture = tray([Drawn(3, 250, 300)])
    picture[200:, 300:480] = (210, 90, 40)
    (reading,) = Film().show(tray()).show(picture, 9).readings
    assert (shown(reading), reading.reason) == ([3], reasons.HAND)


@pytest.mark.parametrize(("gain", "calibrated"), [*product([1 / 16, 1 / 8, 1 / 4, 2, 4], [True, False]), (6, True)])
def test_in_any_light_a_throw_is_offered_right_or_with_the_light_as_its_doubt(gain, calibrated):
    film = Film(Reader(profile() if calibrated else None), gain=gain).show(tray()).throw(LYING, seconds=1)
    last = film.readings[-1]
    assert (last.status, shown(last)) == ("ok", [2, 3, 6]) or last.reason in (reasons.DARK, reasons.BRIGHT)


def test_a_throw_of_things_that_are_no_dice_is_reported_once_if_a_roll_is_awaited():
    picture = tray()
    for x in (200, 400):
        cv2.circle(picture, (x, 240), 26, (40, 40, 200), -1, cv2.LINE_AA)
    assert Film().show(tray()).show(picture, 2).readings == []
    film = Film(expected=Expected(2)).show(tray()).show(picture, 2).show(with_hand(picture)).show(picture, 2)
    assert [reading.status for reading in film.readings] == ["unsure"]


def test_dice_that_a_wiser_reader_names_differently_are_no_new_throw():
    picture, film = tray(scatter(["cross", "arrow"])), Film()
    film.show(tray()).show(picture)
    symbols = {name.upper(): examples for name, examples in profile().symbols.items()}
    film.watcher.use(Reader(msgspec.structs.replace(profile(), symbols=symbols)), picture)
    assert film.show(with_hand(picture)).show(picture).throw(LYING).rolls == [["arrow", "cross"], [2, 3, 6]]


def test_a_camera_that_starts_dark_does_not_take_lying_dice_for_a_throw():
    assert Film().show(lit(tray(LYING), 0)).show(tray(LYING)).rolls == []


def test_a_die_that_comes_late_is_waited_for_when_the_count_is_known():
    film = Film(expected=Expected(count=3)).show(tray()).throw(LYING[:2]).throw(LYING[2:], beside=LYING[:2])
    assert film.rolls == [[2, 3, 6]]


def test_a_die_that_never_comes_makes_the_roll_unsure():
    (reading,) = Film(expected=Expected(count=3)).show(tray()).throw(LYING[:2], seconds=2).readings
    assert reading.reason == "2 dice are in view, but this roll needs 3."


def test_one_odd_frame_is_outvoted_or_waited_out():
    odd = [replace(LYING[0], shows=3), *LYING[1:]]
    film = Film().show(tray()).show(tray(LYING), 0.13).show(tray(odd), 0.07).show(tray(LYING), 1)
    assert (film.rolls, film.readings[0].status) == ([[2, 3, 6]], "ok")


def test_a_shaking_noisy_camera_still_gives_one_roll():
    rng, film, picture = np.random.default_rng(3), Film(Reader(), rate=30).show(tray()), tray(LYING)
    for x, y in np.cumsum(rng.normal(0, 1.2, (45, 2)), axis=0):
        film.show(np.clip(slid(picture, x, y) + rng.normal(0, 4, (480, 640, 1)), 0, 255).astype(np.uint8), 0)
    assert film.rolls == [[2, 3, 6]]


def test_a_source_that_starts_again_at_another_size_is_still_watched():
    film = Film(Reader()).show(tray()).throw(LYING)
    film.seconds = 0
    assert film.show(tray()[:400]).show(tray([Drawn(1, 200, 200)])[:400]).rolls == [[2, 3, 6], [1]]


def test_frames_in_which_nothing_moves_are_not_read():
    class Counting(Reader):
        looks = 0

        def read_raw(self, picture, expected):
            self.looks += 1
            return super().read_raw(picture, expected)

    reader = Counting()
    film = Film(reader).show(tray()).throw(LYING)
    looks = reader.looks
    film.show(tray(LYING), 20)
    assert reader.looks == looks > 0
