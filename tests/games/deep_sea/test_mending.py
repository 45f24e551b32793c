"""A chip that was lifted while the table was told "leave it"."""

from tests.support.playing import roll

TAKE, STAY = {"type": "take"}, {"type": "stay"}


def offered(home, game_id):
    return {mend["label"]: mend["action"] for mend in home.api(f"games/{game_id}/corrections")["mends"]}


def test_it_costs_the_air_and_the_spaces_since_and_is_mended_once(home):
    game_id = home.start("deep-sea", "Ana", "Bo")
    home.act(game_id, roll(2, 1), STAY, roll(3, 3), STAY, roll(1, 1), STAY, roll(1, 1), STAY)
    mend = offered(home, game_id)["Ana took the level 1 chip on space 3"]
    assert mend == {"type": "took-earlier", "diver": 0, "space": 3}
    game = home.act(game_id, mend)
    view = game["view"]
    assert (view["trail"][2]["levels"], view["air"], [each["position"] for each in view["divers"]]) == ([], 23, [4, 9])
    assert home.post(game_id, game["version"], mend)[0] == 409


def test_the_air_that_was_owed_ends_the_dive(home):
    game_id = home.start("deep-sea", "Ana", "Bo")
    home.correct(game_id, "air", 1)
    home.act(game_id, roll(2, 1), STAY, roll(3, 3), STAY, roll(1, 1), STAY)
    view = home.act(game_id, offered(home, game_id)["Ana took the level 1 chip on space 3"])["view"]
    assert (view["dive"], view["air"], view["trail"][-1]) == (2, 25, {"levels": [1]})


def test_it_is_mended_after_the_next_dive_has_begun(home):
    game_id = home.start("deep-sea", "Ana", "Bo")
    home.correct(game_id, "air", 1)
    home.act(game_id, roll(3, 3), TAKE, roll(1, 1), STAY, roll(1, 1), STAY)
    assert home.game(game_id)["view"]["dive"] == 2
    view = home.act(game_id, offered(home, game_id)["Bo took the level 1 chip on space 2"])["view"]
    assert (view["dive"], len(view["trail"]), view["trail"][-1]) == (2, 31, {"levels": [1, 1]})


def test_it_is_mended_after_six_later_chips_were_left(home):
    game_id = home.start("deep-sea", "Ana", "Bo")
    home.act(game_id, *[roll(1, 2), STAY] * 7)
    view = home.act(game_id, offered(home, game_id)["Ana took the level 1 chip on space 3"])["view"]
    assert (view["air"], view["divers"][0]["carrying"]) == (22, [{"levels": [1]}])
