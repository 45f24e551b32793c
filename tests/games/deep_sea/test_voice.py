import re

from tests.support.listening import Listener
from tests.support.playing import roll

WORDS = {"one": 1, "two": 2, "three": 3}


def test_a_whole_dive_is_played_by_ear(serve, tmp_path):
    throws = [(2, 1), (1, 1), (3, 3), (1, 2), (3, 3), (3, 2), (3, 3), (3, 3)]
    table = Listener(serve, tmp_path, throws)
    game_id = table.server.start("deep-sea", "Red", "Blue")
    said, dice, takes, words = table.hear(), iter(throws), iter(["confirm", "second", "confirm"]), []
    while "Confirm starts dive two" not in said:
        game, first = table.server.game(game_id), len(table.heard)
        if named := re.findall(r"(Red|Blue)\. [^.]*[Aa]ir", said):
            assert named == [game["players"][game["active"][0]]]
        if "Confirm turns" in said:
            said = table.press("confirm")
            continue
        if "Second turns back" in said:
            said = table.press("second")
        assert said.endswith("Roll.")
        reading = re.fullmatch(r"(\w+) and (\w+)\.", table.throw().lower())
        assert sorted(map(WORDS.get, reading.groups())) == sorted(next(dice))
        said = table.press("confirm")
        if said.endswith(("Take it, or leave?", "Drop one, or keep all?")):
            said = table.press(next(takes, "second") if "Take" in said else "second")
        if "over" not in said:
            words.append(len(" ".join(table.heard[first:]).split()))
    assert all(diver["kept"] for diver in table.server.game(game_id)["view"]["divers"])
    assert sorted(words)[len(words) // 2] <= 15
    assert table.press("confirm").endswith("Air twenty-five. Roll.")


def test_a_finished_dive_waits_with_its_summary_and_a_roll_goes_on_too(home):
    game_id = home.start("deep-sea", "Ana", "Bo")
    home.correct(game_id, "air", 1)
    game = home.act(game_id, roll(3, 3), {"type": "take"}, roll(1, 1), {"type": "stay"}, roll(1, 1), {"type": "stay"})
    assert game["view"]["between"] == [{"home": False, "sank": 1}, {"home": False, "sank": 0}]
    assert (home.api("tray")["buttons"]["confirm"], "Lost 1 chip" in home.http.get(f"/games/{game_id}").text) == (
        "Start dive 2",
        True,
    )
    assert home.act(game_id, roll(1, 1))["view"]["between"] == []
