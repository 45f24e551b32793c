"""A pack of dungeons: everything that is printed on a sheet."""

from typing import Annotated, ClassVar, Literal, TypeAlias

from msgspec import Meta

from companion.engine import Model, Name, Pack

SUMS = range(2, 13)
MOST_BOXES = 30
MOST_LIFE = 30
MOST_SPACES = 150
MOST_MONSTERS = 16

Id: TypeAlias = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,16}\Z")]
Sum: TypeAlias = Annotated[int, Meta(ge=2, le=12)]
Sums: TypeAlias = Annotated[tuple[Sum, ...], Meta(max_length=len(SUMS))]
Amount: TypeAlias = Annotated[int, Meta(ge=0, le=99)]
Place: TypeAlias = Annotated[int, Meta(ge=0, le=10_000)]
Size: TypeAlias = Annotated[int, Meta(ge=20, le=1000)]
#: What is printed in a space: a sum, any two equal dice, or a blank that each player numbers.
Printed: TypeAlias = Sum | Literal["doubles", "own"]
Kind: TypeAlias = Literal["plain", "start", "gem", "gold", "chest", "fist", "activating", "beacon", "rubble", "note"]
Theme: TypeAlias = Literal["stone", "cellar", "sea"]
Look: TypeAlias = Literal["skull", "rat", "slime", "bat", "spider", "toadstool", "ghost", "crab", "fish", "squid"]


class Reward(Model, frozen=True, omit_defaults=True):
    gems: Amount = 0
    gold: Amount = 0
    points: Amount = 0
    damage: Amount = 0


NOTHING = Reward()


class Space(Model, frozen=True, kw_only=True, omit_defaults=True):
    """`x` and `y` are its centre, on a scale where a usual space is 100 wide."""

    identity: ClassVar = ("id",)
    id: Id
    x: Place
    y: Place
    width: Size = 100
    height: Size = 100
    kind: Kind = "plain"
    #: Only a note has none.
    number: Printed | None = None
    #: The end of the crossing race at which a start space lies.
    side: Literal["a", "b"] | None = None
    note: Annotated[str, Meta(max_length=200)] = ""
    reward: Reward = NOTHING
    #: The spaces and monsters beside this one. A join need only be listed at one of its ends.
    joins: Annotated[tuple[Id, ...], Meta(max_length=24)] = ()


class Monster(Model, frozen=True, kw_only=True, omit_defaults=True):
    identity: ClassVar = ("id",)
    id: Id
    name: Name
    x: Place
    y: Place
    width: Size = 200
    height: Size = 200
    look: Look = "skull"
    boxes: Annotated[int, Meta(ge=1, le=MOST_BOXES)]
    #: The numbers that hurt it from the start, and those that wait for a space to make them live.
    live: Sums = ()
    dormant: Sums = ()
    first: Reward = NOTHING
    second: Reward = NOTHING
    boss: bool = False
    armoured: bool = False
    #: The damage that its defeat does to the boss.
    hurts_boss: Annotated[int, Meta(ge=0, le=MOST_BOXES)] = 0
    joins: Annotated[tuple[Id, ...], Meta(max_length=24)] = ()


class Race(Model, frozen=True):
    first: Reward = Reward(gems=3)
    second: Reward = Reward(gems=1)


class FistRace(Race, frozen=True):
    fists: Annotated[int, Meta(ge=1, le=20)] = 5


class Dungeon(Model, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    name: Name
    theme: Theme = "stone"
    #: The points lost while each life box is the top empty one. Marking the last is death.
    life: Annotated[tuple[Amount, ...], Meta(min_length=1, max_length=MOST_LIFE)]
    fist_race: FistRace | None = None
    crossing_race: Race | None = None
    spaces: Annotated[tuple[Space, ...], Meta(max_length=MOST_SPACES)] = ()
    monsters: Annotated[tuple[Monster, ...], Meta(max_length=MOST_MONSTERS)] = ()


class Dungeons(Pack, frozen=True):
    dungeons: Annotated[tuple[Dungeon, ...], Meta(max_length=12)] = ()
