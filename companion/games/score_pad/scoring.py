"""What dice are worth on a sheet, and the chances of the next throw."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from typing import TypeAlias

from .formulas import Known, formula
from .sheet import Group

Faces: TypeAlias = tuple[int, ...]

#: Chances are exact sums over every throw, so they are given only where there are no more different ones than this.
MOST_THROWS = 2000


def worth(text: str, dice: Iterable[int]) -> int:
    return formula(text, of_dice=True)(Known(tuple(dice)))


def less(dice: Iterable[int], gone: Iterable[int]) -> Faces | None:
    """None unless all of `gone` are among them."""
    left = Counter(dice)
    left.subtract(gone)
    return None if min(left.values(), default=0) < 0 else tuple(sorted(left.elements()))


def subsets(dice: Iterable[int], size: int) -> list[Faces]:
    return list(dict.fromkeys(combinations(sorted(dice), size)))


@lru_cache(maxsize=4096)
def set_aside(groups: tuple[Group, ...], dice: Faces) -> int:
    """The most that these sorted dice score with every one of them in a group; 0 if they cannot be."""
    best = max(0, *(worth(group.dice, dice) for group in groups)) if dice else 0
    for part in (each for size in range(1, len(dice) // 2 + 1) for each in subsets(dice, size)):
        if (first := set_aside(groups, part)) and (rest := set_aside(groups, less(dice, part) or ())):
            best = max(best, first + rest)
    return best


def best_aside(groups: tuple[Group, ...], dice: Faces, size: int | None = None) -> Faces:
    """The dice, of any number or of this one, that score most. None at all is a bust."""
    sizes = range(len(dice), 0, -1) if size is None else [size]
    scoring = (each for many in sizes for each in subsets(dice, many) if set_aside(groups, each))
    return max(scoring, key=lambda each: set_aside(groups, each), default=())


def likely_keeps(dice: Faces, size: int) -> list[Faces]:
    """Each way to keep this many, the likeliest first: dice that match, then a run, then high ones."""

    def appeal(kept: Faces) -> tuple[float, int]:
        matching = sum(seen for seen in Counter(kept).values() if seen > 1) + max(Counter(kept).values()) / 10
        is_run = len(set(kept)) == len(kept) > 2 and kept[-1] - kept[0] < len(dice)
        return max(matching, (len(kept) - (kept[-1] - kept[0]) / 10) * is_run), sum(kept)

    return sorted(subsets(dice, size), key=appeal, reverse=True)


def throws(dice: int, sides: int) -> Iterator[tuple[Faces, float]]:
    """Each different throw, with its chance; none if there are too many."""
    if math.comb(dice + sides - 1, dice) <= MOST_THROWS:
        for faces in combinations_with_replacement(range(1, sides + 1), dice):
            orders = math.factorial(dice) // math.prod(map(math.factorial, Counter(faces).values()))
            yield faces, orders / sides**dice


def chance(dice: int, sides: int, happens: Callable[[Faces], object]) -> float:
    return sum(odds for faces, odds in throws(dice, sides) if happens(faces))


@lru_cache(maxsize=256)
def most(text: str, dice: int, sides: int) -> int:
    """What a row can give at best, or 1 where that is not known."""
    return max([1, *(worth(text, faces) for faces, _ in throws(dice, sides))])
