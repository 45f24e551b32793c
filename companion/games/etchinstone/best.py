"""Best play: every set, boost, soak and upgrade of a hand, cut down to the plays that no other beats."""

from collections.abc import Iterator
from itertools import combinations, permutations
from typing import NamedTuple

from .best_pair import best_pair
from .campaign import soaks
from .challenge import Challenge, challenge
from .moves import Play
from .pack import TOP_LEVEL, Colour
from .sets import may_fuse
from .state import HAND, KNOCK_OUT_DISCARDS, ActionSet, Campaign, Outcome
from .sums import decided, outcome, ways_to_play


class Merits(NamedTuple):
    """What plays are compared on. More `xp` and `levels` are better, and less of the rest.

    damage:    with the poison that it leaves
    discarded: cards lost to time and to a knock-out, and a fourth card that is not kept
    levels:    upgrades less downgrades
    """

    xp: int
    damage: int
    discarded: int
    trashed: int
    levels: int

    def beats(self, other: "Merits") -> bool:
        gains = self.xp >= other.xp and self.levels >= other.levels
        costs = self.damage <= other.damage and self.discarded <= other.discarded and self.trashed <= other.trashed
        return gains and costs and self != other


class Plan(NamedTuple):
    play: Play
    outcome: Outcome
    merits: Merits
    knocked_out: bool


class _Aftermath(NamedTuple):
    soak: tuple[int, ...]
    upgrade: tuple[int, ...]
    trashed: int
    levels: int
    knocked_out: bool = False


def best_plays(state: Campaign) -> list[Plan]:
    """One plan for each unbeaten set of merits, the most promising first."""
    facing = challenge(state)
    aftermaths: dict[tuple[int, int], list[_Aftermath]] = {}
    plans: dict[Merits, Plan] = {}
    for play, result, keeps in _distinct_plays(facing):
        stakes = (result.damage, result.xp)
        if stakes not in aftermaths:
            aftermaths[stakes] = list(_aftermaths(state, facing, result.damage, result.colour, result.xp))
        for after in aftermaths[stakes]:
            discarded = _discarded(facing, result, keeps, after.knocked_out)
            merits = Merits(result.xp, result.damage + result.poison, discarded, after.trashed, after.levels)
            if merits not in plans:
                whole = Play(play.sets, play.give_up, after.soak, after.upgrade)
                plans[merits] = Plan(whole, result, merits, after.knocked_out)
    unbeaten = [plan for plan in plans.values() if not any(other.beats(plan.merits) for other in plans)]
    return sorted(unbeaten, key=_promise, reverse=True)


def _promise(plan: Plan) -> tuple[int, int, int]:
    """A rule of thumb, which only orders the list: a level is worth three discards, and a trashed card two levels."""
    merits = plan.merits
    worth = 3 * merits.levels - 6 * merits.trashed - merits.discarded - 2 * plan.outcome.poison
    return worth, merits.xp, -merits.damage


def _distinct_plays(facing: Challenge) -> Iterator[tuple[Play, Outcome, bool]]:
    """One play for each different consequence, and whether it keeps a fourth card."""
    if facing.finale:
        sets = decided(facing, best_pair(facing))
        yield Play(sets), outcome(facing, sets), True
        return
    seen = set()
    for draft in _drafts(facing):
        for play, result in ways_to_play(facing, [draft]):
            keeps = len(draft.cards) < len(facing.hand) and not result.reserve_lost
            consequence = (result.xp, result.damage, result.time, result.poison, keeps)
            if consequence not in seen:
                seen.add(consequence)
                yield play, result, keeps


def _drafts(facing: Challenge) -> Iterator[ActionSet]:
    """Every way to place the hand. Of equal plays the first is shown, so the strongest card is kept longest."""
    weakest_first = sorted(facing.hand, key=lambda card: facing.hand[card].level)
    orders = sorted(permutations(weakest_first), key=lambda order: -facing.hand[order[-1]].level)
    for leader, element, *rest in orders:
        yield ActionSet(leader, element, booster=rest[0] if rest else None)
    for leader, element, *rest in orders:
        if rest and may_fuse(facing, element, rest[0]):
            yield ActionSet(leader, element, rest[0], rest[1] if len(facing.hand) == HAND else None)


def _discarded(facing: Challenge, result: Outcome, keeps: bool, knocked_out: bool) -> int:
    if facing.finale:
        return result.time
    from_deck = result.time + KNOCK_OUT_DISCARDS * knocked_out
    return (from_deck if facing.deck is None else min(from_deck, facing.deck)) + (knocked_out or not keeps)


def _aftermaths(
    state: Campaign, facing: Challenge, damage: int, colour: Colour | None, xp: int
) -> Iterator[_Aftermath]:
    """Rules 6 and 8: each way to soak the damage, with the most upgrades that the other cards can then have."""
    armour = {card: soaks(face, colour) for card, face in facing.hand.items()}
    frail = {card for card, face in facing.hand.items() if face.level == 1}
    if sum(armour.values()) < damage:
        yield _Aftermath((), (), len(frail), -len(armour), knocked_out=True)
        return
    thinnest_first = sorted(armour, key=armour.__getitem__)
    for size in range(1, len(armour) + 1) if damage else (0,):
        for soak in combinations(thinnest_first, size):
            # Soaking stops once no damage is left, so the last card must still be needed.
            if not damage or sum(armour[card] for card in soak[:-1]) < damage <= sum(armour[card] for card in soak):
                upgrade = _most_upgrades(state, [card for card in armour if card not in soak], xp)
                yield _Aftermath(soak, upgrade, len(frail.intersection(soak)), len(upgrade) - size)


def _most_upgrades(state: Campaign, cards: list[int], xp: int) -> tuple[int, ...]:
    """The most levels that the XP buys. Of equally many, the dearest."""
    baskets: list[tuple[tuple[int, ...], int]] = [((), 0)]
    for card in cards if xp else ():
        steps, cost, ladder = 0, 0, []
        while (level := state.levels[card] + steps) < TOP_LEVEL:
            face = state.pack.cards[card].at(level)
            if face is None or face.upgrade is None:
                break
            steps, cost = steps + 1, cost + face.upgrade
            ladder.append(((card,) * steps, cost))
        baskets += [(had + more, paid + price) for had, paid in baskets for more, price in ladder if paid + price <= xp]
    return max(baskets, key=lambda basket: (len(basket[0]), basket[1]))[0]
