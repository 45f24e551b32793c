"""The pad with the table round it: its options, the buttons, the voice and the records."""

import re

from tests.support.listening import Listener
from tests.support.playing import RANDOM, roll

NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}


def score(points):
    return {"type": "score", "points": points}


def test_the_title_and_lowest_wins_are_fixed_afterwards_and_the_winner_is_listed_first(home):
    pad = home.act(home.start("score-pad", "Ana", "Bo", rounds=1), score(9), score(5))["id"]
    home.correct(pad, "options.title", "Golf")
    assert home.correct(pad, "options.low_wins", True)["result"]["winners"] == [1]
    assert [(each["title"], each["won"]) for each in home.api("results")["results"]] == [
        ("Golf", False),
        ("Golf", True),
    ]
    assert re.findall(r'data-score="(\d)"', home.http.get(f"/games/{pad}").text) == ["1", "0"]
    home.undo(pad)
    assert home.undo(pad)["title"] == "Score pad"


def test_confirm_writes_what_is_typed_and_only_for_that_question(home):
    pad = home.start("score-pad", "Ana", "Bo")
    tray = home.api("tray/typed", {"game": pad, "version": 1, "action": score("20+5"), "label": "Score 20+5"})
    assert tray["buttons"]["confirm"] == "Score 20+5"
    home.table.controls.press("confirm")
    assert (home.game(pad)["view"]["rounds"], home.api("tray")["buttons"]["confirm"]) == ([[25, None]], "No points")


def test_a_d20_and_a_d100_are_tapped_in_or_rolled_and_sums_are_counted(home):
    for sides in (20, 100):
        pad = home.start("score-pad", "Ana", dice=2, sides=sides)
        assert home.act(pad, roll(sides, 1))["view"]["last_roll"] == [sides, 1]
        assert max(max(home.act(pad, RANDOM)["view"]["last_roll"]) for _ in range(9)) > 6
    d20, _ = home.api("dice")["dice"]
    assert (d20["dice"], [each["face"] for each in d20["sums"] if each["seen"]]) == ("d20", [21])
    assert "Sums of 2 dice" in home.http.get("/dice").text


def test_a_sheet_is_shared_as_a_file_and_a_plain_pad_makes_none(home):
    home.start("score-pad", "Ana", mode="box")
    assert all(pack["read_only"] for pack in home.api("packs")["packs"])
    copy = home.api("packs", home.api("packs/shipped-score-pad-farkle/export"))
    game = home.game(home.start("score-pad", "Ana", pack=copy["id"]))
    assert (game["title"], game["view"]["target"], game["pack"]["practice"]) == ("Farkle", 10_000, False)
    assert home.api(f"games/{game['id']}/rematch", {})["pack"] == game["pack"]


def test_a_running_game_takes_up_a_new_row_and_a_misread_throw_is_mended(home):
    owned = home.api("packs/shipped-score-pad-yacht/copy", {})
    pad = home.act(home.start("score-pad", "Ana", pack=owned["id"]), roll(6, 6, 6, 1, 2), {"type": "take", "row": 5})[
        "id"
    ]
    owned["pack"]["rows"].append({"name": "Tip"})
    home.api(f"packs/{owned['id']}/save", {"version": 1, "pack": owned["pack"]})
    assert home.api(f"games/{pad}/take-up", {})["view"]["rows"][-1]["name"] == "Tip"
    assert home.amend(pad, 1, roll(6, 6, 6, 6, 2))["view"]["totals"] == [24]


def test_ten_turns_of_pig_are_played_by_ear(serve, tmp_path):
    turns = [[4, 5], [1], [6, 1], [3, 2], [1], [5, 6], [2, 1], [1], [4, 3], [6, 2]]
    table = Listener(serve, tmp_path, [(face,) for turn in turns for face in turn])
    pad = table.server.start("score-pad", "Red", "Blue", pack="shipped-score-pad-pig")
    said = table.hear()
    for number, turn in enumerate(turns):
        assert said.endswith(f"{('Red', 'Blue')[number % 2]}. Throw one.")
        for face in turn:
            assert NUMBERS[table.throw().lower().rstrip(".")] == face
            said = table.press("confirm")
        if "second banks" in said:
            said = table.press("second")
    assert table.server.game(pad)["view"]["totals"] == [16, 24]
    assert "Red has sixteen." in " ".join(table.heard)


def test_a_photo_is_offered_only_of_dice_that_can_be_read(home):
    pages = (home.http.get(f"/games/{home.start('score-pad', 'Ana', dice=1, sides=n)}").text for n in (6, 20))
    assert ["/photo" in page for page in pages] == [True, False]
