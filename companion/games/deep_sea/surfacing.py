"""Rules 7 to 10: from the end of one dive to the start of the next, and the scores."""

from msgspec.structs import replace

from companion.engine import Event, IllegalAction, Result, Seat, Step, listed

from .moves import DiveBegan, Revealed, Sank, Won
from .state import DIVES, FULL_AIR, LEVELS, STACK, Dive, Diver, Haul, level_of


def next_reveal(dive: Dive) -> Step[Dive]:
    """Rule 7: each diver who is back turns their chips, in seat order."""
    for seat, diver in enumerate(dive.divers):
        if diver.back and diver.carrying:
            return Step(replace(dive, phase="reveal", turn=seat))
    return _clear_up(dive)


def level_to_reveal(dive: Dive) -> int:
    return dive.divers[dive.turn].carrying[0][0]


def reveal(dive: Dive, seat: Seat, value: int) -> Step[Dive]:
    if dive.phase != "reveal":
        raise IllegalAction("Chips are turned over when the dive has ended.")
    level = level_to_reveal(dive)
    possible = dict.fromkeys(dive.unseen(level))
    if value not in possible:
        raise IllegalAction(f"The level {level} chips still unseen are worth {listed(possible, 'or')}.")
    diver = dive.divers[seat]
    first, *others = diver.carrying
    kept = (*diver.kept, value)
    after = dive.with_diver(seat, carrying=tuple(thing for thing in (first[1:], *others) if thing), kept=kept)
    return next_reveal(after).after(Revealed(seat, value, sum(kept)))


def result(dive: Dive) -> Result:
    """Rule 10: most points, then most chips of level 4, of level 3, and so on."""
    ranks = [
        (sum(diver.kept), *(sum(level_of(value) == level for value in diver.kept) for level in reversed(LEVELS)))
        for diver in dive.divers
    ]
    winners = tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))
    return Result(tuple(rank[0] for rank in ranks), winners, "three dives" if dive.number == DIVES else "empty trail")


def _clear_up(dive: Dive) -> Step[Dive]:
    """Rules 8 and 9: lost chips sink in stacks, the trail closes up, and the next dive begins."""
    drowned = [seat for seat, diver in enumerate(dive.divers) if not diver.back]
    drowned.sort(key=lambda seat: -dive.divers[seat].position)
    lost = {seat: [level for thing in dive.divers[seat].carrying for level in thing] for seat in drowned}
    events: list[Event] = [Sank(seat, len(chips)) for seat, chips in lost.items() if chips]
    sunk = [level for chips in lost.values() for level in chips]
    stacks = [tuple(sunk[first : first + STACK]) for first in range(0, len(sunk), STACK)]
    after = replace(
        dive,
        trail=(*(thing for thing in dive.trail if thing), *stacks),
        divers=tuple(Diver(kept=diver.kept) for diver in dive.divers),
        last_back=None,
        last_roll=(),
    )
    if dive.number == DIVES or not after.trail:
        final = result(after)
        best = max(final.scores)
        won = Won(final.winners, best, final.scores.count(best) > len(final.winners), dive.number < DIVES)
        return Step(replace(after, phase="over"), (*events, won))
    first = _starter(dive, drowned)
    after = replace(after, number=dive.number + 1, air=FULL_AIR, phase="roll", turn=first, turns=dive.turns + 1)
    between = tuple(Haul(diver.back, len(lost.get(seat, ()))) for seat, diver in enumerate(dive.divers))
    return Step(replace(after, between=between), (*events, DiveBegan(after.number, first, len(after.trail))))


def _starter(dive: Dive, drowned: list[Seat]) -> Seat:
    if drowned and (dive.last_back is None or dive.options.deepest_starts):
        return drowned[0]
    return dive.turn if dive.last_back is None else dive.last_back
