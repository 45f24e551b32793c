import pytest

from companion.engine import IllegalAction, Invalid
from companion.games.score_pad import GAME
from tests.support.playing import Story, roll


def scores(*points):
    return [{"type": "score", "points": each} for each in points]


@pytest.mark.parametrize(("low_wins", "winners"), [(False, (0,)), (True, (1, 2))])
def test_the_last_round_ends_it_and_the_best_total_wins(low_wins, winners):
    pad = Story(GAME, "Ana", "Bo", "Cy", rounds=2, low_wins=low_wins).do(*scores(5, 3, -1, 4, 0, 4))
    assert pad.result == {"scores": (9, 3, 3), "winners": winners, "ending": "last round"}


def test_an_open_game_goes_on_until_it_is_stopped():
    pad = Story(GAME, "Ana", "Bo").do(*scores(1, 2, 3, 4, 5))
    assert (pad.view["rounds"], list(pad.questions)) == ([[1, 2], [3, 4], [5, None]], [1])
    assert pad.do({"type": "finish"}).result == {"scores": (9, 6), "winners": (0,), "ending": "stopped"}


def test_a_round_may_start_at_any_seat_and_a_score_is_mended_later():
    pad = Story(GAME, "Ana", "Bo", "Cy").correct("turn", 2).do(*scores(7, 1, 2)).correct("rounds.0.0", 10)
    assert (pad.view["rounds"][0], pad.view["totals"], list(pad.questions)) == ([10, 2, 7], [10, 2, 7], [2])


def test_counters_are_named_however_the_list_was_typed_and_are_no_part_of_the_score():
    pad = Story(GAME, "Ana", counters=" lives ,coins; gems，lives,").correct("counters.0.1", 4)
    assert (pad.view["counter_names"], pad.view["counters"], pad.view["totals"]) == (
        ["lives", "coins", "gems"],
        [[0, 4, 0]],
        [0],
    )
    with pytest.raises(Invalid, match="room for 6"):
        Story(GAME, "Ana", counters="a,b,c,d,e,f,g")


def test_any_number_of_pip_dice_is_a_throw_and_the_turn_stays():
    pad = Story(GAME, "Ana", "Bo", dice=5).do(roll(1, 2, 3, 4, 5), roll(6, 6))
    assert (pad.log[-1], list(pad.questions)) == ("Ana rolls 6 and 6: 12 in all.", [0])
    for impossible in (roll(7), roll()):
        with pytest.raises(IllegalAction):
            pad.do(impossible)


@pytest.mark.parametrize("limit", [1, 2])
def test_a_finished_game_gets_one_more_round_and_no_score_is_overwritten(limit):
    pad = Story(GAME, "Ana", "Bo", rounds=1).do(*scores(5, 3)).correct("options.rounds", limit).correct("over", False)
    assert (pad.view["last_round"], pad.do(*scores(1, 4)).view["rounds"]) == (2, [[5, 3], [1, 4]])
    assert pad.result == {"scores": (6, 7), "winners": (1,), "ending": "last round"}


def test_a_counter_is_logged_as_play():
    assert Story(GAME, "Ana", counters="coins").correct("counters.0.0", 2).log[-1] == "Ana's coins: +2, to 2."
