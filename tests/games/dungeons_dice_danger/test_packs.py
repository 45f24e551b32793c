"""The pack's checks, and the practice dungeons."""

import typing

import pytest

from companion.engine import Invalid
from companion.games.dungeons_dice_danger import GAME
from tests.games.dungeons_dice_danger.sheets import Delve, dungeon, monster, pack_of, space, start
from tests.support.playing import Story

RAT = monster("rat", 2, [6], "a")


def warnings(*rooms, **rest):
    return [each["text"] for each in GAME.tools["survey"](dungeon(*rooms, endless=False, **rest))["warnings"]]


def test_the_practice_dungeons_are_of_a_real_sheets_size_and_use_everything():
    dungeons = GAME.practice_pack.dungeons
    assert [(len(each.spaces), len(each.monsters)) for each in dungeons] == [(72, 7), (71, 7)]
    spaces = [space for each in dungeons for space in each.spaces]
    monsters = [monster for each in dungeons for monster in each.monsters]
    assert {space.kind for space in spaces} == set(typing.get_args(typing.get_type_hints(type(spaces[0]))["kind"]))
    assert {"doubles", "own"} < {space.number for space in spaces}
    assert all(any(getattr(each, trait) for each in monsters) for trait in ("boss", "armoured", "hurts_boss"))
    assert all(any(getattr(each, race) for each in dungeons) for race in ("fist_race", "crossing_race"))


def test_a_dungeon_is_chosen_by_name_and_the_game_keeps_only_that_one():
    story = Story(GAME, "Ana", dungeon=" the sunken LIGHTHOUSE")
    assert [each.name for each in story.state.pack.dungeons] == ["The Sunken Lighthouse"]
    with pytest.raises(Invalid, match="It has The Cheese Cellars and The Sunken Lighthouse"):
        Story(GAME, "Ana", dungeon="Attic")


def test_a_half_traced_dungeon_can_be_saved_but_not_played():
    assert GAME.check_pack(pack_of(dungeon(endless=False))) == ["Test: It cannot be played yet: it has no start space."]
    with pytest.raises(Invalid, match="it has no monster"):
        Delve(dungeon(start("a", 2), endless=False))
    with pytest.raises(Invalid, match="life boxes are not filled in"):
        Delve(dungeon(start("a", 2), life=[20]))
    with pytest.raises(Invalid, match="no dungeon yet"):
        Story(GAME, "Ana", pack=pack_of())


def test_unreachable_spaces_and_monsters_that_cannot_be_hurt_are_warned_of():
    assert warnings(start("a", 2), RAT) == []
    assert warnings(start("a", 2), monster("rat", 2, [], "a"), space("b", 3, joins="rat"), monster("bat", 2, [4])) == [
        "1 space cannot be reached from a start space: space 3 in row 1, column 1.",
        "Rat cannot be hurt: it has no live number, and no space makes one live.",
        "Bat cannot be hurt: no path leads to it.",
    ]


def test_a_warning_names_spaces_as_fix_does():
    rooms = [start("a", 2), RAT, *(space(f"s{n}", n, "gem") | {"x": 100 * n, "y": 700 - 100 * n} for n in range(3, 7))]
    (warning,) = warnings(*rooms)
    first, second, rest = warning.removeprefix("4 spaces cannot be reached from a start space: ").split("; ")
    labels = [field.label.lower() for field in GAME.fields(Delve(dungeon(*rooms, endless=False)).state)]
    assert (first[:11], second[:11], rest) == ("gem space 6", "gem space 5", "and 2 more.")
    assert first in labels and second in labels


def test_a_monster_whose_only_activating_space_lies_behind_it_cannot_be_hurt():
    rat = monster("rat", 2, [], "a")
    assert len(warnings(start("a", 2), rat, space("key", 5, "activating", "rat"))) == 2
    assert warnings(start("a", 2), rat, space("key", 5, "activating", "rat a")) == []


def test_features_that_can_never_work_are_warned_of():
    rat = monster("rat", 2, [6], "a", dormant=[9], hurts_boss=1)
    assert warnings(start("a", 2), rat, space("key", 5, "activating", "a"), fist_race={}, crossing_race={}) == [
        "No space makes 9 live on Rat.",
        "Activating space 5 in row 1, column 1 makes its number live on no monster.",
        "The fist race needs 5 fists, and the map has 0.",
        "The crossing race needs a path from a start space on side A to one on side B.",
        "A monster's defeat hurts the boss, but no monster is the boss.",
    ]


@pytest.mark.parametrize(
    ("room", "cause"),
    [
        (space("a", 3), r'spaces\[1\] \("a"\).id: an earlier'),
        (space("b", 3, joins="zz"), 'joins: no other space or monster has the id "zz"'),
        (space("b", 3, joins="b"), "joins: no other"),
        (space("b", 13), r"spaces\[1\].number"),
        (space("b", None), "number: missing"),
        (space("b", 7, "fist"), "must be even"),
        (space("b", 7, "note"), "has no number"),
        (space("b", "doubles", "activating"), "must have a number"),
        (space("b", "own", "beacon"), "printed number"),
        (space("<b>", 7), r"spaces\[1\].id"),
        (monster("big", 31, [5]), "boxes"),
        (monster("big", 3, [5], boss=True, hurts_boss=1), "cannot hurt itself"),
    ],
)
def test_a_fault_is_refused_with_its_entry_and_field(room, cause):
    printed = dungeon(start("a", 2), room, RAT)
    with pytest.raises(Invalid, match=cause):
        pack_of(printed)
    with pytest.raises(Invalid, match=cause):
        GAME.tools["survey"](printed)
