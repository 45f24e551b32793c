"""What the totals bring: the victory, XP, damage and time. It serves both ways to play."""

from .challenge import Challenge
from .pack import Dragon, Enemy, Journey
from .state import Outcome, Terms, Victory


def total(terms: Terms) -> int:
    return max(sum(terms), 0)


def judge(facing: Challenge, action: Terms, initiative: Terms, reserve_boost: int | None, give_up: bool) -> Outcome:
    """`reserve_boost` is that of the fourth card, or None if the hand has none."""
    foe = facing.foe
    if isinstance(foe, Enemy):
        return _enemy(facing, foe, action, initiative, give_up)
    if isinstance(foe, Journey):
        return _journey(facing, foe, action, reserve_boost or 0)
    return _final_journey(foe, action) if facing.wants == "move" else _dragon(foe, action, initiative)


def _victory(reached: int, target: int) -> Victory:
    """Rule 5: all of it, or at least half, rounded up."""
    return "complete" if reached >= target else "narrow" if 2 * reached >= target else "defeat"


def _unpaid(facing: Challenge, time: int) -> int:
    """Retail: time that the deck cannot pay is damage."""
    return max(time - facing.deck, 0) if facing.retail and facing.deck is not None else 0


def _enemy(facing: Challenge, enemy: Enemy, attack: Terms, initiative: Terms, give_up: bool) -> Outcome:
    """Rule 5, with the abilities and circumstances of rule 12."""
    has = facing.traits
    victory = _victory(total(attack), enemy.hp)
    slower = total(initiative) < enemy.initiative
    shot = "ranged" in has and not give_up and not slower
    first, combat = slower or shot, victory != "complete"
    kinds = first + combat if enemy.damage else 0
    ambushed, frozen = first and "ambush" in has, first and "freeze" in has
    time = kinds if "hazardous" in has else 0
    poison = kinds if "poison" in has else 0
    unpaid = _unpaid(facing, time)
    effects = {"ranged": shot, "ambush": ambushed, "freeze": frozen, "hazardous": time, "poison": poison}
    return Outcome(
        victory,
        "attack",
        attack,
        enemy.hp,
        initiative,
        to_beat=enemy.initiative,
        struck_first=first,
        xp=0 if victory == "defeat" else enemy.xp,
        damage=enemy.damage * (first + ambushed + combat) + unpaid,
        colour=enemy.colour,
        time=time - unpaid,
        poison=poison,
        reserve_lost=give_up or frozen,
        effects=tuple(name for name, felt in (*effects.items(), ("out of time", unpaid)) if felt),
    )


def _journey(facing: Challenge, journey: Journey, move: Terms, reserve_boost: int) -> Outcome:
    """Rule 7, with the perils and circumstances of rule 12."""
    has = facing.traits
    climb = reserve_boost if "steep" in has else 0
    victory = _victory(total(move), journey.mp + climb)
    time = 0 if victory == "complete" else journey.time
    hurts = {
        "treacherous": int("treacherous" in has and victory != "complete"),
        "storm": time if "storm" in has else 0,
        "out of time": _unpaid(facing, time),
    }
    return Outcome(
        victory,
        "move",
        move,
        journey.mp + climb,
        xp=0 if victory == "defeat" else journey.xp,
        damage=sum(hurts.values()),
        time=time - hurts["out of time"],
        effects=tuple(name for name, felt in (("steep", climb), *hurts.items()) if felt),
    )


def _final_journey(dragon: Dragon, move: Terms) -> Outcome:
    """Rule 10: the tier reached gives the time penalty. Below the lowest, the game is lost."""
    reached = [tier for tier in dragon.journey if total(move) >= tier.at_least]
    if not reached:
        return Outcome("lost", "move", move, min(tier.at_least for tier in dragon.journey))
    tier = min(reached, key=lambda each: each.penalty)
    return Outcome("through", "move", move, tier.at_least, time=tier.penalty)


def _dragon(dragon: Dragon, attack: Terms, initiative: Terms) -> Outcome:
    """Rule 11: the tier's damage, and the initial attack if initiative is lost."""
    reached = [tier for tier in dragon.fight if total(attack) >= tier.at_least]
    first = total(initiative) < dragon.initiative
    if not reached:
        lowest = min(tier.at_least for tier in dragon.fight)
        return Outcome("lost", "attack", attack, lowest, initiative, dragon.initiative, first)
    tier = min(reached, key=lambda each: each.penalty)
    damage = tier.penalty + first * dragon.initial_attack
    return Outcome(
        "through", "attack", attack, tier.at_least, initiative, dragon.initiative, first, 0, damage, dragon.colour
    )
