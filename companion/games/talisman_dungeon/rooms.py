"""Naming and pinning rooms. One that the players have named or pinned goes into the pack, so the next game knows it."""

from itertools import count
from typing import Any

from msgspec.structs import asdict, replace

from companion.engine import IllegalAction, Stale, Step, changed, tidy

from .events import Photographed, Pinned
from .moves import AddRoom, PinRoom
from .pack import MOST_ROOMS, DungeonPack, Pin, Room
from .state import Delve, Space


def add_room(delve: Delve, name: str, level: int, chamber: bool, pin: Pin | None) -> Delve:
    if delve.mapped:
        raise IllegalAction("This dungeon has only the rooms of its pack.")
    if len(delve.rooms) >= MOST_ROOMS:
        raise IllegalAction(f"A dungeon has at most {MOST_ROOMS} rooms.")
    taken = {room.name.casefold() for room in delve.rooms}
    numbered = (f"{'Chamber' if chamber else 'Room'} {number}" for number in count(1))
    room = Space(next(each for each in numbered if each.casefold() not in taken), level, chamber)
    after = replace(delve, rooms=(*delve.rooms, room))
    return describe(after, len(delve.rooms), name=tidy(name)[:60] or room.name, pin=pin)


def photograph(delve: Delve, picture: str) -> Step[Delve]:
    """The pins stay where they are."""
    return Step(changed(delve, "pack.photo", picture), (Photographed(bool(picture)),))


def pin_room(delve: Delve, edit: PinRoom) -> Step[Delve]:
    for at, room in enumerate(delve.rooms):
        if room.name == edit.room and not delve.mapped:
            return Step(describe(delve, at, pin=edit.pin), (Pinned(room.name, room.level, bool(edit.pin)),))
    raise Stale(f"There is no room called “{edit.room}” on the board.")


def pin_new_room(delve: Delve, edit: AddRoom) -> Step[Delve]:
    after = add_room(delve, "", edit.level, edit.chamber, edit.pin)
    return Step(after, (Pinned(after.rooms[-1].name, edit.level, on=True),))


def describe(delve: Delve, at: int, **changes: Any) -> Delve:
    """Change a room's name, level, kind or pin."""
    old, after = delve.rooms[at], delve.with_space(at, **changes)
    new = after.rooms[at]
    if not new.name:
        raise IllegalAction("A room needs a name.")
    if sum(room.name.casefold() == new.name.casefold() for room in after.rooms) > 1:
        raise IllegalAction(f"Another room is already called “{new.name}”.")
    if delve.mapped or not (is_named(delve, old) or new.name != old.name or new.pin):
        return after
    entry, known = Room(new.name, new.level, new.chamber, new.steps, new.secret, new.pin), delve.pack.rooms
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
