from collections import Counter

import pytest

from companion.engine import IllegalAction, Invalid, playout
from companion.games.deep_sea import GAME
from tests.support.playing import RANDOM, Story, roll

TAKE, STAY, BACK = {"type": "take"}, {"type": "stay"}, {"type": "turn-back"}


def drop(index):
    return {"type": "drop", "index": index}


def reveal(value):
    return {"type": "reveal", "value": value}


def dive(*players, trail=None, **options):
    story = Story(GAME, *(players or ("Ana", "Bo")), **options)
    return story if trail is None else story.correct("trail", trail)


def place(story, seat, position, carrying=(), heading="down"):
    story.correct(f"divers.{seat}.position", position).correct(f"divers.{seat}.heading", heading)
    return story.correct(f"divers.{seat}.carrying", list(carrying))


def positions(story):
    return [diver["position"] for diver in story.view["divers"]]


def trail(story):
    return [space["levels"] for space in story.view["trail"]]


def short(**options):
    """Six spaces, which leaves chips in the box for a test to hand out."""
    return dive(*options.pop("players", ()), trail=[[1], [1], [2], [2], [3], [4]], **options)


def test_the_sheets_example():
    story = dive().do(roll(2, 1), TAKE, roll(1, 2), TAKE)
    assert (positions(story), story.view["air"]) == ([3, 4], 24)
    story.do(BACK, roll(1, 1), TAKE)
    assert (positions(story), story.view["air"]) == ([2, 4], 23)
    story.do(roll(3, 3), STAY)
    assert (positions(story), story.view["air"]) == ([2, 9], 21)
    assert positions(story.do(roll(1, 1))) == [2, 9]


@pytest.mark.parametrize("players", [1, 7])
def test_rule_1_takes_two_to_six_divers(players):
    with pytest.raises(Invalid, match="2 to 6 players"):
        dive(*"ABCDEFG"[:players])


@pytest.mark.parametrize("dice", [(4, 1), (0, 2), (1,), (1, 2, 3), ("1", "2")])
def test_rule_1_two_dice_show_1_to_3(dice):
    with pytest.raises(IllegalAction):
        dive().do(roll(*dice))


def test_rule_1_each_of_three_dives_starts_with_25_air():
    states = [position.state for position in playout(GAME, 4, seed=3)]
    firsts = {state.number: state.air for state in reversed(states)}
    assert firsts == {1: 25, 2: 25, 3: 25}


def test_rule_2_the_trail_is_eight_chips_a_level_shallowest_first():
    assert trail(dive()) == [[1]] * 8 + [[2]] * 8 + [[3]] * 8 + [[4]] * 8


def test_rule_2_each_value_exists_twice():
    story = place(short(), 0, 1, [[3], [3], [3]], "up").correct("air", 0).do(roll(3, 3), reveal(9), reveal(9))
    assert story.offered(0) == [reveal(8), reveal(10), reveal(11), RANDOM]
    for value in (9, 7, 12):
        with pytest.raises(IllegalAction, match="8, 10 or 11"):
            story.do(reveal(value))


def test_rule_3_a_turn_opens_with_one_air_for_each_thing_carried():
    story = place(short(), 1, 5, [[1], [2, 2, 3]]).do(roll(1, 1), STAY)
    assert story.view["air"] == 23


def test_rule_3_the_turn_that_empties_the_tank_is_finished_and_ends_the_dive():
    story = place(short(), 1, 5, [[1], [2]]).correct("air", 1).do(roll(1, 1), STAY)
    assert (story.view["dive"], story.view["air"]) == (1, -1)
    assert story.do(roll(1, 2)).offered(1) == [TAKE, STAY]
    assert story.do(STAY).view["dive"] == 2


def test_rule_3_getting_back_on_the_last_breath_counts():
    story = place(short(), 1, 1, [[4]], "up").correct("air", 1).do(roll(1, 1), STAY, roll(3, 3), reveal(15))
    assert [diver["score"] for diver in story.view["divers"]] == [0, 15]


def test_rule_3_a_diver_who_is_back_takes_no_turn_and_no_air():
    story = dive().do(roll(1, 1), TAKE, roll(3, 3), STAY, BACK, roll(3, 3), roll(1, 1), STAY)
    assert (list(story.questions), story.view["air"]) == ([1], 24)


def test_rule_4_turning_back_needs_treasure():
    story = dive().do(roll(1, 1), STAY, roll(1, 1), TAKE)
    with pytest.raises(IllegalAction, match="Ana carries nothing"):
        story.do(BACK)
    assert BACK in story.do(roll(1, 1), STAY).offered(1)


def test_rule_4_turning_back_is_once_a_dive_and_before_the_roll():
    story = dive().do(roll(3, 3), TAKE, roll(3, 3), TAKE, BACK)
    with pytest.raises(IllegalAction, match="already"):
        story.do(BACK)
    with pytest.raises(IllegalAction, match="before the roll"):
        story.do(roll(1, 1), STAY, roll(1, 1), BACK)


def test_rule_4_an_empty_diver_may_turn_when_no_free_space_lies_deeper():
    assert BACK in place(place(short(), 0, 5), 1, 6).offered(0)
    assert BACK not in place(place(short(), 0, 4), 1, 6).offered(0)


def test_rule_4_the_option_lets_any_diver_in_the_water_turn():
    story = dive(turn_back_empty=True)
    assert BACK not in story.offered(0)
    assert BACK in story.do(roll(1, 1), STAY, roll(1, 1), STAY).offered(0)


def test_rule_5_the_load_slows_a_diver_but_never_below_0():
    assert positions(place(short(), 0, 1, [[1], [1]]).do(roll(3, 2)))[0] == 4
    assert positions(place(short(), 0, 3, [[1], [1], [1]]).do(roll(1, 1)))[0] == 3


def test_rule_5_an_occupied_space_is_jumped_and_not_counted_either_way():
    assert positions(dive().do(roll(2, 1), TAKE, roll(1, 2))) == [3, 4]
    assert positions(place(place(short(), 0, 5, heading="up"), 1, 4).do(roll(1, 1))) == [2, 4]


def test_rule_5_going_down_stops_on_the_last_free_space():
    assert positions(place(place(short(), 0, 3), 1, 6).do(roll(3, 3))) == [5, 6]


@pytest.mark.parametrize(("dice", "heading"), [((1, 1), "up"), ((1, 2), "back"), ((3, 3), "back")])
def test_rule_5_the_submarine_is_one_step_and_any_surplus_reaches_it(dice, heading):
    assert place(short(), 0, 3, heading="up").do(roll(*dice)).view["divers"][0]["heading"] == heading


def test_rule_6_taking_leaves_a_blank_and_the_chip_unseen():
    story = dive().do(roll(1, 2), TAKE)
    assert (trail(story)[2], story.view["divers"][0]["carrying"]) == ([], [{"levels": [1]}])


def test_rule_6_a_thing_is_dropped_only_on_a_blank():
    story = place(dive(trail=[[1], [], [2]]), 0, 2, [[3], [4]]).do(roll(1, 1))
    assert story.offered(0) == [drop(0), drop(1), STAY]
    for illegal in (TAKE, drop(2), drop(-1)):
        with pytest.raises(IllegalAction):
            story.do(illegal)
    assert trail(story.do(drop(1))) == [[1], [4], [2]]
    with pytest.raises(IllegalAction, match="only drop on a blank"):
        place(short(), 0, 1, [[3]]).do(roll(1, 1), drop(0))


def test_rule_6_holds_after_a_move_of_0():
    assert place(short(), 0, 3, [[1], [1]]).do(roll(1, 1)).offered(0) == [TAKE, STAY]


def test_a_choice_with_stay_as_its_only_answer_is_skipped():
    assert list(dive(trail=[[1], [], [2]]).do(roll(1, 1)).questions) == [1]


def test_rule_7_the_dive_ends_when_all_are_back_and_they_keep_their_chips():
    story = dive().do(roll(1, 1), TAKE, roll(1, 1), TAKE, BACK, roll(3, 3), BACK, roll(3, 3), reveal(3), reveal(0))
    assert [diver["kept"] for diver in story.view["divers"]] == [[3], [0]]
    assert (story.view["dive"], positions(story), len(trail(story))) == (2, [0, 0], 30)


def test_rule_7_random_draws_from_the_values_still_unseen():
    story = place(dive(trail=[[1], [1]]), 0, 1, [[2, 2, 2]] * 2 + [[2, 2]], "up").correct("air", 0)
    assert sorted(story.do(roll(3, 3), *[RANDOM] * 8).view["divers"][0]["kept"]) == [4, 4, 5, 5, 6, 6, 7, 7]


def test_rule_8_lost_chips_sink_in_threes_deepest_diver_first():
    story = place(place(short(), 0, 2, [[1], [2]]), 1, 5, [[4], [1, 2, 3], [3]])
    story.correct("air", 0).do(roll(1, 1), STAY)
    assert trail(story)[6:] == [[4, 1, 2], [3, 3, 1], [2]]


def test_rule_8_a_stack_is_taken_carried_breathed_for_and_dropped_as_one():
    story = dive(trail=[[1], [2, 3, 4], [], [1], [1], [1]]).do(roll(1, 1), TAKE, roll(3, 3), STAY)
    assert story.view["air"] == 24
    assert trail(story.do(roll(1, 1), drop(0)))[:3] == [[1], [], [2, 3, 4]]


def test_rule_8_a_correction_reorders_the_stacks():
    assert trail(dive(trail=[[1], [1, 2, 3], [4]]).correct("trail", [[1], [4], [1, 2, 3]])) == [[1], [4], [1, 2, 3]]


def three_divers_of_whom_bo_drowns(**options):
    story = short(players=("Ana", "Bo", "Cy"), **options)
    place(place(place(story, 0, 1, heading="up"), 1, 6), 2, 2, heading="up")
    return story.do(roll(3, 3), roll(1, 1), STAY).correct("air", 0).do(roll(3, 3))


def test_rule_9_the_first_seat_starts_and_then_the_last_diver_back():
    assert list(dive().questions) == [0]
    assert list(three_divers_of_whom_bo_drowns().questions) == [2]


def test_rule_9_the_option_has_the_deepest_start_whenever_anyone_drowned():
    assert list(three_divers_of_whom_bo_drowns(deepest_starts=True).questions) == [1]


def test_rule_9_if_nobody_got_back_the_deepest_starts_on_a_closed_up_trail():
    story = place(dive(trail=[[1], [2], [], [3], [4]]), 1, 5).correct("air", 0).do(roll(1, 1), STAY)
    assert (list(story.questions), trail(story)) == ([1], [[1], [2], [3], [4]])


def test_rule_9_an_empty_trail_ends_the_game():
    story = dive(trail=[[1], [2]]).do(roll(1, 1), TAKE, roll(1, 1), TAKE, BACK, roll(3, 3), BACK, roll(3, 3))
    assert story.do(reveal(5), reveal(2)).result == {"scores": (5, 2), "winners": (0,), "ending": "empty trail"}


def test_a_diver_left_aboard_by_a_full_trail_can_still_end_the_dive():
    story = dive(trail=[[1]]).do(roll(1, 1), STAY, roll(1, 1), BACK, roll(1, 1))
    assert story.view["divers"][0]["heading"] == "back"
    assert place(dive(trail=[[1]]), 1, 1).do(BACK, roll(1, 1)).view["divers"][0]["heading"] == "back"


@pytest.mark.parametrize(
    ("ana", "bo", "winners"),
    [
        ([3, 7], [9], (0,)),
        ([8, 4], [12], (1,)),
        ([12, 8], [13, 7], (0,)),
        ([4, 0], [4], (0,)),
        ([5, 6], [4, 7], (0, 1)),
    ],
)
def test_rule_10_most_points_then_most_deep_chips_else_shared(ana, bo, winners):
    story = short().correct("divers.0.kept", ana).correct("divers.1.kept", bo).correct("number", 3).correct("air", 0)
    assert story.do(roll(1, 1), STAY).result["winners"] == winners


def test_a_correction_cannot_add_a_chip_or_stack_divers():
    with pytest.raises(IllegalAction, match="only 8 chips of level 2"):
        dive().correct("divers.0.carrying", [[2]])
    with pytest.raises(IllegalAction, match="cannot share space 4"):
        place(place(dive(), 0, 4), 1, 4)


def test_in_a_thousand_games_all_end_and_no_chip_appears_or_vanishes():
    for seed in range(1000):
        for position in playout(GAME, 2 + seed % 5, seed, sensible=bool(seed % 2)):
            state = position.state
            things = [*state.trail, *(thing for diver in state.divers for thing in diver.carrying)]
            kept = [value // 4 + 1 for diver in state.divers for value in diver.kept]
            assert Counter(kept + [level for thing in things for level in thing]) == {1: 8, 2: 8, 3: 8, 4: 8}
        assert GAME.result(state)
