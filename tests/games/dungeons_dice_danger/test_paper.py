"""Paper sheets."""

import pytest

from companion.engine import IllegalAction, Invalid
from companion.games.dungeons_dice_danger import GAME
from tests.games.dungeons_dice_danger.sheets import DONE, TAKE_BACK, mark
from tests.support.playing import Story, roll

EXAMPLE = roll(5, 1, 2, 1, 4)
END = {"type": "end-game"}


def paper(*players, **options):
    return Story(GAME, *players, mode="box", **options)


def totals(*values):
    names = ("gems", "gold", "boss", "life")
    return [{"type": "enter", "total": total, "value": value} for total, value in zip(names, values, strict=False)]


def waiting(game):
    return [seat for seat, question in game.questions.items() if question.waiting]


def test_example_every_pair_of_sums_is_shown_with_and_without_the_black_die():
    shown = paper("Ana").do(EXAMPLE).view["pairings"]
    sums = {
        black: [[pair["sum"] for pair in each["pairs"]] for each in shown if each["black"] == black] for black in (0, 1)
    }
    assert sums[False] == [[2, 7], [3, 6]]
    assert sums[True] == [[2, 6], [2, 9], [3, 5], [3, 9], [5, 6], [5, 7], [6, 6]]


def test_a_double_is_shown_apart_from_the_same_sum_made_otherwise():
    shown = paper("Ana").do(roll(1, 3, 2, 6, 2)).view["pairings"]
    assert [(4, True), (9, False)] in [[(pair["sum"], pair["double"]) for pair in each["pairs"]] for each in shown]


def test_the_next_throw_starts_the_next_round_with_no_tap():
    game = paper("Ana", "Bo")
    for seat in (0, 1, 0):
        assert waiting(game) == [seat]
        assert game.questions[seat].dice.auto
        game.do(EXAMPLE)
    assert (game.view["round"], game.view["active"]) == (3, 0)


def test_marking_who_is_done_lights_the_seats_but_holds_up_no_throw():
    game = paper("Ana", "Bo", "Cy", mark_done=True).do(EXAMPLE)
    key = game.questions[1].dice.key
    assert waiting(game.do(DONE, seat=1)) == [0, 2]
    assert waiting(game.do(DONE, seat=0).do(DONE, seat=2)) == [1]
    assert waiting(game.do(TAKE_BACK, seat=0)) == [0]
    assert game.questions[1].dice.key == key
    assert waiting(game.do(EXAMPLE, seat=1)) == [0, 1, 2]


def test_the_light_is_the_active_players_until_the_next_throw(home):
    game_id = home.start(GAME.id, "Ana", "Bo", "Cy", mode="box")
    assert home.api("tray")["lights"]["seats"] == [0]
    for active in (0, 1):
        home.act(game_id, EXAMPLE)
        assert (home.api("tray")["lights"]["seats"], home.api("tray")["seat"]) == ([active], active + 1)
    home.correct(game_id, "papers.1.dead", True)
    assert home.api("tray")["lights"]["seats"] == [2]
    home.act(game_id, END)
    assert home.api("tray")["lights"]["seats"] == [0, 1, 2]


def test_rule_5_the_dice_pass_over_a_dead_player():
    assert waiting(paper("Ana", "Bo", "Cy").do(EXAMPLE).correct("papers.1.dead", True)) == [2]


def test_example_four_totals_give_the_score_of_15():
    game = paper("Ana", "Bo").do(EXAMPLE, END).do(*totals(5, 0, 7, 2), seat=0).do(*totals(2, 4, 0, 0), seat=1)
    assert game.result == {"scores": (15, 14), "winners": (0,), "ending": "every monster defeated"}


def test_rule_14_a_tie_goes_to_the_lower_life_box_and_boxes_are_counted_only_if_that_is_level_too():
    game = paper("Ana", "Bo").do(EXAMPLE, END).do(*totals(5, 0, 0, 0), seat=0).do(*totals(5, 1, 0, 2), seat=1)
    assert game.result["winners"] == (1,)
    game.correct("papers.1.gold", 0).correct("papers.1.life", 0)
    assert waiting(game) == [0, 1]
    for seat, boxes in enumerate((1, 0)):
        game.do({"type": "enter", "total": "boxes", "value": boxes}, seat=seat)
    assert game.result["winners"] == (0,)


def test_rule_5_a_dead_player_cannot_win_on_paper():
    game = paper("Ana", "Bo").do(EXAMPLE, END).do(*totals(30, 0, 0), {"type": "died"}, seat=0)
    assert game.do(*totals(1, 0, 0, 0), seat=1).result["scores"] == (70, 3)
    assert game.result["winners"] == (1,)


def test_a_total_can_be_taken_back_and_a_game_ended_too_soon_goes_on():
    game = paper("Ana", "Bo").do(EXAMPLE, END).do(*totals(5, 3), TAKE_BACK, seat=0)
    assert game.questions[0].prompt == "How much gold?"
    assert game.correct("ended", False).questions[1].dice


def test_what_needs_a_phone_sheet_or_the_end_is_refused():
    game = paper("Ana").do(EXAMPLE)
    with pytest.raises(IllegalAction, match="once the game has been ended"):
        game.do(*totals(5))
    with pytest.raises(IllegalAction, match="not one of the choices"):
        game.do(mark("a1"))
    with pytest.raises(Invalid, match="need phone sheets"):
        GAME.advise(game.state, 0, "odds")
