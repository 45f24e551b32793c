"""The log's sentences, and the names of things."""

from collections.abc import Sequence

from companion.engine import Event, Seat, count, listed

from . import moves
from .pack import Reward

ABILITY_NAMES: dict[moves.Ability, str] = {
    "life": "3 extra life and a gem",
    "torch": "2 torches",
    "charges": "3 black die charges",
}
TOTAL_NAMES: dict[moves.Total, str] = {
    "gems": "Gems",
    "gold": "Gold",
    "boss": "Damage on the boss",
    "life": "Top empty life box",
    "boxes": "Life boxes marked",
}
_WITH: dict[moves.Using, str] = {
    "dice": "",
    "charge": ", paying a charge",
    "torch": " with a torch",
    "promise": ", with the other pair to follow",
    "hand": " by hand",
}


def named(spot: moves.Spot) -> str:
    if spot.kind == "monster":
        return spot.name
    if spot.kind == "note":
        return f"the note “{spot.name}”"
    kind = "" if spot.kind == "plain" else f"{spot.kind} "
    if isinstance(spot.number, int):
        return f"{kind}space {spot.number}"
    return f"the {'blank' if spot.number == 'own' else 'doubles'} {kind}space"


def charges_told(name: str, old: int, new: int) -> str:
    return f"{name} {'uses' if new < old else 'gains'} {count(abs(new - old), 'charge')}: {new} left."


def damage_told(name: str, old: int, new: int) -> str:
    return f"{name} {'takes' if new > old else 'rubs out'} {abs(new - old)} damage: {new} in all."


def firsts_told(name: str, old: int, new: int) -> str:
    return f"{name} {'gains' if new > old else 'gives back'} {count(abs(new - old), 'first defeat')}: {new} in all."


def death_told(name: str, was_dead: bool, dead: bool) -> str:
    return f"{name} marks the last life box, and is out." if dead else f"{name} is alive after all."


def life_told(name: str, boxes: int, old: int, new: int) -> str:
    told = f"{name} has {count(new, 'life box', 'life boxes')} marked, not {old}."
    return f"{told} {death_told(name, old == boxes, new == boxes)}" if boxes in (old, new) else told


def ending_told(had_ended: bool, ended: bool) -> str:
    return "The game is over, and the sheets are added up." if ended else "Play goes on."


def mark_label(spot: moves.Spot, using: moves.Using) -> str:
    return f"{'Hit' if spot.kind == 'monster' else 'Mark'} {named(spot)}{_WITH[using]}"


def gains(reward: Reward) -> str:
    parts = ((reward.gems, "gem", "gems"), (reward.gold, "gold", "gold"), (reward.points, "point", "points"))
    return listed(count(*part) for part in parts if part[0])


def tell(event: Event, names: Sequence[str]) -> str:
    match event:
        case moves.Began(dungeon, seat):
            return f"{f'Into {dungeon}.' if dungeon else 'Everyone takes a sheet.'} {names[seat]} rolls first."
        case moves.Wrote(seat, numbers):
            return f"{names[seat]} writes {listed(numbers)} on their sheet."
        case moves.Rolled(seat, number, white, black):
            return f"Round {number}: {names[seat]} rolls {listed(white)}, and a black {black}."
        case moves.Chose(seat, spot, using):
            return f"{names[seat]} chooses {named(spot)}{_WITH[using]}."
        case moves.Finished(seat):
            return f"{names[seat]} is done."
        case moves.TookBack(seat, True):
            return f"A choice of {names[seat]}'s no longer fits, and is taken back."
        case moves.TookBack(seat):
            return f"{names[seat]} takes back a choice."
        case moves.Marked():
            return _marked(event, names[event.seat])
        case moves.Took(seat, ability) if event.secret_of is not None:
            return f"{names[seat]} chooses {ABILITY_NAMES[ability]}."
        case moves.Took(seat, ability):
            return f"{names[seat]} takes {ABILITY_NAMES[ability]} from a chest."
        case moves.Hurt():
            return _hurt(event, names[event.seat])
        case moves.Rewarded():
            return _rewarded(event, names)
        case moves.FreeDamage(seats, monster):
            return f"{do(seats, names, 'mark')} one free damage on {monster}."
        case moves.Amended(seat, spot, old, new):
            return f"Corrected. {names[seat]}'s marks on {named(spot)} changed from {old} to {new}."
        case moves.Ended():
            return ending_told(False, True)
        case moves.Entered(seat, total, value):
            return f"{names[seat]} enters {TOTAL_NAMES[total].lower()}: {'−' * (total == 'life' and value > 0)}{value}."
        case moves.Fell(seat):
            return f"{names[seat]} died, and cannot win."
        case moves.Won(winners, score, by_tie_break):
            if not winners:
                return "Everyone has died, so nobody wins."
            who = listed(names[seat] for seat in winners) + (" wins" if len(winners) == 1 else " share the win")
            tie = ", and more life boxes marked" if by_tie_break else ""
            return f"Every monster has been defeated by somebody. {who} with {count(score, 'point')}{tie}."
    raise TypeError(event)


def do(seats: Sequence[Seat], names: Sequence[str], verb: str) -> str:
    return f"{listed(names[seat] for seat in seats)} {verb}{'s' if len(seats) == 1 else ''}"


def _marked(marked: moves.Marked, name: str) -> str:
    spot = marked.spot
    dice = " with " + listed(f"{one} + {other}" for one, other in marked.pairs) if marked.pairs else ""
    how = dice + ("" if marked.using == "promise" else _WITH[marked.using])
    if spot.kind == "monster":
        left = f"{count(marked.left, 'box', 'boxes')} left" if marked.left else "its last box"
        return f"{name} hits {spot.name}{how}: {left}."
    effects = {
        "gem": ", and gains a gem",
        "gold": ", and gains a gold",
        "fist": ", which damages every monster",
        "activating": ", which makes its number live",
        "beacon": ", which makes its number live on every monster that has it",
        "rubble": ": it needs one more mark" if marked.left else ", and clears it",
    }
    return f"{name} marks {named(spot)}{how}{effects.get(spot.kind, '')}."


def _hurt(hurt: moves.Hurt, name: str) -> str:
    why = {
        "pairs": " for an unused pair" if hurt.damage == 1 else " for two unused pairs",
        "solo": " for hurting no monster",
        "reward": " with that reward",
    }[hurt.cause]
    shielded = f", {hurt.shielded} of it on extra life" if hurt.shielded else ""
    dead = f" That marks the last life box: {name} is out." if hurt.dead else ""
    return f"{name} takes {hurt.damage} damage{why}{shielded}.{dead}"


def _rewarded(rewarded: moves.Rewarded, names: Sequence[str]) -> str:
    seats = rewarded.seats
    if rewarded.monster:
        deed = f"{do(seats, names, 'defeat')} {rewarded.prize}"
    else:
        deed = f"{do(seats, names, 'complete')} the {rewarded.prize.lower()}"
    gained = gains(rewarded.reward)
    earned = f": {gained}{' each' if len(seats) > 1 else ''}" if gained else ""
    return f"{deed} {'first' if rewarded.first else 'too'}{earned}."
