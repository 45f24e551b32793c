"""What the log records."""

from typing import Literal

from companion.engine import Event, Seat

from .state import Trait


class Began(Event, frozen=True):
    real_deck: bool


class Entered(Event, frozen=True):
    seat: Seat
    character: str
    strength: int
    craft: int


class Did(Event, frozen=True):
    """Something that has no numbers."""

    seat: Seat
    what: Literal[
        "retire", "miss", "try-door", "slip-through", "quiet", "evade", "reroll", "lose-life", "save-life",
        "stop-fighting", "take-turn",
    ]  # fmt: skip


class Traded(Event, frozen=True):
    seat: Seat
    points: int
    gained: int


class Left(Event, frozen=True):
    seat: Seat
    treasures: int


class Rolled(Event, frozen=True):
    seat: Seat
    die: int


class TriedDoor(Event, frozen=True):
    seat: Seat
    die: int
    craft: int


class Arrived(Event, frozen=True):
    """`level` is 0 outside a room."""

    seat: Seat
    place: str
    level: int
    due: int
    grave: bool


class Drew(Event, frozen=True):
    seat: Seat
    cards: tuple[str, ...]


class Affected(Event, frozen=True):
    seat: Seat
    card: str
    changes: tuple[tuple[str, int], ...]


class Faced(Event, frozen=True):
    seat: Seat
    trait: Trait
    value: int
    rival: Seat | None = None


class Threw(Event, frozen=True):
    """The dice of a fight, with 0 for one that was not in this throw."""

    seat: Seat
    dice: tuple[int, int]


class Fought(Event, frozen=True):
    """Each side is (die, trait, bonus)."""

    seat: Seat
    own: tuple[int, int, int]
    other: tuple[int, int, int]
    trophies: int = 0


class Stays(Event, frozen=True):
    place: str
    strength: int
    craft: int


class Seized(Event, frozen=True):
    seat: Seat
    loser: Seat
    prize: str


class Claimed(Event, frozen=True):
    seat: Seat
    objects: int
    followers: int
    gold: int


class Cleared(Event, frozen=True):
    seat: Seat
    place: str
    draw: int
    keep: int


class Kept(Event, frozen=True):
    seat: Seat
    cards: tuple[str, ...]


class Dropped(Event, frozen=True):
    seat: Seat
    card: str
    room: str | None


class Carries(Event, frozen=True):
    seat: Seat
    objects: int


class Died(Event, frozen=True):
    seat: Seat
    room: str | None


class WasSetUp(Event, frozen=True):
    seat: Seat
    what: str
    value: int


class Photographed(Event, frozen=True):
    kept: bool


class Pinned(Event, frozen=True):
    place: str
    level: int
    on: bool


EVENTS = (
    Began, Entered, Did, Traded, Left, Rolled, TriedDoor, Arrived, Drew, Affected, Faced, Threw, Fought, Stays, Seized,
    Claimed, Cleared, Kept, Dropped, Carries, Died, WasSetUp, Photographed, Pinned,
)  # fmt: skip
