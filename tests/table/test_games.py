import sqlite3

import pytest

from companion.table import StoreError, Table
from tests.support.bids import bid
from tests.support.playing import RANDOM, roll

TAKE, STAY = {"type": "take"}, {"type": "stay"}


def correct(field, old, new):
    return {"type": "correct", "field": field, "old": old, "new": new}


def test_a_new_game_lists_what_can_be_posted(home):
    status, game = home.call("games", {"game": "deep-sea", "players": [" Ana ", "Bo"]})
    assert (status, game["players"], game["active"], game["options"]["mode"]) == (201, ["Ana", "Bo"], [0], "full")
    assert (game["actions"], game["status"], game["result"]) == ([{"type": "random", "seat": 0}], "playing", None)
    assert [each["id"] for each in home.api("games")["games"]] == [game["id"]]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "chess"}, "no game called 'chess'"),
        ({"players": ["Ana"]}, "2 to 6 players"),
        ({"players": ["Ana", "ana"]}, "Two players are called"),
        ({"players": ["Ana", " "]}, "Player 2 has no name"),
        ({"players": ["Ana", "B" * 41]}, "longer than 40"),
        ({"options": {"mode": "half"}}, "mode"),
        ({"options": {"deepest": True}}, 'no field called "deepest"'),
        ({"seed": 2**70}, "seed"),
    ],
)
def test_a_bad_new_game_is_refused_with_its_cause(home, change, cause):
    status, answer = home.call("games", {"game": "deep-sea", "players": ["Ana", "Bo"]} | change)
    assert (status, cause in answer["error"], home.api("games")) == (422, True, {"games": []})


@pytest.mark.parametrize(
    "action", [TAKE, roll(4, 4), {"type": "fly"}, {}, RANDOM | {"seat": 1}, RANDOM | {"seat": 9}, RANDOM | {"seat": []}]
)
def test_an_illegal_action_is_a_422_and_changes_nothing(home, action):
    before = home.game(home.start("deep-sea", "Ana", "Bo"))
    assert home.post(before["id"], before["version"], action)[0] == 422
    assert home.game(before["id"]) == before


def test_of_two_taps_on_one_choice_one_counts(home):
    game = home.act(home.start("deep-sea", "Ana", "Bo"), roll(1, 2))
    assert [home.post(game["id"], game["version"], action)[0] for action in (TAKE, STAY, TAKE | {"seat": 0})] == [
        200,
        409,
        409,
    ]


def test_a_version_from_the_future_is_stale(home):
    assert home.post(home.start("deep-sea", "Ana", "Bo"), 99, RANDOM)[0] == 409


def test_where_all_act_at_once_ones_move_never_makes_anothers_stale(home):
    game_id = home.start("bids", "Ana", "Bo", "Cy")
    assert [home.post(game_id, 1, bid(seat + 1, seat))[0] for seat in (2, 0, 0, 1, 1)] == [200, 200, 409, 200, 409]
    assert home.game(game_id)["view"]["points"] == [0, 0, 1]


def test_an_action_names_its_seat_when_several_are_awaited(home):
    status, answer = home.post(home.start("bids", "Ana", "Bo"), 1, {"type": "bid", "card": 1})
    assert (status, answer["error"]) == (422, "The table waits for Ana and Bo, so the action must name its seat.")


def test_taking_back_is_a_seats_own_action_and_leaves_the_others_choices(home):
    game = home.act(home.start("bids", "Ana", "Bo", "Cy"), bid(1, 0), bid(2, 1), {"type": "take-back", "seat": 0})
    assert (game["view"]["bids"], game["active"]) == ([None, 2, None], [0, 2])


def test_the_order_of_seats_changes_nobodys_luck(home):
    one, other = (
        home.act(home.start("bids", *"ABCD", seed=5), *(RANDOM | {"seat": seat} for seat in order))["view"]
        for order in ((0, 1, 2), (2, 1, 0))
    )
    assert one == other
    assert len(set(one["bids"])) > 2


def test_a_key_counts_once_even_across_a_restart(home):
    game_id = home.start("deep-sea", "Ana", "Bo")
    _, first = home.post(game_id, 1, roll(1, 2), key="k")
    home.restart()
    assert home.post(game_id, 1, roll(1, 2), key="k") == home.post(game_id, 2, TAKE, key="k") == (200, first)


def test_a_refused_action_does_not_use_up_its_key(home):
    game_id = home.start("deep-sea", "Ana", "Bo")
    assert home.post(game_id, 1, TAKE, key="k")[0] == 422
    assert home.post(game_id, 1, RANDOM, key="k")[1]["version"] == 2


def test_a_start_sent_twice_makes_one_game(home):
    request = {"game": "deep-sea", "players": ["Ana", "Bo"], "key": "k"}
    assert home.api("games", request) == home.api("games", request)


def test_undo_says_what_it_removes_and_takes_the_automatic_steps_with_it(home):
    game_id = home.start("deep-sea", "Ana", "Bo")
    before = home.act(game_id, roll(2, 1), TAKE, roll(1, 2))
    after = home.act(game_id, TAKE)
    assert (after["undo"], after["view"]["air"]) == ("Bo takes a level 1 chip.", 24)
    undone = home.undo(game_id)
    assert (undone["view"], undone["redo"]) == (before["view"], after["undo"])
    redone = home.undo(game_id, "redo")
    assert (redone["view"], redone["version"]) == (after["view"], after["version"] + 2)


def test_a_new_action_clears_redo(home):
    game_id = home.act(home.start("deep-sea", "Ana", "Bo"), roll(2, 1), TAKE)["id"]
    home.undo(game_id)
    game = home.act(game_id, STAY)
    assert home.call(f"games/{game_id}/redo", {"version": game["version"]})[0] == 422


def test_two_phones_that_undo_at_once_remove_one_action(home):
    game = home.act(home.start("deep-sea", "Ana", "Bo"), roll(2, 1), TAKE)
    assert [home.call(f"games/{game['id']}/undo", {"version": game["version"]})[0] for _ in range(2)] == [200, 409]
    assert home.post(game["id"], game["version"] - 1, STAY)[0] == 409


def test_the_set_up_cannot_be_undone(home):
    assert home.call(f"games/{home.start('deep-sea', 'Ana', 'Bo')}/undo", {"version": 1})[0] == 422


def test_random_after_an_undo_gives_the_same_outcome(home):
    game_id = home.start("deep-sea", "Ana", "Bo", seed=None)
    for _ in range(6):
        first = home.act(game_id, RANDOM)
        home.undo(game_id)
        home.restart()
        assert home.act(game_id, RANDOM)["view"] == first["view"]
        home.act(game_id, STAY)


def test_edits_from_two_phones_never_erase_each_other(home):
    game_id = home.start("bids", "Ana", "Bo")
    edits = [correct("points.0", 0, 4), correct("points.1", 0, 2), correct("points.0", 0, 1)]
    assert [home.post(game_id, 1, edit)[0] for edit in edits] == [200, 200, 409]
    assert home.post(game_id, 1, bid(1, 0))[1]["view"]["points"] == [4, 2]
    assert home.api(f"games/{game_id}/log")["log"][0]["sentences"] == ["Ana: Points changed from 0 to 4."]


@pytest.mark.parametrize(
    "edit",
    [correct("points.1", 0, 9), correct("points.1", 0, True), correct("round", 1, 2), correct("names.1", "Bo", "ana")],
)
def test_a_correction_keeps_to_the_declared_fields_and_the_invariants(home, edit):
    before = home.act(home.start("bids", "Ana", "Bo"), correct("points.0", 0, 9))
    assert (home.post(before["id"], before["version"], edit)[0], home.game(before["id"])) == (422, before)


def test_a_finished_game_takes_corrections_but_no_moves(home):
    game = home.act(home.start("bids", "Ana", "Bo"), *[bid(1, 0), bid(2, 1)] * 3)
    assert (game["status"], game["actions"], game["result"]["winners"]) == ("finished", [], [1])
    assert home.post(game["id"], game["version"], bid(1, 0))[0] == 422
    assert home.act(game["id"], correct("points.0", 0, 5))["result"]["winners"] == [0]


def test_several_games_resume_after_a_restart(home):
    games = [home.act(home.start("deep-sea", "Ana", "Bo", seed=seed), RANDOM, TAKE) for seed in range(20)]
    home.restart()
    assert [home.game(game["id"]) for game in games] == games


def test_an_old_game_is_not_replayed_by_new_rules(home, monkeypatch):
    game = home.act(home.start("bids", "Ana", "Bo"), *[bid(1, 0), bid(2, 1)] * 3)
    monkeypatch.setattr("tests.support.bids.Bids.apply", None)
    monkeypatch.setattr("tests.support.bids.Bids.result", lambda *_: None)
    home.restart()
    assert home.game(game["id"]) == game


def test_a_full_disk_is_a_507_that_changes_nothing(home):
    game = home.game(home.start("deep-sea", "Ana", "Bo"))
    store = home.table._store
    store.rows("PRAGMA max_page_count = 1")
    while (answer := home.post(game["id"], game["version"], game["actions"][-1]))[0] == 200:
        game = answer[1]
    assert (answer[0], "disk is full" in answer[1]["error"], home.game(game["id"])) == (507, True, game)
    store.rows("PRAGMA max_page_count = 100000")
    assert home.act(game["id"], game["actions"][-1])["version"] == game["version"] + 1


def test_commits_are_synchronous_enough_for_a_power_cut(home):
    assert home.table._store.row("PRAGMA synchronous")[0] == 2


def test_a_second_table_cannot_share_a_folder(home):
    with pytest.raises(StoreError, match="Another table is running"):
        Table([], home.folder)


def test_a_newer_store_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "table.sqlite3"
    db = sqlite3.connect(path)
    db.execute("PRAGMA user_version = 99")
    db.close()
    before = path.read_bytes()
    with pytest.raises(StoreError, match="newer release"):
        Table([], tmp_path)
    assert path.read_bytes() == before
