"""Each numbered rule, on phone sheets."""

import pytest

from companion.engine import IllegalAction, Invalid
from companion.games.dungeons_dice_danger import GAME
from tests.games.dungeons_dice_danger.sheets import (
    DONE,
    TAKE_BACK,
    Delve,
    boss,
    dungeon,
    mark,
    monster,
    space,
    start,
    take,
)
from tests.support.playing import Story, roll

EXAMPLE = (5, 1, 2, 1, 4)
ONES = (1, 1, 1, 1, 1)
THREES = (3, 3, 3, 3, 3)
EVERY_START = dungeon(*(start(f"s{number}", number) for number in range(2, 13)))


def test_rule_1_one_to_four_players_share_one_dungeon():
    story = Story(GAME, "Ana", "Bo", "Cy", "Di")
    assert len({tuple(sheet["rooms"]) for sheet in story.view["sheets"]}) == 1
    with pytest.raises(Invalid, match="1 to 4 players"):
        Story(GAME, *"ABCDE")


def test_rule_1_the_active_player_rolls_four_white_dice_and_a_black_one_and_they_pass_clockwise():
    game, rollers = Delve(dungeon(start("a", 12)), "Ana Bo Cy"), []
    assert [die.colour for die in game.questions[0].dice.each] == ["white"] * 4 + ["black"]
    for _ in range(4):
        rollers += game.waiting
        game.round(ONES, "", "", "")
    assert rollers == [0, 1, 2, 0]


def test_rule_1_the_black_die_is_found_by_its_colour():
    game = Delve(EVERY_START).do({**roll(4, 5, 1, 2, 1), "colours": ["black", "white", "white", "white", "white"]})
    assert game.view["dice"] == [5, 1, 2, 1, 4]


def test_example_white_5_1_2_1_make_6_and_3_or_7_and_2():
    game = Delve(EVERY_START, "Ana Bo").do(roll(*EXAMPLE))
    assert game.lit(1) == {"s2", "s3", "s6", "s7"}
    assert game.do(mark("s6"), seat=1).lit(1) == {"s3"}
    assert game.do(TAKE_BACK, mark("s7"), seat=1).lit(1) == {"s2"}


def test_example_the_black_4_also_makes_9_and_3():
    game = Delve(EVERY_START, "Ana Bo").do(roll(*EXAMPLE)).do(mark("s9"), seat=0)
    assert game.lit(0) == {"s2", "s3"}


def test_rule_2_the_black_die_is_free_to_the_active_player_and_costs_the_others_a_charge():
    game = Delve(EVERY_START, "Ana Bo").round(EXAMPLE, "s9 s3", [mark("s9", "charge"), "s3"])
    assert game.each("charges") == [3, 2]
    assert "Bo marks start space 9 with 5 + 4, paying a charge." in game.log


def test_rule_2_a_charge_is_never_spent_unasked():
    game = Delve(EVERY_START, "Ana Bo").do(roll(*EXAMPLE))
    with pytest.raises(IllegalAction, match="costs a charge"):
        game.do(mark("s9"), seat=1)
    assert game.lit(1, "charge") == {"s5", "s9"}


def test_rule_2_with_no_charge_left_a_passive_player_has_only_the_white_dice():
    game = Delve(EVERY_START, "Ana Bo").correct("sheets.1.charges", 0).do(roll(*EXAMPLE))
    assert game.lit(1, "charge") == set()


def test_rule_2_no_die_is_in_both_pairs():
    game = Delve(dungeon(start("a", 9), start("b", 9))).do(roll(*EXAMPLE), mark("a"))
    assert game.lit() == set()


def test_rule_2_a_first_mark_keeps_every_pairing_that_could_have_made_it():
    game = Delve(dungeon(start("a", 6), start("b", 6), start("c", 3)), "Ana Bo").do(roll(*EXAMPLE))
    game.do(mark("a"), seat=1)
    assert (game.lit(1), game.lit(1, "charge")) == ({"c"}, {"b"})


def test_rule_3_a_sum_marks_a_start_space_or_one_beside_a_visited_space_and_may_build_on_the_first():
    game = Delve(dungeon(start("a", 6), space("b", 6, joins="a"), space("c", 6, joins="b"))).do(roll(*THREES))
    assert game.lit() == {"a"}
    with pytest.raises(IllegalAction, match="not beside a visited space"):
        game.do(mark("b"))
    assert game.do(mark("a")).lit() == {"b"}
    game.do(mark("b"), roll(*THREES))
    assert game.lit() == {"c"}
    with pytest.raises(IllegalAction, match="already visited"):
        game.do(mark("a"))


@pytest.mark.parametrize(("plan", "number", "damage"), [("", 12, 2), ("a", 6, 1)])
def test_rule_4_each_unused_pair_costs_1_damage(plan, number, damage):
    assert Delve(dungeon(start("a", number))).round(THREES, plan).each("damage") == [damage]


TWO_OR_ONE = dungeon(start("six", 6), start("three", 3), start("seven", 7))
WHITE_ONLY = (5, 1, 2, 1, 1)


def test_rule_4_two_pairs_must_be_used_if_some_pairing_allows_it():
    game = Delve(TWO_OR_ONE).do(roll(*WHITE_ONLY))
    assert game.lit() == {"six", "three"}
    with pytest.raises(IllegalAction, match="another pairing uses both"):
        game.do(mark("seven"))
    for step in ("six", "three"):
        with pytest.raises(IllegalAction, match="must be used"):
            game.do(DONE)
        game.do(mark(step))
    assert game.each("damage") == [0]


def test_rule_4_the_active_player_must_use_the_free_black_die_but_a_charge_is_never_forced():
    game = Delve(dungeon(start("a", 9)), "Ana Bo").do(roll(*EXAMPLE))
    assert DONE not in game.offered(0)
    assert game.offered(1) == [mark("a", "charge"), DONE]


def test_rule_4_a_torch_is_never_forced():
    game = Delve(dungeon(start("a", 2), space("b", 12, joins="a"))).given(a=1).correct("sheets.0.torches", 2)
    assert game.do(roll(*THREES)).offered(0) == [mark("b", "torch"), DONE]


def test_rule_4_may_waive_lets_a_player_take_the_damage():
    game = Delve(TWO_OR_ONE, "Ana Bo", may_waive=True).round(WHITE_ONLY, "seven", "")
    assert game.each("damage") == [1, 2]


def test_rule_4_a_first_pair_that_only_a_charge_can_follow_is_offered_with_the_charge():
    game = Delve(dungeon(*TWO_OR_ONE["spaces"], space("five", 5, joins="seven")), "Ana Bo").do(roll(*EXAMPLE))
    assert "seven" in game.lit(1, "charge") - game.lit(1)
    assert game.do(mark("seven", "charge"), seat=1).lit(1) == {"five"}


def test_rule_4_a_torch_may_bridge_the_two_pairs_and_then_both_must_be_used():
    printed = dungeon(*TWO_OR_ONE["spaces"], space("gap", 12, joins="seven"), space("two", 2, joins="gap"))
    game = Delve(printed).correct("sheets.0.torches", 1).do(roll(*WHITE_ONLY), mark("seven", "promise"))
    assert game.offered(0) == [mark("gap", "torch"), TAKE_BACK]
    game.do(mark("gap", "torch"), mark("two"))
    assert (game.view["phase"], game.each("damage")) == ("roll", [0])


def test_rule_5_damage_marks_the_top_empty_life_box():
    game = Delve(dungeon(start("a", 12))).round(ONES, "")
    assert game.each("score", "life") == [2]
    assert game.round(ONES, "").each("score", "life") == [6]


@pytest.mark.parametrize(
    ("damage", "shield", "label"), [(7, 0, "Take 2 damage"), (8, 0, "Take 2 damage and die"), (8, 1, "Take 2 damage")]
)
def test_rule_5_a_player_is_told_when_the_damage_would_kill_them(damage, shield, label):
    game = Delve(dungeon(start("a", 12))).correct("sheets.0.damage", damage).correct("sheets.0.shield", shield)
    assert [choice.label for choice in game.do(roll(*ONES)).questions[0].choices] == [label]
    assert game.do(DONE).each("dead") == [label.endswith("die")]


def test_rule_5_marking_the_last_box_is_death_and_the_dead_neither_play_nor_win():
    game = Delve(dungeon(start("a", 6), monster("rat", 1, [6], "a"), endless=False), "Ana Bo Cy")
    game.correct("sheets.1.damage", 9).correct("sheets.1.extra_gems", 50).round(ONES, "", "", "")
    assert game.each("dead") == [False, True, False]
    assert game.waiting == [2]
    game.round(THREES, "a rat", "", "a rat")
    assert game.result["scores"] == (4, 130, 4)
    assert game.result["winners"] == (0, 2)


def test_rule_6_a_gem_space_gives_a_gem_and_a_gold_space_a_gold():
    game = Delve(dungeon(start("a", 2), space("b", 6, "gem", "a"), space("c", 6, "gold", "a"))).given(a=1)
    score = game.round(THREES, "b c").sheet()["score"]
    assert (score["gems"], score["gold"], score["total"]) == (1, 1, 5)


@pytest.mark.parametrize(
    ("dice", "lit"), [((4, 4, 1, 2, 3), {"a"}), ((1, 6, 2, 3, 6), {"a"}), ((1, 2, 3, 4, 5), set())]
)
def test_rule_6_a_doubles_space_takes_any_two_equal_dice(dice, lit):
    assert Delve(dungeon(start("a", "doubles"))).do(roll(*dice)).lit() == lit


LAIR = dungeon(start("a", 2), space("key", 8, "activating", "a rat"), monster("rat", 3, [6], "a"))


def test_rule_7_a_live_number_damages_a_monster_beside_a_visited_space_once_a_pair():
    assert Delve(LAIR).do(roll(*THREES)).lit() == set()
    assert Delve(LAIR).given(a=1).round(THREES, "rat rat").marks("rat") == 2


def test_rule_7_an_activating_space_makes_its_number_live_at_once():
    game = Delve(LAIR).given(a=1).do(roll(4, 4, 4, 4, 4))
    assert (game.lit(), game.sheet()["rooms"]["rat"]["dormant"]) == ({"key"}, [8])
    assert game.do(mark("key")).lit() == {"rat"}
    assert game.sheet()["rooms"]["rat"]["live"] == [6, 8]


def test_rule_7_between_two_monsters_an_activating_space_serves_the_one_that_lists_its_number():
    rooms = start("a", 2), space("key", 8, "activating", "a rat bat"), monster("rat", 3, [6], dormant=[8])
    rooms = Delve(dungeon(*rooms, monster("bat", 3, [5]))).given(key=1).sheet()["rooms"]
    assert (rooms["rat"]["live"], rooms["bat"]["live"]) == ([6, 8], [5])


def test_rule_7_a_defeated_monster_counts_as_visited():
    game = Delve(dungeon(start("a", 2), monster("rat", 1, [6], "a"), space("b", 6, joins="rat"))).given(a=1)
    assert game.do(roll(*THREES)).lit() == {"rat"}
    assert game.do(mark("rat")).lit() == {"b"}


def three_at_a_rat(*damage):
    game = Delve(dungeon(start("a", 2), monster("rat", 3, [6], "a")), "Ana Bo Cy", may_waive=True)
    for seat, marks in enumerate(damage):
        game.given(seat, a=1, rat=marks)
    return game


def test_rule_8_two_first_defeats_in_one_round_both_get_the_first_reward_and_give_one_free_damage():
    game = three_at_a_rat(2, 2, 0).round(THREES, "rat", "rat", "")
    assert game.gems == [2, 2, 0]
    assert game.marks("rat", 2) == 1
    assert game.log[-2:] == ["Ana and Bo defeat Rat first: 2 gems each.", "Cy marks one free damage on Rat."]


def test_rule_8_a_later_defeat_gets_the_second_reward_and_gives_no_free_damage():
    game = three_at_a_rat(2, 1, 0).round(THREES, "rat", "", "").round(THREES, "", "rat", "")
    assert game.gems == [2, 1, 0]
    assert game.marks("rat", 2) == 1


def test_rule_8_free_damage_that_defeats_a_monster_earns_the_second_reward():
    game = three_at_a_rat(2, 1, 0).round(THREES, "rat", "rat", "")
    assert game.gems == [2, 1, 0]
    assert game.log[-1] == "Bo defeats Rat too: 1 gem."


def test_rule_8_nothing_is_settled_until_the_round_closes():
    game = three_at_a_rat(2, 0, 0).do(roll(*THREES)).do(mark("rat"), DONE, seat=0)
    assert (game.gems, game.marks("rat", 1)) == ([0, 0, 0], 0)


def test_rule_9_the_first_to_defeat_the_boss_take_its_reward_and_its_damage_and_the_others_score_its_boxes():
    game = Delve(dungeon(start("a", 2), boss(7, [6], "a")), "Ana Bo Cy", may_waive=True)
    game.given(0, a=1, boss=5).given(1, a=1, boss=4).given(2, a=1, boss=2).round(
        THREES, "boss boss", *["boss boss"] * 2
    )
    assert game.each("rooms", "boss", "marks") == [7, 7, 5]
    assert game.gems == [6, 0, 0]
    assert game.each("damage") == [2, 0, 0]
    assert game.each("score", "parts", "boss") == [0, 2, 1]


def test_rule_9_all_who_defeat_the_boss_in_one_round_take_its_reward_and_its_damage():
    game = Delve(dungeon(start("a", 2), boss(3, [6], "a")), "Ana Bo").given(0, a=1, boss=1).given(1, a=1, boss=1)
    game.round(THREES, "boss boss", "boss boss")
    assert (game.gems, game.each("damage"), game.each("score", "parts", "boss")) == ([6, 6], [2, 2], [0, 0])


def test_rule_9_a_player_killed_by_the_boss_keeps_its_gems_but_cannot_win():
    game = Delve(dungeon(start("a", 2), boss(2, [6], "a"), endless=False), "Ana Bo").given(a=1)
    game.correct("sheets.0.damage", 8).correct("sheets.1.damage", 1).round(THREES, "boss boss", "")
    assert (game.result["scores"], game.result["winners"]) == ((18 - 20, -4), (1,))


CHESTS = dungeon(
    start("a", 2),
    *(space(chest, 6, "chest", "a") for chest in ("c1", "c2", "c3", "c4")),
    space("b", 12, joins="a"),
    space("c", 12, "gem", "b"),
    monster("rat", 3, [12], "a"),
)


def test_rule_10_each_chest_gives_one_ability_not_yet_taken():
    game = Delve(CHESTS).given(a=1).do(roll(*THREES), mark("c1"))
    assert game.offered(0) == [take("life"), take("torch"), take("charges"), TAKE_BACK]
    game.do(take("life"), mark("c2"))
    with pytest.raises(IllegalAction, match="not yet taken"):
        game.do(take("life"))
    game.do(take("charges")).round(THREES, ["c3", take("torch"), "c4"])
    assert (game.view["phase"], game.each("charges"), game.each("torches")) == ("roll", [6], [2])


def test_rule_10_extra_life_gives_a_gem_and_takes_the_next_3_damage():
    game = Delve(CHESTS, may_waive=True).given(a=1).round(THREES, ["c1", take("life")])
    assert (game.gems, game.each("shield"), game.each("damage")) == ([1], [2], [0])
    assert game.round(ONES, "").round(ONES, "").each("damage") == [2]


def test_rule_10_torches_work_at_once_twice_on_top_of_the_pairs():
    game = Delve(CHESTS).given(a=1).do(roll(*THREES), mark("c1"), take("torch"))
    assert game.lit(using="torch") == {"c2", "c3", "c4", "b", "rat"}
    game.do(mark("b", "torch"), mark("rat", "torch"))
    assert (game.marks("b"), game.marks("rat"), game.lit()) == (1, 1, {"c2", "c3", "c4"})
    with pytest.raises(IllegalAction, match="no torch"):
        game.do(mark("c", "torch"))


def test_rule_10_a_torch_marks_no_start_space_away_from_the_path():
    game = Delve(dungeon(start("a", 12))).correct("sheets.0.torches", 2).do(roll(*ONES))
    assert game.offered(0) == [DONE]


def test_rule_10_new_charges_pay_for_the_second_pair_but_not_for_the_one_that_opened_the_chest():
    printed = dungeon(start("a", 2), space("chest", 6, "chest", "a"), start("nine", 9), start("six", 6))
    game = Delve(printed, "Ana Bo").given(1, a=1).correct("sheets.1.charges", 0).do(roll(5, 1, 2, 1, 4))
    game.do(mark("chest"), take("charges"), seat=1)
    assert game.lit(1, "charge") == {"six"}  # 5 + 1 opened it, so the 5 cannot make 9


FISTS = dungeon(
    start("a", 2),
    space("fist", 6, "fist", "a"),
    space("path", 8, joins="a rat"),
    monster("rat", 1, [12]),
    space("beyond", 8, joins="rat"),
    boss(5, [12]),
)


def test_rule_11_a_fist_needs_its_number_as_a_double():
    assert "fist" not in Delve(FISTS).given(a=1).do(roll(4, 2, 5, 1, 3)).lit()
    assert "fist" not in Delve(FISTS).given(a=1).do(roll(5, 5, 5, 5, 5)).lit()
    assert "fist" in Delve(FISTS).given(a=1).do(roll(*THREES)).lit()


def test_rule_11_a_monster_felled_by_fists_before_it_is_reached_opens_no_way_until_it_is_touched():
    game = Delve(FISTS).given(a=1).round(THREES, "fist")
    assert (game.marks("rat"), game.marks("boss"), game.gems) == (1, 1, [2])
    assert game.do(roll(4, 4, 4, 4, 4)).lit() == {"path"}
    assert game.do(mark("path")).lit() == {"beyond"}


def test_rule_11_a_monster_felled_unreached_counts_towards_the_end_and_gives_the_others_free_damage():
    printed = dungeon(start("a", 2), space("fist", 6, "fist", "a"), monster("rat", 1, [12]), endless=False)
    game = Delve(printed, "Ana Bo").given(a=1).round(THREES, "fist", "")
    assert (game.gems, game.result["winners"]) == ([2, 1], (0,))


def test_rule_12_five_fists_earn_3_gems_for_all_who_are_first_and_then_1():
    printed = dungeon(start("a", 2), *(space(f"f{n}", 6, "fist", "a") for n in range(5)), fist_race={})
    game = Delve(printed, "Ana Bo Cy", may_waive=True)
    for seat in range(3):
        game.given(seat, a=1, f0=1, f1=1, f2=1, f3=1)
    assert game.gems == [0, 0, 0]
    assert game.round(THREES, "f4", "f4", "").gems == [3, 3, 0]
    assert game.round(THREES, "", "", "f4").gems == [3, 3, 1]


CROSSING = dungeon(
    start("a", 2, side="a"),
    start("a2", 2, side="a", joins="a"),
    monster("rat", 2, [6], "a b"),
    start("b", 6, side="b"),
    crossing_race={},
)


def test_rule_12_a_visited_path_between_opposite_sides_earns_3_gems_and_then_1():
    game = Delve(CROSSING, "Ana Bo", may_waive=True).given(0, a=1, a2=1, b=1).given(1, a=1)
    assert game.gems == [0, 0]
    assert game.round(THREES, "rat rat", "").gems == [2 + 3, 0]
    assert game.round(THREES, "", "rat b").gems == [5, 1 + 1]


def test_rule_12_a_path_completed_by_free_damage_is_first_in_that_round_too():
    game = Delve(CROSSING, "Ana Bo", may_waive=True).given(0, a=1, b=1).given(1, a=1, b=1)
    assert game.round(THREES, "rat rat", "rat").gems == [2 + 3, 1 + 3]


TWO_MONSTERS = dungeon(start("a", 2), monster("rat", 2, [6], "a"), monster("bat", 2, [6], "a"), endless=False)


def test_rule_13_the_game_ends_with_the_round_in_which_every_monster_has_been_defeated_by_somebody():
    game = Delve(TWO_MONSTERS, "Ana Bo").given(0, a=1).given(1, a=1).round(THREES, "rat rat", "bat bat")
    assert game.each("rooms", "bat", "marks") == [1, 2]
    assert game.result == {"scores": (6, 6), "winners": (0, 1), "ending": "every monster defeated"}


def test_rule_13_the_game_ends_when_all_are_dead():
    game = Delve(dungeon(start("a", 12), life=[0, 20]), "Ana Bo").round(ONES, "", "")
    assert game.result == {"scores": (-20, -20), "winners": (), "ending": "everyone died"}


def test_rule_14_a_tie_goes_to_more_life_boxes_marked():
    game = Delve(TWO_MONSTERS, "Ana Bo").given(0, a=1).given(1, a=1)
    game.correct("sheets.1.damage", 2).correct("sheets.1.extra_gold", 1).round(THREES, "rat rat", "bat bat")
    assert (game.result["scores"], game.result["winners"]) == ((6, 6), (1,))
    assert game.log[-1].endswith("Bo wins with 6 points, and more life boxes marked.")


def test_example_five_gems_7_damage_on_the_boss_and_a_life_box_of_minus_2_score_15():
    gems = [space(f"g{n}", 3, "gem", "a") for n in range(5)]
    game = Delve(dungeon(start("a", 2), *gems, boss(9, [6], "a"), endless=False), "Ana Bo")
    game.given(0, g0=1, g1=1, g2=1, g3=1, g4=1, boss=6).given(1, a=1, boss=7).round(THREES, "", "boss boss")
    assert game.sheet(0)["score"]["parts"] == {"gems": 15, "gold": 0, "boss": 2, "other": 0, "life": -2}
    assert game.result["scores"][0] == 15
