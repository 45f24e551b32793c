"""What action sets add up to."""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from .challenge import Challenge
from .moves import Play
from .outcome import judge
from .pack import Level
from .sets import ether_choices, unused
from .state import ActionSet, Outcome

WRONG_KIND = 1


def suits(facing: Challenge, leader: Level, ether: bool) -> bool:
    """Whether the action is of a kind that counts here. Against a slow enemy, a move does."""
    kind = leader.ether_kind if ether else leader.neutral_kind
    return kind in (facing.wants, "either") or "slow" in facing.traits


def worth(facing: Challenge, leader: Level, ether: bool) -> int:
    """Rule 3: the wrong kind of action is worth 1."""
    return (leader.ether if ether else leader.neutral) if suits(facing, leader, ether) else WRONG_KIND


def matches_terrain(facing: Challenge, leader: Level, ether: bool) -> bool:
    return ether and leader.ether_colour == facing.terrain and suits(facing, leader, ether)


def outcome(facing: Challenge, sets: Sequence[ActionSet], give_up: bool = False) -> Outcome:
    """Rules 3, 4, 7, 10 and 11: add up sets whose actions have been chosen, and judge the totals."""
    action, initiative, armoured, on_terrain = [], [], [], False
    for each in sets:
        leader, ether = facing.hand[each.leader], bool(each.ether)
        action.append(worth(facing, leader, ether))
        speed = 0 if each.element is None else facing.hand[each.element].initiative
        if each.element is not None:
            initiative.append(speed)
        if each.booster is not None:
            boost = facing.hand[each.booster].boost
            dimmed = max(boost - speed, 0) if facing.circumstance == "night" else boost
            (action if each.boost == "action" else initiative).append(dimmed)
        if ether and leader.ether_colour in facing.armour:
            armoured.append(leader.ether_colour)
        on_terrain |= matches_terrain(facing, leader, ether)
    action += [-facing.armour[colour] for colour in (dict.fromkeys(armoured) if facing.retail else armoured)]
    spare = unused(facing, sets)
    spare_boost = facing.hand[spare[0]].boost if len(spare) == 1 else None
    extra = facing.reference_boost if facing.finale and not facing.retail else spare_boost
    if on_terrain and extra:
        action.append(extra)
    return judge(facing, tuple(action), tuple(initiative), spare_boost, give_up)


def decided(facing: Challenge, sets: Sequence[ActionSet]) -> tuple[ActionSet, ...]:
    """Where the choice of action was left open, take the one that gives the higher total."""
    options = (
        [replace(each, ether=ether) for ether in ether_choices(facing, each) if each.ether in (None, ether)]
        for each in sets
    )
    return max(product(*options), key=lambda chosen: sum(outcome(facing, chosen).action))


def ways_to_play(facing: Challenge, draft: Sequence[ActionSet]) -> Iterator[tuple[Play, Outcome]]:
    """The choices left once the cards are placed: where each boost goes, and whether to give up the fourth card."""
    aimed = (
        (each, replace(each, boost="initiative")) if facing.wants == "attack" and each.booster is not None else (each,)
        for each in draft
    )
    for aims in product(*aimed):
        sets = decided(facing, aims)
        kept = outcome(facing, sets)
        yield Play(sets), kept
        if "ranged" in facing.traits and unused(facing, sets):
            given_up = outcome(facing, sets, give_up=True)
            if not given_up.struck_first:
                yield Play(sets, give_up=True), given_up
