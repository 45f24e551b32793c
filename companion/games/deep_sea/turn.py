"""Rules 3 to 6: one diver's turn."""

from msgspec.structs import replace

from companion.engine import IllegalAction, Seat, Step

from .moves import Breathed, DiveEnded, Dropped, Stayed, Swam, Took, TurnedBack
from .state import BLANK, SUBMARINE, Dive, Treasure
from .surfacing import next_reveal


def begin_turn(dive: Dive, seat: Seat) -> Step[Dive]:
    """Rule 3: one air for each thing carried."""
    used = len(dive.divers[seat].carrying)
    after = replace(dive, phase="roll", turn=seat, turns=dive.turns + 1, air=dive.air - used)
    return Step(after, (Breathed(seat, used, after.air),) if used else ())


def end_turn(dive: Dive) -> Step[Dive]:
    """Rules 3 and 7: the next diver who is still out goes on, unless the air is gone or all are back."""
    seats = len(dive.divers)
    out = [seat % seats for seat in range(dive.turn + 1, dive.turn + 1 + seats) if not dive.divers[seat % seats].back]
    if out and dive.air > 0:
        return begin_turn(dive, out[0])
    return next_reveal(dive).after(DiveEnded(dive.number, tuple(sorted(out))))


def why_not_turn_back(dive: Dive, seat: Seat) -> str | None:
    """Rule 4: once a dive, before the roll, with treasure in hand or nowhere deeper to go."""
    diver, name = dive.divers[seat], dive.names[seat]
    if dive.phase != "roll":
        return "Turning back comes before the roll."
    if diver.heading != "down":
        return f"{name} has already turned back."
    if diver.carrying or not dive.free_spaces(seat, "down"):
        return None
    if diver.position == SUBMARINE:
        return f"{name} has not left the submarine yet."
    return None if dive.options.turn_back_empty else f"{name} carries nothing, and so cannot turn back yet."


def turn_back(dive: Dive, seat: Seat) -> Step[Dive]:
    if reason := why_not_turn_back(dive, seat):
        raise IllegalAction(reason)
    return Step(dive.with_diver(seat, heading="up"), (TurnedBack(seat),))


def swim(dive: Dive, seat: Seat, dice: tuple[int, ...]) -> Step[Dive]:
    """Rule 5: the roll less the load, over free spaces only."""
    diver = dive.divers[seat]
    reach = max(0, sum(dice) - len(diver.carrying))
    ahead = dive.free_spaces(seat, diver.heading) + ([SUBMARINE] if diver.heading == "up" else [])
    path = ahead[:reach]
    position = path[-1] if path else diver.position
    home = diver.heading == "up" and position == SUBMARINE
    jumped = max(0, abs(position - diver.position) - len(path))
    swam = Swam(seat, dice, len(diver.carrying), len(path), jumped, position, home)
    after = replace(dive.with_diver(seat, position=position), phase="search", last_roll=dice, between=())
    if home:
        after = replace(after.with_diver(seat, heading="back"), last_back=seat)
    return offer_search(after).after(swam)


def offer_search(dive: Dive) -> Step[Dive]:
    """Rule 6 is skipped when staying is its only answer."""
    diver = dive.divers[dive.turn]
    if diver.position != SUBMARINE and (dive.space(diver.position) or diver.carrying):
        return Step(dive)
    return end_turn(dive)


def take(dive: Dive, seat: Seat) -> Step[Dive]:
    """Rule 6: lift the treasure unseen, and leave a blank."""
    diver = dive.divers[seat]
    found = _searched(dive, seat)
    if not found:
        raise IllegalAction(f"{dive.names[seat]} is on a blank, so there is nothing to take.")
    after = dive.with_space(diver.position, BLANK).with_diver(seat, carrying=(*diver.carrying, found))
    return end_turn(after).after(Took(seat, found))


def drop(dive: Dive, seat: Seat, index: int) -> Step[Dive]:
    """Rule 6: put one carried thing on a blank."""
    diver, name = dive.divers[seat], dive.names[seat]
    if _searched(dive, seat):
        raise IllegalAction(f"{name} is on a treasure, and can only drop on a blank.")
    if not 0 <= index < len(diver.carrying):
        raise IllegalAction(f"What {name} carries is numbered from 0 to {len(diver.carrying) - 1}.")
    treasure = diver.carrying[index]
    left = diver.carrying[:index] + diver.carrying[index + 1 :]
    after = dive.with_space(diver.position, treasure).with_diver(seat, carrying=left)
    return end_turn(after).after(Dropped(seat, treasure, diver.position))


def stay(dive: Dive, seat: Seat) -> Step[Dive]:
    """Rule 6: do nothing."""
    _searched(dive, seat)
    return end_turn(dive).after(Stayed(seat))


def _searched(dive: Dive, seat: Seat) -> Treasure:
    if dive.phase != "search":
        raise IllegalAction("Taking, dropping and staying come after the roll.")
    return dive.space(dive.divers[seat].position)
