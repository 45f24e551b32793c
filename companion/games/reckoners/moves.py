"""What players do. `reckoner` is a place in the team, and `die` a place among that Reckoner's dice."""

from typing import Literal, TypeAlias

from companion import engine
from companion.engine import Action, Edit, Name

from .position import Level
from .symbols import Effect

#: A district, a die, a card or a Reckoner by its place; Steelheart; or one of his tracks.
Target: TypeAlias = Level | Literal["steelheart", "population", "base", "enforcement", "barricade"] | None
#: A die by its place, a plan token, what is left unspent, or nothing at all for a free card.
Source: TypeAlias = Level | Literal["plan", "unspent", "free"]
Use: TypeAlias = Literal[Effect, "card"]


class Next(Action, frozen=True):
    """The team has finished this step."""


class Answer(engine.Answer, Edit, frozen=True):
    """Something printed in the box. Several phones may each be entering a different thing."""


class Choose(Action, frozen=True):
    character: Name


class Place(Action, frozen=True):
    district: Level


class Hold(Action, frozen=True):
    die: Level


class Release(Action, frozen=True):
    die: Level


class KeepAll(Action, frozen=True): ...


class TakeBack(Action, frozen=True):
    """Choose a Reckoner, a district or the dice to keep again, while others are still choosing."""


class Pick(Action, frozen=True):
    """Take up a die or a plan token, to be offered its every use. With neither, put it down."""

    reckoner: Level
    die: Level | Literal["plan"] | None = None


class Spend(Action, frozen=True):
    reckoner: Level
    die: Source
    on: Use
    target: Target = None
    face: Name | None = None


class Waive(Action, frozen=True):
    """Give up what is left unspent."""


class Done(Action, frozen=True):
    """The table need not wait for this seat to spend more."""


class Claim(Action, frozen=True):
    reward: Effect
    target: Target


class Buy(Action, frozen=True):
    card: Name
    reckoner: Level


class Redeal(Action, frozen=True): ...


class BuyBack(Action, frozen=True):
    reckoner: Level
    die: Level


class GiveUp(Action, frozen=True):
    reckoner: Level
    die: Level


ACTIONS = (
    Next, Answer, Choose, Place, Hold, Release, KeepAll, Pick, Spend, Waive, Done, Claim, Buy, Redeal, BuyBack, GiveUp,
    TakeBack,
)  # fmt: skip
