import json
import random
import time

import pytest

from companion.games import GAMES
from companion.table import games, transfer
from tests.support.bids import bid
from tests.support.playing import RANDOM, roll

FINISH = {"type": "finish"}


def score(points):
    return {"type": "score", "points": points}


def won_by(home, *players):
    return home.act(home.start("score-pad", *players), score(5), FINISH)["id"]


def wins(home):
    return {player["name"]: (player["won"], player["played"]) for player in home.api("players")["players"]}


def test_a_deleted_game_leaves_every_list_and_record_and_can_be_brought_back(home):
    game_id = home.act(home.start("score-pad", "Ana", "Bo", dice=2), roll(1, 2), score(5), FINISH)["id"]
    lists = ("games", "players", "results", "dice")
    before = [home.api(name) for name in lists]
    home.api(f"games/{game_id}/delete", {})
    home.restart()
    assert [home.api(name)[name] for name in lists] == [[], [], [], []]
    assert (home.call(f"games/{game_id}")[0], home.api("tray")["game"]) == (404, None)
    assert [game["id"] for game in home.api("games?deleted")["games"]] == [game_id]
    home.api(f"games/{game_id}/bring-back", {})
    assert [home.api(name) for name in lists] == before


def test_a_game_deleted_a_month_ago_goes_for_good(home, monkeypatch):
    old, new, real = won_by(home, "Ana"), won_by(home, "Bo"), time.time
    home.api(f"games/{old}/delete", {})
    monkeypatch.setattr(time, "time", lambda: real() + 31 * 86400)
    home.api(f"games/{new}/delete", {})
    assert [home.call(f"games/{each}/bring-back", {})[0] for each in (old, new)] == [404, 200]


def test_an_abandoned_game_leaves_the_lobby_and_the_tray_until_it_is_played_on(home):
    game_id = home.start("deep-sea", "Ana", "Bo")
    assert home.api(f"games/{game_id}/abandon", {})["abandoned"]
    assert (game_id in home.http.get("/").text, home.api("tray")["game"]) == (False, None)
    assert "Abandoned · Dive 1 of 3" in home.http.get("/games").text
    assert not home.act(game_id, RANDOM)["abandoned"]
    assert game_id in home.http.get("/").text


def test_two_spellings_become_one_player_everywhere_and_can_be_parted_again(home):
    first, second = won_by(home, "Ana", "Bo"), won_by(home, "anna", "Bo")
    home.api("players/rename", {"old": "Anna", "new": "Ana"})
    home.restart()
    assert wins(home) == {"Ana": (2, 2), "Bo": (0, 2)}
    assert "anna" not in json.dumps([home.api(f"games/{second}/{part}") for part in ("log", "export")])
    assert home.undo(second)["players"] == ["Ana", "Bo"]
    home.undo(second, "redo")
    home.api("players/rename/undo", {})
    assert (wins(home), home.game(first)["players"]) == ({"Ana": (1, 1), "anna": (1, 1), "Bo": (0, 2)}, ["Ana", "Bo"])


def test_two_who_played_together_cannot_be_merged(home):
    won_by(home, "Ana", "Cy"), won_by(home, "Ana", "Bo")
    status, answer = home.call("players/rename", {"old": "Ana", "new": "cy"})
    assert (status, "two people" in answer["error"], "Ana" in wins(home)) == (422, True, True)


def test_a_renamed_players_phone_still_finds_their_seat_and_fix_still_has_the_last_word(home):
    game_id = home.start("deep-sea", "Ana", "Bo")
    phone = home.phone(game_id, 0)
    home.api("players/rename", {"old": "Ana", "new": "Anita"})
    assert phone.game(home.start("deep-sea", "Anita", "Bo"))["actions"]
    home.act(game_id, {"type": "correct", "field": "names.0", "old": "Anita", "new": "Ana"})
    home.restart()
    assert home.game(game_id)["players"] == ["Ana", "Bo"]


def test_an_imported_copy_is_a_new_game_whose_result_counts_once(home):
    game_id = won_by(home, "Ana", "Bo")
    saved = home.api(f"games/{game_id}/export")
    copies = {home.api("games/import", saved)["id"], home.api("games/import", saved | {"origin": None})["id"]}
    assert (len(copies | {game_id}), wins(home)["Ana"], len(home.api("results")["results"])) == (3, (1, 1), 2)
    home.api(f"games/{game_id}/delete", {})
    assert wins(home)["Ana"] == (1, 1)


def test_two_games_played_alike_count_twice(home):
    won_by(home, "Ana", "Bo"), won_by(home, "Ana", "Bo")
    assert wins(home)["Ana"] == (2, 2)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_the_lobby_says_how_far_each_game_has_got(home, game):
    for mode in game.modes:
        match = home.table.games.get(home.start(game.id, *"ABCDEF"[: game.min_players], mode=mode))
        assert game.progress(match.state)
        assert f" · {game.progress(match.state)}<" in home.http.get("/").text


def test_a_lost_cooperative_game_says_so(home):
    game = home.game(home.start("reckoners", "Ana", "Bo"))
    (field,) = (each for each in home.api(f"games/{game['id']}/corrections")["fields"] if each["name"] == "population")
    home.act(game["id"], {"type": "correct", "field": "population", "old": field["value"], "new": 0})
    assert "Lost: the population fell" in home.http.get("/games").text


def test_the_longest_score_pad_is_read_back(home):
    home.table._store.rows("PRAGMA synchronous = OFF")
    game = home.game(home.start("score-pad", *"ABCDEFGH", rounds=200))
    while not game["result"]:
        game = home.post(game["id"], game["version"], score(-999_999))[1]
    file = home.http.get(f"/api/v1/games/{game['id']}/export").data
    assert (len(file) < 10**6, home.api("games/import", file)["view"]) == (True, game["view"])


def test_no_game_grows_longer_than_a_file_may_be(home, monkeypatch):
    for module in (games, transfer):
        monkeypatch.setattr(module, "MOST_STEPS", 4)
    game = home.act(home.start("score-pad", "Ana"), score(1), score(2), score(3))
    assert home.post(game["id"], game["version"], score(4))[0] == 422
    saved = home.api(f"games/{game['id']}/export")
    assert home.call("games/import", saved)[0] == 201
    assert home.call("games/import", saved | {"steps": saved["steps"] * 2}) == (
        400,
        {"error": "It has more than 4 steps."},
    )


def test_a_phones_saved_game_holds_no_other_seats_secret(home):
    game_id = home.start("bids", "Ana", "Bo", "Cy")
    ana, bo = home.phone(game_id, 0), home.phone(game_id, 1)
    home.act(game_id, bid(1, 0), bid(1, 1), bid(2, 2), bid(3, 1))
    assert [len(caller.api(f"games/{game_id}/export")["steps"]) for caller in (ana, bo, home)] == [4, 5, 5]
    home.undo(game_id)
    assert [len(caller.api(f"games/{game_id}/export")["steps"]) for caller in (ana, bo, home)] == [4, 5, 5]


def test_a_phones_saved_dungeon_is_the_same_whatever_another_has_marked(home):
    rng, game_id = random.Random(1), home.start("dungeons-dice-danger", "Ana", "Bo")
    ana, game = home.phone(game_id, 0), home.game(game_id)
    while len(marks := [each for each in game["actions"] if each["type"] == "mark" and each["seat"] == 1]) < 2:
        game = home.act(game_id, rng.choice(game["actions"]))
    files = []
    for mark in marks[:2]:
        home.act(game_id, mark)
        files.append(ana.api(f"games/{game_id}/export"))
        home.undo(game_id)
        files.append(ana.api(f"games/{game_id}/export"))
    assert all(file == files[0] for file in files)
    assert home.api("games/import", files[0])["view"] == game["view"]
