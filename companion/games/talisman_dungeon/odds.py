"""Exact odds of a fight and of a secret door."""

from companion.engine import Model, Seat

from .combat import sides
from .movement import passes_doors
from .state import Delve, Fight

_FACES = range(1, 7)


class Odds(Model, frozen=True):
    """Throws out of `of` that win, tie and lose."""

    win: int
    stand_off: int
    lose: int
    of: int


def contest(lead: int, dice: tuple[int, int] = (0, 0)) -> Odds:
    """For a side that leads by this much before the dice. A die that is already thrown stays as it is."""
    own, other = ([die] if die else _FACES for die in dice)
    margins = [lead + first - second for first in own for second in other]
    return Odds(sum(each > 0 for each in margins), margins.count(0), sum(each < 0 for each in margins), len(margins))


def of_fight(delve: Delve, fight: Fight) -> Odds:
    own, other = sides(delve, fight)
    return contest(own.before_the_die - other.before_the_die, fight.dice)


def of_door(delve: Delve, seat: Seat) -> Odds:
    passing = sum(passes_doors(delve, seat) or face < delve.trait(seat, "craft") for face in _FACES)
    return Odds(passing, 0, 6 - passing, 6)
