"""The least and the most that a phase can cost, over the cards that may be drawn for its empty districts."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import product
from math import prod

from msgspec.structs import replace

from .epic_phase import Cost, Outcome, cost_of, epic_phase, rises_left
from .position import Epic, Position, with_plenty
from .symbols import UNKNOWN, meaning

#: Up to this many draws that differ are each played. Beyond it the range still holds, but may be wider than need be.
MOST_TRIED = 100
_ROOM = (UNKNOWN,) * 999


def cost_range(position: Position, empty: Sequence[int], cards: Sequence[Epic]) -> tuple[Cost, Cost]:
    """In `position`, each empty district has a stand-in that does nothing."""
    worst = _all_at_once(position, empty, cards)
    kinds = [_kinds(position, worst, district, cards) for district in empty]
    if prod(map(len, kinds)) > MOST_TRIED:
        return _bounds(position, worst)
    costs = [
        cost_of(position, epic_phase(_seated(position, empty, [alike[0] for alike in drawn]), 1))
        for drawn in product(*kinds)
        if _can_come_together(drawn)
    ]
    return Cost(*map(min, zip(*costs, strict=True))), Cost(*map(max, zip(*costs, strict=True)))


def _seated(position: Position, empty: Sequence[int], epics: Sequence[Epic]) -> Position:
    districts = list(position.districts)
    for index, epic in zip(empty, epics, strict=True):
        districts[index] = replace(districts[index], epic=epic)
    return replace(position, districts=tuple(districts))


def _can_come_together(drawn: Sequence[list[Epic]], taken: frozenset[int] = frozenset()) -> bool:
    """Whether a different card can be found for each district."""
    free = [id(card) for card in drawn[0] if id(card) not in taken] if drawn else []
    return not drawn or any(_can_come_together(drawn[1:], taken | {card}) for card in free[: len(drawn)])


def _all_at_once(position: Position, empty: Sequence[int], cards: Sequence[Epic]) -> Outcome:
    """The phase with no end to the supply, if each new Epic did all that any of the cards would do."""
    frailest = min(cards, key=lambda card: rises_left(card, position.limits))
    spaces = [1] * len(empty)
    for _ in range(len(empty) + 1):  # each pass settles how far one more of their brackets moves
        rows = [_every_deed(cards, each) for each in spaces]
        epics = [replace(frailest, slots=(*row, *_ROOM), bracket=len(row)) for row in rows]
        outcome = epic_phase(_seated(with_plenty(position), empty, epics), 1)
        spaces = [_spaces(outcome, district) for district in empty]
        if [_every_deed(cards, each) for each in spaces] == rows:
            break
    return outcome


def _spaces(outcome: Outcome, district: int) -> int:
    return sum(step.amount for step in outcome.steps if step.what == "bracket" and step.district == district)


def _deeds(card: Epic, spaces: int) -> Counter[str]:
    """What a new card does if its bracket is to move so far, with "population 2" as two of "population"."""
    deeds = Counter[str]()
    for symbol, times in ((card.slots[0], 1), (card.overflow or "population", spaces + 1 - len(card.slots))):
        deeds[symbol.rstrip(" 0123456789")] += meaning(symbol).times * max(times, 0)
    return deeds


def _every_deed(cards: Sequence[Epic], spaces: int) -> list[str]:
    most = Counter[str]()
    for card in cards:
        most |= _deeds(card, spaces)
    return list(most.elements())


def _kinds(position: Position, worst: Outcome, district: int, cards: Sequence[Epic]) -> list[list[Epic]]:
    """The cards in groups that would all do the same in this district."""
    spaces = _spaces(worst, district)
    fortified = sum(step.what == "fortify" and step.district == district for step in worst.steps)
    may_fail = fortified >= min(rises_left(card, position.limits) for card in cards)
    kinds: dict[Hashable, list[Epic]] = {}
    for card in cards:
        end = (len(card.slots), card.overflow) if spaces >= len(card.slots) else None
        rises = rises_left(card, position.limits) if may_fail else None
        kinds.setdefault((card.slots[0], end, rises), []).append(card)
    return list(kinds.values())


def _bounds(position: Position, worst: Outcome) -> tuple[Cost, Cost]:
    """Each piece that the supply lacks costs one population, and may keep a bracket from overflowing."""
    placed, limits = worst.position.districts, position.limits
    no_enforcement = max(0, sum(each.enforcement for each in placed) - limits.enforcement)
    no_barricade = max(0, sum(each.barricades for each in placed) - limits.barricades)
    most = cost_of(position, worst)
    most = most._replace(population=most.population + no_enforcement + no_barricade)
    if not no_enforcement:
        return cost_of(position, epic_phase(position, 1)), most
    standing = sum(each.enforcement for each in position.districts)
    mildest = epic_phase(replace(position, limits=replace(limits, enforcement=standing)), 1)
    unplaced = sum(step.amount for step in mildest.steps if step.why == "no-enforcement")
    least = cost_of(position, mildest)
    return least._replace(population=least.population - min(unplaced, limits.enforcement - standing)), most
