"""What the companion adds: dice, second thoughts, counters, memory, corrections and packs."""

import itertools
import random

import msgspec
import pytest

from companion.engine import IllegalAction, Invalid, Refusal, changed, plain, play, playout, questions
from companion.games.talisman_dungeon import GAME
from tests.games.talisman_dungeon.delves import (
    ACCEPT,
    CORRIDOR,
    GO_ON,
    LEAVE,
    LOSE,
    QUIET,
    WIN,
    enemy,
    from_pack,
    hero,
    new_room,
    pack,
    prompt,
    real_deck,
    room,
    visit,
)
from tests.support.playing import Story, roll


def fight(value=4, **options):
    return real_deck("Ana", "Bo", **options).do(*new_room(1), enemy(value))


def test_the_dice_of_a_fight_are_told_apart_by_colour_or_by_order():
    by_colour, by_order = fight(enemy_die="red"), fight()
    assert [die.colour for die in by_colour.questions[0].dice.each] == [None, "red"]
    assert prompt(by_order.do(roll(5))) == "Throw one die for the Enemy."
    assert prompt(by_colour.do(roll(5, 2))) == prompt(by_order.do(roll(2))) == "You win, 9 to 6."


def test_a_reroll_changes_one_die_and_the_odds_know_the_other():
    story = fight(enemy_die="red").do(roll(1, 4), {"type": "reroll", "die": "own"})
    assert story.view["fight"]["odds"] == {"win": 2, "stand_off": 1, "lose": 3, "of": 6}
    assert prompt(story.do(roll(6))) == "You win, 10 to 8."


@pytest.mark.parametrize("way_out", [{"type": "evade"}, ACCEPT | {"saved": True}])
def test_evading_or_a_saved_life_costs_nothing_and_the_enemy_stays(way_out):
    story = fight().do(roll(1), roll(6), way_out)
    assert (hero(story)["lives"], room(story)["strength"]["value"], story.view["turn"]) == (4, 4, 1)


def test_a_late_bonus_makes_an_answer_to_the_old_result_stale():
    story = fight().do(roll(3), roll(3))
    key = story.questions[0].key
    assert story.correct("fight.bonuses.1", 1).questions[0].key != key


@pytest.mark.parametrize("value", [1, 4, 6, 9, 10])
def test_the_odds_are_what_the_36_throws_give(value):
    outcomes = [
        prompt(fight(value, enemy_die="red").do(roll(*dice))) for dice in itertools.product(range(1, 7), repeat=2)
    ]
    counted = [sum(each.startswith(words) for each in outcomes) for words in ("You win", "A stand-off", "You lose")]
    odds = plain(GAME.advise(fight(value).state, 0, "odds"))
    assert [odds["fight"][name] for name in ("win", "stand_off", "lose")] == counted
    assert odds["door"]["win"] == 3


def test_counters_that_are_switched_off_are_left_to_the_table():
    story = real_deck("Ana", sheet={"lives": 1}, count_lives=False, count_objects=False, count_trophies=False)
    story.do(*new_room(6), enemy(3), *LOSE, *visit(0), GO_ON, *WIN, *new_room(6), enemy(3), *WIN)
    assert (hero(story)["status"], hero(story)["trophies"], story.view["phase"]) == ("in", 0, "roll")
    assert story.view["counted"] == ["gold", "followers"]
    story.do(roll(1), {"type": "entrance"}, LEAVE, {"type": "tally", "treasures": 2})
    assert story.result["scores"] == (2,)


def test_a_trade_of_trophies_says_what_it_would_lose():
    def offer(points):
        return real_deck("Ana").correct("heroes.0.trophies", points).questions[0].second.label

    assert offer(14) == "Trade 14 trophy points for 2 Strength"
    assert offer(13) == "Trade 7 trophy points for 1 Strength, and lose the other 6"


def test_with_too_much_to_carry_the_prompt_says_that_a_tap_drops():
    story = from_pack("Ana").correct("heroes.0.objects", [0, 1, 2, 3]).do(*new_room(1), *WIN)
    assert prompt(story) == "You hold 5 objects, and can carry 4. Tap one to drop."


def test_everybody_may_choose_a_character_at_once():
    story = Story(GAME, "Ana", "Bo").do({"type": "choose", "character": 1}, seat=1)
    assert (hero(story, 1)["character"], prompt(story)) == ("Ferryman", "Choose your character.")


def test_named_rooms_and_characters_go_into_the_pack_and_numbered_ones_do_not():
    story = real_deck("Ana", sheet={"name": "Monk"}).do(*new_room(4), GO_ON, *new_room(2, True), GO_ON)
    story.correct("rooms.0.name", "by the kitchen").correct("rooms.0.level", 5).correct("rooms.1.level", 3)
    assert plain(story.state.pack.rooms) == [{"name": "by the kitchen", "level": 5}]
    again = Story(GAME, "Ana", mode="box", pack=story.state.pack).do({"type": "choose", "character": 0}, *visit(0))
    assert (hero(again)["character"], prompt(again)) == ("Monk", "Draw 5 cards. Any Enemy?")
    with pytest.raises(IllegalAction, match="already called"):
        story.correct("rooms.1.name", "By The Kitchen")


def test_a_death_noticed_late_is_mended_without_undoing_turns():
    story = real_deck("Ana", "Bo", sheet={"lives": 1}).do(*new_room(1), enemy(9), *LOSE, roll(2), QUIET)
    story.correct("heroes.0.lives", 1)
    assert (hero(story)["place"], hero(story, 1)["place"], prompt(story)) == ("Room 1", "a corridor", "Roll to move.")


def test_a_sheet_corrected_to_no_lives_dies_where_it_stands():
    story = fight().correct("heroes.0.lives", 0)
    assert (hero(story)["status"], room(story)["gold"], story.view["turn"]) == ("dead", 1, 1)


def test_an_enemy_entered_by_mistake_is_changed_or_taken_back():
    story = fight(9).correct("rooms.0.strength.value", 6)
    assert story.view["fight"]["sides"][1]["trait"] == 6
    assert prompt(story.correct("rooms.0.strength.value", 0)) == "Draw 1 card. Any Enemy?"


def test_a_turn_can_begin_again_and_the_log_says_what_is_called_off():
    story = fight().correct("phase", "roll")
    assert (prompt(story), story.log[-1]) == ("Roll to move.", "Ana rolls again. Ana's fight is called off.")
    assert fight().correct("turn", 1).log[-1] == "The turn goes to Bo. Ana's fight is called off."
    assert fight().correct("heroes.0.lives", 0).log[-2:] == ["Ana is no longer in that fight.", "Bo is next."]


def test_the_turn_set_to_its_own_value_keeps_the_fight():
    assert fight().correct("turn", 0).state == fight().state


@pytest.mark.parametrize(
    ("field", "new", "told"),
    [
        ("heroes.0.gold", 3, "Ana gains 2 gold, and has 3."),
        ("heroes.1.lives", 3, "Bo loses 1 life, and has 3."),
        ("heroes.0.followers", 1, "Ana gains 1 follower, and has 1."),
        ("heroes.0.misses", 1, "Ana will miss 1 turn."),
        ("fight.bonuses.1", -1, "In this fight, the Enemy has a penalty of 1."),
        ("rooms.0.objects", 2, "“Room 1” now holds 2 objects."),
        ("rooms.0.grave", True, "“Room 1” gets a grave marker."),
        ("rooms.0.name", "Crypt", "“Room 1” is now called “Crypt”."),
        ("ended", True, "The table ends the game."),
    ],
)
def test_ordinary_play_reads_as_play(field, new, told):
    assert fight().correct(field, new).log[-1] == told


def test_between_characters_nobody_is_you():
    story = real_deck("Ana", "Bo").do(*new_room(1), GO_ON, *visit(0), {"type": "attack", "rival": 0, "trait": "craft"})
    assert prompt(story) == "Throw one die for Bo."
    assert prompt(story.do(roll(1), roll(5))) == "Ana wins, 9 to 5."
    (anas,) = (each.action for each in story.questions[1].choices if each.label == "Reroll Ana's")
    assert story.do(plain(anas)).view["fight"]["dice"] == [1, 0]
    assert story.log[-1] == "Ana has a die of the fight thrown again."


def test_what_is_picked_up_stays_on_show_until_the_next_encounter():
    story = real_deck("Ana").do(*new_room(1), GO_ON).correct("rooms.0.gold", 2).correct("rooms.0.objects", 1)
    story.do(*visit(0), GO_ON, roll(2))
    assert story.view["scene"]["picked_up"] == {"seat": 0, "objects": [None], "followers": [], "gold": 2}
    assert story.do(QUIET).view["scene"]["picked_up"] is None


def test_a_pinned_room_goes_into_the_pack_with_the_photograph():
    story = real_deck("Ana").do({"type": "photograph", "picture": "a" * 32}, *new_room(2), GO_ON, roll(1))
    story.do({"type": "discover", "level": 3, "pin": [10, 20]}, {"type": "add-room", "level": 6, "pin": [0, 0]})
    story.do({"type": "pin-room", "room": "Room 1", "pin": [5, 5]}, {"type": "pin-room", "room": "Room 3"})
    again = Story(GAME, "Bo", mode="box", pack=story.state.pack).view
    assert again["photo"] == "a" * 32
    assert {each["name"]: each["pin"] for each in again["rooms"]} == {
        "Room 1": [5, 5],
        "Room 2": [10, 20],
        "Room 3": None,
    }


def test_the_view_says_nothing_of_the_deck():
    story = from_pack("Ana", deck=[{"name": f"Rat {n}", "strength": 1} for n in range(9)]).do(roll(1), CORRIDOR)
    assert str(story.view).count("Rat") == 2, "the card drawn, in the scene and in the corridor"


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (enemy(0), "value"),
        (enemy(100), "value"),
        ({"type": "meet", "trait": "luck", "value": 1}, "trait"),
        ({"type": "discover", "level": 7}, "level"),
        ({"type": "discover", "level": 1, "name": "x" * 61}, "name"),
        ({"type": "visit", "room": -1}, "no such room"),
        ({"type": "discover", "level": 1, "pin": [0, 1001]}, "pin"),
        ({"type": "pin-room", "room": "Attic", "pin": [1, 1]}, "no room called"),
        ({"type": "photograph", "picture": "../box"}, "picture"),
        ({"type": "set-up", "hero": 7, "counter": "gold", "by": 1}, "not setting up"),
        ({"type": "enter"}, "cannot be done now"),
        (enemy(3), "cannot be done now"),
    ],
)
def test_a_bad_action_is_refused_with_its_cause(action, cause):
    with pytest.raises(Refusal, match=cause):
        real_deck("Ana").do(roll(1), action)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("turn", 1),
        ("heroes.0.at", 5),
        ("heroes.0.objects", (99,)),
        ("heroes.0.followers", (-1,)),
        ("deck", (7,)),
        ("door_to", 1),
        ("scene.at", -3),
        ("fight.rival", 0),
        ("fight", None),
        ("phase", "draw"),
        ("rooms.0.strength.cards", ()),
    ],
)
def test_a_damaged_state_does_not_pass_the_check(path, value):
    state = from_pack("Ana").do(*new_room(1)).state
    GAME.check(state)
    with pytest.raises(IllegalAction):
        GAME.check(changed(state, path, value))


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        ({"strength": 2, "craft": 2}, r'deck\[0\] \("Odd"\).strength'),
        ({}, "Strength or Craft"),
        ({"kind": "follower", "gold": 1}, r"\.gold"),
    ],
)
def test_a_card_that_makes_no_sense_is_named(card, cause):
    with pytest.raises(Invalid, match=cause):
        pack(deck=[{"name": "Odd"} | card])


def test_a_pack_with_no_treasure_plays_only_beside_a_real_deck():
    with pytest.raises(Invalid, match="has no treasure"):
        Story(GAME, "Ana", pack=pack(treasures=[]))
    assert prompt(real_deck("Ana", pack=pack(treasures=[]))) == "Roll to move."


def test_the_practice_pack_has_a_room_and_a_chamber_on_each_of_six_levels():
    kinds = {(each.level, each.chamber) for each in GAME.practice_pack.rooms}
    assert kinds == set(itertools.product(range(1, 7), (False, True)))


@pytest.mark.parametrize("mode", ["box", "full"])
def test_simulated_games_end_and_the_sensible_bot_brings_out_more(mode):
    def treasure(sensible):
        ends = [list(playout(GAME, seed % 6 + 1, seed, {"mode": mode}, sensible=sensible))[-1] for seed in range(8)]
        return sum(sum(GAME.result(end.state).scores) for end in ends)

    assert treasure(sensible=True) > 2 * treasure(sensible=False)


@pytest.mark.parametrize("seed", range(4))
def test_in_random_play_no_card_is_doubled_and_no_corridor_keeps_anything(seed):
    rng, position, content = random.Random(seed), Story(GAME, "Ana", "Bo", "Cy", seed=seed).position, GAME.practice_pack
    for _ in range(400):
        state = position.state
        spaces = (*state.rooms, state.corridor)
        objects = [card for holder in (*state.heroes, *spaces) for card in holder.objects]
        cards = [*state.deck, *(card for holder in (*state.heroes, *spaces) for card in holder.followers)]
        cards += [card for space in spaces for card in space.strength.cards + space.craft.cards + space.places]
        assert all(objects.count(card) <= content.treasures[card].copies for card in objects)
        assert all(cards.count(card) <= content.deck[card].copies for card in set(cards))
        assert not any(each.grave and each.guarded for each in state.rooms)
        if state.phase == "roll":
            assert plain(state.corridor) == {}
            assert all(len(each.objects) <= state.capacity(seat) for seat, each in enumerate(state.heroes))
        seat, question = next(each for each in questions(GAME, state).items() if each[1].waiting)
        staying = [each.action for each in question.offered if plain(each.action)["type"] not in ("leave", "retire")]
        position = play(GAME, position, rng.choice(staying), seat)
    assert msgspec.convert(plain(position.state), GAME.state_type) == position.state
    assert any(each.grave or each.guarded for each in position.state.rooms)
