"""Naming rooms. One that the players have named goes into the pack, so the next game knows it."""

from itertools import count
from typing import Any

from msgspec.structs import asdict, replace

from companion.engine import IllegalAction, tidy

from .pack import MOST_ROOMS, DungeonPack, Room
from .state import Delve, Space


def add_room(delve: Delve, name: str, level: int, chamber: bool) -> Delve:
    if len(delve.rooms) >= MOST_ROOMS:
        raise IllegalAction(f"A dungeon has at most {MOST_ROOMS} rooms.")
    taken = {room.name.casefold() for room in delve.rooms}
    numbered = (f"{'Chamber' if chamber else 'Room'} {number}" for number in count(1))
    room = Space(next(each for each in numbered if each.casefold() not in taken), level, chamber)
    after = replace(delve, rooms=(*delve.rooms, room))
    return describe(after, len(delve.rooms), name=tidy(name)[:60]) if tidy(name) else after


def describe(delve: Delve, at: int, **changes: Any) -> Delve:
    """Change a room's name, level or kind."""
    old, after = delve.rooms[at], delve.with_space(at, **changes)
    new = after.rooms[at]
    if not new.name:
        raise IllegalAction("A room needs a name.")
    if sum(room.name.casefold() == new.name.casefold() for room in after.rooms) > 1:
        raise IllegalAction(f"Another room is already called “{new.name}”.")
    if delve.mapped or not (is_named(delve, old) or new.name != old.name):
        return after
    entry, known = Room(new.name, new.level, new.chamber, new.steps, new.secret), delve.pack.rooms
    rooms = tuple(entry if room.name == old.name else room for room in known)
    return replace(after, pack=replace(delve.pack, rooms=rooms if entry in rooms else (*rooms, entry)))


def is_named(delve: Delve, room: Space) -> bool:
    return any(known.name == room.name for known in delve.pack.rooms)


def take_up(delve: Delve, pack: DungeonPack) -> Delve:
    """The pack's rooms keep what lies in them, and its new ones join the dungeon."""
    edited = {old.name: new for old, new in zip(delve.pack.rooms, pack.rooms, strict=False)}
    added = {room.name: room for room in pack.rooms[len(edited) :]}
    printed = [edited.get(room.name) or added.pop(room.name, None) for room in delve.rooms]
    rooms = (replace(room, **asdict(new)) if new else room for room, new in zip(delve.rooms, printed, strict=True))
    after = replace(delve, pack=pack, rooms=(*rooms, *(Space(**asdict(room)) for room in added.values())))
    if len(after.rooms) > MOST_ROOMS:
        raise IllegalAction(f"A dungeon has at most {MOST_ROOMS} rooms.")
    return after
