"""The chance of getting back, summed exactly over every roll."""

from fractions import Fraction
from functools import cache
from typing import Any

from msgspec.structs import replace

from companion.engine import Seat

from .state import SUBMARINE, Dive
from .turn import why_not_turn_back

ASSUMING = (
    "It assumes that the others stay where they are and keep breathing for what they carry now, "
    "and that you drop nothing and take nothing more."
)
_TOTALS = {total: Fraction(3 - abs(total - 4), 9) for total in range(2, 7)}


class _Swimmer:
    """One diver among others who hold still. `air` is always what is left after the current turn's breath."""

    def __init__(self, dive: Dive, seat: Seat) -> None:
        others = [diver for other, diver in enumerate(dive.divers) if other != seat and not diver.back]
        self._dive = dive
        self._their_breath = sum(len(diver.carrying) for diver in others)
        self._free = [space for space in range(1, len(dive.trail) + 1) if all(d.position != space for d in others)]
        self._home = cache(self._home_in)

    def rolling_up(self, position: int, load: int, air: int) -> Fraction:
        return self._home(1 + sum(space < position for space in self._free), load, air)

    def turning_next_turn(self, position: int, load: int, air: int) -> Fraction:
        return self.rolling_up(position, load, air - self._their_breath - load) if self._lasts(air) else Fraction(0)

    def diving_once_more(self, position: int, load: int, air: int) -> Fraction:
        """Roll down, take the treasure there if there is one, and turn back on the next turn."""
        deeper, chance = [position, *(space for space in self._free if space > position)], Fraction(0)
        for total, odds in _TOTALS.items():
            end = deeper[min(max(total - load, 0), len(deeper) - 1)]
            found = end != SUBMARINE and bool(self._dive.space(end))
            chance += odds * self.turning_next_turn(end, load + found, air)
        return chance

    def _lasts(self, air: int) -> bool:
        """Rule 3: there is another turn only if neither this one nor another diver's empties the tank."""
        return air - self._their_breath > 0

    def _home_in(self, steps: int, load: int, air: int) -> Fraction:
        chance = Fraction(0)
        for total, odds in _TOTALS.items():
            left = steps - max(total - load, 0)
            if left <= 0:
                chance += odds
            elif self._lasts(air):
                chance += odds * self._home(left, load, air - self._their_breath - load)
        return chance


def odds(dive: Dive, seat: Seat) -> dict[str, Any]:
    plans = [
        {"plan": plan, "label": label, "chance": float(chance), "percent": _percent(chance)}
        for plan, label, chance in _plans(dive, seat)
    ]
    return {"plans": plans, "assuming": ASSUMING}


def _plans(dive: Dive, seat: Seat) -> list[tuple[str, str, Fraction]]:
    diver, swimmer = dive.divers[seat], _Swimmer(dive, seat)
    here, load, down = diver.position, len(diver.carrying), diver.heading == "down"
    if diver.back or dive.phase not in ("roll", "search"):
        return []
    if seat == dive.turn and dive.phase == "search":
        then = ", then turn back" if down else ""
        plans = []
        if not down or load or dive.options.turn_back_empty:
            plans.append(("stay", f"Take nothing{then}", swimmer.turning_next_turn(here, load, dive.air)))
        if dive.space(here):
            plans.append(("take", f"Take it{then}", swimmer.turning_next_turn(here, load + 1, dive.air)))
        return plans
    air, has_turn = _at_next_roll(dive, seat)
    if not down:
        return [("swim-on", "Swim on", has_turn * swimmer.rolling_up(here, load, air))]
    one_more = ("one-more", "Dive for one more, then turn back", has_turn * swimmer.diving_once_more(here, load, air))
    if why_not_turn_back(replace(dive, phase="roll"), seat):
        return [one_more]
    return [("turn-now", "Turn back now", has_turn * swimmer.rolling_up(here, load, air)), one_more]


def _at_next_roll(dive: Dive, seat: Seat) -> tuple[int, bool]:
    """The air after this diver's next breath, and whether the dive lasts until then."""
    air, turn = dive.air, dive.turn
    while turn != seat:
        if air <= 0:
            return air, False
        turn = (turn + 1) % len(dive.divers)
        air -= 0 if dive.divers[turn].back else len(dive.divers[turn].carrying)
    return air, True


def _percent(chance: Fraction) -> str:
    """Only a certainty is shown as 0% or 100%."""
    if 0 < chance < Fraction(1, 100):
        return "under 1%"
    return "over 99%" if Fraction(99, 100) < chance < 1 else f"{round(100 * chance)}%"
