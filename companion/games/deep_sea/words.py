"""The log's sentences."""

from collections.abc import Sequence

from companion.engine import Event, count, listed

from . import moves
from .state import DIVES, FULL_AIR, SUBMARINE, level_of


def treasure(levels: Sequence[int]) -> str:
    if len(levels) > 1:
        return f"stack of levels {listed(levels)}"
    return f"level {levels[0]} chip" if levels else "blank"


def tell(event: Event, names: Sequence[str]) -> str:
    match event:
        case moves.DiveBegan(number, seat, spaces):
            trail = count(spaces, "space")
            return f"Dive {number} of {DIVES} begins with {FULL_AIR} air and a trail of {trail}. {names[seat]} starts."
        case moves.Breathed(seat, used, air):
            left = f"{air} left." if air > 0 else "none is left, so this is the dive's last turn."
            return f"{names[seat]} carries {used} and breathes {used} air: {left}"
        case moves.TurnedBack(seat):
            return f"{names[seat]} turns back."
        case moves.Swam():
            return _swam(event, names[event.seat])
        case moves.Ready(number):
            return f"The trail is ready for dive {number}."
        case moves.Took(seat, levels):
            return f"{names[seat]} takes a {treasure(levels)}."
        case moves.Stayed(seat):
            return f"{names[seat]} leaves the space as it is."
        case moves.Dropped(seat, levels, space):
            return f"{names[seat]} drops a {treasure(levels)} on space {space}."
        case moves.TookLate(seat, levels, space, owed, air):
            breath = f" It has cost {owed} air since: {max(air, 0)} left." if owed else ""
            return f"Corrected. {names[seat]} took the {treasure(levels)} on space {space}.{breath}"
        case moves.DiveEnded(number, drowned):
            if not drowned:
                return f"Everyone is back, and dive {number} ends."
            return f"The air is gone, and dive {number} ends. {listed(names[s] for s in drowned)} did not get back."
        case moves.Revealed(seat, value, total):
            return f"{names[seat]} turns over a level {level_of(value)} chip worth {value}, and has {total} in all."
        case moves.Sank(seat, chips):
            return f"{names[seat]} loses {count(chips, 'chip')} to the end of the trail."
        case moves.Won(winners, score, by_tie_break, trail_empty):
            who = listed(names[seat] for seat in winners) + (" wins" if len(winners) == 1 else " share the win")
            tie = ", and the most chips of the deeper levels" if by_tie_break else ""
            return f"{'The trail is empty. ' if trail_empty else ''}{who} with {count(score, 'point')}{tie}."
    raise TypeError(event)


def _swam(swam: moves.Swam, name: str) -> str:
    rolled = f"{name} rolls {' + '.join(map(str, swam.dice))}" + (f", less {swam.load} carried," if swam.load else "")
    if swam.home:
        return f"{rolled} and is back in the submarine."
    stopped = " (no free space lies deeper)" if swam.moved < sum(swam.dice) - swam.load else ""
    if not swam.moved:
        where = "in the submarine" if swam.position == SUBMARINE else f"on space {swam.position}"
        return f"{rolled} and stays {where}{stopped}."
    jumping = f", jumping {count(swam.jumped, 'diver')}," if swam.jumped else ""
    return f"{rolled} and swims {swam.moved}{jumping} to space {swam.position}{stopped}."
