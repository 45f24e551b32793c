"""What the player does, and what the log records."""

from typing import Annotated, ClassVar

from msgspec import Meta

from companion.engine import Action, Event, Name

from .pack import Circumstance, Edition, Encounter, Level, OneToFour
from .state import CardId, Cards, Ending, Outcome, Role, Sets

SetNumber = Annotated[int, Meta(ge=0, le=1)]


class _FreeForm(Action, frozen=True):
    free_form: ClassVar[bool] = True


class Place(Action, frozen=True):
    card: CardId
    role: Role
    set: SetNumber = 0


class TakeBack(_FreeForm, frozen=True):
    """Take a card out of the sets, with those placed after it; or, beside the cards, out of the named hand."""

    card: CardId


class Play(_FreeForm, frozen=True):
    """Play whole sets. Best play also names the cards to soak with and to upgrade, in order."""

    sets: Sets
    give_up: bool = False
    soak: Cards = ()
    upgrade: Cards = ()


class Soak(Action, frozen=True):
    card: CardId


class Upgrade(Action, frozen=True):
    card: CardId


class MoveOn(Action, frozen=True): ...


class Divert(Action, frozen=True):
    card: CardId


class Regroup(Action, frozen=True):
    card: CardId


class Meet(_FreeForm, frozen=True):
    encounter: Encounter
    circumstance: Circumstance | None = None


class EndRegion(_FreeForm, frozen=True): ...


class Back(_FreeForm, frozen=True):
    """Beside the cards: rub out the last answer, or else the named hand, or else the choice of encounter."""


class Hold(Action, frozen=True):
    card: CardId
    level: OneToFour


class HoldNoMore(Action, frozen=True): ...


class EnterCard(_FreeForm, frozen=True):
    name: Name
    face: Level


class Began(Event, frozen=True):
    edition: Edition
    dragon: str | None


class StageBegan(Event, frozen=True):
    stage: int
    name: str
    #: Cards in the hand, if the app dealt it.
    hand: int | None = None


class Faced(Event, frozen=True):
    encounter: Encounter
    name: str
    circumstance: Circumstance | None


class FirstMet(Event, frozen=True):
    encounter: Encounter
    circumstance: Circumstance | None


class Placed(Event, frozen=True):
    edition: Edition
    card: str
    role: Role


class TookBack(Event, frozen=True):
    card: str | None = None


class Played(Event, frozen=True):
    """Each role that was filled, with its card's name. `ether` says which action the leader used."""

    edition: Edition
    roles: tuple[tuple[Role, str], ...]
    ether: bool


class Resolved(Event, frozen=True):
    edition: Edition
    outcome: Outcome


class Soaked(Event, frozen=True):
    card: str
    soaked: int
    level: int
    left: int


class KnockedOut(Event, frozen=True):
    left: int


class Poisoned(Event, frozen=True):
    damage: int
    region_ends: bool


class Upgraded(Event, frozen=True):
    card: str
    level: int
    cost: int
    left: int


class XpLost(Event, frozen=True):
    xp: int


class Diverted(Event, frozen=True):
    card: str


class Regrouped(Event, frozen=True):
    card: str


class Noted(Event, frozen=True):
    what: str
    value: str


class Learned(Event, frozen=True):
    name: str
    level: int | None = None


class Held(Event, frozen=True):
    cards: tuple[str, ...]
    whole: bool


class PassedOver(Event, frozen=True):
    """What an encounter still had open when the next began. A mend of the past can leave it so."""

    what: str


class Settled(Event, frozen=True):
    """A correction has left nothing to soak or to spend."""


class Ended(Event, frozen=True):
    ending: Ending
    score: int


ACTIONS = (
    Place, TakeBack, Play, Soak, Upgrade, MoveOn, Divert, Regroup,
    Meet, EndRegion, Back, Hold, HoldNoMore, EnterCard,
)  # fmt: skip
EVENTS = (
    Began, StageBegan, Faced, Placed, TookBack, Played, Resolved, Soaked, KnockedOut, Poisoned, Upgraded, XpLost,
    Diverted, Regrouped, FirstMet, Noted, Learned, Held, PassedOver, Settled, Ended,
)  # fmt: skip
