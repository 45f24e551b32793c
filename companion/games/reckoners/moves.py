"""What players do. `reckoner` is a place in the team, and `die` a place among that Reckoner's dice."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from companion import engine
from companion.engine import Action, Edit, Name

from .pack import OnTrack, Rewards
from .position import Level, Positive
from .symbols import Effect, RowSymbol

#: A district, a die, a card or a Reckoner by its place; Steelheart; or one of his tracks.
Target: TypeAlias = Level | Literal["steelheart", "population", "base", "enforcement", "barricade"] | None
#: A die by its place, a plan token, what is left unspent, or nothing at all for a free card.
Source: TypeAlias = Level | Literal["plan", "unspent", "free"]
Use: TypeAlias = Literal[Effect, "card"]


class Next(Action, frozen=True):
    """The team has finished this step."""


class Answer(engine.Answer, Edit, frozen=True):
    """Something printed in the box. Several phones may each be entering a different thing.

    An Epic's row may bring the rest of its card with it, and a track of Steelheart's its `overflow`.
    """

    name: Annotated[str, Meta(max_length=60)] = ""
    research: OnTrack | None = None
    health: OnTrack | Literal["infinite"] | None = None
    weakened_health: OnTrack | None = None
    rewards: Rewards | None = None
    overflow: RowSymbol | None = None


class UseSymbol(Edit, frozen=True):
    """On screen: one symbol or one reward is spent. Everyone taps at once, so it never goes stale."""

    on: Effect
    target: Target = None


class Pay(Edit, frozen=True):
    """On screen: the team spends money."""

    amount: Positive


class Stand(Edit, frozen=True):
    """On screen: a Reckoner starts in a district, or moves there."""

    reckoner: Level
    district: Level


class Reopen(Edit, frozen=True):
    """On the board: it was different. Go back to before this round's Epic phase, and keep its die and its cards."""

    round: int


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


AnyEdit: TypeAlias = Answer | UseSymbol | Pay | Stand | Reopen
ACTIONS = (
    Next, Answer, Choose, Place, Hold, Release, KeepAll, Pick, Spend, Waive, Done, Claim, Buy, Redeal, BuyBack, GiveUp,
    TakeBack, UseSymbol, Pay, Stand, Reopen,
)  # fmt: skip
