"""The round, for the ear. Nothing here reads a player's choices before the round has closed."""

from collections.abc import Iterator, Sequence

from companion.engine import Event, Question, Seat, listed, spoken

from . import moves
from .dice import pairings
from .state import Delve
from .words import do


def call(delve: Delve, events: Sequence[Event]) -> str:
    hurt: dict[Seat, int] = {}
    for event in events:
        if isinstance(event, moves.Hurt) and not delve.dead(event.seat):
            hurt[event.seat] = hurt.get(event.seat, 0) + event.damage
    damage = (
        f"{do([seat for seat in hurt if hurt[seat] == amount], delve.names, 'take')} {spoken(amount)} damage."
        for amount in sorted(set(hurt.values()))
    )
    return " ".join([*damage, *(line for event in events for line in _lines(delve, event))])


def _lines(delve: Delve, event: Event) -> Iterator[str]:
    match event:
        case moves.Hurt(seat, dead=True) | moves.Fell(seat):
            yield f"{delve.names[seat]} is out."
        case moves.Rewarded(seats, prize, monster, first=True):
            deed = f"{do(seats, delve.names, 'defeat')} " if monster else f"{do(seats, delve.names, 'win')} the "
            yield f"{deed}{prize}."
        case moves.TookBack(seat, forced=True):
            yield f"{delve.names[seat]}, choose again."
        case moves.Amended(seat):
            yield f"{delve.names[seat]}'s sheet is corrected."


def cue(delve: Delve, seat: Seat, question: Question) -> str:
    roller = delve.names[delve.roller]
    if delve.phase == "score":
        if question.key == "boxes":
            return "A tie. Tap in how many life boxes you marked."
        return "The game is over. Tap in your totals."
    if delve.phase == "number":
        return "Number your blank spaces, on your phones."
    if delve.phase == "choose":
        return _sums(delve.dice)
    if not delve.round:
        return f"{roller}, roll all five dice{'' if delve.on_paper else ', then Confirm'}."
    if not delve.on_paper:
        return f"{roller}, roll."
    return _sums(delve.dice) + f" {roller} next." * (len(delve.living) > 1)


def _sums(dice: tuple[int, ...]) -> str:
    """Those of the white dice, which are everybody's. The black die makes up to twelve more pairings."""
    sums = {tuple(sorted((each.first.value[0], each.second.value[0]))) for each in pairings(dice) if not each.black}
    *others, last = [listed(map(spoken, pair)) for pair in sorted(sums)] or ["mark your sheets"]
    return (f"{', '.join(others)}, or {last}." if others else f"{last}.").capitalize()
