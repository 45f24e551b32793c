"""Sheets, against scoring that is written out here in the plainest way."""

import itertools
import random
from collections import Counter

import pytest

from companion.engine import IllegalAction, Invalid, Stale, awaited, begin, play, questions, read_pack
from companion.games.score_pad import GAME
from companion.games.score_pad.formulas import Known, formula, summed
from companion.games.score_pad.scoring import best_aside, set_aside, worth
from companion.games.score_pad.shipped import PRACTICE, SHEETS
from tests.support.playing import Story, roll

BANK = {"type": "bank"}
NUMBERS = ("Ones", "Twos", "Threes", "Fours", "Fives", "Sixes")


def on(sheet, *players, **options):
    return Story(GAME, *players, pack=SHEETS.get(sheet, sheet) if isinstance(sheet, str) else sheet, **options)


def own(**fields):
    return read_pack(GAME, {"format": 1, "game": "score-pad", "name": "Mine", **fields})


def scores(*points):
    return [{"type": "score", "points": each} for each in points]


def write(row, player, points, old=None):
    return {"type": "write", "row": row, "player": player, "points": points, "old": old}


def five_dice(dice):
    seen, ordered, total = Counter(dice), sorted(dice), sum(dice)
    twice, thrice, four_times = ([face for face in range(6, 0, -1) if seen[face] >= n] for n in (2, 3, 4))
    house, low, high = sorted(seen.values()) == [2, 3], ordered == [1, 2, 3, 4, 5], ordered == [2, 3, 4, 5, 6]
    return {
        **{name: face * seen[face] for face, name in enumerate(NUMBERS, 1)},
        "One pair": 2 * sum(twice[:1]),
        "Two pairs": 2 * sum(twice) * (len(twice) == 2),
        "Three of a kind": 3 * sum(thrice),
        "Four of a kind": 4 * sum(four_times),
        "Full house": total * house,
        "Small straight": 15 * low,
        "Large straight": 20 * high,
        "Little straight": 30 * low,
        "Big straight": 30 * high,
        "Chance": total,
        "Choice": total,
        "Yatzy": 50 * (len(seen) == 1),
        "Yacht": 50 * (len(seen) == 1),
    }


@pytest.mark.parametrize("sheet", ["yatzy", "yacht"])
def test_every_throw_of_five_dice_in_every_row(sheet):
    for dice in itertools.product(range(1, 7), repeat=5):
        given = {row.name: worth(row.dice, dice) for row in SHEETS[sheet].rows if row.dice}
        assert given.items() <= five_dice(dice).items(), dice


def farkle(dice):
    seen = Counter(dice)
    by_face = 0
    for face, times in seen.items():
        single, triple = {1: 100, 5: 50}.get(face, 0), 1000 if face == 1 else 100 * face
        whole = [single * times, *(triple * n + single * (times - 3 * n) for n in range(1, times // 3 + 1))]
        by_face += max(whole + [1000 * (n - 3) + single * (times - n) for n in range(4, times + 1)])
    shape = sorted(seen.values())
    return max(by_face, 1500 * (shape in ([1] * 6, [2, 2, 2], [2, 4])), 2500 * (shape == [3, 3]))


def test_every_throw_of_farkle():
    groups = SHEETS["farkle"].push
    for dice in (each for n in range(1, 7) for each in itertools.combinations_with_replacement(range(1, 7), n)):
        assert set_aside(groups, best_aside(groups, dice)) == farkle(dice), dice


def test_the_chances_to_bust_and_to_score_in_a_row():
    pad = on("farkle", "Ana")
    assert GAME.advise(pad.state, 0, "odds").bust == pytest.approx(1080 / 6**6)
    assert GAME.advise(pad.do(roll(1, 1, 1, 5, 2, 3)).state, 0, "odds").bust == pytest.approx(4 / 9)
    pad = on("yatzy", "Ana").do(roll(2, 3, 4, 5, 5), *({"type": "hold", "die": die} for die in range(4)))
    assert GAME.advise(pad.state, 0, "odds").rows["Large straight"] == pytest.approx(1 / 6)


def test_dice_are_held_by_a_tap_in_the_tray_or_out_of_it_for_three_throws():
    pad = on("yatzy", "Ana", "Bo").do(roll(6, 1, 6, 2, 3), {"type": "hold", "die": 3}, {"type": "hold", "die": 4})
    assert len(pad.questions[0].dice.each) == 3
    assert pad.do(roll(6, 4, 6, 4, 1)).view["last_roll"] == [6, 6, 1, 4, 4]
    assert pad.do(roll(4)).questions[0].confirm.label == "Kept 4, 4, 6 and 6"
    pad.do({"type": "kept", "dice": [4, 4, 6, 6]})
    assert (pad.questions[0].dice, pad.questions[0].confirm.label) == (None, "Full house: 24")
    assert (pad.do({"type": "take", "row": 14}).view["totals"], list(pad.questions)) == ([24, 0], [1])
    with pytest.raises(IllegalAction, match="takes 5 dice"):
        pad.do(roll(1, 2))


def test_yatzys_bonus_comes_at_63_and_its_subtotal_is_not_counted_twice():
    pad = on("yatzy", "Ana").do(*scores(2, 6, 9, 12, 15, 18))
    assert pad.view["totals"] == [62]
    view = pad.do(write(0, 0, 3, old=2)).view
    assert ([row["points"] for row in view["rows"][6:9]], view["totals"]) == ([[63], [50], [None]], [113])


def test_farkle_sets_aside_goes_hot_busts_and_needs_500_to_open():
    pad = on("farkle", "Ana", "Bo").do(roll(1, 5, 2, 3, 3, 6))
    with pytest.raises(IllegalAction, match="at least 500"):
        pad.do(BANK)
    assert pad.do(roll(4, 4, 4, 5, 5)).view["hand"]["at_stake"] == 100 + 500  # five thrown, so only the one was kept
    assert pad.do(roll(1, 2, 2, 3, 4, 6)).view["hand"]["at_stake"] == 700
    assert pad.do(roll(1, 5, 2, 3, 4, 4)).view["last_roll"] == [5, 2, 3, 4, 4]  # the one stayed in the tray
    pad.do(BANK, roll(1, 1, 2, 3, 4, 4), roll(2, 3, 4, 6))
    assert (pad.view["rounds"][0], "Nothing scores, so Bo loses 200." in pad.log) == ([750, 0], True)
    with pytest.raises(IllegalAction, match="only dice that score"):
        pad.do(roll(1, 2, 3, 3, 4, 6), roll(1, 1, 1))


def test_at_10000_everyone_else_gets_one_more_turn():
    pad = on("farkle", "Ana", "Bo", "Cy").do(*scores(0, 10_000, 0))
    assert pad.result is None
    assert pad.do(*scores(10_050)).result == {
        "scores": (10_050, 10_000, 0),
        "winners": (0,),
        "ending": "target reached",
    }


def test_pig_adds_up_loses_all_on_a_one_and_ends_at_100():
    pad = on("pig", "Ana", "Bo").do(roll(6), roll(5), BANK, roll(4), roll(1))
    assert pad.view["rounds"][0] == [11, 0]
    assert pad.do(*[roll(6)] * 15, BANK).result["scores"] == (101, 0)


def test_hearts_has_the_moon_and_ends_after_the_hand_that_reaches_100():
    pad = on("hearts", "Ana", "Bo", "Cy").do(*scores(0, 26))
    assert pad.view["rounds"] == [[26, 0, 26], [None] * 3]
    assert pad.do(write(1, 0, 80)).result is None
    assert pad.do(write(1, 1, 3), write(1, 2, 0)).result["winners"] == (1,)


def test_a_race_is_won_on_its_counter_and_so_is_a_plain_pad_with_no_points():
    assert on("race", "Ana", "Bo", target=7).correct("counters.1.0", 7).result["winners"] == (1,)
    plain = Story(GAME, "Ana", "Bo", "Cy", counters="VP").correct("counters.1.0", 10).do({"type": "finish"})
    assert (plain.result["scores"], plain.result["winners"]) == ((0, 10, 0), (1,))


def test_a_tally_in_any_order_with_multipliers_a_bonus_and_a_tie_break():
    pad = on(PRACTICE, "Ana", "Bo").correct("counters.1.0", 5)
    pad.do(write(5, 1, 1), write(1, 0, "2+2"), write(0, 1, 6), write(0, 0, 4), write(1, 1, 1))
    assert (pad.view["totals"], pad.result) == ([12 + 8 + 10 + 1, 18 + 2 + 10 + 1 - 5], None)
    assert pad.do(write(5, 0, 1)).result == {"scores": (26, 26), "winners": (1,), "ending": "last round"}
    assert pad.do(write(5, 0, None, old=1)).result is None
    with pytest.raises(Stale, match="written 6"):
        pad.do(write(0, 1, 2))
    assert on("tally", "Ana").do(*scores(10, 5, 3, 1, 4)).result["scores"] == (15,)


def test_teams_win_together():
    pad = on(own(teams=2, rounds=1), "Ana", "Bo", "Cy", "Di").do(*scores(9, 5, 0, 5))
    assert pad.result == {"scores": (9, 10, 9, 10), "winners": (1, 3), "ending": "last round"}


def test_an_unplayed_cell_that_is_fixed_and_put_back_keeps_its_turn():
    pad = Story(GAME, "Ana", "Bo", "Cy").correct("rounds.0.1", 5).correct("rounds.0.1", 0).do(*scores(3))
    assert (pad.view["rounds"], list(pad.questions)) == ([[3, None, None]], [1])


@pytest.mark.parametrize(
    ("typed", "points"), [("300+500", 800), (" 3 × 20 − 5", 55), ("007", 7), ("-2", -2), ("３x4", 12), ("=1+1", 2)]
)
def test_a_cell_takes_a_sum(typed, points):
    assert summed(typed) == points


@pytest.mark.parametrize(
    "typed", ["1,000", "1.5", "10 000", "300+", "", "9**9**9", "7/2", "0x10x", "999999*2", "total"]
)
def test_what_is_no_plain_sum_is_refused(typed):
    with pytest.raises(Invalid):
        summed(typed)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"formula": "__import__('os')"}, "cannot be worked out"),
        ({"formula": "open(1)"}, "“open” is not a word"),
        ({"formula": "2 ** 99"}, "cannot be worked out"),
        ({"formula": "[Later] + 1"}, "“Later” is not a counter or a row above"),
        ({"formula": "total"}, "“total” is not a word"),
        ({"dice": "kind"}, "takes 1 number"),
        ({"dice": "total", "formula": "1"}, "not both"),
    ],
)
def test_a_faulty_formula_names_its_row_and_its_fault(row, cause):
    with pytest.raises(Invalid, match=r'rows\[1\] \("Bad"\)') as refusal:
        own(rows=[{"name": "First"}, {"name": "Bad", **row}, {"name": "Later"}])
    assert cause in str(refusal.value)


def test_a_formula_reads_the_same_however_it_was_typed():
    known = Known(cells={"café au lait": 6})
    for typed in ("if([Café au lait] >= 6, 2 * 3, 0)", "=IF( [café  au lait] ≥ 6; 2×3; 0 )"):
        assert formula(typed, of_dice=False)(known) == 6


@pytest.mark.parametrize("sheet", [*SHEETS.values(), PRACTICE], ids=lambda sheet: sheet.name)
def test_random_play_never_sticks_and_every_listed_action_can_be_played(sheet):
    rng, position = random.Random(1), begin(GAME, ["Ana", "Bo"], {}, 1, sheet)
    for _ in range(150):
        if not (asked := questions(GAME, position.state)):
            break
        (seat,) = awaited(asked)
        assert GAME.cue(position.state, seat, asked[seat])
        after = [play(GAME, position, choice.action, seat) for choice in asked[seat].offered]
        position = rng.choice([each for each in after if not each.state.over] or after)
        GAME.check(position.state)
        GAME.view(position.state, frozenset())
