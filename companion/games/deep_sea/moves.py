"""What divers do, and what the log records."""

from companion.engine import Action, Event, Mend, Seat

from .state import Treasure


class TurnBack(Action, frozen=True): ...


class Next(Action, frozen=True):
    """The trail is rebuilt, so the next dive can begin. Its first roll says so too."""


class Take(Action, frozen=True): ...


class Stay(Action, frozen=True): ...


class Drop(Action, frozen=True):
    index: int


class Reveal(Action, frozen=True):
    value: int


class TookEarlier(Mend, frozen=True):
    """A diver lifted the cardboard chip, and the table was told "stay"."""

    diver: Seat
    space: int


class Ready(Event, frozen=True):
    number: int


class DiveBegan(Event, frozen=True):
    number: int
    seat: Seat
    spaces: int


class Breathed(Event, frozen=True):
    seat: Seat
    used: int
    air: int


class TurnedBack(Event, frozen=True):
    seat: Seat


class Swam(Event, frozen=True):
    seat: Seat
    dice: tuple[int, ...]
    load: int
    moved: int
    jumped: int
    position: int
    home: bool


class Took(Event, frozen=True):
    seat: Seat
    treasure: Treasure


class Stayed(Event, frozen=True):
    seat: Seat


class Dropped(Event, frozen=True):
    seat: Seat
    treasure: Treasure
    space: int


class TookLate(Event, frozen=True):
    """Only in games stored in format 1."""

    seat: Seat
    treasure: Treasure
    space: int
    owed: int
    air: int


class DiveEnded(Event, frozen=True):
    number: int
    drowned: tuple[Seat, ...]


class Revealed(Event, frozen=True):
    seat: Seat
    value: int
    total: int


class Sank(Event, frozen=True):
    seat: Seat
    chips: int


class Won(Event, frozen=True):
    winners: tuple[Seat, ...]
    score: int
    by_tie_break: bool
    trail_empty: bool


ACTIONS = (Next, TurnBack, Take, Stay, Drop, Reveal, TookEarlier)
EVENTS = (Ready, DiveBegan, Breathed, TurnedBack, Swam, Took, Stayed, Dropped, TookLate, DiveEnded, Revealed, Sank, Won)
