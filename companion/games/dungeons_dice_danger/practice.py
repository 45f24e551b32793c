"""Two original dungeons, drawn as grids. Rooms that share part of a side are joined.

A cell is rock (`.`), part of a monster (its capital letter), or a space: its number, `=` for doubles or `?` for a
blank, and then a small letter for its kind. `!` is the note.
"""

from itertools import product
from typing import Any

from .pack import Dungeon, Dungeons, FistRace, Monster, Race, Reward, Space

_CELL = 100
_KINDS: dict[str, dict[str, Any]] = {
    "": {},
    "s": {"kind": "start"},
    "a": {"kind": "start", "side": "a"},
    "b": {"kind": "start", "side": "b"},
    "g": {"kind": "gem"},
    "o": {"kind": "gold"},
    "c": {"kind": "chest"},
    "f": {"kind": "fist"},
    "k": {"kind": "activating"},
    "l": {"kind": "beacon"},
    "r": {"kind": "rubble"},
}
_LIFE = (0, 1, 2, 3, 5, 7, 10, 13, 16, 20)

_CELLARS = """
    4a  7a  .   9a  6a  .   5a  10a
    8   .   3g  5   8   11c .   7
    6   9k  R   R   .   4k  6   9
    2f  .   R   R   7   S   S   =
    5   10  4k  .   10k S   S   8k
    .   7   .   8   6f  .   3   5g
    B   B   9k  =   .   9k  7   .
    B   B   .   K   K   K   11k 4f
    5k  12c 8k  K   K   K   .   6
    10f .   6   .   5k  9   P   P
    7   T   T   4f  10  .   P   P
    3g  T   T   8k  .   7   10k 12g
    9   6k  .   =   G   G   .   8
    .   8f  5   9k  G   G   6k  4
    7   10  .   6   .   3k  2c  9
    5b  .   8b  4b  .   .   7b  6b
"""

_LIGHTHOUSE = """
    !   .   .   K   K   K   .   2g
    .   11o ?k  K   K   K   ?k  9
    3c  8   .   6k  7r  .   5   10o
    .   5   J   J   8   A   A   6
    6s  9k  J   J   .   A   A   7s
    4o  .   10  =   9l  4k  .   8
    7   8r  .   5o  6   .   11c 5
    C   C   6k  .   8   E   E   9
    C   C   7   12g 10  E   E   .
    5k  .   4   .   5l  .   6k  4s
    8s  10o 9   7   6r  3o  8   .
    .   6   G   G   .   9   .   10o
    12c 4k  G   G   8k  W   W   7
    9   .   7   =o  .   W   W   5k
    5   3g  6   .   10  6k  .   8
    7s  .   8s  4s  9s  .   ?g  6s
"""


def _dungeon(name: str, grid: str, monsters: dict[str, dict[str, Any]], note: dict[str, Any], **rest: Any) -> Dungeon:
    cells = {
        (column, row): token
        for row, line in enumerate(grid.strip().splitlines())
        for column, token in enumerate(line.split())
        if token != "."
    }
    ids = {(x, y): token if token in monsters else f"{'abcdefgh'[x]}{y + 1}" for (x, y), token in cells.items()}
    spaces, lairs = [], []
    for room in dict.fromkeys(ids.values()):
        own = [cell for cell, each in ids.items() if each == room]
        (left, top), (right, bottom) = min(own), max(own)
        below_or_right = ((x + across, y + down) for (x, y), (across, down) in product(own, ((1, 0), (0, 1))))
        place: dict[str, Any] = {
            "id": room,
            "x": (left + right + 1) * _CELL // 2,
            "y": (top + bottom + 1) * _CELL // 2,
            "width": (right - left + 1) * _CELL,
            "height": (bottom - top + 1) * _CELL,
            "joins": tuple(dict.fromkeys(ids[cell] for cell in below_or_right if ids.get(cell, room) != room)),
        }
        token = cells[left, top]
        if token in monsters:
            lairs.append(Monster(**place, **monsters[token]))
        else:
            spaces.append(Space(**place, **(note if token == "!" else _printed(token))))
    return Dungeon(name=name, life=_LIFE, spaces=tuple(spaces), monsters=tuple(lairs), **rest)


def _printed(token: str) -> dict[str, Any]:
    number = token.rstrip("".join(_KINDS))
    return {"number": {"=": "doubles", "?": "own"}.get(number) or int(number), **_KINDS[token[len(number) :]]}


def _monster(name: str, look: str, boxes: int, live: tuple[int, ...], gems: int, **rest: Any) -> dict[str, Any]:
    rewards = {"first": Reward(gems=gems), "second": Reward(gems=1)}
    return {"name": name, "look": look, "boxes": boxes, "live": live, **rewards, **rest}


def _boss(name: str, look: str, boxes: int, live: tuple[int, ...], **rest: Any) -> dict[str, Any]:
    return _monster(name, look, boxes, live, 0, boss=True, first=Reward(gems=6, damage=2), second=Reward(), **rest)


PRACTICE = Dungeons(
    name="Practice dungeons",
    practice=True,
    dungeons=(
        _dungeon(
            "The Cheese Cellars",
            _CELLARS,
            {
                "R": _monster("Pantry Rat", "rat", 4, (6,), 2),
                "S": _monster("Fondue Blob", "slime", 4, (5,), 2),
                "B": _monster("Barrel Bat", "bat", 5, (7,), 3),
                "K": _boss("Old King Rind", "skull", 12, (6,)),
                "P": _monster("Cork Spider", "spider", 4, (8,), 3),
                "T": _monster("Blue Mould", "toadstool", 5, (9,), 3),
                "G": _monster("The Whiff", "ghost", 4, (7,), 2),
            },
            note={},
            theme="cellar",
            fist_race=FistRace(),
            crossing_race=Race(),
        ),
        _dungeon(
            "The Sunken Lighthouse",
            _LIGHTHOUSE,
            {
                "K": _boss("The Keeper", "squid", 12, (7,), dormant=(5, 9)),
                "J": _monster("Brine Jelly", "slime", 4, (8,), 2, dormant=(5, 9), hurts_boss=2),
                "A": _monster("Lamp Angler", "fish", 4, (6,), 2, dormant=(4, 9), hurts_boss=2),
                "C": _monster("Anchor Crab", "crab", 4, (7, 8), 3, dormant=(5, 6, 9), armoured=True),
                "E": _monster("Old Bosun", "skull", 5, (7,), 3, dormant=(5, 6), second=Reward(gold=2)),
                "G": _monster("Fog Wraith", "ghost", 5, (5,), 2, dormant=(4, 8, 9)),
                "W": _monster("Net Weaver", "spider", 4, (9,), 2, second=Reward(gold=1)),
            },
            note={
                "kind": "note",
                "note": "Ring the bell once you have defeated both Brine Jelly and Lamp Angler.",
                "reward": Reward(gems=1, gold=1),
            },
            theme="sea",
        ),
    ),
)
