"""What a pack or an option switches on: the other dungeons' spaces, and solo play."""

import pytest

from companion.engine import IllegalAction
from tests.games.dungeons_dice_danger.sheets import DONE, TAKE_BACK, Delve, boss, dungeon, mark, monster, space, start
from tests.support.playing import RANDOM, roll

THREES = (3, 3, 3, 3, 3)
ARMOUR = dungeon(start("a", 2), monster("crab", 4, [6, 8], "a", armoured=True), space("fist", 10, "fist", "a"))


def write(*numbers):
    return {"type": "write", "numbers": list(numbers)}


def test_an_armoured_monster_takes_both_pairs_and_each_marks_a_box():
    game = Delve(ARMOUR).given(a=1).round((3, 3, 4, 4, 1), "crab")
    assert (game.marks("crab"), game.each("damage")) == (2, [0])
    assert game.log[-1] == "Ana hits Crab with 3 + 3 and 4 + 4: 2 boxes left."


def test_armour_stops_one_pair_and_a_torch_but_not_a_fist():
    game = Delve(ARMOUR).given(a=1).correct("sheets.0.torches", 1).do(roll(3, 3, 1, 1, 1))
    with pytest.raises(IllegalAction, match="only by both pairs"):
        game.do(mark("crab"))
    with pytest.raises(IllegalAction, match="cannot hurt armour"):
        game.do(mark("crab", "torch"))
    assert game.do(mark("fist", "torch")).marks("crab") == 1


def test_rubble_takes_two_marks_before_it_is_visited():
    game = Delve(dungeon(start("a", 2), space("heap", 6, "rubble", "a"), space("b", 6, joins="heap"))).given(a=1)
    assert game.do(roll(*THREES), mark("heap")).lit() == {"heap"}
    assert game.do(mark("heap"), roll(*THREES)).lit() == {"b"}


BLANKS = dungeon(start("a", "own"), space("key", "own", "activating", "a rat"), monster("rat", 3, [12]))


def test_each_player_numbers_the_blank_spaces_differently_before_the_first_roll():
    game = Delve(BLANKS, "Ana Bo").do(write(6), seat=0)
    with pytest.raises(IllegalAction, match="different number"):
        game.do(write(6), seat=0)
    with pytest.raises(IllegalAction, match="1 space left"):
        game.do(write(7, 8), seat=0)
    assert game.do(write(9), TAKE_BACK, write(8), seat=0).waiting == [1]
    game.do(write(2, 3), seat=1).do(roll(3, 3, 4, 4, 4))
    assert (game.lit(0), game.lit(1)) == ({"a"}, set())
    assert game.do(mark("a"), mark("key"), seat=0).sheet()["rooms"]["rat"]["live"] == [8, 12]


def test_a_player_is_told_which_monster_a_blank_space_will_hurt():
    game = Delve(BLANKS)
    assert game.questions[0].prompt == "Number your blank space 1 of 2."
    assert game.do(write(6)).questions[0].prompt.endswith("2 of 2. Once you visit it, that number hurts Rat.")


def test_the_app_can_number_the_blank_spaces():
    game = Delve(BLANKS).do(RANDOM)
    numbers = {game.sheet()["rooms"][room]["number"] for room in ("a", "key")}
    assert (len(numbers & set(range(2, 13))), game.view["phase"]) == (2, "roll")


def test_a_monsters_defeat_hurts_the_boss_even_when_free_damage_does_it():
    printed = dungeon(start("a", 2), monster("imp", 2, [6], "a", hurts_boss=3), boss(5, [12]))
    game = Delve(printed, "Ana Bo", may_waive=True).given(0, a=1).given(1, a=1, boss=2).round(THREES, "imp imp", "imp")
    assert game.each("rooms", "boss", "marks") == [3 + 1, 5]
    assert game.gems == [2, 1 + 6]


def test_a_beacon_makes_its_number_live_on_every_monster_that_has_it():
    monsters = monster("rat", 3, [6], dormant=[9]), monster("bat", 3, [5], dormant=[9, 4]), monster("imp", 3, [3], "b")
    rooms = Delve(dungeon(start("a", 2), space("b", 9, "beacon", "a"), *monsters)).given(b=1).sheet()["rooms"]
    assert [rooms[each]["live"] for each in ("rat", "bat", "imp")] == [[6, 9], [5, 9], [3]]


def test_a_note_is_marked_by_hand_with_no_pair_and_gives_its_reward():
    note = space("bell", None, "note", note="Ring it", reward={"gems": 1, "gold": 1, "points": 4, "damage": 1})
    game = Delve(dungeon(start("a", 6), start("b", 6), note)).round(THREES, [mark("bell", "hand"), "a", "b"])
    assert game.sheet()["score"]["total"] == 3 + 2 + 4 - 1
    assert game.round(THREES, "").each("damage") == [3]


def test_the_cost_of_stopping_counts_the_damage_of_a_note():
    game = Delve(dungeon(start("a", 12), space("trap", None, "note", note="Spring it", reward={"damage": 1})))
    game.correct("sheets.0.damage", 7).do(roll(*THREES)).do(mark("trap", "hand"))
    assert "Take 3 damage and die" in [choice.label for choice in game.questions[0].choices]
    assert game.do(DONE).each("dead") == [True]


SOLO = dungeon(start("a", 2), start("b", 6), start("c", 6), monster("rat", 5, [6], "a"))


def test_solo_a_round_in_which_no_monster_is_hurt_costs_1_damage():
    assert Delve(SOLO, solo_rules=True).given(a=1).round(THREES, "b c").each("damage") == [1]
    assert Delve(SOLO).given(a=1).round(THREES, "b c").each("damage") == [0]
    assert Delve(SOLO, "Ana Bo", solo_rules=True).round(THREES, "b c", "b c").each("damage") == [0, 0]


def test_solo_after_hurting_a_monster_the_second_pair_may_be_left_for_free():
    game = Delve(SOLO, solo_rules=True).given(a=1).do(roll(*THREES), mark("b"))
    assert DONE not in game.offered(0)
    assert game.do(TAKE_BACK, mark("rat"), DONE).each("damage") == [0]
