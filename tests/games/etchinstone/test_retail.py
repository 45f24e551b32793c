"""What the retail edition changes."""

import pytest

from companion.engine import IllegalAction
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

TWO_SETS = play(one_set(0, 1, 2), one_set(3, 4, 5))


def retail(foe, *hand, **setting):
    return facing(foe, *(hand or [card()] * 4), edition="retail", **setting)


def test_a_real_box_defaults_to_retail_and_the_table_may_choose():
    assert Story(GAME, "Ana", mode="box").view["edition"] == "retail"
    assert Story(GAME, "Ana", mode="box", edition="prototype").view["edition"] == "prototype"


def test_retail_has_its_own_words():
    story = retail(enemy(colour="red")).do(play())
    assert story.log[0] == "Ana plays Card 0 as Spell, Card 1 as Element and Card 2 as Boost, for the neutral action."
    assert story.questions[0].prompt.startswith("Soak 1 fire damage")
    terms = story.view["terms"]
    assert [terms[each] for each in ("reserve", "reference", "circumstance", "blue", "yellow", "gray")] == (
        ["Reserve", "Key Card", "Hardship", "water", "lightning", "shadow"]
    )


def test_retail_the_ether_action_is_compulsory_when_it_matches_and_suits():
    hand = card(neutral=("either", 4), ether=("attack", 6, "red")), card("red"), card(), card()
    assert retail(enemy(armour=armour(red=5)), *hand).do(play()).view["last"]["total"] == 1
    with pytest.raises(IllegalAction, match="compulsory"):
        retail(enemy(), *hand).do(play(one_set(ether=False)))
    assert retail(journey(), *hand).do(play()).view["last"]["total"] == 4


def test_retail_time_that_the_deck_cannot_pay_is_damage():
    story = retail(journey(time=4), deck=1).do(play())
    assert (story.view["deck"], story.view["damage"], story.view["phase"]) == (0, 3, "soak")


def test_retail_fuse_makes_an_element_of_any_colour_and_the_lower_card_is_discarded():
    hand = card(ether=("attack", 7, "red")), card("blue", initiative=4), card(boost=1), card("blue", initiative=9)
    story = retail(enemy(), *hand).do(play(one_set(fused=3)))
    assert (story.view["last"]["sum"], story.view["last"]["initiative_total"]) == ("7 + 1 = 8", 4)
    assert story.view["hand"] == [4, 5, 6, 7]
    with pytest.raises(IllegalAction, match="two cards of one colour"):
        retail(enemy(), *hand).do(play(one_set(booster=3, fused=2)))


def test_retail_divert_discards_a_card_and_the_key_card_at_most_twice_an_encounter():
    story = retail(enemy(hp=1)).do(tap("divert", 0))
    assert (story.view["hand"], story.view["reference"], story.view["deck"]) == ([1, 2, 3], 5, 11)
    story.do(tap("divert", 1))
    with pytest.raises(IllegalAction, match="twice at most"):
        story.do(tap("divert", 2))
    story.do(play(one_set(2, 3, None)))
    assert tap("divert", 6) in story.offered(0)


def test_retail_divert_needs_another_key_card_and_the_prototype_has_none():
    for story in (retail(enemy(), deck=1), facing(enemy(), *[card()] * 4)):
        with pytest.raises(IllegalAction, match="Diverting"):
            story.do(tap("divert", 0))


def test_retail_the_final_journey_draws_7_and_the_spare_card_gives_the_extra_boost():
    assert len(retail(enemy(hp=1), deck=1, stage=4).do(play()).view["hand"]) == 7
    half = card(ether=("move", 10, "yellow")), card("yellow"), card(boost=1)
    story = retail(dragon(), *half, *half, card(boost=2), stage=FINAL_JOURNEY, rest=card(boost=9)).do(TWO_SETS)
    assert story.view["last"]["sum"] == "10 + 1 + 10 + 1 + 2 = 24"
    assert story.view["hand"] == [12, 13, 14, 15]


def test_retail_regroup_discards_one_reshuffles_and_redraws_once():
    story = retail(dragon(), *[card()] * 7, stage=FINAL_JOURNEY).do(tap("regroup", 2))
    assert (len(story.view["hand"]), story.view["deck"]) == (7, 8)
    assert sorted(story.state.hand + story.state.deck) == [n for n in range(16) if n != 2]
    assert max(story.view["hand"]) > 7
    with pytest.raises(IllegalAction, match="once"):
        story.do(tap("regroup", story.view["hand"][0]))


def test_retail_the_dragons_armour_counts_once_a_colour():
    half = card(ether=("attack", 12, "red")), card("red"), card(boost=1)
    story = retail(dragon(armour=armour(red=3)), *half, *half, stage=DRAGON).do(TWO_SETS)
    assert story.view["last"]["sum"] == "12 + 1 + 12 + 1 − 3 = 23"


def test_retail_a_short_set_needs_only_a_leader():
    story = retail(dragon(), *[card(neutral=("attack", 9))] * 2, stage=DRAGON).do(play({"leader": 0}, {"leader": 1}))
    assert story.view["last"]["sum"] == "9 + 9 = 18"


def test_retail_the_score_is_the_sum_of_the_cards_levels():
    hand = [card(neutral=("attack", 15), initiative=7, armour=3, level=4)] * 6
    story = retail(dragon(), *hand, stage=DRAGON).do(TWO_SETS, tap("soak", 0))
    assert story.result == {"scores": (5 * 4 + 3 + 10 * 2,), "winners": (0,), "ending": "dragon slain"}
