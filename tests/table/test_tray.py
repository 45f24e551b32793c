import io
import itertools
import json
import zipfile

import pytest
from msgspec.structs import astuple

from tests.support.calling import throw
from tests.support.playing import roll


@pytest.fixture
def game_id(home):
    home.table.tray.report_camera(None)
    home.table.controls.clock = itertools.count().__next__
    return home.start("deep-sea", "Ana", "Bo")


def offer(home, *faces, **how):
    home.table.tray.offer(throw(*faces, **how))
    return home.api("tray")["pending"]


def position(home, game_id, seat=0):
    return home.game(game_id)["view"]["divers"][seat]["position"]


def test_a_reading_is_no_part_of_the_game_until_it_is_confirmed(home, game_id):
    before = home.game(game_id)
    pending = offer(home, 3, 2)
    assert ([die["value"] for die in pending["dice"]], home.game(game_id)) == ([3, 2], before)
    assert home.http.get(pending["picture"]).data == b"marked"
    assert home.api("tray/confirm", {"reading": pending["id"]})["pending"] is None
    assert (position(home, game_id), home.api(f"games/{game_id}/log")["log"][-1]["source"]) == (5, "camera")
    assert home.call("tray/confirm", {"reading": pending["id"]})[0] == 409


def test_a_newer_throw_replaces_the_pending_one(home, game_id):
    old, new = offer(home, 1, 1), offer(home, 1, 1)
    assert [home.call(f"tray/{way}", {"reading": old["id"]})[0] for way in ("confirm", "reject")] == [409, 409]
    assert home.api("tray/reject", {"reading": new["id"]})["state"] == "waiting"


def test_a_reading_can_be_amended_but_only_to_a_possible_roll(home, game_id):
    reading = offer(home, 1, 1)["id"]
    assert home.call("tray/confirm", {"reading": reading, "dice": [1, 5]})[0] == 422
    assert home.api("tray/confirm", {"reading": reading, "dice": [1, 3]})["readings"]["corrected"] == 1
    assert position(home, game_id) == 4


@pytest.mark.parametrize("way", ["wired", "panel", "phone"])
def test_every_confirm_plays_the_correction_and_counts_the_misread(home, game_id, way):
    reading = offer(home, 1, 1, doubt="A die is cocked.")["id"]
    tray = home.api("tray/correct", {"reading": reading, "dice": [3, 1]})
    assert (tray["pending"]["roll"], tray["pending"]["corrected"], tray["state"]) == ([3, 1], True, "ready")
    if way == "wired":
        home.table.controls.press("confirm")
    elif way == "panel":
        home.api("tray/press", {"button": "confirm", "moment": tray["moment"]})
    else:
        home.phone().api("tray/confirm", {"reading": reading})
    assert (position(home, game_id), home.api(f"games/{game_id}/log")["log"][-1]["source"]) == (4, "corrected")
    assert home.api("tray")["readings"] == {"accepted": 0, "corrected": 1, "rejected": 0}


def test_a_panel_drawn_before_a_correction_is_stale(home, game_id):
    reading, moment = offer(home, 1, 1)["id"], home.api("tray")["moment"]
    home.api("tray/correct", {"reading": reading, "dice": [3, 1]})
    assert home.call("tray/press", {"button": "confirm", "moment": moment})[0] == 409


def test_dice_are_corrected_one_at_a_time_and_confirmed_only_once_all_have_a_face(home, game_id):
    reading = offer(home, 6, 6)["id"]
    assert home.api("tray/correct", {"reading": reading, "dice": [None, 2]})["state"] == "unsure"
    assert home.call("tray/confirm", {"reading": reading, "dice": [None, None]})[0] == 422
    assert home.api("tray/correct", {"reading": reading, "dice": [3, None]})["pending"]["roll"] == [3, 2]
    home.table.controls.press("confirm")
    assert position(home, game_id) == 5


def test_a_correction_that_is_taken_back_is_no_misread(home, game_id):
    reading = offer(home, 1, 1)["id"]
    for face in (3, 1):
        home.api("tray/correct", {"reading": reading, "dice": [face, None]})
    assert home.api("tray/confirm", {"reading": reading})["readings"] == {"accepted": 1, "corrected": 0, "rejected": 0}


def test_an_impossible_or_late_correction_changes_nothing(home, game_id):
    old, pending = offer(home, 1, 1), offer(home, 1, 2)
    for dice in ([5, None], [1], [1, 2, 3], [], ["plan", 1], [True, 1], None):
        assert home.call("tray/correct", {"reading": pending["id"], "dice": dice})[0] == 422
    assert home.call("tray/correct", {"reading": old["id"], "dice": [3, 3]})[0] == 409
    assert home.api("tray")["pending"] == pending


@pytest.mark.parametrize(("faces", "cause"), [((1, 2, 3), "I see 3"), ((2,), "I see 1"), ((5, 1), "shows 5")])
def test_a_throw_that_this_roll_cannot_be_is_unsure_and_cannot_be_confirmed(home, game_id, faces, cause):
    pending = offer(home, *faces)
    assert (pending["status"], cause in pending["reason"]) == ("unsure", True)
    assert home.call("tray/confirm", {"reading": pending["id"]})[0] == 422
    home.table.controls.press("confirm")
    assert (cause in home.api("tray")["notice"], position(home, game_id)) == (True, 0)


def test_a_throw_that_nobody_awaits_is_shown_and_ignored(home, game_id):
    home.act(game_id, roll(1, 1))
    assert offer(home, 3, 3) is None
    assert len(home.api("tray")["ignored"]["dice"]) == 2
    home.act(game_id, {"type": "stay"})
    assert (home.api("tray")["pending"], home.api("tray")["ignored"]) == (None, None)


def test_a_reading_outlasts_turning_back_but_not_a_roll_given_by_hand(home, game_id):
    home.act(game_id, roll(3, 3), {"type": "take"}, roll(1, 1), {"type": "stay"})
    pending = offer(home, 1, 2)
    home.act(game_id, {"type": "turn-back"})
    assert home.api("tray")["pending"] == pending
    home.act(game_id, roll(1, 1))
    home.undo(game_id)
    assert home.api("tray")["pending"] is None


def test_the_tray_belongs_to_the_last_game_started_until_it_is_moved(home, game_id):
    stale = offer(home, 1, 1)
    other = home.start("deep-sea", "Cy", "Di")
    assert (home.api("tray")["game"], home.call("tray/confirm", {"reading": stale["id"]})[0]) == (other, 409)
    home.api("tray/move", {"game": game_id})
    home.restart()
    assert home.api("tray")["game"] == game_id


def test_a_table_can_accept_sure_readings_without_confirm(home, game_id):
    home.api("tray/settings", {"auto_accept": True})
    assert offer(home, 1, 2, doubt="A die is cocked.")["status"] == "unsure"
    assert (offer(home, 1, 3), position(home, game_id)) == (None, 4)


def test_dice_take_their_places_by_colour(home):
    home.start("bids", "Ana", "Bo")
    assert offer(home, 6, 2, colours=["black", "white"])["roll"] == [2, 6]
    assert offer(home, 6, 2)["reason"] == "This roll has 1 black die, and I see 0."


def test_the_lights_follow_the_turn_and_the_reading(home, game_id):

    def lights():
        return astuple(home.table.controls.snapshot().lights)

    assert lights() == ([0], "pulse")
    offer(home, 1, 1, doubt="Too dark.")
    assert lights() == ([0], "blink")
    offer(home, 1, 1)
    assert lights() == ([0], "steady")
    home.table.controls.press("confirm")
    assert lights() == ([0], "off")
    home.table.controls.press("second")
    assert lights() == ([1], "pulse")
    home.table.controls.press("hold-second")
    assert lights() == ([0], "off")


def test_a_quick_second_confirm_is_ignored(home, game_id):
    offer(home, 1, 1)
    for seconds, carrying in ((100.0, 0), (100.3, 0), (100.6, 1)):
        home.table.controls.clock = lambda now=seconds: now
        home.table.controls.press("confirm")
        assert len(home.game(game_id)["view"]["divers"][0]["carrying"]) == carrying


def test_a_quick_second_press_after_reject_does_not_turn_back(home, game_id):
    home.act(game_id, roll(3, 3), {"type": "take"}, roll(1, 1), {"type": "stay"})
    offer(home, 1, 1)
    for seconds, heading in ((100.0, "down"), (100.4, "down"), (100.6, "up")):
        home.table.controls.clock = lambda now=seconds: now
        home.table.controls.press("second")
        assert (home.api("tray")["pending"], home.game(game_id)["view"]["divers"][0]["heading"]) == (None, heading)


def test_confirm_lets_the_app_roll_only_on_a_table_with_no_camera(home, game_id):
    home.table.controls.press("confirm")
    assert position(home, game_id) == 0
    home.table.tray.report_camera(None, present=False)
    home.table.controls.press("confirm")
    assert position(home, game_id) >= 2


def test_with_the_camera_out_confirm_rolls_nothing_and_says_why_until_it_is_back(home, game_id):
    home.table.tray.report_camera("The camera is unplugged.")
    home.table.controls.press("confirm")
    tray = home.api("tray")
    assert ("The camera is out" in tray["notice"], tray["buttons"]) == (True, {})
    assert home.call("tray/press", {"button": "confirm", "moment": tray["moment"]}) == (422, {"error": tray["notice"]})
    home.table.tray.report_camera(None)
    assert (home.api("tray")["notice"], position(home, game_id)) == (None, 0)


def test_a_button_on_a_page_counts_only_for_what_the_page_showed(home, game_id):
    offer(home, 1, 1)
    press = {"button": "confirm", "moment": home.api("tray")["moment"]}
    assert [home.call("tray/press", press)[0] for _ in range(2)] == [200, 409]


def test_pictures_of_misreads_are_kept_on_request_and_within_a_limit(home, game_id, monkeypatch):
    def kept():
        return zipfile.ZipFile(io.BytesIO(home.http.get("/api/v1/tray/misreads.zip").data))

    home.api("tray/reject", {"reading": offer(home, 1, 1)["id"]})
    assert kept().namelist() == ["counts.json"]
    home.api("tray/settings", {"keep_pictures": True})
    monkeypatch.setattr("companion.table.misreads.MOST_BYTES", len(b"as taken"))
    home.api("tray/reject", {"reading": offer(home, 1, 1)["id"]})
    home.api("tray/confirm", {"reading": offer(home, 1, 1)["id"], "dice": [1, 2]})
    assert kept().namelist() == ["counts.json", "00000003.jpg", "00000003.json"]
    assert json.loads(kept().read("00000003.json"))["truth"] == [1, 2]


def test_beside_the_real_box_no_button_picks_a_chips_value(home):
    game = home.game(home.start("deep-sea", "Ana", "Bo", mode="box"))
    wishes = ("take", "turn-back", "random", "stay")
    while game["view"]["phase"] != "reveal":
        actions = [each for each in game["actions"] if each["type"] in wishes]
        game = home.act(game["id"], min(actions, key=lambda each: wishes.index(each["type"])))
    assert set(home.api("tray")["buttons"]) == {"hold-second"}
