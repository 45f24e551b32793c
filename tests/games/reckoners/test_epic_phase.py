"""Rules 12 to 18, through the endpoint's function."""

import copy
import json
import random
from pathlib import Path

import pytest

from companion.engine import Invalid
from companion.games.reckoners import GAME
from tests.games.reckoners.positions import TRACKS, card, epic, idle, position

EXAMPLES = Path(__file__).parents[4] / "shared" / "rules" / "reckoners-examples.json"


def run(start, die=3):
    return GAME.tools["epic-phase"]({"position": start, "die": die})


def after(start, die=3):
    return run(start, die)["position"]


def each(now, field):
    return [district[field] if field in district else district["epic"][field] for district in now["districts"]]


@pytest.mark.skipif(not EXAMPLES.exists(), reason="the worked cases are not here")
def test_every_worked_case_agrees():
    cases = json.loads(EXAMPLES.read_text())
    assert cases
    for case in cases:
        answer = GAME.tools["epic-phase"](case["request"])
        assert all(step["text"] for step in answer.pop("steps"))
        assert answer == case["answer"]


def test_rule_12_empty_districts_are_filled_clockwise_from_steelheart():
    deck = [card("First", "fortify"), card("Second", "fortify"), card("Third", "fortify")]
    now = after(position(None, idle(), None, deck=deck, at=1))
    assert each(now, "name") == ["Second", "Idle", "First"]
    assert now["deck"] == deck[2:]


@pytest.mark.parametrize("bracket", [0, 3])
def test_rule_12_a_bracket_on_a_card_in_the_deck_is_set_afresh(bracket):
    deck = [{**card("New", "population", "population 5"), "bracket": bracket}]
    assert after(position(None, deck=deck))["population"] == 39


def test_rule_13_a_new_epic_acts_at_once_with_one_symbol():
    now = after(position(None, deck=[card("New", "population 2", "population 3")]))
    assert (now["population"], each(now, "bracket")[0]) == (38, 2)


def test_rule_13_the_bracket_moves_one_more_than_the_enforcement_now_there():
    assert each(after(position(epic("enforcement"), enforcement=(2, 1, 0))), "bracket") == [5, 3, 2]


def test_rule_13_epics_act_clockwise_from_steelheart():
    steps = run(position(*(epic("population", name=name) for name in "ABC"), at=2))["steps"]
    assert [step["by"] for step in steps if step["what"] == "population"] == ["C", "A", "B"]


def test_rule_14_each_space_that_a_bracket_cannot_move_costs_one_population():
    now = after(position(epic("fortify", room=["base"]), enforcement=(2, 0, 0)))
    assert (now["population"], each(now, "bracket")[0]) == (38, 2)


def test_rule_14_a_row_may_name_its_overflow_which_adds_no_more_spaces():
    now = after(position(epic("fortify", room=[], overflow="enforcement"), enforcement=(1, 0, 0)))
    assert (now["population"], each(now, "enforcement")[0], each(now, "bracket")[0]) == (40, 3, 1)


def test_rule_14_a_full_track_of_steelhearts_overflows_in_his_district():
    full = {"base": {"slots": [0], "bracket": 1, "overflow": "barricade"}}
    assert each(after(position(epic("steelheart-base"), at=2, tracks=full)), "barricades") == [0, 0, 1]


@pytest.mark.parametrize("back", ["steelheart-base", "gift steelheart-base", "steelheart-barricade"])
def test_rule_14_overflows_that_never_end_are_impossible(back):
    tracks = {
        "base": {"slots": [0], "bracket": 1, "overflow": "steelheart-barricade"},
        "barricade": {"slots": [0], "bracket": 1, "overflow": back},
    }
    with pytest.raises(Invalid, match=r"overflow: .*for ever"):
        run(position(tracks=tracks))


def test_rule_14_a_loop_of_overflows_is_possible_until_its_brackets_run_out_of_room():
    tracks = {"base": {"slots": [0, 0], "bracket": 1, "overflow": "steelheart-base"}}
    assert after(position(epic("steelheart-base"), tracks=tracks))["steelheart"]["tracks"]["base"]["bracket"] == 2
    with pytest.raises(Invalid, match=r"base.overflow: .*for ever"):
        run(position(epic("steelheart-base", "steelheart-base"), tracks=tracks))


def test_rule_15_population_falls_by_its_number():
    assert after(position(epic("population", "population 3")))["population"] == 36


@pytest.mark.parametrize(
    ("research", "health", "expected"),
    [
        (3, 5, (4, 6, 40)),
        (0, 2, (0, 3, 40)),
        (3, "infinite", (4, "infinite", 40)),
        (9, 5, (9, 6, 40)),
        (9, 9, (9, 9, 39)),
        (0, 9, (0, 9, 39)),
        (9, "infinite", (9, "infinite", 39)),
        (None, None, (None, None, 40)),
    ],
)
def test_rule_15_fortify_raises_what_can_rise_or_costs_one_population(research, health, expected):
    now = after(position(epic("fortify", research=research, health=health)))
    assert (each(now, "research")[0], each(now, "health")[0], now["population"]) == expected


def test_rule_15_each_piece_that_the_supply_lacks_costs_one_population():
    now = after(position(epic("enforcement 3", "barricade", "barricade"), limits={"enforcement": 1, "barricades": 1}))
    assert (each(now, "enforcement")[0], each(now, "barricades")[0], now["population"]) == (1, 1, 37)


@pytest.mark.parametrize(("base", "expected"), [(2, (3, 0)), (3, (0, 1))])
def test_rule_15_the_base_is_found_only_from_the_bottom(base, expected):
    answer = run(position(epic("base"), base=base))
    assert (answer["position"]["base"], answer["dice_lost"]) == expected


def test_rule_15_an_epic_moves_steelhearts_bracket_before_he_acts():
    now = after(position(epic("steelheart-population"), tracks={"population": {"slots": [1, 4, 9], "bracket": 1}}))
    assert (now["population"], now["steelheart"]["tracks"]["population"]["bracket"]) == (35, 2)


@pytest.mark.parametrize(("supply", "expected"), [(20, [0, 1, 1]), (1, [0, 1, 0])])
def test_rule_15_a_gift_goes_to_both_neighbours_and_clockwise_first(supply, expected):
    assert each(after(position(epic("gift enforcement"), limits={"enforcement": supply})), "enforcement") == expected


def test_rule_15_a_gifted_fortify_raises_the_neighbours_and_not_the_giver():
    now = after(position(epic("gift fortify"), epic("base", research=1), epic("base", research=9, health=9)))
    assert (each(now, "research"), each(now, "health"), now["population"]) == ([3, 2, 9], [5, 6, 9], 39)


def test_rule_16_his_tracks_act_in_order_by_their_sums_and_stay_put():
    tracks = {name: {"slots": [1, 1, 7], "bracket": 2} for name in TRACKS}
    answer = run(position(tracks=tracks))
    acts = [step["what"] for step in answer["steps"] if step["by"] == "Steelheart"]
    assert acts == ["population", "base", "base", "enforcement", "barricade", "barricade", "moves"]
    assert (answer["position"]["population"], answer["position"]["steelheart"]["tracks"]) == (38, tracks)


def test_rule_17_enforcement_goes_round_in_groups_and_barricades_singly():
    tracks = {"enforcement": {"slots": [7], "bracket": 1}, "barricade": {"slots": [4], "bracket": 1}}
    now = after(position(at=1, tracks=tracks))
    assert (each(now, "enforcement"), each(now, "barricades")) == ([2, 3, 2], [1, 2, 1])


def test_rule_17_each_piece_of_his_that_the_supply_lacks_costs_one_population():
    tracks = {"enforcement": {"slots": [5], "bracket": 1}, "barricade": {"slots": [3], "bracket": 1}}
    now = after(position(tracks=tracks, limits={"enforcement": 3, "barricades": 2}))
    assert (each(now, "enforcement"), each(now, "barricades"), now["population"]) == ([2, 1, 0], [1, 1, 0], 37)


@pytest.mark.parametrize(("die", "district"), [(1, 0), (3, 2), (5, 1)])
def test_rule_18_steelheart_moves_clockwise_by_his_die(die, district):
    assert after(position(at=2), die)["steelheart"]["district"] == district


def test_the_phase_stops_the_moment_that_the_population_is_gone():
    answer = run(position(epic("enforcement", "population 3", "barricade"), population=2), die=1)
    now = answer["position"]
    assert (answer["lost"], now["population"], now["steelheart"]["district"]) == (True, 0, 0)
    assert (each(now, "enforcement")[0], each(now, "barricades")[0], each(now, "bracket")) == (1, 0, [3, 1, 1])


@pytest.mark.parametrize(
    ("start", "field"),
    [
        (position(population=0), "population"),
        (position(base=4), "base"),
        (position(enforcement=(20, 1, 0)), "enforcement"),
        (position(enforcement=(-1, 0, 0)), r"districts\[0\].enforcement"),
        (position(epic("base", bracket=8)), r"districts\[0\].epic.bracket"),
        (position(card("No bracket", "base")), r"districts\[0\].epic.bracket"),
        (position(epic("populace")), r"slots\[0\]"),
        (position(epic("gift gift base")), r"slots\[0\]"),
        (position(epic("population 0")), r"slots\[0\]"),
        (position(epic("unknown")), r"slots\[0\]"),
        (position(epic("base", overflow="nap")), "overflow"),
        (position(epic("base", health=10)), "health"),
        (position(epic("base", health=None)), "health"),
        (position(epic("base", research=10)), "research"),
        (position(None), "deck"),
        (position(deck=[card("Odd", "nap")]), r"deck\[0\].slots\[0\]"),
        (position(at=3), "steelheart.district"),
        (position(group=0), "group_size"),
        (position(tracks={"base": {"slots": [1], "bracket": 2}}), "tracks.base.bracket"),
        (position(tracks={"base": {"slots": [10**9], "bracket": 1}}), "tracks.base.slots"),
        (position(districts=[]), "districts"),
    ],
)
def test_an_impossible_position_is_refused_by_its_field(start, field):
    with pytest.raises(Invalid, match=field):
        run(start)


@pytest.mark.parametrize("die", [0, 7, "3", True, None])
def test_an_impossible_die_is_refused(die):
    with pytest.raises(Invalid, match="die"):
        run(position(), die)


def test_any_position_leads_to_a_possible_one_and_its_steps_add_up():
    rng = random.Random(4)
    symbols = ["population", "population 2", "fortify", "enforcement 2", "barricade", "base"]
    symbols += [f"steelheart-{track}" for track in TRACKS]
    symbols += [f"gift {symbol}" for symbol in symbols]
    for _ in range(300):
        epics = [epic(*rng.choices(symbols, k=4), bracket=rng.randint(1, 4), room=[]) for _ in range(3)]
        tracks = {name: {"slots": rng.choices(range(3), k=3), "bracket": rng.randint(1, 3)} for name in TRACKS}
        limits = {"enforcement": rng.randint(6, 12), "barricades": rng.randint(0, 4)}
        start = position(*epics, enforcement=rng.choices(range(3), k=3), tracks=tracks, limits=limits)
        untouched = copy.deepcopy(start)
        answer = run(start, rng.randint(1, 6))
        killed = sum(step["amount"] for step in answer["steps"] if step["what"] == "population")
        assert start == untouched
        assert answer["position"]["population"] == max(0, 40 - killed)
        assert answer["dice_lost"] == sum(step["what"] == "base-found" for step in answer["steps"])
        assert answer["lost"] or run(answer["position"])["steps"]
