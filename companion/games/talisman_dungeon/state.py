"""Everything that the companion believes about a game."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from companion.engine import Model, Options, Seat, State, changed

from .pack import MOST_ROOMS, MOST_STEPS, Card, DungeonPack, Level, Pin, Treasure

#: The most of any counter, and the longest of any list of cards.
MOST = 200
MOST_BONUS = 30
MOST_IN_THE_DECK = 2000
#: In place of an index into the pack: a cardboard card, of which the companion knows nothing.
REAL = -1
#: In place of an index into the rooms.
CORRIDOR, ENTRANCE = -1, -2
TROPHY_PRICE = 7
COUNTERS = ("lives", "gold", "objects", "followers", "trophies")

Trait: TypeAlias = Literal["strength", "craft"]
TRAITS: tuple[Trait, ...] = ("strength", "craft")
Count: TypeAlias = Annotated[int, Meta(ge=0, le=MOST)]
Cards: TypeAlias = Annotated[tuple[int, ...], Meta(max_length=MOST)]
Words: TypeAlias = Annotated[str, Meta(max_length=60)]
Pips: TypeAlias = Annotated[int, Meta(ge=0, le=6)]
Bonus: TypeAlias = Annotated[int, Meta(ge=-MOST_BONUS, le=MOST_BONUS)]
Steps: TypeAlias = Annotated[int, Meta(ge=0, le=MOST_STEPS)]
Turns: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]
Status: TypeAlias = Literal["new", "in", "dead", "out", "retired"]
EnemyDie: TypeAlias = Literal["thrown-second", "red", "black", "white", "blue", "green", "yellow", "orange", "purple"]
#: `draw` and `treasure` last only until the app has dealt the cards.
Phase: TypeAlias = Literal[
    "roll", "move", "door", "meet", "draw", "fight", "verdict", "prize", "treasure", "keep", "drop", "tally"
]

_BOX = {"mode": "box"}


class DelveOptions(Options, frozen=True, kw_only=True):
    enemy_die: Annotated[
        EnemyDie,
        Meta(title="The Enemy's die", description="Name its colour, and both dice of a fight go in one throw."),
    ] = "thrown-second"
    count_lives: Annotated[bool, Meta(title="Count lives", extra_json_schema=_BOX)] = True
    count_gold: Annotated[bool, Meta(title="Count gold", extra_json_schema=_BOX)] = True
    count_objects: Annotated[bool, Meta(title="Count objects", extra_json_schema=_BOX)] = True
    count_followers: Annotated[bool, Meta(title="Count followers", extra_json_schema=_BOX)] = True
    count_trophies: Annotated[bool, Meta(title="Count trophies", extra_json_schema=_BOX)] = True


class Things(Model, frozen=True, omit_defaults=True):
    """What changed hands at once, and who picked it up."""

    objects: Cards = ()
    followers: Cards = ()
    gold: Count = 0
    trophies: Count = 0
    taker: Seat | None = None


class Hero(Model, frozen=True, omit_defaults=True):
    """A character sheet. One who is `new` or `dead` has a character to choose; `retired` chose not to."""

    status: Status = "new"
    character: Words = ""
    strength: Count = 3
    craft: Count = 3
    lives: Count = 4
    heals_to: Count = 4
    gold: Count = 0
    trophies: Count = 0
    objects: Cards = ()
    followers: Cards = ()
    carry: Count = 4
    strength_bonus: Count = 0
    craft_bonus: Count = 0
    passes_doors: bool = False
    misses: Count = 0
    at: int = ENTRANCE
    depth: Steps = 0
    left_on: Turns = 0
    #: What a dead character had.
    had: Things | None = None
    #: It follows a dead character, and has not rolled yet.
    anew: bool = False

    @property
    def gone(self) -> bool:
        return self.status in ("out", "retired")


class Band(Model, frozen=True, omit_defaults=True):
    """Rule 9: the Enemies on a space that fight with one trait, added up."""

    value: Count = 0
    cards: Cards = ()


class Space(Model, frozen=True, omit_defaults=True):
    """A room and what was left in it, or for one turn a corridor."""

    name: Words = ""
    level: Level = 1
    chamber: bool = False
    steps: Steps = 0
    secret: bool = False
    grave: bool = False
    strength: Band = Band()
    craft: Band = Band()
    objects: Cards = ()
    followers: Cards = ()
    places: Cards = ()
    gold: Count = 0
    note: Words = ""
    pin: Pin | None = None

    def band(self, trait: Trait) -> Band:
        return self.strength if trait == "strength" else self.craft

    @property
    def guarded(self) -> bool:
        return bool(self.strength.value or self.craft.value)

    @property
    def cards_due(self) -> int:
        """Rules 3, 4 and 7: one card a level, less the Enemies there, and none under a grave marker."""
        return 0 if self.grave else max(self.level - len(self.strength.cards) - len(self.craft.cards), 0)

    @property
    def reward(self) -> tuple[int, int]:
        """Rule 5: the treasures to draw, and how many of them to keep."""
        keep = (1, 1, 1, 2, 2, 3)[self.level - 1]
        return self.level if self.chamber else keep, keep


class Fight(Model, frozen=True, omit_defaults=True):
    """Against the Enemies here, or a `rival`. Pairs are (attacker, other side), and 0 is a die still to throw."""

    trait: Trait
    rival: Seat | None = None
    dice: tuple[Pips, Pips] = (0, 0)
    bonuses: tuple[Bonus, Bonus] = (0, 0)


class Scene(Model, frozen=True, omit_defaults=True):
    """The latest encounter. It stays on show until the next one."""

    seat: Seat
    at: int
    due: Pips = 0
    cards: Cards = ()
    won: bool = False
    #: Treasures: how many to draw and keep, those still to choose from, and those kept.
    reward: tuple[Pips, Pips] = (0, 0)
    offer: Cards = ()
    kept: Cards = ()
    picked_up: Things | None = None


class Delve(State, frozen=True, kw_only=True):
    options: DelveOptions
    pack: DungeonPack
    heroes: Annotated[tuple[Hero, ...], Meta(max_length=6)]
    rooms: Annotated[tuple[Space, ...], Meta(max_length=MOST_ROOMS)]
    corridor: Space = Space()
    #: The cards not drawn since the last shuffle. It has no order: each draw is a fresh chance.
    deck: Annotated[tuple[int, ...], Meta(max_length=MOST_IN_THE_DECK)] = ()
    turn: Seat = 0
    turns: Turns = 1
    phase: Phase = "roll"
    move: Pips = 0
    #: The room behind the secret door being tried, where the app knows the way; and whether a door stayed shut.
    door_to: int | None = None
    blocked: bool = False
    fight: Fight | None = None
    scene: Scene | None = None
    ended: bool = False

    @property
    def box(self) -> bool:
        return self.options.mode == "box"

    @property
    def mapped(self) -> bool:
        """Whether the app moves the figures too, as the pack says how far off each room is."""
        return not self.box and bool(self.pack.rooms) and all(room.steps for room in self.pack.rooms)

    @property
    def hero(self) -> Hero:
        return self.heroes[self.turn]

    @property
    def here(self) -> Space:
        return self.space(self.hero.at)

    @property
    def encounter(self) -> Scene:
        return self.scene or Scene(self.turn, self.hero.at)

    def space(self, at: int) -> Space:
        return self.rooms[at] if at >= 0 else self.corridor

    def place_name(self, at: int) -> str:
        return {CORRIDOR: "a corridor", ENTRANCE: "the Entrance"}.get(at) or self.rooms[at].name

    def counts(self, counter: str) -> bool:
        return not self.box or bool(getattr(self.options, f"count_{counter}"))

    def helpers(self, seat: Seat) -> list[Card | Treasure]:
        hero = self.heroes[seat]
        objects = [self.pack.treasures[index] for index in hero.objects if index != REAL]
        return [*objects, *(self.pack.deck[index] for index in hero.followers if index != REAL)]

    def trait(self, seat: Seat, trait: Trait) -> int:
        """A character's Strength or Craft, with what its objects and followers add."""
        return sum(getattr(each, trait) for each in (self.heroes[seat], *self.helpers(seat)))

    def capacity(self, seat: Seat) -> int:
        return self.heroes[seat].carry + sum(each.carry for each in self.helpers(seat))

    def object_name(self, index: int) -> str:
        return "an object" if index == REAL else self.pack.treasures[index].name

    def with_hero(self, seat: Seat, **changes: Any) -> "Delve":
        return changed(self, f"heroes.{seat}", replace(self.heroes[seat], **changes))

    def with_space(self, at: int, **changes: Any) -> "Delve":
        return changed(self, f"rooms.{at}" if at >= 0 else "corridor", replace(self.space(at), **changes))

    def with_scene(self, **changes: Any) -> "Delve":
        return replace(self, scene=replace(self.encounter, **changes))

    def hero_gains(self, seat: Seat, **gains: Any) -> "Delve":
        return self.with_hero(seat, **_added(self.heroes[seat], gains))

    def space_gains(self, at: int, **gains: Any) -> "Delve":
        return self.with_space(at, **_added(self.space(at), gains))

    def with_enemy(self, trait: Trait, value: int, card: int) -> "Delve":
        band = Band(**_added(self.here.band(trait), {"value": value, "cards": (card,)}))
        return self.with_space(self.hero.at, **{trait: band})


def _added(holder: Model, gains: dict[str, Any]) -> dict[str, Any]:
    """Counters and lists of cards after a gain or a loss, kept within their bounds."""
    sums = {name: getattr(holder, name) + gain for name, gain in gains.items()}
    return {name: new[:MOST] if isinstance(new, tuple) else min(max(new, 0), MOST) for name, new in sums.items()}
