"""Rules 3, 6, 7 and 11: which pairs each room of a sheet would take."""

from functools import lru_cache
from typing import NamedTuple

from .dice import DOUBLES, Value, making
from .map import Map, Marks, Room
from .pack import SUMS, Printed

_MAKING = {total: making(total) for total in SUMS}


class Targets(NamedTuple):
    #: The rooms that one pair can mark, and the armoured monsters, which take both.
    single: dict[Room, frozenset[Value]]
    armoured: dict[Room, frozenset[Value]]
    by_torch: list[Room]


def number_in(map_: Map, numbers: tuple[int, ...], room: Room) -> Printed | None:
    """A space's printed number, or the one that the player wrote in it."""
    printed = map_.spaces[room].number
    if printed == "own" and (place := map_.unnumbered.index(room)) < len(numbers):
        return numbers[place]
    return printed


def live_numbers(map_: Map, marks: Marks, numbers: tuple[int, ...], monster: Room) -> set[int]:
    woken = (number_in(map_, numbers, room) for room in map_.wakers[monster] if marks[room])
    return {*map_.monsters[monster].live, *(number for number in woken if isinstance(number, int))}


@lru_cache(maxsize=256)
def targets(map_: Map, marks: Marks, numbers: tuple[int, ...]) -> Targets:
    near = map_.within_reach(marks)
    found = Targets({}, {}, [])
    for room in sorted(near.union(start for start in map_.of_kind("start") if not marks[start])):
        if room in map_.spaces:
            found.single[room] = _taken_by_space(map_, numbers, room)
        else:
            kind = found.armoured if map_.monsters[room].armoured else found.single
            kind[room] = making(*live_numbers(map_, marks, numbers, room))
        if room in near and room in found.single:
            found.by_torch.append(room)
    return found


def _taken_by_space(map_: Map, numbers: tuple[int, ...], room: Room) -> frozenset[Value]:
    number = number_in(map_, numbers, room)
    if not isinstance(number, int):
        return DOUBLES if number == "doubles" else frozenset()
    return _MAKING[number] & DOUBLES if map_.spaces[room].kind == "fist" else _MAKING[number]
