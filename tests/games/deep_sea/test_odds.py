import random

import pytest
from msgspec.structs import replace

from companion.engine import playout
from companion.games.deep_sea import GAME, turn
from tests.support.playing import Story, roll


def chances(state, seat):
    return {plan["plan"]: plan["chance"] for plan in GAME.advise(state, seat, "odds")["plans"]}


def test_odds_worked_out_by_hand():
    story = Story(GAME, "Ana", "Bo").do(roll(2, 1), {"type": "take"}, roll(3, 3), {"type": "stay"})
    assert chances(story.state, 0)["turn-now"] == 1
    # The last turn: three steps with one chip need a roll of 4 or more, which is 6 in 9.
    assert chances(story.correct("air", 0).state, 0) == {"turn-now": pytest.approx(6 / 9), "one-more": 0}
    # One more turn: only 2 then 2 falls short.
    assert chances(story.correct("air", 1).state, 0)["turn-now"] == pytest.approx(1 - 1 / 81)


def gets_back(dive, seat, plan, rng):
    """Play the plan by the game's own rules, among others who only breathe."""
    number, dives_left, wants = dive.number, int(plan == "one-more"), plan in ("take", "one-more")
    while dive.number == number and dive.phase in ("roll", "search"):
        diver = dive.divers[seat]
        if dive.turn != seat:
            dive = turn.end_turn(dive).state
        elif dive.phase == "search":
            dive = (turn.take if wants and dive.space(diver.position) else turn.stay)(dive, seat).state
            wants = False
        else:
            wants = wants and bool(dives_left)
            if not dives_left:
                dive = dive.with_diver(seat, heading="up")
            step = turn.swim(dive, seat, (rng.randint(1, 3), rng.randint(1, 3)))
            if step.events[0].home:
                return True
            dive, dives_left = step.state, 0
    return False


def test_the_odds_agree_with_simulation():
    rng, checked = random.Random(1), set()
    states = [position.state for seed in range(6) for position in playout(GAME, 2 + seed % 4, seed, sensible=False)]
    cases = [
        (replace(state), seat, plan, chance)
        for state in rng.sample(states, 150)
        for seat in range(len(state.names))
        for plan, chance in chances(state, seat).items()
        if 0.05 < chance < 0.95
    ]
    for state, seat, plan, chance in cases[:24] + list({case[2]: case for case in cases}.values()):
        simulated = sum(gets_back(state, seat, plan, rng) for _ in range(800)) / 800
        assert simulated == pytest.approx(chance, abs=0.065)
        checked.add(plan)
    assert checked == {"turn-now", "one-more", "swim-on", "take", "stay"}
