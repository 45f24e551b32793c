"""What players do, and what the log records."""

from typing import Annotated, ClassVar, TypeAlias

from msgspec import Meta

from companion.engine import Action, Edit, Event, Seat

from .sheet import MOST_DICE, Points

#: A number, or a sum as it was typed.
Typed: TypeAlias = Points | Annotated[str, Meta(max_length=100)]


class Score(Action, frozen=True):
    """Write the current player's points in their first open cell, which passes the turn."""

    free_form: ClassVar[bool] = True
    points: Typed


class Write(Edit, frozen=True):
    """Write, change or, with no points, clear any cell. `old` is what it held."""

    row: int
    player: Seat
    points: Typed | None = None
    old: Points | None = None


class Take(Action, frozen=True):
    """Score the dice in this row."""

    row: int


class Hold(Action, frozen=True):
    """Hold a die by its place, or let it go."""

    die: int


class Kept(Action, frozen=True):
    """The dice that were out of the tray for the last throw."""

    dice: Annotated[tuple[int, ...], Meta(max_length=MOST_DICE)]


class Bank(Action, frozen=True): ...


class Finish(Action, frozen=True): ...


class RoundBegan(Event, frozen=True):
    number: int


class Rolled(Event, frozen=True):
    seat: Seat
    dice: tuple[int, ...]


class Holds(Event, frozen=True):
    seat: Seat
    dice: tuple[int, ...]


class Bust(Event, frozen=True):
    seat: Seat
    lost: int


class Scored(Event, frozen=True):
    """`where` is the row, unless it is the present round; `old` is what the cell held."""

    seat: Seat
    points: int | None
    total: int
    where: str = ""
    old: int | None = None


class ShotTheMoon(Event, frozen=True):
    seat: Seat
    points: int


class LastTurns(Event, frozen=True):
    seat: Seat


class Finished(Event, frozen=True):
    winners: tuple[Seat, ...]
    score: int


ACTIONS = (Score, Write, Take, Hold, Kept, Bank, Finish)
EVENTS = (RoundBegan, Rolled, Holds, Bust, Scored, ShotTheMoon, LastTurns, Finished)
