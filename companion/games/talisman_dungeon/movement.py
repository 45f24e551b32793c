"""Rules 2 and 8: the move, and secret doors."""

from msgspec.structs import replace

from companion.engine import Action, IllegalAction, Seat, Step

from .encounter import arrive
from .events import Did, Rolled, TriedDoor
from .moves import Corridor, Discover, Entrance, Visit
from .rooms import add_room
from .state import CORRIDOR, ENTRANCE, Delve

_NEED_NO_ROLL = ("thief", "master thief", "ninja", "assassin")


def roll(delve: Delve, die: int) -> Step[Delve]:
    after = replace(delve.with_hero(delve.turn, anew=False), phase="move", move=die)
    return (try_door(after) if shut_in(delve) else Step(after)).after(Rolled(delve.turn, die))


def shut_in(delve: Delve) -> bool:
    """Rule 8: a secret door is one from both sides. On a real board, the player says when one is in the way."""
    return delve.mapped and delve.here.secret and delve.door_to is None


def within_reach(delve: Delve) -> list[Action]:
    """Where the roll can end in a pack's own dungeon: one corridor, with each room a step off it.

    No space is entered twice, so a move goes one way. A room or the Entrance ends it early.
    """
    hero = delve.hero
    left = delve.move - (hero.at >= 0)
    length = max(room.steps for room in delve.rooms)
    rooms = [Visit(at) for at, room in enumerate(delve.rooms) if at != hero.at and abs(room.steps - hero.depth) < left]
    depths = [depth for depth in dict.fromkeys((hero.depth + left, hero.depth - left)) if 1 <= depth <= length]
    entrance = [Entrance()] if hero.at != ENTRANCE and hero.depth <= left else []
    return [*rooms, *map(Corridor, depths), *entrance]


def visit(delve: Delve, at: int) -> Step[Delve]:
    if not 0 <= at < len(delve.rooms):
        raise IllegalAction("There is no such room.")
    if delve.mapped and Visit(at) not in within_reach(delve):
        raise IllegalAction(f"A move of {delve.move} cannot end in {delve.rooms[at].name}.")
    if delve.mapped and delve.rooms[at].secret:
        return try_door(replace(delve, door_to=at))
    return arrive(delve, at, delve.rooms[at].steps)


def discover(delve: Delve, found: Discover) -> Step[Delve]:
    return arrive(add_room(delve, found.name, found.level, found.chamber, found.pin), len(delve.rooms))


def passes_doors(delve: Delve, seat: Seat) -> bool:
    hero = delve.heroes[seat]
    return hero.passes_doors or hero.character.casefold().removeprefix("the ") in _NEED_NO_ROLL


def try_door(delve: Delve) -> Step[Delve]:
    if passes_doors(delve, delve.turn):
        return _through(delve).after(Did(delve.turn, "slip-through"))
    return Step(replace(delve, phase="door"), (Did(delve.turn, "try-door"),))


def roll_for_door(delve: Delve, die: int) -> Step[Delve]:
    """Strictly under Craft, and go on. Otherwise the move ends, and that space is encountered."""
    craft = delve.trait(delve.turn, "craft")
    if die < craft:
        step = _through(delve)
    elif shut_in(delve):
        step = arrive(delve, delve.hero.at, delve.hero.depth)
    elif delve.door_to is None:
        step = Step(replace(delve, phase="move", blocked=True))
    else:
        step = arrive(delve, CORRIDOR, delve.rooms[delve.door_to].steps)
    return step.after(TriedDoor(delve.turn, die, craft))


def _through(delve: Delve) -> Step[Delve]:
    if delve.door_to is None:
        return Step(replace(delve, phase="move"))
    return arrive(delve, delve.door_to, delve.rooms[delve.door_to].steps)
