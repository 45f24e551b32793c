"""Mistakes that are noticed late, mended through the API."""

import pytest

from companion.games.talisman_dungeon import GAME
from tests.games.talisman_dungeon.delves import (
    ACCEPT,
    GO_ON,
    LOSE,
    QUIET,
    THINGS,
    WIN,
    enemy,
    new_room,
    things,
    visit,
    wrong_death,
)
from tests.support.playing import roll

ENTER = {"type": "enter"}
QUIET_TURN = (roll(2), QUIET)
LEVEL_5 = {"type": "correct", "field": "rooms.0.level", "old": 2, "new": 5}


def prompt(home, game_id):
    return home.table.games.get(game_id).questions[0].prompt


@pytest.mark.parametrize(("step", "action"), [(3, {"type": "discover", "level": 5}), (None, LEVEL_5)])
def test_a_new_rooms_level_mended_from_2_to_5_draws_5_cards(home, step, action):
    game_id = home.act(home.start(GAME.id, "Ana", mode="box"), ENTER, *new_room(2))["id"]
    assert "Ana: Cards to draw is now 5, not 2." in home.amend(game_id, step, action, preview=True)["changes"]
    home.amend(game_id, step, action)
    assert prompt(home, game_id) == "Draw 5 cards. Any Enemy?"


def test_a_level_mended_after_the_room_was_cleared_and_named_gives_its_treasure(home):
    game_id = home.act(home.start(GAME.id, "Ana", mode="box"), ENTER, *new_room(2), enemy(3), *WIN, *QUIET_TURN)["id"]
    home.correct(game_id, "rooms.0.name", "Crypt")
    game = home.amend(game_id, None, LEVEL_5)
    assert len(game["view"]["heroes"][0]["objects"]) == 2
    assert home.api(f"packs/{game['pack']['id']}")["pack"]["rooms"] == [{"name": "Crypt", "level": 5}]


def test_a_wrong_death_mended_two_turns_later_gives_everything_back_but_the_new_characters_setting_up(home):
    game_id, death = wrong_death(home)
    home.act(game_id, *QUIET_TURN, ENTER, {"type": "set-up", "hero": 0, "counter": "gold", "by": 1}, *QUIET_TURN)
    home.correct(game_id, "heroes.0.gold", 4)  # the corridor's card was 2 gold
    home.act(game_id, *QUIET_TURN)
    saved = ACCEPT | {"saved": True}
    assert home.amend(game_id, death, saved, preview=True)["dropped"] == [death + 3, death + 4]
    game = home.amend(game_id, death, saved, drop=True)
    assert game["undo"].startswith("Mended: “Ana is saved from losing a life” in place of “Ana loses a life”.")
    view = game["view"]
    assert things(view["heroes"][0]) == THINGS | {"gold": THINGS["gold"] + 2}
    assert (view["rooms"][0]["objects"], view["rooms"][0]["gold"], view["turns"]) == ([], 0, 5)


@pytest.mark.parametrize(("field", "new"), [("lives", 1), ("status", "in")])
@pytest.mark.parametrize("meanwhile", [QUIET_TURN, (*visit(0), *WIN, {"type": "carry-more"})])
def test_one_who_stayed_out_comes_back_with_its_things_wherever_they_are_now(home, field, new, meanwhile):
    game_id, _ = wrong_death(home)
    home.correct(game_id, "heroes.1.objects", 2)
    home.act(game_id, *meanwhile, {"type": "retire"}, *QUIET_TURN)
    view = home.correct(game_id, f"heroes.0.{field}", new)["view"]
    assert things(view["heroes"][0]) == THINGS
    assert (view["rooms"][0]["gold"], view["heroes"][1]["gold"], view["heroes"][1]["followers"]) == (0, 1, [])
    assert len(view["heroes"][1]["objects"]) == 2 + view["rooms"][0]["grave"]


def test_a_life_taken_by_another_character_is_a_likely_slip(home):
    game_id = home.start(GAME.id, "Ana", "Bo", mode="box")
    home.act(game_id, ENTER | {"lives": 1}, *new_room(1), GO_ON, ENTER, *visit(0))
    home.act(game_id, {"type": "attack", "rival": 0, "trait": "strength"}, *WIN, {"type": "take", "prize": "life"})
    heroes = home.act(game_id, {"type": "survived", "turn": 2})["view"]["heroes"]
    assert [(each["status"], each["gold"]) for each in heroes] == [("in", 1), ("in", 1)]


def test_a_lost_fight_that_killed_nobody_is_no_likely_slip(home):
    game_id = home.act(home.start(GAME.id, "Ana", mode="box"), ENTER, *new_room(1), enemy(3), *LOSE)["id"]
    assert "did not die" not in home.http.get(f"/games/{game_id}/fix").text


def test_lives_stepped_to_none_and_back_leave_the_fight_as_it_was(home):
    game_id = home.start(GAME.id, "Ana", "Bo", mode="box")
    before = home.act(game_id, ENTER | {"lives": 1}, *new_room(1), enemy(3))["view"]
    home.correct(game_id, "heroes.0.lives", 0)
    assert home.correct(game_id, "heroes.0.lives", 1)["view"] == before
