"""Rule 2: the ways to make two pairs from four white dice and a black one."""

from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple, TypeAlias

from companion.engine import Die, Roll

BLACK = 4
FIVE_DICE = (*(Die(colour="white", label="White"),) * 4, Die(colour="black", label="Black"))

#: All that a sheet asks of a pair: its sum, and whether its dice are equal.
Value: TypeAlias = tuple[int, bool]
DOUBLES: frozenset[Value] = frozenset((2 * face, True) for face in range(1, 7))


class Pair(NamedTuple):
    value: Value
    #: The black die, if the pair has it, comes last.
    faces: tuple[int, int]
    black: bool


class Pairing(NamedTuple):
    """Two pairs, in the order in which they are used."""

    first: Pair
    second: Pair
    black: bool


def making(*sums: int) -> frozenset[Value]:
    return frozenset((total, double) for total in sums for double in (False, True))


def faces_of(roll: Roll) -> tuple[int, ...]:
    """The white dice and then the black one, wherever the roll's colours say that it is."""
    faces = [int(face) for face in roll.dice]
    if roll.colours.count("black") == 1:
        faces.append(faces.pop(roll.colours.index("black")))
    return tuple(faces)


@lru_cache(maxsize=64)
def pairings(dice: tuple[int, ...]) -> tuple[Pairing, ...]:
    """Every pairing in both orders, those without the black die first."""
    pairs = {
        (one, other): Pair(
            (dice[one] + dice[other], dice[one] == dice[other]), (dice[one], dice[other]), other == BLACK
        )
        for one, other in combinations(range(len(dice)), 2)
    }
    found = dict.fromkeys(
        Pairing(pairs[first], pairs[second], BLACK in (first[1], second[1]))
        for first, second in permutations(pairs, 2)
        if first[0] not in second and first[1] not in second
    )
    return tuple(sorted(found, key=lambda pairing: pairing.black))


def distinct_pairings(dice: tuple[int, ...]) -> list[Pairing]:
    """One pairing for each two values, lower first. The black die shows only where the white ones cannot do as well."""
    found: dict[tuple[Value, Value], Pairing] = {}
    for pairing in pairings(dice):
        if pairing.first.value <= pairing.second.value:
            found.setdefault((pairing.first.value, pairing.second.value), pairing)
    return [found[values] for values in sorted(found)]
