"""Rules 1 to 12 of the full game, played with a small pack in which little happens unasked."""

import random

import pytest

from companion.engine import IllegalAction, Invalid, play, playout, questions, read_pack
from companion.games.reckoners import GAME
from tests.support.playing import RANDOM, Story, roll

NEXT, KEEP_ALL, DONE, WAIVE = ({"type": kind} for kind in ("next", "keep-all", "done", "waive"))
TAKE_BACK = {"type": "take-back"}
ANA, BO = 0, 1
REWARDS = {"research": 2, "enforcement": 1, "contain": 1, "plan": 1, "money": 3}


def pack(ability=None, epic=None, epics=6, equipment=None, base=(0, 0), double="contain"):
    card = {"slots": ["population"] * 8, "research": 2, "health": 4, "weakened_health": 2, "rewards": REWARDS}
    rows = {"population": [0, 0], "base": list(base), "enforcement": [1, 2], "barricade": [0, 0]}
    board = {"name": "Small", "difficulty": "beginner", "reckoners": 2, "research": 3, "group_size": 2}
    document = {
        "supply": {"enforcement": 20, "barricades": 8, "base": 1, "research": 9, "health": 9},
        "epics": [{"name": f"E{number}", **card, **(epic or {})} for number in range(epics)],
        "boards": [{**board, **{track: {"slots": slots} for track, slots in rows.items()}}],
        "reckoners": [
            {"name": "A", "double": double, "ability": {"name": "Knack", **(ability or {"use": "permanent"})}},
            {"name": "B", "double": "money", "ability": {"name": "None", "use": "permanent"}},
        ],
        "equipment": equipment or [{"name": f"Q{number}", "use": "permanent", "cost": 3} for number in range(9)],
    }
    return read_pack(GAME, {"format": 1, "game": "reckoners", "name": "Small", **document})


def at_the_prologue(**content):
    game = Story(GAME, "Ana", "Bo", pack=pack(**content)).correct("steelheart.district", 0)
    return game.do({"type": "choose", "character": "A"}, seat=ANA).do({"type": "choose", "character": "B"}, seat=BO)


def at_the_roll(game=None, **content):
    """Steelheart is in district 2. Ana is in district 0 with 2 enforcement, and Bo in district 1 with 1."""
    game = (game or at_the_prologue(**content).do(roll(2))).do(NEXT)
    return game.do({"type": "place", "district": 0}, seat=ANA).do({"type": "place", "district": 1}, seat=BO)


def holding(*faces, game=None, **content):
    """Ana has kept these faces, and money on her other dice. Her first three are coloured."""
    game = game or at_the_roll(**content)
    game.do(roll(*faces, *["money"] * (len(game.state.team[ANA].dice) - len(faces))), KEEP_ALL, seat=ANA)
    return game.do(roll(*["plan"] * 6), KEEP_ALL, seat=BO)


def spend(game, die, on, target=None, who=ANA, **more):
    if die not in ("unspent", "free") and {"type": "pick", "reckoner": who, "die": die} in game.offered(who):
        game.do({"type": "pick", "reckoner": who, "die": die}, seat=who)
    return game.do({"type": "spend", "reckoner": who, "die": die, "on": on, "target": target, **more}, seat=who)


def finish(game):
    return game.do(DONE, seat=ANA).do(DONE, seat=BO)


def here(game, field, district=0):
    return game.view["districts"][district][field]


def ana(game):
    return game.view["team"][ANA]


@pytest.mark.parametrize(
    ("players", "two_each", "reckoners"), [(1, False, 2), (2, True, 4), (3, False, 3), (6, False, 6)]
)
def test_rule_1_there_is_one_district_more_than_there_are_reckoners(players, two_each, reckoners):
    view = Story(GAME, *"ABCDEF"[:players], two_each=two_each).view
    assert len(view["team"]) == reckoners
    assert len({district["epic"] for district in view["districts"]}) == reckoners + 1


def test_rule_1_four_players_cannot_run_two_each():
    with pytest.raises(Invalid, match="two Reckoners each"):
        Story(GAME, *"ABCD", two_each=True)


def test_rule_1_the_opening_numbers():
    view = at_the_prologue().view
    assert (view["population"], view["money"], len(view["offer"]), view["steelheart"]["research"]) == (40, 4, 4, 3)
    assert [district["bracket"] for district in view["districts"]] == [3, 3, 3]
    assert [track["bracket"] for track in view["steelheart"]["tracks"]] == [2, 2, 2, 2]
    assert [die["double"] for die in view["team"][ANA]["dice"]] == ["contain"] * 3 + [None] * 3
    assert view["team"][ANA]["plans"] == 1


@pytest.mark.parametrize(
    ("players", "difficulty", "research"), [(1, "beginner", 11), (2, "expert", 17), (5, "standard", 35)]
)
def test_rule_1_his_board_follows_the_difficulty_and_the_number_of_reckoners(players, difficulty, research):
    assert Story(GAME, *"ABCDE"[:players], difficulty=difficulty).view["steelheart"]["research"] == research


def test_rule_1_two_players_cannot_be_the_same_reckoner():
    game = Story(GAME, "Ana", "Bo").do({"type": "choose", "character": "Wren"}, seat=ANA)
    with pytest.raises(IllegalAction, match="not free"):
        game.do({"type": "choose", "character": "Wren"}, seat=BO)


def test_rule_1_a_pack_with_too_few_epics_is_refused_by_name():
    with pytest.raises(Invalid, match="3 complete Epics, and “Small” has 2"):
        Story(GAME, "Ana", "Bo", pack=pack(epics=2))


def test_rule_2_the_prologue_sends_out_enforcement_moves_him_and_lets_the_team_buy():
    view = at_the_prologue().do(roll(2)).view
    assert [district["enforcement"] for district in view["districts"]] == [2, 1, 0]
    assert (view["steelheart"]["district"], view["population"], view["stage"]) == (2, 40, "buy")
    assert [reckoner["district"] for reckoner in at_the_roll().view["team"]] == [0, 1]


def test_rule_2_steelheart_starts_in_a_random_district():
    assert {Story(GAME, "Ana", seed=seed).view["steelheart"]["district"] for seed in range(20)} == {0, 1, 2}


def test_rule_3_at_least_one_die_is_kept_each_time_and_all_on_the_third():
    game = at_the_roll().do(roll(*["plan"] * 6), seat=ANA)
    with pytest.raises(IllegalAction, match="at least one"):
        game.do(RANDOM, seat=ANA)
    game.do({"type": "hold", "die": 0}, roll(*["money"] * 5), seat=ANA)
    assert RANDOM not in game.offered(ANA)
    game.do({"type": "hold", "die": 5}, roll(*["research"] * 4), seat=ANA)
    assert [die["face"] for die in ana(game)["dice"]] == ["plan", *["research"] * 4, "money"]
    assert list(game.questions) == [BO]


def test_rule_3_a_die_can_be_put_back_only_until_the_next_roll():
    game = at_the_roll().do(roll(*["plan"] * 6), {"type": "hold", "die": 0}, {"type": "hold", "die": 1}, seat=ANA)
    game.do({"type": "release", "die": 1}, roll(*["money"] * 5), seat=ANA)
    with pytest.raises(IllegalAction, match="stays kept"):
        game.do({"type": "release", "die": 0}, seat=ANA)


def test_rule_3_one_players_roll_leaves_the_others_question_alone():
    game = at_the_roll()
    before = game.questions[BO]
    assert game.do(RANDOM, KEEP_ALL, seat=ANA).questions[BO] == before


def test_rule_3_keeping_all_can_be_taken_back_while_others_roll():
    game = at_the_roll().do(roll(*["plan"] * 6), {"type": "hold", "die": 0}, roll(*["money"] * 5), KEEP_ALL, seat=ANA)
    assert not game.questions[ANA].waiting
    with pytest.raises(IllegalAction, match="Waiting for the others"):
        game.do({"type": "release", "die": 1}, seat=ANA)
    assert [die["status"] for die in ana(game.do(TAKE_BACK, seat=ANA))["dice"]] == ["kept", *["loose"] * 5]


def test_a_reckoner_and_a_district_can_be_chosen_again_while_others_choose():
    game = Story(GAME, "Ana", "Bo").do({"type": "choose", "character": "Wren"}, TAKE_BACK, seat=ANA)
    game.do({"type": "choose", "character": "Wren"}, seat=BO).do({"type": "choose", "character": "Odile"}, seat=ANA)
    game.do(RANDOM, NEXT).do({"type": "place", "district": 0}, TAKE_BACK, {"type": "place", "district": 2}, seat=ANA)
    assert (ana(game)["character"], ana(game)["district"]) == ("Odile", 2)


def test_the_tray_serves_one_player_after_another_unless_asked():
    game = at_the_roll()
    assert GAME.at_tray(game.state, game.questions) == ANA
    assert GAME.at_tray(game.correct("tray", BO).state, game.questions) == BO
    assert GAME.at_tray(game.do(RANDOM, KEEP_ALL, seat=BO).state, game.questions) == ANA


def test_rule_4_only_a_coloured_die_has_the_double_face():
    game = at_the_roll()
    assert [die.faces.count("contain-2") for die in game.questions[ANA].dice.each] == [1, 1, 1, 0, 0, 0]
    with pytest.raises(IllegalAction, match="never"):
        game.do(roll(*["contain-2"] * 6), seat=ANA)


def test_rule_4_a_double_can_be_split_and_is_finished_before_any_other_die():
    game = spend(holding("contain-2").correct("steelheart.district", 0), 0, "contain", 0)
    with pytest.raises(IllegalAction, match="must finish one die"):
        spend(game, 0, "plan", who=BO)
    spend(spend(game, "unspent", "contain", "base"), 0, "plan", who=BO)
    assert (here(game, "bracket"), game.view["steelheart"]["tracks"][1]["bracket"]) == (2, 1)


def test_rule_4_a_double_with_one_target_takes_one_tap():
    game = holding("contain-2").do({"type": "spend", "reckoner": 0, "die": 0, "on": "contain", "target": 0}, seat=ANA)
    assert (here(game, "bracket"), game.view["unspent"]) == (1, None)


def test_rule_5_money_and_attack_enforcement():
    game = spend(spend(holding("attack-enforcement", "attack-enforcement"), 5, "money"), 0, "attack-enforcement", 0)
    assert (game.view["money"], here(game, "enforcement")) == (5, 1)
    with pytest.raises(IllegalAction, match="within reach"):
        spend(game, 1, "attack-enforcement", 1)


def test_rule_5_one_symbol_always_shows_and_steelheart_must_be_here():
    game = spend(holding("contain-2", "contain-2"), 0, "contain", 0)
    for target in (0, "population"):
        with pytest.raises(IllegalAction, match="more than one symbol"):
            spend(game, 1, "contain", target)


def test_rule_5_a_plan_token_waits_for_the_next_round():
    game = spend(spend(holding("plan"), "plan", "money"), 0, "plan")
    with pytest.raises(IllegalAction, match="round that it was gained"):
        spend(game, "plan", "money")
    assert ana(finish(game).do(NEXT, roll(1)))["plans"] == 1


@pytest.mark.parametrize(("health", "weakened"), [(4, 2), (1, 1), ("infinite", 2)])
def test_rule_6_a_weakened_epic_takes_its_small_number_if_that_is_lower(health, weakened):
    game = spend(holding("research", "research", epic={"health": health}), 0, "research", 0)
    assert here(game, "health") == health
    assert (here(spend(game, 1, "research", 0), "research"), here(game, "health")) == (0, weakened)


def test_rule_6_a_weakened_epics_research_never_rises_again():
    game = holding("research", epic={"research": 1, "slots": ["fortify"] * 8})
    finish(spend(game, 0, "research", 0)).do(NEXT, roll(1))
    assert (here(game, "research"), here(game, "health")) == (0, 5)


def test_rules_6_and_7_steelheart_is_immune_until_researched_and_then_falls():
    game = holding("research", "research", "research", *["attack-epic"] * 3).correct("steelheart.district", 0)
    with pytest.raises(IllegalAction, match="immune"):
        spend(game, 3, "attack-epic", "steelheart")
    for die in range(3):
        spend(game, die, "research", "steelheart")
    assert game.view["steelheart"]["health"] == 3
    for die in range(3, 6):
        spend(game, die, "attack-epic", "steelheart")
    assert game.result == {"scores": (40, 40), "winners": (0, 1), "ending": "Steelheart fell"}


def test_rule_7_infinite_health_is_immune():
    with pytest.raises(IllegalAction, match="immune"):
        spend(holding("attack-epic", epic={"health": "infinite"}), 0, "attack-epic", 0)


def test_a_die_that_is_picked_up_says_why_its_own_symbol_is_not_on_offer():
    game = holding("attack-epic", epic={"health": "infinite"})
    prompts = [game.do({"type": "pick", "reckoner": ANA, "die": die}, seat=ANA).questions[ANA].prompt for die in (0, 1)]
    assert "Infinite health is immune" in prompts[0]
    assert prompts[1] == "Choose a use for the money die."


def test_rule_7_a_defeated_epic_leaves_its_enforcement_and_barricades():
    game = holding("attack-epic", epic={"health": 1}).correct("districts.0.barricades", 1)
    spend(game, 0, "attack-epic", 0)
    assert [here(game, field) for field in ("defeated", "enforcement", "barricades")] == [True, 2, 1]


@pytest.mark.parametrize("blocked", [0, 2])
def test_rule_8_a_barricade_stops_a_move_until_any_die_removes_it(blocked):
    game = holding().correct(f"districts.{blocked}.barricades", 1)
    with pytest.raises(IllegalAction, match="barricade"):
        spend(game, 0, "move", 2)
    spend(spend(game, 0, "remove-barricade", blocked, who=BO), 0, "move", 2)
    assert (ana(game)["district"], game.view["money"]) == (2, 4)


def test_rule_9_a_plan_token_is_any_one_symbol_or_a_move():
    game = spend(spend(holding(), "plan", "contain", 0), "plan", "move", 2, who=BO)
    assert (here(game, "bracket"), game.view["team"][BO]["district"], ana(game)["plans"]) == (2, 2, 0)


def test_rule_9_a_plan_token_is_no_use_when_buying():
    with pytest.raises(IllegalAction, match="another step"):
        spend(finish(holding()), "plan", "money")


def test_rule_9_a_free_card_works_once_a_round():
    game = spend(holding(ability={"gives": ["turn-die"]}), "free", "card", 0)
    spend(game, "unspent", "turn-die", 2, face="contain-2")
    assert ana(game)["dice"][2]["face"] == "contain-2"
    with pytest.raises(IllegalAction, match="no such"):
        spend(game, "free", "card", 0)
    assert not ana(finish(game).do(NEXT, roll(1)))["cards"][0]["used"]


def test_rule_9_a_paid_card_takes_the_whole_die_and_gives_symbols_as_one():
    game = spend(holding("contain-2", "contain-2", ability={"use": "contain", "gives": ["plan"] * 3}), 0, "card", 0)
    spend(game, "unspent", "plan")
    assert (ana(game)["new_plans"], here(game, "bracket"), game.view["unspent"]) == (3, 3, None)
    with pytest.raises(IllegalAction, match="once a round"):
        spend(game, 1, "card", 0)


def test_rule_9_one_cards_symbols_can_pay_for_another_and_are_all_used_up():
    shop = [{"name": "Pen", "use": "plan", "gives": ["rescue", "hide"]}]
    game = holding(ability={"gives": ["plan"] * 3}, equipment=shop).correct("team.0.equipment", ["Pen"])
    spend(spend(game.correct("population", 30).correct("base", 1), "free", "card", 0), "unspent", "card", 1)
    assert (ana(game)["new_plans"], game.view["population"], game.view["base"]) == (0, 31, 0)


def test_rule_9_a_token_pays_for_a_card_whose_symbols_reach_anywhere():
    game = holding(ability={"use": "research", "gives": ["attack-epic"], "anywhere": True})
    assert here(spend(spend(game, "plan", "card", 0), "unspent", "attack-epic", 2), "health", 2) == 3


def test_rule_9_a_card_can_slip_past_barricades():
    game = spend(holding(ability={"gives": ["slip"]}).correct("districts.0.barricades", 1), "free", "card", 0)
    assert ana(spend(game, "unspent", "slip", 2))["district"] == 2


def test_rule_9_a_card_outside_the_vocabulary_is_read_out():
    game = spend(holding(ability={"text": "Swap two Reckoners."}), "free", "card", 0)
    assert game.log[-1] == "Ana uses Knack. Swap two Reckoners."


def test_rule_9_a_permanent_card_adds_a_die_for_its_owner_alone():
    game = at_the_prologue(equipment=[{"name": "Gun", "use": "permanent", "die": "plan", "cost": 4}]).do(roll(2))
    at_the_roll(game.do({"type": "buy", "card": "Gun", "reckoner": BO}))
    assert [len(game.questions[seat].dice.each) for seat in (ANA, BO)] == [6, 7]


def defeat_one(**content):
    return spend(holding("attack-epic", epic={"health": 1}, **content), 0, "attack-epic", 0)


def test_rule_10_rewards_come_after_the_dice_and_are_used_anywhere_or_lost():
    game = defeat_one()
    assert game.view["money"] == 4
    finish(game).do({"type": "claim", "reward": "contain", "target": "base"})
    game.do({"type": "claim", "reward": "plan", "target": BO}, WAIVE)
    view = game.view
    assert (view["money"], view["steelheart"]["research"], view["steelheart"]["tracks"][1]["bracket"]) == (7, 1, 1)
    assert (view["team"][BO]["new_plans"], here(game, "enforcement"), view["stage"]) == (1, 2, "buy")


def test_rule_10_research_does_nothing_once_steelheart_is_weakened():
    boss = finish(defeat_one().correct("steelheart.research", 0)).view["steelheart"]
    assert (boss["research"], boss["health"]) == (0, 3)


def test_rule_10_an_epic_gives_its_rewards_once():
    game = finish(defeat_one()).do(WAIVE, NEXT, roll(1))
    assert (finish(holding(game=game)).view["stage"], game.view["money"]) == ("buy", 7)


def offer(game):
    return [card["name"] for card in game.view["offer"]]


def test_rule_11_a_bought_card_is_replaced_at_once():
    game = at_the_prologue().do(roll(2))
    first = offer(game)[0]
    game.do({"type": "buy", "card": first, "reckoner": ANA})
    assert (game.view["money"], len(offer(game)), first in offer(game)) == (1, 4, False)
    with pytest.raises(IllegalAction, match=r"costs \$3, and the team has \$1"):
        game.do({"type": "buy", "card": offer(game)[0], "reckoner": ANA})


def test_rule_11_thrown_out_cards_never_come_back():
    game = at_the_prologue().do(roll(2))
    seen = offer(game) + offer(game.do({"type": "redeal"})) + offer(game.do({"type": "redeal"}))
    assert (len(seen), len(set(seen)), game.view["money"]) == (9, 9, 2)


def test_rule_9_equipment_is_never_traded():
    game = at_the_prologue(equipment=[{"name": "Gun", "use": "permanent", "cost": 1}]).do(roll(2))
    with pytest.raises(IllegalAction, match="not on offer"):
        game.do(*({"type": "buy", "card": "Gun", "reckoner": who} for who in (ANA, BO)))


def test_rules_11_and_15_a_die_is_given_up_after_the_phase_and_bought_back_for_2():
    game = finish(holding(base=(1, 1))).do(NEXT, roll(1), {"type": "give-up", "reckoner": ANA, "die": 5})
    assert len(game.questions[ANA].dice.each) == 5
    game.do(RANDOM, KEEP_ALL, seat=ANA).do(RANDOM, KEEP_ALL, seat=BO)
    finish(game).do({"type": "buy-back", "reckoner": ANA, "die": 5})
    assert (game.view["money"], ana(game)["dice"][5]["status"]) == (2, "used")


def test_rule_12_a_new_epic_comes_from_the_deck_and_shows_one_symbol():
    game = defeat_one(epics=4)
    before = {district["epic"] for district in game.view["districts"]}
    finish(game).do(WAIVE, NEXT)
    assert here(game, "epic") not in before
    assert (here(game, "bracket"), here(game, "health"), here(game, "enforcement")) == (1, 1, 2)


def test_rule_12_the_discards_are_reshuffled_when_the_deck_runs_out():
    game = defeat_one(epics=3)
    beaten = here(game, "epic")
    assert here(finish(game).do(WAIVE, NEXT), "epic") == beaten
    assert any("discards are shuffled" in sentence for sentence in game.log)


def test_the_game_is_lost_when_the_population_is_gone():
    game = finish(holding()).correct("population", 9).do(NEXT, roll(1))
    assert (game.result["winners"], game.log[-1]) == ((), "The population is gone. The Reckoners lose.")


def test_the_forecast_is_exactly_what_the_phase_then_costs():
    checked = 0
    for seed in range(4):
        for position in playout(GAME, 2, seed):
            if position.state.stage == "phase" and not GAME.result(position.state):
                forecast = GAME.view(position.state, frozenset()).forecast
                state = play(GAME, position, questions(GAME, position.state)[0].offered[0].action).state
                assert not forecast.floor
                assert state.population == max(0, position.state.population - forecast.population)
                assert forecast.fatal or state.report.dice_lost == forecast.dice
                checked += 1
    assert checked > 10


def test_one_seats_move_never_changes_the_key_of_another_in_the_same_step():
    rng, position = random.Random(1), Story(GAME, "Ana", "Bo", "Cy").position
    while asked := questions(GAME, position.state):
        seat = rng.choice([seat for seat in asked if asked[seat].offered])
        stage, position = position.state.stage, play(GAME, position, rng.choice(asked[seat].offered).action, seat)
        if position.state.stage == stage:
            now = questions(GAME, position.state)
            assert all(now[other].key == asked[other].key for other in now.keys() & asked.keys() - {seat})


def test_the_bot_finishes_at_every_table_size_and_both_wins_and_loses():
    ends = [list(playout(GAME, players, seed))[-1].state for players in range(1, 7) for seed in range(3)]
    assert {GAME.result(state).ending for state in ends} == {"Steelheart fell", "the population fell"}
