"""The practice pack, and what a pack or an imported game may not say."""

import re

import msgspec
import pytest

from companion.engine import IllegalAction, Invalid, pack_document, plain, playout, read_pack
from companion.games.reckoners import GAME


def put(document, path, value):
    *parents, last = (int(part) if part.isdigit() else part for part in path.split("."))
    holder = document
    for part in parents:
        holder = holder[part]
    holder[last] = value
    return document


def test_the_practice_pack_has_content_for_every_table():
    pack = GAME.practice_pack
    assert (len(pack.reckoners), len(pack.epics), len(pack.equipment)) == (6, 20, 20)
    assert {(board.difficulty, board.reckoners) for board in pack.boards} == {
        (difficulty, reckoners) for difficulty in ("beginner", "standard", "expert") for reckoners in range(2, 7)
    }


@pytest.mark.parametrize(
    ("path", "value", "place"),
    [
        ("epics.0.slots.1", "fortfy", 'epics[0] ("Cinderwake").slots[1]'),
        ("epics.0.health", 12, 'epics[0] ("Cinderwake").health'),
        ("epics.0.length", 2, 'epics[0] ("Cinderwake").length'),
        ("boards.1.reckoners", 2, 'boards[1] ("Beginner, 3 Reckoners").reckoners'),
        ("boards.0.base.overflow", "steelheart-base", 'boards[0] ("Beginner, 2 Reckoners").base.overflow'),
        ("equipment.0.gives", ["plan"], 'equipment[0] ("Rivet gun").gives'),
        ("reckoners.0.ability.die", "plan", 'reckoners[0] ("Wren").ability.die'),
    ],
)
def test_a_fault_names_the_entry_and_the_field(path, value, place):
    with pytest.raises(Invalid, match=re.escape(place)):
        read_pack(GAME, put(pack_document(GAME, GAME.practice_pack), path, value))


def test_a_half_entered_epic_is_a_warning():
    pack = read_pack(GAME, put(pack_document(GAME, GAME.practice_pack), "epics.0.partial", True))
    assert "leaves out 1 Epic " in GAME.check_pack(pack)[0]


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("steelheart.district", 3),
        ("steelheart.brackets.0", 7),
        ("districts.0.epic", "Nobody"),
        ("districts.0.epic", None),
        ("districts.0.enforcement", 25),
        ("districts.0.bracket", 9),
        ("team.0.district", 3),
        ("team.0.character", "Nobody"),
        ("team.0.dice.0.face", "nap"),
        ("team.0.used", [9]),
        ("team", []),
        ("offer.0", "Nothing"),
        ("unspent", {"reckoner": 5, "effects": ["plan"]}),
        ("stage", "board"),
        ("tray", 2),
        ("pack.reckoners", []),
    ],
)
def test_an_imported_game_cannot_point_at_what_is_not_there(path, value):
    state = next(position.state for position in playout(GAME, 2, 1) if position.state.stage == "spend")
    with pytest.raises((IllegalAction, Invalid)):
        GAME.check(msgspec.convert(put(plain(state), path, value), GAME.state_type))
