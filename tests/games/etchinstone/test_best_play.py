"""Best play, against a brute force that shares none of its code."""

import random
from collections import Counter, deque

import pytest

from companion.engine import IllegalAction, Invalid, playout
from companion.games.etchinstone import GAME
from tests.games.etchinstone.brute_force import unbeaten
from tests.games.etchinstone.hands import DRAGON, FINAL_JOURNEY, best, card, enemy, facing, play, random_position

MERITS = ("xp", "damage", "discarded", "trashed", "levels")
HANDS = [
    *((1, size, hands) for size, hands in ((2, 10), (3, 20), (4, 120))),
    *((DRAGON, size, hands) for size, hands in ((1, 3), (2, 5), (3, 10), (4, 15), (5, 15), (6, 6), (7, 2))),
    *((FINAL_JOURNEY, size, hands) for size, hands in ((3, 5), (5, 8), (6, 5), (7, 2))),
]


@pytest.mark.parametrize("edition", ["prototype", "retail"])
@pytest.mark.parametrize(("stage", "size", "hands"), HANDS)
def test_best_play_agrees_with_a_plain_brute_force_and_does_what_it_says(edition, stage, size, hands):
    rng = random.Random(f"{edition}/{stage}/{size}")
    for _ in range(hands):
        foe, hand, setting = random_position(rng, size, stage, edition)
        story = facing(foe, *hand, **setting)
        start, plans = story.position, best(story)
        found = [tuple(plan[name] for name in MERITS) for plan in plans if plan["outcome"]["victory"] != "lost"]
        assert sorted(found) == sorted(unbeaten(foe, hand, setting))
        for plan in plans:
            story.position, story.events = start, []
            story.do(plan["action"])
            assert story.view["last"]["sum"] == plan["outcome"]["sum"]
            if not plan["outcome"]["poison"]:
                assert sum(story.state.levels) - sum(start.state.levels) == plan["levels"]
                assert story.state.levels.count(0) == plan["trashed"]
                assert story.view["phase"] in ("play", "over")


def test_plays_that_trade_xp_against_damage_are_both_shown():
    # Attack 4 earns the XP, but is slow and takes 2. Attack 2 is quick and takes 1.
    hand = card(neutral=("attack", 2)), card(neutral=("move", 1), initiative=1), card(neutral=("move", 1), boost=2)
    story = facing(enemy(hp=8, initiative=3, xp=3), *hand, card(neutral=("move", 1)))
    assert [(plan["xp"], plan["damage"], plan["levels"]) for plan in best(story)] == [(3, 2, 0), (0, 1, -1)]


def test_best_play_does_not_depend_on_the_order_of_the_deck():
    foe, hand, setting = random_position(random.Random(1), 4, 1, "retail")
    story = facing(foe, *hand, **{**setting, "deck": None})
    before = best(story), story.view
    story.correct("places.6", "out").correct("places.6", "deck")
    assert story.state.deck[-1] == 6
    assert (best(story), story.view) == before


def test_best_play_needs_a_hand_to_play():
    story = facing(enemy(), card(), card(), card(), card()).do(play())
    with pytest.raises(IllegalAction, match="whole hand"):
        best(story)
    with pytest.raises(Invalid, match="no advice called"):
        GAME.advise(story.state, 0, "odds")


def test_a_bot_that_follows_best_play_wins_some_campaigns_and_clearly_more_than_a_random_one():
    def endings(sensible):
        last = (deque(playout(GAME, 1, seed, sensible=sensible), 1)[0] for seed in range(20))
        return Counter(GAME.result(position.state).ending for position in last)

    assert 8 <= endings(True)["dragon slain"] < 20
    assert endings(False)["dragon slain"] <= 1
