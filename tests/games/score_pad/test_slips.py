"""What tired people get wrong on a sheet, and how they put it right."""

import pytest

from companion.engine import IllegalAction
from companion.games.score_pad.formulas import Known, formula
from tests.games.score_pad.test_sheets import on, scores, write
from tests.support.playing import roll

EGGS, FOOD, SUM = {"name": "Eggs"}, {"name": "Food"}, {"name": "Sum", "formula": "above", "counts": False}
BONUS = {"name": "Bonus", "formula": "if([Sum] >= 10, 100, 0)"}


def test_a_round_that_is_filled_in_any_order_is_followed_by_one_that_begins_as_it_did():
    pad = on("hearts", "Ana", "Bo", "Cy").do(write(0, 2, 13), write(0, 1, 9), *scores(4, 1, 2, 23))
    assert pad.view["rounds"][:2] == [[4, 9, 13], [1, 2, 23]]


def test_points_that_are_moved_to_the_right_row_cost_no_turn():
    pad = on("yatzy", "Ana", "Bo").do(write(0, 0, 6), write(0, 1, 3), write(0, 0, None, old=6), write(1, 0, 6))
    assert list(pad.questions) == [0]
    assert list(pad.do(write(2, 0, 9)).questions) == [1]


@pytest.mark.parametrize(("sheet", "points", "turn"), [("hearts", (130, 13), 0), ("pig", (130,), 1)])
def test_a_slip_that_reached_the_target_is_changed_and_the_game_goes_on(sheet, points, turn):
    pad = on(sheet, "Ana", "Bo").do(*scores(*points))
    assert pad.do(write(0, 0, 120, old=130)).result
    assert (pad.do(write(0, 0, 13, old=120)).result, list(pad.questions)) == (None, [turn])


def test_a_game_of_so_many_rounds_stays_over_when_its_target_was_a_slip():
    pad = on("hearts", "Ana", "Bo", rounds=1).do(*scores(130, 14), write(0, 0, 13, old=130))
    assert pad.result == {"scores": (13, 14), "winners": (0,), "ending": "last round"}


def test_the_last_hand_is_put_right_and_so_reaches_the_target():
    pad = on("hearts", "Ana", "Bo").do(*scores(90, 3, 1, 3), write(1, 0, 11, old=1))
    assert (pad.result["scores"], len(pad.view["rounds"])) == ((101, 6), 2)


def test_who_reaches_the_target_by_a_changed_cell_gets_no_further_turn():
    pad = on("farkle", "Ana", "Bo", "Cy").do(*scores(1000), write(0, 0, 10_000, old=1000), *scores(0, 0))
    assert pad.result["winners"] == (0,)


def test_a_throw_of_too_many_dice_is_told_how_many_are_not_held():
    with pytest.raises(IllegalAction, match="takes 4 dice, not 6"):
        on("yatzy", "Ana").do(roll(1, 2, 3, 4, 4), {"type": "hold", "die": 0}, roll(1, 2, 3, 4, 5, 6))


def test_x_multiplies_a_row():
    assert formula("2 x [Food] x [Food]", of_dice=False)(Known(cells={"food": 3})) == 18


def sheet(home, **fields):
    return home.api("packs", {"format": 1, "game": "score-pad", "name": "Birds", **fields})


def save(home, owned, **fields):
    home.api(f"packs/{owned['id']}/merge", {"base": owned["draft"], "draft": owned["draft"] | fields})


def test_points_stay_with_their_rows_as_those_are_added_moved_renamed_and_removed(home):
    owned = sheet(home, rows=[EGGS, FOOD, {"name": "Cards"}, SUM, BONUS], counters=[{"name": "A"}, {"name": "B"}])
    pad = home.act(home.start("score-pad", "Ana", "Bo", pack=owned["id"]), *scores(1, 2, 3, 4, 5))["id"]
    before = home.correct(pad, "counters.0.1", 7)["view"]
    eggs, _, cards, *rest = owned["draft"]["rows"]
    rows = [cards, {"name": "Goals", "~": "new"}, eggs | {"name": "Nests"}, *rest]
    save(home, owned, rows=rows, counters=owned["draft"]["counters"][1:])
    assert {"Food is removed.", "The order has changed."} < set(home.api(f"games/{pad}/take-up")["changes"])
    home.api(f"games/{pad}/take-up", {})
    assert home.api(f"games/{pad}/take-up")["changes"] == []
    view = home.act(pad, write(1, 0, 4))["view"]
    assert [(row["name"], row["points"][0]) for row in view["rows"]] == [
        ("Cards", 5),
        ("Goals", 4),
        ("Nests", 1),
        ("Sum", 10),
        ("Bonus", 100),
    ]
    assert view["counters"] == [[7], [0]]
    home.undo(pad)
    assert home.undo(pad)["view"] == before


def test_removing_the_only_open_row_ends_the_game(home):
    owned = sheet(home, rows=[EGGS, FOOD])
    pad = home.act(home.start("score-pad", "Ana", "Bo", pack=owned["id"]), *scores(1, 2))["id"]
    save(home, owned, rows=owned["draft"]["rows"][:1])
    home.api(f"games/{pad}/take-up", {})
    assert home.game(pad)["result"]["winners"] == [1]


def test_a_game_with_nothing_written_takes_up_its_first_rows(home):
    owned = sheet(home)
    pad = home.start("score-pad", "Ana", pack=owned["id"])
    save(home, owned, rows=[EGGS, FOOD])
    home.api(f"games/{pad}/take-up", {})
    assert home.game(pad)["view"]["rounds"] == [[None], [None]]


def test_a_rematch_follows_the_edited_sheet_but_for_what_the_table_chose(home):
    owned = sheet(home, low_wins=True, target=50, rounds=3)
    pad = home.act(home.start("score-pad", "Ana", pack=owned["id"], rounds=5), {"type": "finish"})["id"]
    save(home, owned, name="Owls", low_wins=False, target=80, rounds=4)
    again = home.game(home.api(f"games/{pad}/rematch", {})["id"])
    view = again["view"]
    assert (again["title"], view["low_wins"], view["target"], view["last_round"]) == ("Owls", False, 80, 5)
