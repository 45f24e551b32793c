"""Rules 1 to 12 and the two examples, in the prototype edition."""

import pytest

from companion.engine import IllegalAction, Invalid
from companion.games.etchinstone import GAME
from tests.games.etchinstone.hands import (
    DRAGON,
    FINAL_JOURNEY,
    armour,
    card,
    dragon,
    enemy,
    facing,
    journey,
    one_set,
    play,
    tap,
)
from tests.support.playing import Story

MOVE_ON = {"type": "move-on"}
TWO_SETS = play(one_set(0, 1, 2), one_set(3, 4, 5))


def hitting(value, kind="attack", initiative=0, boost=0, spare=0, **each):
    """Four cards whose usual set makes a neutral action of this value."""
    leader = card(neutral=(kind, value), **each)
    return leader, card(initiative=initiative, **each), card(boost=boost, **each), card(boost=spare, **each)


def two_sets(kind, first, second, initiative=7, **each):
    return (*hitting(first, kind, initiative, **each)[:3], *hitting(second, kind, initiative, **each)[:3])


def last(story, *names):
    return tuple(story.view["last"][name] for name in names)


def place(number, role, which=0):
    return {"type": "place", "card": number, "role": role, "set": which}


def example_enemy():
    foe = enemy(hp=7, initiative=8, damage=1, colour="yellow", armour=armour(yellow=1), xp=4)
    return facing(foe, card(ether=("attack", 6, "yellow")), card("yellow", initiative=6), card(boost=2), card())


def test_example_boost_on_attack_is_a_complete_victory_with_1_damage_for_initiative():
    story = example_enemy().do(play())
    assert last(story, "sum", "victory", "damage", "xp") == ("6 + 2 − 1 = 7", "complete", 1, 4)
    assert story.log[-1] == (
        "Attack 6 + 2 − 1 = 7 against 7: complete victory. Initiative 6 against 8: it strikes first. "
        "So: soak 1 yellow damage and spend 4 XP."
    )


def test_example_boost_on_initiative_is_a_narrow_victory_with_1_damage():
    story = example_enemy().do(play(one_set(boost="initiative")))
    assert last(story, "total", "initiative_total", "victory", "damage") == (5, 8, "narrow", 1)


def test_example_a_narrow_journey_discards_1_and_then_spends_3_xp():
    story = facing(journey(mp=9, time=1, xp=3), *hitting(4, "move", boost=3)).do(play())
    assert last(story, "sum", "victory") == ("4 + 3 = 7", "narrow")
    assert (story.view["deck"], story.view["phase"], story.view["xp"]) == (11, "upgrade", 3)


def test_the_sum_grows_as_the_set_is_built_and_a_card_can_be_taken_back():
    story, sums = example_enemy(), []
    for number, role in enumerate(("leader", "element", "booster")):
        sums.append(story.do(place(number, role)).view["building"]["so_far"]["sum"])
    assert sums == ["2", "6 − 1 = 5", "6 + 2 − 1 = 7"]
    assert [way["victory"] for way in story.view["building"]["plays"]] == ["complete", "narrow"]
    story.do(tap("take-back", 1))
    assert [slot["card"] for slot in story.view["building"]["slots"]] == [0, None, None]
    with pytest.raises(IllegalAction, match="cannot take that role"):
        story.do(place(1, "booster"))


def test_rule_1_sixteen_cards_start_at_level_2():
    assert [each["level"] for each in Story(GAME, "Ana").view["cards"]] == [2] * 16


def test_rule_1_an_action_that_is_either_serves_both_encounters():
    for foe in (enemy(), journey()):
        assert last(facing(foe, *hitting(5, "either")).do(play()), "total") == (5,)


def test_rule_2_a_hand_is_4_and_the_reference_card_names_the_encounter_and_circumstance():
    story = Story(GAME, "Ana")
    view = story.view
    assert (len(view["hand"]), view["deck"]) == (4, 12)
    assert view["encounter"] == view["cards"][view["reference"]]["face"]["encounter"]
    other = next(n for n, each in enumerate(view["cards"]) if each["face"]["circumstance"] and n not in view["hand"])
    view = story.correct(f"places.{other}", "top").view
    face = view["cards"][other]["face"]
    assert (view["encounter"], view["foe"]["traits"][-1]["name"]) == (face["encounter"], face["circumstance"])


def test_rule_2_four_regions_lead_to_the_dragon_chosen_at_set_up():
    assert Story(GAME, "Ana", dragon="Brackwater").view["dragon"]["name"] == "Brackwater"
    with pytest.raises(Invalid, match="no dragon called Smaug"):
        Story(GAME, "Ana", dragon="Smaug")
    story = facing(enemy(hp=1), *hitting(2))
    while story.view["stage"] < FINAL_JOURNEY:
        story.do(play(one_set(*story.view["hand"][:3])))
    assert [met["stage"] for met in story.view["record"]] == [1] * 4 + [2] * 4 + [3] * 4 + [4] * 4
    assert story.view["foe"]["name"] == "Wyrm"


def test_rule_3_the_ether_action_needs_an_element_of_its_colour():
    hand = card(ether=("attack", 6, "red")), card("red"), card(), card("blue")
    assert last(facing(enemy(), *hand).do(play()), "total") == (6,)
    assert last(facing(enemy(), *hand).do(play(one_set(element=3))), "total") == (2,)
    with pytest.raises(IllegalAction, match="needs an element of its colour"):
        facing(enemy(), *hand).do(play(one_set(element=3, ether=True)))


def test_rule_3_ruling_the_neutral_action_may_always_be_chosen_and_is_when_it_does_more():
    hand = card(neutral=("attack", 4), ether=("attack", 6, "red")), card("red"), card(), card()
    assert last(facing(enemy(), *hand).do(play(one_set(ether=False))), "total") == (4,)
    assert last(facing(enemy(armour=armour(red=3)), *hand).do(play()), "sum") == ("4 + 0 = 4",)


def test_rule_3_the_wrong_kind_of_action_is_worth_1():
    assert last(facing(enemy(), *hitting(6, "move", boost=2)).do(play()), "sum") == ("1 + 2 = 3",)
    assert last(facing(journey(), *hitting(6, "attack")).do(play()), "total") == (1,)


def test_rule_3_initiative_is_the_elements_alone():
    story = facing(enemy(), card(initiative=9), card(initiative=3), card(initiative=8), card(initiative=7))
    assert last(story.do(play()), "initiative_total") == (3,)


@pytest.mark.parametrize(
    ("sets", "cause"),
    [
        ([one_set(0, 0, 1)], "different card"),
        ([one_set(0, 1, 9)], "different card"),
        ([one_set(0, 1, None)], "cannot stay empty"),
        ([one_set(0, None, 1)], "needs an element"),
        ([one_set(0, 1, None), one_set(2, 3, None)], "makes 1 action set"),
        ([one_set(fused=3)], "retail"),
        ([one_set(boost="initiative")], "no initiative"),
    ],
)
def test_rule_3_a_set_is_a_leader_an_element_and_a_booster(sets, cause):
    with pytest.raises(IllegalAction, match=cause):
        facing(journey(), *hitting(2)).do(play(*sets))


@pytest.mark.parametrize(("colour", "total"), [("red", 5), ("blue", 3), ("gray", 6)])
def test_rule_4_armour_counts_against_an_ether_attack_of_its_colour_only(colour, total):
    hand = card(ether=("attack", 6, colour)), card(colour), card(), card()
    assert last(facing(enemy(armour=armour(red=1, blue=3)), *hand).do(play()), "total") == (total,)


@pytest.mark.parametrize(
    ("attack", "initiative", "outcome"),
    [
        (7, 5, ("complete", 4, 0)),
        (6, 5, ("narrow", 4, 2)),
        (4, 5, ("narrow", 4, 2)),
        (3, 5, ("defeat", 0, 2)),
        (7, 4, ("complete", 4, 2)),
        (3, 4, ("defeat", 0, 4)),
    ],
)
def test_rule_5_victory_xp_and_damage(attack, initiative, outcome):
    story = facing(enemy(hp=7, initiative=5, damage=2, xp=4), *hitting(attack, initiative=initiative)).do(play())
    assert last(story, "victory", "xp", "damage") == outcome
    assert story.view["damage"] == outcome[2]


def test_rule_6_a_card_soaks_its_armour_once_and_surplus_is_lost():
    story = facing(enemy(damage=3), *hitting(1)).do(play(), tap("soak", 0))
    assert (story.view["damage"], story.state.levels[:4]) == (1, (1, 2, 2, 2))
    with pytest.raises(IllegalAction, match="only once"):
        story.do(tap("soak", 0))
    story.do(tap("soak", 3))
    assert (story.view["damage"], story.state.levels[:4], story.view["phase"]) == (0, (1, 2, 2, 1), "play")


@pytest.mark.parametrize(("colour", "left"), [("yellow", 1), ("red", 3), (None, 3)])
def test_rule_6_armour_is_doubled_against_damage_of_its_colour(colour, left):
    story = facing(enemy(damage=5, colour="yellow"), *hitting(1, armour_colour=colour))
    assert story.do(play(), tap("soak", 0)).view["damage"] == left


def test_rule_6_a_level_1_card_is_trashed_for_good():
    story = facing(enemy(), *hitting(1, level=1), deck=1).do(play(), tap("soak", 3))
    assert (story.view["stage"], story.state.levels[3]) == (2, 0)
    assert sorted(story.state.hand + story.state.deck) == [n for n in range(16) if n != 3]


def test_rule_6_a_knock_out_discards_the_hand_and_four_more_cards():
    story = facing(enemy(damage=9, xp=9), *hitting(4)).do(play())
    assert (story.state.levels[:4], story.view["hand"], story.view["deck"]) == ((1, 1, 1, 1), [8, 9, 10, 11], 4)
    assert "Knocked out by the last 1 damage: discard the hand and 4 more cards." in story.log
    assert facing(enemy(damage=8), *hitting(4)).do(play()).view["phase"] == "soak"


@pytest.mark.parametrize(("move", "outcome"), [(9, ("complete", 3, 0)), (5, ("narrow", 3, 2)), (4, ("defeat", 0, 2))])
def test_rule_7_a_journey_costs_time_in_place_of_damage(move, outcome):
    story = facing(journey(mp=9, time=2, xp=3), *hitting(move, "move")).do(play())
    assert last(story, "victory", "xp", "time", "damage", "to_beat") == (*outcome, 0, None)
    if story.view["phase"] == "upgrade":
        story.do(MOVE_ON)
    assert story.view["deck"] == 9 - outcome[2]


@pytest.mark.parametrize(("colour", "sum_"), [("blue", "5 + 1 + 3 = 9"), ("red", "5 + 1 = 6")])
def test_rule_7_an_ether_move_of_the_journeys_colour_adds_the_fourth_cards_boost(colour, sum_):
    story = facing(journey(colour="blue"), card(ether=("move", 5, colour)), card(colour), card(boost=1), card(boost=3))
    assert last(story.do(play()), "sum") == (sum_,)
    assert story.view["hand"][0] == 3


def test_rule_7_time_that_the_deck_cannot_pay_is_free_in_the_prototype():
    assert last(facing(journey(time=4), *hitting(1), deck=1).do(play()), "damage") == (0,)


def test_rule_8_xp_upgrades_any_card_in_hand_any_number_of_times_up_to_level_4():
    story = facing(enemy(xp=10), *hitting(7)).do(play(), tap("upgrade", 3), tap("upgrade", 3))
    assert (story.state.levels[3], story.view["xp"]) == (4, 4)
    for beyond in (3, 9):
        with pytest.raises(IllegalAction, match="buys no upgrade"):
            story.do(tap("upgrade", beyond))


def test_rule_8_a_card_downgraded_in_this_encounter_cannot_be_upgraded_until_the_next():
    story = facing(enemy(xp=3, hp=4), *hitting(2)).do(play(), tap("soak", 3))
    with pytest.raises(IllegalAction, match="downgraded in this encounter"):
        story.do(tap("upgrade", 3))
    story.do(MOVE_ON, play(one_set(4, 5, 6)), tap("soak", 4), tap("upgrade", 3))
    assert story.state.levels[3] == 2


def test_rule_8_each_level_has_its_own_cost_and_the_next_level_can_be_seen_first():
    story = Story(GAME, "Ana").correct("xp", 9).correct("phase", "upgrade")
    number = next(each for each in story.view["hand"] if each % 4)  # these cost 3, and then 5
    ahead = story.view["cards"][number]["next"]
    assert story.do(tap("upgrade", number)).view["cards"][number]["face"] == ahead
    assert story.view["xp"] == 6
    assert "1 unspent XP is lost." in story.do(tap("upgrade", number)).log
    assert story.state.levels[number] == 4


def test_rule_8_ruling_unspent_xp_is_lost():
    story = facing(enemy(xp=5), *hitting(7)).do(play(), tap("upgrade", 0))
    assert (story.view["xp"], story.view["phase"]) == (0, "play")
    assert "2 unspent XP is lost." in story.log


def test_rule_9_the_set_is_discarded_and_the_fourth_card_kept():
    story = facing(enemy(), *hitting(7)).do(play())
    assert (story.view["hand"], story.view["deck"], story.view["reference"]) == ([3, 4, 5, 6], 9, 7)


@pytest.mark.parametrize(("deck", "stage", "left"), [(4, 1, 1), (3, 2, 12)])
def test_rule_9_with_no_full_hand_and_reference_card_the_region_ends_and_all_are_shuffled(deck, stage, left):
    story = facing(enemy(), *hitting(7), deck=deck).do(play())
    assert (story.view["stage"], story.view["deck"], len(story.view["hand"])) == (stage, left, 4)


def test_rule_10_the_final_journey_draws_6():
    story = facing(enemy(), *hitting(7), deck=1, stage=4).do(play())
    assert (story.view["stage"], len(story.view["hand"]), story.view["deck"]) == (FINAL_JOURNEY, 6, 10)


@pytest.mark.parametrize(("move", "time", "hand"), [(23, 5, 5), (28, 5, 5), (29, 4, 6), (31, 4, 6), (32, 3, 7)])
def test_rules_10_and_11_the_tier_gives_the_time_and_the_rest_of_the_deck_is_the_hand(move, time, hand):
    story = facing(dragon(), *two_sets("move", 10, move - 10), stage=FINAL_JOURNEY).do(TWO_SETS)
    assert last(story, "total", "time") == (move, time)
    assert (story.view["stage"], story.view["hand"]) == (DRAGON, list(range(16 - hand, 16)))


def test_rule_10_below_the_lowest_tier_the_game_is_lost():
    story = facing(dragon(), *two_sets("move", 11, 11), stage=FINAL_JOURNEY).do(TWO_SETS)
    assert story.result == {"scores": (32,), "winners": (), "ending": "lost on the final journey"}


def test_rule_10_ether_moves_of_the_journeys_colour_add_the_reference_cards_boost_once():
    half = card(ether=("move", 10, "yellow")), card("yellow"), card(boost=1)
    story = facing(dragon(), *half, *half, stage=FINAL_JOURNEY, rest=card(boost=4)).do(TWO_SETS)
    assert last(story, "sum") == ("10 + 1 + 10 + 1 + 4 = 26",)


@pytest.mark.parametrize(("attack", "initiative", "damage"), [(17, 7, 9), (23, 7, 9), (24, 7, 6), (30, 6, 11)])
def test_rule_11_damage_is_the_tiers_plus_the_initial_attack_if_initiative_is_lost(attack, initiative, damage):
    story = facing(dragon(), *two_sets("attack", 9, attack - 9, initiative), stage=DRAGON).do(TWO_SETS)
    assert last(story, "initiative_total", "damage", "colour") == (2 * initiative, damage, "yellow")


def test_rule_11_below_17_the_game_is_lost():
    assert facing(dragon(), *two_sets("attack", 8, 8), stage=DRAGON).do(TWO_SETS).result["ending"] == (
        "too weak an attack"
    )


def test_rule_11_ruling_armour_counts_against_each_set():
    half = card(ether=("attack", 12, "red")), card("red"), card(boost=1)
    story = facing(dragon(armour=armour(red=3)), *half, *half, stage=DRAGON).do(TWO_SETS)
    assert last(story, "sum") == ("12 + 1 + 12 + 1 − 3 − 3 = 20",)


def test_rule_11_soaking_it_all_wins_and_a_seventh_card_soaks_too():
    six = two_sets("attack", 9, 9, armour=1)
    assert facing(dragon(), *six, stage=DRAGON).do(TWO_SETS).result["ending"] == "felled by the dragon"
    story = facing(dragon(), *six, card(armour=3), stage=DRAGON).do(TWO_SETS, *(tap("soak", n) for n in range(7)))
    assert story.result == {"scores": (25,), "winners": (0,), "ending": "dragon slain"}


def test_rule_11_with_5_cards_either_set_may_go_without_a_booster():
    story = facing(dragon(), *[card(neutral=("attack", 9), boost=1)] * 5, stage=DRAGON)
    story.do(place(0, "leader"), place(1, "element"))
    assert {(each["role"], each.get("set", 0)) for each in story.offered(0)} == {("booster", 0), ("leader", 1)}
    story.do(place(2, "leader", 1), place(3, "element", 1), place(4, "booster", 1))
    assert last(story.do(story.offered(0)[0]), "sum") == ("9 + 9 + 1 = 19",)


@pytest.mark.parametrize(("cards", "sum_"), [(4, "9 + 9 = 18"), (3, "9 + 1 = 10"), (2, "9"), (1, "0"), (0, "0")])
def test_rule_11_ruling_a_hand_under_5_makes_what_sets_it_can(cards, sum_):
    story = facing(dragon(), *[card(neutral=("attack", 9), boost=1)] * cards, stage=DRAGON)
    while not story.view["last"]:
        story.do(story.offered(0)[0])
    assert last(story, "sum") == (sum_,)


def test_rule_12_ranged_lands_whatever_the_initiative_unless_the_fourth_card_is_given_up():
    def ranged(initiative):
        return facing(enemy(initiative=5, abilities=["ranged"]), *hitting(7, initiative=initiative))

    assert last(ranged(9).do(play()), "damage") == (1,)
    dodged = ranged(9).do(play(give_up=True))
    assert (last(dodged, "damage"), dodged.view["hand"]) == ((0,), [4, 5, 6, 7])
    assert last(ranged(4).do(play(give_up=True)), "damage") == (1,)
    with pytest.raises(IllegalAction, match="only against a ranged enemy"):
        facing(enemy(), *hitting(7)).do(play(give_up=True))


def test_rule_12_slow_lets_a_move_stand_in_for_the_attack():
    assert last(facing(enemy(abilities=["slow"]), *hitting(7, "move")).do(play()), "victory") == ("complete",)


@pytest.mark.parametrize(("attack", "initiative", "first"), [(7, 4, 4), (6, 5, 3)])
def test_rule_12_freeze_takes_the_fourth_card_with_initiative_damage_only(attack, initiative, first):
    story = facing(enemy(initiative=5, abilities=["freeze"]), *hitting(attack, initiative=initiative))
    assert story.do(play(), tap("soak", 0)).view["hand"][0] == first


@pytest.mark.parametrize(("attack", "initiative", "poison"), [(7, 4, 1), (6, 5, 1), (6, 4, 2)])
def test_rule_12_poison_does_1_damage_a_kind_to_the_next_hand(attack, initiative, poison):
    story = facing(enemy(initiative=5, abilities=["poison"]), *hitting(attack, initiative=initiative))
    story.do(play(), tap("soak", 0))
    assert (story.view["hand"], story.view["phase"], story.view["damage"]) == ([3, 4, 5, 6], "soak", poison)
    story.do(tap("soak", 5))
    assert (story.view["phase"], story.state.levels[5], story.state.downgraded) == ("play", 1, ())


def test_rule_12_ruling_a_card_that_poison_trashes_is_replaced():
    story = facing(enemy(abilities=["poison"]), *hitting(6, level=1)).do(play(), tap("soak", 0), tap("soak", 3))
    assert (story.view["hand"], story.view["reference"], story.view["phase"]) == ([4, 5, 6, 7], 8, "play")


def test_rule_12_poison_falls_on_this_hand_if_the_region_ends():
    story = facing(enemy(abilities=["poison"]), *hitting(6), deck=3).do(play(), tap("soak", 0))
    assert (story.view["stage"], story.offered(0)) == (1, [tap("soak", n) for n in (1, 2, 3)])
    assert (story.do(tap("soak", 1)).view["stage"], story.view["phase"]) == (2, "play")


def test_rule_12_steep_raises_the_mp_by_the_fourth_cards_boost():
    story = facing(journey(mp=9, perils=["steep"]), *hitting(9, "move", spare=2)).do(play())
    assert last(story, "target", "victory") == (11, "narrow")


@pytest.mark.parametrize(("move", "damage"), [(9, 0), (8, 1), (1, 1)])
def test_rule_12_treacherous_does_1_damage_unless_the_victory_is_complete(move, damage):
    assert facing(journey(perils=["treacherous"]), *hitting(move, "move")).do(play()).view["damage"] == damage


def test_rule_12_ambush_doubles_only_the_initiative_damage():
    story = facing(enemy(initiative=5, damage=2), *hitting(6), circumstance="ambush").do(play())
    assert last(story, "damage") == (6,)


@pytest.mark.parametrize(("attack", "initiative", "time"), [(7, 5, 0), (7, 4, 1), (6, 5, 1), (6, 4, 2)])
def test_rule_12_hazardous_costs_1_time_for_each_kind_of_damage(attack, initiative, time):
    story = facing(enemy(initiative=5), *hitting(attack, initiative=initiative), circumstance="hazardous").do(play())
    assert last(story, "time") == (time,)


@pytest.mark.parametrize(("initiative", "sum_"), [(1, "4 + 2 = 6"), (5, "4 + 0 = 4")])
def test_rule_12_night_takes_the_elements_initiative_from_the_boost(initiative, sum_):
    story = facing(journey(), *hitting(4, "move", initiative, boost=3), circumstance="night").do(play())
    assert last(story, "sum") == (sum_,)


def test_rule_12_storm_makes_a_time_penalty_damage_too():
    story = facing(journey(time=3), *hitting(5, "move"), circumstance="storm").do(play())
    assert last(story, "time", "damage", "colour") == (3, 3, None)


def test_rule_12_a_pack_may_add_others_as_reminder_text():
    story = facing(enemy(reminder="It howls."), *hitting(5), rest=card(reminder="Fog."))
    assert story.view["foe"]["reminders"] == ["It howls.", "Fog."]
