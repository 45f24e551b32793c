"""The exact chance that the next round leaves a pair unusable."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any

from msgspec.structs import replace

from companion.engine import Seat

from .dice import pairings
from .state import Delve
from .turn import PAIRS, Turn, turn_of

_FACES = range(1, 7)


def odds(delve: Delve, seat: Seat) -> dict[str, Any]:
    """For the seat's sheet with this round's choices so far, and without torches. Each chance is from 0 to 1."""
    sheet = turn_of(delve, seat).sheet if delve.phase == "choose" else delve.sheets[seat]
    sheet = replace(sheet, torches=0)
    tallies = {False: Counter[int](), True: Counter[int]()}
    for dice, ways in _throws():
        turn = Turn(delve.map, sheet, pairings(dice), has_black=False)
        for black, tally in tallies.items():
            tally[max(turn.prospects(black).values(), default=0)] += ways
    active = seat == delve.roller
    return {
        "active": active,
        **_chances(tallies[active]),
        "with_charge": _chances(tallies[True]) if sheet.charges and not active else None,
    }


def _throws() -> Iterator[tuple[tuple[int, ...], int]]:
    """Each throw, with the number of orders in which its white dice can fall."""
    for white, ways in Counter(tuple(sorted(dice)) for dice in product(_FACES, repeat=4)).items():
        for black in _FACES:
            yield (*white, black), ways


def _chances(usable: Counter[int]) -> dict[str, float]:
    return {"any_unusable": 1 - usable[PAIRS] / usable.total(), "both_unusable": usable[0] / usable.total()}
