"""The printed sheet, which every player has a copy of: its rooms, a line for each door, and the box that holds them."""

from functools import lru_cache
from statistics import median_low

from msgspec.structs import asdict

from companion.engine import Model

from .map import Map, Room
from .moves import Spot
from .pack import Monster, Space, Theme
from .words import gains, named


class SpaceView(Space, frozen=True, kw_only=True, omit_defaults=False):
    gains: str


class MonsterView(Monster, frozen=True, omit_defaults=False): ...


class Door(Model, frozen=True):
    between: tuple[str, str]
    line: tuple[int, int, int, int]


class Drawing(Model, frozen=True):
    name: str
    theme: Theme
    life: tuple[int, ...]
    fists: int | None
    unit: int
    box: tuple[int, int, int, int]
    spaces: tuple[SpaceView, ...]
    monsters: tuple[MonsterView, ...]
    doors: tuple[Door, ...]


@lru_cache(maxsize=16)
def drawing(map_: Map) -> Drawing:
    dungeon, rooms = map_.dungeon, map_.rooms
    left, top = min(each.x - each.width // 2 for each in rooms), min(each.y - each.height // 2 for each in rooms)
    right, bottom = max(each.x + each.width // 2 for each in rooms), max(each.y + each.height // 2 for each in rooms)
    return Drawing(
        name=dungeon.name,
        theme=dungeon.theme,
        life=dungeon.life,
        fists=dungeon.fist_race.fists if dungeon.fist_race else None,
        unit=median_low(min(space.width, space.height) for space in dungeon.spaces),
        box=(left, top, right - left, bottom - top),
        spaces=tuple(SpaceView(**asdict(space), gains=gains(space.reward)) for space in dungeon.spaces),
        monsters=tuple(MonsterView(**asdict(monster)) for monster in dungeon.monsters),
        doors=tuple(
            Door((rooms[one].id, rooms[other].id), _door(rooms[one], rooms[other]))
            for one, others in enumerate(map_.beside)
            for other in sorted(others)
            if one < other
        ),
    )


def row_and_column(map_: Map, room: Room) -> tuple[int, int]:
    """Where a room lies, counted in spaces from the top left of the sheet."""
    drawn, each = drawing(map_), map_.rooms[room]
    left, top, _, _ = drawn.box
    return (each.y - top) // drawn.unit + 1, (each.x - left) // drawn.unit + 1


def place(map_: Map, room: Room) -> str:
    return "row {}, column {}".format(*row_and_column(map_, room))


def space_name(map_: Map, room: Room) -> str:
    """A space as its owner can find it, since no map shows ids: "gem space 7 in row 2, column 5"."""
    space = map_.spaces[room]
    return f"{named(Spot(space.kind, space.number, space.note)).removeprefix('the ')} in {place(map_, room)}"


def _door(one: Space | Monster, other: Space | Monster) -> tuple[int, int, int, int]:
    """Straight through the stretch of wall that two rooms share, or else from centre to centre."""
    if (x := _shared(one.x, one.width, other.x, other.width)) is not None:
        return x, one.y, x, other.y
    if (y := _shared(one.y, one.height, other.y, other.height)) is not None:
        return one.x, y, other.x, y
    return one.x, one.y, other.x, other.y


def _shared(centre: int, size: int, other_centre: int, other_size: int) -> int | None:
    low = max(centre - size // 2, other_centre - other_size // 2)
    high = min(centre + size // 2, other_centre + other_size // 2)
    return (low + high) // 2 if high - low >= min(size, other_size) // 3 else None
