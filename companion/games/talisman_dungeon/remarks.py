"""The log's sentences for ordinary play that is entered with a stepper, a tick or a line of text."""

from collections.abc import Callable

from companion.engine import count

#: One and several.
_THINGS = {
    "lives": ("life", "lives"),
    "strength": ("Strength", "Strength"),
    "craft": ("Craft", "Craft"),
    "gold": ("gold", "gold"),
    "objects": ("object", "objects"),
    "followers": ("follower", "followers"),
    "trophies": ("trophy point", "trophy points"),
}


def on_sheet(name: str, counter: str, old: int, new: int) -> str:
    if counter in _THINGS:
        change = f"{'gains' if new > old else 'loses'} {count(abs(new - old), *_THINGS[counter])}"
        return f"{name} {change}, and has {new or 'none'}."
    return {
        "strength_bonus": f"{name} now adds {new} in every combat.",
        "craft_bonus": f"{name} now adds {new} in every psychic combat.",
        "carry": f"{name} can now carry {count(new, 'object')}.",
        "misses": f"{name} will miss {count(new, 'turn') if new else 'no turn'}.",
    }[counter]


def lying(place: str, counter: str, old: int, new: int) -> str:
    return f"{place} now holds {count(new, *_THINGS[counter]) if new else f'no {_THINGS[counter][1]}'}."


def enemies(place: str, trait: str, old: int, new: int) -> str:
    return f"{place} is guarded by {trait} {new}." if new else f"{place} is no longer guarded by {trait} {old}."


def enemy_cards(place: str, trait: str, old: int, new: int) -> str:
    return f"{place} holds {count(new, f'{trait} Enemy', f'{trait} Enemies')}."


def bonus(who: str, old: int, new: int) -> str:
    size = f"a {'bonus' if new > 0 else 'penalty'} of {abs(new)}" if new else "no bonus"
    return f"In this fight, {who} has {size}."


def note(place: str, old: str, new: str) -> str:
    return f"{place} has a note: “{new}”." if new else f"{place} loses its note, “{old}”."


def renamed(old: str, new: str) -> str:
    return f"“{old}” is now called “{new}”."


def either(on: str, off: str) -> Callable[[bool, bool], str]:
    return lambda old, new: on if new else off
