"""The finale's best two sets.

More attack, move or initiative never hurts. So a set's leader and element (its core) need only be compared with other
cores made of the same cards, and the boosters are simply the best of the cards left over.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, permutations, product
from typing import NamedTuple

from msgspec.structs import replace

from .challenge import Challenge
from .outcome import judge
from .pack import Colour
from .sets import ether_choices, may_fuse, required, sets_to_make
from .state import ActionSet
from .sums import matches_terrain, worth


class _Core(NamedTuple):
    value: int
    initiative: int
    #: The colour of armour that it meets, and whether it earns the journey's extra boost.
    armoured: Colour | None
    on_terrain: bool
    played: ActionSet


def best_pair(facing: Challenge) -> tuple[ActionSet, ...]:
    """The sets that bring the least damage or time, and of those the highest total."""
    wanted = sets_to_make(facing)
    by_boost = sorted(facing.hand, key=lambda card: -facing.hand[card].boost)
    aims = list(product(("action", "initiative") if facing.wants == "attack" else ("action",), repeat=wanted))
    totals: dict[tuple[int, int], tuple[tuple[_Core, ...], list[int], tuple[str, ...]]] = {}
    for groups in combinations(_cores(facing).items(), wanted):
        used = [card for cards, _ in groups for card in cards]
        if len(set(used)) < len(used):
            continue
        left = [card for card in by_boost if card not in used]
        if len(left) > wanted and any(len(cards) == 1 for cards, _ in groups):
            continue  # a card would be idle while a set has no element
        boosts = [facing.hand[card].boost for card in left]
        extra = sum(boosts[wanted : wanted + 1]) if facing.retail else facing.reference_boost
        splits = {sum(b for b, to in zip(boosts, aim, strict=False) if to == "action"): aim for aim in reversed(aims)}
        boost = sum(boosts[:wanted])
        for cores in product(*(group for _, group in groups)):
            action, initiative = _added(facing, cores, extra)
            for to_action, aim in splits.items():
                totals.setdefault((action + to_action, initiative + boost - to_action), (cores, left, aim))
    cores, left, aim = totals[min(totals, key=lambda pair: _cost(facing, *pair))]
    sets = [core.played for core in cores]
    for index, booster in enumerate(left[:wanted]):
        sets[index] = replace(sets[index], booster=booster, boost=aim[index])
    return tuple(sets)


def _added(facing: Challenge, cores: tuple[_Core, ...], extra: int) -> tuple[int, int]:
    met = [core.armoured for core in cores if core.armoured]
    armour = sum(facing.armour[colour] for colour in (set(met) if facing.retail else met))
    action = sum(core.value for core in cores) - armour + extra * any(core.on_terrain for core in cores)
    return action, sum(core.initiative for core in cores)


def _cost(facing: Challenge, action: int, initiative: int) -> tuple[int, ...]:
    result = judge(facing, (action,), (initiative,), None, False)
    return result.victory == "lost", result.damage, result.time, -action


def _cores(facing: Challenge) -> dict[frozenset[int], list[_Core]]:
    """For each group of cards, the cores made of them that no other such core outdoes."""
    groups: dict[frozenset[int], list[_Core]] = defaultdict(list)
    for played in _unboosted(facing):
        leader, group = facing.hand[played.leader], groups[frozenset(played.cards)]
        speed = facing.hand[played.element].initiative if played.element is not None and not facing.terrain else 0
        for ether in ether_choices(facing, played):
            armoured = leader.ether_colour if ether and leader.ether_colour in facing.armour else None
            on_terrain = matches_terrain(facing, leader, ether)
            core = _Core(worth(facing, leader, ether), speed, armoured, on_terrain, replace(played, ether=ether))
            if not any(_as_good(other, core) for other in group):
                group[:] = [*(other for other in group if not _as_good(core, other)), core]
    return groups


def _as_good(core: _Core, other: _Core) -> bool:
    stronger = core.value >= other.value and core.initiative >= other.initiative
    return stronger and core.armoured in (None, other.armoured) and core.on_terrain >= other.on_terrain


def _unboosted(facing: Challenge) -> Iterator[ActionSet]:
    pairs = list(permutations(facing.hand, 2))
    yield from (ActionSet(leader, element) for leader, element in pairs)
    if "element" not in required(facing):
        yield from map(ActionSet, facing.hand)
    for leader, element in pairs:
        for under in facing.hand:
            if under not in (leader, element) and may_fuse(facing, element, under):
                yield ActionSet(leader, element, under)
