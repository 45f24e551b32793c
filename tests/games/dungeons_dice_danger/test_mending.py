"""Steppers that go too far, honest sentences in the log, and mending an earlier round."""

import random

import pytest

from companion.engine import fields_of
from companion.games.dungeons_dice_danger import GAME
from tests.games.dungeons_dice_danger.sheets import Delve, boss, dungeon, mark, monster, space, start, take
from tests.support.playing import Story, roll

THREES = (3, 3, 3, 3, 3)
DEN = dungeon(
    start("a", 6),
    space("gem", 6, "gem", "a", x=150),
    space("plain", 6, joins="a", y=150),
    space("chest", 6, "chest", "a", x=150, y=150),
    monster("rat", 2, [6], "a", hurts_boss=2),
    boss(3, [6], "a") | {"x": 100},
)
RAT, BOSS = "sheets.0.marks.4", "sheets.0.marks.5"


def in_the_den(home, *players):
    pack = home.api("packs", {"format": 1, "game": GAME.id, "name": "Mine", "dungeons": [DEN]})["id"]
    return home.start(GAME.id, *players, pack=pack)


def marks(game, room):
    return [sheet["rooms"][room]["marks"] for sheet in game["view"]["sheets"]]


def by(seat, *rooms):
    return [mark(room) | {"seat": seat} for room in rooms]


def log(caller, game_id):
    return [sentence for step in caller.api(f"games/{game_id}/log")["log"] for sentence in step["sentences"]]


@pytest.mark.parametrize("taps", [[], by(1, "a"), by(1, "a", "gem") + by(2, "a", "gem") + by(0, "a", "gem")])
def test_a_monster_stepped_to_defeated_back_and_to_defeated_gives_one_free_box(home, taps):
    game_id = home.act(in_the_den(home, "Ana", "Bo", "Cy"), roll(*THREES))["id"]
    home.correct(game_id, RAT, 1)
    assert marks(home.correct(game_id, RAT, 2), "rat") == [2, 1, 1]
    home.act(game_id, *taps)
    assert marks(home.correct(game_id, RAT, 1), "rat") == [1, 0, 0]
    assert "With that, Bo: Damage on Rat is now 0, not 1." in log(home, game_id)
    assert marks(home.correct(game_id, RAT, 2), "rat") == [2, 1, 1]


@pytest.mark.parametrize("shield", [0, 1, 3])
def test_a_boss_that_was_not_defeated_after_all_gives_back_the_life_that_it_took(shield):
    game = Delve(DEN, "Ana Bo").correct("sheets.0.shield", shield).correct("sheets.0.damage", 1).given(boss=2)
    before = game.view
    assert game.correct(BOSS, 3).gems == [6, 0]
    assert game.correct(BOSS, 2).view == before


def test_a_free_box_goes_back_with_the_defeat_and_the_damage_that_it_led_to():
    game = Delve(DEN, "Ana Bo").given(0, rat=1).given(1, rat=1, boss=1)
    before = game.view
    assert game.given(0, rat=2).gems == [2, 7]
    assert game.given(0, rat=1).view == before
    assert "With that, Bo: Life boxes marked is now 0, not 2." in game.log


def test_a_free_box_that_was_rubbed_out_by_hand_is_not_taken_back_twice():
    game = Delve(DEN, "Ana Bo").given(1, boss=1).given(0, boss=3).given(1, boss=1).given(0, boss=2)
    assert game.marks("boss", 1) == 1


@pytest.mark.parametrize("seed", range(20))
def test_any_defeat_by_hand_is_taken_back_whole(seed):
    rng, game = random.Random(seed), Delve(DEN, "Ana Bo Cy")
    for seat in range(3):
        game.given(seat, rat=rng.randrange(2), boss=rng.randrange(3)).correct(f"sheets.{seat}.shield", rng.randrange(4))
    seat, (room, boxes), before = rng.randrange(3), rng.choice([("rat", 2), ("boss", 3)]), game.state
    was = game.marks(room, seat)
    assert game.given(seat, **{room: boxes}).given(seat, **{room: was}).state == before


def test_a_wrong_mark_of_an_earlier_round_is_mended_and_shows_no_choice_of_this_round(home):
    game_id = in_the_den(home, "Ana", "Bo")
    home.act(game_id, roll(*THREES), *by(0, "a", "plain"), *by(1, "a", "plain"), roll(*THREES), *by(1, "gem"))
    ana, _ = home.phone(game_id, 0), home.phone(game_id, 1)
    assert ana.amend(game_id, 3, mark("gem"), preview=True)["changes"] == ["Ana: Score is now 3, not 0."]
    assert marks(ana.amend(game_id, 3, mark("gem")), "gem") == [1, 0]
    assert marks(home.game(game_id), "gem") == [1, 1]
    assert not any("Bo chooses" in sentence for sentence in log(ana, game_id))
    assert ana.http.get(f"/games/{game_id}/amend?step=7").status_code == 403


def test_a_number_traced_wrongly_is_named_as_the_map_shows_it_and_mended_from_where_it_mattered(home):
    game_id = in_the_den(home, "Ana")
    home.act(game_id, roll(3, 3, 2, 4, 4), *by(0, "a", "gem"))
    labels = {each["name"]: each["label"] for each in home.api(f"games/{game_id}/corrections")["fields"]}
    assert labels["pack.dungeons.0.spaces.1.number"] == "Gem space 6 in row 1, column 2"
    home.amend(game_id, None, {"type": "correct", "field": "pack.dungeons.0.spaces.1.number", "old": 6, "new": 7})
    assert "Ana marks gem space 7 with 3 + 4, and gains a gem." in log(home, game_id)


def test_monsters_of_one_name_are_told_apart():
    game = Delve(dungeon(start("a", 6), monster("rat", 2, [6]), monster("twin", 2, [6], name="Rat", x=500)))
    titles = [field.title for field in fields_of(GAME, game.state)]
    assert len(set(titles)) == len(titles)


def test_a_chest_is_logged_once():
    game = Delve(DEN, "Ana Bo").round(THREES, ["a", "chest", take("life")], "a gem")
    assert [each for each in game.log if "from a chest" in each] == ["Ana takes 3 extra life and a gem from a chest."]


def test_what_a_correction_leads_to_is_in_the_log():
    game = Delve(DEN, "Ana Bo").do(roll(*THREES)).do(mark("a"), seat=0).correct("sheets.0.damage", 10)
    assert "Ana has 10 life boxes marked, not 0. Ana marks the last life box, and is out." in game.log
    assert game.log[-1] == "A choice of Ana's no longer fits, and is taken back."


def test_a_score_is_set_by_hand():
    assert Delve(DEN).given(gem=1).correct("sheets.0.score", 1).sheet()["score"]["parts"]["other"] == -2


def test_the_counters_of_paper_sheets_read_as_play():
    game = Story(GAME, "Ana", mode="box").do(roll(*THREES))
    for field, value in (("charges", 2), ("damage", 1), ("firsts", 1), ("dead", True)):
        game.correct(f"papers.0.{field}", value)
    assert game.log[2:] == [
        "Ana uses 1 charge: 2 left.",
        "Ana takes 1 damage: 1 in all.",
        "Ana gains 1 first defeat: 1 in all.",
        "Ana marks the last life box, and is out.",
        "The game is over, and the sheets are added up.",
    ]


def test_later_counts_on_paper_follow_a_mended_one(home):
    game_id = home.act(home.start(GAME.id, "Ana", mode="box"), roll(*THREES))["id"]
    for damage in (1, 2, 3):
        home.correct(game_id, "papers.0.damage", damage)
    assert home.amend(game_id, 2, None)["view"]["papers"][0]["damage"] == 2
