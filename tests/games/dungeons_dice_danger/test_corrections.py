"""Mending a game without undoing it, and refusing a state that makes no sense."""

import pytest

from companion.engine import IllegalAction, Stale, changed, plain
from companion.games.dungeons_dice_danger import GAME
from tests.games.dungeons_dice_danger.sheets import Delve, dungeon, mark, monster, space, start
from tests.support.playing import roll

THREES = (3, 3, 3, 3, 3)
LAIR = dungeon(start("a", 6), space("b", 6, "gem", "a"), start("c", 2), monster("rat", 2, [6], "a"), endless=False)


def test_a_space_marked_by_mistake_rounds_ago_is_cleared_and_takes_its_gem_with_it():
    game = Delve(LAIR).round(THREES, "a b").round((1, 1, 1, 1, 1), "c")
    assert (game.given(b=0).gems, game.marks("c"), game.view["round"]) == ([0], 1, 2)


def test_two_phones_cannot_amend_the_same_room_from_the_same_value():
    amend = {"type": "amend", "player": 0, "space": "rat", "old": 0, "new": 1}
    game = Delve(LAIR).do(amend)
    with pytest.raises(Stale):
        game.do(amend)
    for wrong in ({"player": -1}, {"space": "nowhere"}, {"old": 1, "new": 3}):
        with pytest.raises(IllegalAction):
            game.do(amend | wrong)


def test_a_misread_die_takes_back_only_the_choices_that_it_made_illegal():
    game = Delve(LAIR, "Ana Bo Cy").do(roll(*THREES)).do(mark("a"), mark("b"), seat=1)
    game.correct("dice.0", 5)
    assert (game.marks("a", 1), game.marks("b", 1), game.waiting) == (1, 0, [0, 1, 2])


@pytest.mark.parametrize("rounds", [0, 1, 2])
def test_between_rounds_the_player_who_is_named_rolls_next(rounds):
    game = Delve(dungeon(start("a", 12)), "Ana Bo Cy")
    for _ in range(rounds):
        game.round(THREES, "", "", "")
    for seat in (2, 0, 1):
        assert game.correct("roller", seat).waiting == [seat]
    assert game.do(roll(*THREES)).view["active"] == 1


def test_in_a_round_the_free_black_die_goes_to_the_player_who_is_named_active():
    game = Delve(dungeon(start("a", 9)), "Ana Bo").do(roll(5, 1, 2, 1, 4)).correct("active", 1)
    assert (game.lit(0), game.lit(1)) == (set(), {"a"})


def test_a_correction_can_end_the_game_and_another_can_reopen_it():
    game = Delve(LAIR).given(a=1).correct("sheets.0.marks.3", 2)
    assert game.result["scores"] == (6,)
    assert (game.given(rat=1).result, game.gems) == (None, [0])


def test_a_first_reward_given_in_error_passes_on_without_more_free_damage():
    game = Delve(LAIR, "Ana Bo").given(0, rat=2).given(1, rat=2).given(0, rat=1)
    assert (game.gems, game.marks("rat", 0)) == ([0, 2], 1)
    with pytest.raises(IllegalAction, match="somebody was first"):
        game.correct("firsts.0", [])


def test_a_number_traced_wrongly_is_mended_in_mid_game():
    game = Delve(LAIR).do(roll(4, 4, 4, 4, 4)).correct("pack.dungeons.0.spaces.2.number", 8)
    assert game.lit() == {"c"}


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("active", 2),
        ("dice", (1, 2)),
        ("phase", "score"),
        ("sheets", ()),
        ("plans", ((),)),
        ("firsts", ()),
        ("firsts.0", (5,)),
        ("pack.dungeons", ()),
        ("pack.dungeons.0.spaces.0.joins", ("nowhere",)),
        ("sheets.0.marks", (0,)),
        ("sheets.0.marks.0", -1),
        ("sheets.0.marks.3", 3),
        ("sheets.0.numbers", (5,)),
        ("sheets.0.damage", 11),
        ("sheets.0.abilities", ("life", "life")),
        ("sheets.0.torches", 3),
    ],
)
def test_a_state_that_does_not_fit_its_dungeon_is_refused(path, value):
    state = Delve(LAIR, "Ana Bo").do(roll(*THREES)).state
    GAME.check(state)
    with pytest.raises(IllegalAction):
        GAME.check(changed(state, path, value))


def test_a_stored_choice_that_the_rules_forbid_counts_for_nothing():
    game = Delve(LAIR, "Ana Bo").do(roll(*THREES))
    untouched = game.view
    tampered = changed(game.do(mark("a"), seat=0).state, "plans.0.0.space", "nowhere")
    assert plain(GAME.view(tampered, frozenset({0, 1}))) == untouched
