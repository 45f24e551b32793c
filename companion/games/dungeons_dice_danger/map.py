"""A dungeon as the rules see it: numbered rooms, which are its spaces and then its monsters, and what touches what."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TypeAlias

from .pack import NOTHING, Dungeon, Kind, Monster, Reward, Space

Room: TypeAlias = int
#: The boxes marked in each room of one player's sheet.
Marks: TypeAlias = tuple[int, ...]

RUBBLE_MARKS = 2


@dataclass(frozen=True, slots=True)
class Prize:
    """A monster or a race: something with a reward for the first to win it, and another for the rest."""

    id: str
    name: str
    first: Reward
    second: Reward
    won: Callable[[Marks], bool]
    monster: Room | None = None


class Map:
    def __init__(self, dungeon: Dungeon) -> None:
        self.dungeon = dungeon
        self.rooms: tuple[Space | Monster, ...] = (*dungeon.spaces, *dungeon.monsters)
        self.spaces = dict(enumerate(dungeon.spaces))
        self.monsters = dict(enumerate(dungeon.monsters, len(dungeon.spaces)))
        self.room_of = {each.id: room for room, each in enumerate(self.rooms)}
        self.beside: list[set[Room]] = [set() for _ in self.rooms]
        for room, each in enumerate(self.rooms):
            for other in each.joins:
                self.beside[room].add(self.room_of[other])
                self.beside[self.room_of[other]].add(room)
        self.boxes: Marks = (
            *(RUBBLE_MARKS if space.kind == "rubble" else 1 for space in dungeon.spaces),
            *(monster.boxes for monster in dungeon.monsters),
        )
        self.bosses = [room for room, monster in self.monsters.items() if monster.boss]
        self.unnumbered = [room for room, space in self.spaces.items() if space.number == "own"]
        self._of_kind: dict[Kind, list[Room]] = {}
        for room, space in self.spaces.items():
            self._of_kind.setdefault(space.kind, []).append(room)
        #: For each monster, the spaces that make a number live on it.
        self.wakers = {
            monster: [room for room in self.spaces if monster in self.woken_by(room)] for monster in self.monsters
        }
        self.prizes = tuple(self._prizes())

    def of_kind(self, kind: Kind) -> list[Room]:
        return self._of_kind.get(kind, [])

    def full(self, room: Room, marks: Marks) -> bool:
        """A space is visited, or a monster defeated."""
        return marks[room] >= self.boxes[room]

    def count(self, kind: Kind, marks: Marks) -> int:
        return sum(marks[room] for room in self.of_kind(kind))

    def woken_by(self, room: Room) -> list[Room]:
        """Rule 7. Between two monsters, an activating space serves those that list its number, if any does."""
        space = self.spaces[room]
        if space.kind not in ("activating", "beacon"):
            return []
        listing = [other for other, monster in self.monsters.items() if space.number in monster.dormant]
        if space.kind == "beacon":
            return listing
        near = [other for other in self.monsters if other in self.beside[room]]
        return [other for other in near if other in listing] or near

    def within_reach(self, marks: Marks) -> set[Room]:
        """The unfinished rooms beside a visited one. Rule 11: a defeated monster is visited only once it is touched."""
        boxes, beside = self.boxes, self.beside
        visited = {room for room in self.spaces if marks[room] >= boxes[room]}
        touched = set[Room]().union(*[beside[room] for room in visited])
        defeated = {room for room in self.monsters if marks[room] >= boxes[room]}
        while opened := (defeated & touched) - visited:
            visited |= opened
            touched.update(*[beside[room] for room in opened])
        return touched.difference(visited, self.of_kind("note"))

    def spread(self, origins: Iterable[Room], passable: Callable[[Room], bool]) -> set[Room]:
        """Every room that a path of passable rooms joins to a passable origin."""
        found = set(filter(passable, origins))
        edge = list(found)
        while edge:
            fresh = [room for room in self.beside[edge.pop()] if room not in found and passable(room)]
            found.update(fresh)
            edge += fresh
        return found

    def starts(self, side: str) -> list[Room]:
        return [room for room in self.of_kind("start") if self.spaces[room].side == side]

    def crossed(self, marks: Marks) -> bool:
        """Rule 12: a visited path joins start spaces on opposite sides."""
        return not self.spread(self.starts("a"), lambda room: self.full(room, marks)).isdisjoint(self.starts("b"))

    def marked(self, marks: Marks, room: Room) -> Marks:
        """One more mark in a room, and the damage that follows from it."""
        after = list(marks)
        self._mark(after, room)
        return tuple(after)

    def _mark(self, marks: list[int], room: Room) -> None:
        if marks[room] >= self.boxes[room]:
            return
        marks[room] += 1
        hit: Iterable[Room] = ()
        if room in self.of_kind("fist"):
            hit = self.monsters
        elif room in self.monsters and marks[room] == self.boxes[room]:
            hit = self.bosses * self.monsters[room].hurts_boss
        for monster in hit:
            self._mark(marks, monster)

    def _prizes(self) -> Iterable[Prize]:
        for room, monster in self.monsters.items():
            second = NOTHING if monster.boss else monster.second
            yield Prize(monster.id, monster.name, monster.first, second, partial(self.full, room), room)
        if fists := self.dungeon.fist_race:
            yield Prize(
                "Fist race",
                "Fist race",
                fists.first,
                fists.second,
                lambda marks: self.count("fist", marks) >= fists.fists,
            )
        if crossing := self.dungeon.crossing_race:
            yield Prize("Crossing race", "Crossing race", crossing.first, crossing.second, self.crossed)


@lru_cache(maxsize=16)
def map_of(dungeon: Dungeon) -> Map:
    return Map(dungeon)
