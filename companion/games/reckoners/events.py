"""What the log records. `who` is a Reckoner, as `City.called` gives it."""

from typing import Literal

from companion.engine import Event

from .epic_phase import Happened
from .moves import Target
from .pack import Rewards
from .symbols import Effect


class Began(Event, frozen=True):
    districts: int
    steelheart: int


class Reached(Event, frozen=True):
    stage: Literal["prologue", "reckoners", "spend", "buy", "phase"]
    round: int


class Learned(Event, frozen=True):
    about: str
    fact: str


class Arrived(Event, frozen=True):
    epic: str
    district: int
    bracket: int


class Reshuffled(Event, frozen=True): ...


class Offered(Event, frozen=True):
    cards: tuple[str, ...]


class Chose(Event, frozen=True):
    seat: int
    character: str


class Placed(Event, frozen=True):
    who: str
    district: int


class TookBack(Event, frozen=True):
    seat: int


class Rolled(Event, frozen=True):
    who: str
    roll: int
    faces: tuple[str, ...]


class Kept(Event, frozen=True):
    who: str
    faces: tuple[str, ...]
    released: bool = False


class Picked(Event, frozen=True):
    who: str
    face: str | None


class Did(Event, frozen=True):
    """One effect. `on` is the name of what it changed, `left` the number there now, and `paid` what it cost."""

    who: str
    effect: Effect
    target: Target = None
    on: str = ""
    left: int = 0
    paid: str = ""


class UsedCard(Event, frozen=True):
    who: str
    card: str
    paid: str
    text: str


class Wasted(Event, frozen=True):
    effects: tuple[Effect, ...]


class Weakened(Event, frozen=True):
    name: str
    health: int


class Defeated(Event, frozen=True):
    name: str


class Finished(Event, frozen=True):
    seat: int


class Rewarded(Event, frozen=True):
    epic: str
    rewards: Rewards


class Bought(Event, frozen=True):
    who: str
    card: str
    cost: int
    left: int


class Paid(Event, frozen=True):
    amount: int
    left: int


class ThrewOut(Event, frozen=True):
    left: int


class BoughtBack(Event, frozen=True):
    who: str
    left: int


class GaveUp(Event, frozen=True):
    who: str
    coloured: bool


class Reopened(Event, frozen=True): ...


class Ended(Event, frozen=True):
    won: bool


EVENTS = (
    Began, Reached, Learned, Arrived, Reshuffled, Offered, Chose, Placed, Rolled, Kept, Picked, Did, UsedCard, Wasted,
    Weakened, Defeated, Finished, Rewarded, Bought, ThrewOut, BoughtBack, GaveUp, Happened, TookBack, Ended, Paid,
    Reopened,
)  # fmt: skip
