"""What the table may correct, and what must hold afterwards."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import combinations_with_replacement
from typing import Any

from msgspec.structs import replace

from companion.engine import Action, Field, IllegalAction, ListOf, Number, OneOf, Seat, Slip, Step

from .moves import Stay, Take, TookEarlier
from .state import BLANK, CHIPS_A_LEVEL, COPIES_OF_A_VALUE, DIVES, FULL_AIR, LEVELS, STACK, SUBMARINE, Dive, level_of
from .surfacing import next_reveal
from .turn import end_turn, offer_search
from .words import treasure

_CHIPS = CHIPS_A_LEVEL * len(LEVELS)
_HEADINGS = OneOf((("down", "going down"), ("up", "coming up"), ("back", "back in the submarine")))
_PHASES = OneOf((("roll", "the roll"), ("search", "take or drop"), ("reveal", "the reveal"), ("over", "game over")))
_VALUES = ListOf(tuple((value, str(value)) for value in range(16)), _CHIPS)


def fields(dive: Dive) -> Iterator[Field[Dive]]:
    names = tuple(enumerate(dive.names))
    yield Field("air", "Air", Number(-_CHIPS, FULL_AIR))
    yield Field("turn", "Whose turn", OneOf(names))
    yield Field("phase", "Next step", _PHASES)
    yield Field("number", "Dive", Number(1, DIVES))
    yield Field("last_back", "Last to get back", OneOf(((None, "nobody yet"), *names)))
    things = _treasures(dive)
    for seat, name in names:
        diver = f"divers.{seat}"
        yield Field(f"{diver}.position", "Space", Number(SUBMARINE, len(dive.trail)), name, put=partial(_place, seat))
        yield Field(f"{diver}.heading", "Direction", _HEADINGS, name, put=partial(_head, seat))
        yield Field(f"{diver}.carrying", "Carrying", ListOf(things, _CHIPS), name)
        yield Field(f"{diver}.kept", "Chips brought home", _VALUES, name)
    spaces = ListOf(((BLANK, "blank"), *things), 2 * _CHIPS)
    yield Field("trail", "Spaces", spaces, "Trail")


def slip(dive: Dive, seat: Seat, action: Action) -> Slip | None:
    """The cardboard chip was lifted, and the button said "leave it"."""
    space = dive.divers[seat].position
    if not (isinstance(action, Stay) and dive.space(space)):
        return None
    return Slip(
        TookEarlier(seat, space), Take(), f"{dive.names[seat]} took the {treasure(dive.space(space))} on space {space}"
    )


def settle(dive: Dive) -> Step[Dive]:
    """Move on, if the correction has left the current diver nothing to do."""
    if dive.phase == "search":
        return offer_search(dive)
    if dive.phase == "reveal":
        return next_reveal(dive)
    return end_turn(dive) if dive.phase == "roll" and dive.divers[dive.turn].back else Step(dive)


def check(dive: Dive) -> None:
    seats = range(len(dive.names))
    named = {dive.turn, dive.last_back or 0}
    if len(dive.divers) != len(seats) or len(dive.between) not in (0, len(seats)) or not named <= set(seats):
        raise IllegalAction("The divers do not match the seats.")
    standing: dict[int, str] = {}
    for name, diver in zip(dive.names, dive.divers, strict=True):
        if not SUBMARINE <= diver.position <= (SUBMARINE if diver.back else len(dive.trail)):
            raise IllegalAction(f"{name} would be off the trail, on space {diver.position}.")
        if diver.position in standing:
            raise IllegalAction(f"{standing[diver.position]} and {name} cannot share space {diver.position}.")
        if diver.position != SUBMARINE:
            standing[diver.position] = name
        if BLANK in diver.carrying:
            raise IllegalAction(f"{name} cannot carry a blank.")
    kept = [value for diver in dive.divers for value in diver.kept]
    for value, copies in Counter(kept).items():
        if copies > COPIES_OF_A_VALUE:
            raise IllegalAction(f"The box has only {COPIES_OF_A_VALUE} chips worth {value}.")
    face_down = (*dive.trail, *(thing for diver in dive.divers for thing in diver.carrying))
    for level, chips in Counter([*map(level_of, kept), *(level for thing in face_down for level in thing)]).items():
        if chips > CHIPS_A_LEVEL:
            raise IllegalAction(
                f"The box has only {CHIPS_A_LEVEL} chips of level {level}. First remove one from where it is now."
            )


def _treasures(dive: Dive) -> tuple[tuple[Any, str], ...]:
    """Every chip and stack, and those in play in the order that they were stacked."""
    possible = [thing for size in range(1, STACK + 1) for thing in combinations_with_replacement(LEVELS, size)]
    in_play = [thing for things in (dive.trail, *(diver.carrying for diver in dive.divers)) for thing in things]
    return tuple((thing, treasure(thing)) for thing in dict.fromkeys([*possible, *in_play]) if thing)


def _place(seat: Seat, dive: Dive, position: int) -> Dive:
    heading = dive.divers[seat].heading
    if heading != "down":
        heading = "back" if position == SUBMARINE else "up"
    return _head(seat, dive.with_diver(seat, position=position), heading)


def _head(seat: Seat, dive: Dive, heading: str) -> Dive:
    if heading != "back":
        last_back = None if dive.last_back == seat else dive.last_back
        return replace(dive.with_diver(seat, heading=heading), last_back=last_back)
    last_back = dive.last_back if dive.divers[seat].back else seat
    return replace(dive.with_diver(seat, heading=heading, position=SUBMARINE), last_back=last_back)
