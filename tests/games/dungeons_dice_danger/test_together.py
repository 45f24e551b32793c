"""Everyone chooses at once, and the properties that hold in any game."""

import itertools
import random

import pytest

from companion.engine import IllegalAction, awaited, begin, plain, play, playout, questions, sentences
from companion.games.dungeons_dice_danger import GAME
from tests.games.dungeons_dice_danger.sheets import DONE, TAKE_BACK, Delve, dungeon, mark, monster, space, start
from tests.support.playing import Story, roll

DUNGEONS = [each.name for each in GAME.practice_pack.dungeons]
THREES = (3, 3, 3, 3, 3)
HALL = dungeon(start("a", 6), space("b", 6, "gem", "a"), start("c", 6))


def test_a_seat_is_awaited_until_it_is_done_and_may_take_back_its_own_choice_until_the_round_closes():
    game = Delve(HALL, "Ana Bo Cy").do(roll(*THREES))
    game.do(mark("a"), mark("b"), seat=0).do(mark("a"), mark("c"), seat=1)
    assert (game.waiting, game.offered(0)) == ([2], [TAKE_BACK])
    game.do(TAKE_BACK, seat=0)
    assert (game.waiting, game.marks("b", 0), game.marks("c", 1)) == ([0, 2], 0, 1)
    game.do(mark("c"), seat=0).do(mark("a"), mark("b"), seat=2)
    with pytest.raises(IllegalAction, match="nothing to do now"):
        game.do(TAKE_BACK, seat=0)


def test_a_player_who_holds_a_torch_says_when_they_are_done():
    game = Delve(HALL).correct("sheets.0.torches", 1).do(roll(*THREES), mark("a"), mark("c"))
    assert game.offered(0) == [mark("b", "torch"), DONE, TAKE_BACK]


def test_a_choice_is_secret_until_the_round_closes():
    game = Delve(HALL, "Ana Bo").do(roll(*THREES))
    before = game.seen_by(1), game.seen_by()
    game.do(mark("a"), seat=0)
    assert (game.seen_by(1), game.seen_by()) == before
    game.do(mark("b"), seat=0)
    assert sentences(GAME, game.events, ("Ana", "Bo"), frozenset({1}))[2:] == ["Ana is done."]
    assert game.do(mark("a"), mark("c"), seat=1).seen_by()["sheets"][0]["score"]["gems"] == 1


def played_round(position, rng):
    """Each seat's actions in one round of bots, and the position that they lead to."""
    moves = []
    while position.state.phase == "choose":
        asked = questions(GAME, position.state)
        seat = awaited(asked)[0]
        moves.append((seat, GAME.bot(position.state, seat, asked[seat], rng)))
        position = play(GAME, position, moves[-1][1], seat)
    return moves, position


@pytest.mark.parametrize("name", DUNGEONS)
@pytest.mark.parametrize("seed", range(4))
def test_the_order_in_which_seats_submit_changes_nothing(name, seed):
    rng, position, rewards = random.Random(seed), begin(GAME, list("ABCD"), {"dungeon": name}, seed), 0
    while asked := questions(GAME, position.state):
        if position.state.phase != "choose":
            seat = awaited(asked)[0]
            position = play(GAME, position, GAME.bot(position.state, seat, asked[seat], rng), seat)
            continue
        moves, closed = played_round(position, rng)
        for _ in range(4):
            left = {seat: [action for each, action in moves if each == seat] for seat, _ in moves}
            shuffled = position
            for seat, _ in rng.sample(moves, len(moves)):
                keys = {each: asked.key for each, asked in questions(GAME, shuffled.state).items() if each != seat}
                shuffled = play(GAME, shuffled, left[seat].pop(0), seat)
                if shuffled.state.phase == "choose":
                    assert {each: GAME.ask(shuffled.state, each).key for each in keys} == keys
            assert (shuffled.state, shuffled.events) == (closed.state, closed.events)
        rewards += sum(event["type"] == "rewarded" for event in plain(closed.events))
        position = closed
    assert rewards >= 7


def most_pairs(printed, dice, visited):
    """Rule 4 by brute force, for a dungeon of plain and start spaces."""
    joins = {frozenset((each["id"], other)) for each in printed["spaces"] for other in each["joins"]}

    def fitting(total, visited):
        for each in printed["spaces"]:
            near = each["kind"] == "start" or any(frozenset((each["id"], other)) in joins for other in visited)
            if near and each["number"] == total and each["id"] not in visited:
                yield each["id"]

    best = {}
    for a, b, c, d in itertools.permutations(dice, 4):
        for first in fitting(a + b, visited):
            best[first] = max(best.get(first, 1), 1 + any(fitting(c + d, visited | {first})))
    return {first for first, pairs in best.items() if pairs == max(best.values())}


@pytest.mark.parametrize("seed", range(60))
def test_the_lit_spaces_are_those_that_trying_every_pairing_finds(seed):
    rng = random.Random(seed)
    rooms = [space(f"r{n}", rng.randint(3, 11), joins=f"r{rng.randrange(n)}") for n in range(1, 12)]
    printed, visited = dungeon(start("r0", 7), start("s", rng.randint(3, 11)), *rooms), {"r0", f"r{rng.randint(1, 5)}"}
    game = Delve(printed, "Ana Bo")
    dice = [rng.randint(1, 6) for _ in range(5)]
    game.given(0, **dict.fromkeys(visited, 1)).given(1, **dict.fromkeys(visited, 1)).do(roll(*dice))
    assert game.lit(0) == most_pairs(printed, dice, visited)
    assert game.lit(1) == most_pairs(printed, dice[:4], visited)


@pytest.mark.parametrize("name", DUNGEONS)
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_bots_finish_the_practice_dungeons(name, players):
    for seed in range(4):
        *_, last = playout(GAME, players, seed, {"dungeon": name})
        assert GAME.result(last.state).ending == "every monster defeated"


@pytest.mark.parametrize("options", [{"mode": "box", "mark_done": True}, {"may_waive": True}, {"dungeon": DUNGEONS[1]}])
def test_a_script_that_posts_any_listed_action_of_any_seat_finishes(options):
    rng, game = random.Random(3), Story(GAME, *"ABCD", **options)
    for _ in range(10_000):
        if game.result:
            break
        seat, action = rng.choice([(seat, action) for seat in game.questions for action in game.offered(seat)])
        game.do(action, seat=seat)
    assert len(game.result["scores"]) == 4


def test_the_odds_count_every_throw():
    game = Delve(dungeon(start("a", 12), monster("rat", 9, [2], "a")), "Ana Bo")
    # Only two sixes can be used first: at least two of five dice, or of the four white ones.
    five, four = 1 - (5**5 + 5 * 5**4) / 6**5, 1 - (5**4 + 4 * 5**3) / 6**4
    active, passive = (GAME.advise(game.state, seat, "odds") for seat in range(2))
    assert (active["both_unusable"], active["with_charge"]) == (pytest.approx(1 - five), None)
    assert passive["both_unusable"] == pytest.approx(1 - four)
    assert passive["any_unusable"] == pytest.approx(1 - 6 / 6**4)  # the six orders of 6 6 1 1
    assert passive["with_charge"]["any_unusable"] == active["any_unusable"]


def test_the_odds_are_for_the_next_round_with_this_rounds_choices_made():
    game = Delve(dungeon(start("a", 6)), "Ana Bo").do(roll(*THREES)).do(mark("a"), seat=1)
    assert GAME.advise(game.state, 1, "odds") == {
        "active": True,
        "any_unusable": 1,
        "both_unusable": 1,
        "with_charge": None,
    }
