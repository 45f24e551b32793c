"""Looking over a pack: what makes a dungeon unplayable, and what is probably a slip of the tracing."""

from collections.abc import Iterator

from companion.engine import Invalid, count, listed

from .drawing import row_and_column, space_name
from .map import Map, Room, map_of
from .pack import SUMS, Dungeon, Dungeons, Monster, Space


def check_pack(pack: Dungeons) -> list[str]:
    for index, dungeon in enumerate(pack.dungeons):
        if fault := next(faults(dungeon), None):
            raise Invalid(f'The pack, dungeons[{index}] ("{dungeon.name}").{fault}')
    return [f"{dungeon.name}: {warning}" for dungeon in pack.dungeons for warning, _ in warnings(dungeon)]


def faults(dungeon: Dungeon) -> Iterator[str]:
    """What the rules could make no sense of, each as `field: cause`."""
    ids = {each.id for each in dungeon.spaces} | {each.id for each in dungeon.monsters}
    seen: set[str] = set()
    for field in ("spaces", "monsters"):
        rooms: tuple[Space | Monster, ...] = getattr(dungeon, field)
        for index, room in enumerate(rooms):
            where = f'{field}[{index}] ("{room.id}")'
            if room.id in seen:
                yield f"{where}.id: an earlier space or monster has that id."
            seen.add(room.id)
            for other in room.joins:
                if other == room.id or other not in ids:
                    yield f'{where}.joins: no other space or monster has the id "{other}".'
            if isinstance(room, Space) and (fault := _number_fault(room)):
                yield f"{where}.number: {fault}"
            if isinstance(room, Monster) and room.boss and room.hurts_boss:
                yield f"{where}.hurts_boss: a boss cannot hurt itself."
    if sum(space.number == "own" for space in dungeon.spaces) > len(SUMS):
        yield f"spaces: at most {len(SUMS)} can be numbered by the player, as each takes a different number."


def _number_fault(space: Space) -> str | None:
    if space.kind == "note":
        return None if space.number is None else "a note is marked by hand, so it has no number."
    if space.number is None:
        return "missing. Only a note has no number."
    if space.kind == "fist" and space.number != "doubles" and space.number not in SUMS[::2]:
        return "a fist needs its number as a double, so the number must be even."
    if space.kind in ("activating", "beacon") and space.number == "doubles":
        return "a space that makes a number live must have a number."
    if space.kind == "beacon" and space.number == "own":
        return "a beacon must have a printed number."
    return None


def unplayable(dungeon: Dungeon) -> str | None:
    """A tracing may be saved half done, but not played."""
    if not any(space.kind == "start" for space in dungeon.spaces):
        return "it has no start space."
    if not dungeon.monsters:
        return "it has no monster."
    return None if len(dungeon.life) > 1 else "its life boxes are not filled in. Copy them from your sheet."


def warnings(dungeon: Dungeon) -> Iterator[tuple[str, list[str]]]:
    """Each warning, with the ids of the rooms that it is about."""
    map_ = map_of(dungeon)
    if reason := unplayable(dungeon):
        yield f"It cannot be played yet: {reason}", []
    reached = _reachable(map_)
    if lost := sorted(map_.spaces.keys() - reached, key=lambda room: row_and_column(map_, room)):
        ids = [map_.spaces[room].id for room in lost]
        yield f"{count(len(lost), 'space')} cannot be reached from a start space: {_some(map_, lost)}.", ids
    for room, monster in map_.monsters.items():
        if reached.isdisjoint(map_.beside[room]):
            yield f"{monster.name} cannot be hurt: no path leads to it.", [monster.id]
        elif room not in reached:
            yield f"{monster.name} cannot be hurt: it has no live number, and no space makes one live.", [monster.id]
        elif asleep := sorted(set(monster.dormant) - {map_.spaces[each].number for each in map_.wakers[room]}):
            yield f"No space makes {listed(asleep)} live on {monster.name}.", [monster.id]
    for room in (*map_.of_kind("activating"), *map_.of_kind("beacon")):
        if not map_.woken_by(room):
            yield f"{space_name(map_, room).capitalize()} makes its number live on no monster.", [map_.spaces[room].id]
    if dungeon.fist_race and (fists := len(map_.of_kind("fist"))) < dungeon.fist_race.fists:
        yield f"The fist race needs {count(dungeon.fist_race.fists, 'fist')}, and the map has {fists}.", []
    if dungeon.crossing_race and map_.spread(map_.starts("a"), reached.__contains__).isdisjoint(map_.starts("b")):
        yield "The crossing race needs a path from a start space on side A to one on side B.", []
    if not map_.bosses and (helpers := [monster.id for monster in dungeon.monsters if monster.hurts_boss]):
        yield "A monster's defeat hurts the boss, but no monster is the boss.", helpers


def _reachable(map_: Map) -> set[Room]:
    """The rooms that lucky dice could finish. A monster that they cannot hurt blocks the way."""
    reached: set[Room] = set()

    def passable(room: Room) -> bool:
        return room in map_.spaces or bool(map_.monsters[room].live) or not reached.isdisjoint(map_.wakers[room])

    while (further := map_.spread((*map_.of_kind("start"), *map_.of_kind("note")), passable)) != reached:
        reached = further
    return reached


def _some(map_: Map, rooms: list[Room]) -> str:
    names = [space_name(map_, room) for room in rooms]
    return "; ".join(names if len(names) <= 3 else [*names[:2], f"and {len(names) - 2} more"])
