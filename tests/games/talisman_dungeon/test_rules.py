"""Each rule and example of the rule sheet, by number."""

import pytest

from companion.engine import IllegalAction
from tests.games.talisman_dungeon.delves import (
    ACCEPT,
    CORRIDOR,
    DOOR,
    ENTRANCE,
    GO_ON,
    LEAVE,
    LOSE,
    QUIET,
    WIN,
    enemy,
    from_pack,
    hero,
    names,
    new_room,
    prompt,
    real_deck,
    room,
    visit,
)
from tests.support.playing import roll

GALLERY = [
    {"name": "Near", "steps": 1},
    {"name": "Hidden", "steps": 3, "secret": True},
    {"name": "Far", "steps": 9, "level": 2},
]
NOTHING = [{"name": "Drip", "kind": "event", "copies": 10}]


def ways(story):
    return [choice.label for choice in story.questions[0].choices]


def test_rule_1_objects_come_only_from_the_treasure_pile():
    assert "Objects and Magic Objects out of the deck" in real_deck("Ana").log[0]
    story = from_pack("Ana").do(*new_room(3))
    assert names(story.view["scene"]["cards"]) == ["Rat"] * 3
    assert names(hero(story.do(*WIN))["objects"])[0].startswith("Gem")


def test_rule_1_a_treasure_in_play_is_not_drawn_again():
    story = from_pack("Ana", treasures=[{"name": "Cup"}, {"name": "Ring"}])
    for _ in range(3):
        story.do(*new_room(1), *WIN)
    assert names(hero(story)["objects"]) == ["Cup", "Ring"]


def test_rule_2_one_die_says_how_far_to_move():
    story = real_deck("Ana")
    with pytest.raises(IllegalAction, match="takes 1 die"):
        story.do(roll(2, 2))
    assert prompt(story.do(roll(5))) == "Move 5. Where do you stop?"


def test_rule_2_a_move_goes_the_whole_way_and_enters_no_space_twice():
    story = from_pack("Ana", rooms=GALLERY, deck=NOTHING).do(roll(5), {"type": "corridor", "depth": 5}, roll(2))
    assert ways(story) == ["Corridor, on to step 7", "Corridor, back to step 3"]
    with pytest.raises(IllegalAction, match="cannot end in Far"):
        story.do({"type": "visit", "room": 2})


def test_rule_2_entering_a_room_ends_the_move_and_it_cannot_be_left_and_entered_again():
    story = from_pack("Ana", rooms=GALLERY, deck=NOTHING).do(*visit(0, die=6))
    assert hero(story)["place"] == "Near"
    assert ways(story.do(roll(4))) == ["Hidden", "Corridor, on to step 4", "Entrance"]


def test_rule_2_a_missed_turn_stays_on_the_space():
    story = real_deck("Ana", "Bo").do(*new_room(1), GO_ON).correct("heroes.0.misses", 1).do(roll(1), QUIET)
    assert (story.view["turn"], hero(story)["at"], story.log[-1]) == (1, 0, "Ana misses a turn.")
    assert story.do(roll(1), QUIET).view["turn"] == 0


def test_rule_3_a_corridor_draws_one_card_and_keeps_nothing():
    story = real_deck("Ana").do(roll(3), CORRIDOR)
    assert prompt(story) == "Draw 1 card. Any Enemy?"
    story.do(enemy(5), *LOSE, roll(1), CORRIDOR, GO_ON)
    assert (story.view["phase"], hero(story)["lives"]) == ("roll", 3)


def test_rule_3_a_win_in_a_corridor_earns_no_treasure():
    story = from_pack("Ana").do(roll(3), CORRIDOR)
    assert names(story.view["scene"]["cards"]) == ["Rat"]
    assert (hero(story.do(*WIN))["objects"], hero(story)["trophies"]) == ([], 1)


@pytest.mark.parametrize("chamber", [False, True])
@pytest.mark.parametrize("level", range(1, 7))
def test_rule_4_a_room_or_a_chamber_draws_one_card_a_level(level, chamber):
    assert prompt(real_deck("Ana").do(*new_room(level, chamber))).startswith(f"Draw {level} card")
    assert len(from_pack("Ana").do(*new_room(level, chamber)).view["scene"]["cards"]) == level


def test_rule_4_enemies_already_there_count_but_other_things_do_not():
    story = real_deck("Ana", "Bo").do(*new_room(4), enemy(3), enemy(2), *LOSE)
    story.correct("rooms.0.objects", 2).correct("rooms.0.followers", 1).do(*visit(0))
    assert prompt(story) == "Draw 2 cards. Any Enemy?"
    assert story.do(GO_ON).view["fight"]["sides"][1]["trait"] == 5


def test_rule_4_a_room_full_of_enemies_goes_straight_to_the_fight():
    story = real_deck("Ana").do(*new_room(1), enemy(6), *LOSE, *visit(0))
    assert (story.view["scene"]["due"], story.view["phase"]) == (0, "fight")


def test_rule_4_the_entrance_has_no_encounter():
    story = from_pack("Ana", "Bo").do(roll(2), ENTRANCE)
    assert (story.view["turn"], story.view["scene"]["cards"]) == (1, [])


@pytest.mark.parametrize(("level", "keep"), [(1, 1), (2, 1), (3, 1), (4, 2), (5, 2), (6, 3)])
def test_rule_5_a_room_gives_1_2_or_3_and_a_chamber_draws_its_level_and_keeps_as_many(level, keep):
    for chamber, draw in ((False, keep), (True, level)):
        story = real_deck("Ana").do(*new_room(level, chamber), enemy(2), *WIN)
        assert (story.view["scene"]["reward"], len(hero(story)["objects"])) == ([draw, keep], keep)


def test_rule_5_treasure_needs_an_enemy_defeated():
    story = real_deck("Ana").do(*new_room(2), GO_ON)
    assert (hero(story)["objects"], room(story)["grave"]) == ([], False)


def test_rule_5_treasure_needs_no_enemy_left():
    story = real_deck("Ana").do(*new_room(2), enemy(2), roll(6), roll(1), ACCEPT | {"more": True})
    story.do(enemy(3, "craft"), *LOSE)
    assert (hero(story)["objects"], room(story)["strength"]["value"], room(story)["craft"]["value"]) == ([], 0, 3)
    assert len(hero(story.do(*visit(0), GO_ON, *WIN))["objects"]) == 1


def test_rule_6_undefeated_denizens_and_dropped_items_stay_for_the_victor():
    story = real_deck("Ana", "Bo", sheet={"lives": 1}).correct("heroes.0.objects", 2)
    story.do(*new_room(1), enemy(5), *LOSE)
    assert (room(story)["strength"]["value"], len(room(story)["objects"]), room(story)["gold"]) == (5, 2, 1)
    story.do(*visit(0), *WIN)
    assert (len(hero(story, 1)["objects"]), hero(story, 1)["gold"], room(story)["objects"]) == (3, 2, [])


def test_rule_6_a_follower_and_a_place_wait_behind_an_enemy():
    deck = [
        {"name": "Ogre", "strength": 5},
        {"name": "Mule", "kind": "follower", "carry": 2},
        {"name": "Well", "kind": "place", "lives": 1},
    ]
    story = from_pack("Ana", deck=deck).do(*new_room(3), *LOSE)
    assert (names(room(story)["followers"]), hero(story)["lives"]) == (["Mule"], 3)
    story.do(*visit(0), *WIN)
    assert (hero(story)["capacity"], hero(story)["lives"], names(room(story)["places"])) == (6, 4, ["Well"])
    assert hero(story.do(*visit(0)))["lives"] == 4, "healing stops at the starting lives"


def test_rule_7_a_space_that_gave_its_treasure_has_a_grave_marker_and_gives_nothing_more():
    story = from_pack("Ana").do(*new_room(2), *WIN, *visit(0))
    assert (room(story)["grave"], story.view["scene"]["cards"], len(hero(story)["objects"])) == (True, [], 1)
    assert story.view["phase"] == "roll"


def test_rule_7_a_space_that_has_shown_no_enemy_is_drawn_for_again():
    story = from_pack("Ana", deck=[{"name": "Purse", "kind": "event", "gold": 1, "copies": 3}])
    story.do(*new_room(2), *visit(0), *visit(0))
    assert (hero(story)["gold"], room(story)["grave"]) == (1 + 6, False)


@pytest.mark.parametrize("die", range(1, 7))
def test_rule_8_and_example_craft_4_passes_a_door_on_1_to_3(die):
    story = real_deck("Ana").do(roll(4), DOOR)
    assert "3 in 6" in prompt(story)
    story.do(roll(die))
    assert prompt(story).startswith("Move 4" if die <= 3 else "The door stays shut")
    assert (DOOR in story.offered(0)) == (die <= 3)


def test_rule_8_on_a_failure_the_space_before_the_door_is_encountered():
    story = from_pack("Ana", rooms=GALLERY).do(*visit(1, die=4), roll(4))
    assert (hero(story)["place"], hero(story)["depth"], story.view["phase"]) == ("a corridor", 3, "fight")
    assert hero(story.do(*WIN, *visit(1), roll(3)))["place"] == "Hidden"


def test_rule_8_a_secret_door_is_rolled_for_on_the_way_out_too():
    story = from_pack("Ana", rooms=GALLERY, deck=NOTHING).do(*visit(1, die=4), roll(3), roll(2))
    assert prompt(story).startswith("The way out is a secret door")
    story.do(roll(4))
    assert (hero(story)["place"], story.view["phase"]) == ("Hidden", "roll")
    assert sum(line.startswith("Ana draws Drip") for line in story.log) == 2, "the room is encountered again"
    assert prompt(story.do(roll(2), roll(3))) == "Move 2. Where do you stop?"


def test_rule_8_a_move_that_is_already_past_the_way_out_goes_on():
    story = from_pack("Ana", rooms=GALLERY, deck=NOTHING).do(roll(4)).correct("heroes.0.at", 1)
    assert hero(story.do({"type": "entrance"}))["place"] == "the Entrance"


@pytest.mark.parametrize("name", ["Thief", "master thief", "NINJA", "The Assassin"])
def test_rule_8_four_characters_pass_without_a_roll(name):
    story = real_deck("Ana", sheet={"name": name, "craft": 1}).do(roll(4), DOOR)
    assert (story.view["phase"], story.log[-1]) == ("move", "Ana passes the secret door without a roll.")


def test_rule_9_the_higher_total_wins_with_bonuses():
    story = real_deck("Ana").correct("heroes.0.strength_bonus", 1).do(roll(1), CORRIDOR, enemy(7), roll(4), roll(3))
    assert prompt(story) == "You lose, 9 to 10."
    story.correct("fight.bonuses.0", 2).do(ACCEPT)
    assert story.log[-1] == "Ana wins: die 4 + 4 + 3 = 11 against die 3 + 7 = 10. The trophy is worth 7."


def test_rule_9_psychic_combat_uses_craft_and_gives_no_trophy():
    story = real_deck("Ana", sheet={"strength": 1, "craft": 6}).do(roll(1), CORRIDOR, enemy(5, "craft"))
    assert prompt(story.do(roll(2), roll(2))) == "You win, 8 to 7."
    assert hero(story.do(ACCEPT))["trophies"] == 0


def test_rule_9_objects_and_followers_add_to_a_fight():
    story = from_pack("Ana", treasures=[{"name": "Axe", "strength": 2}]).do(*new_room(1), *WIN, *new_room(1))
    assert story.view["fight"]["sides"][0]["trait"] == 6


@pytest.mark.parametrize(("dice", "lives"), [((3, 3), 4), ((3, 4), 3)])
def test_rule_9_a_tie_ends_the_turn_and_a_loss_also_costs_a_life(dice, lives):
    story = real_deck("Ana", "Bo").do(*new_room(1), enemy(4), *map(roll, dice), ACCEPT)
    assert (story.view["turn"], hero(story)["lives"], room(story)["strength"]["value"]) == (1, lives, 4)


def test_rule_9_enemies_with_one_trait_add_up_and_share_one_roll():
    deck = [{"name": "Rat", "strength": 2, "copies": 2}, {"name": "Wisp", "craft": 3}]
    story = from_pack("Ana", deck=deck).do(*new_room(3))
    fought = []
    for _ in range(2):
        fought.append((story.view["fight"]["trait"], story.view["fight"]["sides"][1]["trait"]))
        story.do(*WIN)
    assert (fought, hero(story)["trophies"], room(story)["grave"]) == ([("strength", 4), ("craft", 3)], 4, True)


@pytest.mark.parametrize(("points", "strength"), [(7, 5), (13, 5), (15, 6)])
def test_rule_9_seven_points_of_trophies_buy_1_strength_and_the_surplus_is_lost(points, strength):
    story = real_deck("Ana").correct("heroes.0.trophies", 6)
    with pytest.raises(IllegalAction, match="7 points"):
        story.do({"type": "trade"})
    story.correct("heroes.0.trophies", points).do({"type": "trade"})
    assert (hero(story)["strength"], hero(story)["trophies"]) == (strength, 0)


def test_rule_9_a_character_carries_4_objects_unless_something_says_more():
    def laden():
        return real_deck("Ana").correct("heroes.0.objects", 3).do(*new_room(4), enemy(1), *WIN)

    assert prompt(laden()) == "You hold 5 objects, and can carry 4."
    dropped, kept = laden().do({"type": "drop"}), laden().do({"type": "carry-more"})
    assert (len(hero(dropped)["objects"]), len(room(dropped)["objects"]), dropped.view["phase"]) == (4, 1, "roll")
    assert (len(hero(kept)["objects"]), kept.view["phase"]) == (5, "roll")


def test_rule_9_things_of_one_who_dies_in_a_corridor_are_lost_and_the_player_starts_anew():
    story = real_deck("Ana", sheet={"lives": 1}).correct("heroes.0.objects", 2).do(roll(1), CORRIDOR, enemy(9), *LOSE)
    assert (prompt(story), story.view["corridor"]["objects"]) == ("Your character is dead. Start anew?", [])
    story.do({"type": "enter"})
    assert (hero(story)["place"], hero(story)["lives"], hero(story)["objects"]) == ("the Entrance", 4, [])


def test_rule_3_a_death_in_a_corridor_that_is_told_at_the_next_turn_leaves_nothing_to_find():
    story = real_deck("Ana", count_lives=False).correct("heroes.0.objects", 2).do(roll(1), CORRIDOR, enemy(9), *LOSE)
    story.correct("heroes.0.status", "dead").do({"type": "enter"}, roll(1), CORRIDOR, GO_ON)
    assert (hero(story)["objects"], hero(story)["gold"]) == ([], 1)


def duel(*dice, lives=4):
    story = real_deck("Ana", "Bo", sheet={"lives": lives}).correct("heroes.0.objects", 1).do(*new_room(1), GO_ON)
    return story.do(*visit(0), {"type": "attack", "rival": 0, "trait": "strength"}, *map(roll, dice), ACCEPT)


@pytest.mark.parametrize(
    ("prize", "ana", "bo"),
    [("life", (3, 1, 1), (4, 0, 1)), ("object", (4, 0, 1), (4, 1, 1)), ("gold", (4, 1, 0), (4, 0, 2))],
)
def test_rule_9_between_characters_the_winner_takes_a_life_an_object_or_a_gold(prize, ana, bo):
    story = duel(5, 2).do({"type": "take", "prize": prize})
    assert [(each["lives"], len(each["objects"]), each["gold"]) for each in story.view["heroes"]] == [ana, bo]
    assert story.view["turn"] == 0


def test_rule_9_a_defender_who_wins_chooses_and_a_tie_gives_nothing():
    story = duel(2, 5)
    assert [action["prize"] for action in story.offered(0)] == ["life", "gold", "nothing"]
    assert story.offered(1) == []
    assert duel(3, 3).view["phase"] == "roll"


def test_rule_9_a_killer_picks_up_what_the_dead_leaves():
    story = duel(5, 2, lives=1).do({"type": "take", "prize": "life"})
    assert (hero(story)["status"], len(hero(story, 1)["objects"]), hero(story, 1)["gold"]) == ("dead", 1, 2)


def test_rule_9_only_a_character_on_the_same_space_can_be_attacked():
    with pytest.raises(IllegalAction, match="same space"):
        real_deck("Ana", "Bo").do(*new_room(1), {"type": "attack", "rival": 1, "trait": "strength"})


def test_rule_10_a_character_leaves_only_from_the_entrance():
    story = real_deck("Ana").do(roll(1), QUIET)
    with pytest.raises(IllegalAction, match="only from the Entrance"):
        story.do(LEAVE)
    assert story.do(roll(1), ENTRANCE, LEAVE).result["ending"] == "all got out"


def test_rule_10_most_treasure_wins_and_a_tie_goes_to_the_first_out():
    story = real_deck("Ana", "Bo", "Cy")
    for seat, objects in enumerate((2, 1, 2)):
        story.correct(f"heroes.{seat}.objects", objects)
    story.do(roll(1), ENTRANCE, LEAVE, LEAVE)
    assert story.result is None
    assert story.do(LEAVE).result == {"scores": (2, 1, 2), "winners": (2,), "ending": "all got out"}


def test_rule_10_the_game_ends_when_all_have_died():
    story = real_deck("Ana", sheet={"lives": 1}).do(roll(1), CORRIDOR, enemy(9), *LOSE, {"type": "retire"})
    assert story.result == {"scores": (0,), "winners": (), "ending": "all died"}


def test_rule_10_the_table_may_end_it_and_only_what_is_out_counts():
    story = real_deck("Ana", "Bo").correct("heroes.0.objects", 1).correct("heroes.1.objects", 3).do(LEAVE)
    assert story.correct("ended", True).result == {"scores": (1, 0), "winners": (0,), "ending": "the table ended it"}
    assert prompt(story.correct("ended", False)) == "Roll to move."


def test_example_a_level_5_chamber_is_5_cards_then_draw_5_treasures_and_keep_2():
    story = from_pack("Ana").do(*new_room(5, chamber=True))
    assert len(story.view["scene"]["cards"]) == 5
    first, _, third, _, _ = story.do(*WIN).offered(0)
    story.do(first, third)
    assert [card["card"] for card in hero(story)["objects"]] == [first["card"], third["card"]]
    assert story.view["phase"] == "roll"


def test_example_strength_4_against_strength_4_wins_15_and_ties_6_in_36():
    story = real_deck("Ana").do(roll(1), CORRIDOR, enemy(4))
    assert story.view["fight"]["odds"] == {"win": 15, "stand_off": 6, "lose": 15, "of": 36}
