"""The Epic phase only, beside a real box."""

import pytest

from companion.engine import IllegalAction, Stale, plain, read_json, read_pack, write_pack
from companion.games.reckoners import GAME
from tests.support.playing import Story, roll

NEXT = {"type": "next"}


def answer(game, *values, about=None):
    for value in values:
        need = next(need for need in game.view["needs"] if about in (None, need["about"]))
        game.do({"type": "answer", "need": need["name"], "value": value})
    return game


def prompt(game):
    return game.questions[0].prompt


def first_round(**options):
    """From an empty pack. Steelheart is in district 0, which has 2 enforcement; district 1 has 1."""
    game = Story(GAME, "Ana", "Bo", mode="box", **options).correct("steelheart.district", 0).do(NEXT)
    return answer(game, 18, 1, 2, 2).do(roll(3), NEXT)


def entered():
    game = first_round()
    answer(game, "Ember", "population", "fortify", "population 2", 5, about=0)
    answer(game, "Husk", "fortify", "fortify", "enforcement", 6, about=1)
    answer(game, "", "population", "population", "base", 4, about=2)
    return answer(game, 1, 0, 0, 0, 0, 1, 3)


def tasks(game):
    return {line["about"]: [words for _, words in line["do"]] for line in game.view["checklist"]["lines"]}


def test_rules_1_and_2_the_prologue_asks_only_for_his_research_and_enforcement():
    game = Story(GAME, "Ana", "Bo", mode="box").correct("steelheart.district", 1).do(NEXT)
    assert [need["name"] for need in game.view["needs"]] == ["research", "track.enforcement.1", "group-size"]
    assert tasks(answer(game, 18, 1, 2, 2).do(roll(2))) == {
        1: ["Add 2 enforcement"],
        2: ["Add 1 enforcement"],
        "steelheart": ["Move him to district 1"],
    }


def test_the_checklist_is_net_by_district_with_the_steps_behind_it():
    game = entered().do(NEXT, roll(1))
    assert tasks(game) == {
        0: ["Add 2 enforcement", "Add 1 barricade", "Fortify once", "Bracket to 5"],
        1: ["Add 2 enforcement", "Fortify twice", "Bracket to 6"],
        2: ["Bracket to 4"],
        "steelheart": ["Move him to district 2"],
        "team": ["Population to 33 (−7)", "Base marker to 1 step from the top"],
    }
    assert "Ember: population −1, to 36 (a bracket at the end of its row)." in game.view["checklist"]["steps"]


def test_a_fortify_that_could_not_rise_costs_one_population_and_can_be_taken_back():
    game = entered().do(NEXT, roll(1)).correct("report.ticked.4", True).correct("report.changes.1.failed", 2)
    assert tasks(game)["team"][0] == "Population to 31 (−9)"
    assert not game.view["checklist"]["lines"][-1]["ticked"]
    assert game.correct("report.changes.1.failed", 1).view["population"] == 32


def test_a_row_is_asked_for_only_as_far_as_its_bracket_has_reached():
    game = answer(first_round().correct("districts.0.bracket", 1), "Ember", "fortify", 6, about=0)
    assert 0 not in [need["about"] for need in game.view["needs"]]
    assert plain(game.state.pack.epics) == [{"name": "Ember", "slots": ["fortify"], "partial": True, "length": 6}]
    assert "symbol 2" in game.correct("districts.0.bracket", 2).view["needs"][0]["prompt"]


def test_steelhearts_next_space_is_asked_for_when_an_epic_pushes_him_there():
    game = entered().correct("cards.2.slots", ["steelheart-population", "population", "base"]).do(NEXT)
    assert prompt(game) == "Steelheart's population track: how many icons are in space 3?"
    assert answer(game, "end").do(roll(1)).view["population"] == 33


def test_the_supply_is_counted_only_when_the_city_needs_many():
    game = entered().correct("districts.2.enforcement", 6).do(NEXT)
    assert "enforcement figures" in prompt(game)
    answer(game, "10").do(roll(1))
    assert sum(district["enforcement"] for district in game.view["districts"]) == 10


def test_what_one_game_learns_the_next_does_not_ask():
    owned = read_pack(GAME, read_json(write_pack(GAME, entered().state.pack).encode()))
    game = Story(GAME, "Cy", "Di", mode="box", pack=owned).do(NEXT, roll(3), NEXT, NEXT)
    assert [action["value"] for action in game.offered(0)[:3]] == ["Ember", "Epic 1", "Husk"]
    assert prompt(answer(game, "husk", "Ember", "Epic 1")) == "Roll Steelheart's die."


def test_rule_12_a_defeated_epic_is_replaced_when_the_phase_runs():
    game = entered().correct("districts.1.defeated", True).do(NEXT)
    assert prompt(game) == "Draw an Epic for district 2. Which Epic is it?"
    assert tasks(answer(game, "Wisp", "population", 5).do(roll(1)))[1] == [
        "New Epic",
        "Add 1 enforcement",
        "Bracket to 3",
    ]


def test_a_district_stays_barricaded_for_the_round_in_which_its_last_barricade_goes():
    game = entered().do(NEXT, roll(1), NEXT).correct("districts.0.barricades", 0)
    assert [district["barricaded"] for district in game.view["districts"]] == [True, False, False]


def test_the_forecast_is_a_floor_until_everything_is_known():
    assert first_round().view["forecast"]["floor"]
    game = entered()
    assert [game.view["forecast"][key] for key in ("population", "dice", "floor", "fatal")] == [7, 0, False, False]
    game.correct("districts.0.defeated", True).correct("population", 3)
    assert [game.view["forecast"][key] for key in ("population", "floor", "fatal")] == [3, True, True]


def test_the_forecast_ranks_what_would_save_most():
    game = entered().correct("base", 3)
    best, *others = game.view["forecast"]["savings"]
    assert best == {"do": "contain", "target": 0, "times": 1, "population": 3, "dice": 0, "hunts": 0}
    assert {"do": "attack-enforcement", "target": 0, "times": 1, "population": 1, "dice": 0, "hunts": 0} in others
    assert {"do": "contain", "target": 2, "times": 1, "population": 0, "dice": 1, "hunts": 1} in others
    assert game.correct("districts.0.bracket", 2).view["forecast"]["population"] == 4


def test_of_two_answers_to_one_question_only_the_first_counts():
    game = answer(first_round(), "Ember")
    tap = {"type": "answer", "need": game.view["needs"][0]["name"], "value": "base"}
    with pytest.raises(Stale):
        game.do(tap, tap)
    assert game.view["districts"][0]["slots"] == ["base"]


def test_a_wrong_answer_is_refused_with_its_cause():
    game = answer(first_round(), "Ember")
    with pytest.raises(IllegalAction, match="any of the keys, not 'nap'"):
        answer(game, "nap")
    with pytest.raises(IllegalAction, match="already in another district"):
        answer(game, "EMBER", about=1)
    with pytest.raises(IllegalAction, match="only one"):
        answer(game, "Husk", about=1).correct("cards.1.name", "ember")


def test_a_table_that_tracks_research_and_health_is_told_the_numbers():
    game = first_round(track_epics=True).correct("districts.1.defeated", True).correct("districts.2.defeated", True)
    answer(game, "Ember", "fortify", "fortify", "fortify", 6, 3, "infinite", 2, about=0)
    answer(game.correct("districts.0.research", 0).do(NEXT), *("", "population", 4, 1, 1, 1) * 2, *[0] * 6, 4)
    assert tasks(game.do(roll(1)))[0] == ["Add 2 enforcement", "Health to 4", "Bracket to 6"]
    assert game.view["population"] == 37
    assert game.correct("steelheart.research", 0).view["steelheart"]["health"] == 18


def test_the_table_says_when_steelheart_falls():
    game = first_round().correct("won", True)
    assert game.result["winners"] == (0, 1)
    assert game.correct("won", False).result is None


def test_a_game_under_way_can_be_joined_without_the_prologue():
    game = Story(GAME, "Ana", mode="box").correct("stage", "board").correct("population", 21)
    assert (game.view["round"], game.questions[0].confirm.label) == (1, "Run the Epic phase")
