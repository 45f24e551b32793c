"""What players do, and what the log records."""

from typing import Annotated, ClassVar, Literal, TypeAlias

from msgspec import Meta

from companion.engine import Action, Edit, Event, Model, Seat

from .pack import Amount, Id, Kind, Printed, Reward, Sums

Ability: TypeAlias = Literal["life", "torch", "charges"]
ABILITIES: tuple[Ability, ...] = ("life", "torch", "charges")
#: What a mark is made with. A `promise` is a pair that leaves the other pair no place until a torch or a chest helps.
Using: TypeAlias = Literal["dice", "charge", "torch", "promise", "hand"]
Cause: TypeAlias = Literal["pairs", "solo", "reward"]
Total: TypeAlias = Literal["gems", "gold", "boss", "life", "boxes"]


class Mark(Action, frozen=True):
    """Mark a space or damage a monster. The app works out the pairing."""

    space: Id
    using: Using = "dice"


class Take(Action, frozen=True):
    ability: Ability


class Done(Action, frozen=True): ...


class TakeBack(Action, frozen=True): ...


class Write(Action, frozen=True):
    """Number the next blank spaces."""

    free_form: ClassVar[bool] = True
    numbers: Annotated[Sums, Meta(min_length=1)]


class Amend(Edit, frozen=True):
    """Set the marks in one room of a player's sheet, and do nothing else that a mark would."""

    player: Seat
    space: Id
    old: Amount
    new: Amount


class EndGame(Action, frozen=True): ...


class Enter(Action, frozen=True):
    """One total from a paper sheet."""

    free_form: ClassVar[bool] = True
    total: Total
    value: Amount


class Died(Action, frozen=True):
    """A paper sheet has no empty life box."""


class Spot(Model, frozen=True):
    """A room, as the log names it."""

    kind: Kind | Literal["monster"]
    number: Printed | None = None
    name: str = ""


class Began(Event, frozen=True):
    dungeon: str
    seat: Seat


class Wrote(Event, frozen=True):
    seat: Seat
    numbers: tuple[int, ...]


class Rolled(Event, frozen=True):
    seat: Seat
    round: int
    white: tuple[int, ...]
    black: int


class Chose(Event, frozen=True):
    seat: Seat
    spot: Spot
    using: Using


class Finished(Event, frozen=True):
    seat: Seat


class TookBack(Event, frozen=True):
    seat: Seat
    #: A correction made the choice illegal.
    forced: bool = False


class Marked(Event, frozen=True):
    """`pairs` holds the dice that made the mark: none for a torch or a note, and two for armour."""

    seat: Seat
    spot: Spot
    using: Using
    pairs: tuple[tuple[int, int], ...]
    left: int


class Took(Event, frozen=True):
    seat: Seat
    ability: Ability


class Hurt(Event, frozen=True):
    seat: Seat
    cause: Cause
    damage: int
    shielded: int
    dead: bool


class Rewarded(Event, frozen=True):
    seats: tuple[Seat, ...]
    prize: str
    monster: bool
    first: bool
    reward: Reward


class FreeDamage(Event, frozen=True):
    seats: tuple[Seat, ...]
    monster: str


class Amended(Event, frozen=True):
    seat: Seat
    spot: Spot
    old: int
    new: int


class Ended(Event, frozen=True): ...


class Entered(Event, frozen=True):
    seat: Seat
    total: Total
    value: int


class Fell(Event, frozen=True):
    seat: Seat


class Won(Event, frozen=True):
    winners: tuple[Seat, ...]
    score: int
    by_tie_break: bool


ACTIONS = (Mark, Take, Done, TakeBack, Write, Amend, EndGame, Enter, Died)
EVENTS = (
    Began, Wrote, Rolled, Chose, Finished, TookBack, Marked, Took, Hurt, Rewarded, FreeDamage, Amended, Ended, Entered,
    Fell, Won,
)  # fmt: skip
