"""On the real board: reading the cards, the checklist and the forecast."""

import pytest

from companion.engine import IllegalAction, Stale, plain, read_json, read_pack, write_pack
from companion.games.reckoners import GAME
from tests.support.playing import Story, roll

NEXT = {"type": "next"}
REOPEN = {"type": "reopen", "round": 1}


def answer(game, *values, about=None):
    for value in values:
        need = next(need for need in game.view["needs"] if about in (None, need["about"]))
        game.do({"type": "answer", "need": need["name"], "value": value})
    return game


def prompt(game):
    return game.questions[0].prompt


def read(game, district, *row, **more):
    """A card, whole. The last symbol is its overflow."""
    return game.do({"type": "answer", "need": game.view["districts"][district]["card_need"], "value": row, **more})


def first_round(**options):
    """From an empty pack. Steelheart is in district 0, which has 2 enforcement; district 1 has 1."""
    game = Story(GAME, "Ana", "Bo", mode="box", **options).correct("steelheart.district", 0).do(NEXT)
    return answer(game, 18, ["1", "2", "2"], 2).do(roll(3), NEXT)


def entered():
    game = first_round()
    read(game, 0, "population", "fortify", "population 2", "base", "base", "population", name="Ember")
    read(game, 1, "fortify", "fortify", "enforcement", "base", "base", "base", "population", name="Husk")
    read(game, 2, "population", "population", "base", "base", "population")
    answer(game, ["1", "0"], ["0", "0", "1"], ["0", "1", "1"])
    return game.do({"type": "answer", "need": "supply.base", "value": 3})


def tasks(game):
    return {line["about"]: [words for _, words in line["do"]] for line in game.view["checklist"]["lines"]}


def test_rules_1_and_2_the_prologue_asks_only_for_his_research_and_enforcement():
    game = Story(GAME, "Ana", "Bo", mode="box").correct("steelheart.district", 1).do(NEXT)
    assert [need["name"] for need in game.view["needs"]] == ["research", "track.enforcement", "group-size"]
    assert tasks(answer(game, 18, ["1", "2", "2"], 2).do(roll(2))) == {
        1: ["enforcement 0 → 2"],
        2: ["enforcement 0 → 1"],
        "steelheart": ["district 2 → 1"],
    }


def test_the_checklist_has_each_number_before_and_after_with_the_steps_behind_it():
    game = entered().do(NEXT, roll(1))
    assert tasks(game) == {
        0: ["bracket 3 → 5", "enforcement 2 → 4", "barricades 0 → 1", "fortify once"],
        1: ["bracket 3 → 6", "enforcement 1 → 3", "fortify twice"],
        2: ["bracket 3 → 4"],
        "steelheart": ["district 1 → 2"],
        "team": ["population 40 → 33", "base 0 → 1"],
    }
    assert "Ember: population −1, to 36 (a bracket at the end of its row)." in game.view["checklist"]["steps"]


def test_a_fortify_that_could_not_rise_costs_one_population_and_can_be_taken_back():
    game = entered().do(NEXT, roll(1)).correct("report.ticked.4", True).correct("report.changes.1.failed", 2)
    assert tasks(game)["team"][0] == "population 40 → 31"
    assert not game.view["checklist"]["lines"][-1]["ticked"]
    assert game.correct("report.changes.1.failed", 1).view["population"] == 32


def test_a_card_is_read_once_whole_with_its_overflow():
    game = read(first_round(), 0, "fortify", "base", "base", "population 2", name="Ember")
    assert 0 not in [need["about"] for need in game.view["needs"]]
    assert plain(game.state.pack.epics) == [
        {"name": "Ember", "slots": ["fortify", "base", "base"], "overflow": "population 2"}
    ]
    assert game.view["forecast"]["population"] == 6  # three spaces that its bracket cannot move


def test_set_up_takes_every_card_and_track_in_any_order():
    game = Story(GAME, "Ana", "Bo", mode="box")
    needs = [need["name"] for need in game.view["needs"] if not isinstance(need["about"], int)]
    for district in (2, 0, 1):
        read(game, district, *["base"] * (3 + district), "population")
    for need in reversed(needs):
        value = ["1", "1", "2"] if need.startswith("track") else {"supply.base": 3, "group-size": 2}.get(need, 20)
        game.do({"type": "answer", "need": need, "value": value})
    assert (game.view["needs"], prompt(game.do(NEXT, roll(1), NEXT, NEXT))) == ([], "Roll Steelheart's die.")


def test_a_known_card_that_is_read_again_without_its_name_is_not_kept_twice():
    game = entered().correct("districts.0.defeated", True).do(NEXT)
    read(game, 0, "population", "fortify", "population 2", "base", "base", "population")
    assert (game.view["districts"][0]["epic"], len(game.state.pack.epics)) == ("Ember", 3)


def test_a_half_entered_card_is_finished_in_one_visit():
    half = {"name": "Ember", "slots": ["fortify"], "partial": True, "length": 4}
    pack = read_pack(GAME, {"format": 1, "game": "reckoners", "name": "Old", "epics": [half]})
    game = Story(GAME, "Ana", mode="box", pack=pack, on_screen=True)
    assert answer(game, "Ember", about=0).view["districts"][0]["card"] == half
    read(game, 0, "fortify", *["base"] * 4, research=3, health="infinite", weakened_health=2, rewards={"money": 2})
    assert game.state.pack.epics[0].complete and game.view["districts"][0]["card_need"] is None
    assert [game.view["districts"][0][level] for level in ("research", "health")] == [3, "infinite"]


def test_a_stored_answer_for_one_space_is_still_played():
    game = Story(GAME, "Ana", mode="box", track_epics=True).do(NEXT)
    answers = {"research": 18, "track.enforcement.1": 1, "track.enforcement.2": 2, "group-size": 2}
    game.do(*({"type": "answer", "need": need, "value": value} for need, value in answers.items()), roll(1), NEXT)
    for need, value in (("epic", "Ember"), ("slot.1", "base"), ("length", 5), ("health", 4)):
        game.do({"type": "answer", "need": f"1.district.0.{need}", "value": value})
    assert plain(game.state.pack.epics) == [
        {"name": "Ember", "slots": ["base"], "health": 4, "partial": True, "length": 5}
    ]


def test_a_misspelt_twin_is_merged_into_the_known_card():
    game = entered().correct("districts.0.defeated", True).do(NEXT)
    read(game, 0, "population", "population", name="Embre", rewards={"money": 3}).correct("cards.0.twin", "Ember")
    ember, *others = game.state.pack.epics
    assert ([card.name for card in others], game.view["districts"][0]["epic"]) == (["Husk", "Epic 1"], "Ember")
    assert (len(ember.slots), ember.rewards.money) == (5, 3)


def test_a_defeated_epic_reminds_the_team_of_its_rewards():
    game = entered().correct("cards.1.rewards.money", 2).correct("districts.1.defeated", True)
    assert game.log[-1] == "Husk is defeated. Take its rewards: $2."


def test_a_board_that_was_different_is_run_again_with_the_same_die_and_cards():
    def played(game):
        game.correct("districts.1.defeated", True).do(NEXT)
        return read(game, 1, "enforcement", "base", "base", "population", name="Wisp").do(roll(2))

    in_time, late = played(entered().correct("districts.0.bracket", 2)), played(entered())
    late.correct("report.ticked.0", True).do(REOPEN).correct("districts.0.bracket", 2).do(NEXT)
    assert late.state == in_time.state
    with pytest.raises(Stale):
        late.do(REOPEN, REOPEN)


def test_a_missed_defeat_asks_only_for_its_card_and_a_lost_game_can_be_reopened():
    game = entered().correct("population", 5).do(NEXT, roll(2))
    assert game.result
    game.do(REOPEN).correct("districts.0.defeated", True).do(NEXT)
    read(game, 0, *["fortify"] * 5, "population")
    assert (game.result, game.view["population"], game.view["steelheart"]["district"]) == (None, 2, 2)


def test_rule_14_an_epic_that_pushes_steelheart_past_his_end_resolves_his_overflow():
    game = entered().correct("cards.2.slots", ["steelheart-population", "population", "base", "base"])
    assert game.correct("board.population.overflow", "population 3").do(NEXT, roll(1)).view["population"] == 31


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
    answer(game, "Wisp", ["population"] * 6).do(roll(1))
    assert tasks(game)[1] == ["new Epic", "bracket 1 → 3", "enforcement 1 → 2"]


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
    tap = {"type": "answer", "need": game.view["needs"][0]["name"], "value": ["base", "base"]}
    with pytest.raises(Stale):
        game.do(tap, tap)
    assert game.view["districts"][0]["slots"] == ["base"]


def test_a_wrong_answer_is_refused_with_its_cause():
    game = answer(first_round(), "Ember")
    with pytest.raises(IllegalAction, match="a row of 2 to 13, each any of the keys"):
        answer(game, ["base", "nap"])
    with pytest.raises(IllegalAction, match="already in another district"):
        answer(game, "EMBER", about=1)
    with pytest.raises(IllegalAction, match="only one"):
        answer(game, "Husk", about=1).correct("cards.1.name", "ember")


def tracked():
    game = first_round(track_epics=True)
    assert (prompt(game), game.questions[0].confirm) == ("Look at district 1. Which Epic is it?", None)
    for district in range(3):
        read(game, district, *["fortify"] * 6, "population", research=1, health=7, weakened_health=2)
    return game


def test_a_table_that_tracks_research_and_health_has_dials_in_round_1():
    game = tracked().correct("districts.0.health", 3).correct("districts.1.research", 0).do(NEXT)
    answer(game, *[["0", "0"]] * 3, 9, 9).do(roll(1))
    assert tasks(game)[0][-2:] == ["research 1 → 4", "health 3 → 6"]
    assert tasks(game)[1][-1] == "health 2 → 5"
    assert game.correct("steelheart.research", 0).view["steelheart"]["health"] == 18


def test_a_correction_tells_its_side_effects_and_one_to_the_same_value_has_none():
    game = tracked().correct("districts.0.health", 14)
    assert game.correct("districts.0.infinite", False).view["districts"][0]["health"] == 14
    assert game.correct("districts.0.research", 0).log[-2:] == [
        "Epic 1's research goes down to 0.",
        "With that, District 1: Health is now 2, not 14.",
    ]


def test_the_table_says_when_steelheart_falls():
    game = first_round().correct("won", True)
    assert game.result["winners"] == (0, 1)
    assert game.correct("won", False).result is None


def test_a_game_under_way_can_be_joined_without_the_prologue():
    game = Story(GAME, "Ana", mode="box").correct("stage", "board").correct("population", 21)
    assert (game.view["round"], game.questions[0].confirm.label) == (1, "Run the Epic phase")
