"""What a game of Deep Sea Adventure believes."""

from collections import Counter
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from companion.engine import Model, Options, Seat, State, changed

DIVES = 3
FULL_AIR = 25
LEVELS = (1, 2, 3, 4)
CHIPS_A_LEVEL = 8
COPIES_OF_A_VALUE = 2
STACK = 3
SUBMARINE = 0

Heading: TypeAlias = Literal["down", "up", "back"]
Phase: TypeAlias = Literal["roll", "search", "reveal", "over"]
Level: TypeAlias = Literal[1, 2, 3, 4]
#: One thing on the trail or in a diver's hands: the levels of its chips, of which a stack has several.
Treasure: TypeAlias = Annotated[tuple[Level, ...], Meta(max_length=STACK)]
BLANK: Treasure = ()


def values_of(level: int) -> range:
    """Rule 2: level 1 is worth 0-3, and each level four more."""
    return range(4 * (level - 1), 4 * level)


def level_of(value: int) -> int:
    return value // 4 + 1


class DiveOptions(Options, frozen=True):
    turn_back_empty: Annotated[bool, Meta(title="Divers may turn back empty-handed")] = False
    deepest_starts: Annotated[bool, Meta(title="If anyone drowns, the deepest diver starts the next dive")] = False


class Diver(Model, frozen=True):
    position: int = SUBMARINE
    heading: Heading = "down"
    carrying: tuple[Treasure, ...] = ()
    #: The values of the chips brought home.
    kept: tuple[Annotated[int, Meta(ge=0, le=15)], ...] = ()

    @property
    def back(self) -> bool:
        return self.heading == "back"


class Haul(Model, frozen=True):
    """Whether a diver got back, and how many chips sank if not."""

    home: bool
    sank: int


class Dive(State, frozen=True, forbid_unknown_fields=False):
    """Games stored in format 1 also have `passed`, which nothing needs."""

    options: DiveOptions
    trail: tuple[Treasure, ...]
    divers: tuple[Diver, ...]
    number: Annotated[int, Meta(ge=1, le=DIVES)] = 1
    air: int = FULL_AIR
    phase: Phase = "roll"
    turn: Seat = 0
    #: Turns begun in the whole game, which tells one question from the next.
    turns: int = 0
    last_back: Seat | None = None
    last_roll: tuple[int, ...] = ()
    #: How the last dive went for each diver, until the next has begun.
    between: tuple[Haul, ...] = ()

    def space(self, position: int) -> Treasure:
        return self.trail[position - 1]

    def with_space(self, position: int, treasure: Treasure) -> "Dive":
        return changed(self, f"trail.{position - 1}", treasure)

    def with_diver(self, seat: Seat, **changes: Any) -> "Dive":
        return changed(self, f"divers.{seat}", replace(self.divers[seat], **changes))

    def free_spaces(self, seat: Seat, heading: str) -> list[int]:
        """The spaces that this diver would count in that direction, nearest first."""
        here = self.divers[seat].position
        ahead = range(here + 1, len(self.trail) + 1) if heading == "down" else range(here - 1, SUBMARINE, -1)
        occupied = {diver.position for diver in self.divers}
        return [space for space in ahead if space not in occupied]

    def unseen(self, level: int) -> list[int]:
        """The values of this level that nobody has turned yet, with repeats."""
        seen = Counter(value for diver in self.divers for value in diver.kept)
        return [value for value in values_of(level) for _ in range(COPIES_OF_A_VALUE - seen[value])]
